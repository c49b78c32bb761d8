"""Dates as users type them, and ranges of days."""

import calendar
import datetime as dt
import re
from collections.abc import Iterator
from dataclasses import dataclass

from puzzles.errors import InputError, quoted

FIRST_YEAR, LAST_YEAR = 1900, 2999
MOST_DAYS = 4000
WEEKDAYS = EVERY_DAY = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
DAY = dt.timedelta(days=1)
RELATIVE = {"yesterday": -DAY, "today": dt.timedelta(), "tomorrow": DAY}


def utc_now() -> dt.datetime:
    return dt.datetime.now(dt.UTC)


def parse_date(text: str, today: dt.date) -> dt.date:
    """YYYY-MM-DD, or `yesterday`, `today` or `tomorrow`. Any other date is refused with the nearest one."""
    text = text.strip()
    if text.lower() in RELATIVE:
        return today + RELATIVE[text.lower()]
    if match := re.fullmatch(r"(\d{4})[-/.](\d{1,2})[-/.](\d{1,2})", text):
        year, month, day = map(int, match.groups())
        nearest = _nearest_date(year, month, day)
        if (nearest.year, nearest.month, nearest.day) == (year, month, day):
            return nearest
        if nearest.year != year:
            raise InputError(f"the date {quoted(text)} is not in the years {FIRST_YEAR} to {LAST_YEAR}")
        raise InputError(f"there is no date {quoted(text)}. Did you mean {nearest}?")
    example = today
    if match := re.fullmatch(r"(\d{1,2})[-/.](\d{1,2})[-/.](\d{4})", text):
        example = _nearest_date(*map(int, reversed(match.groups())))
    raise InputError(f"cannot read the date {quoted(text)}: write it as YYYY-MM-DD, such as {example}")


def _nearest_date(year: int, month: int, day: int) -> dt.date:
    if month > 12 >= day:
        month, day = day, month
    year, month = min(max(year, FIRST_YEAR), LAST_YEAR), min(max(month, 1), 12)
    return dt.date(year, month, min(max(day, 1), calendar.monthrange(year, month)[1]))


@dataclass(frozen=True)
class Days:
    """A run of days, both ends included."""

    first: dt.date
    last: dt.date

    @classmethod
    def asked(cls, first: dt.date, last: dt.date) -> "Days":
        """A range that a user asked for, refused when it is reversed or too long."""
        if first > last:
            raise InputError(f"the range ends on {last}, before it starts on {first}: swap the two dates")
        days = cls(first, last)
        if len(days) > MOST_DAYS:
            raise InputError(f"{days} is {len(days):,} days, and the limit is {MOST_DAYS:,}: split the range")
        return days

    @classmethod
    def starting(cls, first: dt.date, count: int) -> "Days":
        if not 1 <= count <= MOST_DAYS:
            raise InputError(f"--days is {count}: give a number from 1 to {MOST_DAYS:,}")
        return cls(first, first + (count - 1) * DAY)

    @classmethod
    def month_of(cls, date: dt.date) -> "Days":
        return cls(date.replace(day=1), date.replace(day=calendar.monthrange(date.year, date.month)[1]))

    def __len__(self) -> int:
        return max((self.last - self.first).days + 1, 0)

    def __iter__(self) -> Iterator[dt.date]:
        return (self.first + offset * DAY for offset in range(len(self)))

    def __contains__(self, date: dt.date) -> bool:
        return self.first <= date <= self.last

    def __str__(self) -> str:
        return str(self.first) if self.first == self.last else f"{self.first} to {self.last}"


EVER = Days(dt.date.min, dt.date.max)

"""Occasions: the feasts that get a theme of their own, and the day on which each falls."""

import datetime as dt
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache, lru_cache
from typing import Annotated

from dateutil import relativedelta
from dateutil.easter import easter
from pydantic import AfterValidator, BaseModel, Field, ValidationError

from puzzles.config import read_toml
from puzzles.errors import InputError, quoted
from puzzles.words.language import Language

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "last": -1}
LEAP_YEAR = 2000
_WEEKDAY = f"({'|'.join(WEEKDAYS)})"


@lru_cache(maxsize=1024)
def _day_rule(text: str) -> Callable[[int], dt.date]:
    """From a year to the day in it."""
    plain = " ".join(text.lower().split()).removeprefix("the ")
    if match := re.fullmatch(r"easter(?: ?([-+]) ?(\d\d?))?", plain):
        after = dt.timedelta(int(match[1] + match[2]) if match[1] else 0)
        return lambda year: easter(year) + after
    if match := re.fullmatch(rf"({'|'.join(ORDINALS)}) {_WEEKDAY} (?:of|in) ({'|'.join(MONTHS)})", plain):
        nth, month = ORDINALS[match[1]], MONTHS.index(match[3]) + 1
        return _first_from(month, 31 if nth < 0 else 1, relativedelta.weekday(WEEKDAYS.index(match[2]), nth))
    if match := re.fullmatch(rf"(?:{_WEEKDAY} from )?(\d\d?)-(\d\d?)", _numbered(plain)):
        with suppress(ValueError):
            day = dt.date(LEAP_YEAR, int(match[2]), int(match[3]))
            weekday = relativedelta.weekday(WEEKDAYS.index(match[1])) if match[1] else None
            return _first_from(day.month, day.day, weekday)
    raise InputError(
        f"cannot read the day {quoted(text)}: write it as 25 December, easter-2, first Saturday of June "
        "or Friday from 19 June"
    )


@lru_cache(maxsize=4096)
def _day_in(year: int, rule: str) -> dt.date:
    return _day_rule(rule)(year)


def _numbered(plain: str) -> str:
    """`19 june` and `june 19th` as `6-19`."""
    month, day = f"(?P<month>{'|'.join(MONTHS)})", r"\b(?P<day>\d\d?)(?:st|nd|rd|th)?"
    match = re.search(f"{day} (?:of )?{month}$", plain) or re.search(f"{month} {day}$", plain)
    return f"{plain[: match.start()]}{MONTHS.index(match['month']) + 1}-{match['day']}" if match else plain


def _first_from(month: int, day: int, weekday: relativedelta.weekday | None) -> Callable[[int], dt.date]:
    """A day past the month's end is its last, so 02-29 is the 28th in most years."""
    return lambda year: (
        dt.date(year, 1, 1) + relativedelta.relativedelta(month=month, day=day, weekday=weekday)
    )


def readable_day(text: str) -> str:
    """The text itself, or an error that says how a day is written."""
    _day_rule(text)
    return text


Day = Annotated[str, Field(max_length=80), AfterValidator(readable_day)]
Country = Annotated[str, Field(pattern="^[A-Z]{2}$")]


class Occasion(BaseModel, frozen=True, extra="forbid"):
    id: str
    name: str = Field(min_length=1, max_length=80)
    on: Day | None = None
    """For all the language's readers."""
    countries: dict[Country, Day] = {}
    """For a site in one of these countries. It wins over `on`."""
    unless: Day | None = None
    """A day that puts `on` off by a week, as Whitsun does the French Mother's Day."""

    def day_in(self, year: int, country: str | None = None) -> dt.date | None:
        if (rule := self.countries.get(country or "", self.on)) is None:
            return None
        day = _day_in(year, rule)
        if self.unless and country not in self.countries and day == _day_in(year, self.unless):
            return day + dt.timedelta(weeks=1)
        return day


class OwnOccasions(BaseModel, frozen=True):
    """What a newsroom has changed in one language's calendar."""

    added: tuple[Occasion, ...] = ()
    off: tuple[str, ...] = ()
    """The ids of the occasions that it has turned off."""


def next_day(occasion: Occasion, today: dt.date, country: str | None = None) -> dt.date | None:
    """Today, if it falls today. None for another country's occasion."""
    days = (occasion.day_in(today.year + offset, country) for offset in (-1, 0, 1, 2))
    return next((day for day in days if day and day >= today), None)


def occasions_on(date: dt.date, occasions: Iterable[Occasion], country: str | None = None) -> list[Occasion]:
    """In their own order. A rule for late December may lead into the next year."""
    years = (max(date.year - 1, dt.MINYEAR), date.year)
    return [each for each in occasions if any(each.day_in(year, country) == date for year in years)]


@cache
def load_occasions(language: Language) -> tuple[Occasion, ...]:
    """The biggest first. A language need have none."""
    path = language.folder / "occasions.toml"
    occasions = []
    for name, table in (read_toml(path) if path.exists() else {}).items():
        try:
            occasions.append(
                Occasion.model_validate(table | {"id": name} if isinstance(table, dict) else table)
            )
        except ValidationError as error:
            first = error.errors()[0]
            where = ".".join(map(str, (name, *first["loc"])))
            raise InputError(f"{path}: {where}: {first['msg'].removeprefix('Value error, ')}") from None
    return tuple(occasions)

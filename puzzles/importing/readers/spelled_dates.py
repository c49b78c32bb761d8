"""Dates and days of the year, as people and spreadsheets write them."""

import datetime as dt
import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache

from puzzles.dates import FIRST_YEAR, LAST_YEAR
from puzzles.errors import InputError, quoted

LEAP_YEAR = 2000
SERIAL_ZERO = dt.date(1899, 12, 30)
"""Spreadsheets count days from here."""
TIME = re.compile(r"[t\s,]+\d{1,2}:\d\d.*")
NUMERIC = re.compile(r"(\d{1,2}) ?([-/.]) ?(\d{1,2})(?: ?\2 ?(\d{4}|\d\d)|\.)?")
YEAR_FIRST = re.compile(r"(\d{4})[-/. ](\d{1,2})[-/. ](\d{1,2})|(\d{4})(\d\d)(\d\d)")
SERIAL = re.compile(r"([2-7]\d{4})(?:[.,]\d+)?")


class SpelledDates:
    """One file's dates. `25/01/2027` in any row shows that `02/03/2027` in another is in March."""

    def __init__(self, cells: Iterable[str], language: str) -> None:
        self._language = language
        pairs = [(int(m[1]), int(m[3])) for cell in cells if (m := NUMERIC.fullmatch(_plain(cell)))]
        self._day_first = any(first > 12 for first, _ in pairs)
        self._month_first = any(second > 12 for _, second in pairs)

    def date(self, text: str) -> dt.date:
        year, month, day = self._parts(text)
        if year is None:
            raise InputError(f"the date {quoted(text)} has no year: write it as YYYY-MM-DD")
        return _existing(year, month, day, text)

    def month_day(self, text: str) -> str:
        """As MM-DD. A year, which a spreadsheet adds unasked, is dropped."""
        _, month, day = self._parts(text)
        return f"{_existing(LEAP_YEAR, month, day, text):%m-%d}"

    def has_year(self, text: str) -> bool:
        return self._parts(text)[0] is not None

    def _parts(self, text: str) -> tuple[int | None, int, int]:
        plain = _plain(text)
        if match := YEAR_FIRST.fullmatch(plain):
            year, month, day = map(int, filter(None, match.groups()))
            return year, month, day
        if match := SERIAL.fullmatch(plain):
            date = SERIAL_ZERO + dt.timedelta(int(match[1]))
            return date.year, date.month, date.day
        if match := NUMERIC.fullmatch(plain):
            first, second = int(match[1]), int(match[3])
            day, month = (first, second) if self._is_day_first(match, text) else (second, first)
            return (int(match[4]) + 2000 * (len(match[4]) == 2) if match[4] else None), month, day
        if parts := _with_month_name(plain, self._language):
            return parts
        raise InputError(f"cannot read the date {quoted(text)}: write it as YYYY-MM-DD")

    def _is_day_first(self, match: re.Match[str], text: str) -> bool:
        first, mark, second, year = int(match[1]), match[2], int(match[3]), match[4]
        if mark == "-" and year and len(year) == 2:
            raise InputError(f"either end of {quoted(text)} may be the year: write it as YYYY-MM-DD")
        if max(first, second) > 12 or first == second:
            return first > 12
        if self._day_first != self._month_first:
            return self._day_first
        if not self._day_first and (mark == "." or (mark == "-" and not year)):
            return mark == "."  # and MM-DD is our own way with seasons
        raise InputError(
            f"{quoted(text)} may have the day or the month first: write it as YYYY-MM-DD, or name the month"
        )


@lru_cache(maxsize=4096)
def _with_month_name(text: str, language: str) -> tuple[int | None, int, int] | None:
    """dateparser fills in what a date leaves open, so it reads it twice, and only what agrees is believed."""
    import dateparser
    from dateparser.data import language_order

    languages = [code for code in (language, "en") if code in language_order]
    settings = {
        "PARSERS": ["absolute-time"],
        "REQUIRE_PARTS": ["day", "month"],
        "PREFER_DATES_FROM": "future",
    }
    one, other = (
        dateparser.parse(
            text, languages=languages, settings=settings | {"DATE_ORDER": order, "RELATIVE_BASE": base}
        )
        for order, base in (("DMY", dt.datetime(2000, 1, 1)), ("MDY", dt.datetime(2001, 12, 31)))  # noqa: DTZ001
    )
    if not one or not other or (one.month, one.day) != (other.month, other.day):
        return None
    return one.year if one.year == other.year else None, one.month, one.day


def _plain(text: str) -> str:
    return TIME.sub("", unicodedata.normalize("NFKC", text[:80]).casefold()).strip()


def _existing(year: int, month: int, day: int, text: str) -> dt.date:
    with suppress(ValueError):
        if FIRST_YEAR <= year <= LAST_YEAR or year == dt.MAXYEAR:
            return dt.date(year, month, day)
    raise InputError(f"there is no date {quoted(text)}")

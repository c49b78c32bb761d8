"""A series: a named run of one game in one language, and the checks of what describes one."""

import datetime as dt
import re
from dataclasses import dataclass
from typing import Literal

from puzzles.dates import DAY, EVERY_DAY, WEEKDAYS, Days
from puzzles.errors import InputError, quoted, unknown
from puzzles.games.protocol import Difficulty, Options
from puzzles.games.registry import RESERVED, installed_games

Policy = Literal["optional", "required"]
Audience = Literal["general", "children"]
DAY_NAMES = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
TAKEN = (*RESERVED, "make", "maker", "index", "latest", "month", "months")
"""The site has a folder or a schema by each of these names."""


@dataclass(frozen=True)
class Series:
    """A run of one game in one language."""

    language: str
    game: str
    review: Policy
    week: tuple[Difficulty, ...]
    days_ahead: int
    options: Options
    id: str = ""
    """It names the series in slots, addresses and seeds. By default it is the game's."""
    title: str | None = None
    """The publisher's own, in this language."""
    days: tuple[str, ...] = EVERY_DAY
    audience: Audience = "general"
    first_number: int = 1
    country: str | None = None
    """An ISO 3166 code, which decides the dates of some occasions."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "id", self.id or self.game)

    def difficulty_on(self, date: dt.date) -> Difficulty:
        return self.week[date.weekday()]

    def runs_on(self, date: dt.date) -> bool:
        return WEEKDAYS[date.weekday()] in self.days

    def next_day(self, date: dt.date, step: dt.timedelta = DAY) -> dt.date:
        """The first after this one on which it runs, or with a negative step the last before."""
        return next(day for n in range(1, 8) if self.runs_on(day := date + n * step))

    def count_days(self, days: Days) -> int:
        """How many of these it runs on."""
        weeks, rest = divmod(len(days), 7)
        return weeks * len(self.days) + sum(self.runs_on(days.first + n * DAY) for n in range(rest))


def series_id(name: str) -> str:
    if not re.fullmatch("[a-z][a-z0-9_-]{0,39}", lower := name.lower()):
        raise InputError(
            f"{quoted(name)} cannot be part of an address: use a letter, then up to 39 of a-z, 0-9, - and _"
        )
    if lower in installed_games():
        raise InputError(f"{lower} is a game's id: choose another, or set that game in [game.{lower}]")
    if lower in TAKEN:
        raise InputError(f"the site uses the name {lower} itself: choose another id")
    return lower


def distinct_ids(tables: object) -> object:
    seen: dict[str, str] = {}
    for name in map(str, tables if isinstance(tables, dict) else ()):
        if (earlier := seen.setdefault(name.lower(), name)) != name:
            raise InputError(f"{quoted(earlier)} and {quoted(name)} are the same id: rename one")
    return tables


def weekdays(names: tuple[str, ...]) -> tuple[str, ...]:
    for name in names:
        if name.lower() not in (*WEEKDAYS, *DAY_NAMES):
            raise unknown("day", name, WEEKDAYS)
    if not names:
        raise InputError('name at least one day, as in ["sat"]')
    return tuple(day for day in WEEKDAYS if day in {name.lower()[:3] for name in names})


def known_country(code: str) -> str:
    from babel import Locale

    names = {key: str(name) for key, name in Locale("en").territories.items() if key.isalpha()}
    if code.upper() not in names:
        raise unknown("country", code, names, {name: key for key, name in names.items()} | {"UK": "GB"})
    return code.upper()

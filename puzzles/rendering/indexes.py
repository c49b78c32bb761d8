"""What the site knows of published puzzles, and the JSON indexes that list them."""

import datetime as dt
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from pydantic import Field

from puzzles.games.protocol import Difficulty, Model
from puzzles.rendering.trailers import Trailer
from puzzles.words.language import load_language

RECENT_DAYS = 14


class Listing(NamedTuple):
    """A published puzzle, as an index knows it. Listings come by date, then in the registry's order."""

    date: dt.date
    game: str
    """The series' id, which stands wherever a game's does."""
    revision: int
    difficulty: Difficulty
    published_at: dt.datetime
    number: int | None = None
    trailer: Trailer = Trailer()
    """For the feed, so only an edition's recent listings need it."""


class Edition(NamedTuple):
    """One language's part of the site."""

    language: str
    games: Sequence[str]
    months: Sequence[dt.date]
    """The first day of each month that has a puzzle, oldest first."""
    recent: Sequence[Listing]
    """The RECENT_DAYS days up to the latest that has a puzzle."""


def by_day(listings: Sequence[Listing]) -> dict[dt.date, list[Listing]]:
    return {date: list(day) for date, day in groupby(listings, lambda listing: listing.date)}


class Entry(Model):
    url: str = Field(description="The puzzle's document, relative to the index that holds this entry.")
    revision: int = Field(ge=1)
    difficulty: Difficulty


class Month(Model):
    """v1/{lang}/{YYYY-MM}.json"""

    month: str = Field(pattern=r"^\d{4}-\d{2}$")
    days: dict[dt.date, dict[str, Entry]] = Field(description="By date, oldest first, and then by series.")


class Latest(Model):
    """v1/{lang}/latest.json"""

    date: dt.date | None = Field(description="The newest day that has a puzzle.")
    games: dict[str, Entry]


class MonthLink(Model):
    url: str = Field(description="The month's index, relative to this one.")


class Months(Model):
    """v1/{lang}/months.json"""

    months: dict[str, MonthLink] = Field(description="By YYYY-MM, oldest first.")


class SeriesEntry(Model):
    game: str = Field(description="The game that its documents hold.")
    title: str
    rules: list[str] = Field(description="How to play, as plain sentences.")
    days: list[str] = Field(description="The days on which it runs, of mon to sun.")


class EditionLinks(Model):
    name: str = Field(description="The language's name for itself.")
    latest: str
    months: str
    games: list[str]
    series: dict[str, SeriesEntry] = Field({}, description="What each id in `games` stands for.")


class Index(Model):
    """v1/index.json"""

    languages: dict[str, EditionLinks]
    games: list[str] = Field(description="The games of any language.")


def schemas() -> dict[str, dict[str, Any]]:
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    models = (Index, Latest, Months, Month)
    return {model.__name__.lower(): dialect | model.model_json_schema() for model in models}


def month_index(month: dt.date, listings: Sequence[Listing]) -> Month:
    return Month(month=f"{month:%Y-%m}", days={date: _games(day) for date, day in by_day(listings).items()})


def latest_index(edition: Edition) -> Latest:
    date, day = max(by_day(edition.recent).items(), default=(None, []))
    return Latest(date=date, games=_games(day))


def months_index(edition: Edition) -> Months:
    return Months(months={f"{month:%Y-%m}": MonthLink(url=f"{month:%Y-%m}.json") for month in edition.months})


def root_index(
    editions: Sequence[Edition], describe: Callable[[str, str], SeriesEntry] | None = None
) -> Index:
    languages = {
        edition.language: EditionLinks(
            name=load_language(edition.language).name,
            latest=f"{edition.language}/latest.json",
            months=f"{edition.language}/months.json",
            games=list(edition.games),
            series={name: describe(edition.language, name) for name in edition.games} if describe else {},
        )
        for edition in editions
    }
    games = list(dict.fromkeys(game for edition in editions for game in edition.games))
    return Index(languages=languages, games=games)


def _games(day: Sequence[Listing]) -> dict[str, Entry]:
    return {
        each.game: Entry(
            url=f"{each.date}/{each.game}.json", revision=each.revision, difficulty=each.difficulty
        )
        for each in day
    }

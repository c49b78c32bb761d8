"""Themes: a clue, the spangrams that name it, and a pool of words. See docs/themes.md."""

import datetime as dt
import tomllib
from functools import cache
from pathlib import Path
from typing import Annotated, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from puzzles.dates import FIRST_YEAR, LAST_YEAR
from puzzles.errors import InputError
from puzzles.sponsors import Sponsor, TypedSponsor
from puzzles.textfile import decoded, own_encoding, read_limited
from puzzles.words.alphabet import Alphabet, Word
from puzzles.words.answers import read_answer
from puzzles.words.language import Language
from puzzles.words.theme_cache import kept_pack

MOST_MEGABYTES = 4
YEAR_WITHOUT_SEASON = "a theme of one year needs a season: give its first and last day"
MonthDay = Annotated[str, Field(pattern=r"^(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])$")]


class Season(NamedTuple):
    """Days of the year as MM-DD, both included. It may run over New Year."""

    first: MonthDay
    last: MonthDay

    def includes(self, date: dt.date) -> bool:
        day = f"{date:%m-%d}"
        if self.first <= self.last:
            return self.first <= day <= self.last
        return day >= self.first or day <= self.last


class Theme(BaseModel, frozen=True):
    id: str
    clue: str
    spangrams: tuple[Word, ...]
    words: tuple[Word, ...]
    season: Season | None = None
    unlisted: tuple[str, ...] = ()
    """Folded words that are rightly spelled, though the lexicon lacks them."""
    children: tuple[str, ...] = Field((), exclude_if=lambda words: not words)
    """The folded spangrams and words that a child of eight to ten knows. Empty for an adults' theme."""
    occasion: str | None = Field(None, exclude_if=lambda occasion: occasion is None)
    """The id of the feast on whose day it is used, and on no other."""
    message: str | None = Field(None, exclude_if=lambda message: message is None)
    """What the unused letters of its word search spell."""
    year: int | None = Field(None, exclude_if=lambda year: year is None)
    """The one year in which its season begins. Without it, the season returns."""
    pin_only: bool = Field(False, exclude_if=lambda pin_only: not pin_only)
    """It is used only on the days to which an editor pins it, as a sponsor's is."""
    sponsor: Sponsor | None = Field(None, exclude_if=lambda sponsor: sponsor is None)
    """Who pays for the puzzles that are made on it."""


class _WrittenSponsor(BaseModel, extra="forbid"):
    name: str = Field(min_length=1)
    url: str = ""
    logo: str = ""
    """A picture's path, from the folder of the theme's file."""

    def read(self, folder: Path) -> Sponsor | None:
        logo = read_limited(folder / self.logo, MOST_MEGABYTES) if self.logo else b""
        return TypedSponsor(self.name, self.url, logo).in_place_of(None)


class _Written(BaseModel):
    """A theme as it stands in its file."""

    model_config = ConfigDict(extra="forbid")

    clue: str = Field(min_length=1)
    spangrams: list[str] = Field(min_length=1)
    words: list[str] = Field(min_length=1)
    season: Season | None = None
    unlisted: list[str] = []
    children: list[str] = []
    occasion: str | None = None
    message: str | None = Field(None, min_length=1, max_length=200)
    year: int | None = Field(None, ge=FIRST_YEAR, le=LAST_YEAR)
    pin_only: bool = False
    sponsor: _WrittenSponsor | None = None

    def folded(self, name: str, alphabet: Alphabet, is_doubtful: bool, folder: Path) -> Theme:
        if self.year and not self.season:
            raise InputError(YEAR_WITHOUT_SEASON)

        def read(text: str) -> Word:
            if is_doubtful:
                alphabet.require_well_read(text)
            return read_answer(text, alphabet)

        return Theme(
            id=name,
            clue=self.clue,
            spangrams=tuple(map(read, self.spangrams)),
            words=tuple(map(read, self.words)),
            season=self.season,
            unlisted=tuple(map(alphabet.fold, self.unlisted)),
            children=tuple(map(alphabet.fold, self.children)),
            occasion=self.occasion,
            message=self.message,
            year=self.year,
            pin_only=self.pin_only,
            sponsor=self.sponsor.read(folder) if self.sponsor else None,
        )


def read_themes(path: Path, alphabet: Alphabet, encoding: str | None = None) -> list[Theme]:
    """The themes of one TOML file: a table each, named by the theme's id."""
    text, is_doubtful = decoded(read_limited(path, MOST_MEGABYTES), str(path), encoding)
    try:
        tables = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}: {error}") from None
    themes = []
    for name, table in tables.items():
        try:
            themes.append(_Written.model_validate(table).folded(name, alphabet, is_doubtful, path.parent))
        except ValidationError as error:
            first = error.errors()[0]
            where = ".".join(map(str, (name, *first["loc"])))
            raise InputError(f"{path}: {where}: {first['msg']}") from None
        except InputError as error:
            raise InputError(f"{path}: {name}: {error}") from None
    return themes


@cache
def load_themes(language: Language) -> tuple[Theme, ...]:
    """The language's whole pack, in order of id."""
    return kept_pack(language, tuple[Theme, ...], lambda: _read_pack(language), _is_self_contained)


def _is_self_contained(pack: tuple[Theme, ...]) -> bool:
    """A logo comes from another file, which may change unseen."""
    return not any(theme.sponsor for theme in pack)


def _read_pack(language: Language) -> tuple[Theme, ...]:
    themes: dict[str, Theme] = {}
    for path in sorted((language.folder / "themes").glob("*.toml")):
        for theme in read_themes(path, language.alphabet, own_encoding(path)):
            if themes.setdefault(theme.id, theme) is not theme:
                raise InputError(f"{path}: another file already has a theme named {theme.id!r}")
    return tuple(themes[name] for name in sorted(themes))

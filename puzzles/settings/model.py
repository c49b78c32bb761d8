"""What can be set, and what holds for one game in one language once the overrides are applied."""

import datetime as dt
import os
import re
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, TypeVar
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError, available_timezones

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    SecretStr,
    ValidationInfo,
    field_validator,
)

from puzzles.config import use_language_folder
from puzzles.errors import InputError, quoted, unknown
from puzzles.games.protocol import Difficulty
from puzzles.games.registry import GAME_IDS, in_order, installed_games, load_game
from puzzles.notifiers import is_apprise_address
from puzzles.rendering.site_settings import SiteSettings, Title
from puzzles.settings.outside_languages import language_problem, outside_codes
from puzzles.settings.places import lies_in
from puzzles.settings.publications import (
    PLACE_KEYS,
    Places,
    Publication,
    look_of,
    places_of,
    publication_name,
)
from puzzles.settings.series import (
    Audience,
    Policy,
    Series,
    distinct_ids,
    known_country,
    series_id,
    weekdays,
)
from puzzles.words.language import default_languages, language_codes

T = TypeVar("T")
MOST_WORKERS = 256
MOST_NUMBER = 999_999
CLIMBING_WEEK: tuple[Difficulty, ...] = ("easy", "easy", "medium", "medium", "medium", "hard", "hard")


def known_language(code: str) -> str:
    if code.lower() not in language_codes():
        from babel import Locale

        codes, names = language_codes(), Locale("en").languages
        aliases = {str(names.get(known, known)): known for known in codes}
        if (prefix := re.split("[-_]", code.lower())[0]) in codes:
            aliases[code] = prefix
        raise unknown("language", code, codes, aliases)
    return code.lower()


def known_game(game: str) -> str:
    if game.lower() not in installed_games():
        raise unknown("game", game, installed_games())
    return game.lower()


def _named_game(game: str, info: ValidationInfo) -> str:
    """The context holds the games that the site has published, which are no typos even when uninstalled."""
    return game.lower() if game.lower() in (info.context or ()) else known_game(game)


def _known_zone(name: str) -> str:
    try:
        ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        zones = available_timezones()
        city = [zone for zone in sorted(zones) if zone.lower().endswith("/" + name.lower().replace(" ", "_"))]
        if city:
            raise InputError(f"unknown time zone {quoted(name)}. Did you mean {city[0]!r}?") from None
        raise unknown("time zone", name, zones) from None
    return name


def _time_of_day(text: str) -> str:
    if not re.fullmatch(r"([01]?\d|2[0-3]):[0-5]\d", text):
        raise InputError(f"{quoted(text)} is not a time of day: write it as HH:MM, such as 02:30")
    return text


def _webhook(url: SecretStr) -> SecretStr:
    address = url.get_secret_value()
    if not (re.fullmatch(r"https?://[\w.:\[\]-]+(/[!-~]*)?", address) or is_apprise_address(address)):
        raise InputError(
            "it must look like https://hooks.example.com/services/…, with no user or password, "
            "or be an Apprise address"
        )
    return url


def _scheduler(address: str) -> str:
    if not re.fullmatch(r"((tcp|tls)://)?[\w.:\[\]-]+:\d{1,5}", address):
        raise InputError(f"{quoted(address)} is not a Dask scheduler's address: write it as tcp://host:8786")
    return address


def _split(value: object) -> object:
    return [part.strip() for part in value.split(",") if part.strip()] if isinstance(value, str) else value


def _by_language(title: object) -> object:
    return title if isinstance(title, dict) else {"*": title}


def _title_key(code: str) -> str:
    return code if code == "*" else known_language(code)


def _some(names: tuple[str, ...]) -> tuple[str, ...]:
    if not names:
        raise InputError("name at least one, or leave the key out to have them all")
    return tuple(dict.fromkeys(name.lower() for name in names))


def _whole_week(days: tuple[Difficulty, ...]) -> tuple[Difficulty, ...]:
    if len(days) not in (1, 7):
        raise InputError(f"give one difficulty, or seven from Monday to Sunday, not {len(days)}")
    return days * (7 // len(days))


LanguageCode = Annotated[str, AfterValidator(known_language)]
GameId = Annotated[str, AfterValidator(_named_game)]
Zone = Annotated[str, AfterValidator(_known_zone)]
Listed = Annotated[tuple[T, ...], BeforeValidator(_split)]
Week = Annotated[Listed[Difficulty], AfterValidator(_whole_week)]
DaysAhead = Annotated[int, Field(ge=0, le=366)]


class Overrides(BaseModel):
    """What may differ from one language or game to the next."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    review: Policy | None = None
    difficulty: Week | None = None
    days_ahead: DaysAhead | None = None


class GameTable(Overrides):
    """Its other keys are the game's own options."""

    model_config = ConfigDict(extra="allow")

    days: Annotated[Listed[str], AfterValidator(weekdays)] | None = None
    audience: Audience | None = None
    first_number: Annotated[int, Field(ge=0, le=MOST_NUMBER)] | None = None


class SeriesTable(GameTable):
    """The game's options stand beside its other keys, or in `options`."""

    game: GameId
    title: Annotated[
        dict[Annotated[str, AfterValidator(_title_key)], Title], BeforeValidator(_by_language)
    ] = {}
    languages: Listed[LanguageCode] | None = None
    options: dict[str, Any] = {}

    def title_in(self, language: str) -> str | None:
        return self.title.get(language) or self.title.get("*")


class LanguageTable(Overrides):
    timezone: Zone | None = None
    country: Annotated[str, AfterValidator(known_country)] | None = None
    games: Listed[GameId] | None = None
    game: dict[GameId, GameTable] = {}


class PublicationTable(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    publish_url: str | None = None
    standby_url: str | None = None
    aws_profile: str | None = None
    languages: Annotated[Listed[LanguageCode], AfterValidator(_some)] | None = None
    series: Annotated[Listed[str], AfterValidator(_some)] | None = None
    site: SiteSettings = SiteSettings()


class Settings(BaseModel):
    """Each plain field is also a `PUZZLES_` variable in upper case."""

    model_config = ConfigDict(frozen=True, extra="forbid", hide_input_in_errors=True)

    home: Path = Field(Path(".puzzles"), description="The folder for local state.")
    database_url: SecretStr | None = Field(None, description="postgresql://…, or else SQLite in the home.")
    publish_url: str | None = Field(
        None, description="A folder or s3://bucket/prefix, or else `site` in the home."
    )
    standby_url: str | None = Field(
        None, description="A private folder or s3://bucket/prefix, which holds the next days ready to go out."
    )
    standby_days: int = Field(3, ge=1, le=31, description="The days after today that the standby holds.")
    secret: SecretStr | None = Field(None, description="Keys the seeds. Made on the first run when unset.")
    language_folder: Path | None = Field(
        None,
        validate_default=True,
        description="A folder of `<code>/` folders, which add languages or replace built-in ones.",
    )
    languages: Listed[LanguageCode] = Field(default_factory=default_languages, description="The editions.")
    games: Listed[GameId] = Field(
        GAME_IDS, description="The games of each edition. A plug-in runs only if it is named."
    )
    review: Policy = Field("optional", description="`required` publishes only what an editor approved.")
    timezone: Zone = Field("UTC", description="An IANA name. A date opens at midnight here.")
    days_ahead: DaysAhead = Field(14, description="The days of stock to keep after today.")
    difficulty: Week = Field(CLIMBING_WEEK, description="One difficulty, or seven from Monday to Sunday.")
    nightly_at: Annotated[str, AfterValidator(_time_of_day)] = Field(
        "02:05", description="When the nightly run is scheduled, in the time zone."
    )
    workers: int = Field(
        default_factory=lambda: os.cpu_count() or 1,
        ge=1,
        le=MOST_WORKERS,
        description="Processes that generate.",
    )
    dask_scheduler: Annotated[str, AfterValidator(_scheduler)] | None = Field(
        None, description="A Dask scheduler's address. Backfills then generate on its workers."
    )
    webhook_url: Annotated[SecretStr, AfterValidator(_webhook)] | None = Field(
        None,
        description="A Slack, Discord or Teams webhook, or an Apprise address, told of failed runs, "
        "gaps and low stock.",
    )
    low_stock_days: DaysAhead = Field(3, description="Alert when fewer days than this are ready after today.")
    site: SiteSettings = SiteSettings()
    game: dict[GameId, GameTable] = {}
    language: dict[LanguageCode, LanguageTable] = {}
    series_tables: Annotated[
        dict[Annotated[str, AfterValidator(series_id)], SeriesTable], BeforeValidator(distinct_ids)
    ] = Field({}, alias="series")
    publications: Annotated[
        dict[Annotated[str, AfterValidator(publication_name)], PublicationTable],
        BeforeValidator(distinct_ids),
    ] = {}

    @field_validator("language_folder")
    @classmethod
    def _in_use(cls, folder: Path | None) -> Path | None:
        use_language_folder(folder)  # before the fields that name languages
        return folder

    @property
    def database(self) -> str:
        return (
            self.database_url.get_secret_value() if self.database_url else f"sqlite:///{self.home}/puzzles.db"
        )

    @property
    def bucket(self) -> str:
        return self.publish_url or str(self.home / "site")

    def require_private(self, path: Path) -> None:
        """Refuse to write a dump, a report or an export where it is, or may become, public."""
        for each in self.every_publication:
            for name, place in ("the published site", each.bucket), ("the standby", each.standby_url):
                if place and lies_in(str(path.absolute()), place):
                    whose = f" of {each.name}" if each.name else ""
                    raise InputError(f"{quoted(path)} is inside {name}{whose}: choose a place outside it")

    @property
    def every_publication(self) -> tuple[Publication, ...]:
        """Those that are declared or, with none, the one that the top-level settings describe."""
        declared = {
            name: [getattr(table, key) for key in PLACE_KEYS] for name, table in self.publications.items()
        }
        top = Places("", self.bucket, self.standby_url)
        return tuple(map(self._publication_at, places_of(top, declared)))

    def publication(self, name: str | None = None) -> Publication:
        """The one of this name, as someone typed it, or else the first."""
        every = {each.name: each for each in self.every_publication}
        if not name:
            return next(iter(every.values()))
        if not self.publications:
            raise InputError(f"there is no publication {quoted(name)}: the settings declare none")
        if name.lower() not in every:
            raise unknown("publication", name, every)
        return every[name.lower()]

    def publications_of(self, language: str, series: str) -> list[Publication]:
        """Those whose sites get this series' new puzzles."""
        return [each for each in self.every_publication if each.carries(language, series)]

    @property
    def collect_urls(self) -> list[str]:
        """Where the sites' pages send their plays."""
        return [*dict.fromkeys(url for each in self.every_publication if (url := each.site.collect_url))]

    def _publication_at(self, places: Places) -> Publication:
        table = self.publications.get(places.name) or PublicationTable()
        languages = table.languages or tuple(dict.fromkeys(self.languages))
        has_address = places.is_main or len(self.publications) == 1
        return Publication(
            *places,
            site=look_of(self.site, table.site, has_address) if places.name else self.site,
            languages=languages,
            carried=frozenset((c, name) for c in languages for name in table.series or self.series_ids(c)),
            only_languages=table.languages,
            only_series=table.series,
        )

    def with_workers(self, workers: int | None) -> "Settings":
        if workers is None:
            return self
        if not 1 <= workers <= MOST_WORKERS:
            raise InputError(f"--workers is {workers}: give a number from 1 to {MOST_WORKERS}")
        return self.model_copy(update={"workers": workers})

    def today(self, now: dt.datetime, language: str | None = None) -> dt.date:
        """The latest date that is open in a language's time zone."""
        return now.astimezone(self._zone(language)).date()

    def opening(self, date: dt.date, language: str) -> dt.datetime:
        """The moment at which a date opens."""
        return dt.datetime.combine(date, dt.time(), self._zone(language)).astimezone(dt.UTC)

    def _zone(self, language: str | None) -> ZoneInfo:
        return ZoneInfo(self.language.get(language or "", LanguageTable()).timezone or self.timezone)

    @cached_property
    def scheduled(self) -> tuple[Series, ...]:
        """Every series that the site publishes."""
        return tuple(
            self.series(language, name)
            for language in dict.fromkeys(self.languages)
            for name in self.series_ids(language)
            if self.game_of(name) not in self.broken_games and language not in self.broken_languages
        )

    def scheduled_in(self, language: str) -> list[Series]:
        return [series for series in self.scheduled if series.language == language]

    @property
    def named_games(self) -> tuple[str, ...]:
        return in_order(self.game_of(name) for code in self.languages for name in self.series_ids(code))

    @cached_property
    def broken_games(self) -> dict[str, str]:
        """What is wrong with each plug-in that is named and does not work."""
        if not (added := [game for game in self.named_games if game not in GAME_IDS]):
            return {}
        from puzzles.rendering.pages import game_problem

        return {game: problem for game in added if (problem := game_problem(game))}

    @cached_property
    def broken_languages(self) -> dict[str, str]:
        """What is wrong with each outside language that is named and does not work."""
        outside = [code for code in outside_codes() if code in self.languages]
        return {code: problem for code in outside if (problem := language_problem(code))}

    def series_ids(self, language: str) -> tuple[str, ...]:
        """Those of an edition, in the players' order."""
        own = self.language.get(language, LanguageTable()).games
        added = (
            name
            for name, table in self.series_tables.items()
            if table.languages is None or language in table.languages
        )
        return in_order((*(self.games if own is None else own), *added))

    def known_series(self, name: str) -> str:
        """The id of a series or a game, as someone typed it."""
        if name.lower() in self.series_tables:
            return name.lower()
        if self.series_tables and name.lower() not in installed_games():
            raise unknown("game or series", name, [*installed_games(), *self.series_tables])
        return known_game(name)

    def game_of(self, series: str) -> str:
        return self.series_tables[series].game if series in self.series_tables else series

    def series(self, language: str, game: str) -> Series:
        """`game` is a game's id or a series'.

        The narrowest table wins: the series, the language's game, the language, the game, and the top level.
        """
        name, game = game, self.game_of(game)
        edition, own = self.language.get(language, LanguageTable()), self.series_tables.get(name)
        for_game, for_both = self.game.get(game, GameTable()), edition.game.get(game, GameTable())

        def narrowest(key: str) -> Any:
            values = (getattr(table, key, None) for table in (own, for_both, edition, for_game, self))
            return next(value for value in values if value is not None)

        options = (for_game.model_extra or {}) | (for_both.model_extra or {})
        if own:
            options |= (own.model_extra or {}) | own.options
        return Series(
            language=language,
            game=game,
            review=narrowest("review"),
            week=narrowest("difficulty"),
            days_ahead=narrowest("days_ahead"),
            options=load_game(game).options_model.model_validate(options),
            id=name,
            title=own.title_in(language) if own else None,
            country=edition.country,
            **self.schedule_of(language, name),
        )

    def schedule_of(self, language: str, series: str) -> dict[str, Any]:
        """The keys that one series does not inherit from its game's own."""
        narrower = self.language.get(language, LanguageTable()).game
        tables = self.game.get(series), narrower.get(series), self.series_tables.get(series)
        return {
            key: value
            for table in tables
            for key in ("days", "audience", "first_number")
            if (value := getattr(table, key, None)) is not None
        }

"""Read the settings, and say in one line what is wrong with them."""

import os
import re
from collections.abc import Mapping, MutableMapping, Sequence
from contextlib import suppress
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from puzzles.config import config_path, read_toml
from puzzles.errors import InputError, quoted, unknown
from puzzles.games.registry import GAME_IDS, load_game
from puzzles.redaction import hide, redact_logs
from puzzles.rendering.site_settings import SiteSettings
from puzzles.settings.model import GameTable, LanguageTable, PublicationTable, SeriesTable, Settings
from puzzles.settings.places import lies_in
from puzzles.settings.publication_checks import require_known_names, require_own_urls
from puzzles.settings.publications import PLACE_KEYS, Pair, Places, places_of, require_own_places
from puzzles.words.language import check_language_folder

PREFIX = "PUZZLES_"
TABLES = ("site", "game", "language", "series_tables", "publications")
VARIABLES = {PREFIX + name.upper(): name for name in Settings.model_fields if name not in TABLES}
READ_ELSEWHERE = ("PUZZLES_CONFIG", "PUZZLES_CACHE")
SECRETS = {name for name, field in Settings.model_fields.items() if "SecretStr" in str(field.annotation)}


def load_settings(environment: Mapping[str, str] = os.environ, *, restoring: bool = False) -> Settings:
    """Checked settings with absolute paths: relative to the file for the file's, else to this folder.

    `restoring` says that the database is yet to be filled, and so cannot tell an ended series from a typo.
    """
    path = config_path(environment)
    from_file = _anchored(read_toml(path), path.parent) if path else {}
    from_environment = _anchored(_read_environment(environment), Path.cwd())
    for name in from_environment:
        _drop_overrides(from_file, name)
    if (outside := (from_file | from_environment).get("language_folder")) and isinstance(outside, str):
        check_language_folder(Path(outside))  # first, or its languages would be called unknown
    home = (path.parent if path else Path.cwd()) / ".puzzles"
    try:
        settings = _validated({"home": home} | from_file | from_environment)
    except ValidationError as error:
        first = error.errors()[0]
        name = str(first["loc"][0])
        where = PREFIX + name.upper() if name in from_environment else _in_file(path, first["loc"])
        raise InputError(f"{where}: {problem_with(first, _keys_beside(first['loc']))}") from None
    _check_options(settings, path)
    _check_private(settings)
    if "languages" not in from_environment:
        _check_editions(settings, path)
    if not restoring:
        _check_publications(settings, path, editions="languages" not in from_environment)
    if not settings.named_games:
        raise InputError("the settings leave nothing to publish: name at least one language and one game")
    return _with_secrets_hidden(settings)


def load_standbys(environment: Mapping[str, str] = os.environ) -> list[Places]:
    """Each site that has a standby. No other setting is read, so that none can keep it from its work."""

    def text(table: Mapping[str, Any], key: str) -> str | None:
        return value if isinstance(value := table.get(key), str) and value else None

    values = _unchecked(environment)
    top = Places(
        "", text(values, "publish_url") or str(Path(str(values["home"]), "site")), text(values, "standby_url")
    )
    declared = {
        name.lower(): [text(table, key) for key in PLACE_KEYS]
        for name, table in _publication_tables(values).items()
    }
    require_own_places(every := places_of(top, declared))
    if not any(each.standby_url for each in every):
        raise InputError("there is no standby: set standby_url and publish_url as they are for the runs")
    redact_logs()
    return [each for each in every if each.standby_url]


def load_places(environment: Mapping[str, str] = os.environ) -> tuple[str, str]:
    """The site and the standby: with several, the first."""
    first = load_standbys(environment)[0]
    return first.bucket, str(first.standby_url)


def alert_settings(environment: Mapping[str, str] = os.environ) -> Settings:
    """Only the home and the webhook, as far as they can be read, to say that the rest cannot."""
    values = _unchecked(environment, InputError)
    with suppress(ValidationError):
        return _with_secrets_hidden(Settings(home=values["home"], webhook_url=values.get("webhook_url")))
    return Settings()


def _unchecked(environment: Mapping[str, str], *passing: type[Exception]) -> dict[str, Any]:
    """The values as they were written, with paths made absolute."""
    path = config_path(environment)
    values: dict[str, Any] = {"home": (path.parent if path else Path.cwd()) / ".puzzles"}
    with suppress(*passing):
        values |= _anchored(read_toml(path), path.parent) if path else {}
    known = {name: value for name, value in environment.items() if name in VARIABLES}
    return values | _anchored(_read_environment(known), Path.cwd())


def _validated(values: dict[str, Any]) -> Settings:
    """An unknown game is a typo, unless the database has published it."""
    try:
        return Settings.model_validate(values)
    except ValidationError as error:
        if "unknown game" not in str(error):
            raise
    from puzzles.store.archive import games_in_archive

    address = values.get("database_url") or f"sqlite:///{values['home']}/puzzles.db"
    return Settings.model_validate(values, context=games_in_archive(str(address)))


def _with_secrets_hidden(settings: Settings) -> Settings:
    redact_logs()
    for name in SECRETS:
        secret = getattr(settings, name)
        if secret and not secret.get_secret_value().startswith("sqlite:///"):
            hide(secret.get_secret_value())
    return settings


def _read_environment(environment: Mapping[str, str]) -> dict[str, Any]:
    for name in environment:
        if name.startswith(PREFIX) and name not in VARIABLES and name not in READ_ELSEWHERE:
            raise unknown("variable", name, [*VARIABLES, *READ_ELSEWHERE])
    return {field: value for name, field in VARIABLES.items() if (value := environment.get(name, "").strip())}


def _anchored(values: dict[str, Any], folder: Path) -> dict[str, Any]:
    """Make paths absolute now, since a Prefect worker runs in a folder of its own."""

    def anchor(table: object, key: str, scheme: str = "") -> None:
        if isinstance(table, dict) and isinstance(text := table.get(key), str) and text.startswith(scheme):
            if text.startswith("file://"):
                table[key] = unquote(urlsplit(text).path)
            elif text and not re.match(r"\w\w+:", rest := text.removeprefix(scheme)):
                table[key] = scheme + os.path.normpath(folder / os.path.expanduser(rest))

    anchor(values, "home")
    anchor(values, "language_folder")
    anchor(values, "database_url", "sqlite:///")
    for table in values, *_publication_tables(values).values():
        anchor(table, "publish_url")
        anchor(table, "standby_url")
        anchor(table.get("site"), "logo")
        anchor(table.get("site"), "templates")
    return values


def _publication_tables(values: dict[str, Any]) -> dict[str, dict[str, Any]]:
    tables = values.get("publications")
    return {k: v for k, v in tables.items() if isinstance(v, dict)} if isinstance(tables, dict) else {}


def _drop_overrides(table: MutableMapping[str, Any], name: str) -> None:
    """A variable wins over the whole file, its narrower tables included."""
    for kind in ("game", "language", "series"):
        narrower = table.get(kind)
        for inner in narrower.values() if isinstance(narrower, dict) else ():
            if isinstance(inner, dict) and name in LanguageTable.model_fields:
                inner.pop(name, None)
                _drop_overrides(inner, name)


def _check_private(settings: Settings) -> None:
    """Whoever serves the site's folder serves all that is in it."""
    require_own_places(every := settings.every_publication)
    for each, private in product(every, (settings.home, Path(settings.database.removeprefix("sqlite:///")))):
        if private.is_absolute() and lies_in(str(private), each.bucket):
            whose = f"publications.{each.name}." if each.name else ""
            raise InputError(
                f"{whose}publish_url is a folder that holds {private}, which would show players the secret "
                "and every future puzzle: publish to another folder, or set the home elsewhere"
            )


def _check_publications(settings: Settings, path: Path | None, editions: bool) -> None:
    @cache
    def archived() -> set[Pair] | None:
        from puzzles.store.archive import series_in_archive

        return series_in_archive(settings.database)

    try:
        require_known_names(settings, archived, editions)
        require_own_urls(settings)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _check_editions(settings: Settings, path: Path | None) -> None:
    for code in () if "languages" in settings.model_fields_set else settings.language:
        if code not in settings.languages:
            raise InputError(
                f"{_in_file(path, ('language', code))}: {code} is published only when asked for: "
                "add it to `languages` at the top"
            )
    for name, table in settings.series_tables.items():
        if absent := [code for code in table.languages or () if code not in settings.languages]:
            where = _in_file(path, ("series", name, "languages"))
            raise InputError(
                f"{where}: the site has no {absent[0]} edition: add it to `languages` at the top"
            )


def _check_options(settings: Settings, path: Path | None) -> None:
    tables: list[tuple[tuple[str, ...], str, str]] = [(("game", game), "", game) for game in settings.game]
    for code, edition in settings.language.items():
        tables += [(("language", code, "game", game), code, game) for game in edition.game]
    for name in settings.series_tables:
        tables += [(("series", name), code, name) for code in ("", *settings.language)]
    for location, language, name in tables:
        game = settings.game_of(name)
        if game not in (*GAME_IDS, *settings.named_games) or game in settings.broken_games:
            continue
        try:
            settings.series(language, name)
        except ValidationError as error:
            first = error.errors()[0]
            table = GameTable if name == game else SeriesTable
            keys = [*table.model_fields, *load_game(game).options_model.model_fields]
            raise InputError(
                f"{_in_file(path, (*location, *first['loc']))}: {problem_with(first, keys)}"
            ) from None


def _in_file(path: Path | None, location: Sequence[int | str]) -> str:
    keys = (part for part in location if isinstance(part, str) and part not in ("[key]", "*"))
    return f"{path}: {'.'.join(keys)}"


def _keys_beside(location: Sequence[int | str]) -> list[str]:
    model: type[BaseModel] = Settings
    if location[0] == "publications" and len(location) > 2:
        return _keys_beside(location[2:]) if len(location) > 3 else list(PublicationTable.model_fields)
    if len(location) > 1:
        model = SiteSettings if location[0] == "site" else LanguageTable
    for part in location[1:-1] if model is SiteSettings else ():
        inner = model.model_fields[str(part)].annotation
        model = inner if isinstance(inner, type) and issubclass(inner, BaseModel) else model
    return [field.alias or name for name, field in model.model_fields.items()]


def problem_with(error: ErrorDetails, keys: Sequence[str]) -> str:
    context = error.get("ctx", {})
    if error["type"] == "extra_forbidden":
        return str(unknown("key", str(error["loc"][-1]), keys))
    if error["type"] == "literal_error":
        return str(unknown("value", str(error["input"]), re.findall(r"'([^']*)'", context["expected"])))
    if error["type"] == "missing":
        return "it must be given"
    if error["type"] == "value_error":
        return str(context["error"])
    wanted = error["msg"].replace("Input should", "it should", 1)
    return (
        wanted if error["loc"] and error["loc"][0] in SECRETS else f"{wanted} (got {quoted(error['input'])})"
    )

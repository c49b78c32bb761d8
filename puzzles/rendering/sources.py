"""What the site is made from: the built-in templates, assets and strings, under a publisher's own."""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from puzzles.buckets.files import CONTENT_TYPES
from puzzles.errors import InputError, quoted
from puzzles.folders import resource_folder
from puzzles.games.registry import GAME_IDS, game_folder
from puzzles.rendering.site_settings import SiteSettings
from puzzles.textfile import exact_text
from puzzles.words.language import language_folders

BUILT_IN = "default/"
"""Under this prefix a publisher's template can extend the one that it replaces."""
MOST_BYTES = 2_000_000
OWN_FOLDERS = ("assets", "games", "maker", "strings")
COLLECTOR = 'import {{ sender }} from "./beacons.js";\nexport const count = sender({address});\n'
"""Replaces the module that counts nothing."""

Sources = Mapping[str, bytes]
"""By path, as in `games/hex/play.js` or `strings/sv/site.toml`."""


def read_sources(settings: SiteSettings, games: Iterable[str] = GAME_IDS) -> Sources:
    """Everything is read at once, so that a file edited meanwhile cannot make pages disagree."""
    built_in = _read_folder(resource_folder("templates") / "site")
    for game in games:
        folder = game_folder(game)
        for path in (*folder.glob("web/**/*"), *folder.glob("strings/*.toml")):
            if _is_source(path) and not (name := path.relative_to(folder).as_posix()).startswith(
                "web/editor/"
            ):
                built_in[f"games/{game}/{name.removeprefix('web/')}"] = _read(path)
    for code, folder in language_folders().items():
        for path in (folder / "strings").glob("*.toml"):
            built_in[f"strings/{code}/{path.name}"] = _read(path)
    sources = built_in | {BUILT_IN + name: body for name, body in built_in.items()}
    sources["assets/colours.css"] = settings.colours.stylesheet().encode()
    if address := settings.plays_address:
        sources["assets/collector.js"] = COLLECTOR.format(address=json.dumps(address)).encode()
    if settings.templates:
        if not settings.templates.is_dir():
            raise InputError(
                f"site.templates: there is no folder {settings.templates}. Correct or remove it."
            )
        sources |= _read_folder(settings.templates)
    if settings.logo:
        sources[logo_name(settings.logo)] = _read(settings.logo)
    return {
        name: sources[name] for name in sorted(sources) if settings.maker or not name.startswith("maker/")
    }


def logo_name(logo: Path) -> str:
    return f"assets/logo{logo.suffix.lower()}"


def text_of(sources: Sources, name: str) -> str:
    """Guessing an encoding is slow, so it is done only for what is not UTF-8."""
    with suppress(UnicodeDecodeError):
        if b"\0" not in sources[name]:
            return sources[name].decode().lstrip("\ufeff")
    return exact_text(sources[name], f"the site's file {quoted(name)}")


def _read_folder(folder: Path) -> dict[str, bytes]:
    paths = [*folder.glob("*"), *(path for own in OWN_FOLDERS for path in folder.glob(f"{own}/**/*"))]
    return {path.relative_to(folder).as_posix(): _read(path) for path in paths if _is_source(path)}


def _is_source(path: Path) -> bool:
    return path.suffix in (*CONTENT_TYPES, ".toml") and not path.name.startswith(".") and path.is_file()


def _read(path: Path) -> bytes:
    try:
        if path.stat().st_size > MOST_BYTES:
            raise InputError(f"{path} is too large for the site. Keep it under {MOST_BYTES // 10**6} MB.")
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}. Check the [site] settings.") from None

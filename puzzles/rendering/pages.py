"""Jinja, set up with what every template of the site can use."""

import hashlib
import json
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import Any

from jinja2 import Environment, TemplateError, TemplateSyntaxError

from puzzles.buckets.files import File
from puzzles.errors import InputError
from puzzles.games.document import Document, document_schema
from puzzles.games.registry import (
    GAME_IDS,
    BrokenGameError,
    blamed_on,
    game_folder,
    installed_games,
    load_part,
)
from puzzles.rendering.assets import Assets
from puzzles.rendering.billing import Billing, Card
from puzzles.rendering.jinja import SiteEnvironment, printable
from puzzles.rendering.site_settings import DEFAULT_NAME, SiteSettings
from puzzles.rendering.sources import BUILT_IN, logo_name, read_sources, text_of
from puzzles.rendering.strings import FALLBACK, Strings

VERSION = 4
"""Raised whenever a change to the Python code would render a stored puzzle differently."""


GAME_FILES = ("web/board.html", "web/play.js", "web/style.css", "web/icon.svg", "strings/en.toml")
GAME_STRINGS = {"title": str, "tagline": str, "rules": list, "keys": str}


class Pages:
    def __init__(
        self, settings: SiteSettings, games: Sequence[str] = GAME_IDS, billings: Sequence[Billing] = ()
    ) -> None:
        self._settings, self._games = settings, games
        self.billings = [billing for billing in billings if billing.game in games]
        self.broken = {game: problem for game in games if (problem := game_problem(game))}
        self._sources = dict(read_sources(settings, [game for game in games if game not in self.broken]))
        for game in self.broken:  # the archive still links to its pages
            self._sources[f"games/{game}/icon.svg"] = self._sources["assets/icon.svg"]
            self._sources[f"games/{game}/strings/{FALLBACK}.toml"] = (
                f"title = {game!r}\ntagline = ''".encode()
            )
        self.assets = Assets(self._sources)
        self.strings = cache(self._strings)
        self.cards = cache(self._cards)
        self._jinja = SiteEnvironment(lambda name: text_of(self._sources, name) if self.has(name) else None)
        self._asset_key = cache(self._find_asset)

    def has(self, name: str) -> bool:
        return name in self._sources

    def digest(self) -> str:
        """Paths are left out: the same files in another folder make the same site."""
        settings = self._settings.model_dump(mode="json", exclude={"logo", "templates"})
        hashes = {name: hashlib.sha256(body).hexdigest() for name, body in self._sources.items()}
        everything = [VERSION, settings, bool(self._settings.logo), hashes, *self.billings]
        return hashlib.sha256(json.dumps(everything, sort_keys=True).encode()).hexdigest()

    def file(self, key: str, template: str, language: str, game: str | None = None, **values: Any) -> File:
        root = "../" * key.count("/")
        return File(key, self._render(template, language, game, root, {"key": key} | values))

    def render(self, template: str, language: str, game: str | None, *, root: str, **values: Any) -> str:
        """`root` leads from the page to the top of the bucket. `game` may be a series' id."""
        return self._render(template, language, game, root, values).decode()

    def _render(
        self, template: str, language: str, game: str | None, root: str, values: dict[str, Any]
    ) -> bytes:
        settings, cards = self._settings, self.cards(language)
        series = values.pop("series", None) or (cards[game] if game else None)
        common = {
            "language": language,
            "root": root,
            "url": settings.url,
            "name": self.name(language),
            "logo": settings.logo and logo_name(settings.logo),
            "colours": settings.colours,
            "t": self.strings(language, series.game if series else None),
            "games": cards,
            "game": series and series._replace(id=series.game),
            "series": series,
            "assets": self.assets,
            "asset": lambda name: root + self._asset_key(name),
            "preview": False,
            "linked": False,
            "trailer": None,
            "maker": settings.maker and self.strings(language, "maker"),
        }
        try:
            return printable(self._jinja.get_template(template).render(common | values))
        except TemplateSyntaxError as error:
            raise InputError(f"template {error.name}, line {error.lineno}: {error.message}") from None
        except RecursionError:
            raise InputError(f"a template extends itself. Name ours, as in {BUILT_IN}{template}.") from None
        except (TemplateError, TypeError, LookupError, ArithmeticError) as error:
            raise InputError(f"template {template}: {type(error).__name__}: {error}") from None

    def card(self, document: Document) -> Card:
        """That of the document's series, which need not be one of this site's."""
        cards = self.cards(document.language)
        unbilled = Billing(document.series, document.language, document.game)
        return cards.get(document.series) or cards[document.game].billed_as(unbilled)

    def _find_asset(self, name: str) -> str:
        """A series has its game's files, unless the publisher gives it its own."""
        for billing in () if name in self.assets else self.billings:
            if name.startswith(folder := f"games/{billing.id}/"):
                return self.assets.key(f"games/{billing.game}/{name.removeprefix(folder)}")
        return self.assets.key(name)

    def name(self, language: str) -> str:
        own = self._settings.name
        return str(self.strings(language, None)("name")) if own == DEFAULT_NAME else own

    def _strings(self, language: str, *parts: str | None) -> Strings:
        strings = Strings(self._sources, language, "site", *filter(None, parts))
        # Under the one key, so that a publisher's own footer also tells the truth.
        if self._settings.collect_url:
            strings.stand_in("privacy", "privacy_counted")
        elif self.has("assets/custom.js") and "privacy" not in strings.overridden:
            strings.stand_in("privacy", "privacy_scripted")
        return strings

    def _cards(self, language: str) -> dict[str, Card]:
        strings = {game: self.strings(language, game) for game in self._games}
        cards = {
            game: Card(game, self._settings.title(game, language) or t("title"), t("tagline"), game)
            for game, t in strings.items()
        }
        ours = (billing for billing in self.billings if billing.language == language)
        return cards | {billing.id: cards[billing.game].billed_as(billing) for billing in ours}


@cache
def game_problem(game: str) -> str | None:
    """Why a game cannot be made and shown, if it cannot. It is tried alone, so that it spoils no other."""
    if game in GAME_IDS:  # the tests try ours
        return None
    if game not in installed_games():
        return str(BrokenGameError.of(game, "it is no longer installed"))
    try:
        with blamed_on(game):
            try_game(game)
    except BrokenGameError as error:
        return str(error).replace(". Add it to site.templates.", ", which it lacks")
    return None


def try_game(game: str) -> None:
    """Read all of a game's parts and files, and raise the first error."""
    for part, name in ("editing", "EDITING"), ("print_form", "print_form"):
        if (module := load_part(game, part)) and not hasattr(module, name):
            raise InputError(f"its {part}.py lacks {name}")
    folder = game_folder(game)
    if lacking := [name for name in GAME_FILES if not (folder / name).is_file()]:
        raise InputError(f"it lacks {', '.join(lacking)}")
    document_schema(game)
    sources = read_sources(SiteSettings(), [game])
    Assets(sources)
    for path in (*folder.glob("web/**/*.html"), *folder.glob("web/editor/card.css")):
        text = text_of({path.name: path.read_bytes()}, path.name)
        try:
            Environment().parse(text if path.suffix == ".html" else "")
        except TemplateSyntaxError as error:
            raise InputError(f"{path.name}, line {error.lineno}: {error.message}") from None
    for path in folder.glob("strings/*.toml"):
        t = Strings(sources, path.stem, game)
        for key, kind in GAME_STRINGS.items():
            with suppress(KeyError, TypeError):  # plural forms, or a list of something else
                if isinstance(t(key), kind):
                    continue
            raise InputError(
                f"strings/{path.name}: {key} must be a {'list of texts' if kind is list else 'text'}"
            )

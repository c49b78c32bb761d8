"""The files of the site, each a pure function of what is published.

The methods stand in upload order. A file may link to those of earlier methods, and lists are
uploaded in their own order.
"""

import datetime as dt
import re
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from markupsafe import escape

from puzzles.buckets.files import File
from puzzles.games.document import Document, compact_json, document_schema
from puzzles.games.protocol import Model
from puzzles.games.registry import GAME_IDS, BrokenGameError, blamed_on
from puzzles.rendering import feeds, indexes
from puzzles.rendering.billing import Billing
from puzzles.rendering.board_picture import HEIGHT, WIDTH, board_picture
from puzzles.rendering.indexes import RECENT_DAYS, Edition, Listing, SeriesEntry, by_day
from puzzles.rendering.jinja import Serialised, json_of
from puzzles.rendering.maker import maker_files
from puzzles.rendering.pages import Pages
from puzzles.rendering.site_settings import SiteSettings
from puzzles.rendering.strings import FALLBACK
from puzzles.rendering.trailers import LOGO, folder_of, fresh, picture_key, teaser_of, trailer_of
from puzzles.words.language import load_language

__all__ = ["RECENT_DAYS", "Edition", "Listing", "Site"]


class Site:
    def __init__(
        self, settings: SiteSettings, games: Sequence[str] = GAME_IDS, billings: Sequence[Billing] = ()
    ) -> None:
        """Raises InputError when the logo or the folder of templates cannot be used."""
        self.settings, self.games, self._pages = settings, games, Pages(settings, games, billings)
        self.broken = self._pages.broken

    @cached_property
    def digest(self) -> str:
        """Changes with the templates, assets, strings and settings: puzzles then need rendering again."""
        return self._pages.digest()

    def title(self, game: str, language: str) -> str:
        """What players call a game or a series: in this language, or else in one that has it."""
        for code in language, *(billing.language for billing in self._pages.billings if billing.id == game):
            if card := self._pages.cards(code).get(game):
                return card.title
        return game

    def assets(self, games: Sequence[str] = ()) -> list[File]:
        """Every game's assets, since the archive may hold a game that is no longer made."""
        working = [game for game in games or self.games if game not in self.broken]
        schemas = {game: document_schema(game) for game in working} | indexes.schemas()
        schemas |= {each.id: schemas[each.game] for each in self._pages.billings if each.game in working}
        return [
            *self._pages.assets.files(),
            self._pages.file("embed.js", "embed.js", FALLBACK),
            *(File(f"v1/schema/{name}.json", compact_json(schemas[name]).encode()) for name in schemas),
        ]

    def puzzle(self, document: Document) -> list[File]:
        """The document, and then its page. The standby's copy takes those two for the sign that it is out."""
        language, game, folder = document.language, document.game, folder_of(document)
        values, pictures = self._puzzle_values(document), self._pictures(document)
        values["trailer"] = trailer_of(document, dict(pictures))
        pages = {"index.html": "game.html"} | ({"print.html": "print.html"} if values["printable"] else {})
        with blamed_on(game):
            files = [self._pages.file(f"{folder}/{k}", pages[k], language, game, **values) for k in pages]
            files = [self._labelled(page, document, values) for page in files] if document.sponsor else files
        whole = json_of(document.envelope() | {"puzzle": values["puzzle"]})
        return [File(f"v1/{folder}.json", whole.encode()), *files, *pictures]

    def preview(self, document: Document, asset_base: str, sponsor_logo: str = "") -> str:
        """The player's page for a draft. It asks the bucket for nothing and stores nothing.

        The page loads each file of `assets()` from `asset_base` followed by its key: with a base of
        `/preview/`, from `/preview/assets/{name}.{hash}.{ext}`. `sponsor_logo` is that picture's address.
        """
        values = self._puzzle_values(document) | {"preview": True, "printable": False, "url": None}
        values |= {
            "trailer": trailer_of(document, ()),
            "sponsor_logo": values["sponsor_logo"] and sponsor_logo,
        }
        root = asset_base.rstrip("/") + "/"
        with blamed_on(document.game):
            return self._pages.render("game.html", document.language, document.game, root=root, **values)

    def month(self, language: str, month: dt.date, listings: Sequence[Listing]) -> list[File]:
        page, name = self._pages.file, f"{month:%Y-%m}"
        keys = [f"{language}/{name}/index.html", *(feeds.page_key(language, each) for each in listings)]
        return [
            _json(f"v1/{language}/{name}.json", indexes.month_index(month, listings)),
            page(keys[0], "month.html", language, month=month, days=by_day(listings)),
            feeds.sitemap(self._pages, language, f"{language}/sitemap-{name}.xml", keys),
        ]

    def edition(self, edition: Edition) -> list[File]:
        page, language = self._pages.file, edition.language
        archive = page(f"{language}/archive/index.html", "archive.html", language, months=edition.months)
        home = self._home(f"{language}/index.html", edition)
        newest = {listing.game: feeds.page_key(language, listing) for listing in edition.recent}
        return [
            _json(f"v1/{language}/months.json", indexes.months_index(edition)),
            _json(f"v1/{language}/latest.json", indexes.latest_index(edition)),
            archive,
            page(f"{language}/streaks.html", "streaks.html", language),
            feeds.feed(self._pages, self.settings, edition),
            *(maker_files(self._pages, language) if self.settings.maker else ()),
            home,
            *(
                page(f"{language}/{game}/index.html", "latest.html", language, game, to=newest.get(game))
                for game in edition.games
            ),
            feeds.sitemap(self._pages, language, f"{language}/sitemap.xml", [home.key, archive.key]),
        ]

    def root(self, editions: Sequence[Edition]) -> list[File]:
        front = self._home("index.html", editions[0]) if len(editions) == 1 else self._chooser(editions)
        return [
            _json("v1/index.json", indexes.root_index(editions, self._series_entry)),
            front,
            self._not_found(editions),
            feeds.sitemap_index(self._pages, editions),
        ]

    def _series_entry(self, language: str, series: str) -> SeriesEntry:
        card = self._pages.cards(language)[series]
        rules = [] if card.game in self.broken else self._pages.strings(language, card.game)("rules")
        rules = [rules] if isinstance(rules, str) else rules  # a publisher's own may be a single line
        return SeriesEntry(game=card.game, title=card.title, rules=rules, days=list(card.days))

    def _puzzle_values(self, document: Document) -> dict[str, Any]:
        if problem := self.broken.get(document.game):
            raise BrokenGameError(problem)
        return {
            "document": document,
            "series": self._pages.card(document),
            "puzzle": Serialised(document.puzzle),
            "envelope": document.model_dump(mode="json", exclude={"puzzle": True, "sponsor": {"logo"}}),
            "sponsor_logo": document.sponsor and document.sponsor.logo and fresh(LOGO, document),
            "picture_size": (WIDTH, HEIGHT),
            "letters": load_language(document.language).alphabet.letters,
            "printable": self._pages.has(f"games/{document.game}/print.html"),
        }

    def _labelled(self, page: File, document: Document, values: dict[str, Any]) -> File:
        """A publisher's own template may be older than sponsors, and what is paid for must say so."""
        assert document.sponsor
        text = page.body.decode()
        start = re.search(r"<main\b[^>]*>", text) or re.search(r"<body\b[^>]*>", text)
        words = self._pages.strings(document.language, None)("sponsored_by", name=document.sponsor.name)
        if start is None or escape(words) in text[start.end() :]:
            return page
        label = self._pages.render(
            "sponsor.html", document.language, document.game, root="../../../", **values
        )
        return File(page.key, f"{text[: start.end()]}{label}{text[start.end() :]}".encode())

    def _pictures(self, document: Document) -> list[File]:
        """Previews and feeds need an absolute address, so a site that has none gets no board."""
        tiles = teaser_of(document).tiles if self.settings.url else ()
        board = board_picture(tiles, self.settings.colours.accent) if tiles else None
        logo = document.sponsor.png if document.sponsor else None
        bodies = {picture_key(document): board, f"{folder_of(document)}/{LOGO}": logo}
        return [File(key, body) for key, body in bodies.items() if body]

    def _home(self, key: str, edition: Edition) -> File:
        days = sorted(by_day(edition.recent).items(), reverse=True)
        cards = self._pages.cards(edition.language)
        newest = {listing.game: listing for listing in edition.recent}
        resting = [
            listing
            for listing in newest.values()
            if listing.date < days[0][0] and not cards[listing.game].runs_on(days[0][0])
        ]
        return self._pages.file(key, "home.html", edition.language, days=days, resting=resting)

    def _chooser(self, editions: Sequence[Edition]) -> File:
        return self._pages.file(
            "index.html", "editions.html", _common(editions), editions=self._choices(editions)
        )

    def _not_found(self, editions: Sequence[Edition]) -> File:
        """A server gives this page for an address of any depth, so its links cannot be relative."""
        key, root = "404.html", self.settings.url or "/"
        values = {"key": key, "editions": self._choices(editions)}
        return File(key, self._pages.render(key, _common(editions), None, root=root, **values).encode())

    def _choices(self, editions: Sequence[Edition]) -> list[dict[str, Any]]:
        return [
            {
                "language": load_language(edition.language),
                "is_fallback": edition.language == FALLBACK,
                "name": self._pages.name(edition.language),
                "t": self._pages.strings(edition.language, None),
                "games": [self._pages.cards(edition.language)[game] for game in edition.games],
            }
            for edition in editions
        ]


def _common(editions: Sequence[Edition]) -> str:
    """The language of a page for everyone, until its script knows the visitor's."""
    codes = [edition.language for edition in editions]
    return FALLBACK if FALLBACK in codes or not codes else codes[0]


def _json(key: str, index: Model) -> File:
    return File(key, index.model_dump_json().encode())

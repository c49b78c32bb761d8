"""What the app keeps between requests: the pipeline, the templates and the players' site."""

import datetime as dt
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from zoneinfo import ZoneInfo

from jinja2 import ChoiceLoader, DictLoader, Environment, FileSystemLoader, StrictUndefined
from markupsafe import escape

from puzzles.editor import wording
from puzzles.editor.background import Background
from puzzles.errors import InputError
from puzzles.folders import resource_folder
from puzzles.games.registry import BrokenGameError, blamed_on, game_folder
from puzzles.pipeline.context import Pipeline
from puzzles.rendering.compiled import CompiledTemplates
from puzzles.rendering.site import Site
from puzzles.settings import Publication
from puzzles.store.tables import SlotKey
from puzzles.text import counted
from puzzles.words.language import load_language
from puzzles.workbench.ban_search import Archive

TEMPLATES = resource_folder("templates") / "editor"
DESK_LANGUAGE = "en"
SLOT_NAME = re.compile(r"(?<![\w-])([\w-]+) ([\w-]+) (\d{4}-\d\d-\d\d)\b")
_COMPILED = CompiledTemplates()


class Desk:
    def __init__(self, pipeline: Pipeline) -> None:
        self.pipeline = pipeline
        settings = pipeline.settings
        self.site = pipeline.site(settings.publication() if len(settings.publications) == 1 else None)
        self._looks = {"": self.site}
        self._player_files: dict[Site, dict[str, bytes]] = {}
        self.background = Background(pipeline)
        self.archive = Archive(pipeline)
        self.templates = Environment(
            loader=ChoiceLoader([FileSystemLoader(TEMPLATES), DictLoader(self._of_games("card.html"))]),
            autoescape=True,
            undefined=StrictUndefined,
            bytecode_cache=_COMPILED,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self.templates.filters.update(
            day=wording.day, sentence=wording.sentence, moment=self.moment, titled=self.titled
        )
        self.templates.globals.update(
            site_name=self.site.settings.name,
            game_title=self.game_title,
            slot_title=self.slot_title,
            language_name=lambda code: load_language(code).name,
            counted=counted,
            drawn_by=_drawn_by,
            url=wording.url,
            slot_url=wording.slot_url,
            theme_url=wording.theme_url,
            dictionary_url=wording.dictionary_url,
            seen_name=wording.seen_name,
        )

    def site_of(self, key: SlotKey, publication: str = "") -> Site:
        """The look in which players get this slot: in the publication that is named, or else the first."""
        settings = self.pipeline.settings
        if publication:
            return self._look(settings.publication(publication))
        carriers = settings.publications_of(key.language, key.series)
        return self._look(carriers[0]) if carriers else self.site

    def _look(self, publication: Publication) -> Site:
        if publication.name not in self._looks:
            self._looks[publication.name] = self.pipeline.site(publication)
        return self._looks[publication.name]

    def player_file(self, name: str) -> bytes | None:
        """An asset's name has its hash, so all looks share one folder."""
        for publication in (None, *self.pipeline.settings.every_publication):
            with suppress(InputError):  # its own preview says what is wrong with its templates
                site = self._look(publication) if publication else self.site
                if site not in self._player_files:
                    self._player_files[site] = dict(site.assets())
                if name in self._player_files[site]:
                    return self._player_files[site][name]
        return None

    @cached_property
    def card_styles(self) -> str:
        return "\n".join(self._of_games("card.css").values())

    def _of_games(self, name: str) -> dict[str, str]:
        """The file of this name in each game's `web/editor/`, as in `games/hex/card.html`."""
        working = (game for game in self.site.games if game not in self.site.broken)
        paths = {game: game_folder(game) / "web" / "editor" / name for game in working}
        return {
            f"games/{game}/{name}": path.read_text("utf-8") for game, path in paths.items() if path.exists()
        }

    def game_title(self, game: str) -> str:
        return self.site.title(game, DESK_LANGUAGE)

    def slot_title(self, key: SlotKey, year: bool = False) -> str:
        day = wording.day(key.date, year or key.date.year != self.pipeline.clock().year)
        return f"{self.game_title(key.series)}, {load_language(key.language).name}, {day}"

    def titled(self, text: str) -> str:
        """Rules and runs name a slot by its ids, as the terminal does. Pages name it by its title."""
        known = {(series.id, series.language) for series in self.pipeline.settings.scheduled}

        def title(name: re.Match[str]) -> str:
            with suppress(ValueError):
                if (name[1], name[2]) in known:
                    return self.slot_title(SlotKey(dt.date.fromisoformat(name[3]), name[2], name[1]))
            return name[0]

        return SLOT_NAME.sub(title, text)

    def moment(self, at: dt.datetime) -> str:
        local = at.astimezone(ZoneInfo(self.pipeline.settings.timezone))
        return f"{local.day} {local:%b %Y, %H:%M %Z}"


def _drawn_by(game: str, caller: Callable[[], str]) -> str:
    """A plug-in's card that fails gives way to one line, so that the rest of the page still shows."""
    try:
        with blamed_on(game):
            return caller()
    except BrokenGameError as error:
        return escape(error)

"""The installed games. Each is a package that an entry point names: see docs/adding-a-game.md."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from importlib.metadata import EntryPoint, entry_points
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any

from puzzles.errors import InputError, PuzzlesError, quoted, unknown
from puzzles.games.protocol import Game

GROUP = "daily_puzzles.games"
GAME_IDS = ("strands", "wordsearch", "boggle", "lexagons", "hex")
"""The games of a site that names none, in the order that players see them."""

AnyGame = Game[Any, Any]


class BrokenGameError(PuzzlesError):
    """An installed game does not work."""

    @classmethod
    def of(cls, game_id: str, cause: object) -> "BrokenGameError":
        plain = isinstance(cause, str | PuzzlesError)
        line = " ".join((str(cause) if plain else f"{type(cause).__name__}: {cause}").split())
        return cls(f"the game {game_id} is broken, and is left out: {line}")


@cache
def installed_games() -> dict[str, EntryPoint]:
    """Nothing is imported, so a game that no site names never runs."""
    return {point.name: point for point in entry_points(group=GROUP)}


def players_order(game_id: str) -> tuple[int, str]:
    return GAME_IDS.index(game_id) if game_id in GAME_IDS else len(GAME_IDS), game_id


def in_order(game_ids: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(set(game_ids), key=players_order))


@cache
def load_game(game_id: str) -> AnyGame:
    if (point := installed_games().get(game_id)) is None:
        raise unknown("game", game_id, installed_games())
    with _blamed_on(game_id):
        game: AnyGame = getattr(import_module(point.module), point.attr or "GAME")
        if lacking := [name for name in vars(Game) if name[0] != "_" and not hasattr(game, name)]:
            raise InputError(f"it lacks {', '.join(lacking)}")
        if game.id != game_id or not re.fullmatch("[a-z][a-z0-9_]*", game_id):
            raise InputError(f"its id, {quoted(game.id)}, must be its entry point's name, in lower case")
        game.wants_theme("medium", game.options_model())
    return game


@cache
def load_part(game_id: str, name: str) -> ModuleType | None:
    """A module that a game may have in its package: `editing` or `print_form`."""
    load_game(game_id)
    with _blamed_on(game_id):
        module = f"{installed_games()[game_id].module}.{name}"
        return import_module(module) if find_spec(module) else None


def game_folder(game_id: str) -> Path:
    """The one that holds its `web/` and `strings/`."""
    load_game(game_id)
    return Path(str(import_module(installed_games()[game_id].module).__file__)).parent


@contextmanager
def _blamed_on(game_id: str) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        raise BrokenGameError.of(game_id, error) from error

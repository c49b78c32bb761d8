"""The installed games. Each is a package that an entry point names: see docs/adding-a-game.md."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from importlib.metadata import EntryPoint, entry_points
from importlib.util import find_spec
from inspect import isfunction
from pathlib import Path
from traceback import extract_tb
from types import ModuleType
from typing import Any, cast

from puzzles.errors import InputError, PuzzlesError, quoted, unknown
from puzzles.games.protocol import Game

GROUP = "daily_puzzles.games"
GAME_IDS = ("strands", "wordsearch", "boggle", "lexagons", "hex")
"""The games of a site that names none, in the order that players see them."""
RESERVED = ("archive", "site")
"""An edition has a folder and a file of strings by these names."""

AnyGame = Game[Any, Any]


class BrokenGameError(PuzzlesError):
    """An installed game does not work."""

    game = ""

    @classmethod
    def of(cls, game_id: str, problem: str) -> "BrokenGameError":
        error = cls(f"the game {game_id} is broken, and is left out: {' '.join(problem.split())}")
        error.game = game_id
        return error


@cache
def installed_games() -> dict[str, EntryPoint]:
    """Nothing is imported, so a game that no site names never runs. None can replace one of ours."""
    points = sorted(entry_points(group=GROUP), key=lambda point: point.value.startswith("puzzles.games."))
    return {point.name: point for point in points}


def players_order(game_id: str) -> tuple[int, str]:
    return GAME_IDS.index(game_id) if game_id in GAME_IDS else len(GAME_IDS), game_id


def in_order(game_ids: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(set(game_ids), key=players_order))


@cache
def load_game(game_id: str) -> AnyGame:
    if (point := installed_games().get(game_id)) is None:
        raise unknown("game", game_id, installed_games())
    with blamed_on(game_id):
        game: AnyGame = getattr(import_module(point.module), point.attr or "GAME")
        if lacking := [name for name in vars(Game) if name[0] != "_" and not hasattr(game, name)]:
            raise InputError(f"it lacks {', '.join(lacking)}")
        if game.id != game_id or not re.fullmatch("[a-z][a-z0-9_]*", game_id):
            raise InputError(f"its id, {quoted(game.id)}, must be its entry point's name, in lower case")
        if game_id in RESERVED:
            raise InputError("the site uses that name itself, so the game needs another id")
        game.options_model()
    return game if game_id in GAME_IDS else cast(AnyGame, _Guarded(game))


@cache
def load_part(game_id: str, name: str) -> ModuleType | None:
    """A module that a game may have in its package: `editing` or `print_form`."""
    load_game(game_id)
    with blamed_on(game_id):
        module = f"{installed_games()[game_id].module}.{name}"
        return import_module(module) if find_spec(module) else None


def game_folder(game_id: str) -> Path:
    """The one that holds its `web/` and `strings/`."""
    load_game(game_id)
    return Path(str(import_module(installed_games()[game_id].module).__file__)).parent


@contextmanager
def blamed_on(game_id: str, *expected: type[Exception]) -> Iterator[None]:
    """Turn any other error into one line. A crash in a game of ours is our bug, and stays as it is."""
    try:
        yield
    except (Exception, SystemExit) as error:
        if game_id in GAME_IDS or isinstance(error, (BrokenGameError, *expected)):
            raise
        raise BrokenGameError.of(game_id, _described(error)) from error


def _described(error: BaseException) -> str:
    if isinstance(error, PuzzlesError):
        return str(error)
    place = extract_tb(error.__traceback__)[-1]
    file = Path(place.filename)
    unhelpful = file.suffix != ".py" or file.is_relative_to(Path(__file__).parents[1])
    where = "" if unhelpful else f" ({file.name}, line {place.lineno})"
    return f"{type(error).__name__}: {error}{where}"


class _Guarded:
    """A plug-in whose methods raise BrokenGameError where they would crash."""

    def __init__(self, game: AnyGame) -> None:
        self._game = game

    def __getattr__(self, name: str) -> Any:
        value = getattr(self._game, name)
        return blamed_on(self._game.id, PuzzlesError)(value) if isfunction(vars(Game).get(name)) else value

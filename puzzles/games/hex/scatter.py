"""Random boards that are worth solving. This is the setter's view, with nothing hidden."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from puzzles.games.hex.board import Board
from puzzles.games.hex.geometry import Geometry, cells_of, geometry_of
from puzzles.games.hex.levels import Level
from puzzles.games.rng import Draw, any_bit

_GOAL_DRAWS = 3
"""Few scatters of dangers are any good, so each good one is tried with several sets of goals."""
_FARTHEST_MOVE = 2


def scatter(level: Level, tries: int, draw: Draw) -> Iterator[Board]:
    """Dangers away from the start, then goals that logic can reach, one or more behind a danger."""
    geometry = geometry_of(level.radius)
    cells, wanted = list(geometry.within), level.dangers
    bits, size = [1 << cell for cell in cells], len(cells)
    for _ in range(tries):
        start = cells[draw() % size]
        taken = free = geometry.within[start][1]
        while missing := wanted + free.bit_count() - taken.bit_count():
            for _ in range(missing):
                taken |= bits[draw() % size]
        dangers = taken ^ free
        if favoured := _favoured(geometry, start, dangers):
            for goals in dict.fromkeys(_draw_goals(level, 0, favoured, draw) for _ in range(_GOAL_DRAWS)):
                if goals.bit_count() == level.goals:
                    yield Board(geometry, 1 << start, goals, dangers)


def with_goal_moved(board: Board, level: Level, draw: Draw) -> Board | None:
    """The board with one of its goals a little way off, if there is room for it there."""
    discs = board.geometry.within[any_bit(board.goals, draw)]
    favoured = _favoured(board.geometry, board.start.bit_length() - 1, board.dangers)
    # A goal behind a danger stays behind one.
    near = (discs[_FARTHEST_MOVE] ^ discs[0]) & favoured[0 if favoured[0] & discs[0] else -1]
    goals = _draw_goals(level, board.goals ^ discs[0], tuple(places & near for places in favoured), draw)
    return replace(board, goals=goals) if goals.bit_count() == level.goals else None


@lru_cache(maxsize=64)
def _favoured(geometry: Geometry, start: int, dangers: int) -> tuple[int, ...]:
    """Places for a goal, the better first: behind a danger, beside one, and all. None on a poor board."""
    reachable = _reachable(geometry, start, dangers)
    if 2 * reachable.bit_count() < len(geometry.within):
        return ()
    room = reachable & geometry.beyond[start][3]
    shadowed = room & _shadowed(geometry, start, dangers)
    return (shadowed, room & geometry.around(dangers), room) if shadowed else ()


def _reachable(geometry: Geometry, start: int, dangers: int) -> int:
    """Every hex that single readings would lead to, given energy without end.

    A high reading clears no more than a chain of those on the way would.
    """
    revealed, fresh = 0, 1 << start
    telling = geometry.everywhere ^ geometry.around(dangers)  # a reading of 1 clears nothing
    while fresh:
        revealed |= fresh
        fresh = (geometry.around(fresh & telling) | revealed) ^ revealed
    return revealed


def _shadowed(geometry: Geometry, start: int, dangers: int) -> int:
    """The hexes to which every shortest way from the start runs into a danger."""
    lit = 1 << start
    for inner, outer in pairwise(geometry.within[start]):
        lit |= geometry.around(lit) & (outer ^ inner) & ~dangers
    return geometry.everywhere ^ lit


def _draw_goals(level: Level, goals: int, favoured: tuple[int, ...], draw: Draw) -> int:
    """More goals, well apart, each from the first of the favoured sets with room left. Perhaps too few."""
    beyond, room = geometry_of(level.radius).beyond, favoured[-1]
    gap = 2 if level.goals <= level.radius else 1
    for goal in cells_of(goals):
        room &= beyond[goal][gap + 1]
    while room and goals.bit_count() < level.goals:
        goal = any_bit(next(filter(None, map(room.__and__, favoured))), draw)
        goals |= 1 << goal
        room &= beyond[goal][gap + 1]
    return goals

"""Simulated players. Each turns a view into the moves that it likes equally, and chance picks among them."""

from collections.abc import Callable
from functools import lru_cache
from operator import itemgetter
from typing import Any, NamedTuple

from puzzles.games.hex.board import Board
from puzzles.games.hex.geometry import cells_of
from puzzles.games.hex.model import Energy, HexPuzzle
from puzzles.games.hex.notes import GoalNotes, Notes
from puzzles.games.hex.solver import View, best_moves, notes_of
from puzzles.games.rng import Draw, Rng, any_bit, draws

Player = Callable[[View], int]

MOST_POSITIONS = 250
"""Bounds the walk through all of the solver's tie-breaks."""


def casual(view: View) -> int:
    """Never guesses, but only follows the lowest goal reading, with no triangulation."""
    return notes_of(view, Notes).casual_moves()


def careless(view: View) -> int:
    """Reads the goals as well as the solver does, and ignores the danger readings."""
    return notes_of(view, GoalNotes).careless_moves()


def aimless(view: View) -> int:
    return view.frontier


PLAYERS: dict[str, Player] = {
    "logical": best_moves,
    "casual": casual,
    "careless": careless,
    "random": aimless,
}
_FROM_NOTES: dict[Player, tuple[type[GoalNotes], Callable[[Any], int]]] = {
    best_moves: (Notes, Notes.best_moves),
    casual: (Notes, Notes.casual_moves),
    careless: (GoalNotes, GoalNotes.careless_moves),
    aimless: (GoalNotes, GoalNotes.any_moves),
}
"""These players keep their notes from move to move, and need no view."""


class Run(NamedTuple):
    won: bool
    cells: list[int]
    """The reveals, in order."""
    need: int
    """The least starting energy that allows them."""


def play(board: Board, player: Player, energy: Energy, rng: Rng) -> Run:
    """One game, which ends when it is won, the energy is gone or the player has no move."""
    return play_by(board, player, energy, lambda: rng.bits() >> 34)


def play_by(board: Board, player: Player, energy: Energy, draw: Draw) -> Run:
    """`play`, with the ties broken by these draws."""
    kind, choose = _FROM_NOTES.get(player) or (
        GoalNotes,
        lambda notes: player(board.view(board.geometry.everywhere ^ notes.hidden)),
    )
    notes, cells, need = kind(board.geometry, board.dangers.bit_count()), [], 0
    goals, dangers, cell = board.goals & ~board.start, board.dangers, board.start.bit_length() - 1
    readings = board.geometry.goal_readings
    to_goal, to_danger, most, move = readings(goals), board.distances(dangers), energy.start, energy.move
    owed, start, reveal = move, cell, notes.reveal
    reveal(cell, to_goal[cell], to_danger[cell])
    while goals and owed <= most and (moves := choose(notes)):
        cell = any_bit(moves, draw) if moves & moves - 1 else moves.bit_length() - 1
        cells.append(cell)
        if owed > need:
            need = owed
        owed += move if to_danger[cell] or not dangers else move + energy.danger
        if to_goal[cell]:
            if owed <= most:
                reveal(cell, to_goal[cell], to_danger[cell])
        elif (goals := goals ^ 1 << cell) and (owed := owed - energy.goal) <= most:
            to_goal, shown = readings(goals), (start, *cells)
            reveal(cell, to_goal[cell], to_danger[cell])
            notes.reread(zip(shown, itemgetter(*shown)(to_goal), strict=False))
    return Run(not goals, cells, need)


def worst_need(board: Board, energy: Energy) -> int | None:
    """The starting energy with which the solver wins, however its ties are broken.

    None when it can get stuck, or has more than MOST_POSITIONS positions to pass through.
    """
    return _worst_need(board, energy.move, energy.goal)


@lru_cache(maxsize=4)  # a board's evidence asks what its generator just has
def _worst_need(board: Board, move: int, gain: int) -> int | None:
    to_danger, all_goals = board.distances(board.dangers), board.goals.bit_count()
    first = Notes(board.geometry, board.dangers.bit_count())
    positions, need, seen, depth = {board.start: (first, board.start.bit_length() - 1)}, 0, 0, 0
    """By its revealed hexes: the notes of the position before, and the move from there."""
    while positions:
        seen, depth = seen + len(positions), depth + 1
        if seen > MOST_POSITIONS:
            return None
        onward: dict[int, tuple[Notes, int]] = {}
        for revealed, (notes, cell) in positions.items():
            goals = board.goals ^ board.goals & revealed
            to_goal = board.geometry.goal_readings(goals)
            notes.reveal(cell, to_goal[cell], to_danger[cell])
            if board.goals >> cell & 1:
                notes.reread([(shown, to_goal[shown]) for shown in cells_of(revealed)])
            need = max(need, depth * move - (all_goals - goals.bit_count()) * gain)
            if not (moves := notes.best_moves()):
                return None
            while moves:
                cell = moves.bit_length() - 1
                moves ^= (bit := 1 << cell)
                if bit != goals and revealed | bit not in onward:
                    onward[revealed | bit] = notes.copy() if moves else notes, cell
        positions = onward
    return need


def wins(puzzle: HexPuzzle, player: Player, games: int, seed: int = 0) -> int:
    """How many of so many games the player wins."""
    board, draw = Board.of(puzzle), draws(seed)
    return sum(play_by(board, player, puzzle.energy, draw).won for _ in range(games))

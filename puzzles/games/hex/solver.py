"""What a player can work out, and where to go next. Everything here is a function of a `View` alone."""

from typing import NamedTuple, TypeVar

from puzzles.games.hex.geometry import Geometry, cells_of
from puzzles.games.hex.notes import GoalNotes, Notes

N = TypeVar("N", bound=GoalNotes)

Readings = tuple[tuple[int, int], ...]
"""Revealed cells, each with the distance that it shows. Empty when nothing of the kind is still hidden."""


class View(NamedTuple):
    """All that a player sees."""

    geometry: Geometry
    revealed: int
    danger_readings: Readings
    goal_readings: Readings
    hidden_dangers: int
    """How many, not where."""

    @property
    def hidden(self) -> int:
        return self.geometry.everywhere ^ self.revealed

    @property
    def frontier(self) -> int:
        """The hexes that a move may reveal."""
        return self.geometry.around(self.revealed) ^ self.revealed


class Knowledge(NamedTuple):
    safe: int
    """Hidden hexes that are proved to hold no danger."""
    dangers: int
    """Hidden hexes that are proved to hold one."""
    leads: list[tuple[int, int]]
    """Each goal reading, with the hexes of which at least one must be a goal."""


def notes_of(view: View, kind: type[N]) -> N:
    notes, dangers = kind(view.geometry, view.hidden_dangers), dict(view.danger_readings)
    for cell in cells_of(view.revealed):
        notes.reveal(cell, 1, dangers.get(cell, 0))
    notes.reread(view.goal_readings)
    return notes


def deduce(view: View) -> Knowledge:
    notes = notes_of(view, Notes)
    notes.deduce()
    leads = [(distance, disc & notes.possible) for distance, disc in notes.leads]
    return Knowledge(notes.hidden ^ notes.suspect, notes.dangers, leads)


def best_moves(view: View) -> int:
    """The solver: the moves that it likes equally, all proved safe. None, when it would have to guess."""
    return notes_of(view, Notes).best_moves()

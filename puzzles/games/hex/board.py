"""The hidden board, which shows a player readings and nothing more."""

from dataclasses import dataclass, field
from typing import Self

from puzzles.games.hex.geometry import Geometry, cells_of, geometry_of
from puzzles.games.hex.model import Energy, HexPuzzle
from puzzles.games.hex.solver import Readings, View


@dataclass(frozen=True)
class Board:
    """Each of `start`, `goals` and `dangers` is a set of hexes, as bits."""

    geometry: Geometry
    start: int
    goals: int
    dangers: int
    _distances: dict[int, bytes] = field(default_factory=dict, compare=False, repr=False)

    @classmethod
    def of(cls, puzzle: HexPuzzle) -> Self:
        geometry = geometry_of(puzzle.radius)
        start, goals, dangers = map(geometry.mask, ([puzzle.start], puzzle.goals, puzzle.dangers))
        return cls(geometry, start, goals, dangers)

    def view(self, revealed: int) -> View:
        cells = list(cells_of(revealed))
        dangers, goals = self.dangers & ~revealed, self.goals & ~revealed
        readings = self._readings(cells, dangers), self._readings(cells, goals)
        return View(self.geometry, revealed, *readings, dangers.bit_count())

    def is_won(self, revealed: int) -> bool:
        return not self.goals & ~revealed

    def spent(self, revealed: int, energy: Energy) -> int:
        """The energy that revealing these hexes has cost, less what their goals gave."""
        dangers, goals = (self.dangers & revealed).bit_count(), (self.goals & revealed).bit_count()
        return (revealed.bit_count() - 1) * energy.move + dangers * energy.danger - goals * energy.goal

    def distances(self, hidden: int) -> bytes:
        """By cell: what it reads while these goals, or dangers, are hidden."""
        if hidden not in self._distances:
            self._distances[hidden] = self.geometry.readings(hidden)
        return self._distances[hidden]

    def _readings(self, cells: list[int], hidden: int) -> Readings:
        return (
            tuple(zip(cells, map(self.distances(hidden).__getitem__, cells), strict=True)) if hidden else ()
        )

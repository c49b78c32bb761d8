"""A grid of letters, and the shapes that show answers on it."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from puzzles.games.grid import Cell, Grid
from puzzles.printing.marks import MM, Box, Line, Mark, Point, Strip, Text, moved
from puzzles.printing.typeface import CAP_HEIGHT, printable, width_of
from puzzles.rendering.tiles import tile_face

SMALLEST_CELL = 2.6 * MM
"""Its letter is about 5 points, the least that newsprint holds."""
PADDING = 0.15
"""Between the cells and the frame, in cells."""


class Cells(NamedTuple):
    """Where cells lie, once the board's size is known."""

    side: float

    def centre(self, cell: Cell) -> Point:
        row, column = cell
        return (PADDING + column + 0.5) * self.side, (PADDING + row + 0.5) * self.side

    def weight(self, share: float) -> float:
        """A line's weight as a share of the side, but never too fine for a press."""
        return max(share * self.side, 0.4)


@dataclass(frozen=True)
class Board:
    grid: Grid
    largest_cell: float
    letter: float
    """The type size, as a share of a cell's side."""
    under: Callable[[Cells], Iterable[Mark]] = lambda _: ()
    """Draws what lies under the letters."""
    bold: Collection[Cell] | None = None
    """All of them, unless given."""
    white: Collection[Cell] = ()
    blank: Collection[Cell] = ()
    """Outside the board's shape. The frame then follows the cells that remain."""

    @property
    def across(self) -> float:
        return len(self.grid[0]) + 2 * PADDING

    @property
    def down(self) -> float:
        return len(self.grid) + 2 * PADDING

    def strip(self, width: float, side: float) -> Strip:
        """Centred in the width."""
        cells, wide, high = Cells(side), self.across * side, self.down * side
        weight = min(cells.weight(0.06), 1.4)
        frame = Box(wide / 2, high / 2, wide - weight, high - weight, side * 0.25, weight)
        marks = [
            *(self._outline(cells, weight) if self.blank else [frame]),
            *self.under(cells),
            *self._letters(cells),
        ]
        return Strip(high, [moved(mark, (width - wide) / 2, 0) for mark in marks])

    def _outline(self, cells: Cells, weight: float) -> Iterator[Line]:
        """Each side of a cell that has no cell of the shape beyond it."""
        inside = {(r, c) for r, row in enumerate(self.grid) for c in range(len(row))}.difference(self.blank)
        half = cells.side / 2
        for row, column in sorted(inside):
            x, y = cells.centre((row, column))
            for down, across in (-1, 0), (0, 1), (1, 0), (0, -1):
                if (row + down, column + across) not in inside:
                    ends = (-half, half)
                    yield Line(
                        [(x + across * half + down * to, y + down * half + across * to) for to in ends],
                        weight,
                    )

    def _letters(self, cells: Cells) -> Iterator[Text]:
        for row, tiles in enumerate(self.grid):
            for column, tile in enumerate(tiles):
                if (row, column) in self.blank:
                    continue
                cell, text = (row, column), printable(tile_face(tile))
                bold = self.bold is None or cell in self.bold
                size = cells.side * min(self.letter, 0.72 / max(width_of(text, 1, bold), 0.1))
                x, y = cells.centre(cell)
                left, baseline = x - width_of(text, size, bold) / 2, y + size * CAP_HEIGHT / 2
                yield Text(left, baseline, text, size, bold, cell in self.white)

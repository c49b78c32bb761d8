"""Shares a space among several puzzles, so that their boards and their type come out as large as can be."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise, product
from math import log
from typing import NamedTuple

from puzzles.printing.blocks import HAIRLINE, Blanks, Measure, Paragraph
from puzzles.printing.board import SMALLEST_CELL
from puzzles.printing.form import PrintedPuzzle
from puzzles.printing.layout import set_blocks
from puzzles.printing.marks import MM, Line, Mark, Strip, moved, rule, stacked

GUTTER = 5 * MM
NARROWEST_PANEL = 38 * MM
SMALLEST_LETTER = 6.5
"""In points. A solution's letters are smaller."""
LARGEST_SCALE = 1.5
"""How far a board may grow beyond its size on a sheet of its own."""
TYPE_WEIGHT = 0.6
"""What larger type is worth, where larger boards are worth 1."""


@dataclass
class Panel:
    """One puzzle, with its title and its text."""

    printed: PrintedPuzzle
    _texts: dict[Measure, tuple[Strip, Strip]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.board = self.printed.form.question.board
        self.least_side = max(SMALLEST_CELL, SMALLEST_LETTER / self.board.letter)
        self.least_width = max(NARROWEST_PANEL, self.least_side * self.board.across)
        self.full_width = self.board.largest_cell * self.board.across

    def side(self, width: float, scale: float) -> float:
        return max(min(scale * self.board.largest_cell, width / self.board.across), self.least_side)

    def text(self, measure: Measure) -> tuple[Strip, Strip]:
        """Above the board, and below it."""
        if measure not in self._texts:
            printed, sheet, gap = self.printed, self.printed.form.question, Strip(measure.size * 0.6)
            title = Paragraph(printed.title, 1.7, bold=True).strips(measure)
            title += Paragraph(printed.numbered(printed.difficulty), bold=True).strips(measure)
            above = set_blocks([*printed.notices, *sheet.above], measure)
            below = set_blocks(sheet.below, measure)
            self._texts[measure] = stacked([*title, *above, gap]), stacked(below and [gap, *below])
        return self._texts[measure]

    def height(self, measure: Measure, scale: float) -> float:
        above, below = self.text(measure)
        return above.height + self.side(measure.width, scale) * self.board.down + below.height

    def strip(self, measure: Measure, scale: float, spare: float) -> Strip:
        above, below = self.text(measure)
        board = self.board.strip(measure.width, self.side(measure.width, scale))
        air = min(spare / 2, measure.size)
        strips, spare = [above, Strip(air), board, below], spare - air
        for block in self.printed.form.question.below:  # lines to write on, if there is room for them all
            lines = stacked(block.strips(measure._replace(roomy=True)) if isinstance(block, Blanks) else [])
            if lines.marks and lines.height + measure.size <= spare:
                strips += [Strip(measure.size / 2), lines]
                spare -= lines.height + measure.size / 2
        return stacked([*strips, Strip(spare)])


class Stack(NamedTuple):
    """Panels of one width, each under the last."""

    panels: Sequence[Panel]
    measure: Measure

    def height(self, scale: float) -> float:
        heights = [panel.height(self.measure, scale) for panel in self.panels]
        return sum(heights) + GUTTER * (len(heights) - 1)

    def merit(self, height: float) -> float:
        scale, (width, size, _) = _largest_scale(self.height, height), self.measure
        return sum(log(panel.side(width, scale)) + TYPE_WEIGHT * log(size) for panel in self.panels)

    def strip(self, height: float) -> Strip:
        scale = _largest_scale(self.height, height)
        spare = (height - self.height(scale)) / len(self.panels)
        return _divided([each.strip(self.measure, scale, spare) for each in self.panels], self.measure.width)


class Arrangement(NamedTuple):
    """Rows of stacks."""

    rows: Sequence[Sequence[Stack]]
    width: float

    def height(self, scale: float) -> float:
        """At a scale of 0, each board is as small as can be read."""
        return sum(max(stack.height(scale) for stack in row) + GUTTER for row in self.rows) - GUTTER

    def merit(self, height: float) -> float:
        return sum(stack.merit(high) for row, high in self._shared(height) for stack in row)

    def strip(self, height: float) -> Strip:
        rows = [
            side_by_side([(stack.strip(high), stack.measure.width) for stack in row])
            for row, high in self._shared(height)
        ]
        return _divided(rows, self.width)

    def _shared(self, height: float) -> list[tuple[Sequence[Stack], float]]:
        """Each row with its part of the height, which each of its stacks then grows into."""
        scale = _largest_scale(self.height, height)
        spare = (height - self.height(scale)) / len(self.rows)
        return [(row, max(stack.height(scale) for stack in row) + spare) for row in self.rows]


def arrangements(panels: Sequence[Panel], width: float, sizes: Sequence[float]) -> Iterator[Arrangement]:
    """The ways to fill the width: in rows or in columns, which are equal or go by their boards."""
    by_size = sorted(panels, key=lambda panel: panel.full_width)
    groupings = [*_groupings(panels), *_groupings(by_size)]
    shapes: list[list[list[Sequence[Panel]]]]
    shapes = [[[[panel] for panel in row] for row in rows] for rows in groupings]
    shapes += [[columns] for columns in groupings]
    for shape, size, power in product(shapes, sizes, (0, 1)):
        rows = [_row(stacks, width, size, power) for stacks in shape]
        if all(rows):
            yield Arrangement(rows, width)


def side_by_side(columns: Sequence[tuple[Strip, float]]) -> Strip:
    """Strips with their widths, and a hairline in each gutter."""
    height, left = max(strip.height for strip, _ in columns), 0.0
    marks: list[Mark] = []
    for strip, width in columns:
        if left:
            marks.append(Line([(left - GUTTER / 2, 0), (left - GUTTER / 2, height)], HAIRLINE))
        marks += (moved(mark, left, 0) for mark in strip.marks)
        left += width + GUTTER
    return Strip(height, marks)


def _groupings(panels: Sequence[Panel]) -> Iterator[list[Sequence[Panel]]]:
    """Each number of groups, in order and as even as can be, with the fuller ones first or last."""
    for count in range(1, len(panels) + 1):
        each, more = divmod(len(panels), count)
        lengths = (each + 1,) * more + (each,) * (count - more)
        for order in dict.fromkeys([lengths, lengths[::-1]]):
            yield [panels[start:end] for start, end in pairwise(accumulate(order, initial=0))]


def _row(stacks: Sequence[Sequence[Panel]], width: float, size: float, power: int) -> list[Stack]:
    """Empty if they do not fit side by side."""
    room = width - GUTTER * (len(stacks) - 1)
    shares = [max(panel.full_width for panel in panels) ** power for panels in stacks]
    row = [
        Stack(panels, Measure(room * share / sum(shares), size, roomy=False))
        for panels, share in zip(stacks, shares, strict=True)
    ]
    return row if all(p.least_width <= stack.measure.width for stack in row for p in stack.panels) else []


def _divided(strips: Sequence[Strip], width: float) -> Strip:
    divider = Strip(GUTTER, [rule(0, width, GUTTER / 2, HAIRLINE)])
    return stacked([part for strip in strips for part in (divider, strip)][1:])


def _largest_scale(height_at: Callable[[float], float], height: float) -> float:
    low, high = 0.0, LARGEST_SCALE
    for _ in range(10):
        middle = (low + high) / 2
        low, high = (middle, high) if height_at(middle) <= height else (low, middle)
    return low

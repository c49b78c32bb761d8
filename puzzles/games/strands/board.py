"""The workspace of the layout kernels.

Cells are numbered row by row, and a set of cells is an int64. So is a set of words, where word 0 is the
spangram. The words' letters stand end to end, word n from `start[n]`, and a letter's *place* in that line
indexes `letters` and `route`. A 2×2 *block* is named by its top right cell.
"""

from collections.abc import Iterable
from itertools import accumulate
from operator import or_
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from puzzles.games.grid import Cell, neighbours
from puzzles.games.strands.model import MOST_CELLS

MOST_WORDS = MOST_CELLS // 2
MOST_TWIST = 32
"""Twist runs from 0, for paths that read along rows and down columns, to this, for paths that seldom do."""

_LAYOUT = [
    ("cells", "i8", MOST_WORDS),
    ("blocks", "i8", MOST_WORDS),  # those under the word's diagonal steps
    ("crossed", "i8", MOST_WORDS),  # those under two of them
    ("between", "i8", MOST_CELLS),  # by place: the cells that touch each neighbour on the path
    ("around", "i8", MOST_CELLS),  # those that touch either
    ("awkward", "i1", MOST_WORDS),
    ("straight", "i1", MOST_WORDS),
    ("route", "i1", MOST_CELLS),
]
LAYOUT_SIZE = np.dtype(_LAYOUT).itemsize // 8
"""These fields are saved and put back as one row of so many int64, from `cells` on."""

BOARD = np.dtype(
    [
        # The shape.
        ("columns", "i8"),
        ("full", "i8"),
        ("not_left", "i8"),
        ("not_right", "i8"),
        ("near", "i8", MOST_CELLS),
        ("ring", "i1", 8 * MOST_CELLS),  # eight for each cell: its neighbours, then itself
        ("within", "i8", 4 * MOST_CELLS),  # at 4n + edge (top, bottom, left, right): up to n steps off
        ("slant", "i1", MOST_CELLS),  # by the size of a step: its block, as a bit above its first cell
        # The task.
        ("rng", "i8"),
        ("count", "i8"),
        ("start", "i1", MOST_WORDS + 1),
        ("letters", "i1", MOST_CELLS),
        ("twist", "i8"),
        ("sides", "i1"),  # the ways for the spangram to span: bit 0 for downwards, bit 1 for across
        ("fewest_awkward", "i8"),
        ("most_awkward", "i8"),
        ("per_crossing", "i8"),
        ("per_straight", "i8"),  # what a step straight on costs
        # The layout.
        *_LAYOUT,
        ("holding", "i8", MOST_CELLS),  # the cells, by letter
        # Sketching.
        ("spoiling", "i8", MOST_CELLS),  # by letter: where it would give a placed word a second trace
        ("spread", "i8"),  # the waiting words whose `heads` and `tails` are up to date
        ("largest", "i8"),  # the size of the largest region beside the spangram
        ("loss_per_straight", "i8"),  # of quality, in millionths
        ("loss_per_cell", "i8"),  # for each by which that region outnumbers the rest
        ("most_loss", "i8"),
        ("order", "i1", MOST_WORDS),
        ("tried", "i1", MOST_WORDS + 1),
        # Repairing: the layout that was last kept, which moves start from.
        *((f"kept_{name}", kind, size) for name, kind, size in _LAYOUT),
        ("kept_holding", "i8", MOST_CELLS),
        ("kept_stray", "i8", MOST_WORDS),
        ("owner", "i1", MOST_CELLS),
        ("loose", "i8", MOST_WORDS),  # the cells that a word's path can do without
        ("reach", "i8", MOST_WORDS),  # the cells that it can take in
        # What is wrong with the layout.
        ("faulty", "i8"),  # the words that have a second trace
        ("culprits", "i8"),  # the cells of other words that those traces use
        ("stray", "i8", MOST_WORDS),  # the cells of such a trace, where it took a search to find
        ("misshapen", "i8"),  # not 0 while paths cross, or lie outside the band
        ("urgency", "i8", MOST_WORDS),
        # Tracing one word, by place.
        ("heads", "i8", MOST_CELLS),
        ("tails", "i8", MOST_CELLS),
        ("untried", "i8", MOST_CELLS),
        ("trail", "i8", MOST_CELLS),
        # Tracing the words of a trie, by cell.
        ("code", "i1", MOST_CELLS),
        ("along", "i8", MOST_CELLS),  # its neighbours on its own path
    ],
    align=True,
)
Board = Any
"""An opened BOARD."""
ROUTE_AT, SIDES_AT = (cast(Any, BOARD.fields)[name][1] for name in ("route", "sides"))

SKETCH = np.dtype([("route", "u1", MOST_CELLS), ("awkward", "u1"), ("straight", "u1"), ("largest", "u1")])
"""A covered board, its awkward steps, its steps straight on, and the largest region beside the spangram."""
SKETCH_BYTES = SKETCH.itemsize


def blank_board(rows: int, columns: int) -> NDArray[np.void]:
    """An array of one record, with only the shape filled in."""

    def bitboard(cells: Iterable[Cell]) -> int:
        bits = sum(1 << row * columns + column for row, column in cells)
        return bits - (bits >> 63 << 64)  # signed

    to_edges = {(r, c): (r, rows - 1 - r, c, columns - 1 - c) for r in range(rows) for c in range(columns)}
    board = np.zeros(1, BOARD)
    board["columns"], board["sides"] = columns, 3
    board["full"] = bitboard(to_edges)
    board["not_left"] = bitboard(cell for cell in to_edges if cell[1] > 0)
    board["not_right"] = bitboard(cell for cell in to_edges if cell[1] < columns - 1)
    board["slant"][0, [columns - 1, columns + 1]] = 1, 2
    for number, cell in enumerate(to_edges):
        near = list(neighbours(cell, [" " * columns] * rows))
        board["near"][0, number] = bitboard(near)
        board["ring"][0, 8 * number : 8 * number + 8] = [r * columns + c for r, c in (near + [cell] * 8)[:8]]
    for edge in range(4):
        lines = [0] * MOST_CELLS
        for cell, away in to_edges.items():
            lines[away[edge]] |= bitboard([cell])
        board["within"][0, edge::4] = list(accumulate(lines, or_))
    return board

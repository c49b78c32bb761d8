"""The outlines that a word search can take: one of ours by name, or the publisher's own drawing."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from puzzles.errors import InputError, quoted, unknown
from puzzles.games.grid import MOST_SIDE, Cell

Outline = Callable[[float, float], bool]
"""Whether a point is inside. The grid runs from -1 to 1, with x to the right and y downwards."""

INSIDE, OUTSIDE = "#Xx*Oo@1█■", ".-_0· "
LONGEST_DRAWING = 4_000


def _mirrored(*corners: tuple[float, float]) -> Outline:
    """A polygon, from the corners of its right half in order."""
    edges = list(zip(corners, (*corners[1:], corners[0]), strict=True))

    def inside(x: float, y: float) -> bool:
        met = (x1 + (y - y1) * (x2 - x1) / (y2 - y1) for (x1, y1), (x2, y2) in edges if (y1 > y) != (y2 > y))
        return sum(abs(x) <= edge and edge > 0 for edge in met) % 2 == 1

    return inside


def _disc(x: float, y: float, radius: float) -> bool:
    return x * x + y * y <= radius * radius


# Only sums and products, which every platform rounds alike.
SHAPES: dict[str, Outline] = {
    "circle": lambda x, y: _disc(x, y, 1),
    "diamond": lambda x, y: abs(x) + abs(y) <= 1.01,
    "egg": lambda x, y: _disc(x * (1.2 - 0.22 * y), y, 1),
    "heart": lambda x, y: _disc(abs(x) - 0.48, y + 0.45, 0.55) or (y > -0.3 and abs(x) <= 0.86 * (1.02 - y)),
    "star": _mirrored((0, -1.1), (0.33, -0.42), (1.15, -0.36), (0.55, 0.25), (0.76, 1.08), (0, 0.62)),
    "tree": _mirrored(
        (0, -1.05), (0.62, -0.36), (0.3, -0.36), (0.88, 0.2), (0.5, 0.2),
        (1.1, 0.74), (0.2, 0.74), (0.2, 1), (0, 1)
    ),
    "cross": lambda x, y: min(abs(x), abs(y)) <= 0.42,
    "hexagon": _mirrored((0, -1), (0.5, -1), (1.02, 0), (0.5, 1), (0, 1)),
    "house": _mirrored((0, -1.02), (1.05, 0.03), (0.74, 0.03), (0.74, 1), (0, 1)),
    "moon": lambda x, y: _disc(x, y, 1) and not _disc(x - 0.62, y + 0.15, 0.68),
    "ring": lambda x, y: _disc(x, y, 1) and not _disc(x, y, 0.36),
    "triangle": lambda x, y: 2 * abs(x) <= y + 1.08,
}  # fmt: skip


def read_drawing(shape: str) -> Sequence[Sequence[bool]] | None:
    """By row and column, whether a cell is inside. None for one of our shapes. `/` also ends a row."""
    if shape in SHAPES:
        return None
    if len(shape) > LONGEST_DRAWING:
        raise InputError(f"the drawing is too large: it may have {MOST_SIDE} rows of {MOST_SIDE} marks")
    text = re.sub(r"\r\n?|/", "\n", shape).lstrip("\ufeff")
    if strange := set(text) - {*INSIDE, *OUTSIDE, "\n"}:
        if "\n" not in shape.strip() and "#" not in shape:
            raise unknown("shape", shape, SHAPES)
        raise InputError(
            f"the drawing has {quoted(min(strange))}: mark cells inside with # and outside with ."
        )
    lines = [line.rstrip() for line in text.split("\n")]
    drawn = [number for number, line in enumerate(lines) if line]
    if not set(text) & set(INSIDE):
        raise InputError("the drawing has no cell inside: mark those with #")
    lines = lines[drawn[0] : drawn[-1] + 1]
    indent = min(len(line) - len(line.lstrip()) for line in lines if line)
    width = max(map(len, lines))
    if max(len(lines), width - indent) > MOST_SIDE:
        raise InputError(f"the drawing is too large: it may have {MOST_SIDE} rows of {MOST_SIDE} marks")
    return [[mark in INSIDE for mark in line.ljust(width)[indent:]] for line in lines]


@lru_cache(maxsize=256)
def outside_of(shape: str | None, rows: int, columns: int) -> frozenset[Cell]:
    """The cells to leave blank, with the shape stretched over the grid."""
    if shape is None:
        return frozenset()
    drawing = read_drawing(shape)

    def inside(row: int, column: int) -> bool:
        if drawing is None:
            return SHAPES[shape]((2 * column + 1 - columns) / columns, (2 * row + 1 - rows) / rows)
        line = drawing[(2 * row + 1) * len(drawing) // (2 * rows)]
        return line[(2 * column + 1) * len(line) // (2 * columns)]

    return frozenset((r, c) for r in range(rows) for c in range(columns) if not inside(r, c))


@lru_cache(maxsize=1024)
def longest_line(shape: str | None, rows: int, columns: int, step: tuple[int, int]) -> int:
    """The most cells in a row that lie inside, along a direction."""
    down, across = max(step, (-step[0], -step[1]))  # the way that follows reading order
    outside, runs = outside_of(shape, rows, columns), dict[Cell, int]()
    for row in range(rows):
        for column in range(columns):
            if (row, column) not in outside:
                runs[row, column] = runs.get((row - down, column - across), 0) + 1
    return max(runs.values(), default=0)

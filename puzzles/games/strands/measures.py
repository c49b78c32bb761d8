"""The numbers by which a board is judged. The generator chooses by them, and `assess` reports them."""

from collections.abc import Sequence
from itertools import pairwise

from puzzles.games.grid import Cell
from puzzles.games.protocol import Band, Difficulty

Paths = Sequence[Sequence[Cell]]
"""The spangram's first."""

BANDS: dict[Difficulty, Band] = {"easy": Band(0, 45), "medium": Band(55, 70), "hard": Band(80, 100)}
"""In awkward steps. Those depend on the paths alone, so that any theme can reach any band."""

BONUS_PER_HINT = 3
AMPLE_BONUS_PER_CELL = 3
WINDING, DIVISION, HINTS = 0.4, 0.3, 0.3
"""Their weights in the quality."""


def awkward_steps(paths: Paths) -> float:
    """The percentage of steps that go against reading: diagonally, up or to the left."""
    steps = [(r2 - r1, c2 - c1) for path in paths for (r1, c1), (r2, c2) in pairwise(path)]
    awkward = len(steps) - steps.count((0, 1)) - steps.count((1, 0))
    return _percent(awkward, len(steps))


def awkward_range(difficulty: Difficulty, steps: int) -> tuple[int, int]:
    """The fewest and the most awkward steps, of so many, that lie in the band."""
    counts = [count for count in range(steps + 1) if BANDS[difficulty].holds(_percent(count, steps))]
    return counts[0], counts[-1]


def _percent(part: int, whole: int) -> float:
    return round(100 * part / max(whole, 1), 1)


def winding(paths: Paths) -> float:
    """The share of letters, first and last aside, at which a path turns."""
    turns = [
        r1 + r3 != 2 * r2 or c1 + c3 != 2 * c2
        for path in paths
        for (r1, c1), (r2, c2), (r3, c3) in zip(path, path[1:], path[2:], strict=False)
    ]
    return sum(turns) / max(len(turns), 1)


def division(spangram: Sequence[Cell], rows: int, columns: int) -> float:
    """1 when no region beside the spangram holds over half of the other cells, and 0 when one holds all."""
    width = columns + 1  # a spare column keeps rows from running into each other
    free = sum(((1 << columns) - 1) << row * width for row in range(rows))
    for row, column in spangram:
        free &= ~(1 << row * width + column)
    others, largest = free.bit_count(), 0
    while free:
        region, grown = 0, free & -free
        while grown != region:
            region, grown = grown, (grown | grown << 1 | grown >> 1 | grown << width | grown >> width) & free
        largest = max(largest, region.bit_count())
        free ^= region
    return min(1.0, 2 * (others - largest) / max(others, 1))


def hint_supply(common_bonus: int, cells: int) -> float:
    return min(1.0, common_bonus / (AMPLE_BONUS_PER_CELL * cells))


def quality(winds: float, divides: float, hints: float) -> float:
    return round(WINDING * winds + DIVISION * divides + HINTS * hints, 4)

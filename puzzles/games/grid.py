"""The parts of a document that games on a rectangular board share."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import Annotated

from pydantic import AfterValidator, Field, StrictInt

from puzzles.games.protocol import Model

MOST_SIDE = 40
LONGEST_WORD = 64

Cell = tuple[StrictInt, StrictInt]
"""Row and column, from 0."""
Path = Annotated[tuple[Cell, ...], Field(min_length=1, max_length=LONGEST_WORD)]
Letters = Annotated[str, Field(min_length=1, max_length=LONGEST_WORD)]
Tile = Annotated[str, Field(min_length=1, max_length=3)]
Row = Annotated[tuple[Tile, ...], Field(min_length=1, max_length=MOST_SIDE)]


def _rectangular(rows: tuple[Row, ...]) -> tuple[Row, ...]:
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise ValueError(f"row {number} has {len(row)} tiles, but row 1 has {len(rows[0])}")
    return rows


Grid = Annotated[tuple[Row, ...], Field(min_length=1, max_length=MOST_SIDE), AfterValidator(_rectangular)]


class WordEntry(Model):
    word: Letters = Field(description="Upper case, folded as on the board.")
    display: str = Field(min_length=1, max_length=200, description="The proper spelling.")


class PlacedWord(WordEntry):
    path: Path = Field(description="The word's cells in order, each [row, column] from 0.")


def on_board(cell: Cell, grid: Sequence[Sequence[str]]) -> bool:
    return 0 <= cell[0] < len(grid) and 0 <= cell[1] < len(grid[0])


def neighbours(cell: Cell, grid: Sequence[Sequence[str]]) -> Iterator[Cell]:
    """The up to eight cells that touch this one."""
    return iter(_around(*cell, len(grid), len(grid[0])))


@lru_cache(maxsize=4096)
def _around(row: int, column: int, rows: int, columns: int) -> tuple[Cell, ...]:
    block = product(
        range(max(row - 1, 0), min(row + 2, rows)), range(max(column - 1, 0), min(column + 2, columns))
    )
    return tuple(cell for cell in block if cell != (row, column))

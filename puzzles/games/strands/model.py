"""A strands puzzle as it is published, and the game's settings."""

from typing import Self

from pydantic import Field, model_validator

from puzzles.games import protocol
from puzzles.games.editing import Respelled
from puzzles.games.grid import Grid, Letters, PlacedWord
from puzzles.games.standards import Overruled, Removed

ROWS, COLUMNS = 8, 6
MOST_CELLS = 64  # a set of cells is one machine word
SHORTEST_SIDE = 3
SHORTEST_WORD = 4
"""Of a bonus word, and of a word drawn from a pool."""
LONGEST_CLUE = 500
MOST_BONUS = 20_000


def size_problem(rows: int, columns: int) -> str | None:
    if min(rows, columns) >= SHORTEST_SIDE and rows * columns <= MOST_CELLS:
        return None
    return (
        f"a strands board has sides of {SHORTEST_SIDE} or more and at most {MOST_CELLS} cells, "
        f"not {rows}×{columns}"
    )


class Options(protocol.Options):
    rows: int = Field(ROWS, description="The board's height. Rows times columns is at most 64.")
    columns: int = Field(COLUMNS, description="The board's width.")
    candidates: int = Field(300, ge=1, le=20_000, description="How many layouts in the band to choose from.")

    @model_validator(mode="after")
    def _fits_a_bitboard(self) -> Self:
        if problem := size_problem(self.rows, self.columns):
            raise ValueError(problem)
        return self


class Puzzle(protocol.Model):
    grid: Grid = Field(description="Rows of one-letter tiles, at most 64 in all.")
    theme: str = Field(max_length=LONGEST_CLUE, description="The clue. It may be empty.")
    spangram: PlacedWord = Field(description="The word that names the theme and touches two opposite edges.")
    words: tuple[PlacedWord, ...] = Field(
        min_length=1, max_length=MOST_CELLS, description="The other theme words, in alphabetical order."
    )
    bonus: tuple[Letters, ...] = Field(
        max_length=MOST_BONUS,
        description="Every other accepted word of 4 or more letters that can be traced. Three earn a hint.",
    )
    respelled: Respelled = ()
    removed: Removed = ()
    overruled: Overruled = ()

    @model_validator(mode="after")
    def _fits_a_bitboard(self) -> Self:
        if problem := size_problem(len(self.grid), len(self.grid[0])):
            raise ValueError(problem)
        return self

    @property
    def answers(self) -> tuple[PlacedWord, ...]:
        """The spangram, then the other theme words."""
        return self.spangram, *self.words

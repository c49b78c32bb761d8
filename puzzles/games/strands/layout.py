"""Lay out words that fill a board exactly: the Python side of the kernels."""

from collections.abc import Iterable
from functools import lru_cache
from operator import index, itemgetter
from typing import NamedTuple

from puzzles.errors import InputError, quoted
from puzzles.games.grid import Cell
from puzzles.games.protocol import NoPuzzleError
from puzzles.games.rng import MASK, Rng
from puzzles.games.strands.board import ROUTE_AT, SIDES_AT, SKETCH_BYTES, blank_board
from puzzles.games.strands.model import COLUMNS, MOST_CELLS, ROWS, size_problem
from puzzles.games.strands.wordset import all_tiles, require_workable

ROUNDS = 30_000_000
"""Of moves, before `lay_out` gives up."""
FIRST_RUN, LONGEST_RUN = 2_000, 300_000
"""Moves before a fresh sketch. Each run is four times as long as the last."""
ROUNDS_PER_FAILED_SKETCH = 20_000
NO_LOSSES = 0, 0, 0
"""No sketch is dropped for its looks, or measured."""


class Style(NamedTuple):
    """How the paths should run."""

    twist: int = 14
    fewest_awkward: int = 0
    most_awkward: int = MOST_CELLS


FREE_STYLE = Style()


class Shape:
    """A board's size, with the workspace that every search on it starts from, and the kernels."""

    def __init__(self, rows: int, columns: int) -> None:
        from puzzles.games.strands.kernel import repair
        from puzzles.games.strands.sketch_kernel import sketch

        self.sketch, self.repair = sketch, repair
        self.rows, self.columns = rows, columns
        self.cells = [(row, column) for row in range(rows) for column in range(columns)]
        self.blank = blank_board(rows, columns).tobytes()

    def search(self, letters: bytes, lengths: bytes, seed: int) -> list[list[Cell]] | None:
        """The paths of the first layout found, in any style."""
        board, sketch = bytearray(self.blank), bytearray(SKETCH_BYTES)
        rounds, run = ROUNDS, FIRST_RUN
        while rounds > 0:
            if self.sketch(board, letters, lengths, signed(seed), FREE_STYLE.twist, NO_LOSSES, sketch) < 0:
                rounds -= ROUNDS_PER_FAILED_SKETCH
            elif self.repair(board, letters, lengths, signed(~seed), sketch, 0, MOST_CELLS, False, run):
                return self.paths(board, lengths)
            else:
                rounds, run = rounds - run, min(4 * run, LONGEST_RUN)
                # A hard set needs a spangram with letters to spare, so it takes the short way over.
                board[SIDES_AT] = 2 if self.columns <= self.rows else 1
            seed = Rng(seed).bits()
        return None

    def paths(self, board: bytearray, lengths: bytes) -> list[list[Cell]]:
        cells = list(itemgetter(*board[ROUTE_AT : ROUTE_AT + len(self.cells)])(self.cells))
        paths, start = [], 0
        for length in lengths:
            paths.append(cells[start : start + length])
            start += length
        return paths


shape_of = lru_cache(maxsize=16)(Shape)


def signed(seed: int) -> int:
    """The low 64 bits, as the one type that the kernels are compiled for."""
    return (seed & MASK) - (1 << 63)


def lay_out(
    spangram: str, words: Iterable[str], seed: int, *, rows: int = ROWS, columns: int = COLUMNS
) -> dict[str, list[Cell]]:
    """Map each word, as it was given, to its path of (row, column) cells, so that C1 to C5 hold.

    The words must fill the board exactly. Case, spaces, hyphens and apostrophes do not count.
    Raises InputError, at once, for words that cannot work, and NoPuzzleError when the search ends.
    """
    if problem := size_problem(rows, columns):
        raise InputError(problem)
    if isinstance(words, str):
        raise InputError(f"give the words as a list, not as the one string {quoted(words)}")
    given = [spangram, *words]
    folded = all_tiles(given)
    require_workable(folded, rows, columns)
    text, lengths = "".join(folded), bytes(map(len, folded))
    # Beyond A to Z, a letter's first position serves as its code.
    letters = text.encode() if text.isascii() else bytes(map(text.index, text))
    paths = shape_of(rows, columns).search(letters, lengths, index(seed))
    if paths is None:
        raise NoPuzzleError(
            f"found no layout for {quoted(spangram)} in which each word can be traced only once: "
            "replace a word that is much like another, or try another seed"
        )
    return dict(zip(given, paths, strict=True))

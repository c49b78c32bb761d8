"""The paths of single words on one board."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from puzzles.errors import InputError, quoted
from puzzles.games.boggle.board import Rows, moves, read_tile, shape
from puzzles.games.boggle.rules import LONGEST_TILE
from puzzles.games.grid import Cell

MOST_STEPS = 100_000_000
"""For all the words asked of one board. Only many copies of one letter come near it."""


class Paths(NamedTuple):
    number: int
    first: tuple[Cell, ...]


class Pathfinder:
    def __init__(self, rows: Rows, crossing: bool) -> None:
        height, self._width = shape(rows)
        tiles = [read_tile(tile) for row in rows for tile in row]
        self._tiles = np.array(tiles, f"U{LONGEST_TILE}").view(np.uint32).reshape(-1, LONGEST_TILE)
        self._sizes = np.array([len(tile) for tile in tiles], np.int64)
        self._supply = Counter("".join(tiles))
        self._moves = moves(height, self._width, crossing)
        self._steps = MOST_STEPS

    def has(self, word: str) -> bool:
        return self.paths(word, enough=1).number > 0

    def paths(self, word: str, enough: int = MOST_STEPS) -> Paths:
        """The paths of an upper-case word, counted up to `enough`."""
        if any(word.count(letter) > self._supply[letter] for letter in word):
            return Paths(0, ())
        from puzzles.games.boggle.path_kernel import trace

        letters, first = np.frombuffer(word.encode("utf-32-le"), np.uint32), np.empty_like(self._sizes)
        scratch = np.zeros(len(word) + 1, np.int64), np.empty((len(first) + 1, 4), np.int64)
        near, claims, _ = self._moves
        number, length, self._steps = trace(
            self._tiles, self._sizes, letters, near, claims, enough, self._steps, first, *scratch
        )
        if self._steps < 0:
            raise InputError(
                f"{quoted(word)} has too many paths to follow (over {MOST_STEPS:,} steps): "
                "try a shorter word, or a board with fewer copies of its letters"
            )
        return Paths(
            number, tuple(divmod(cell, self._width) for cell in first[: length if number else 0].tolist())
        )

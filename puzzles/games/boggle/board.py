"""Boards as people write them, and the moves that a board's shape allows."""

import re
import unicodedata
from collections.abc import Sequence, Sized
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzles.errors import InputError, quoted
from puzzles.games.boggle.rules import LONGEST_TILE, MOST_SIDE
from puzzles.words.trie import Trie

Rows = Sequence[Sequence[str]]
"""A row is a sequence of tiles: `"PERS"`, or `["QU", "I", "T"]`."""

MOST_CELLS = MOST_SIDE * MOST_SIDE
CELL_BITS = 6
NEIGHBOURS = 8
TAG_SHIFT, POINT_BITS = 32, 4
CODE_BITS = 6
CODE_MASK = (1 << CODE_BITS) - 1


def read_board(text: str, digraphs: Sequence[str] = ()) -> list[list[str]]:
    """The rows of a board written as `PERS/LATG`, or as `QU I T/S E A` with spaces or commas.

    Without those, a digraph is one tile when only that gives even rows, as in `QUIT/SEA`.
    """
    lines = [line.strip() for line in unicodedata.normalize("NFC", text).split("/")]
    rows = [_split(line, ()) for line in lines]
    if len(set(map(len, rows))) > 1:
        rows = [_split(line, digraphs) for line in lines]
    shape(rows)
    return [[read_tile(tile) for tile in row] for row in rows]


def _split(line: str, digraphs: Sequence[str]) -> list[str]:
    return re.findall(r"[^\s,]+", line) if re.search(r"[\s,]", line) else as_tiles(line, digraphs)


def as_tiles(letters: str, digraphs: Sequence[str]) -> list[str]:
    return re.findall("|".join((*digraphs, ".")), letters, re.IGNORECASE)


def upper(text: str) -> str:
    return unicodedata.normalize("NFC", text.upper())


def is_letter(character: str) -> bool:
    """Marks count, since many scripts write their vowels with them."""
    return unicodedata.category(character)[0] in "LM"


def read_tile(tile: object) -> str:
    """A tile in upper case. It may be in any script."""
    letters = upper(tile) if isinstance(tile, str) else ""
    if not 0 < len(letters) <= LONGEST_TILE or not all(map(is_letter, letters)):
        raise InputError(f"unknown tile {quoted(tile)}: a tile is 1 to {LONGEST_TILE} letters")
    return letters


def shape(rows: Sequence[Sized]) -> tuple[int, int]:
    """The height and width of a board that is neither empty, ragged nor too large."""
    height = len(rows)
    width = len(rows[0]) if height else 0
    if not width:
        raise InputError("the board's first row is empty: give rows of tiles, as in PERS/LATG/SINE/TERS")
    for row in rows:
        if len(row) != width:
            number = list(map(len, rows)).index(len(row)) + 1
            raise InputError(f"row {number} has {len(row)} tiles, but row 1 has {width}: make the rows even")
    if height > MOST_SIDE or width > MOST_SIDE:
        raise InputError(f"the board is too large at {height}×{width}: the most is {MOST_SIDE}×{MOST_SIDE}")
    return height, width


class Moves(NamedTuple):
    """Cells are numbered row by row, and a set of them is one bit each."""

    near: NDArray[np.int64]
    """By cell: the cells that touch it."""
    claims: NDArray[np.int64]
    """By cell and next cell: the bits that the step uses up. A path may claim no bit twice.

    A step claims its new cell. Where crossing is forbidden, a diagonal step also claims
    its 2×2 block: 36 cells and 25 blocks fit in one integer.
    """
    steps: NDArray[np.int64]
    """By cell: the claims of eight steps, then the cells that they lead to. Spare ones lead to MOST_CELLS."""


@cache
def moves(height: int, width: int, crossing: bool) -> Moves:
    near = np.zeros(height * width, np.int64)
    claims = np.tile(1 << np.arange(MOST_CELLS, dtype=np.int64), (MOST_CELLS, 1))
    cells = list(enumerate(product(range(height), range(width))))
    for (cell, (row, column)), (other, (to_row, to_column)) in product(cells, cells):
        if max(abs(row - to_row), abs(column - to_column)) == 1:
            near[cell] |= 1 << other
            if row != to_row and column != to_column and not crossing:
                block = min(row, to_row) * (width - 1) + min(column, to_column)
                claims[cell, other] |= 1 << MOST_CELLS + block
    steps = np.full((height * width, 2, NEIGHBOURS), MOST_CELLS, np.int64)
    for cell, touching in enumerate(near.tolist()):
        others = [other for other in range(len(near)) if touching >> other & 1]
        steps[cell, :, : len(others)] = claims[cell, others], others
    return Moves(near, claims, steps.ravel())


def flat_trie(trie: Trie, points: NDArray[np.integer] | None = None) -> NDArray[np.int64]:
    """A trie for the kernels, in which a node is two numbers side by side, and so one read from memory.

    They are its letters, and its first child with a *tag* above. That is 0 where no word ends. Otherwise it
    is the word's position plus one, above its points.
    """
    tags = trie.word.astype(np.int64) + 1 << POINT_BITS
    if points is not None:
        tags |= np.append(points, 0)[trie.word]
    return np.stack([trie.children.view(np.int64), tags << TAG_SHIFT | trie.first_child], axis=1).ravel()


def pack_tile(codes: bytes) -> int:
    """A tile for the kernels: each code plus one, the first in the lowest bits. 0 is in no word."""
    return sum(code + 1 << CODE_BITS * place for place, code in enumerate(codes))

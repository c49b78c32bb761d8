"""The workspace of the word search kernels.

The grid is one flat row of cells inside a wall, so a direction is a fixed step and no walk tests its bounds.
Cells outside a shape are wall too, until the words are laid. A *slot* is a first cell times 8, plus a
direction. Directions are in compass order, and a direction's *axis* is its number modulo 4.
"""

from functools import lru_cache
from typing import Any, NamedTuple, Protocol, cast

import numpy as np
from numpy.typing import NDArray

from puzzles.games.grid import MOST_SIDE, Cell
from puzzles.games.rng import draws
from puzzles.games.wordsearch.model import MOST_WORDS, STEPS
from puzzles.words.vocabulary import Vocabulary

EMPTY, WALL = -1, -2
NOBODY = -1
MARGIN = 2
"""The wall's thickness, which is as far as a letter crowds its surroundings."""
BATCH = 16
"""Slots are rated in multiples of this, which the compiler turns into whole vector instructions."""
CELLS = (MOST_SIDE + 2 * MARGIN) ** 2 + 2 * BATCH
EDGE_CROWD, NOISE, NOISE_OFFSETS = 4, 24, 1024
PER_POINT = 64
"""A slot's rating is kept times this, plus the number of letters that it shares."""
UNFIT = -(1 << 24)

BOARD = np.dtype(
    [
        # The shape.
        ("size", "i8"),
        ("steps", "i8", len(STEPS)),
        ("blank", "i1", CELLS),
        ("edge_crowd", "i2", CELLS),  # without it, words would hug the edges, where nothing crowds them
        ("noise", "i4", CELLS + NOISE_OFFSETS),
        # The task.
        ("rng", "i8"),
        ("directions", "i8"),  # the allowed ones, as bits
        ("nesting", "i8"),  # whether a word may also read inside a longer one
        ("count", "i8"),
        ("lengths", "i1", MOST_WORDS),
        ("words", "i1", MOST_WORDS * MOST_SIDE),  # word n from n * MOST_SIDE
        ("entries", "i4", MOST_WORDS),  # in dictionary mode, each word's index in the lexicon
        # The layout.
        ("starts", "i2", MOST_WORDS),  # NOBODY while the word is off the board
        ("headings", "i1", MOST_WORDS),
        ("used", "i8", len(STEPS)),  # by direction, how many words run that way
        ("letters", "i1", CELLS),
        ("owner", "i2", 4 * CELLS),  # at axis * CELLS + cell. Words never share a line
        # What a cell adds to the rating of a slot that crosses no word there. For an empty one that goes
        # by its crowding: how many letters of words are near, the nearest counting double.
        ("worth", "i4", CELLS),
        ("openings", "i1", 64 * 64),  # of placed words, at first letter * 64 + second: bit third % 8
        ("latest", "i2", 64),  # by letter: the last cell that a word gave it, or 0
        ("earlier", "i2", CELLS),  # the cell that got the same letter before this one
        ("is_filler", "i1", CELLS),
        # The search for a slot.
        ("crossing", "i8"),  # what a shared letter earns
        ("spread", "i8"),  # 1 to favour open space, and -1 to keep close to the other words
        ("fewest_shared", "i8"),
        ("most_shared", "i8"),
        ("ratings", "i4", CELLS),
        ("listed", "i8"),
        ("slots", "i4", 8 * CELLS),  # each is its rating << 14 | slot
    ],
    align=True,
)


class Board(Protocol):
    """An opened BOARD."""

    def __getattr__(self, field: str) -> Any: ...

    def __setattr__(self, field: str, value: Any) -> None: ...


class Frame(NamedTuple):
    """What all the boards of one size and shape share."""

    blank: NDArray[np.uint8]
    """The bytes of the shape and of an empty task. The kernels fill in the rest before they read it."""
    cells: tuple[Cell, ...]
    """The row and column of each cell."""
    steps: list[int]
    grid: NDArray[np.intp]
    """The cells that are not the wall round it, in reading order."""

    def new_board(self) -> NDArray[np.uint8]:
        memory = np.empty(BOARD.itemsize, np.uint8)
        memory[: len(self.blank)] = self.blank
        return memory


@lru_cache(maxsize=32)
def frame_of(rows: int, columns: int, outside: frozenset[Cell]) -> Frame:
    width, board = columns + 2 * MARGIN, np.zeros((), BOARD)
    cells = tuple((r, c) for r in range(-MARGIN, rows + MARGIN) for c in range(-MARGIN, columns + MARGIN))
    grid = np.arange(len(cells)).reshape(-1, width)[MARGIN:-MARGIN, MARGIN:-MARGIN].ravel()
    steps = [down * width + across for down, across in STEPS.values()]
    board["size"], board["steps"], board["noise"] = len(cells), steps, _noise()
    board["blank"] = WALL
    board["blank"][[cell for cell in grid.tolist() if cells[cell] not in outside]] = EMPTY
    for step in steps[::2]:
        board["edge_crowd"][grid] += EDGE_CROWD * (board["blank"][grid + step] == WALL)
    return Frame(
        np.frombuffer(board.tobytes()[: cast(Any, BOARD.fields)["starts"][1]], np.uint8), cells, steps, grid
    )


@lru_cache(maxsize=1)
def _noise() -> NDArray[np.int32]:
    draw = draws(0)
    return np.array([draw() % NOISE * PER_POINT for _ in range(CELLS + NOISE_OFFSETS)], np.int32)


@lru_cache(maxsize=16)
def blocked_openings(vocabulary: Vocabulary) -> NDArray[np.int64]:
    """At first letter * 64 + second: the third letters, as bits, with which a blocked word may start."""
    trie, openings = vocabulary.blocked_trie, np.zeros((64, 64), np.int64)
    for first, node in trie.branches(0):
        for second, onward in trie.branches(node):
            openings[first, second] = -1 if trie.word[onward] >= 0 else trie.children[onward]
        if trie.word[node] >= 0:
            openings[first] = -1
    return openings.ravel()

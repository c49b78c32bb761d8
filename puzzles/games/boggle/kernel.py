"""The solver's search, which finds all the words on a board at once.

A depth-first solver spends most of its time on mispredicted branches and on waiting for the trie to arrive
from memory. `flood` goes breadth first instead, in loops that hardly branch: each writes its result whatever
it is, and counts it only if it is worth keeping. So the trie reads of different paths overlap.

A board is an array of its tiles, each packed by `pack_tile`, and the trie is one from `flat_trie`.
"""

import mmap
import threading
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzles.games.boggle.board import (
    CELL_BITS,
    CODE_BITS,
    CODE_MASK,
    MOST_CELLS,
    NEIGHBOURS,
    POINT_BITS,
    TAG_SHIFT,
)
from puzzles.games.boggle.fan_kernel import fan_out
from puzzles.games.jit import bare_kernel, count_bits, helper

Integers = NDArray[np.int64]

GAVE_UP = -1
BOARDS_AT_ONCE = 1024
MOST_PATHS = 1 << 18
"""Of one length."""
SEEN = 1 << 62

# The parts of a workspace. One array is much quicker to pass from Python than several.
_ROOM = MOST_PATHS + 72  # the odd size keeps the parts from sharing their places in the processor's cache
_NEAR_LETTERS = 0
"""By cell: the letter of each neighbour, as a bit."""
_LETTERS = _NEAR_LETTERS + NEIGHBOURS * MOST_CELLS
"""By cell, and 0 for the one after the last."""
SCORES = _LETTERS + MOST_CELLS + 4
_PATHS = SCORES + BOARDS_AT_ONCE
_LONGER = _PATHS + 2 * _ROOM
"""These two swap. Each has paths of one length, as trie node and last cell, and _ROOM later their claims."""
_ENDS = _LONGER + 2 * _ROOM
"""The tag and the claims of each of those paths that spells a word."""
FOUND = _ENDS + 2 * _ROOM
"""The tags of the words on the board, each once."""
NEEDS = FOUND + _ROOM
"""Beside FOUND: the claims that all of the word's paths share."""
MARKS = NEEDS + _ROOM
"""The same by word, with SEEN added, while the search runs. All 0 between searches."""

at = np.uint64
"""An unsigned index spares numba the test for a negative one."""


class Workspace(NamedTuple):
    """What `flood` writes to. Only the pages that are used take up memory."""

    memory: Integers
    scores: Integers
    found: Integers


_THREAD = threading.local()


def workspace(words: int) -> Workspace:
    """This thread's, for a trie of up to so many words."""
    if getattr(_THREAD, "words", -1) < words:
        _THREAD.words, _THREAD.work = words, _new_workspace(words)
    work: Workspace = _THREAD.work
    return work


def _new_workspace(words: int) -> Workspace:
    memory = np.frombuffer(mmap.mmap(-1, 8 * (MARKS + words + 1), access=mmap.ACCESS_COPY), np.int64)
    return Workspace(memory, memory[SCORES:_PATHS], memory[FOUND:NEEDS])


@helper
def set_board(tiles: Integers, first: int, cells: int, steps: Integers, work: Integers) -> int:
    """Note the letters of the board that begins at `first`. Return the cells whose tiles have several."""
    long = 0
    for cell in range(cells):
        tile = tiles[at(first + cell)]
        work[at(_LETTERS + cell)] = 1 << (tile & CODE_MASK) - 1 if tile else 0
        long |= (tile > CODE_MASK) << cell
    for cell in range(cells):
        for side in range(NEIGHBOURS):
            near = steps[at(NEIGHBOURS * (2 * cell + 1) + side)]
            work[at(_NEAR_LETTERS + NEIGHBOURS * cell + side)] = work[at(_LETTERS + near)]
    return long


@helper
def flood(
    trie: Integers, tiles: Integers, first: int, cells: int, long: int, steps: Integers, work: Integers
) -> int:
    """How many words are on the board that was last set, or GAVE_UP. They are left at FOUND."""
    paths, longer, end, count = _PATHS, _LONGER, _PATHS, 0
    for cell in range(cells):
        letter = work[at(_LETTERS + cell)]
        work[at(end)] = 1 + count_bits(trie[0] & letter - 1) << CELL_BITS | cell
        work[at(end + _ROOM)] = 1 << cell
        end += trie[0] & letter != 0
    while paths < end and count + end - paths <= MOST_PATHS:
        top, ended = longer, _ENDS
        for path in range(paths, end):
            node, cell = work[at(path)] >> CELL_BITS, work[at(path)] & (1 << CELL_BITS) - 1
            claims = work[at(path + _ROOM)]
            onward, rest = trie[at(2 * node)], trie[at(2 * node + 1)]
            if long >> cell & 1:
                tile = tiles[at(first + cell)] >> CODE_BITS
                while tile:
                    letter = 1 << (tile & CODE_MASK) - 1
                    node = (rest & (1 << TAG_SHIFT) - 1) + count_bits(onward & letter - 1)
                    onward, rest = (trie[at(2 * node)], trie[at(2 * node + 1)]) if onward & letter else (0, 0)
                    tile >>= CODE_BITS
            work[at(ended)], work[at(ended + 1)] = rest >> TAG_SHIFT, claims
            ended += 2 * (rest >> TAG_SHIFT != 0)
            child = rest & (1 << TAG_SHIFT) - 1
            top += fan_out(
                work, steps, NEIGHBOURS * cell, 2 * NEIGHBOURS * cell, onward, child, claims, top, top + _ROOM
            )
            if top > longer + MOST_PATHS:
                break
        for path in range(_ENDS, ended, 2):
            tag, claims = work[at(path)], work[at(path + 1)] | SEEN
            shared = work[at(MARKS + (tag >> POINT_BITS))]
            work[at(MARKS + (tag >> POINT_BITS))] = shared & claims if shared else claims
            work[at(FOUND + count)] = tag
            count += shared == 0
        paths, longer, end = longer, paths, top
    for word in range(count):
        mark = at(MARKS + (work[at(FOUND + word)] >> POINT_BITS))
        work[at(NEEDS + word)], work[mark] = work[mark], 0
    return GAVE_UP if paths < end else count


@bare_kernel
def score_boards(trie: Integers, tiles: Integers, steps: Integers, work: Integers) -> int:
    """Leave the points of each board, or GAVE_UP, at SCORES. Return what `flood` did for the last."""
    cells, count = len(steps) // (2 * NEIGHBOURS), 0
    for board in range(len(tiles) // cells):
        first, score = board * cells, 0
        count = flood(trie, tiles, first, cells, set_board(tiles, first, cells, steps, work), steps, work)
        for word in range(count):
            score += work[at(FOUND + word)] & (1 << POINT_BITS) - 1
        work[at(SCORES + board)] = GAVE_UP if count == GAVE_UP else score
    return count

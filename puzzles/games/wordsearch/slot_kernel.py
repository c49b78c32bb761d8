"""Find the best slot for a word, and put it there."""

import numpy as np

from puzzles.games.grid import MOST_SIDE
from puzzles.games.jit import helper
from puzzles.games.jit_workspace import roll
from puzzles.games.wordsearch.workspace import (
    BATCH,
    CELLS,
    EMPTY,
    MARGIN,
    NOBODY,
    NOISE_OFFSETS,
    PER_POINT,
    UNFIT,
    Board,
)
from puzzles.games.wordsearch.writing_kernel import Blocked, starts_again, write

REJECTED = -(1 << 30)
EXACT_FIT = 400


@helper
def rate_slots(board: Board, word: int, direction: int) -> None:
    """Add to `slots` those that the word fits in a direction. A word of EMPTY is yet to be looked up.

    A slot's rating is what crossing a word earns, less the crowding of its cells, plus noise.
    The inner loops have no branches, so the compiler rates many slots with each instruction.
    """
    step, length, line = board.steps[direction], board.lengths[word], (direction & 3) * CELLS
    backwards, corner = step < 0, MARGIN * board.steps[1]
    stride = -step if backwards else step  # the vector code is for loops that go up through memory
    count = board.size - 2 * corner - (length - 1) * stride + BATCH - 1 & -BATCH
    offset, gain = roll(board) & NOISE_OFFSETS - 1, np.int32(board.crossing * PER_POINT + 1)
    for slot in range(count):
        board.ratings[slot] = board.noise[offset + slot]
    for along in range(length):
        letter = board.words[word * MOST_SIDE + (length - 1 - along if backwards else along)]
        # Any letter will do for EMPTY, so then only the sign is compared.
        wanted, compared = np.int8(letter * (letter != EMPTY)), np.int8(-128 if letter == EMPTY else -1)
        cell = corner + along * stride
        for slot in range(count):
            worth, free = np.int32(board.worth[cell + slot]), board.owner[line + cell + slot] == NOBODY
            crosses = free & (np.int8(board.letters[cell + slot] & compared) == wanted)
            board.ratings[slot] += gain if crosses else worth
    listed, first = board.listed, (corner + backwards * (length - 1) * stride) << 3 | direction
    fewest, most = np.int32(board.fewest_shared), np.int32(board.most_shared)
    exact = fewest if board.spread < 0 else np.int32(-1)  # a packed word that takes the last of the room
    for slot in range(count):
        rating = board.ratings[slot]
        shared = np.int32(rating & PER_POINT - 1)
        entry = np.int32((rating >> 6) + EXACT_FIT * (shared == exact) << 14 | first + 8 * slot)
        fits = (shared >= fewest) & (shared <= most) & (rating > UNFIT >> 1)
        board.slots[listed + slot] = entry if fits else np.int32(REJECTED)
    board.listed = listed + count * (count > 0)


@helper
def next_slot(board: Board, below: int) -> int:
    """The best entry of `slots` that is worse than the one given, or REJECTED."""
    best, limit = np.int32(REJECTED), np.int32(below)
    for number in range(board.listed):
        entry = np.int32(board.slots[number])
        entry = entry if entry < limit else np.int32(REJECTED)
        best = entry if entry > best else best
    return np.int64(best)  # type: ignore[return-value]


@helper
def reads_already(board: Board, word: int) -> bool:
    """Whether the letters of other words spell this one."""
    cell, second = board.latest[board.words[word * MOST_SIDE]], board.words[word * MOST_SIDE + 1]
    while cell:
        for direction in range(8):
            if board.letters[cell + board.steps[direction]] == second and starts_again(
                board, cell, direction
            ):
                return True
        cell = board.earlier[cell]
    return False


@helper
def place(board: Board, blocked: Blocked, word: int, slot: int) -> int:
    """Put a word in a slot that it fits, unless that would spoil the grid. Returns what `write` does."""
    start, direction, length = slot >> 3, slot & 7, board.lengths[word]
    step, line, width = board.steps[direction], (direction & 3) * CELLS, board.steps[2]
    board.starts[word], board.headings[word] = start, direction
    at = word * MOST_SIDE
    board.openings[board.words[at] << 6 | board.words[at + 1]] |= 1 << (board.words[at + 2] & 7)
    for position in range(length):
        board.owner[line + start + position * step] = word
    crowding = board.spread * PER_POINT
    fresh = 0 if reads_already(board, word) else write(board, blocked, word, length, start, direction)
    for position in range(length):
        cell = start + position * step
        if not fresh:
            board.owner[line + cell] = board.starts[word] = NOBODY
            continue
        if fresh >> position & 1:
            board.worth[cell] = UNFIT
            board.earlier[cell] = board.latest[board.letters[cell]]
            board.latest[board.letters[cell]] = cell
        for down in range(-MARGIN, MARGIN + 1):
            for across in range(-MARGIN, MARGIN + 1):
                board.worth[cell + down * width + across] -= crowding << (down * down + across * across < 4)
    board.used[direction] += fresh != 0
    return fresh

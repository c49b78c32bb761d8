"""Lay the words of a list, or of the dictionary, on an empty grid."""

from typing import Any

from puzzles.games.grid import MOST_SIDE
from puzzles.games.jit import bare_kernel, count_bits, helper, lowest_bit
from puzzles.games.jit_workspace import drop_lowest, roll_below, row_of
from puzzles.games.wordsearch.slot_kernel import REJECTED, next_slot, place, rate_slots
from puzzles.games.wordsearch.workspace import (
    BATCH,
    CELLS,
    EMPTY,
    MARGIN,
    NOBODY,
    PER_POINT,
    UNFIT,
    WALL,
    Board,
)
from puzzles.games.wordsearch.writing_kernel import Blocked, opened
from puzzles.words.alphabet import MOST_LETTERS

LOOSE, TIGHT, PACKED, DRAWN = range(4)
"""The ways to lay words.

In a LOOSE layout the first few keep apart and the rest cross them, which spreads the words over the grid.
A TIGHT one cares only to share cells, so that a long list fits. A PACKED one keeps them close together.
A DRAWN one is loose, and takes its words from the dictionary.
"""
CROSSING, TIGHT_CROSSING, PACKED_CROSSING = 60, 400, 30
MOST_FIXED = 2
"""Few dictionary words fit a slot in which more letters than this are fixed."""
SLOT_TRIES, WORD_TRIES = 12, 12
SLOT_BITS = (1 << 14) - 1

Index = tuple[Any, Any, Any, Any, Any, int, int]
"""The rows of a `WordIndex`, then how many words it has, and how many letters the longest may have."""


@helper
def clear(board: Board) -> None:
    crowding = board.spread * PER_POINT
    for cell in range(board.size + BATCH):
        board.letters[cell] = board.blank[cell]
        board.worth[cell] = UNFIT * (board.blank[cell] == WALL) - crowding * board.edge_crowd[cell]
    for axis in range(4):
        for cell in range(board.size):
            board.owner[axis * CELLS + cell] = NOBODY
        board.used[axis] = board.used[axis + 4] = 0
    for letter in range(64):
        board.latest[letter] = 0
    for pair in range(64 * 64):
        board.openings[pair] = 0
    for word in range(board.count):
        board.starts[word] = NOBODY


@helper
def quietest(board: Board, directions: int) -> int:
    """Of a set of directions, as bits, those with the fewest words."""
    fewest, found = 1 << 30, 0
    for direction in range(8):
        if directions >> direction & 1 and board.used[direction] <= fewest:
            found = found * (board.used[direction] == fewest) | 1 << direction
            fewest = board.used[direction]
    return found


@helper
def look_up(board: Board, index: Index, word: int, slot: int) -> bool:
    """Make the word a random one of the index that fits the letters already in a slot."""
    words, _, entries, members, runs, _, longest = index
    start, step, length = slot >> 3, board.steps[slot & 7], board.lengths[word]
    # Every word of the length is in one of the runs for its first position.
    table, fixed = length * longest * (MOST_LETTERS + 1), 0
    first, size = runs[table], runs[table + MOST_LETTERS] - runs[table]
    for position in range(length):
        if board.letters[start + position * step] != EMPTY:
            fixed |= 1 << position
            run = table + position * (MOST_LETTERS + 1) + board.letters[start + position * step]
            if runs[run + 1] - runs[run] < size:
                first, size = runs[run], runs[run + 1] - runs[run]
    offset = roll_below(board, size)
    for turn in range(offset, offset + size):
        found, unchecked = members[first + turn - size * (turn >= size)], fixed
        while unchecked:
            position = lowest_bit(unchecked)
            if board.letters[start + position * step] != words[found * longest + position]:
                break
            unchecked = drop_lowest(unchecked, True)
        if not unchecked:
            for position in range(length):
                board.words[word * MOST_SIDE + position] = words[found * longest + position]
            board.entries[word] = entries[found]
            return True
    return False


@helper
def lay_word(board: Board, blocked: Blocked, index: Index, word: int, directions: int) -> int:
    """Try the best few slots, and return how many empty cells the word took."""
    board.listed, entry, unknown = 0, -REJECTED, board.words[word * MOST_SIDE] == EMPTY
    while directions:
        rate_slots(board, word, lowest_bit(directions))
        directions = drop_lowest(directions, True)
    for _ in range(SLOT_TRIES):
        entry = next_slot(board, entry)
        if entry == REJECTED:
            break
        if not unknown or look_up(board, index, word, entry & SLOT_BITS):
            fresh = place(board, blocked, word, entry & SLOT_BITS)
            if fresh:
                return count_bits(fresh)
    return 0


@helper
def lay_list(board: Board, blocked: Blocked, index: Index, way: int, room: int, shares: int) -> None:
    """Lay the words in order on at most `room` cells, with at most `shares` letters on another word's.

    A word that finds no place is left out.
    """
    apart, even = 1 + roll_below(board, 1 + (board.count >> 2)), board.count * (way == LOOSE)
    crossing = CROSSING if way == LOOSE else TIGHT_CROSSING
    if way == PACKED:  # even directions pack worse, so it keeps to them for a random number of words
        even, crossing = roll_below(board, 2 * board.count + 1), PACKED_CROSSING
    for word in range(board.count):
        untried, length, fresh = board.directions, board.lengths[word], 0
        board.crossing = -crossing if way == LOOSE and word < apart else crossing
        board.fewest_shared, board.most_shared = length - room, shares
        while untried and room and not fresh:
            chosen = quietest(board, untried) if word < even else untried
            untried ^= chosen
            fresh = lay_word(board, blocked, index, word, chosen)
        room, shares = room - fresh, shares - (length - fresh) * (fresh > 0)


@helper
def lay_dictionary(board: Board, blocked: Blocked, index: Index, room: int, aim: int) -> None:
    """Draw words from the index until they cover `aim` cells, and never more than `room`."""
    apart, word, covered, failures = 1 + roll_below(board, 1 + aim // 20), 0, 0, 0
    board.fewest_shared, board.most_shared = 0, MOST_FIXED
    while covered < aim and word < board.count and failures < WORD_TRIES:
        # The shorter of two draws, since more and shorter words make a better hunt.
        one, other = roll_below(board, index[5]), roll_below(board, index[5])
        length = index[1][one if one < other else other]
        board.lengths[word] = length if length < room - covered else room - covered
        for position in range(MOST_SIDE):
            board.words[word * MOST_SIDE + position] = EMPTY
        board.crossing = -CROSSING if word < apart else CROSSING
        fresh = lay_word(board, blocked, index, word, quietest(board, board.directions))
        word, covered, failures = word + (fresh > 0), covered + fresh, (failures + 1) * (fresh == 0)


@helper
def survey(board: Board) -> tuple[int, int, int]:
    """The words that cross, the cells covered, and those on or beside a word."""
    crossing = covered = reached = 0
    for word in range(board.count):
        cell, owners = board.starts[word], 0
        for _ in range(board.lengths[word] * (cell != NOBODY)):
            for axis in range(4):
                owners += board.owner[axis * CELLS + cell] != NOBODY
            cell += board.steps[board.headings[word]]
        crossing += owners > board.lengths[word]
    width, corner = board.steps[2], MARGIN * board.steps[1]
    for cell in range(corner, board.size - corner):
        signs = -1  # only a letter clears the sign bit
        for down in range(-1, 2):
            at = cell + down * width
            signs &= board.letters[at - 1] & board.letters[at] & board.letters[at + 1]
        covered += board.letters[cell] >= 0
        reached += (signs >= 0) & (board.letters[cell] != WALL)
    return crossing, covered, reached


@bare_kernel
def lay(memory: Any, seed: int, way: int, room: int, limit: int, *arrays: Any) -> tuple[int, int, int]:
    """Lay words on at most `room` cells, and return their `survey`.

    `limit` is the most letters that a list may share, or the cells that drawn words should cover.
    The arrays are those of `Blocked`, then a `WordIndex`.
    """
    board = opened(memory)
    blocked = row_of(arrays[0]), row_of(arrays[1]), row_of(arrays[2]), row_of(arrays[3])
    count, longest = arrays[4].shape
    rows = row_of(arrays[4]), row_of(arrays[5]), row_of(arrays[6]), row_of(arrays[7]), row_of(arrays[8])
    index = rows[0], rows[1], rows[2], rows[3], rows[4], count, longest
    board.rng, board.spread = seed, -1 if way == PACKED else 1
    clear(board)
    if way == DRAWN:
        lay_dictionary(board, blocked, index, room, limit)
    else:
        lay_list(board, blocked, index, way, room, limit)
    return survey(board)

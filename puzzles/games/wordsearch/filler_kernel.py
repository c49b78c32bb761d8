"""Finish a layout: the hidden message, near misses, and filler."""

from typing import Any

from puzzles.games.grid import MOST_SIDE
from puzzles.games.jit import bare_kernel, helper
from puzzles.games.jit_workspace import roll_below, row_of
from puzzles.games.wordsearch.assess import LONGEST_MISS, SHORTEST_MISS
from puzzles.games.wordsearch.workspace import EMPTY, MARGIN, NOBODY, WALL, Board
from puzzles.games.wordsearch.writing_kernel import Blocked, opened, spoiled, starts_unwanted, suspect, write

MISS_TRIES, FILLER_TRIES = 48, 200


@helper
def takes(board: Board, blocked: Blocked, cell: int, letter: int) -> bool:
    board.letters[cell] = letter
    return not spoiled(board, blocked, cell, 255)


@helper
def spell_out(board: Board, blocked: Blocked, message: Any, length: int) -> bool:
    """Write the message in the first empty cells. False if they are too few, or it spoils the grid."""
    cell = done = 0
    while done < length and cell < board.size:
        if board.letters[cell] == EMPTY:
            if not takes(board, blocked, cell, message[done]):
                return False
            done += 1
        cell += 1
    return done == length


@helper
def plant_miss(board: Board, blocked: Blocked, word: int) -> None:
    """Write the word's `near_miss` somewhere else, if a place can be found."""
    length = LONGEST_MISS if board.lengths[word] > LONGEST_MISS else board.lengths[word] - 1
    corner, at = MARGIN * board.steps[1], word * MOST_SIDE
    for _ in range(MISS_TRIES * (length >= SHORTEST_MISS)):
        slot = 8 * corner + roll_below(board, 8 * (board.size - 2 * corner))
        start = slot >> 3
        for turn in range(8 * ((board.letters[start] == EMPTY) | (board.letters[start] == board.words[at]))):
            direction = slot + turn & 7
            # One that ends at the edge would mislead nobody. A read beyond the wall stays in the workspace.
            step = board.steps[direction]
            fits = board.directions >> direction & (board.letters[start + length * step] != WALL)
            for position in range(1, LONGEST_MISS):
                there = board.letters[start + position * step]
                fits &= (there == EMPTY) | (there == board.words[at + position]) | (position >= length)
            if fits and write(board, blocked, word, length, start, direction):
                return


@helper
def any_letter(board: Board, totals: Any) -> int:
    """Drawn by the 64 running totals of the letters' frequencies."""
    drawn, letter, half = roll_below(board, totals[63]), 0, 32
    while half:
        letter += half * (totals[letter + half - 1] <= drawn)
        half >>= 1
    return letter


@helper
def scatter(board: Board, blocked: Blocked, totals: Any) -> None:
    """Fill the empty cells untested, then read the grid once and rub out a letter of anything unwanted."""
    width = board.steps[2]
    for row in range(MARGIN, board.size // width - MARGIN):
        for cell in range(row * width + MARGIN, row * width + width - MARGIN):
            board.is_filler[cell] = board.letters[cell] < 0  # empty, or outside the shape
            if board.is_filler[cell]:
                board.letters[cell] = any_letter(board, totals)
    corner = MARGIN * board.steps[1]
    for direction in range(8):
        step = board.steps[direction]
        for start in range(corner, board.size - corner):
            doubtful = suspect(board, blocked, start, step) != 0 and board.letters[start] >= 0
            if doubtful and starts_unwanted(board, blocked, start, direction):
                cell = start
                while board.letters[cell] >= 0 and not board.is_filler[cell]:
                    cell += step
                if board.letters[cell] >= 0:
                    board.letters[cell] = EMPTY


@helper
def fill(board: Board, blocked: Blocked, totals: Any) -> bool:
    """Give each empty cell a letter that spoils nothing."""
    for cell in range(board.size):
        tries = FILLER_TRIES * (board.letters[cell] == EMPTY)
        while tries and not takes(board, blocked, cell, any_letter(board, totals)):
            tries -= 1
            if not tries:
                return False
    return True


@bare_kernel
def finish(memory: Any, seed: int, message: bytes, misleading: bool, *arrays: Any) -> bool:
    """False if some cell can take no letter. The arrays are those of `Blocked`, then the letters' totals."""
    board = opened(memory)
    blocked = row_of(arrays[0]), row_of(arrays[1]), row_of(arrays[2]), row_of(arrays[3])
    board.rng = seed
    if not spell_out(board, blocked, row_of(message), len(message)):
        return False
    for word in range(board.count * misleading):
        if board.starts[word] != NOBODY:
            plant_miss(board, blocked, word)
    scatter(board, blocked, row_of(arrays[4]))
    return fill(board, blocked, row_of(arrays[4]))

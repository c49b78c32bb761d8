"""Write letters on the grid, but never one that spells a blocked word, or a listed word a second time."""

from typing import Any

from puzzles.games.grid import MOST_SIDE
from puzzles.games.jit import count_bits, helper, lowest_bit
from puzzles.games.jit_workspace import drop_lowest, opener
from puzzles.games.wordsearch.workspace import BOARD, CELLS, EMPTY, NOBODY, Board

Blocked = tuple[Any, Any, Any, Any]
"""The rows of the blocked words' `Trie`, then their `blocked_openings`."""

opened = opener("wordsearch", BOARD)


@helper
def host_of(board: Board, direction: int, start: int, end: int) -> int:
    """The word that runs along the whole of this stretch, or NOBODY."""
    line = (direction & 3) * CELLS
    host: int = board.owner[line + start]
    return host if host == board.owner[line + end] else NOBODY


@helper
def starts_blocked(board: Board, blocked: Blocked, start: int, direction: int) -> bool:
    """Whether a blocked word reads from here, other than wholly inside a placed word."""
    children, first_child, word_at, _ = blocked
    node, end = 0, start
    while board.letters[end] >= 0 and children[node] >> board.letters[end] & 1:
        node = first_child[node] + count_bits(children[node] & (1 << board.letters[end]) - 1)
        if word_at[node] >= 0 and host_of(board, direction, start, end) == NOBODY:
            return True
        end += board.steps[direction]
    return False


@helper
def starts_again(board: Board, start: int, direction: int) -> bool:
    """Whether a placed word reads from here, other than in its own place."""
    step = board.steps[direction]
    for word in range(board.count):
        if board.words[word * MOST_SIDE] == board.letters[start] and board.starts[word] != NOBODY:
            read, length = 1, board.lengths[word]
            while (
                read < length and board.letters[start + read * step] == board.words[word * MOST_SIDE + read]
            ):
                read += 1
            if read == length:
                host = host_of(board, direction, start, start + (length - 1) * step)
                if host == NOBODY or (host != word and not board.nesting):
                    return True
    return False


@helper
def suspect(board: Board, blocked: Blocked, start: int, step: int) -> int:
    """1 if a blocked word may read from here, plus 2 if a placed one may. Three letters clear most starts."""
    pair = (board.letters[start] & 63) << 6 | board.letters[start + step] & 63
    third = board.letters[start + 2 * step] & 63
    return blocked[3][pair] >> third & 1 | (board.openings[pair] >> (third & 7) & 1) << 1  # type: ignore[no-any-return]


@helper
def starts_unwanted(board: Board, blocked: Blocked, start: int, direction: int) -> bool:
    doubts = suspect(board, blocked, start, board.steps[direction])
    if doubts & 1 and starts_blocked(board, blocked, start, direction):
        return True
    return doubts > 1 and starts_again(board, start, direction)


@helper
def spoiled(board: Board, blocked: Blocked, cell: int, directions: int) -> bool:
    """Whether something unwanted starts at the cell, or in a run of letters that leads up to it."""
    while directions:
        start, direction, directions = cell, lowest_bit(directions), drop_lowest(directions, True)
        step = board.steps[direction]
        while board.letters[start] >= 0:
            if suspect(board, blocked, start, step) and starts_unwanted(board, blocked, start, direction):
                return True
            start -= step
    return False


@helper
def write(board: Board, blocked: Blocked, word: int, length: int, start: int, direction: int) -> int:
    """Write a word's first letters where they fit, and return the positions that were empty, as bits.

    If that spoils the grid, rub them out again and return 0.
    """
    step, fresh = board.steps[direction], 0
    for position in range(length):
        fresh |= (board.letters[start + position * step] == EMPTY) << position
        board.letters[start + position * step] = board.words[word * MOST_SIDE + position]
    # Its own line is read once each way, and the other lines through each new letter.
    forwards, backwards, sound = 1 << direction, 1 << (direction ^ 4), True
    for position in range(length):
        directions = (fresh >> position & 1) * (255 ^ forwards ^ backwards)
        directions |= (position == 0) * backwards | (position == length - 1) * forwards
        sound = sound and not spoiled(board, blocked, start + position * step, directions)
    if sound:
        return fresh
    for position in range(length):
        if fresh >> position & 1:
            board.letters[start + position * step] = EMPTY
    return 0

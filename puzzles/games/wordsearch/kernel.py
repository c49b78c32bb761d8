"""Lay words on a grid and fill the rest, never writing a letter that spoils it.

The grid is one flat array inside a wall, so a direction is a fixed step and no walk tests its bounds.
Cells outside a shape are wall too, until the words are laid.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzles.games.jit import RngState, count_bits, kernel, random_below
from puzzles.games.wordsearch.index import WordIndex
from puzzles.games.wordsearch.model import STEPS
from puzzles.words.trie import Trie

EMPTY, WALL = -1, -2
NOBODY = -1
MARGIN = 2
"""The wall's thickness, which is as far as a letter crowds its surroundings."""

# A slot's rating: what crossing a word earns, less the crowding of its cells, plus noise.
CROSSING, TIGHT_CROSSING, EDGE_CROWD, NOISE = 60, 400, 4, 24
APART: Any = np.int64(1)
CLOSE: Any = np.int64(-1)
PACKED_CROSSING: Any = np.int64(30)
"""Given literals, numba would compile the function that receives them once for each."""
MOST_FIXED = 2
"""Few dictionary words fit a slot in which more letters than this are fixed."""
REJECTED = -(1 << 30)
SLOT_TRIES, WORD_TRIES, MISS_TRIES, FILLER_TRIES = 12, 12, 300, 200


class Board(NamedTuple):
    letters: NDArray[np.int8]
    owner: NDArray[np.int16]
    """By [axis, cell], the word that runs through the cell along that axis. Words never share a line."""
    crowd: NDArray[np.int16]
    """How many letters of words are near each cell, the nearest counting double."""
    steps: NDArray[np.int64]
    """By direction, in compass order. A direction's axis is its number modulo 4."""
    used: NDArray[np.int64]
    """By direction, how many words run that way."""
    words: NDArray[np.int8]
    lengths: NDArray[np.int64]
    starts: NDArray[np.int64]
    """Each word's first cell, or NOBODY while it is off the board."""
    headings: NDArray[np.int64]
    entries: NDArray[np.int64]
    """In dictionary mode, each word's index in the lexicon."""
    nesting: bool
    """Whether a word may also read inside a longer one."""


def new_board(
    rows: int, columns: int, words: NDArray[np.int8], lengths: NDArray[np.int64], nesting: bool = False
) -> Board:
    width = columns + 2 * MARGIN
    letters = np.full((rows + 2 * MARGIN, width), WALL, np.int8)
    letters[MARGIN:-MARGIN, MARGIN:-MARGIN] = EMPTY
    return Board(
        letters=letters.ravel(),
        owner=np.empty((4, letters.size), np.int16),
        crowd=np.empty(letters.size, np.int16),
        steps=np.array([down * width + across for down, across in STEPS.values()], np.int64),
        used=np.empty(len(STEPS), np.int64),
        words=words,
        lengths=lengths,
        starts=np.empty_like(lengths),
        headings=np.empty_like(lengths),
        entries=np.empty_like(lengths),
        nesting=nesting,
    )


@kernel
def clear(board: Board) -> None:
    letters, steps = board.letters, board.steps
    board.owner.fill(NOBODY)
    board.used.fill(0)
    board.starts.fill(NOBODY)
    for cell in range(len(letters)):
        board.crowd[cell] = 0
        if letters[cell] != WALL:
            letters[cell] = EMPTY
            # Otherwise words would hug the edges, where nothing crowds them from one side.
            for direction in range(0, 8, 2):
                board.crowd[cell] += EDGE_CROWD * (letters[cell + steps[direction]] == WALL)


@kernel
def reads_blocked(board: Board, blocked: Trie, cell: int) -> bool:
    """Whether a blocked word reads through the cell, other than wholly inside a placed word."""
    letters, owner = board.letters, board.owner
    for direction in range(8):
        step, axis = board.steps[direction], direction % 4
        start = cell
        while letters[start] >= 0:
            node, end = 0, start
            while letters[end] >= 0:
                onward, bit = int(np.int64(blocked.children[node])), 1 << int(letters[end])
                if not onward & bit:
                    break
                node = blocked.first_child[node] + count_bits(onward & (bit - 1))
                enclosed = owner[axis, start] != NOBODY and owner[axis, start] == owner[axis, end]
                if blocked.word[node] >= 0 and not enclosed:
                    return True
                end += step
            start -= step
    return False


@kernel
def reads_again(board: Board, cell: int, first_word: int, last_word: int) -> bool:
    """Whether one of these placed words reads through the cell, other than in its own place."""
    letters, words, owner = board.letters, board.words, board.owner
    for word in range(first_word, last_word + 1):
        length = board.lengths[word] if board.starts[word] != NOBODY else 0
        for position in range(length):
            if words[word, position] != letters[cell]:
                continue
            for direction in range(8):
                step, axis = board.steps[direction], direction % 4
                start, before = cell, position
                while before > 0 and letters[start - step] == words[word, before - 1]:
                    start, before = start - step, before - 1
                end, after = cell, position + 1
                while before == 0 and after < length and letters[end + step] == words[word, after]:
                    end, after = end + step, after + 1
                if before == 0 and after == length:
                    host = owner[axis, start] if owner[axis, start] == owner[axis, end] else NOBODY
                    if host == NOBODY or (host != word and not board.nesting):
                        return True
    return False


@kernel
def write(board: Board, blocked: Trie, word: int, length: int, start: int, step: int) -> bool:
    """Write a word's first letters where they fit. If that spoils the grid, rub them out again."""
    letters, fresh = board.letters, 0
    for position in range(length):
        if letters[start + position * step] == EMPTY:
            letters[start + position * step] = board.words[word, position]
            fresh |= 1 << position
    spoiled = fresh == 0
    for position in range(length):
        if not spoiled and fresh >> position & 1:
            cell = start + position * step
            spoiled = reads_blocked(board, blocked, cell) or reads_again(
                board, cell, 0, len(board.starts) - 1
            )
    if spoiled:
        for position in range(length):
            if fresh >> position & 1:
                letters[start + position * step] = EMPTY
    return not spoiled


@kernel
def place(board: Board, blocked: Trie, word: int, slot: int) -> bool:
    """Put a word in a slot that it fits, unless that would spoil the grid."""
    start, direction = divmod(slot, 8)
    length, step, width = board.lengths[word], board.steps[direction], board.steps[2]
    board.starts[word], board.headings[word] = start, direction
    for position in range(length):
        board.owner[direction % 4, start + position * step] = word
    placed = True
    for cell in range(len(board.letters)):
        if board.letters[cell] == board.words[word, 0] and reads_again(board, cell, word, word):
            placed = False  # the letters of other words already spell it
    placed = placed and write(board, blocked, word, length, start, step)
    for position in range(length):
        cell = start + position * step
        if not placed:
            board.owner[direction % 4, cell] = NOBODY
            continue
        for down in range(-MARGIN, MARGIN + 1):
            for across in range(-MARGIN, MARGIN + 1):
                board.crowd[cell + down * width + across] += 1 + (abs(down) < MARGIN and abs(across) < MARGIN)
    if placed:
        board.used[direction] += 1
    else:
        board.starts[word] = NOBODY
    return placed


@kernel
def quietest(used: NDArray[np.int64], directions: int) -> int:
    """Of a set of directions, as bits, those with the fewest words."""
    fewest, found = 1 << 30, 0
    for direction in range(8):
        if directions >> direction & 1 and used[direction] <= fewest:
            found = (found if used[direction] == fewest else 0) | 1 << direction
            fewest = used[direction]
    return found


@kernel
def rate_slots(
    board: Board,
    word: int,
    directions: int,
    crossing: int,
    spread: int,
    rated: NDArray[np.int64],
    state: RngState,
) -> int:
    """List in `rated` each slot that the word fits, with its rating, and say how many there are.

    A slot is its first cell times 8, plus its direction. A word of EMPTY is yet to be looked up.
    `spread` is 1 to favour open space, and -1 to keep close to the other words.
    """
    letters, crowd, owner, words = board.letters, board.crowd, board.owner, board.words
    length, count, unknown = board.lengths[word], 0, words[word, 0] == EMPTY
    for direction in range(8):
        if not directions >> direction & 1:
            continue
        step, axis = board.steps[direction], direction % 4
        span = (length - 1) * step
        for start in range(max(0, -span), len(letters) - max(0, span)):
            if letters[start] == WALL or letters[start + span] == WALL:
                continue
            rating, shared, cell = 0, 0, start
            for position in range(length):
                there = letters[cell]
                if there == EMPTY:
                    rating -= spread * crowd[cell]
                else:
                    fits = (
                        there != WALL and shared < MOST_FIXED if unknown else there == words[word, position]
                    )
                    if not fits or owner[axis, cell] != NOBODY:
                        break
                    shared += 1
                cell += step
            else:
                rated[count, 0] = 8 * start + direction
                rated[count, 1] = rating + shared * crossing + random_below(state, NOISE)
                count += 1
    return count


@kernel
def take_best(rated: NDArray[np.int64], count: int) -> int:
    """The best slot of those not yet taken."""
    best = 0
    for row in range(count):
        if rated[row, 1] > rated[best, 1]:
            best = row
    rated[best, 1] = REJECTED
    return int(rated[best, 0])


@kernel
def lay_list(board: Board, blocked: Trie, directions: int, tight: bool, state: RngState) -> None:
    """Lay the board's words in order, leaving out any that finds no place.

    The first few keep apart, and the rest cross them, which spreads the words over the grid.
    A `tight` layout cares only to share cells, so that a long list fits.
    """
    clear(board)
    rated = np.empty((8 * len(board.letters), 2), np.int64)
    apart = 1 + random_below(state, 1 + len(board.lengths) // 4)
    for word in range(len(board.lengths)):
        crossing = TIGHT_CROSSING if tight else -CROSSING if word < apart else CROSSING
        untried = directions
        while untried and board.starts[word] == NOBODY:
            chosen = untried if tight else quietest(board.used, untried)
            untried &= ~chosen
            count = rate_slots(board, word, chosen, crossing, APART, rated, state)
            for _ in range(min(count, SLOT_TRIES)):
                if place(board, blocked, word, take_best(rated, count)):
                    break


@kernel
def new_cells(board: Board, word: int, slot: int) -> int:
    fresh = 0
    for position in range(board.lengths[word]):
        fresh += board.letters[slot // 8 + position * board.steps[slot % 8]] == EMPTY
    return fresh


@kernel
def pack_list(board: Board, blocked: Trie, directions: int, room: int, shares: int, state: RngState) -> int:
    """Lay words close together on at most `room` cells, and return how many of those stay unused.

    At most `shares` letters go on cells that another word has. A word that finds no place is left out.
    """
    clear(board)
    rated = np.empty((8 * len(board.letters), 2), np.int64)
    # Even directions pack worse, so each layout keeps to them for a random number of words.
    even = random_below(state, 2 * len(board.lengths) + 1)
    for word in range(len(board.lengths)):
        untried = directions
        while untried and room and board.starts[word] == NOBODY:
            chosen = quietest(board.used, untried) if word < even else untried
            untried &= ~chosen
            count = 0
            for row in range(rate_slots(board, word, chosen, PACKED_CROSSING, CLOSE, rated, state)):
                fresh = new_cells(board, word, rated[row, 0])
                if fresh <= room and board.lengths[word] - fresh <= shares:
                    rated[count, 0] = rated[row, 0]
                    rated[count, 1] = rated[row, 1] + TIGHT_CROSSING * (fresh == room)
                    count += 1
            for _ in range(min(count, SLOT_TRIES)):
                slot = take_best(rated, count)
                fresh = new_cells(board, word, slot)
                if place(board, blocked, word, slot):
                    room, shares = room - fresh, shares - (board.lengths[word] - fresh)
                    break
    return room


@kernel
def spell_out(board: Board, blocked: Trie, message: NDArray[np.int8]) -> bool:
    """Write the message in the first empty cells. False if they are too few, or it spoils the grid."""
    done = 0
    for cell in range(len(board.letters)):
        if done < len(message) and board.letters[cell] == EMPTY:
            board.letters[cell] = message[done]
            done += 1
            if reads_blocked(board, blocked, cell) or reads_again(board, cell, 0, len(board.starts) - 1):
                return False
    return done == len(message)


@kernel
def look_up(board: Board, index: WordIndex, length: int, slot: int, state: RngState) -> int:
    """A random word of the index that fits the letters already in a slot, or NOBODY."""
    start, step = slot // 8, board.steps[slot % 8]
    # Every word of the length is in one of the runs for its first position.
    first, size = index.runs[length, 0, 0], index.runs[length, 0, -1] - index.runs[length, 0, 0]
    for position in range(length):
        letter = board.letters[start + position * step]
        if letter != EMPTY:
            run = index.runs[length, position, letter]
            if index.runs[length, position, letter + 1] - run < size:
                first, size = run, index.runs[length, position, letter + 1] - run
    offset = random_below(state, size)
    for turn in range(offset, offset + size):
        word = index.members[first + (turn if turn < size else turn - size)]
        for position in range(length):
            letter = board.letters[start + position * step]
            if letter != EMPTY and letter != index.words[word, position]:
                break
        else:
            return int(word)
    return NOBODY


@kernel
def lay_dictionary(
    board: Board, blocked: Trie, index: WordIndex, directions: int, aim: int, most: int, state: RngState
) -> None:
    """Draw words from the index until they cover `aim` cells, and never more than `most`."""
    clear(board)
    rated = np.empty((8 * len(board.letters), 2), np.int64)
    apart = 1 + random_below(state, 1 + aim // 20)
    word = covered = failures = int(np.int64(0))  # a bare 0 would compile each callee a second time
    while covered < aim and word < len(board.lengths) and failures < WORD_TRIES:
        # The shorter of two draws, since more and shorter words make a better hunt.
        drawn = min(random_below(state, len(index.lengths)), random_below(state, len(index.lengths)))
        length = board.lengths[word] = min(index.lengths[drawn], most - covered)
        board.words[word].fill(EMPTY)
        crossing = -CROSSING if word < apart else CROSSING
        count = rate_slots(board, word, quietest(board.used, directions), crossing, APART, rated, state)
        failures += 1
        for _ in range(min(count, SLOT_TRIES)):
            slot = take_best(rated, count)
            found = look_up(board, index, length, slot, state)
            if found == NOBODY:
                continue
            fresh = 0
            for position in range(length):
                board.words[word, position] = index.words[found, position]
                fresh += board.letters[slot // 8 + position * board.steps[slot % 8]] == EMPTY
            if place(board, blocked, word, slot):
                board.entries[word] = index.entries[found]
                word, covered, failures = word + 1, covered + fresh, 0
                break


@kernel
def survey(board: Board) -> tuple[int, int, int]:
    """Of a layout without filler: the words that cross, the cells covered, and those on or beside a word."""
    letters, owner = board.letters, board.owner
    crossing = covered = reached = 0
    for word in range(len(board.starts)):
        if board.starts[word] != NOBODY:
            crosses = False
            for position in range(board.lengths[word]):
                cell = board.starts[word] + position * board.steps[board.headings[word]]
                for axis in range(4):
                    crosses |= owner[axis, cell] != NOBODY and owner[axis, cell] != word
            crossing += crosses
    for cell in range(len(letters)):
        if letters[cell] != WALL:
            near = letters[cell] >= 0
            covered += near
            for direction in range(8):
                near |= letters[cell + board.steps[direction]] >= 0
            reached += near
    return crossing, covered, reached


@kernel
def plant_miss(board: Board, blocked: Trie, word: int, length: int, directions: int, state: RngState) -> None:
    """Write the first letters of a word somewhere else, if a place can be found."""
    letters = board.letters
    for _ in range(MISS_TRIES):
        start, direction = random_below(state, len(letters)), random_below(state, 8)
        step = board.steps[direction]
        fits = directions >> direction & 1 == 1
        for position in range(length):
            fits = fits and letters[start + position * step] in (EMPTY, np.int64(board.words[word, position]))
        # One that ends at the edge would mislead nobody.
        if (
            fits
            and letters[start + length * step] != WALL
            and write(board, blocked, word, length, start, step)
        ):
            return


@kernel
def fill(board: Board, blocked: Trie, totals: NDArray[np.int64], state: RngState) -> bool:
    """Give each empty cell a letter, drawn by the running `totals` of their frequencies."""
    letters = board.letters
    for cell in range(len(letters)):
        tries = 0
        while letters[cell] == EMPTY:
            if tries == FILLER_TRIES:
                return False
            tries += 1
            drawn, letter = random_below(state, totals[-1]), 0
            while totals[letter] <= drawn:
                letter += 1
            letters[cell] = letter
            if reads_blocked(board, blocked, cell) or reads_again(board, cell, 0, len(board.starts) - 1):
                letters[cell] = EMPTY
    return True

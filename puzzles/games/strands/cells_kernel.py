"""What both stages of the search know of a board: its geometry, and where a word can be traced."""

from puzzles.games.jit import count_bits, helper, lowest_bit, shift_down
from puzzles.games.jit_workspace import drop_lowest, opener, roll_below, row_of
from puzzles.games.strands.board import BOARD, Board

TRACE_STEPS = 2_000

opened = opener("strands", BOARD)


@helper
def open_board(memory: bytearray, letters: bytes, lengths: bytes, seed: int) -> Board:
    """Only the low six bits of a letter's code count."""
    board = opened(memory)
    board.rng, board.count = seed, len(lengths)
    for word in range(board.count):
        board.start[word + 1] = board.start[word] + row_of(lengths)[word]
    for place in range(board.start[board.count]):
        board.letters[place] = row_of(letters)[place] & 63
    return board


@helper
def beside(board: Board, cells: int) -> int:
    """The cells that touch any of these, and perhaps some below the board."""
    sideways = (cells & board.not_right) << 1 | shift_down(cells & board.not_left, 1)
    wide = cells | sideways
    return sideways | wide << board.columns | shift_down(wide, board.columns)  # type: ignore[no-any-return]


@helper
def block_under(board: Board, one: int, other: int) -> int:
    """The bit of the block that a diagonal step passes over, or 0. Two steps over one block cross (C3)."""
    first = one if one < other else other
    return board.slant[one + other - 2 * first] << first  # type: ignore[no-any-return]


@helper
def any_of(board: Board, bits: int) -> int:
    """The position of a random set bit. The first few are passed over without a branch to mispredict."""
    passed = roll_below(board, count_bits(bits))
    bits = drop_lowest(bits, passed > 0)
    bits = drop_lowest(bits, passed > 1)
    bits = drop_lowest(bits, passed > 2)
    while passed > 3:
        bits = drop_lowest(bits, True)
        passed -= 1
    return lowest_bit(bits)


@helper
def spread(board: Board, word: int) -> int:
    """For each letter, note where it would follow all the letters before it, and lead all those after it.

    Returns the cells on which the word could be traced if a cell could be used twice.
    """
    first, last = board.start[word], board.start[word + 1] - 1
    cells, found = -1, 0
    for place in range(first, last + 1):
        board.heads[place] = cells
        cells = beside(board, cells & board.holding[board.letters[place]])
    cells = -1
    while last >= first:
        board.tails[last] = cells
        cells &= board.holding[board.letters[last]]
        found |= cells & board.heads[last]
        cells = beside(board, cells)
        last -= 1
    return found


@helper
def second_trace(board: Board, word: int) -> int:
    """The cells of a trace that breaks C4, or 0. A search that runs out of steps counts as one."""
    found, own = spread(board, word), board.cells[word]
    if found == own:
        return 0
    place = first = board.start[word]
    board.untried[first], board.trail[first] = board.holding[board.letters[first]] & board.tails[first], 0
    for _ in range(TRACE_STEPS):
        while not board.untried[place]:
            if place == first:
                return 0
            place -= 1
        cell = lowest_bit(board.untried[place])
        board.untried[place] ^= 1 << cell
        trail = board.trail[place] | 1 << cell
        if place + 1 < board.start[word + 1]:
            place += 1
            board.trail[place] = trail
            onward = board.holding[board.letters[place]] & board.tails[place]
            board.untried[place] = board.near[cell] & onward & ~trail
        elif trail != own:
            return trail  # type: ignore[no-any-return]
    return found

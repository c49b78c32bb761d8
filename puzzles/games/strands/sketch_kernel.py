"""The first stage: cover the board with the words' paths, so that every rule but C4 holds.

The walks keep away from cells on which a letter would break C4, so that few faults are left to repair.
"""

from typing import Any

from puzzles.games.jit import bare_kernel, count_bits, helper, lowest_bit, shift_down
from puzzles.games.jit_workspace import drop_lowest, roll, row_of
from puzzles.games.strands.board import MOST_TWIST, SKETCH_BYTES, Board
from puzzles.games.strands.cells_kernel import any_of, beside, block_under, open_board, spread

TRIES_PER_WORD = 6
WALKS_PER_SKETCH = 64
MOST_FAILURES = 200
"""In a row. After each, a word may have one more unsafe letter."""

STUCK, COVERED, OUTCLASSED = range(3)

# What a step costs a walk, beside a random 0 to 255.
PER_FREE_NEIGHBOUR = 80
PER_TWIST = 16
STRAIGHT_ON = 130


@helper
def steps_from(board: Board, cells: int, blocks: int) -> int:
    """As `beside`, but without a diagonal step over any of `blocks`."""
    down, leftwards, rightwards = board.columns, ~shift_down(blocks, 1), ~blocks
    right, left = (cells & board.not_right) << 1, shift_down(cells & board.not_left, 1)
    below = (cells | left & leftwards | right & rightwards) << down
    slanting_up = shift_down(left, down) & leftwards | shift_down(right, down) & rightwards
    return right | left | below | shift_down(cells, down) | slanting_up  # type: ignore[no-any-return]


@helper
def region_sizes(board: Board, free: int, blocks: int) -> int:
    """Bit n is set when some region of the free cells has n of them."""
    sizes = 0
    while free:
        region, grown = 0, 1 << lowest_bit(free)
        while grown != region:
            region, grown = grown, grown | steps_from(board, grown, blocks) & free
        sizes |= 1 << count_bits(region)
        free ^= region
    return sizes


@helper
def sums_of(board: Board, words: int) -> int:
    """Bit n is set when some of these words have n letters in all."""
    sums = 1
    for word in range(board.count):
        sums |= sums << (board.start[word + 1] - board.start[word]) * (words >> word & 1)
    return sums


@helper
def tightest(board: Board, free: int) -> int:
    """The cells with the fewest free neighbours: left for later, they are the likeliest to be cut off."""
    left, right = shift_down(free & board.not_left, 1), (free & board.not_right) << 1
    one, two, three, four = left | right, left & right, 0, 0  # the cells with so many, or more
    for line in left, free, right:
        above, below = shift_down(line, board.columns), line << board.columns
        either, both = above | below, above & below
        four |= three & either | two & both
        three |= two & either | one & both
        two |= one & either | both
        one |= either
    return free & ~two or free & ~three or free & ~four or free


@helper
def next_cell(board: Board, here: int, heading: int, way: int, options: int, free: int, hug: int) -> int:
    """The cheapest step. Hugging what is already there leaves no holes, and turning makes a path wind."""
    noise, with_reading, cheapest = roll(board), (board.twist - MOST_TWIST // 2) * PER_TWIST, 1 << 30
    while options:
        cell = lowest_bit(options)
        step = cell - here
        cost = (noise & 255) + hug * count_bits(board.near[cell] & free) + STRAIGHT_ON * (step == heading)
        cost = cost + with_reading * ((step == way) | (step == way * board.columns)) << 6 | cell
        cheapest = cost if cost < cheapest else cheapest
        noise >>= 8
        options = drop_lowest(options, True)
    return cheapest & 63


@helper
def safe_cells(board: Board, place: int, first: int, last: int) -> int:
    """Where a letter neither completes a placed word, nor joins placed letters that start or end its own."""
    joining = board.heads[place] * (place > first) | board.tails[place] * (place < last)
    return ~(board.spoiling[board.letters[place]] | joining)  # type: ignore[no-any-return]


@helper
def walk(board: Board, word: int, free: int, blocks: int, risks: int) -> bool:
    """Lay one path, with at most so many unsafe letters. The spangram's joins two opposite edges."""
    first, last, noise = board.start[word], board.start[word + 1] - 1, roll(board)
    goal = noise & 3
    goal ^= 2 * (~board.sides >> (goal >> 1) & 1)
    ends = tightest(board, free) if word else board.within[goal ^ 1] & board.within[4 * (last - first) + goal]
    if not ends:
        return False
    here = any_of(board, ends)
    if not board.spread >> word & 1:
        spread(board, word)
        board.spread |= 1 << word
    # The word starts here, or ends here. More twist turns more words against reading.
    room = board.near[here] & free
    leads_on = 2 * count_bits(shift_down(room, here)) > count_bits(room)
    place = last if leads_on == ((noise >> 2 & MOST_TWIST - 1) < board.twist) else first
    if not safe_cells(board, place, first, last) >> here & 1:
        place = first + last - place
        risks -= ~safe_cells(board, place, first, last) >> here & 1
    way = 1 if place == first else -1
    # A spangram that hugged the rim would not divide the board; a very long path must hug to fit at all.
    hug = PER_FREE_NEIGHBOUR * ((word != 0) + (last + 1 - first >> 4))
    cells, crossed, heading, behind, steps_left = 1 << here, blocks, 0, 0, last - first
    board.route[place], awkward, straight = here, 0, 0
    while steps_left:
        steps_left -= 1
        options = steps_from(board, 1 << here, crossed) & free & ~cells
        if word == 0 and not cells & board.within[goal]:
            options &= board.within[4 * steps_left + goal]
        # No placed letter may be able to stand in for the one just laid.
        safe = options & ~beside(board, behind & board.holding[board.letters[place]])
        place += way
        safe &= safe_cells(board, place, first, last)
        risks -= not safe
        if risks < 0 or not options:
            return False
        cell = next_cell(board, here, heading, way, safe or options, free & ~cells, hug)
        straight += cell - here == heading
        heading, behind = cell - here, board.near[here]
        awkward += (heading != way) & (heading != way * board.columns)
        crossed |= block_under(board, here, cell)
        cells |= 1 << cell
        board.route[place] = here = cell
    board.cells[word], board.blocks[word] = cells, crossed ^ blocks
    board.awkward[word], board.straight[word] = awkward, straight
    return True


@helper
def write(board: Board, word: int) -> None:
    """Put a walked word's letters on the board, and note where more letters would give it a second trace."""
    for place in range(board.start[word], board.start[word + 1]):
        board.holding[board.letters[place]] |= 1 << board.route[place]
    board.spread = 0
    spread(board, word)
    for place in range(board.start[word], board.start[word + 1]):
        board.spoiling[board.letters[place]] |= board.heads[place] & board.tails[place]


@helper
def loss_of(board: Board, word: int) -> int:
    """The quality that a walked word has cost, by going straight on or by not dividing the board."""
    if word == 0 and board.loss_per_cell:
        sizes = region_sizes(board, board.full ^ board.cells[0], board.full)
        while sizes:
            sizes, board.largest = drop_lowest(sizes, True), lowest_bit(sizes)
    excess = (2 * board.largest - count_bits(board.full ^ board.cells[0])) * (word == 0)
    return board.straight[word] * board.loss_per_straight + excess * (excess > 0) * board.loss_per_cell  # type: ignore[no-any-return]


@helper
def cover(board: Board, risks: int) -> int:
    """Walk the words depth first, the spangram before the others."""
    free = waiting = blocks = loss = depth = board.tried[0] = 0
    written = -1
    for _ in range(WALKS_PER_SKETCH):
        while depth > 0 and board.tried[depth] == TRIES_PER_WORD:
            depth, written = depth - 1, -1
        if written < 0:  # at the start, or after a retreat
            for letter in range(64):
                board.holding[letter] = board.spoiling[letter] = 0
            board.spread = 0
            free, waiting, blocks, loss, written = board.full, (1 << board.count) - 1, 0, 0, 0
        while written < depth:
            word = board.order[written]
            free, blocks = free ^ board.cells[word], blocks | board.blocks[word]
            waiting, written = waiting ^ 1 << word, written + 1
            loss += loss_of(board, word)
            if loss > board.most_loss:
                return OUTCLASSED
            write(board, word)
        word = any_of(board, waiting & 1 or waiting)
        board.tried[written] += 1
        if walk(board, word, free, blocks, risks):
            sizes = region_sizes(board, free ^ board.cells[word], blocks | board.blocks[word])
            if not sizes:
                return COVERED
            if not sizes & ~sums_of(board, waiting ^ 1 << word):
                board.order[written], depth = word, written + 1
                board.tried[depth] = 0
    return STUCK


@helper
def note(board: Board, out: Any, at: int) -> None:
    """Write the covered board out as a SKETCH."""
    for place in range(64):
        out[at + place] = board.route[place]
    awkward = straight = 0
    for word in range(board.count):
        awkward += board.awkward[word]
        straight += board.straight[word]
    out[at + 64], out[at + 65], out[at + 66] = awkward, straight, board.largest


@bare_kernel
def sketch(
    memory: bytearray,
    letters: bytes,
    lengths: bytes,
    seed: int,
    twist: int,
    losses: tuple[int, int, int],
    out: bytearray,
) -> int:
    """Start as many sketches as `out` has room for. Returns the bytes filled, or -1 if no paths fit.

    A sketch is dropped as soon as it has lost too much quality. `losses` are the board's fields for that.
    """
    board, filled, failures, room = open_board(memory, letters, lengths, seed), 0, 0, len(out)
    board.twist = twist
    board.loss_per_straight, board.loss_per_cell, board.most_loss = losses
    while filled < room:
        outcome = cover(board, failures)
        failures = (failures + 1) * (outcome == STUCK)
        if outcome == COVERED:
            note(board, row_of(out), filled)
            filled += SKETCH_BYTES
        elif outcome == OUTCLASSED:
            room -= SKETCH_BYTES
        elif failures == MOST_FAILURES:
            return filled or -1
    return filled

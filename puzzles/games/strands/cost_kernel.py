"""What is wrong with a covered board, as one number for the repair to bring down."""

from puzzles.games.jit import count_bits, helper, lowest_bit
from puzzles.games.jit_workspace import drop_lowest
from puzzles.games.strands.board import Board
from puzzles.games.strands.cells_kernel import block_under, second_trace

UNSOUND = 1 << 40
PER_STEP_OFF_BAND = 80
PER_FAULTY_WORD = 65
PER_STAND_IN = 36
"""For another word's cell that can replace one letter of this one. Both go by the word's urgency."""
USUAL_URGENCY = 256


@helper
def follow(board: Board, word: int) -> None:
    """Write a word's letters along `route`, and describe its path."""
    place, last = board.start[word], board.start[word + 1] - 1
    here, behind = board.route[place], -1
    cells = blocks = crossed = heading = awkward = straight = 0
    while place < last:
        cell = board.route[place + 1]
        block = block_under(board, here, cell)
        crossed |= blocks & block
        blocks |= block
        cells |= 1 << here
        board.holding[board.letters[place]] |= 1 << here
        board.between[place] = behind & board.near[cell]
        board.around[place] = behind * (heading != 0) | board.near[cell]
        straight += cell - here == heading
        behind, heading, here = board.near[here], cell - here, cell
        awkward += (heading != 1) & (heading != board.columns)
        place += 1
    board.holding[board.letters[last]] |= 1 << here
    board.between[last] = board.around[last] = behind
    board.cells[word], board.blocks[word], board.crossed[word] = cells | 1 << here, blocks, crossed
    board.awkward[word], board.straight[word] = awkward, straight


@helper
def shape_cost(board: Board, moved: int) -> int:
    """Bring the layout up to date with the moved words' routes, and price paths that keep C5."""
    staying = blocks = crossed = awkward = straight = 0
    for word in range(board.count):
        staying |= board.cells[word] * (~moved >> word & 1)
    for letter in range(64):
        board.holding[letter] = board.kept_holding[letter] & staying
    while moved:
        follow(board, lowest_bit(moved))
        moved = drop_lowest(moved, True)
    for word in range(board.count):
        crossed |= blocks & board.blocks[word] | board.crossed[word]
        blocks |= board.blocks[word]
        awkward += board.awkward[word]
        straight += board.straight[word]
    cells, edges = board.cells[0], board.within
    spans = (cells & edges[0] != 0) & (cells & edges[1] != 0) | (cells & edges[2] != 0) & (
        cells & edges[3] != 0
    )
    under, over = board.fewest_awkward - awkward, awkward - board.most_awkward
    off_band = under * (under > 0) + over * (over > 0)
    board.misshapen = off_band | crossed
    total = (
        off_band * PER_STEP_OFF_BAND
        + straight * board.per_straight
        + count_bits(crossed) * board.per_crossing
    )
    return total if spans else UNSOUND


@helper
def cost(board: Board, moved: int, suspects: int, per_contact: int, limit: int) -> int:
    """The cost of `route`, in which these words have moved. The reckoning stops once it is past the limit.

    A *contact* is a letter of another word that lies where a trace could turn off to it, or come in from it.
    Every second trace needs one, so their count leads towards sound boards from far away.
    """
    total = shape_cost(board, moved)
    if total > limit:
        return total
    faulty = culprits = changed = 0
    for letter in range(64):
        changed |= board.holding[letter] ^ board.kept_holding[letter]
    place = 0
    for word in range(board.count):
        others, end, stand_ins, contacts = ~board.cells[word], board.start[word + 1], 0, 0
        while place < end:
            alike = board.holding[board.letters[place]] & others
            stand_ins |= alike & board.between[place]
            contacts += count_bits(alike & board.around[place])
            place += 1
        stray = board.stray[word] = board.kept_stray[word] * (board.kept_stray[word] & changed == 0)
        lent = stand_ins | stray & others
        faulty |= (lent != 0) << word
        culprits |= lent
        faults = PER_STAND_IN * count_bits(stand_ins) + PER_FAULTY_WORD * (lent != 0)
        total += (board.urgency[word] * faults >> 8) + per_contact * contacts
    # Only now search, for the words that are not yet known to be faulty, the likeliest first.
    unknown = (1 << board.count) - 1 ^ faulty
    while unknown and total <= limit:
        word = lowest_bit(unknown & suspects or unknown)
        unknown ^= 1 << word
        stray = board.stray[word] = second_trace(board, word)
        faulty |= (stray != 0) << word
        culprits |= stray & ~board.cells[word]
        total += (stray != 0) * board.urgency[word] * PER_FAULTY_WORD >> 8
    board.faulty, board.culprits = faulty, culprits
    return total

"""The second stage: anneal a sketch until C4 holds and its awkward steps lie in the band.

The board stays covered throughout, and second traces are a cost and not a bar. So a word with many can be
brought down to none a move at a time, which sets of few letters need.
"""

from puzzles.games.jit import bare_kernel, helper, lowest_bit
from puzzles.games.jit_workspace import drop_lowest, roll, roll_below, row_of
from puzzles.games.strands.board import LAYOUT_SIZE, Board
from puzzles.games.strands.cells_kernel import any_of, open_board
from puzzles.games.strands.cost_kernel import UNSOUND, USUAL_URGENCY, cost
from puzzles.games.strands.moves_kernel import swap_ends, trade_cells, turn_round

# Chances, out of 256.
NEAR_A_FAULT, OF_THE_LENDER = 235, 120
TURNING, TRADING, FAR_SWAPPING = 85, 85, 12

EARLY_MOVES = 700
"""Most sets need fewer, and are served best by a cold search that ignores contacts."""
EARLY_HEAT, LATE_HEAT = 12, 33
"""A move that adds this much to the cost is kept half of the time."""
PER_CONTACT = 27
PER_CROSSING = 120
"""Late in a search paths may cross for a while, which lets words past each other."""
MOVES_PER_REVIEW = 64
MORE_URGENT = 96
"""What a faulty word gains at a review, where every word loses a sixteenth of its gains."""
PER_STRAIGHT = 12
CAREFUL_MOVES = 1_500
"""For so many, a repair that is to keep a sketch's looks leaves the spangram on its cells."""


@helper
def keep(board: Board, moved: int) -> None:
    """Make the layout the one that moves start from."""
    for number in range(LAYOUT_SIZE):
        board.kept_cells[number] = board.cells[number]
    for letter in range(64):
        board.kept_holding[letter] = board.holding[letter]
    for word in range(32):
        board.kept_stray[word] = board.stray[word]
    while moved:
        word, moved = lowest_bit(moved), drop_lowest(moved, True)
        place, last = board.start[word], board.start[word + 1] - 1
        loose = 1 << board.route[place] | 1 << board.route[last]
        reach = board.near[board.route[place]] | board.near[board.route[last]]
        board.owner[board.route[last]] = word
        while place < last:
            here, cell = board.route[place], board.route[place + 1]
            board.owner[here] = word
            loose |= (board.near[board.route[place - 1 & 63]] >> cell & 1) << here
            reach |= board.near[here] & board.near[cell]
            place += 1
        board.loose[word], board.reach[word] = loose, reach & ~board.cells[word]


@helper
def move(board: Board, faulty: int, culprits: int, pinned: bool) -> int:
    """Change a faulty word, or one that lends it a letter, or now and then any. Returns the words moved."""
    noise = roll(board)
    word = other = roll_below(board, board.count)
    if faulty and noise & 255 < NEAR_A_FAULT:
        word = (
            board.owner[any_of(board, culprits)]
            if noise >> 8 & 255 < OF_THE_LENDER
            else any_of(board, faulty)
        )
    kind = noise >> 16 & 255
    if kind < TURNING or (pinned and word == 0) or not board.reach[word]:
        return turn_round(board, word, noise >> 24 & 1 == 0) << word
    if kind < 256 - FAR_SWAPPING:
        other = board.owner[any_of(board, board.reach[word])]
    if other == word or (pinned and other == 0):
        return 0
    if kind < TURNING + TRADING:
        return trade_cells(board, word, other) * (1 << word | 1 << other)
    return swap_ends(board, word, other, noise >> 24) * (1 << word | 1 << other)


@helper
def anneal(board: Board, pinned: int, moves: int) -> int:
    """Try moves, and review the words' urgency now and then, so that others give way to a stubborn one."""
    faulty = culprits = current = per_contact = until_review = done = 0
    moved, heat = (1 << board.count) - 1, EARLY_HEAT
    while done < moves:
        done += 1
        if until_review:
            until_review -= 1
            moved = move(board, faulty, culprits, done < pinned)
            if not moved:
                for place in range(64):
                    board.route[place] = board.kept_route[place]
                continue
            noise = roll(board)
            limit = current + ((lowest_bit(noise) << 8 | noise >> 56 & 255) * heat >> 8)
        else:
            until_review, limit = MOVES_PER_REVIEW, UNSOUND - 1
            if done > EARLY_MOVES:
                heat, per_contact, board.per_crossing = LATE_HEAT, PER_CONTACT, PER_CROSSING
            for word in range(board.count):
                gains = board.urgency[word] - USUAL_URGENCY
                board.urgency[word] += (faulty >> word & 1) * MORE_URGENT - (gains >> 4)
        total = cost(board, moved, moved | faulty, per_contact, limit)
        if total > limit:
            for number in range(LAYOUT_SIZE):
                board.cells[number] = board.kept_cells[number]
        elif board.faulty or board.misshapen:
            keep(board, moved)
            current, faulty, culprits = total, board.faulty, board.culprits
        else:
            return done
        moved = 0
    return 0


@bare_kernel
def repair(
    memory: bytearray,
    letters: bytes,
    lengths: bytes,
    seed: int,
    sketch: bytearray,
    fewest: int,
    most: int,
    careful: bool,
    moves: int,
) -> int:
    """Leave a layout in `route` and return the moves that it took, or 0."""
    board = open_board(memory, letters, lengths, seed)
    board.fewest_awkward, board.most_awkward = fewest, most
    for place in range(64):
        board.route[place] = row_of(sketch)[place]
    for word in range(board.count):
        board.urgency[word], board.kept_stray[word] = USUAL_URGENCY, 0
    board.per_straight, board.per_crossing = PER_STRAIGHT * careful, UNSOUND
    return anneal(board, CAREFUL_MOVES * careful, moves)

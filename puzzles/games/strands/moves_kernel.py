"""Small changes to a covered board that keep every path whole and of its length.

Each reads `kept_route` and writes `route`, or returns False with `route` to be put back.
"""

from puzzles.games.jit import helper
from puzzles.games.jit_workspace import roll_below
from puzzles.games.strands.board import Board
from puzzles.games.strands.cells_kernel import any_of


@helper
def turn_round(board: Board, word: int, from_start: bool) -> bool:
    """Reverse a stretch of a path, or all of it."""
    first, last = board.start[word], board.start[word + 1] - 1
    begin = first + roll_below(board, last - first) * (not from_start)
    before = board.near[board.kept_route[begin - 1]] | -(begin == first)
    after, ends = board.near[board.kept_route[begin]], (before >> board.kept_route[last] & 1) << last
    for end in range(begin + 1, last):
        ends |= (before >> board.kept_route[end] & after >> board.kept_route[end + 1] & 1) << end
    if not ends:
        return False
    end = any_of(board, ends)
    for place in range(begin, end + 1):
        board.route[place] = board.kept_route[begin + end - place]
    return True


@helper
def joins(board: Board, word: int, end: int, way: int, count: int, cells: int) -> bool:
    """Whether the path goes on from one of these cells, after losing so many at an end."""
    whole = count == board.start[word + 1] - board.start[word]
    return whole | (board.near[board.kept_route[end + count * way & 63]] & cells != 0)  # type: ignore[no-any-return]


@helper
def take_end(board: Board, end: int, way: int, source: int, along: int, count: int) -> None:
    """Put another path's end in place of this one's, whichever way round it joins."""
    if (
        not board.near[board.kept_route[end + count * way & 63]]
        >> board.kept_route[source + (count - 1) * along]
        & 1
    ):
        source, along = source + (count - 1) * along, -along
    for step in range(count):
        board.route[end + step * way] = board.kept_route[source + step * along]


@helper
def swap_ends(board: Board, one: int, other: int, noise: int) -> bool:
    """Let two paths exchange as many cells, from either end of each."""
    x, x_way = board.start[one + (noise & 1)] - (noise & 1), 1 - 2 * (noise & 1)
    noise >>= 1
    y, y_way = board.start[other + (noise & 1)] - (noise & 1), 1 - 2 * (noise & 1)
    most, counts = board.start[one + 1] - board.start[one], 0
    if most > board.start[other + 1] - board.start[other]:
        most = board.start[other + 1] - board.start[other]
    for step in range(most):
        x_ends = 1 << board.kept_route[x] | 1 << board.kept_route[x + step * x_way]
        y_ends = 1 << board.kept_route[y] | 1 << board.kept_route[y + step * y_way]
        fits = joins(board, one, x, x_way, step + 1, y_ends) & joins(board, other, y, y_way, step + 1, x_ends)
        counts |= fits << step
    if not counts:
        return False
    count = any_of(board, counts) + 1
    take_end(board, x, x_way, y, y_way, count)
    take_end(board, y, y_way, x, x_way, count)
    return True


@helper
def replace_cell(board: Board, word: int, leaving: int, joining: int) -> bool:
    """Close a path over one of its cells, and lead it through another."""
    first, last = board.start[word], board.start[word + 1] - 1
    passed = touching = 0
    for place in range(first, last):
        passed |= board.kept_route[place] == leaving
        cell = board.route[place] = board.kept_route[place + passed]
        touching |= (board.near[joining] >> cell & 1) << place
    gaps = (touching | 1 << last) & (touching << 1 | 1 << first)
    if not gaps:
        return False
    gap = any_of(board, gaps)
    for place in range(gap, last + 1):
        board.route[place], joining = joining, board.route[place]
    return True


@helper
def trade_cells(board: Board, one: int, other: int) -> bool:
    """Let each of two paths give the other a cell."""
    gifts, returns = board.loose[one] & board.reach[other], board.loose[other] & board.reach[one]
    if not gifts or not returns:
        return False
    given, taken = any_of(board, gifts), any_of(board, returns)
    return replace_cell(board, one, given, taken) and replace_cell(board, other, taken, given)

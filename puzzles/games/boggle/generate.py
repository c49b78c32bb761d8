"""Plant a long word, search the other cells for a good board, and keep the best of many such boards."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzles.errors import InputError
from puzzles.games.boggle.assess import LEMMAS, TILES, VARIED_TILES, band
from puzzles.games.boggle.board import moves
from puzzles.games.boggle.listing import list_words
from puzzles.games.boggle.model import Options, Puzzle
from puzzles.games.boggle.rules import LONG_WORD
from puzzles.games.boggle.stock import LONG_WORD_GROUPS, LONGEST_PLANTED, Stock, stock_of
from puzzles.games.protocol import MANY_BANS, NoPuzzleError, Request, TooManyBansError
from puzzles.games.rng import Draw, Rng, any_bit, draws

STEPS_PER_FREE_CELL = 6
MOST_CLIMBS = 2
"""A board that is not valid after so many of those is given up."""
ROUNDS = ((3, 16), (7, 30), (20, 80))
"""One in so many of the candidates climbs on, the best, for so many more steps for each free cell."""
TOLERANCE = 80
SPARE_STEPS = 400_000
"""Boards that may be tried beyond those that the candidates need when every climb succeeds."""
SPARE_ONCE_FOUND = 100_000


class Candidate(NamedTuple):
    quality: int
    grid: tuple[tuple[str, ...], ...]


def generate(request: Request[Options]) -> Puzzle:
    options = request.options
    if request.words is not None:
        raise InputError(
            "boggle takes no word list: leave it out, or solve a board with `puzzles solve boggle`"
        )
    best = None
    if search := _Search.of(request):
        boards = list(islice(search.boards(), options.candidates))
        for one_in, steps in ROUNDS:
            boards.sort(key=_quality, reverse=True)
            boards = [
                search.climb(board.tiles.copy(), board.free, steps)
                for board in boards[: -(-options.candidates // one_in)]
            ]
        best = search.candidate(max(boards, key=_quality)) if boards else None
    if best is None and len(request.vocabulary.ruled_banned) >= MANY_BANS:
        raise TooManyBansError.of(f"{request.difficulty} boggle board", request.vocabulary)
    if best is None:
        raise NoPuzzleError(
            f"no {request.difficulty} {options.rows}×{options.columns} board found: try another size"
        )
    words = list_words(best.grid, request.vocabulary, options.min_length, options.crossing)
    return Puzzle(grid=best.grid, min_length=options.min_length, crossing=options.crossing, words=words)


def candidates(request: Request[Options]) -> Iterator[Candidate]:
    """Valid boards inside the band, each around its own long word, until the steps run out."""
    if search := _Search.of(request):
        yield from map(search.candidate, search.boards())


class _Board(NamedTuple):
    quality: int
    """Negative if the climb found no valid board."""
    tiles: NDArray[np.int64]
    free: NDArray[np.int64]
    """The cells that its long word leaves."""


_quality = attrgetter("quality")


class _Search:
    @classmethod
    def of(cls, request: Request[Options]) -> "_Search | None":
        """None if the editors' bans leave too few words."""
        options, vocabulary = request.options, request.vocabulary
        stock = stock_of(vocabulary, options.min_length, request.difficulty == "easy")
        cells, low = options.rows * options.columns, int(band(request.difficulty, options).low)
        long_words = np.flatnonzero(stock.long_lengths < cells)
        if not len(long_words) or len(stock.merit) < low:
            if len(vocabulary.ruled_banned) >= MANY_BANS:
                return None
            raise InputError(
                f"too few featured words for this board: it needs {low}, "
                f"with one of {LONG_WORD} to {min(LONGEST_PLANTED, cells - 1)} letters"
            )
        if (turn := request.turn) and len(long_words) >= LONG_WORD_GROUPS * options.candidates // 2:
            its_turn = stock.groups(turn.key)[long_words] == turn.group(LONG_WORD_GROUPS)
            long_words = long_words[its_turn] if its_turn.any() else long_words
        return cls(request, stock, long_words)

    def __init__(self, request: Request[Options], stock: Stock, long_words: NDArray[np.intp]) -> None:
        from puzzles.games.boggle import climb_kernel
        from puzzles.games.boggle.kernel import workspace
        from puzzles.games.jit import rng_state

        options, rng = request.options, Rng(request.seed)
        self._options, self._stock, self._long_words = options, stock, long_words
        low, high = map(int, band(request.difficulty, options))
        # Quality alone would put most days at the foot of the band.
        low += rng.below((high - low) * 2 // 3 + 1)
        aim = climb_kernel.Aim(low, high, LEMMAS, TILES, min(options.rows * options.columns, VARIED_TILES))
        allowed, any_moves = (moves(options.rows, options.columns, c).steps for c in (options.crossing, True))
        self._workspace = partial(workspace, len(stock.merit) + len(request.vocabulary.blocklist.blocked))
        words = stock.featured, stock.merit, stock.lemma, stock.blocked
        self._climb = partial(
            climb_kernel.climb, stock.bag, *words, allowed, any_moves, tuple(aim), rng_state(rng.bits())
        )
        self._draw = draws(rng.bits())

    def boards(self) -> Iterator[_Board]:
        options, stock, draw, bag = self._options, self._stock, self._draw, self._stock.bag.data
        plain, cells = moves(options.rows, options.columns, False), options.rows * options.columns
        near, claims = plain.near.tolist(), plain.claims.tolist()
        planned = options.candidates * cells * STEPS_PER_FREE_CELL
        steps_left = planned + SPARE_STEPS
        while steps_left > 0:
            word = list(
                filter(None, stock.long_words[self._long_words[draw() % len(self._long_words)]].tolist())
            )
            planted = dict(zip(_wander(len(word), near, claims, draw), word, strict=True))
            tiles = np.array([planted.get(cell) or bag[draw() % len(bag)] for cell in range(cells)], np.int64)
            free = np.array([cell for cell in range(cells) if cell not in planted], np.int64)
            for _ in range(MOST_CLIMBS):
                board = self.climb(tiles, free, STEPS_PER_FREE_CELL)
                steps_left -= STEPS_PER_FREE_CELL * len(free)
                if board.quality >= 0:
                    steps_left = min(steps_left, planned + SPARE_ONCE_FOUND)
                    yield board
                    break

    def climb(self, tiles: NDArray[np.int64], free: NDArray[np.int64], steps_per_cell: int) -> _Board:
        best = tiles.copy()
        return _Board(
            self._climb(self._workspace().memory, tiles, best, free, steps_per_cell * len(free), TOLERANCE),
            best,
            free,
        )

    def candidate(self, board: _Board) -> Candidate:
        rows = board.tiles.reshape(self._options.rows, -1).tolist()
        return Candidate(board.quality, tuple(tuple(map(self._stock.tiles.__getitem__, row)) for row in rows))


def _wander(length: int, near: list[int], claims: list[list[int]], draw: Draw) -> list[int]:
    """A random path of so many cells. Every board has one, since a path can sweep it row by row."""

    def extend(path: list[int], claimed: int) -> list[int]:
        if len(path) == length:
            return path
        untried = near[path[-1]] & ~claimed
        while untried:
            untried ^= 1 << (cell := any_bit(untried, draw))
            claim = claims[path[-1]][cell]
            if not claimed & claim and (whole := extend([*path, cell], claimed | claim)):
                return whole
        return []

    start = draw() % len(near)
    return extend([start], 1 << start)

"""Plant a long word, search the other cells for a good board, and keep the best of many such boards."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from puzzles.errors import InputError
from puzzles.games.boggle.assess import LEMMAS, TILES, VARIED_TILES, band
from puzzles.games.boggle.board import Moves, moves
from puzzles.games.boggle.listing import list_words
from puzzles.games.boggle.model import Options, Puzzle
from puzzles.games.boggle.rules import LONG_WORD
from puzzles.games.boggle.stock import LONGEST_PLANTED, stock_of
from puzzles.games.protocol import MANY_BANS, NoPuzzleError, Request, TooManyBansError
from puzzles.games.rng import Rng

STEPS_PER_FREE_CELL = 40
SPARE_STEPS = 400_000
"""Boards that may be tried beyond those that the candidates need when every climb succeeds."""
SPARE_ONCE_FOUND = 100_000
LONG_WORD_GROUPS = 16
"""Long words take turns, so that none is planted twice within so many days."""


class Candidate(NamedTuple):
    quality: int
    grid: tuple[tuple[str, ...], ...]


def generate(request: Request[Options]) -> Puzzle:
    options = request.options
    if request.words is not None:
        raise InputError(
            "boggle takes no word list: leave it out, or solve a board with `puzzles solve boggle`"
        )
    best = max(islice(candidates(request), options.candidates), default=None)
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
    options, vocabulary, rng = request.options, request.vocabulary, Rng(request.seed)
    stock = stock_of(vocabulary, options.min_length, request.difficulty == "easy")
    cells = options.rows * options.columns
    long_words = [word for word in stock.long_words if len(word) < cells]
    low, high = map(int, band(request.difficulty, options))
    if not long_words or len(stock.merit) < low:
        if len(vocabulary.ruled_banned) >= MANY_BANS:
            return
        raise InputError(
            f"too few featured words for this board: it needs {low}, "
            f"with one of {LONG_WORD} to {min(LONGEST_PLANTED, cells - 1)} letters"
        )

    from puzzles.games.boggle.climb_kernel import NO_BOARD, Aim, climb
    from puzzles.games.boggle.kernel import workspace
    from puzzles.games.jit import rng_state

    # Quality alone would put most days at the foot of the band.
    aim = Aim(low + rng.below((high - low) * 2 // 3 + 1), high, LEMMAS, TILES, min(cells, VARIED_TILES))
    allowed, any_moves = (moves(options.rows, options.columns, c) for c in (options.crossing, True))
    words = stock.featured, stock.merit, stock.lemma, vocabulary.blocked_trie
    work, state = workspace(len(stock.merit) + len(vocabulary.blocklist.blocked)), rng_state(rng.bits())
    planned = options.candidates * cells * STEPS_PER_FREE_CELL
    steps_left = planned + SPARE_STEPS
    if (turn := request.turn) and len(long_words) >= LONG_WORD_GROUPS * options.candidates // 2:
        long_words = [word for word in long_words if turn.holds(str(word), LONG_WORD_GROUPS)] or long_words
    while steps_left > 0:
        word = rng.choice(long_words)
        path = _wander(len(word), moves(options.rows, options.columns, False), rng)
        tiles = stock.bag[[rng.below(len(stock.bag)) for _ in range(cells)]]
        tiles[path] = word
        free = np.array([cell for cell in range(cells) if cell not in path], np.int64)
        steps = STEPS_PER_FREE_CELL * len(free)
        steps_left -= steps
        quality = climb(tiles, free, stock.bag, *words, allowed, any_moves, aim, steps, work, state)
        if quality != NO_BOARD:
            steps_left = min(steps_left, planned + SPARE_ONCE_FOUND)
            rows = tiles.reshape(options.rows, -1).tolist()
            yield Candidate(quality, tuple(tuple(stock.tiles[tile] for tile in row) for row in rows))


def _wander(length: int, allowed: Moves, rng: Rng) -> list[int]:
    """A random path of so many cells. Every board has one, since a path can sweep it row by row."""
    cells = range(len(allowed.near))

    def extend(path: list[int], claims: int) -> list[int]:
        if len(path) == length:
            return path
        near = allowed.near.item(path[-1])
        for cell in rng.shuffled(cell for cell in cells if near >> cell & 1):
            claim = allowed.claims.item(path[-1], cell)
            if not claims & claim and (whole := extend([*path, cell], claims | claim)):
                return whole
        return []

    start = rng.choice(cells)
    return extend([start], 1 << start)

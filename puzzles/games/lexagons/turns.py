"""Which starts and ten-point words a day may use, so that days differ with no look at each other."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from puzzles.games.lexagons.stock import Start, Stock
from puzzles.games.lexagons.tables import WIDTH
from puzzles.games.rng import Turn, groups_of

START_GROUPS = 8
"""Starts take turns by the day, so none comes twice within a week."""
TOP_GROUPS = 4
"""Ten-point words take turns by the round of starts, so none comes twice within 31 days."""
_NO_TURN = Turn(0, 0)


@lru_cache(maxsize=16)
def _start_groups(stock: Stock, key: int) -> NDArray[np.int64]:
    return np.array(groups_of(key, stock.start_letters, START_GROUPS), np.int64)


@lru_cache(maxsize=512)
def _starts(stock: Stock, lengths: range, key: int, one_in: int, group: int) -> tuple[list[int], set[str]]:
    copies = stock.copies(lengths)
    if one_in > 1:
        copies = copies * (_start_groups(stock, key) % one_in == group)
    numbers = np.flatnonzero(copies)
    letters = set(map(stock.start_letters.__getitem__, numbers.tolist()))
    return np.repeat(numbers, copies[numbers]).tolist(), letters


class Allowance:
    """What one day may use: one in so many starts, and perhaps only the ten-point words of its turn."""

    def __init__(self, stock: Stock, turn: Turn = _NO_TURN, one_in: int = 1, any_top: bool = True) -> None:
        self._stock, self._turn = stock, (turn.key, one_in, turn.group(one_in))
        # The key picks two of the goals' lots, and the group says whether a word is in or out of each.
        group, (one, step) = turn.group(TOP_GROUPS, START_GROUPS), divmod(turn.key, WIDTH - 1)
        self._lots = None if any_top else (one % WIDTH, -(group & 1), (one + step + 1) % WIDTH, -(group >> 1))

    def tops(self, start: Start) -> int:
        """Its goals that may score ten points."""
        if not self._lots:
            return -1
        one, out_of_one, other, out_of_other = self._lots
        return (start.lots[one] ^ out_of_one) & (start.lots[other] ^ out_of_other)

    def starts(self, lengths: range) -> tuple[list[int], set[str]]:
        """The starts to draw from, of which the richer come several times, and their letters."""
        return _starts(self._stock, lengths, *self._turn)


def allowances(stock: Stock, turn: Turn | None) -> Iterator[Allowance]:
    """The day's own, and then what to fall back on where words are scarce."""
    if turn:
        yield Allowance(stock, turn, START_GROUPS, any_top=False)
        yield Allowance(stock, turn, START_GROUPS)
        yield Allowance(stock, turn, 2)  # still never the group of the day before or after
    yield Allowance(stock)

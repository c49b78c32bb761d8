"""Which starts and ten-point words a day may use, so that days differ with no look at each other."""

import hashlib
from collections.abc import Callable, Iterator
from functools import lru_cache, partial

import numpy as np

from puzzles.games.lexagons.stock import Stock
from puzzles.games.rng import Turn, groups_of

START_GROUPS = 8
"""Starts take turns by the day, so none comes twice within a week."""
TOP_GROUPS = 4
"""Ten-point words take turns by the round of starts, so none comes twice within 31 days."""
_NO_TURN = Turn(0, 0)


class _Groups:
    """The groups of one series. A word's is worked out when a level first considers it."""

    def __init__(self, stock: Stock, key: int) -> None:
        self._stock = stock
        self.of_starts = np.array(groups_of(key, stock.start_letters, START_GROUPS), np.int64)
        self._hasher = hashlib.blake2b(digest_size=8, key=key.to_bytes(8, "big"))
        self._of_goals = [(0,) * (TOP_GROUPS + 1)] * len(stock.start_letters)
        """By start: the goals of each group, and then those of any."""

    def among(self, group: int, start: int, goals: int) -> int:
        known = self._of_goals[start]
        if unknown := goals ^ goals & known[-1]:
            sets, words, new_hasher = list(known), self._stock.start(start).words, self._hasher.copy
            sets[-1] |= unknown
            while unknown:  # as `groups_of`, which would double the cost for a few words at a time
                goal, hasher = unknown.bit_length() - 1, new_hasher()
                hasher.update(words[goal].encode())
                unknown ^= (own := 1 << goal)
                sets[hasher.digest()[-1] % TOP_GROUPS] |= own
            known = self._of_goals[start] = tuple(sets)
        return goals & known[group]


_groups = lru_cache(maxsize=16)(_Groups)


@lru_cache(maxsize=512)
def _starts(stock: Stock, lengths: range, key: int, one_in: int, group: int) -> tuple[list[int], set[str]]:
    copies = stock.copies(lengths)
    if one_in > 1:
        copies = copies * (_groups(stock, key).of_starts % one_in == group)
    numbers = np.flatnonzero(copies)
    letters = set(map(stock.start_letters.__getitem__, numbers.tolist()))
    return np.repeat(numbers, copies[numbers]).tolist(), letters


class Allowance:
    """What one day may use: one in so many starts, and perhaps only the ten-point words of its turn."""

    def __init__(self, stock: Stock, turn: Turn = _NO_TURN, one_in: int = 1, any_top: bool = True) -> None:
        self._stock, self._turn = stock, (turn.key, one_in, turn.group(one_in))
        self.tops: Callable[[int, int], int] = lambda start, goals: goals
        """Those of a start's goals that may score ten points."""
        if not any_top:
            self.tops = partial(_groups(stock, turn.key).among, turn.group(TOP_GROUPS, START_GROUPS))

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

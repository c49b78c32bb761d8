"""The project's own random numbers: the same on every platform and in every version of Python.

The generator is SplitMix64. `puzzles.games.jit` has its twin for kernels.
"""

import datetime as dt
import hashlib
import hmac
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple, TypeVar

T = TypeVar("T")

MASK = (1 << 64) - 1
GAMMA = 0x9E3779B97F4A7C15
MIX_1 = 0xBF58476D1CE4E5B9
MIX_2 = 0x94D049BB133111EB


def keyed_seed(secret: str, *parts: object) -> int:
    """A 64-bit seed that nobody without the secret can foresee."""
    digest = hmac.digest(secret.encode(), "\n".join(map(str, parts)).encode(), hashlib.sha256)
    return int.from_bytes(digest[:8], "big")


def day_seed(secret: str, game: str, language: str, date: dt.date, attempt: int) -> int:
    return keyed_seed(secret, game, language, date.isoformat(), attempt)


class Turn(NamedTuple):
    """A day's place in a keyed rotation. Days take turns at what there is, so none need know of another."""

    key: int
    """The same for every day and attempt of a series."""
    day: int

    def holds(self, item: str, groups: int, days_each: int = 1) -> bool:
        """Whether the item's group, one of so many, has its turn. A turn lasts `days_each` days."""
        digest = hashlib.blake2b(item.encode(), digest_size=8, key=self.key.to_bytes(8, "big")).digest()
        return (int.from_bytes(digest, "big") - self.day // days_each) % groups == 0


def day_turn(secret: str, game: str, language: str, date: dt.date) -> Turn:
    return Turn(keyed_seed(secret, "turn", game, language), date.toordinal())


class Rng:
    def __init__(self, seed: int) -> None:
        self._state = seed & MASK

    def bits(self) -> int:
        """The next 64 random bits, which also serve as a seed for a kernel or another Rng."""
        self._state = mixed = (self._state + GAMMA) & MASK
        mixed = (mixed ^ mixed >> 30) * MIX_1 & MASK
        mixed = (mixed ^ mixed >> 27) * MIX_2 & MASK
        return mixed ^ mixed >> 31

    def below(self, bound: int) -> int:
        """A number from 0 up to, but not including, `bound`."""
        return self.bits() * bound >> 64

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def weighted(self, items: Sequence[T], weights: Iterable[int]) -> T:
        totals = list(accumulate(weights))
        return items[bisect_right(totals, self.below(totals[-1]))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """A shuffled copy. Sort a set first: its order changes between runs."""
        result = list(items)
        for last in range(len(result) - 1, 0, -1):
            other = self.below(last + 1)
            result[last], result[other] = result[other], result[last]
        return result

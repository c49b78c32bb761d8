"""The project's own random numbers: the same on every platform and in every version of Python.

The generator is SplitMix64. `puzzles.games.jit` has its twin for kernels.
"""

import datetime as dt
import hashlib
import hmac
from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, chain, count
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
        return groups_of(self.key, [item], groups) == [self.group(groups, days_each)]

    def group(self, groups: int, days_each: int = 1) -> int:
        """The group whose turn it is."""
        return self.day // days_each % groups


def groups_of(key: int, items: Iterable[str], groups: int) -> list[int]:
    """The group of each item, one of so many, in the rotation with this key."""
    keyed, found = hashlib.blake2b(digest_size=8, key=key.to_bytes(8, "big")), []
    for item in items:
        hashed = keyed.copy()
        hashed.update(item.encode())
        found.append(int.from_bytes(hashed.digest(), "big") % groups)
    return found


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


Draw = Callable[[], int]
"""Gives 30 random bits, so `draw() % bound` is even enough for any bound in the thousands."""
_DRAWS_AT_ONCE = 1024


def draws(seed: int) -> Draw:
    """The top 30 bits of each number of `Rng(seed)`, worked out in bulk: a tenth of the cost of `below`."""
    import numpy as np

    steps = np.arange(1, _DRAWS_AT_ONCE + 1, dtype=np.uint64) * np.uint64(GAMMA)

    def block(number: int) -> list[int]:
        mixed = steps + np.uint64((seed + number * _DRAWS_AT_ONCE * GAMMA) & MASK)
        mixed = (mixed ^ mixed >> np.uint64(30)) * np.uint64(MIX_1)
        mixed = (mixed ^ mixed >> np.uint64(27)) * np.uint64(MIX_2)
        numbers: list[int] = ((mixed ^ mixed >> np.uint64(31)) >> np.uint64(34)).tolist()
        return numbers

    return chain.from_iterable(map(block, count())).__next__


def any_bit(bits: int, draw: Draw) -> int:
    """The position of one of the set bits, each as likely as another."""
    if (total := bits.bit_count()) == 1:
        return bits.bit_length() - 1
    skipped, offset = draw() % total, 0
    while skipped > 8:
        half = bits.bit_length() // 2
        lower = bits & (1 << half) - 1
        if (fewer := lower.bit_count()) > skipped:
            bits = lower
        else:
            bits, offset, skipped = bits >> half, offset + half, skipped - fewer
    while skipped:
        bits &= bits - 1
        skipped -= 1
    return offset + (bits ^ bits - 1).bit_length() - 1

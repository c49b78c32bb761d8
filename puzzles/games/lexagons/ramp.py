"""How much each level asks, by its number, its mode and the day's difficulty."""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

from puzzles.games.lexagons.model import LEVELS, Mode
from puzzles.games.protocol import DIFFICULTIES, Band, Difficulty

START_LENGTH = 3
"""The same on every level, so that different starts never lead to the same word."""
SPARE_LETTERS = 3
"""How far past `min_length` a word may run."""

BANDS: dict[Difficulty, Band] = {"easy": Band(42, 53), "medium": Band(56, 67), "hard": Band(71, 84)}
"""In wrong guesses: see `assess.wrong_guesses`."""


class Demands(NamedTuple):
    min_length: int
    trick_share: Fraction
    least_centizipf: int
    """No word of the level is rarer, unless children know it."""
    most_words: int
    most_picks: int
    plain: bool = False
    """Whether one of its words should be known even to children, where the start has such a word."""

    @property
    def lengths(self) -> range:
        return range(self.min_length, self.min_length + SPARE_LETTERS + 1)

    def for_length(self, min_length: int) -> "Demands":
        return self._replace(min_length=min_length, most_picks=_most_picks(min_length))


class _Ramp(NamedTuple):
    """A mode on an easy day. The pairs are for the first level and the last."""

    min_length: tuple[int, int]
    trick_percent: tuple[int, int]
    least_centizipf: int
    most_words: int


_RAMPS: dict[Mode, _Ramp] = {
    "chilled": _Ramp((5, 6), (36, 47), 280, 6),
    "regular": _Ramp((6, 8), (45, 56), 210, 7),
    "fiendish": _Ramp((7, 9), (54, 63), 140, 7),
}
_RARER = 20
LEAST_CENTIZIPFS = [
    ramp.least_centizipf - _RARER * harder for ramp in _RAMPS.values() for harder in range(len(DIFFICULTIES))
]


@cache
def demands(mode: Mode, number: int, difficulty: Difficulty) -> Demands:
    """Each step in difficulty adds a letter by the last level, more tricks throughout, and rarer words."""
    ramp, harder = _RAMPS[mode], DIFFICULTIES.index(difficulty)
    progress = Fraction(number - 1, LEVELS - 1)
    shortest, longest = ramp.min_length
    fewest, most = ramp.trick_percent
    min_length = round(shortest + (longest + harder - shortest) * progress)
    return Demands(
        min_length=min_length,
        trick_share=(fewest + (most - fewest) * progress + 5 * harder) / 100,
        least_centizipf=ramp.least_centizipf - _RARER * harder,
        most_words=ramp.most_words,
        most_picks=_most_picks(min_length),
        plain=difficulty == "easy",
    )


def _most_picks(min_length: int) -> int:
    return 3 if min_length <= 7 else 4

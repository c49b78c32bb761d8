"""The limits and the scoring, which the solver, the generator and the checker all go by."""

from puzzles.words.language import Language

MOST_SIDE = 6
LONGEST_TILE = 3
SHORTEST_WORD = 3
LONG_WORD = 8
"""Every puzzle has a required word of this many letters or more."""

POINTS = (0, 0, 0, 1, 1, 2, 3, 5, 11)
"""By length. The last holds for every longer word."""


def points(word: str) -> int:
    """Letters count, not tiles: QUIT on three tiles has four."""
    return POINTS[len(word) if len(word) < len(POINTS) else -1]


def tiles_of(language: Language) -> tuple[str, ...]:
    """The language's letters and digraphs. QU stands in place of Q."""
    return language.tiles

"""The word search document and its settings."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field, StrictBool

from puzzles.games.grid import MOST_SIDE, Grid, PlacedWord
from puzzles.games.protocol import Difficulty, Model, Options
from puzzles.games.standards import Overruled

SHORTEST_WORD = 3
MOST_WORDS = 200
LONGEST_CLUE = 500
LEAST_SIDE = 5

LEAST_COVER, MOST_COVER = 27, 33
"""The percentage of the cells that words cover in dictionary mode."""
LEAST_CROSSING = 60
"""The percentage of the words that cross another in dictionary mode."""

Direction = Literal["E", "SE", "S", "SW", "W", "NW", "N", "NE"]
STEPS: dict[Direction, tuple[int, int]] = {
    "E": (0, 1),
    "SE": (1, 1),
    "S": (1, 0),
    "SW": (1, -1),
    "W": (0, -1),
    "NW": (-1, -1),
    "N": (-1, 0),
    "NE": (-1, 1),
}
COMPASS = tuple(STEPS)
"""Clockwise, so that opposite directions are four apart."""


def _clockwise(directions: tuple[Direction, ...]) -> tuple[Direction, ...]:
    return tuple(direction for direction in COMPASS if direction in directions)


Directions = Annotated[tuple[Direction, ...], Field(min_length=1, max_length=8), AfterValidator(_clockwise)]


class WordSearch(Model):
    grid: Grid = Field(description="Rows of single letters.")
    theme: str | None = Field(
        max_length=LONGEST_CLUE,
        description="The clue. Null in dictionary mode, and empty for a given list that has no clue.",
    )
    words: tuple[PlacedWord, ...] = Field(
        min_length=1, max_length=MOST_WORDS, description="The words to find, in the order to list them."
    )
    directions: Directions = Field(
        COMPASS, description="The compass directions that words may run in: E is rightwards, S downwards."
    )
    nesting: StrictBool = Field(
        False,
        exclude_if=lambda nesting: not nesting,
        description="Only in a typed list: a word also reads inside a longer one, where it does not count.",
    )
    overruled: Overruled = ()


class WordSearchOptions(Options):
    mode: Literal["mixed", "themed", "dictionary"] = Field(
        "mixed", description="Where words come from. Mixed is dictionary on hard days and themed on others."
    )
    rows: int = Field(15, ge=LEAST_SIDE, le=MOST_SIDE, description="The grid's height.")
    columns: int = Field(15, ge=LEAST_SIDE, le=MOST_SIDE, description="The grid's width.")
    theme_words: int = Field(20, ge=4, le=MOST_WORDS, description="The most words to take from a theme.")
    easy_directions: Directions = Field(("E", "SE", "S"), description="Where words run on easy days.")
    medium_directions: Directions = Field(
        ("E", "SE", "S", "W", "N", "NE"), description="Where words run on medium days."
    )
    hard_directions: Directions = Field(COMPASS, description="Where words run on hard days.")
    candidates: int = Field(100, ge=1, le=10_000, description="How many layouts to choose the best from.")

    @property
    def cells(self) -> int:
        return self.rows * self.columns

    def directions(self, difficulty: Difficulty) -> tuple[Direction, ...]:
        by_day = {
            "easy": self.easy_directions,
            "medium": self.medium_directions,
            "hard": self.hard_directions,
        }
        return by_day[difficulty]

    def longest_word(self, difficulty: Difficulty) -> int:
        """The most letters that fit along one of the day's directions."""
        return max(
            min(self.rows if down else MOST_SIDE, self.columns if across else MOST_SIDE)
            for down, across in map(STEPS.__getitem__, self.directions(difficulty))
        )

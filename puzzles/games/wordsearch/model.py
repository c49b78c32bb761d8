"""The word search document and its settings."""

from functools import lru_cache
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, StrictBool, model_validator

from puzzles.games.editing import Respelled
from puzzles.games.grid import MOST_SIDE, Cell, Grid, PlacedWord
from puzzles.games.protocol import Difficulty, Model, Options
from puzzles.games.standards import Overruled
from puzzles.games.wordsearch.board import SHAPES, longest_line, outside_of, read_drawing

SHORTEST_WORD = 3
MOST_WORDS = 200
LONGEST_CLUE = 500
LONGEST_MESSAGE = 200
LEAST_SIDE = 5
LEAST_INSIDE = 12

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
    return tuple(filter(directions.__contains__, COMPASS))


Directions = Annotated[tuple[Direction, ...], Field(min_length=1, max_length=8), AfterValidator(_clockwise)]


Cells = Annotated[tuple[Cell, ...], Field(max_length=MOST_SIDE * MOST_SIDE)]


class Message(Model):
    text: str = Field(min_length=1, max_length=LONGEST_MESSAGE, description="The message as it is written.")
    letters: str = Field(
        min_length=1, max_length=3 * LONGEST_MESSAGE, description="Its letters, folded as on the board."
    )
    cells: Cells = Field(description="The cell of each letter: the first unused ones inside the shape.")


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
    outside: Cells = Field(
        (),
        exclude_if=lambda cells: not cells,
        description="The cells to leave blank. They hold filler in `grid`.",
    )
    message: Message | None = Field(
        None, exclude_if=lambda message: message is None, description="What the unused letters spell."
    )
    nesting: StrictBool = Field(
        False,
        exclude_if=lambda nesting: not nesting,
        description="Only in a typed list: a word also reads inside a longer one, where it does not count.",
    )
    respelled: Respelled = ()
    overruled: Overruled = ()

    @property
    def inside(self) -> list[Cell]:
        """The cells of the shape, in reading order."""
        outside = set(self.outside)
        return [(r, c) for r, row in enumerate(self.grid) for c in range(len(row)) if (r, c) not in outside]

    @property
    def unused(self) -> list[Cell]:
        """Those of them that no word takes."""
        used = {cell for entry in self.words for cell in entry.path}
        return [cell for cell in self.inside if cell not in used]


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
    shape: str | None = Field(
        None,
        exclude_if=lambda shape: shape is None,
        examples=["heart"],
        description=f"The grid's outline: {', '.join(SHAPES)}, or rows of # (inside) and . (outside).",
    )

    @model_validator(mode="before")
    @classmethod
    def _sized_as_drawn(cls, values: Any) -> Any:
        """A drawing has a mark for each cell, unless `rows` and `columns` stretch it."""
        if not isinstance(values, dict) or not isinstance(shape := values.get("shape"), str):
            return values
        if shape.strip().lower() in SHAPES:
            return values | {"shape": shape.strip().lower()}
        drawing = read_drawing(shape) or [[]]
        times = -(-LEAST_SIDE // min(len(drawing), len(drawing[0])))
        rows, columns = (min(times * side, MOST_SIDE) for side in (len(drawing), len(drawing[0])))
        return {"rows": rows, "columns": columns} | values

    @model_validator(mode="after")
    def _has_room(self) -> Self:
        if self.cells < LEAST_INSIDE:
            raise ValueError(
                f"the shape has {self.cells} cells on a {self.rows}×{self.columns} grid, and needs "
                f"{LEAST_INSIDE} or more: raise `rows` and `columns`"
            )
        return self

    @property
    def outside(self) -> frozenset[Cell]:
        return outside_of(self.shape, self.rows, self.columns)

    @property
    def cells(self) -> int:
        """How many are inside the shape."""
        return self.rows * self.columns - len(self.outside)

    @property
    def size_is_free(self) -> bool:
        """Whether nobody has set a size, so that a message or a shape may choose one."""
        return self.model_fields_set.isdisjoint(("rows", "columns"))

    def resized(self, rows: int, columns: int) -> Self:
        return self.model_copy(update={"rows": rows, "columns": columns})

    def directions(self, difficulty: Difficulty) -> tuple[Direction, ...]:
        by_day = {
            "easy": self.easy_directions,
            "medium": self.medium_directions,
            "hard": self.hard_directions,
        }
        return by_day[difficulty]

    def longest_word(self, difficulty: Difficulty) -> int:
        """The most letters that fit along one of the day's directions."""
        return _longest_word(self.shape, self.rows, self.columns, self.directions(difficulty))


@lru_cache(maxsize=64)
def _longest_word(shape: str | None, rows: int, columns: int, directions: tuple[Direction, ...]) -> int:
    return max(longest_line(shape, rows, columns, STEPS[way]) for way in directions)

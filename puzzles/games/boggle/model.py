"""The puzzle as it is published, and the game's settings."""

from typing import Annotated

from pydantic import AfterValidator, Field, StrictBool, StrictInt

from puzzles.games import protocol
from puzzles.games.boggle.board import shape
from puzzles.games.boggle.rules import LONG_WORD, MOST_SIDE, SHORTEST_WORD
from puzzles.games.grid import PlacedWord, Tile
from puzzles.games.standards import Overruled, Removed

MOST_WORDS = 10_000

_Row = Annotated[tuple[Tile, ...], Field(min_length=1, max_length=MOST_SIDE)]


def _even(rows: tuple[_Row, ...]) -> tuple[_Row, ...]:
    shape(rows)
    return rows


class Found(PlacedWord):
    points: StrictInt = Field(ge=0, description="1, 1, 2, 3 or 5 for 3 to 7 letters, and 11 for more.")
    paths: StrictInt = Field(ge=1, description="How many paths spell it. `path` is one of them.")


class Entry(Found):
    rarity: float = Field(ge=0, le=1, description="From 0 (commonest) to 1 (rarest).")
    required: StrictBool = Field(description="Whether a player needs it to finish. The rest are bonus words.")


class Puzzle(protocol.Model):
    grid: Annotated[tuple[_Row, ...], AfterValidator(_even)] = Field(
        min_length=1,
        max_length=MOST_SIDE,
        description="Rows of tiles. A tile may have several letters, as QU.",
    )
    min_length: StrictInt = Field(
        ge=SHORTEST_WORD, le=LONG_WORD, description="The fewest letters, not tiles, in a word."
    )
    crossing: StrictBool = Field(description="Whether a path may cross itself.")
    words: tuple[Entry, ...] = Field(max_length=MOST_WORDS, description="Every accepted word on the board.")
    removed: Removed = ()
    overruled: Overruled = ()

    @property
    def required(self) -> list[Entry]:
        return [entry for entry in self.words if entry.required]


class Options(protocol.Options):
    rows: int = Field(4, ge=3, le=MOST_SIDE, description="The board's height.")
    columns: int = Field(4, ge=3, le=MOST_SIDE, description="The board's width.")
    min_length: int = Field(
        SHORTEST_WORD, ge=SHORTEST_WORD, le=4, description="The fewest letters in a word."
    )
    crossing: bool = Field(False, description="Let a path cross itself, as the boxed game does.")
    candidates: int = Field(20, ge=1, le=1000, description="How many valid boards to choose among.")

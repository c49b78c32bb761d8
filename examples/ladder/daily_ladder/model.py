"""The ladder's document, its settings and its difficulties."""

from pydantic import Field

from puzzles.games.grid import Letters, WordEntry
from puzzles.games.protocol import Band, Model, Options

STEPS = {"easy": Band(3, 4), "medium": Band(5, 5), "hard": Band(6, 7)}


class Ladder(Model):
    rungs: tuple[WordEntry, ...] = Field(
        min_length=3, max_length=20, description="A shortest ladder, from the start to the goal."
    )
    words: tuple[Letters, ...] = Field(
        max_length=50_000, description="Every word that a player may step on, commonest first."
    )

    @property
    def par(self) -> int:
        return len(self.rungs) - 1


class LadderOptions(Options):
    length: int = Field(4, ge=3, le=5, description="The letters in each word.")
    candidates: int = Field(10, ge=1, le=100, description="How many ladders to choose the best from.")

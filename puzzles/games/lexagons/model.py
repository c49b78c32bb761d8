"""A day of lexagons as it is published, and the game's settings."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated, Literal, NamedTuple, get_args

from pydantic import Field, StrictInt

from puzzles.games import protocol
from puzzles.games.grid import LONGEST_WORD, Letters, WordEntry
from puzzles.games.standards import Overruled

Mode = Literal["chilled", "regular", "fiendish"]
MODES: tuple[Mode, ...] = get_args(Mode)
LEVELS = 10
LONGEST_CHUNK = 3
MOST_CHUNKS = 6
"""One for each side of a hexagon."""
MOST_OFFERS = 100
MOST_WORDS = 100
TOP_POINTS = 10

Chunk = Annotated[str, Field(min_length=1, max_length=LONGEST_CHUNK)]
Chunks = Annotated[tuple[Chunk, ...], Field(min_length=1, max_length=MOST_CHUNKS)]


def level_name(mode: Mode, number: int) -> str:
    return f"Level {number} of {mode}"


class Offer(NamedTuple):
    true: list[str]
    tricks: list[str]


class ScoredWord(WordEntry):
    rarity: float = Field(ge=0, le=1, description="From 0 (commonest) to 1 (rarest).")
    points: StrictInt = Field(ge=1, le=TOP_POINTS, description="10 for the level's rarest word, down to 1.")


class Level(protocol.Model):
    start: Letters = Field(description="The letters that the player begins with.")
    min_length: StrictInt = Field(ge=1, le=LONGEST_WORD, description="A shorter word does not win.")
    choices: dict[Letters, Chunks] = Field(
        max_length=MOST_OFFERS,
        description="The letters so far, mapped to the chunks then offered, in the order to show them.",
    )
    words: tuple[ScoredWord, ...] = Field(
        max_length=MOST_WORDS,
        description="Reaching one wins. Letters that are neither here nor in `choices` are a trick.",
    )

    @property
    def wins(self) -> dict[str, ScoredWord]:
        return {entry.word: entry for entry in self.words}

    def offers(self) -> dict[str, Offer]:
        """Each offer, sorted into true chunks and tricks. An offer comes before those that it leads to."""
        choices, wins, offers = self.choices, self.wins, {}
        for letters in sorted(sorted(choices), key=len):
            true, tricks = offers[letters] = tuple.__new__(Offer, ([], []))  # half the cost of Offer()
            for chunk in choices[letters]:
                (true if (grown := letters + chunk) in choices or grown in wins else tricks).append(chunk)
        return offers

    def trick_share(self) -> Fraction:
        """The share of all the chunks on offer that are tricks."""
        return trick_share(self.offers())


def trick_share(offers: dict[str, Offer]) -> Fraction:
    tricks = chunks = 0
    for offer in offers.values():
        tricks, chunks = tricks + len(offer.tricks), chunks + len(offer.true) + len(offer.tricks)
    return Fraction(tricks, chunks or 1)


Levels = Annotated[tuple[Level, ...], Field(min_length=LEVELS, max_length=LEVELS)]


class Puzzle(protocol.Model):
    modes: dict[Mode, Levels] = Field(
        min_length=len(MODES), description="Each mode's ten levels, in the order of play."
    )
    overruled: Overruled = ()

    def levels(self) -> Iterator[tuple[Mode, int, Level]]:
        """Every level, with its mode and its number from 1."""
        for mode in MODES:
            for number, level in enumerate(self.modes[mode], 1):
                yield mode, number, level


class Options(protocol.Options):
    candidates: int = Field(5, ge=1, le=200, description="Trees grown for each level; the best is kept.")

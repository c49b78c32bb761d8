"""How hard and how good a word search is."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from puzzles.games.evidence import rarest_first
from puzzles.games.grid import Cell
from puzzles.games.protocol import Band, Difficulty, Evidence
from puzzles.games.wordsearch.model import Direction, WordSearch, WordSearchOptions
from puzzles.games.wordsearch.reading import Answers, Lines, direction_counts
from puzzles.words.vocabulary import Vocabulary

EFFORT: dict[Direction, int] = {"E": 0, "S": 0, "SE": 1, "NE": 1, "W": 2, "N": 2, "SW": 3, "NW": 3}
"""One point for a diagonal, and two for reading backwards."""
SHORTEST_MISS, LONGEST_MISS = 3, 4

# In hundredths, from the effort of the day's directions when evenly used.
_BAND_AROUND: dict[Difficulty, tuple[int, int]] = {"easy": (-35, 35), "medium": (-20, 40), "hard": (0, 150)}
_FEW_WORDS = 8


class Shape(NamedTuple):
    """The counts by which a layout is judged. Filler changes none of them."""

    words: int
    crossing: int
    """Words that share a cell with another."""
    covered: int
    reached: int
    """Cells that hold a word's letter, or touch one that does."""
    cells: int
    imbalance: int
    """How many more words run in the busiest allowed direction than in the quietest."""
    direction_effort: int

    @property
    def even(self) -> bool:
        return self.imbalance <= 1

    @property
    def quality(self) -> float:
        crossing, spread = self.crossing / self.words, self.reached / self.cells
        return (3 * crossing + 6 * spread + 1 / max(self.imbalance, 1)) / 10


def near_miss(word: str) -> str:
    """The start of a word that is enough to mislead, or nothing if the word is too short to have one."""
    return word[: min(len(word) - 1, LONGEST_MISS)] if len(word) > SHORTEST_MISS else ""


def band(difficulty: Difficulty, options: WordSearchOptions) -> Band:
    return _band(difficulty, options.directions(difficulty))


@lru_cache(maxsize=64)
def _band(difficulty: Difficulty, directions: tuple[Direction, ...]) -> Band:
    even = 100 * sum(EFFORT[direction] for direction in directions) // len(directions)
    below, above = _BAND_AROUND[difficulty]
    return Band(max(even + below, 0) / 100, (even + above) / 100)


def effort_per_word(puzzle: WordSearch) -> float:
    directions = sum(EFFORT[direction] * count for direction, count in direction_counts(puzzle).items())
    return (directions + _misleading(puzzle, Answers(puzzle))) / len(puzzle.words)


def _misleading(puzzle: WordSearch, answers: Answers) -> int:
    lines, starts = Lines(puzzle.grid), filter(None, (near_miss(entry.word) for entry in puzzle.words))
    return sum(not all(map(answers.enclose, lines.places(start))) for start in starts)


def assess(puzzle: WordSearch, vocabulary: Vocabulary) -> Evidence:
    answers, counts = Answers(puzzle), direction_counts(puzzle)
    shape, misleading = _shape(puzzle, answers, counts), _misleading(puzzle, answers)
    return Evidence(
        measure=(shape.direction_effort + misleading) / shape.words,
        quality=shape.quality,
        measurements={
            "Words": shape.words,
            "Words that cross (%)": round(100 * shape.crossing / shape.words, 1),
            "Cells covered (%)": round(100 * shape.covered / shape.cells, 1),
            "Cells on or beside a word (%)": round(100 * shape.reached / shape.cells, 1),
            "Directions used": sum(map(bool, counts.values())),
            "Words with a near miss": misleading,
        },
        required=rarest_first(puzzle.words, vocabulary),
        warnings=(*_warnings(shape), *_message_warnings(puzzle)),
    )


def _shape(puzzle: WordSearch, answers: Answers, counts: dict[Direction, int]) -> Shape:
    covered, width = answers.cells, len(puzzle.grid[0]) + 1  # a spare column keeps the rows apart

    def bits(cells: Iterable[Cell]) -> int:
        return sum([1 << row * width + column for row, column in cells])

    near = bits(covered)
    near |= near << 1 | near >> 1
    near |= near << width | near >> width
    inside = puzzle.inside
    return Shape(
        words=len(puzzle.words),
        crossing=answers.crossing,
        covered=len(covered),
        reached=(near & bits(inside)).bit_count(),
        cells=len(inside),
        imbalance=max(counts.values()) - min(counts.values()),
        direction_effort=sum(EFFORT[direction] * count for direction, count in counts.items()),
    )


def _warnings(shape: Shape) -> Iterator[str]:
    if shape.words < _FEW_WORDS and 4 * shape.covered < shape.cells:
        yield f"The list is short for this grid: {shape.words} to find."
    if 2 * shape.crossing < shape.words:
        yield "Fewer than half of the words cross another."
    if 2 * shape.reached < shape.cells:
        yield "More than half of the grid is away from every word."
    if not shape.even:
        yield "The directions are unevenly used."


def _message_warnings(puzzle: WordSearch) -> Iterator[str]:
    if puzzle.message and (length := len(puzzle.message.letters)) < (unused := len(puzzle.unused)):
        yield f"The message takes the first {length} of the {unused} unused letters, and the rest are filler."

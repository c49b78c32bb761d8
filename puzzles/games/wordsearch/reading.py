"""Read a finished grid as plain text, for the checker and the evidence. Kernels have their own ways."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from puzzles.games.grid import Cell
from puzzles.games.wordsearch.model import STEPS, Direction, WordSearch
from puzzles.words.alphabet import Alphabet

_DIRECTION_OF = {step: direction for direction, step in STEPS.items()}
_BREAK = "\n"


class Lines:
    """Every row, column and diagonal of a grid of single letters, each read both ways."""

    def __init__(self, grid: Sequence[Sequence[str]]) -> None:
        letters = {(r, c): tile for r, row in enumerate(grid) for c, tile in enumerate(row)}
        self._cells: list[Cell] = []
        for down, across in STEPS.values():
            for row, column in letters:
                if (row - down, column - across) not in letters:
                    while (row, column) in letters:
                        self._cells.append((row, column))
                        row, column = row + down, column + across
                    self._cells.append((row, column))  # off the grid, so it reads as a break
        self._text = "".join(letters.get(cell, _BREAK) for cell in self._cells)

    def places(self, word: str) -> Iterator[tuple[Cell, ...]]:
        """Each path that spells the word."""
        start = self._text.find(word)
        while start >= 0:
            yield tuple(self._cells[start : start + len(word)])
            start = self._text.find(word, start + 1)

    def among(self, words: frozenset[str]) -> list[str]:
        """Those of the words that can be read. The time goes by the grid, however many they are."""
        pieces = (
            line[start:end]
            for line in self._text.split(_BREAK)
            for end in range(1, len(line) + 1)
            for start in range(end)
        )
        return sorted(words.intersection(pieces))


class Answers:
    """The cells of a puzzle's listed words."""

    def __init__(self, puzzle: WordSearch) -> None:
        self._words_on: dict[Cell, set[int]] = {}
        for number, entry in enumerate(puzzle.words):
            for cell in entry.path:
                self._words_on.setdefault(cell, set()).add(number)

    @property
    def cells(self) -> set[Cell]:
        return set(self._words_on)

    @property
    def crossing(self) -> int:
        """How many words share a cell with another."""
        return len({word for words in self._words_on.values() if len(words) > 1 for word in words})

    def enclose(self, line: Sequence[Cell]) -> bool:
        """Whether a straight path lies wholly inside one word."""
        return not self._words_on.get(line[0], set()).isdisjoint(self._words_on.get(line[-1], ()))


def direction_of(path: Sequence[Cell]) -> Direction | None:
    """None unless the path is a straight line of neighbouring cells."""
    steps = {(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(path)}
    return _DIRECTION_OF.get(steps.pop()) if len(steps) == 1 else None


def direction_counts(puzzle: WordSearch) -> dict[Direction, int]:
    """How many words run in each allowed direction."""
    counts = Counter(direction_of(entry.path) for entry in puzzle.words)
    return {direction: counts[direction] for direction in puzzle.directions}


def letters_of(message: str, alphabet: Alphabet) -> str:
    """What a message takes on the grid. Spaces and punctuation take nothing."""
    return alphabet.try_fold("".join(filter(str.isalnum, message)))

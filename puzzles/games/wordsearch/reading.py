"""Read a finished grid as plain text, for the checker and the evidence. Kernels have their own ways."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, pairwise, product
from operator import itemgetter

from puzzles.games.grid import Cell
from puzzles.games.wordsearch.model import STEPS, Direction, WordSearch
from puzzles.words.alphabet import Alphabet

_DIRECTION_OF = {step: direction for direction, step in STEPS.items()}
_BREAK = "\n"
_OPENING = 4
"""Words are looked for only if their first so many letters can be read."""


class Lines:
    """Every row, column and diagonal of a grid of single letters, each read both ways."""

    def __init__(self, grid: Sequence[Sequence[str]]) -> None:
        self._cells = _lines(len(grid), len(grid[0]))[0]
        self._text = _text_of(tuple(map(tuple, grid)))

    def places(self, word: str) -> Iterator[tuple[Cell, ...]]:
        """Each path that spells the word."""
        start = self._text.find(word)
        while start >= 0:
            yield tuple(self._cells[start : start + len(word)])
            start = self._text.find(word, start + 1)

    def among(self, words: frozenset[str]) -> list[str]:
        """Those of the words that can be read."""
        return list(_among(self._text, words))


@lru_cache(maxsize=32)
def _lines(rows: int, columns: int) -> tuple[list[Cell], Callable[[Sequence[str]], Iterable[str]]]:
    """The cells of all the lines, and what picks their tiles from those in reading order and a break."""
    numbers = {cell: number for number, cell in enumerate(product(range(rows), range(columns)))}
    cells: list[Cell] = []
    for down, across in STEPS.values():
        for row, column in numbers:
            if (row - down, column - across) not in numbers:
                while (row, column) in numbers:
                    cells.append((row, column))
                    row, column = row + down, column + across
                cells.append((row, column))  # off the grid, so it reads as a break
    return cells, itemgetter(*(numbers.get(cell, -1) for cell in cells))


@lru_cache(maxsize=4)
def _text_of(grid: tuple[tuple[str, ...], ...]) -> str:
    """The generator, the checker, the scan for bans and the evidence each read a new grid."""
    return "".join(_lines(len(grid), len(grid[0]))[1]([*chain.from_iterable(grid), _BREAK]))


@lru_cache(maxsize=4)
def _among(text: str, words: frozenset[str]) -> tuple[str, ...]:
    """The checker asks, and then the scan for bans."""
    short, by_opening = _by_opening(words)
    openings = by_opening.keys() & zip(*(text[skip:] for skip in range(_OPENING)), strict=False)
    return tuple(sorted(filter(text.__contains__, chain(short, *map(by_opening.__getitem__, openings)))))


@lru_cache(maxsize=16)
def _by_opening(words: frozenset[str]) -> tuple[list[str], dict[tuple[str, ...], list[str]]]:
    by_opening: dict[tuple[str, ...], list[str]] = {}
    for word in words:
        by_opening.setdefault(tuple(word[:_OPENING]), []).append(word)
    return [word for word in words if 0 < len(word) < _OPENING], by_opening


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

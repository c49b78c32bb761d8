"""What can be read on a board, without a kernel, for the checker. Every search is bounded."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise, product

import numpy as np
from numpy.typing import NDArray

from puzzles.games.grid import Cell, neighbours
from puzzles.games.standards import not_removed
from puzzles.games.strands.model import SHORTEST_WORD, Puzzle
from puzzles.words.alphabet import Alphabet
from puzzles.words.trie import NOWHERE, ROOT, Trie
from puzzles.words.vocabulary import Vocabulary

STEPS_PER_WORD = 10_000
STEPS_PER_TRIE = 400_000
"""Both are well past the generator's limits, so that no board of its making runs out here."""


class TooManyTracesError(Exception):
    """The board is so repetitive that its traces cannot all be followed."""


class Reader:
    """Of a board of one-letter tiles."""

    def __init__(self, grid: Sequence[Sequence[str]]) -> None:
        self._tiles = {(r, c): tile for r, row in enumerate(grid) for c, tile in enumerate(row)}
        self._near, self._ring = _neighbourhood(len(grid), len(grid[0]))
        self._holding: dict[str, set[Cell]] = {}
        for cell, tile in self._tiles.items():
            self._holding.setdefault(tile, set()).add(cell)

    def trace_elsewhere(self, word: str, own: set[Cell]) -> tuple[Cell, ...] | None:
        """A trace of the word, crossing itself or not, that takes in a cell other than its own."""
        places = self._places(word)
        if own.issuperset(set().union(*places)):
            return None
        stack: list[tuple[Cell, ...]] = [(cell,) for cell in sorted(places[0])]
        for _ in range(STEPS_PER_WORD):
            if not stack:
                return None
            path = stack.pop()
            if len(path) < len(word):
                stack += [
                    (*path, c) for c in self._near[path[-1]] if c in places[len(path)] and c not in path
                ]
            elif set(path) != own:
                return path
        raise TooManyTracesError

    def _places(self, word: str) -> list[set[Cell]]:
        """For each letter, the cells that hold it and touch places of the letters before and after."""
        places = [set(self._holding.get(letter, ())) for letter in word]
        for order in (places, places[::-1]):
            for before, cells in pairwise(order):
                cells -= {c for c in cells if c not in before and before.isdisjoint(self._near[c])}
        return places

    def words(self, trie: Trie, alphabet: Alphabet) -> NDArray[np.int32]:
        """The position of every word of the trie that can be traced. All traces grow together, a cell a turn.

        `trace_all` does the same for a small trie, but takes many times as long on a whole lexicon.
        """
        one = np.uint64(1)
        letter = one << np.frombuffer(alphabet.encode("".join(self._tiles.values())), np.uint8)
        bit, earlier, letters_beside = (
            one << np.arange(len(letter), dtype=np.uint64),
            letter - one,
            letter[self._ring],
        )
        here = np.flatnonzero(trie.children[ROOT] & letter)
        node = trie.first_child[ROOT] + np.bitwise_count(trie.children[ROOT] & earlier[here])
        used, found, steps = bit[here], [trie.word[node]], len(here)
        while len(node):
            onward = trie.children.take(node)
            moves = np.flatnonzero(onward[:, None] & letters_beside.take(here, axis=0) != 0)
            trace = moves >> 3
            here = self._ring.take(8 * here.take(trace) + (moves & 7))
            fresh = np.flatnonzero(used.take(trace) & bit.take(here) == 0)
            if (steps := steps + len(fresh)) > STEPS_PER_TRIE:
                raise TooManyTracesError
            trace, here = trace.take(fresh), here.take(fresh)
            node = trie.first_child.take(node.take(trace)) + np.bitwise_count(
                onward.take(trace) & earlier.take(here)
            )
            used = used.take(trace) | bit.take(here)
            found.append(trie.word.take(node))
        words = np.concatenate(found)
        words = np.sort(words[words != NOWHERE])
        return np.compress(np.diff(words, prepend=NOWHERE) != 0, words)


@lru_cache(maxsize=16)
def _neighbourhood(rows: int, columns: int) -> tuple[dict[Cell, list[Cell]], NDArray[np.intp]]:
    """Each cell's neighbours, and the same by number in rows of eight.

    There a cell on the rim is its own neighbour in place of those it lacks, and has been used already.
    """
    grid = [" " * columns] * rows
    near = {cell: list(neighbours(cell, grid)) for cell in product(range(rows), range(columns))}
    ring = [[r * columns + c for r, c in (*around, *[cell] * 8)[:8]] for cell, around in near.items()]
    return near, np.array(ring, np.intp)


def bonus_words(puzzle: Puzzle, vocabulary: Vocabulary) -> set[str]:
    """Those that the puzzle should list."""
    found = Reader(puzzle.grid).words(vocabulary.lexicon.trie, vocabulary.alphabet)
    offsets = vocabulary.lexicon.codes.offsets
    wanted = vocabulary.accepted[found] & (offsets[found + 1] - offsets[found] >= SHORTEST_WORD)
    due = set(vocabulary.lexicon.words(found[wanted]))
    due.difference_update(entry.word for entry in puzzle.answers)
    return not_removed(due, puzzle.removed) if puzzle.removed else due

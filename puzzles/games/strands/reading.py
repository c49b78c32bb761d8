"""What can be read on a board, without a kernel, for the checker. Every search is bounded."""

from collections.abc import Sequence
from itertools import pairwise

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
        self._near = {cell: list(neighbours(cell, grid)) for cell in self._tiles}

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
        places = [{cell for cell, tile in self._tiles.items() if tile == letter} for letter in word]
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
        bit = one << np.arange(len(letter), dtype=np.uint64)
        number = {cell: index for index, cell in enumerate(self._tiles)}
        # A cell on the rim is its own neighbour in place of those it lacks, and has been used already.
        near = np.array(
            [[number[c] for c in (*around, *[cell] * 8)[:8]] for cell, around in self._near.items()]
        )
        moves, used, node = np.arange(len(letter))[None], np.zeros(1, np.uint64), np.full(1, ROOT)
        found, steps = [], 0
        while len(node):
            onward = trie.children[node]
            trace, move = np.nonzero(
                (onward[:, None] & letter[moves] > 0) & (used[:, None] & bit[moves] == 0)
            )
            if (steps := steps + len(trace)) > STEPS_PER_TRIE:
                raise TooManyTracesError
            here = moves[trace, move]
            node = trie.first_child[node[trace]] + np.bitwise_count(onward[trace] & letter[here] - one)
            moves, used = near[here], used[trace] | bit[here]
            found.append(trie.word[node])
        return np.setdiff1d(np.concatenate(found), np.int32(NOWHERE))


def bonus_words(puzzle: Puzzle, vocabulary: Vocabulary) -> set[str]:
    """Those that the puzzle should list."""
    found = Reader(puzzle.grid).words(vocabulary.lexicon.trie, vocabulary.alphabet)
    words = vocabulary.lexicon.words(found[vocabulary.accepted[found]])
    due = {word for word in words if len(word) >= SHORTEST_WORD} - {entry.word for entry in puzzle.answers}
    return not_removed(due, puzzle.removed)

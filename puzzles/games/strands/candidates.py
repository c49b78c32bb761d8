"""Lay one set of words out many times, and keep the best layout."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzles.games.grid import Cell
from puzzles.games.rng import Rng
from puzzles.games.strands import measures
from puzzles.games.strands.layout import Shape, Style
from puzzles.games.strands.model import MOST_BONUS, SHORTEST_WORD
from puzzles.games.strands.survey_kernel import trace_words
from puzzles.words.trie import Trie, build_trie
from puzzles.words.vocabulary import Vocabulary

MOST_SPOILED = 500
"""After so many layouts with a banned word, another set of words has a better chance."""


class Merit(NamedTuple):
    """Compared in this order."""

    spare_words: int
    """Counted below 0. A word of the pool that can be traced but is no answer feels like a fault."""
    quality: float


class Candidate(NamedTuple):
    merit: Merit
    paths: list[list[Cell]]
    bonus: NDArray[np.int32]
    """Indices in the lexicon."""


class Contest:
    """Among the layouts of one word set."""

    def __init__(
        self, words: Sequence[str], pool: Sequence[str], vocabulary: Vocabulary, shape: Shape
    ) -> None:
        self._vocabulary, self._shape = vocabulary, shape
        self._letters, self._lengths = vocabulary.alphabet.encode("".join(words)), bytes(map(len, words))
        self._answers = [vocabulary.lexicon.find(word) for word in words]
        self._spare = build_trie(sorted(map(vocabulary.alphabet.encode, set(pool) - set(words))))
        self._found = np.empty(MOST_BONUS, np.int32)
        self.spoiled = 0
        """How many layouts have been dropped for a banned word."""

    def best(self, style: Style, candidates: int, rounds: int, rng: Rng) -> Candidate | None:
        """The best of so many layouts, or of those that the rounds allow."""
        best = None
        while rounds > 0 and (candidates > 0 or (best is None and self.spoiled < MOST_SPOILED)):
            route, used = self._shape.search(self._letters, self._lengths, rng.bits(), style, rounds)
            rounds, candidates = rounds - used, candidates - 1
            if route:
                best = self._challenge(best, route)
        return best

    def _challenge(self, best: Candidate | None, route: bytes) -> Candidate | None:
        """The better of `best` and this layout. The dear tests are for layouts that could still win."""
        if self._count(self._vocabulary.banned_trie, route):
            self.spoiled += 1
            return best
        paths = self._shape.paths(route, self._lengths)
        winds = measures.winding(paths)
        divides = measures.division(paths[0], self._shape.rows, self._shape.columns)
        if best is not None and Merit(0, measures.quality(winds, divides, 1)) <= best.merit:
            return best
        if (bonus := self._bonus(route)) is None:
            return best
        hints = measures.hint_supply(int(self._vocabulary.featured[bonus].sum()), len(route))
        merit = Merit(-self._count(self._spare, route), measures.quality(winds, divides, hints))
        return Candidate(merit, paths, bonus) if best is None or merit > best.merit else best

    def _count(self, trie: Trie, route: bytes) -> int:
        """How many words of the trie can be traced other than along a placed word."""
        found = self._trace(trie, route, 1)
        return len(self._found) if found is None else len({word for word in found.tolist() if word >= 0})

    def _bonus(self, route: bytes) -> NDArray[np.int32] | None:
        found = self._trace(self._vocabulary.lexicon.trie, route, SHORTEST_WORD)
        if found is None:
            return None
        words = np.unique(np.maximum(found, ~found))
        wanted = self._vocabulary.accepted[words]
        for answer in self._answers:
            wanted &= words != answer
        bonus: NDArray[np.int32] = words[wanted]
        return bonus

    def _trace(self, trie: Trie, route: bytes, shortest: int) -> NDArray[np.int32] | None:
        count = trace_words(
            *trie, self._shape.near, self._letters, self._lengths, route, shortest, self._found
        )
        return self._found[:count] if count >= 0 else None

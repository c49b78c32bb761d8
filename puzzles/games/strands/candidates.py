"""Sketch many layouts of one set of words, and finish those that could be the best."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzles.games.grid import Cell
from puzzles.games.rng import Rng
from puzzles.games.strands import measures
from puzzles.games.strands.board import SKETCH, SKETCH_BYTES
from puzzles.games.strands.kernel import CAREFUL_MOVES
from puzzles.games.strands.layout import ROUNDS_PER_FAILED_SKETCH, Shape, Style, signed
from puzzles.games.strands.model import MOST_BONUS, SHORTEST_WORD
from puzzles.games.strands.survey_kernel import QUEUE_SIZE, trace_words
from puzzles.words.trie import Trie, build_trie
from puzzles.words.vocabulary import Vocabulary

MOST_SPOILED = 500
"""After so many layouts with a banned word, another set of words has a better chance."""
PACEMAKERS = 40
"""The best of the first so many candidates lets most of the others be dropped half drawn."""
FIRST_RUN = 5_000
"""Moves for the first layout. Each failure trebles them, and gives up on keeping the sketch's looks.

Later ones get fewer, since a layout whose spangram has to move would seldom win.
"""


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
        self._board, self._lengths = bytearray(shape.blank), bytes(map(len, words))
        self._task = self._board, vocabulary.alphabet.encode("".join(words)), self._lengths
        self._inner = max(len(shape.cells) - 2 * len(words), 1)
        self._others = max(len(shape.cells) - len(words[0]), 1)
        self._answers = [vocabulary.lexicon.find(word) for word in words]
        self._spare = build_trie(sorted(map(vocabulary.alphabet.encode, set(pool) - set(words))))
        self._queue, self._found = np.empty(QUEUE_SIZE, np.int64), np.empty(MOST_BONUS, np.int32)
        self._rounds, self._run = 0, FIRST_RUN
        self.spoiled = 0
        """How many layouts have been dropped for a banned word."""

    def best(self, style: Style, candidates: int, rounds: int, rng: Rng) -> Candidate | None:
        """The best of so many layouts, or of those that the rounds allow.

        The first sound one is the one to beat, so that more candidates never give a worse board.
        """
        best, self._rounds = None, rounds
        while best is None and self._rounds > 0 and self.spoiled < MOST_SPOILED:
            best = self._best_of(1, None, style, rng)
        for count in min(candidates, PACEMAKERS) - 1, candidates - PACEMAKERS:
            if best and count > 0:
                best = self._best_of(count, best, style, rng)
        return best

    def _best_of(self, count: int, best: Candidate | None, style: Style, rng: Rng) -> Candidate | None:
        sketches, band = bytearray(count * SKETCH_BYTES), (style.fewest_awkward, style.most_awkward)
        filled = self._shape.sketch(
            *self._task, signed(rng.bits()), style.twist, self._losses(best), sketches
        )
        if filled < 0:
            self._rounds -= ROUNDS_PER_FAILED_SKETCH
            return best
        del sketches[filled:]
        for promise, sketch in self._best_first(sketches, style):
            if self._rounds <= 0 or (best is not None and Merit(0, promise) <= best.merit):
                break
            most = self._run if best is None else CAREFUL_MOVES
            moves = self._shape.repair(
                *self._task, signed(rng.bits()), sketch, *band, most <= FIRST_RUN, most
            )
            self._rounds -= moves or most
            if moves:
                best = self._challenge(best)
            elif best is None:
                self._run *= 3
        return best

    def _losses(self, best: Candidate | None) -> tuple[int, int, int]:
        """In millionths of quality: the cost of a step straight on and of a cell, and too much to win."""
        most = 1 if best is None or best.merit.spare_words else 1 - best.merit.quality
        losses = measures.WINDING / self._inner, measures.DIVISION / self._others, most
        return int(1e6 * losses[0]), int(1e6 * losses[1]), int(1e6 * losses[2])

    def _best_first(self, sketches: bytearray, style: Style) -> Iterator[tuple[float, bytearray]]:
        """Each sketch, after the quality that it would have with ample hints."""
        if len(sketches) == SKETCH_BYTES:
            yield 1, sketches
            return
        rows = np.frombuffer(sketches, SKETCH)
        awkward = rows["awkward"].astype(np.int64)
        off_band = np.maximum(np.maximum(style.fewest_awkward - awkward, awkward - style.most_awkward), 0)
        winds = 1 - (rows["straight"] + off_band) / self._inner  # a step into the band tends to cost a turn
        divides = np.minimum(2 - 2.0 * rows["largest"] / self._others, 1)
        promises = measures.WINDING * winds + measures.DIVISION * divides + measures.HINTS
        for number in np.argsort(-promises, kind="stable").tolist():
            yield promises.item(number), sketches[number * SKETCH_BYTES : (number + 1) * SKETCH_BYTES]

    def _challenge(self, best: Candidate | None) -> Candidate | None:
        """The better of `best` and the board's layout. The dear tests are for one that could still win."""
        if self._count(self._vocabulary.banned_trie):
            self.spoiled += 1
            return best
        spare = -self._count(self._spare)
        if best is not None and spare < best.merit.spare_words:
            return best
        paths = self._shape.paths(self._board, self._lengths)
        winds = measures.winding(paths)
        divides = measures.division(paths[0], self._shape.rows, self._shape.columns)
        if best is not None and Merit(spare, measures.quality(winds, divides, 1)) <= best.merit:
            return best
        if (bonus := self._bonus()) is None:
            return best
        hints = measures.hint_supply(int(self._vocabulary.featured[bonus].sum()), len(self._shape.cells))
        merit = Merit(spare, measures.quality(winds, divides, hints))
        return Candidate(merit, paths, bonus) if best is None or merit > best.merit else best

    def _count(self, trie: Trie) -> int:
        """How many words of the trie can be traced other than along a placed word."""
        found = self._trace(trie, 1)
        return len(self._found) if found is None else len({word for word in found.tolist() if word >= 0})

    def _bonus(self) -> NDArray[np.int32] | None:
        found = self._trace(self._vocabulary.lexicon.trie, SHORTEST_WORD)
        if found is None:
            return None
        words = np.sort(np.maximum(found, ~found))
        wanted = self._vocabulary.accepted[words]
        wanted[1:] &= words[1:] != words[:-1]
        for answer in self._answers:
            wanted &= words != answer
        bonus: NDArray[np.int32] = words[wanted]
        return bonus

    def _trace(self, trie: Trie, shortest: int) -> NDArray[np.int32] | None:
        count = trace_words(self._board, *trie, shortest, self._queue, self._found)
        return self._found[:count] if count >= 0 else None

"""Find two common words whose shortest ladder can be climbed on common words alone."""

from collections import defaultdict
from functools import lru_cache
from itertools import islice

import numpy as np

from daily_ladder.assess import quality
from daily_ladder.model import STEPS, Ladder, LadderOptions
from puzzles.games.grid import WordEntry
from puzzles.games.protocol import NoPuzzleError, Request
from puzzles.games.rng import Rng
from puzzles.words.vocabulary import Vocabulary

MOST_STARTS = 500


class WordGraph:
    """The accepted words of one length, commonest first, each joined to those one letter away."""

    def __init__(self, vocabulary: Vocabulary, length: int) -> None:
        lexicon = vocabulary.lexicon
        indices = np.flatnonzero(vocabulary.accepted & (np.diff(lexicon.codes.offsets) == length))
        self.words = tuple(lexicon.words(indices[np.argsort(lexicon.rank[indices])]))
        self.common = set(filter(vocabulary.features, self.words))
        self._fitting: defaultdict[str, list[str]] = defaultdict(list)
        for word in self.words:
            for pattern in _patterns(word):
                self._fitting[pattern].append(word)

    def neighbours(self, word: str) -> list[str]:
        return [other for pattern in _patterns(word) for other in self._fitting[pattern]]

    def ladders(self, start: str, steps: int) -> list[tuple[str, ...]]:
        """A ladder of common words to each goal that is this far away, even by way of rare ones."""
        seen, edge = {start}, {start}
        ladders: dict[str, tuple[str, ...]] = {start: (start,)}
        for _ in range(steps):
            edge = {other for word in edge for other in self.neighbours(word)} - seen
            seen |= edge
            ladders = {
                other: (*ladder, other)
                for word, ladder in ladders.items()
                for other in self.neighbours(word)
                if other in edge and other in self.common
            }
        return list(ladders.values())


word_graph = lru_cache(maxsize=8)(WordGraph)


def generate(request: Request[LadderOptions]) -> Ladder:
    vocabulary, rng, band = request.vocabulary, Rng(request.seed), STEPS[request.difficulty]
    graph = word_graph(vocabulary, request.options.length)
    steps = rng.choice(range(int(band.low), int(band.high) + 1))
    starts = rng.shuffled(sorted(graph.common))[:MOST_STARTS]
    found = (ladder for start in starts if (ladder := _best(graph.ladders(start, steps), vocabulary)))
    if not (best := _best(list(islice(found, request.options.candidates)), vocabulary)):
        raise NoPuzzleError(f"no ladder of {steps} steps joins two words of {request.options.length} letters")
    lexicon = vocabulary.lexicon
    rungs = tuple(WordEntry(word=word, display=lexicon.display(lexicon.find(word))) for word in best)
    return Ladder(rungs=rungs, words=graph.words)


def _best(ladders: list[tuple[str, ...]], vocabulary: Vocabulary) -> tuple[str, ...]:
    return max(ladders, key=lambda ladder: quality(ladder, vocabulary), default=())


def _patterns(word: str) -> list[str]:
    return [f"{word[:at]}_{word[at + 1 :]}" for at in range(len(word))]

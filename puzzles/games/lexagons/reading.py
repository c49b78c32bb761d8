"""Quick ways to read letters against a vocabulary: for the generator, the checker and the scan for bans."""

from functools import cached_property, lru_cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from puzzles.words.alphabet import Alphabet
from puzzles.words.trie import BLANK, Speller, Trie
from puzzles.words.vocabulary import Vocabulary

_HEAD = 4
_HEADS = [slice(first, first + _HEAD) for first in range(128)]


class WordSpotter:
    """Finds words inside other letters, by reading backwards for as long as some word ends so."""

    def __init__(self, words: frozenset[str]) -> None:
        self._words, self._shortest = words, min(map(len, words), default=1)
        self._tails = {word[first:] for word in words for first in range(len(word) - self._shortest + 1)}
        self._short = [word for word in words if len(word) < _HEAD]
        self._by_head: dict[str, tuple[str, ...]] = {}
        for word in words:
            self._by_head[word[:_HEAD]] = (*self._by_head.get(word[:_HEAD], ()), word)

    def any_inside(self, letters: str) -> bool:
        """Quicker than `inside` for a long line: only words whose first letters occur are looked for."""
        if len(letters) > len(_HEADS):
            return bool(self.inside(letters))
        heads = self._by_head.keys() & map(letters.__getitem__, _HEADS[: len(letters)])
        return any(map(letters.__contains__, chain(self._short, *map(self._by_head.__getitem__, heads))))

    def inside(self, letters: str, past: int = 0) -> tuple[str, ...]:
        """The words in these letters that go past the first so many."""
        found: tuple[str, ...] = ()
        tails, shortest = self._tails, self._shortest
        for end in range(past + 1 if past >= shortest else shortest, len(letters) + 1):
            first = end - shortest
            while first >= 0 and (tail := letters[first:end]) in tails:
                if tail in self._words:
                    found += (tail,)
                first -= 1
        return found


class Lines:
    """Many strings of an alphabet's letters, to be read all at once. Answers are the numbers of lines."""

    def __init__(self, lines: list[str], alphabet: Alphabet) -> None:
        codes = alphabet.encode("\x7f".join([*lines, ""]))  # which is no letter's code
        self.codes: NDArray[np.uint8] = np.minimum(np.frombuffer(codes, np.uint8), BLANK)
        self._ends = np.flatnonzero(self.codes == BLANK)

    def at(self, places: NDArray[np.intp]) -> list[int]:
        """Those that these places in `codes` belong to."""
        numbers: list[int] = self._ends.searchsorted(places).tolist()
        return numbers

    def starting(self, trie: Trie) -> list[int]:
        """Those that start a word."""
        stops = self._joined(
            [stops for stops, _ in trie.walks(self.codes, np.append(0, self._ends + 1)[:-1])]
        )
        return self.at(stops[self.codes[stops] == BLANK])

    def holding(self, trie: Trie) -> list[int]:
        """Those that have a word inside."""
        walks = trie.walks(self.codes, np.arange(len(self.codes)))
        return self.at(self._joined([stops[ends_word] for stops, ends_word in walks]))

    def _joined(self, places: list[NDArray[np.intp]]) -> NDArray[np.intp]:
        return np.concatenate([self._ends[:0], *places])


class Reader:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.lexicon = vocabulary.lexicon.speller
        self.corpus = Speller(vocabulary.lexicon.corpus, vocabulary.alphabet.letters)
        self._blocked = vocabulary.blocklist.blocked

    @cached_property
    def blocked(self) -> WordSpotter:
        return WordSpotter(self._blocked)


@lru_cache(maxsize=16)
def reader_of(vocabulary: Vocabulary) -> Reader:
    return Reader(vocabulary)

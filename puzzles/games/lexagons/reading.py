"""Quick ways to read letters against a vocabulary: for the generator, the checker and the scan for bans."""

from functools import lru_cache

from puzzles.words.trie import Speller
from puzzles.words.vocabulary import Vocabulary


class WordSpotter:
    """Finds words inside other letters, by reading backwards for as long as some word ends so."""

    def __init__(self, words: frozenset[str]) -> None:
        self._words, self._shortest = words, min(map(len, words), default=1)
        self._tails = {word[first:] for word in words for first in range(len(word) - self._shortest + 1)}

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


class Reader:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.lexicon = vocabulary.lexicon.speller
        self.corpus = Speller(vocabulary.lexicon.corpus, vocabulary.alphabet.letters)
        self.blocked_inside = lru_cache(maxsize=2048)(WordSpotter(vocabulary.blocklist.blocked).inside)
        """Remembered, since the scan for bans asks of a puzzle what its check just has."""


@lru_cache(maxsize=16)
def reader_of(vocabulary: Vocabulary) -> Reader:
    return Reader(vocabulary)

"""Count a corpus against a lexicon, in memory that does not grow with the corpus."""

import re
from collections import Counter
from collections.abc import Iterable

from puzzles.errors import InputError
from puzzles.words.corpus import Corpus, WordIndices
from puzzles.words.lexicon import Lexicon
from puzzles.words.trie import NOWHERE

MOST_PENDING = 50_000
MOST_TOTAL = 10**17
LONGEST_TOKEN = 64
LETTER = r"[^\W\d_]"
_LETTERS = rf"(?:{LETTER}++[\u0300-\u036f]*+)++"  # macOS keeps accents as separate characters
TOKEN = re.compile(rf"{_LETTERS}(?:['’]{_LETTERS})*+")
HAS_LETTER = re.compile(LETTER)


class Tally:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon, self._indices = lexicon, WordIndices(lexicon)
        self._pending: Counter[str] = Counter()
        self._counts: Counter[int] = Counter()
        self._total = 0

    def add(self, counted: Iterable[tuple[str, int]]) -> None:
        pending = self._pending
        for token, count in counted:
            pending[token[:LONGEST_TOKEN]] += count
            if len(pending) > MOST_PENDING:
                self._settle()

    def corpus(self, name: str) -> Corpus:
        self._settle()
        if self._total > MOST_TOTAL:
            raise InputError(f"the counts of {name} add up to more than the limit of {MOST_TOTAL:.0e}")
        counts = {self._lexicon.word(index): count for index, count in self._counts.items() if count}
        if not counts or max(counts.values()) * 10**6 < self._total:
            raise InputError(f"{name} has no words of the word list: check the file and the language")
        return Corpus.of(self._total, counts)

    def _settle(self) -> None:
        """Keep the counts of listed words, and of the rest only their sum. Numbers and signs are no words."""
        self._total += sum(count for token, count in self._pending.items() if HAS_LETTER.search(token))
        whole = [token for token in self._pending if TOKEN.fullmatch(token)]
        # `l'eau` counts for EAU, but `she'll` not for SHELL.
        spellings = [token.replace("’", "'").rpartition("'")[2] for token in whole]
        for token, index in zip(whole, self._indices.of(spellings), strict=True):
            if index != NOWHERE:
                self._counts[index] += self._pending[token]
        self._pending.clear()

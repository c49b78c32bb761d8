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
# macOS keeps accents as separate characters. A byte that did not fit the encoding stays in its word.
_LETTERS = rf"\ufffd*+(?:{LETTER}++[\u0300-\u036f\ufffd]*+)++"
TOKEN = re.compile(rf"{_LETTERS}(?:['’]{_LETTERS})*+")
HAS_LETTER = re.compile(LETTER)
SPOILED = re.compile(r"\ufffd|[a-z][ÃÂŠŒŽŸ]|Ã[^\x00-\x7f]")
"""A byte that did not fit, or an accent of UTF-8 or Mac Roman that was read as Windows-1252."""


class Tally:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon, self._indices = lexicon, WordIndices(lexicon)
        self._pending: Counter[str] = Counter()
        self._counts: Counter[int] = Counter()
        self._total = 0
        self.spoiled = 0
        """How many words had bytes of another encoding."""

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
            raise InputError(
                f"{name} has no words of the word list: check the file, the language and --encoding"
            )
        return Corpus.of(self._total, counts)

    def _settle(self) -> None:
        """Keep the counts of listed words, and of the rest only their sum. Numbers and signs are no words."""
        self._total += sum(count for token, count in self._pending.items() if HAS_LETTER.search(token))
        self.spoiled += sum(
            count for token, count in self._pending.items() if not token.isascii() and SPOILED.search(token)
        )
        whole = [token for token in self._pending if TOKEN.fullmatch(token)]
        # `l'eau` counts for EAU, but `she'll` not for SHELL.
        spellings = [token.replace("’", "'").rpartition("'")[2] for token in whole]
        for token, index in zip(whole, self._indices.of(spellings), strict=True):
            if index != NOWHERE:
                self._counts[index] += self._pending[token]
        self._pending.clear()

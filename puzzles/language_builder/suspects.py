"""Words that a person should look at: required ones that seem to be names or junk, and missing ones."""

import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from puzzles.language_builder.survey import featured_words
from puzzles.words.blocklist import folded_words
from puzzles.words.language import Language
from puzzles.words.rarity import corpus_zipfs, lemma_table
from puzzles.words.vocabulary import Vocabulary
from puzzles.words.wordfile import SHORTEST

REVIEWED_FILE = "reviewed.txt"
NEIGHBOURS = ("en", "de", "fr", "es")
"""The languages that most often stray into another's corpus."""
AS_COMMON = 0.5
FAR_COMMONER = 1.0
FAR_COMMONER_THAN_A_LOAN = 1.5
"""Margins in Zipf units, of which 1 is tenfold."""
COMMON_ZIPF = 3.5


class Missing(NamedTuple):
    words: list[str]
    """Commonest first."""
    among: int
    """How many common words were looked for."""


def reviewed_words(language: Language) -> frozenset[str]:
    """Folded: the words that someone has looked at, and found right as they are."""
    path = language.folder / REVIEWED_FILE
    return (
        frozenset(word for word, _ in folded_words(path, language.alphabet)) if path.exists() else frozenset()
    )


class Suspects:
    """It weighs each word against simplemma, and against its frequency in other languages."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary, code = vocabulary, vocabulary.language.code
        self.zipfs, self._lemmas = corpus_zipfs(code), lemma_table(code)
        self._abroad = [corpus_zipfs(other, "small") for other in NEIGHBOURS if other != code.split("-")[0]]
        self._reviewed = reviewed_words(vocabulary.language)

    def names_and_junk(self) -> tuple[list[str], list[str]]:
        """Among the featured words, commonest first."""
        featured = sorted(self._unread(featured_words(self._vocabulary)), key=self._zipf, reverse=True)
        english = lemma_table("en")
        # Where nouns are capitalised, most capitalised words are in the lemma table. Names seldom are.
        capitalises_nouns = sum(not word.islower() for word in featured) > len(featured) / 5

        def is_name(word: str) -> bool:
            if not word.islower():
                return not capitalises_nouns or (word not in self._lemmas and self._is_international(word))
            if lemma := self._lemmas.get(word):
                return lemma[0].isupper() and not capitalises_nouns
            title = word.capitalize()
            return title in self._lemmas or (title in english and self._is_international(word))

        names = dict.fromkeys(filter(is_name, featured))
        return list(names), [word for word in featured if word not in names and self._is_junk(word)]

    def missing(self) -> Missing:
        """The common words in lower case that the list lacks, and that no blocklist explains."""
        vocabulary = self._vocabulary
        common = [
            token
            for token, zipf in self.zipfs.items()
            if zipf >= COMMON_ZIPF and len(token) >= SHORTEST and token.isalpha() and self._is_word(token)
        ]
        lacking = [
            token
            for token in self._unread(common)
            if (word := vocabulary.alphabet.try_fold(token)) not in vocabulary.lexicon
            and word not in vocabulary.blocklist
        ]
        return Missing(lacking, len(common))

    def _is_word(self, token: str) -> bool:
        if not self._lemmas:
            return _has_vowel(token) and self._lead_abroad(token) < -AS_COMMON
        is_own = self._lead_abroad(token) < 0 and not self._is_international(token)
        return is_own and _has_vowel(token) and self._lemmas.get(token, "").islower()

    def _is_junk(self, word: str) -> bool:
        if word in self._lemmas:
            return self._lead_abroad(word) >= FAR_COMMONER_THAN_A_LOAN
        return (
            len(word) == SHORTEST
            or not _has_vowel(word)
            or self._lead_abroad(word) >= FAR_COMMONER
            or self._is_international(word)
        )

    def _is_international(self, word: str) -> bool:
        least = self._zipf(word) - AS_COMMON
        return sum(zipfs.get(word.casefold(), 0) >= least for zipfs in self._abroad) >= len(NEIGHBOURS) - 1

    def _lead_abroad(self, word: str) -> float:
        return max(zipfs.get(word.lower(), 0) for zipfs in self._abroad) - self._zipf(word)

    def _zipf(self, word: str) -> float:
        return self.zipfs.get(word.casefold(), 0.0)

    def _unread(self, words: Iterable[str]) -> list[str]:
        return [word for word in words if self._vocabulary.alphabet.try_fold(word) not in self._reviewed]


def _has_vowel(word: str) -> bool:
    """True of any word in another script than Latin."""
    plain = [sign for sign in unicodedata.normalize("NFD", word.lower()) if not unicodedata.combining(sign)]
    return any(sign in "aeiouy" or not sign.isascii() for sign in plain)

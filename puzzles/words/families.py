"""A word with all its forms, for a ban."""

from functools import cache

import numpy as np

from puzzles.words.alphabet import Word
from puzzles.words.familyfile import FAMILY_FILE, read_families
from puzzles.words.trie import NOWHERE
from puzzles.words.vocabulary import Vocabulary, load_vocabulary

RARER_CENTIZIPF = 40


def family_of(language: str, word: Word) -> list[Word]:
    """The word itself, and then the other listed forms of it and of the lemmas that it is a form of.

    Forms are followed one step only: FOUND belongs to FIND, and FOUNDED does not.
    """
    return _forms(language).family(word)


class Forms:
    """A language's `families.xz`, if it has one, joined with simplemma's one lemma a word."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self.lexicon = self._vocabulary.lexicon
        self._families = read_families(self._vocabulary.language.folder / FAMILY_FILE)
        self._by_lemma = np.argsort(self.lexicon.lemma)
        self._starts = np.concatenate(
            ([0], np.cumsum(np.bincount(self.lexicon.lemma, minlength=len(self.lexicon))))
        )

    def family(self, word: Word) -> list[Word]:
        lexicon, index = self.lexicon, self.lexicon.find(word.word)
        others = set[int]().union(*map(self.of, self.lemmas_of(word.word))) - {index, NOWHERE}
        return [word, *(Word(lexicon.word(other), lexicon.display(other)) for other in sorted(others))]

    def headwords(self, word: str) -> set[str]:
        """Every lemma that a folded word may be a form of."""
        return {self._vocabulary.lemma(word), *(family[0] for family in self._families.holding(word))}

    def of(self, lemma: str) -> set[int]:
        """The indices of a lemma and of its forms."""
        forms = {form for family in self._families.holding(lemma) if family[0] == lemma for form in family}
        indices = set(map(self.lexicon.find, forms))
        if (index := self.lexicon.find(lemma)) != NOWHERE:
            indices.update([index], self._by_lemma[self._starts[index] : self._starts[index + 1]].tolist())
        return indices

    def lemmas_of(self, word: str) -> set[str]:
        """A word with forms of its own leads only to a lemma that it is built on, if about as common.

        So BURNING leads to BURN and NIÑA to NIÑO, but WOUND does not lead to WIND, nor HAUS to HAU.
        """
        lemmas = {family[0] for family in self._families.holding(word)}
        if word in lemmas:
            least = self._centizipf(word) - RARER_CENTIZIPF
            lemmas = {
                lemma
                for lemma in lemmas
                if len(lemma) <= len(word)
                and lemma[: max(3, len(lemma) - 2)] in word
                and self._centizipf(lemma) >= least
            }
        return {word, self._vocabulary.lemma(word), *lemmas}

    def _centizipf(self, word: str) -> int:
        index = self.lexicon.find(word)
        return 0 if index == NOWHERE else int(self.lexicon.centizipf[index])


@cache
def _forms(language: str) -> Forms:
    return Forms(load_vocabulary(language))

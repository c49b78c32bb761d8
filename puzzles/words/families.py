"""A word with all its forms, for a ban."""

from functools import cache

import numpy as np

from puzzles.words.alphabet import Word
from puzzles.words.familyfile import FAMILY_FILE, Families, read_families
from puzzles.words.lexicon import Lexicon
from puzzles.words.vocabulary import load_vocabulary

RARER_CENTIZIPF = 40


def family_of(language: str, word: Word) -> list[Word]:
    """The word itself, and then the other listed forms of it and of the lemmas that it is a form of.

    Forms are followed one step only: FOUND belongs to FIND, and FOUNDED does not.
    """
    vocabulary, families = load_vocabulary(language), _families(language)
    lexicon = vocabulary.lexicon
    lemmas = {word.word, vocabulary.lemma(word.word)} | _lemmas_of(word.word, families, lexicon)
    forms = {form for lemma in lemmas for own in families.holding(lemma) if own[0] == lemma for form in own}
    indices = np.union1d(
        lexicon.find_listed(forms | lemmas),
        np.flatnonzero(np.isin(lexicon.lemma, lexicon.find_listed(lemmas))),
    )
    others = (index for index in indices.tolist() if index != lexicon.find(word.word))
    return [word, *(Word(lexicon.word(index), lexicon.display(index)) for index in others)]


def _lemmas_of(word: str, families: Families, lexicon: Lexicon) -> set[str]:
    """A word with forms of its own leads only to a lemma that it is built on, and that is about as common.

    So BURNING leads to BURN and NIÑA to NIÑO, but WOUND does not lead to WIND, nor HAUS to HAU.
    """
    lemmas = {family[0] for family in families.holding(word)}
    if word not in lemmas:
        return lemmas

    def centizipf(word: str) -> int:
        return int(lexicon.centizipf[lexicon.find_listed([word])].sum())

    return {
        lemma
        for lemma in lemmas
        if len(lemma) <= len(word)
        and lemma[: max(3, len(lemma) - 2)] in word
        and centizipf(lemma) >= centizipf(word) - RARER_CENTIZIPF
    }


@cache
def _families(language: str) -> Families:
    """Empty for a language without the file, which leaves simplemma's one lemma a word."""
    return read_families(load_vocabulary(language).language.folder / FAMILY_FILE)

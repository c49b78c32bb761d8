"""A word with all its forms, for a ban."""

import numpy as np

from puzzles.words.alphabet import Word
from puzzles.words.trie import NOWHERE
from puzzles.words.vocabulary import load_vocabulary


def family_of(language: str, word: Word) -> list[Word]:
    """The word itself, and then the other listed forms of every lemma that it can be a form of."""
    lexicon = load_vocabulary(language).lexicon
    if (index := lexicon.find(word.word)) == NOWHERE:
        return [word]
    forms = np.flatnonzero(np.isin(lexicon.lemma, [index, lexicon.lemma[index]])).tolist()
    return [word, *(Word(lexicon.word(form), lexicon.display(form)) for form in forms if form != index)]

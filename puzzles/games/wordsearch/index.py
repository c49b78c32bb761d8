"""The words of dictionary mode, indexed by (length, position, letter)."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzles.errors import InputError
from puzzles.games.protocol import Difficulty
from puzzles.games.tables import kept_tables
from puzzles.games.wordsearch.model import SHORTEST_WORD
from puzzles.words.alphabet import MOST_LETTERS
from puzzles.words.vocabulary import Vocabulary

_ENOUGH = 1000
"""With fewer words than this to draw on, none is passed over for reading badly."""
_GRAMMAR_CENTIZIPF = 550
"""Words as common as this are mostly articles, pronouns and the like, which make a dull list."""
_COMMON_ENDING = 2
"""The percentage of the inflections that an ending must make to count as common."""
_COMMONEST: dict[Difficulty, int] = {"easy": 40, "medium": 70, "hard": 100}
"""The percentage of the words that a day draws on."""


class WordIndex(NamedTuple):
    """Words are numbered from shortest to longest."""

    words: NDArray[np.int8]
    """A row of letter codes for each word."""
    lengths: NDArray[np.int64]
    entries: NDArray[np.int64]
    """Each word's index in the lexicon."""
    members: NDArray[np.int32]
    """Word numbers, in one run for each (length, position, letter)."""
    runs: NDArray[np.int64]
    """By [length, position, letter], where that run starts. It ends where the next letter's starts."""


NO_WORDS = WordIndex(
    np.zeros((0, 0), np.int8),
    np.zeros(0, np.int64),
    np.zeros(0, np.int64),
    np.zeros(0, np.int32),
    np.zeros((0, 0, 0), np.int64),
)
"""Stands in where the words are given, so that one compiled kernel serves both."""


@lru_cache(maxsize=32)
def word_index(vocabulary: Vocabulary, difficulty: Difficulty, longest: int) -> WordIndex:
    return kept_tables(WordIndex, _build, vocabulary, difficulty, longest)


def _build(vocabulary: Vocabulary, difficulty: Difficulty, longest: int) -> WordIndex:
    codes = vocabulary.lexicon.codes
    all_lengths = np.diff(codes.offsets).astype(np.int64)
    usable = (
        vocabulary.featured & ~vocabulary.grim & (all_lengths >= SHORTEST_WORD) & (all_lengths <= longest)
    )
    entries = _listable(vocabulary, np.flatnonzero(usable), difficulty)
    if not len(entries):
        raise InputError(f"no featured word has {SHORTEST_WORD} to {longest} letters: use themed mode")
    entries = entries[np.argsort(all_lengths[entries], kind="stable")]
    lengths = all_lengths[entries]

    numbers, positions = np.nonzero(np.arange(longest) < lengths[:, None])
    letters = codes.data[codes.offsets[entries[numbers]] + positions]
    words = np.zeros((len(entries), longest), np.int8)
    words[numbers, positions] = letters

    shape = (longest + 1, longest, MOST_LETTERS + 1)
    keys = np.ravel_multi_index((lengths[numbers], positions, letters), shape)
    sizes = np.bincount(keys, minlength=int(np.prod(shape)))
    members = numbers[np.argsort(keys, kind="stable")].astype(np.int32)
    return WordIndex(words, lengths, entries, members, (np.cumsum(sizes) - sizes).reshape(shape))


def _listable(vocabulary: Vocabulary, usable: NDArray[np.int64], difficulty: Difficulty) -> NDArray[np.int64]:
    """The words that read well in a list, with one form at most of each lemma."""
    lexicon = vocabulary.lexicon
    usable = usable[np.argsort(lexicon.rank[usable])]
    plain: NDArray[np.int64] = usable[
        (lexicon.lemma[usable] == usable) & (lexicon.centizipf[usable] < _GRAMMAR_CENTIZIPF)
    ]
    # The shortest words are the likeliest to be abbreviations and scraps.
    plain = plain[np.diff(lexicon.codes.offsets)[plain] > SHORTEST_WORD]
    plain = plain[~np.isin(plain, _seeming_inflections(vocabulary))]
    if difficulty == "easy" and vocabulary.for_children[plain].sum() >= _ENOUGH:
        return plain[vocabulary.for_children[plain]]
    if len(plain) >= _ENOUGH:
        return plain[: max(len(plain) * _COMMONEST[difficulty] // 100, _ENOUGH)]
    plain_first = np.concatenate((plain, usable))
    return plain_first[np.unique(lexicon.lemma[plain_first], return_index=True)[1]]


@lru_cache(maxsize=8)
def _seeming_inflections(vocabulary: Vocabulary) -> list[int]:
    """Featured words that are another plus a common inflection's ending: the lemmas miss many of these."""
    codes, featured = vocabulary.lexicon.codes, np.flatnonzero(vocabulary.featured)
    words = {index: codes.at(index) for index in featured.tolist()}
    lemmas = map(words.get, vocabulary.lexicon.lemma[featured].tolist())
    endings = Counter(
        word[len(lemma) :]
        for word, lemma in zip(words.values(), lemmas, strict=True)
        if lemma and word != lemma and word.startswith(lemma)
    )
    least = endings.total() * _COMMON_ENDING // 100
    common = tuple(ending for ending, count in endings.items() if count > least)
    stems = set(words.values())
    return [
        index
        for index, word in words.items()
        if word.endswith(common) and any(word[: -len(end)] in stems for end in common if word.endswith(end))
    ]

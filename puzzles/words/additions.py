"""A lexicon with a few words that it lacked."""

from bisect import bisect_left
from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from puzzles.words.lexicon import Lexicon, Strings
from puzzles.words.trie import build_trie


def with_words(lexicon: Lexicon, spellings: Iterable[str]) -> Lexicon:
    """The new words rank last, so every listed word keeps its rank, and are not featured."""
    alphabet = lexicon.alphabet
    typed = (alphabet.word(spelling) for spelling in spellings)
    new = {alphabet.encode(word): display for word, display in typed if word not in lexicon}
    if not new:
        return lexicon
    codes = sorted(new)
    places = np.array([bisect_left(range(len(lexicon)), word, key=lexicon.codes.at) for word in codes])
    numbers = np.arange(len(codes))
    moved_lemmas = lexicon.lemma + np.searchsorted(places, lexicon.lemma, side="right")
    all_codes = _inserted(lexicon.codes, places.tolist(), codes)
    letters = all_codes.data.tobytes()
    return Lexicon(
        alphabet=alphabet,
        codes=all_codes,
        spellings=_inserted(lexicon.spellings, places.tolist(), [new[word].encode() for word in codes]),
        centizipf=np.insert(lexicon.centizipf, places, 0),
        rank=np.insert(lexicon.rank, places, len(lexicon) + numbers),
        lemma=np.insert(moved_lemmas, places, places + numbers).astype(np.int32),
        featurable=np.insert(lexicon.featurable, places, False),
        known=np.insert(lexicon.known, places, False),
        children=np.insert(lexicon.children, places, False),
        grim=np.insert(lexicon.grim, places, False),
        trie=build_trie([letters[start:end] for start, end in pairwise(all_codes.offsets.tolist())]),
        corpus=lexicon.corpus,
    )


def _inserted(strings: Strings, places: list[int], new: list[bytes]) -> Strings:
    lengths = [len(string) for string in new]
    data = np.insert(
        strings.data, np.repeat(strings.offsets[places], lengths), np.frombuffer(b"".join(new), np.uint8)
    )
    ends = np.cumsum(np.insert(np.diff(strings.offsets), places, lengths))
    return Strings(data, np.insert(ends, 0, 0).astype(np.int32))

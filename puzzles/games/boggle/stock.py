"""What the generator draws on in one language: its featured words and its tiles."""

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzles.games.boggle.assess import merits
from puzzles.games.boggle.board import flat_trie, pack_tile
from puzzles.games.boggle.rules import LONG_WORD, tiles_of
from puzzles.games.rng import groups_of
from puzzles.games.tables import kept_tables
from puzzles.words.trie import BLANK, build_trie
from puzzles.words.vocabulary import Vocabulary

LONGEST_PLANTED = 10
BAG_SIZE = 1000
WELL_KNOWN = 4000
"""What a word that children know is worth on an easy day, beyond its merit."""
ENOUGH_LONG = 200
LONG_WORD_GROUPS = 16
"""Long words take turns, so that none is planted twice within so many days."""


class _Tables(NamedTuple):
    featured: NDArray[np.int64]
    """As `flat_trie` makes it."""
    blocked: NDArray[np.int64]
    merit: NDArray[np.int64]
    """By word of `featured`."""
    lemma: NDArray[np.int64]
    """By word of `featured`: a number, below their count, that forms of one word share."""
    long_words: NDArray[np.int64]
    """The better-known long featured words, as packed tiles, padded with 0."""
    bag: NDArray[np.int64]
    """Packed tiles, each about as often as in the featured words."""


class Stock:
    def __init__(self, vocabulary: Vocabulary, min_length: int, easy: bool) -> None:
        tables = kept_tables(_Tables, _build_tables, vocabulary, min_length, easy)
        self.featured, self.blocked, self.merit, self.lemma, self.long_words, self.bag = tables
        self.long_lengths = np.count_nonzero(self.long_words, axis=1)
        self.tiles = {number: tile for tile, number in _packed_tiles(vocabulary).items()}
        """The text of each packed tile."""
        self._groups: dict[int, NDArray[np.int64]] = {}

    def groups(self, key: int) -> NDArray[np.int64]:
        """By long word: its group in the rotation with this key."""
        if key not in self._groups:
            words = zip(self.long_words.tolist(), self.long_lengths.tolist(), strict=True)
            names = (str(tuple(word[:length])) for word, length in words)
            self._groups[key] = np.array(groups_of(key, names, LONG_WORD_GROUPS), np.int64)
        return self._groups[key]


@lru_cache(maxsize=32)
def stock_of(vocabulary: Vocabulary, min_length: int, easy: bool = False) -> Stock:
    """An easy day's stock favours the words that children know."""
    return Stock(vocabulary, min_length, easy)


def _packed_tiles(vocabulary: Vocabulary) -> dict[str, int]:
    return {tile: pack_tile(vocabulary.alphabet.encode(tile)) for tile in tiles_of(vocabulary.language)}


def _build_tables(vocabulary: Vocabulary, min_length: int, easy: bool) -> _Tables:
    lexicon, packed = vocabulary.lexicon, _packed_tiles(vocabulary)
    lengths = np.diff(lexicon.codes.offsets)
    indices = np.flatnonzero(vocabulary.featured & (lengths >= min_length))

    long = indices[(lengths[indices] >= LONG_WORD) & (lengths[indices] <= LONGEST_PLANTED)]
    common = long[np.argsort(lexicon.rank[long])][: (len(long) + 1) // 2]
    if easy and vocabulary.for_children[long].sum() >= ENOUGH_LONG:
        common = long[vocabulary.for_children[long]]
    tile = re.compile("|".join((*vocabulary.language.digraphs, ".")))
    spellings = map(tile.findall, lexicon.words(common[~_hold_blocked(common, vocabulary)]))
    rows = [[*map(packed.get, s), *[0] * (LONGEST_PLANTED - len(s))] for s in spellings]

    counts = [vocabulary.tile_counts[tile] for tile in packed]
    copies = [1 + BAG_SIZE * count // max(sum(counts), 1) for count in counts]
    return _Tables(
        featured=_featured_trie(vocabulary, min_length),
        blocked=flat_trie(vocabulary.blocked_trie),
        merit=merits(indices, lexicon, min_length) + WELL_KNOWN * easy * vocabulary.for_children[indices],
        lemma=np.unique(lexicon.lemma[indices], return_inverse=True)[1],
        long_words=np.array([row for row in rows if None not in row], np.int64).reshape(-1, LONGEST_PLANTED),
        bag=np.repeat(np.array(list(packed.values()), np.int64), copies),
    )


@lru_cache(maxsize=1)  # an easy day's is the same
def _featured_trie(vocabulary: Vocabulary, min_length: int) -> NDArray[np.int64]:
    data, offsets = vocabulary.lexicon.codes
    indices, codes = np.flatnonzero(vocabulary.featured & (np.diff(offsets) >= min_length)), data.tobytes()
    spans = map(slice, offsets[indices].tolist(), offsets[indices + 1].tolist())
    return flat_trie(build_trie(list(map(codes.__getitem__, spans))))


def _hold_blocked(indices: NDArray[np.intp], vocabulary: Vocabulary) -> NDArray[np.bool_]:
    """Whether each word does, forwards or backwards. Then so would any board that has it."""
    data, offsets = vocabulary.lexicon.codes
    places = offsets[indices, None] + np.arange(LONGEST_PLANTED + 2) - 1
    inside = (places >= offsets[indices, None]) & (places < offsets[indices + 1, None])
    letters = np.where(inside, data.take(places, mode="clip"), BLANK).astype(np.uint8)
    both, holds = np.hstack([letters, letters[:, ::-1]]), np.zeros(len(indices), np.bool_)
    for stops, ends_word in vocabulary.blocked_trie.walks(both.ravel(), np.flatnonzero(both != BLANK)):
        holds[stops[ends_word] // both.shape[1]] = True
    return holds

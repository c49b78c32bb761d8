"""What the generator draws on in one language: its featured words and its tiles."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzles.games.boggle.assess import merits
from puzzles.games.boggle.board import as_tiles, pack_tile
from puzzles.games.boggle.rules import LONG_WORD, tiles_of
from puzzles.words.trie import Trie, build_trie
from puzzles.words.vocabulary import Vocabulary

LONGEST_PLANTED = 10
BAG_SIZE = 1000
WELL_KNOWN = 4000
"""What a word that children know is worth on an easy day, beyond its merit."""
ENOUGH_LONG = 200


class Stock(NamedTuple):
    featured: Trie
    merit: NDArray[np.int64]
    """By word of `featured`."""
    lemma: NDArray[np.int64]
    """By word of `featured`: a number, below their count, that forms of one word share."""
    long_words: tuple[tuple[int, ...], ...]
    """The better-known long featured words, as packed tiles."""
    bag: NDArray[np.int64]
    """Packed tiles, each about as often as in the featured words."""
    tiles: dict[int, str]
    """The text of each packed tile."""


@lru_cache(maxsize=16)
def stock_of(vocabulary: Vocabulary, min_length: int, easy: bool = False) -> Stock:
    """An easy day's stock favours the words that children know."""
    lexicon, alphabet = vocabulary.lexicon, vocabulary.alphabet
    lengths = np.diff(lexicon.codes.offsets)
    indices = np.flatnonzero(vocabulary.featured & (lengths >= min_length))
    packed = {tile: pack_tile(alphabet.encode(tile)) for tile in tiles_of(vocabulary.language)}

    long = indices[(lengths[indices] >= LONG_WORD) & (lengths[indices] <= LONGEST_PLANTED)]
    common = long[np.argsort(lexicon.rank[long])][: (len(long) + 1) // 2]
    if easy and vocabulary.for_children[long].sum() >= ENOUGH_LONG:
        common = long[vocabulary.for_children[long]]
    plantable = (word for word in lexicon.words(common) if not _holds_blocked(word, vocabulary))
    spellings = (as_tiles(word, vocabulary.language.digraphs) for word in plantable)

    counts = [vocabulary.tile_counts[tile] for tile in packed]
    copies = [1 + BAG_SIZE * count // max(sum(counts), 1) for count in counts]
    return Stock(
        featured=build_trie([lexicon.codes.at(index) for index in indices.tolist()]),
        merit=merits(indices, lexicon, min_length) + WELL_KNOWN * easy * vocabulary.for_children[indices],
        lemma=np.unique(lexicon.lemma[indices], return_inverse=True)[1],
        long_words=tuple(tuple(map(packed.__getitem__, s)) for s in spellings if packed.keys() >= set(s)),
        bag=np.repeat(np.array(list(packed.values()), np.int64), copies),
        tiles={number: tile for tile, number in packed.items()},
    )


def _holds_blocked(word: str, vocabulary: Vocabulary) -> bool:
    """Then so would any board that has it."""
    runs = (
        text[first:end] for text in (word, word[::-1]) for end in range(len(word) + 1) for first in range(end)
    )
    return not vocabulary.blocklist.blocked.isdisjoint(runs)

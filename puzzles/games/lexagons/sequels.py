"""The chunks that follow each two letters in featured words, which tricks are cut from."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzles.games.lexagons.model import LONGEST_CHUNK
from puzzles.games.lexagons.tables import (
    CODES,
    WIDTH,
    as_text,
    letters_of,
    shunned_inside,
    vowel_codes,
)
from puzzles.games.rng import MIX_1
from puzzles.words.trie import BLANK
from puzzles.words.vocabulary import Vocabulary

SLOT = LONGEST_CHUNK + 1
"""A sequel takes so many characters of its text: a space, its letters, and padding."""
SHORTEST_STEM = 4
"""Shorter words start too many others by chance to count as their first part."""
SHORTEST_LAST_PART = 3
MOST_ENDING = 0xFFFF

_BITS = 6
_CHUNK_BITS = _BITS * LONGEST_CHUNK


class Sequels(NamedTuple):
    text: NDArray[np.uint8]
    """In UTF-8. By `sequel_key`, and then the most familiar first. None spells a shunned word."""
    endings: NDArray[np.uint16]
    """By sequel: how often its letters end a word, of all the times that they occur, up to MOST_ENDING."""
    firsts: NDArray[np.int32]
    """By `sequel_key`: the number of sequels before its own."""
    last_parts: NDArray[np.uint8]
    """The featured words that are short enough to end a compound in a level, with spaces between."""


def sequel_key(last_but_one: Any, last: Any, length: int, vowel_first: Any, ends_word: Any) -> Any:
    """For the codes of two letters and a chunk's shape, be they numbers or arrays."""
    return (((last_but_one * CODES + last) * LONGEST_CHUNK + length - 1) * 2 + vowel_first) * 2 + ends_word


def build_sequels(vocabulary: Vocabulary) -> Sequels:
    places = np.flatnonzero(vocabulary.featured)
    lengths = np.diff(vocabulary.lexicon.codes.offsets)[places]
    codes = np.insert(letters_of(vocabulary, places), np.cumsum(lengths), BLANK)
    runs, counts = _runs(codes)
    columns = zip(*(_chunks(runs, counts, n, vocabulary) for n in range(1, LONGEST_CHUNK + 1)), strict=True)
    key, chunk, weight, ending = map(np.concatenate, columns)

    # Two letters, the chunk and a blank.
    context = key // sequel_key(0, 1, 1, 0, 0)
    run = (context << _CHUNK_BITS | chunk) << _BITS | BLANK
    letters = (run[:, None] >> _BITS * np.arange(LONGEST_CHUNK + 2, -1, -1) & BLANK).astype(np.uint8)
    # Ties go by hash: in alphabetical order, tricks would crowd round the true chunk's spelling.
    order = np.lexsort((chunk.astype(np.uint64) * np.uint64(MIX_1), -weight, key))
    order = order[~shunned_inside(vocabulary, letters)[0][order]]
    sizes = np.bincount(key[order], minlength=sequel_key(CODES, 0, 1, 0, 0))
    short = np.repeat(lengths < WIDTH - SHORTEST_STEM, lengths + 1)
    return Sequels(
        as_text(np.roll(letters[order, 2:], 1, axis=1), vocabulary.alphabet),
        ending[order].astype(np.uint16),
        np.append(0, np.cumsum(sizes)).astype(np.int32),
        as_text(codes[short], vocabulary.alphabet),
    )


def _runs(codes: NDArray[np.uint8]) -> tuple[list[NDArray[np.int64]], NDArray[np.intp]]:
    """Each letter with the two before it and the three after, as six columns, and how often each occurs."""
    padded, width = np.pad(codes, (2, LONGEST_CHUNK), constant_values=BLANK), LONGEST_CHUNK + 3
    packed = np.zeros(len(codes), np.int64)
    for place in range(width):
        packed <<= _BITS
        packed |= padded[place : place + len(codes)]
    runs, counts = np.unique(packed, return_counts=True)
    return [runs >> _BITS * place & BLANK for place in reversed(range(width))], counts


def _chunks(
    runs: list[NDArray[np.int64]], counts: NDArray[np.intp], length: int, vocabulary: Vocabulary
) -> tuple[NDArray[np.int64], ...]:
    """The key, padded codes, weight and likeness to an ending of each sequel of this length.

    Players judge a chunk both after the last two letters and by itself, so both counts weigh.
    """
    last_but_one, last, *ahead = runs
    chunk, whole, ends_word = np.zeros_like(last), np.ones(len(last), np.bool_), ahead[length] == BLANK
    for letter in ahead[:length]:
        chunk, whole = chunk << _BITS | letter, whole & (letter != BLANK)
    anywhere = np.bincount(2 * chunk + ends_word, counts * whole, 2 << _BITS * length).astype(np.int64)
    follows = whole & (last != BLANK) & (last_but_one != BLANK)
    key = sequel_key(last_but_one, last, length, vowel_codes(vocabulary.alphabet)[ahead[0]], ends_word)
    pairs, pair = np.unique((key << _CHUNK_BITS | chunk)[follows], return_inverse=True)
    key, chunk = pairs >> _CHUNK_BITS, pairs & (1 << _CHUNK_BITS) - 1
    weight = np.bincount(pair, counts[follows]).astype(np.int64) * anywhere[2 * chunk + key % 2]
    ending = MOST_ENDING * anywhere[2 * chunk + 1] // (anywhere[2 * chunk] + anywhere[2 * chunk + 1] + 1)
    return key, (chunk + 1 << _BITS * (LONGEST_CHUNK - length)) - 1, weight, ending

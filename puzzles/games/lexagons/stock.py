"""The words that levels are grown from, and the letter sequences that tricks are cut from."""

import re
import unicodedata
import zlib
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzles.games.lexagons.model import pieces
from puzzles.games.lexagons.ramp import START_LENGTH
from puzzles.words.trie import NOWHERE
from puzzles.words.vocabulary import FEATURED_CENTIZIPF, Vocabulary

FEWEST_FAMILIES, RICH_FAMILIES = 3, 8
"""A start needs featured words of this many lemmas, and is drawn more often with more, up to a point."""
CONTEXT = 2
"""A trick follows the last letters so far in some featured word: this many of them."""
LONG_BLOCKED = 7
SHORTEST_STEM = 4
"""Shorter words start too many others by chance to count as their first part."""


class Goal(NamedTuple):
    """A word that a level may lead to."""

    word: str
    place: int
    """Its index in the lexicon."""
    centizipf: int
    featured: bool
    headword: bool
    rank: int
    for_children: bool


class Shape(NamedTuple):
    """What a player can see in a chunk without knowing a word. All the chunks of an offer share it."""

    length: int
    vowel_first: bool
    ends_word: bool


class Stock:
    """Tables for one vocabulary, filled as they are needed. None can outgrow the lexicon."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        lexicon, letters = vocabulary.lexicon, vocabulary.alphabet.letters
        self.vowels = frozenset(c for c in letters if unicodedata.normalize("NFD", c)[0] in "AEIOUY")
        printable = vocabulary.featured | _unjudged_rare(vocabulary)
        self._printable = printable & vocabulary.accepted & vocabulary.accepted[lexicon.lemma]
        places = np.flatnonzero(vocabulary.featured).tolist()
        self._featured = dict(zip(map(lexicon.word, places), lexicon.lemma[places].tolist(), strict=True))
        self._text = "\n".join(self._featured) + "\n"
        # Without its last letter, a long word also catches the derivatives that the lists have missed.
        # An editor's ban means just what it says: one on STORM must not cost the start STO.
        shipped = vocabulary.blocklist.blocked - vocabulary.ruled_banned
        self._blocked = vocabulary.ruled_banned | {w[:-1] if len(w) >= LONG_BLOCKED else w for w in shipped}
        self._banned_starts = frozenset(
            word[:end]
            for word in vocabulary.blocklist.banned & shipped
            for end in range(START_LENGTH, len(word))
        )
        self._starts: dict[range, list[str]] = {}
        self._goals: dict[str, list[Goal]] = {}
        self._anywhere: dict[tuple[int, bool], Counter[str]] = {}
        self._sequels: dict[tuple[str, Shape], list[str]] = {}

    def starts(self, lengths: range) -> list[str]:
        """The starts with enough featured words of these lengths. The richer ones come several times."""
        if lengths not in self._starts:
            families = dict.fromkeys(
                (word[:START_LENGTH], lemma) for word, lemma in self._featured.items() if len(word) in lengths
            )
            self._starts[lengths] = [
                start
                for start, count in Counter(start for start, _ in families).items()
                if self.decent("", start)
                for _ in range(FEWEST_FAMILIES, min(count, RICH_FAMILIES) + 1)
            ]
        return self._starts[lengths]

    def goals(self, start: str) -> list[Goal]:
        """The words with this start that are fit to print."""
        if start not in self._goals:
            lexicon = self.vocabulary.lexicon
            span = lexicon.starting(start)
            places = np.flatnonzero(self._printable[span.start : span.stop]) + span.start
            columns = (places, lexicon.centizipf[places], self.vocabulary.featured[places])
            more = lexicon.lemma[places] == places, lexicon.rank[places], self.vocabulary.for_children[places]
            rows = zip(*(column.tolist() for column in (*columns, *more)), strict=True)
            self._goals[start] = [Goal(lexicon.word(row[0]), *row) for row in rows]
        return self._goals[start]

    def sequels(self, letters: str, shape: Shape) -> list[str]:
        """The chunks of this shape that follow the last letters in featured words, most familiar first.

        Players judge a chunk both after those letters and by itself, so both counts weigh.
        """
        key = letters[-CONTEXT:], shape
        if key not in self._sequels:
            here = self._count_chunks(key[0], shape)
            alone = shape.length, shape.ends_word
            if alone not in self._anywhere:
                self._anywhere[alone] = self._count_chunks("", shape)
            anywhere = self._anywhere[alone]
            # Ties go by hash: in alphabetical order, tricks would crowd round the true chunk's spelling.
            self._sequels[key] = sorted(
                (chunk for chunk in here if (chunk[0] in self.vowels) == shape.vowel_first),
                key=lambda chunk: (-here[chunk] * anywhere[chunk], zlib.crc32(chunk.encode()), chunk),
            )
        return self._sequels[key]

    def _count_chunks(self, before: str, shape: Shape) -> Counter[str]:
        after = "\n" if shape.ends_word else "."
        return Counter(re.findall(f"{re.escape(before)}(?=(.{{{shape.length}}}){after})", self._text))

    def decent(self, letters: str, chunk: str) -> bool:
        """Whether adding the chunk neither completes a blocked word nor leaves the start of a banned one."""
        grown = letters + chunk
        return grown not in self._banned_starts and self._blocked.isdisjoint(pieces(grown, len(letters)))

    def is_compound(self, letters: str) -> bool:
        """Whether the letters are a word, perhaps a linking letter, and then a featured word."""
        return any(
            letters[cut:] in self._featured
            and (self._known(letters[:cut]) or self._known(letters[: cut - 1]))
            for cut in range(SHORTEST_STEM, len(letters) - 2)
        )

    def _known(self, letters: str) -> bool:
        lexicon = self.vocabulary.lexicon
        return letters in lexicon or lexicon.corpus.find(lexicon.alphabet.encode(letters)) != NOWHERE


def _unjudged_rare(vocabulary: Vocabulary) -> NDArray[np.bool_]:
    """The rare words of a list that goes by frequency alone. One with verdicts has turned its others down."""
    lexicon = vocabulary.lexicon
    # A frequent word that is not featured is a name in disguise, or one that an editor demoted.
    rare = lexicon.featurable & (lexicon.centizipf > 0) & (lexicon.centizipf < FEATURED_CENTIZIPF)
    return np.zeros_like(rare) if (rare & vocabulary.featured).any() else rare


@lru_cache(maxsize=8)
def stock_of(vocabulary: Vocabulary) -> Stock:
    return Stock(vocabulary)

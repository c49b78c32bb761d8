"""A language's words with their frequency and rarity, as flat arrays.

Words are numbered in the order of their letter codes. That number, the word's *index*, is what
the trie holds and what every array here is indexed by.
"""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, compress, count
from operator import ne
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from puzzles.words.alphabet import Alphabet
from puzzles.words.trie import NOWHERE, Speller, Trie, build_trie

H = TypeVar("H", bound=Hashable)

FEATURED_CENTIZIPF = 300
"""Where there are no verdicts, everyone is taken to know the words from here up."""
CHILDREN_CENTIZIPF = 400
"""The same, for children."""


class Rated(NamedTuple):
    """A spelling with what the corpus says of it. Frequencies are Zipf values; 0 is unseen."""

    spelling: str
    zipf: float = 0.0
    lemma: str = ""
    """The dictionary form, or empty when it is not known."""
    lemma_zipf: float = 0.0
    level: int = 0
    featurable: bool = True
    known: bool | None = None
    """The verdict. With None, the frequency decides this and `children`."""
    children: bool = False
    grim: bool = False


Standing = tuple[int, bool, bool | None, bool, bool]
"""The fields of `Rated` from `level` on."""


class Ratings(NamedTuple):
    """Many `Rated`, by column: far lighter and quicker than a million tuples."""

    spellings: list[str]
    zipf: NDArray[np.float64]
    lemmas: list[str]
    """Each once. `lemma` is a spelling's place here, and `standing` its place in `standings`."""
    lemma: NDArray[np.int32]
    lemma_zipf: NDArray[np.float64]
    standings: list[Standing]
    standing: NDArray[np.int32]


def numbered(values: Iterable[H]) -> tuple[list[H], NDArray[np.int32]]:
    """The distinct values, and each value's place among them."""
    places: defaultdict[H, int] = defaultdict(count().__next__)
    numbers = np.fromiter(map(places.__getitem__, values), np.int32)
    return list(places), numbers


class Strings(NamedTuple):
    """Byte strings laid end to end: number n is `data[offsets[n] : offsets[n + 1]]`."""

    data: NDArray[np.uint8]
    offsets: NDArray[np.int32]

    def at(self, index: int) -> bytes:
        return self.data[self.offsets.item(index) : self.offsets.item(index + 1)].tobytes()


def pack(strings: Sequence[bytes]) -> Strings:
    offsets = np.cumsum(np.fromiter(chain([0], map(len, strings)), np.int32), dtype=np.int32)
    return Strings(np.frombuffer(b"".join(strings), np.uint8), offsets)


@dataclass(frozen=True, eq=False)
class Lexicon:
    alphabet: Alphabet
    codes: Strings
    """Each word's letter codes."""
    spellings: Strings
    centizipf: NDArray[np.int16]
    """Zipf frequency in hundredths, so that no choice rests on floating point. 0 is unseen."""
    rank: NDArray[np.int32]
    """0 for the commonest word. No two words share a rank."""
    lemma: NDArray[np.int32]
    """The index of each word's dictionary form, or its own."""
    featurable: NDArray[np.bool_]
    """False for a word that is unfit as an answer, however common a publisher's corpus finds it."""
    known: NDArray[np.bool_]
    """Whether nearly everyone knows the word."""
    children: NDArray[np.bool_]
    grim: NDArray[np.bool_]
    trie: Trie
    corpus: Trie
    """Everything common in the corpus, names and slang included: what a player may take for a word."""

    def __len__(self) -> int:
        return len(self.rank)

    def __contains__(self, word: str) -> bool:
        return self.find(word) != NOWHERE

    def find(self, word: str) -> int:
        """The index of a folded word, or NOWHERE."""
        return self.speller.find(word)

    @cached_property
    def speller(self) -> Speller:
        return Speller(self.trie, self.alphabet.letters)

    def find_listed(self, words: Iterable[str]) -> NDArray[np.int32]:
        """The indices of those folded words that are listed, found in bulk."""
        words = list(words)
        if not self.alphabet.spells("".join(words)):
            words = list(filter(self.alphabet.spells, words))
        codes = self.alphabet.encode("\x7f".join(words))  # which is no letter's code
        indices = self.trie.find_all(codes.split(b"\x7f"))
        return np.compress(indices != NOWHERE, indices)

    def starting(self, prefix: str) -> range:
        """The indices of the words that start with these folded letters."""
        codes, indices = self.alphabet.encode(prefix), range(len(self))
        first = bisect_left(indices, codes, key=self.codes.at)
        return range(first, bisect_left(indices, codes + b"\xff", first, key=self.codes.at))

    def word(self, index: int) -> str:
        return self.alphabet.decode(self.codes.at(index))

    def words(self, indices: NDArray[np.integer]) -> list[str]:
        """`word` for many at once."""
        starts = self.codes.offsets[indices]
        sizes = self.codes.offsets[indices + 1] - starts + 1  # with a place for a space
        ends = np.cumsum(sizes)
        places = np.repeat(starts - ends + sizes, sizes) + np.arange(sizes.sum())
        points = np.frombuffer(self.alphabet.letters.encode("utf-32-le"), "<u4")
        text = points.take(self.codes.data.take(places, mode="clip"))
        text[ends - 1] = ord(" ")
        return str(text.tobytes(), "utf-32-le").split(" ")[:-1]

    def display(self, index: int) -> str:
        return self.spellings.at(index).decode()

    def zipf(self, index: int) -> float:
        return int(self.centizipf[index]) / 100

    def rarity(self, index: int) -> float:
        """From 0 (commonest) to 1 (rarest): the rank on a log scale, which spreads the known words out."""
        return _rarity(self.rank.item(index), len(self.rank))


@lru_cache(maxsize=1 << 14)  # a puzzle's check and evidence ask again, and short words keep coming back
def _rarity(rank: int, words: int) -> float:
    return round(math.log(rank + 1) / math.log(max(words, 2)), 4)


def build_lexicon(alphabet: Alphabet, rated: Iterable[Rated], corpus: Iterable[str] = ()) -> Lexicon:
    rows = list(rated)
    ratings = Ratings(
        [row.spelling for row in rows],
        np.array([row.zipf for row in rows]),
        *numbered(row.lemma for row in rows),
        np.array([row.lemma_zipf for row in rows]),
        *numbered(row[4:] for row in rows),
    )
    return rank_words(alphabet, ratings, corpus)


def rank_words(alphabet: Alphabet, ratings: Ratings, corpus: Iterable[str] = ()) -> Lexicon:
    """Fold and rank the spellings. Of those that fold alike, the commonest known one stands for all."""
    spellings, table = ratings.spellings, _table(ratings.standings)[ratings.standing]
    zipf, lemma_zipf = (np.round(each * 100).astype(np.int16) for each in (ratings.zipf, ratings.lemma_zipf))
    words, word = _fold(alphabet, spellings)
    trie = build_trie(words)
    lemma = trie.find_all(alphabet.encode_all(ratings.lemmas))[ratings.lemma]

    # Seen words by frequency, then unseen ones by their lemma's, then by level, length and spelling.
    alphabetical = np.array(sorted(range(len(spellings)), key=spellings.__getitem__), np.intp)
    lengths = np.fromiter(map(len, spellings), np.int32)
    by_rank = _sorted(alphabetical, -zipf, -lemma_zipf, table["level"], lengths)

    # The corpus ignores case, so Spiel ties with spiel, and Aber with aber. A reader expects a dictionary
    # form rather than an inflection, and of two dictionary forms the one in lower case.
    small = np.fromiter(map(str.islower, spellings), np.int8)
    standing = (lemma == word) * (1 + small)
    best = _sorted(by_rank, word, ~table["known"], -zipf, ~table["featurable"], table["level"], -standing)
    chosen = best[np.diff(word[best], prepend=NOWHERE) != 0]
    centizipf, rank = zipf[chosen], np.empty(len(words), np.int32)
    rank[word[by_rank[chosen[word[by_rank]] == by_rank]]] = np.arange(len(words))

    def in_any_spelling(verdict: str) -> NDArray[np.bool_]:
        return np.bincount(word[table[verdict]], minlength=len(words)) > 0

    unjudged = ~table["judged"][chosen]
    return Lexicon(
        alphabet=alphabet,
        codes=pack(words),
        spellings=pack([*map(str.encode, map(spellings.__getitem__, chosen.tolist()))]),
        centizipf=centizipf,
        rank=rank,
        lemma=np.where(lemma == NOWHERE, word, lemma)[chosen],
        featurable=table["featurable"][chosen],
        known=in_any_spelling("known") | unjudged & (centizipf >= FEATURED_CENTIZIPF),
        children=in_any_spelling("children") | unjudged & (centizipf >= CHILDREN_CENTIZIPF),
        grim=in_any_spelling("grim"),
        trie=trie,
        corpus=build_trie(sorted(set(alphabet.encode_all(list(corpus))) - {b""})),
    )


def _fold(alphabet: Alphabet, spellings: list[str]) -> tuple[list[bytes], NDArray[np.int32]]:
    """The distinct words in order, and the index of each spelling's."""
    folded = alphabet.encode_all(spellings)
    if not all(folded):
        alphabet.fold(spellings[folded.index(b"")])  # raises the error that names word and letter
    order = sorted(range(len(folded)), key=folded.__getitem__)
    in_order = [*map(folded.__getitem__, order)]
    is_new = bytes(map(ne, in_order, chain([b""], in_order)))
    word = np.empty(len(folded), np.int32)
    word[np.array(order, np.intp)] = np.cumsum(np.frombuffer(is_new, np.uint8), dtype=np.int32) - 1
    return [*compress(in_order, is_new)], word


def _table(standings: list[Standing]) -> NDArray[np.void]:
    marks = ("featurable", "judged", "known", "children", "grim")
    rows = [(level, fit, known is not None, bool(known), *rest) for level, fit, known, *rest in standings]
    return np.array(rows, np.dtype([("level", "i1"), *((mark, "?") for mark in marks)]))


def _sorted(positions: NDArray[np.intp], *keys: NDArray[Any]) -> NDArray[np.intp]:
    """By the first key, then by the second, and so on. Ties stay in the order given."""
    return positions[np.asarray(np.lexsort([key[positions] for key in reversed(keys)]))]

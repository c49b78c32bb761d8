"""A language's words with their frequency and rarity, as flat arrays.

Words are numbered in the order of their letter codes. That number, the word's *index*, is what
the trie holds and what every array here is indexed by.
"""

import math
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzles.words.alphabet import Alphabet
from puzzles.words.trie import NOWHERE, Trie, build_trie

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


class Strings(NamedTuple):
    """Byte strings laid end to end: number n is `data[offsets[n] : offsets[n + 1]]`."""

    data: NDArray[np.uint8]
    offsets: NDArray[np.int32]

    def at(self, index: int) -> bytes:
        return self.data[self.offsets.item(index) : self.offsets.item(index + 1)].tobytes()


def pack(strings: Sequence[bytes]) -> Strings:
    offsets = np.cumsum([0, *map(len, strings)], dtype=np.int32)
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
        return self.trie.find(self.alphabet.encode(word)) if self.alphabet.spells(word) else NOWHERE

    def find_listed(self, words: Iterable[str]) -> NDArray[np.int32]:
        """The indices of those folded words that are listed, found in bulk."""
        indices = self.trie.find_all([*map(self.alphabet.encode, filter(self.alphabet.spells, words))])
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
        data, offsets = self.codes.data.data, self.codes.offsets
        spans = zip(offsets[indices].tolist(), offsets[indices + 1].tolist(), strict=True)
        return [self.alphabet.decode(data[start:end].tobytes()) for start, end in spans]

    def display(self, index: int) -> str:
        return self.spellings.at(index).decode()

    def zipf(self, index: int) -> float:
        return int(self.centizipf[index]) / 100

    def rarity(self, index: int) -> float:
        """From 0 (commonest) to 1 (rarest): the rank on a log scale, which spreads the known words out."""
        return round(math.log(int(self.rank[index]) + 1) / math.log(max(len(self), 2)), 4)


def build_lexicon(alphabet: Alphabet, rated: Iterable[Rated], corpus: Iterable[str] = ()) -> Lexicon:
    """Fold and rank the spellings. Of those that fold alike, the commonest known one stands for all."""
    spellings, lemma_spellings, table = _columns(rated)
    folded, folded_lemmas = alphabet.encode_all(spellings), alphabet.encode_all(lemma_spellings)
    if b"" in folded:
        alphabet.fold(spellings[folded.index(b"")])  # raises the error that names word and letter
    words = list(dict.fromkeys(sorted(folded)))
    index = {codes: position for position, codes in enumerate(words)}
    word = np.array([index[codes] for codes in folded], np.int32)
    lemma = np.array([index.get(codes, NOWHERE) for codes in folded_lemmas], np.int32)

    # Seen words by frequency, then unseen ones by their lemma's, then by level, length and spelling.
    alphabetical = np.argsort(sorted(range(len(spellings)), key=spellings.__getitem__))
    lengths = np.fromiter(map(len, spellings), np.int32)
    place = np.argsort(_order(-table["zipf"], -table["lemma_zipf"], table["level"], lengths, alphabetical))

    # The corpus ignores case, so Spiel ties with spiel, and Aber with aber. A reader expects a dictionary
    # form rather than an inflection, and of two dictionary forms the one in lower case.
    small = np.fromiter(map(str.islower, spellings), np.bool_)
    standing = np.where(lemma == word, 1 + small, 0)
    best = _order(
        word, ~table["known"], -table["zipf"], ~table["featurable"], table["level"], -standing, place
    )
    chosen = best[np.diff(word[best], prepend=NOWHERE) != 0]
    centizipf = np.round(table["zipf"][chosen] * 100).astype(np.int16)

    def in_any_spelling(verdict: str) -> NDArray[np.bool_]:
        return np.bincount(word[table[verdict]], minlength=len(words)) > 0

    unjudged = ~table["judged"][chosen]
    return Lexicon(
        alphabet=alphabet,
        codes=pack(words),
        spellings=pack([spellings[at].encode() for at in chosen.tolist()]),
        centizipf=centizipf,
        rank=np.argsort(np.argsort(place[chosen])).astype(np.int32),
        lemma=np.where(lemma == NOWHERE, word, lemma)[chosen],
        featurable=table["featurable"][chosen],
        known=in_any_spelling("known") | unjudged & (centizipf >= FEATURED_CENTIZIPF),
        children=in_any_spelling("children") | unjudged & (centizipf >= CHILDREN_CENTIZIPF),
        grim=in_any_spelling("grim"),
        trie=build_trie(words),
        corpus=build_trie(sorted(set(alphabet.encode_all(list(corpus))) - {b""})),
    )


def _columns(rated: Iterable[Rated]) -> tuple[list[str], list[str], NDArray[np.void]]:
    """Spellings, lemmas, and a table of the rest: far lighter than a million tuples."""
    spellings: list[str] = []
    lemmas: list[str] = []

    def rows() -> Iterator[tuple[float, float, int, bool, bool, bool, bool, bool]]:
        for spelling, zipf, lemma, lemma_zipf, level, featurable, known, children, grim in rated:
            spellings.append(spelling)
            lemmas.append(lemma)
            yield zipf, lemma_zipf, level, featurable, known is not None, bool(known), children, grim

    fields = [("zipf", "f8"), ("lemma_zipf", "f8"), ("level", "i1")]
    fields += [(mark, "?") for mark in ("featurable", "judged", "known", "children", "grim")]
    return spellings, lemmas, np.fromiter(rows(), np.dtype(fields))


def _order(*keys: NDArray[Any]) -> NDArray[np.intp]:
    """The positions, sorted by the first key, then by the second, and so on."""
    return np.asarray(np.lexsort(keys[::-1]))

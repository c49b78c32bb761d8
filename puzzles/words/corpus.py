"""A publisher's own word counts, which take the place of the shipped frequencies."""

import dataclasses
import hashlib
import re
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from puzzles.errors import InputError
from puzzles.textfile import MEGABYTE
from puzzles.words.lexicon import FEATURED_CENTIZIPF, Lexicon
from puzzles.words.trie import NOWHERE

RAREST_SHARE = 10**8
"""A word rarer than one in this many counts as unseen, as in the shipped frequencies."""
FEWEST_SIGHTINGS = 3
"""In a small corpus, a single slip of the pen would be frequent enough to be featured."""
MOST_UNPACKED = 64 * MEGABYTE
WELL_FORMED = re.compile(r"[1-9]\d{0,17}(?:\n\w{1,99} [1-9]\d{0,17})++")


@dataclass(frozen=True)
class Corpus:
    """Small enough to travel in every recipe. It names its words, so it outlasts a change of lexicon."""

    packed: bytes = field(repr=False)
    """Compressed lines: the size of the corpus in words, and then each folded word with its count."""

    @classmethod
    def of(cls, total: int, counts: Mapping[str, int]) -> "Corpus":
        lines = (f"{word} {count}" for word, count in sorted(counts.items()) if count * RAREST_SHARE >= total)
        return cls(zlib.compress("\n".join([str(total), *lines]).encode()))

    @property
    def digest(self) -> str:
        return hashlib.sha256(self._text().encode()).hexdigest()

    def counts(self) -> tuple[int, dict[str, int]]:
        """The size of the corpus in words, and the count of each."""
        total, *rest = self._text().split()
        return int(total), dict(zip(rest[::2], map(int, rest[1::2]), strict=True))

    def _text(self) -> str:
        unpacker = zlib.decompressobj()
        try:
            text = unpacker.decompress(self.packed, MOST_UNPACKED).decode()
        except (zlib.error, UnicodeDecodeError):
            text = ""
        if not unpacker.eof or not WELL_FORMED.fullmatch(text):
            raise InputError("the corpus's counts are damaged: import it again")
        return text


class WordIndices:
    """Finds words in bulk, many times faster than the trie does from Python."""

    def __init__(self, lexicon: Lexicon) -> None:
        letters, ends = lexicon.codes.data.tobytes(), lexicon.codes.offsets.tolist()
        self._alphabet = lexicon.alphabet
        self._indices = {letters[start:end]: index for index, (start, end) in enumerate(pairwise(ends))}

    def of(self, spellings: Sequence[str]) -> list[int]:
        return [self._indices.get(codes, NOWHERE) for codes in self._alphabet.encode_all(spellings)]


def rated_by(corpus: Corpus, lexicon: Lexicon) -> Lexicon:
    """Words rank by their count, then by their lemma's, and then as they did. Counts replace verdicts."""
    total, by_word = corpus.counts()
    indices = np.array(WordIndices(lexicon).of(list(by_word)), np.int64)
    listed = indices != NOWHERE
    counts = np.zeros(len(lexicon), np.int64)
    counts[indices[listed]] = np.array(list(by_word.values()), np.int64)[listed]
    order = np.lexsort((lexicon.rank, -counts[lexicon.lemma], -counts))
    rank = np.argsort(order).astype(np.int32)
    centizipf = _centizipf(counts, total)
    return dataclasses.replace(lexicon, centizipf=centizipf, rank=rank, known=centizipf >= FEATURED_CENTIZIPF)


def _centizipf(counts: NDArray[np.int64], total: int) -> NDArray[np.int16]:
    """Zipf 3 is once in a million words."""
    centizipf = np.round(100 * (9 + np.log10(counts.clip(min=1) / total))).clip(1, 900)
    ceiling = np.where(counts >= FEWEST_SIGHTINGS, 900, FEATURED_CENTIZIPF - 1)
    return np.where(counts > 0, np.minimum(centizipf, ceiling), 0).astype(np.int16)

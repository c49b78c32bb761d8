"""What the maker's pages know of a language: its bonus words, and its blocklists as hashes.

Both come from the language's own folder. A newsroom's bans and rulings are private, and never get here.
"""

import gzip
import hashlib
import os
import zlib
from collections.abc import Iterable
from contextlib import suppress
from functools import cache

import numpy as np

from puzzles.folders import cache_folder
from puzzles.games.document import compact_json
from puzzles.games.strands.model import SHORTEST_WORD
from puzzles.words.blocklist import Blocklist, load_blocklist
from puzzles.words.cache import lexicon_digest
from puzzles.words.language import Language
from puzzles.words.vocabulary import Vocabulary, load_vocabulary

FORMAT = 1
"""Raise this when the same words would make another list."""
MOST_BYTES = 499_000
LONGEST_BONUS = 20
CENTIZIPF_PER_LETTER = 50
"""When the list is cut, a letter more counts against a word as much as being a third as common."""
PREFIX_HASHES = 1 << 18


@cache
def word_list(language: Language) -> bytes:
    """Built once for the same words, and then read from the cache folder."""
    recipe = [FORMAT, lexicon_digest(language), sorted(load_blocklist(language).blocked)]
    digest = hashlib.sha256(compact_json(recipe).encode()).hexdigest()[:16]
    path = cache_folder() / "maker" / f"{language.code}-{digest}.gz"
    with suppress(OSError, EOFError, zlib.error):
        if gzip.decompress(body := path.read_bytes()):
            return body
    body = build_word_list(load_vocabulary(language.code))
    with suppress(OSError):  # a full cache folder costs time, and no more
        path.parent.mkdir(exist_ok=True)
        unfinished = path.with_suffix(f".{os.getpid()}")
        unfinished.write_bytes(body)
        unfinished.replace(path)
    return body


def build_word_list(vocabulary: Vocabulary, most_bytes: int = MOST_BYTES) -> bytes:
    """The accepted words, gzipped, without as many of the longest and rarest as must go."""
    lexicon = vocabulary.lexicon
    lengths = np.diff(lexicon.codes.offsets)
    usable = np.flatnonzero(vocabulary.accepted & (lengths >= SHORTEST_WORD) & (lengths <= LONGEST_BONUS))
    handicap = CENTIZIPF_PER_LETTER * lengths[usable] - lexicon.centizipf[usable]
    kept = usable[np.lexsort((lexicon.rank[usable], handicap))]
    while True:
        body = gzip.compress(_front_coded(lexicon.words(np.sort(kept))).encode(), mtime=0)
        if len(body) <= most_bytes:
            return body
        kept = kept[: len(kept) * most_bytes // len(body) * 99 // 100]


def _front_coded(words: Iterable[str]) -> str:
    """Each word is a small letter for how much it shares with the last (a is nothing), then the rest."""
    parts, last = [], ""
    for word in words:
        shared = len(os.path.commonprefix((last, word)))  # noqa: RUF071
        parts.append(chr(ord("a") + shared) + word[shared:])
        last = word
    return "".join(parts)


def hashed_blocklist(blocklist: Blocklist) -> bytes:
    """Numbers alone. The short hashes of the words' beginnings let a search of a board stop early."""
    beginnings = {word[:end] for word in blocklist.blocked for end in range(1, len(word) + 1)}
    table = {
        "banned": sorted(map(word_hash, blocklist.banned)),
        "sensitive": sorted(map(word_hash, blocklist.sensitive - blocklist.banned)),
        "beginnings": sorted({word_hash(text) % PREFIX_HASHES for text in beginnings}),
    }
    return compact_json(table).encode()


def word_hash(word: str) -> int:
    """48 bits, as `hash` in blocklist.js."""
    low, high = 0x811C9DC5, 0x9E3779B9
    for letter in map(ord, word):
        low = (low ^ letter) * 0x01000193 & 0xFFFFFFFF
        high = (high ^ high >> 15 ^ letter) * 0x85EBCA6B & 0xFFFFFFFF
    return high >> 16 << 32 | low

"""All that a game knows of a language: its lexicon, in tiers, with the blocked words taken out."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from puzzles.words.alphabet import Alphabet
from puzzles.words.blocklist import Blocklist, load_blocklist
from puzzles.words.cache import lexicon_digest, load_lexicon
from puzzles.words.language import Language, load_language
from puzzles.words.lexicon import FEATURED_CENTIZIPF as FEATURED_CENTIZIPF
from puzzles.words.lexicon import Lexicon
from puzzles.words.trie import NOWHERE, Trie, build_trie

LETTERS = re.compile(r"[^\W\d_]+")
HYPHENATED = re.compile(r"[^\W\d_]+(?:[-‐‑\u00ad\u200b][^\W\d_]+)+")


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """Hashed by identity, so a game can cache its own tables for one."""

    language: Language
    lexicon: Lexicon
    blocklist: Blocklist
    lexicon_digest: str = ""
    ruled_bonus: frozenset[str] = frozenset()
    """The folded words that editors made bonus, listed or not."""
    ruled_banned: frozenset[str] = frozenset()
    """The folded words and phrases that editors banned. The blocklist holds them too."""

    @property
    def alphabet(self) -> Alphabet:
        return self.language.alphabet

    @cached_property
    def accepted(self) -> NDArray[np.bool_]:
        """By index: whether a player who finds the word gets it."""
        accepted = np.ones(len(self.lexicon), np.bool_)
        accepted[self.lexicon.find_listed(self.blocklist.blocked)] = False
        return accepted

    @cached_property
    def featured(self) -> NDArray[np.bool_]:
        """By index: whether a puzzle may require the word."""
        return self.accepted & self.lexicon.featurable & self.lexicon.known

    @property
    def grim(self) -> NDArray[np.bool_]:
        """By index: whether the word's subject keeps it out of a word search."""
        return self.lexicon.grim

    @cached_property
    def for_children(self) -> NDArray[np.bool_]:
        """By index: whether the word is featured, not grim, and known to a child of eight to ten."""
        return self.featured & ~self.grim & self.lexicon.children

    def blocked_in(self, text: str) -> list[str]:
        """The blocked words and phrases, folded, that stand whole in a clue, a note or an answer.

        Only editors ban phrases, so "the pen is blue" is not run together against the shipped lists.
        """
        text = unicodedata.normalize("NFC", text)
        parts = [self.alphabet.try_fold(part) or "?" for part in LETTERS.findall(text)]
        joined = ["".join(parts), *map(self.alphabet.try_fold, HYPHENATED.findall(text))]
        found = [word for word in parts + joined if word in self.blocklist]
        for start, phrase in enumerate(parts):
            for part in parts[start + 1 : start + self._longest_ban]:
                phrase += part
                if len(phrase) > self._longest_ban:
                    break
                if phrase in self.ruled_banned:
                    found.append(phrase)
        return list(dict.fromkeys(found))

    @cached_property
    def _longest_ban(self) -> int:
        return max(map(len, self.ruled_banned), default=0)

    def accepts(self, word: str) -> bool:
        return word in self.lexicon and word not in self.blocklist

    def features(self, word: str) -> bool:
        index = self.lexicon.find(word)
        return index != NOWHERE and bool(self.featured[index])

    def count_featured(self, words: Iterable[str]) -> int:
        return int(self.featured[self.lexicon.find_listed(words)].sum())

    def lemma(self, word: str) -> str:
        """The folded dictionary form of a folded word: the word itself when it is not listed."""
        index = self.lexicon.find(word)
        return word if index == NOWHERE else self.lexicon.word(int(self.lexicon.lemma[index]))

    def rarity(self, word: str) -> float:
        """From 0 to 1. A word that is not listed is as rare as can be."""
        index = self.lexicon.find(word)
        return 1.0 if index == NOWHERE else self.lexicon.rarity(index)

    @cached_property
    def letter_counts(self) -> tuple[int, ...]:
        """By code: how often each letter occurs in the featured words."""
        codes = self.lexicon.codes
        letters = codes.data[np.repeat(self.featured, np.diff(codes.offsets))]
        return tuple(np.bincount(letters, minlength=len(self.alphabet.letters)).tolist())

    @cached_property
    def tile_counts(self) -> dict[str, int]:
        """By tile: how often the featured words use it. The I of an IJ counts for IJ alone."""
        counts = dict(zip(self.alphabet.letters, self.letter_counts, strict=True))
        counts["QU"] = counts.get("Q", 0)
        if pairs := [pair for pair in self.language.digraphs if pair != "QU"]:
            text = " ".join(self.lexicon.words(np.flatnonzero(self.featured)))
            found = Counter(re.findall("|".join(pairs), text))
            for pair in dict.fromkeys(pairs):
                counts[pair] = found[pair]
                for letter in pair:
                    counts[letter] -= found[pair]
        return {tile: counts[tile] for tile in self.language.tiles}

    @cached_property
    def banned_trie(self) -> Trie:
        return self._trie(self.blocklist.banned)

    @cached_property
    def blocked_trie(self) -> Trie:
        """Both tiers."""
        return self._trie(self.blocklist.blocked)

    @cached_property
    def digest(self) -> str:
        """Changes whenever the word data does."""
        tiers = (self.language.digraphs, self.blocklist.banned, self.blocklist.sensitive)
        text = "\n".join([self.lexicon_digest, *(" ".join(sorted(tier)) for tier in tiers)])
        return hashlib.sha256(text.encode()).hexdigest()

    def _trie(self, words: Iterable[str]) -> Trie:
        return build_trie(sorted(map(self.alphabet.encode, words)))


@cache
def load_vocabulary(code: str) -> Vocabulary:
    language = load_language(code)
    return Vocabulary(language, load_lexicon(language), load_blocklist(language), lexicon_digest(language))

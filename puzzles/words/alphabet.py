"""A language's letters, and how typed words fold onto them."""

import re
import sys
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from puzzles.errors import InputError, quoted
from puzzles.textfile import NAME_THE_ENCODING

MOST_LETTERS = 63  # a set of letters is one 64-bit mask
JOINERS = "-‐‑‒–—'’‘ʼ`´\u00ad\u200b\ufeff"
UNDECOMPOSED = {"Œ": "OE", "Æ": "AE", "ẞ": "SS", "Ø": "O", "Ł": "L", "Đ": "D"}
MISREAD = re.compile(
    r"""
    [–—](?=[a-z]) | (?<=[a-z])[–—](?![A-Z0-9])              # Mac Roman's ñ and ó, which pass for hyphens
    | (?<=[a-z])(?:[ŠŒŽŸÏÕ‡ˆ] | œ\b | [š„‚†](?=[a-z]))      # its other accents, and those of DOS
    | (?<=[A-Z])[çêîò](?=[A-Z])                             # its capitals
    | Ã[^\x00-\x7f] | (?<=[a-z])[ÃÂÅ]                       # UTF-8, in a file that is not all UTF-8
    """,
    re.VERBOSE,
)
"""What accents turn into when they are read as Windows-1252. Most would fold onto a board in silence."""
_FOREIGN, _BREAK = 254, 255  # bytes that are no letter's code


class Word(NamedTuple):
    word: str
    """Upper case and folded, as on a board."""
    display: str
    """The proper spelling."""


@dataclass(frozen=True)
class Alphabet:
    letters: str
    """Upper case. A letter's code is its position here."""

    def __post_init__(self) -> None:
        if len(self.letters) > MOST_LETTERS:
            raise InputError(f"an alphabet has at most {MOST_LETTERS} letters, not {len(self.letters)}")

    def fold(self, text: str) -> str:
        """The letters that `text` takes on a board: `Straße` is STRASSE, and `ice-cream` is ICECREAM."""
        upper = unicodedata.normalize("NFC", text).upper()
        if upper and self._set.issuperset(upper):
            return upper
        folded = "".join(self._fold_letter(letter, text) for letter in upper)
        if not folded:
            raise InputError(f"{quoted(text)} has no letters")
        return folded

    def try_fold(self, text: str) -> str:
        """As `fold`, but empty for text that cannot go on a board."""
        try:
            return self.fold(text)
        except InputError:
            return ""

    def word(self, text: str) -> Word:
        """A word as someone typed it, folded, with its spelling tidied."""
        return Word(self.fold(text), " ".join(unicodedata.normalize("NFC", text).split()))

    def read(self, text: str) -> Word:
        """As `word`, for one from a file whose encoding is doubtful."""
        self.require_well_read(text)
        return self.word(text)

    def require_well_read(self, text: str) -> None:
        """Refuse text with the marks of a wrong encoding, unless they are letters of this alphabet."""
        for sign in MISREAD.findall(text):
            if not (sign.islower() and sign.upper() in self._set):
                raise InputError(
                    f"{quoted(text)} has {sign!r}, which looks like a misread accent: "
                    f"retype it, {NAME_THE_ENCODING}"
                )

    def spells(self, word: str) -> bool:
        """Whether `word` is already folded."""
        return bool(word) and self._set.issuperset(word)

    def encode(self, word: str) -> bytes:
        """The codes of a folded word's letters."""
        return word.translate(self._codes).encode("latin-1")

    def encode_all(self, texts: Sequence[str]) -> list[bytes]:
        """The codes of many one-line texts, folded in bulk. Empty for a text that cannot go on a board."""
        if not texts:
            return []
        joined = unicodedata.normalize("NFC", "\n".join(texts)).upper()
        for sign in set(re.findall(f"[^{re.escape(self.letters)}\n]", joined)):
            with suppress(InputError):
                joined = joined.replace(sign, self._fold_letter(sign, sign))
        points = np.frombuffer(joined.encode("utf-32-le"), np.uint32)
        table = np.full(sys.maxunicode + 1, _FOREIGN, np.uint8)
        table[list(self._codes)] = list(self._codes.values())
        table[ord("\n")] = _BREAK
        whole = table[points].tobytes()
        encoded = whole.split(bytes([_BREAK]))
        return [b"" if _FOREIGN in codes else codes for codes in encoded] if _FOREIGN in whole else encoded

    def decode(self, codes: bytes) -> str:
        return codes.decode("latin-1").translate(self.letters)

    def _fold_letter(self, letter: str, text: str) -> str:
        if letter in self._set:
            return letter
        if letter.isspace() or letter in JOINERS:
            return ""
        parts = UNDECOMPOSED.get(letter) or unicodedata.normalize("NFKD", letter).upper()
        plain = "".join(part for part in parts if not unicodedata.combining(part))
        if not self._set.issuperset(plain) or unicodedata.category(letter)[0] not in "LM":
            problem = f"{quoted(text)} has {letter!r}, which is not in the alphabet {self.letters}"
            remedy = "" if letter.isascii() else f". If it was misread from a file, {NAME_THE_ENCODING}"
            raise InputError(problem + remedy)
        return plain

    @cached_property
    def _set(self) -> frozenset[str]:
        return frozenset(self.letters)

    @cached_property
    def _codes(self) -> dict[int, int]:
        return {ord(letter): code for code, letter in enumerate(self.letters)}

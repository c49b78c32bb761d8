"""A language's `words.xz`: its sorted spellings, each stored as what it adds to the one before.

A line is one character for the shared length (`0` is none), the rest of the spelling, and then,
after tabs and only when needed, the level and an `x` for a word that is never featured.
A plain `words.txt` may stand in its place.
"""

import lzma
from collections.abc import Iterable, Iterator
from os.path import commonprefix
from pathlib import Path
from typing import NamedTuple

from puzzles.errors import InputError
from puzzles.words.blocklist import folded_words
from puzzles.words.language import Language

ZERO = ord("0")
SHORTEST = 3


class Listed(NamedTuple):
    spelling: str
    level: int = 0
    """How obscure the source dictionary thinks it is, from 0 to 9."""
    featurable: bool = True


def word_file(language: Language) -> Path:
    found = [path for name in ("words.xz", "words.txt") if (path := language.folder / name).is_file()]
    if not found:
        raise InputError(f"{language.folder} has no word list: add words.txt, with one word on each line")
    if len(found) > 1:
        raise InputError(f"{language.folder} has both words.xz and words.txt: remove one")
    return found[0]


def listed_words(language: Language) -> Iterator[Listed]:
    path = word_file(language)
    if path.suffix == ".txt":
        yield from map(Listed, _plain_spellings(path, language))
        return
    try:
        yield from read_words(path)
    except (lzma.LZMAError, ValueError, IndexError):
        raise InputError(f"{path} is damaged: build or copy it again, or use words.txt") from None


def _plain_spellings(path: Path, language: Language) -> list[str]:
    """As in the built lists, short words and those with a hyphen or an apostrophe are left out."""
    spellings = {
        written.lower() if written.isupper() else written
        for word, written in folded_words(path, language.alphabet)
        if len(word) >= SHORTEST and written.isalpha()
    }
    if not spellings:
        raise InputError(f"{path} has no words of {SHORTEST} letters or more: put one on each line")
    return sorted(spellings)


def read_words(path: Path) -> Iterator[Listed]:
    spelling = ""
    for line in lzma.decompress(path.read_bytes()).decode().splitlines():
        rest, _, marks = line[1:].partition("\t")
        spelling = spelling[: ord(line[0]) - ZERO] + rest
        yield Listed(spelling, int(marks[0]), not marks.endswith("x")) if marks else Listed(spelling)


def write_words(path: Path, listed: Iterable[Listed]) -> None:
    lines = []
    previous = ""
    for spelling, level, featurable in sorted(listed):
        shared = len(commonprefix([previous, spelling]))  # noqa: RUF071 (these are words, not paths)
        marks = f"\t{level}\tx" if not featurable else f"\t{level}" if level else ""
        lines.append(f"{chr(ZERO + shared)}{spelling[shared:]}{marks}\n")
        previous = spelling
    path.write_bytes(lzma.compress("".join(lines).encode(), preset=9 | lzma.PRESET_EXTREME))

"""A language's `words.xz`: its sorted spellings, each stored as what it adds to the one before.

A line is one character for the shared length (`0` is none), the rest of the spelling, and then,
after tabs and only when needed, the level and the marks: `x` for a word that is never featured, and the
verdicts `k` (known), `c` (children know it) and `g` (grim). A list with no `k` at all has not been judged.
A plain `words.txt` may stand in its place. There, a `*` after a word means that it is never featured.
"""

import lzma
from collections.abc import Iterable, Iterator
from os.path import commonprefix
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzles.errors import InputError
from puzzles.words.blocklist import folded_words
from puzzles.words.language import Language
from puzzles.words.lexicon import Standing, numbered

ZERO = ord("0")
SHORTEST = 3
NEVER_REQUIRED = "*"


class Listed(NamedTuple):
    spelling: str
    level: int = 0
    """How obscure the source dictionary thinks it is, from 0 to 9."""
    featurable: bool = True
    known: bool | None = None
    """Whether nearly everyone knows it. None in a list without verdicts."""
    children: bool = False
    grim: bool = False


def word_file(language: Language) -> Path:
    found = [path for name in ("words.xz", "words.txt") if (path := language.folder / name).is_file()]
    if not found:
        raise InputError(f"{language.folder} has no word list: add words.txt, with one word on each line")
    if len(found) > 1:
        raise InputError(f"{language.folder} has both words.xz and words.txt: remove one")
    return found[0]


class Columns(NamedTuple):
    spellings: list[str]
    standings: list[Standing]
    standing: NDArray[np.int32]
    """Each spelling's place in `standings`."""

    def rows(self) -> Iterator[Listed]:
        for spelling, place in zip(self.spellings, self.standing.tolist(), strict=True):
            yield Listed(spelling, *self.standings[place])


def listed_words(language: Language) -> Iterator[Listed]:
    return listed_columns(language).rows()


def listed_columns(language: Language) -> Columns:
    path = word_file(language)
    if path.suffix == ".txt":
        listed = _plain_words(path, language)
        return Columns([word.spelling for word in listed], *numbered(word[1:] for word in listed))
    try:
        return _read_columns(path)
    except (lzma.LZMAError, ValueError, IndexError):
        raise InputError(f"{path} is damaged: build or copy it again, or use words.txt") from None


def _plain_words(path: Path, language: Language) -> list[Listed]:
    """As in the built lists, short words and those with a hyphen or an apostrophe are left out."""
    words = folded_words(path, language.alphabet, NEVER_REQUIRED)
    # By the folded word, or another spelling of the same letters would be required in its place.
    starred = {word for word, written in words if written.endswith(NEVER_REQUIRED)}
    spellings = {
        written.lower() if written.isupper() else written: word not in starred
        for word, marked in words
        if len(word) >= SHORTEST and (written := marked.removesuffix(NEVER_REQUIRED)).isalpha()
    }
    if not spellings:
        raise InputError(f"{path} has no words of {SHORTEST} letters or more: put one on each line")
    return [Listed(spelling, featurable=spellings[spelling]) for spelling in sorted(spellings)]


def read_words(path: Path) -> Iterator[Listed]:
    return _read_columns(path).rows()


def _read_columns(path: Path) -> Columns:
    text = lzma.decompress(path.read_bytes()).decode()
    judged = "\tk" in text

    def standing(written: str) -> Standing:
        level, _, marks = written.partition("\t")
        return int(level or 0), "x" not in marks, "k" in marks if judged else None, "c" in marks, "g" in marks

    spelling, spellings, standings = "", [], []
    for line in text.splitlines():
        rest, _, written = line[1:].partition("\t")
        spellings.append(spelling := spelling[: ord(line[0]) - ZERO] + rest)
        standings.append(written)
    distinct, places = numbered(standings)
    return Columns(spellings, [*map(standing, distinct)], places)


def write_words(path: Path, listed: Iterable[Listed]) -> None:
    lines = []
    previous = ""
    for spelling, level, featurable, known, children, grim in sorted(listed):
        shared = len(commonprefix([previous, spelling]))  # noqa: RUF071 (these are words, not paths)
        marks = "k" * bool(known) + "c" * children + "g" * grim + "x" * (not featurable)
        standing = f"\t{level}\t{marks}" if marks else f"\t{level}" if level else ""
        lines.append(f"{chr(ZERO + shared)}{spelling[shared:]}{standing}\n")
        previous = spelling
    path.write_bytes(lzma.compress("".join(lines).encode(), preset=9 | lzma.PRESET_EXTREME))

"""Whether a set of words can fill a board, and if not, why."""

import unicodedata
from collections.abc import Sequence
from itertools import combinations

from puzzles.errors import InputError, quoted
from puzzles.words.alphabet import JOINERS


def tiles_of(text: str) -> str:
    """A typed word's tiles where no language is known: upper case, with Å, Ñ or É as letters of their own."""
    if not isinstance(text, str):
        raise InputError(f"{quoted(text)} is not text: give each word as a string")
    upper = unicodedata.normalize("NFC", text.upper())
    if upper.isalpha() and "ʼ" not in upper:  # Unicode counts this apostrophe as a letter
        return upper
    tiles = "".join(tile for tile in upper if not tile.isspace() and tile not in JOINERS)
    for tile in tiles:
        if not tile.isalpha():
            raise InputError(f"{quoted(text)} has {tile!r}, which is not a letter: remove it or spell it out")
    if not tiles:
        raise InputError(f"{quoted(text)} has no letters: remove it")
    return tiles


def all_tiles(texts: Sequence[str]) -> list[str]:
    """`tiles_of` for each. Plain English words, which most are, need only one look at them all."""
    try:
        text = "".join(texts)
    except TypeError:
        text = ""
    if text.isascii() and text.isalpha() and all(texts):
        return " ".join(texts).upper().split()
    return list(map(tiles_of, texts))


def nested(one: str, other: str) -> bool:
    """Whether either reads inside the other, forwards or backwards, which breaks C4 on any board."""
    return one in other or other in one or one[::-1] in other or other[::-1] in one


def require_span(spangram: str, rows: int, columns: int) -> None:
    if len(spangram) < min(rows, columns):
        raise InputError(
            f"the spangram {quoted(spangram)} is too short to span the {rows}×{columns} board: "
            f"it has {len(spangram)} letters and needs {min(rows, columns)} or more"
        )


def require_workable(words: Sequence[str], rows: int, columns: int) -> None:
    """Refuse folded words, the spangram first, that no search could lay out."""
    require_span(words[0], rows, columns)
    total, cells = sum(map(len, words)), rows * columns
    if total != cells:
        remedy = f"add {cells - total}" if total < cells else f"remove {total - cells}"
        raise InputError(f"the words have {total} letters in all, but the board has {cells} cells: {remedy}")
    text = " ".join(words)
    both_ways = f"{text} {text[::-1]}"
    if min(map(len, words)) < 2:
        raise InputError(f"{quoted(min(words, key=len))} is a single letter: a word needs two or more")
    # Far quicker than trying every pair, and only palindromes are innocent.
    if sum(map(both_ways.count, words)) > len(words):
        _refuse_nested(words)


def _refuse_nested(words: Sequence[str]) -> None:
    for inner, outer in combinations(sorted(words, key=len), 2):
        if inner == outer:
            raise InputError(f"{quoted(inner)} is given twice: replace one")
        if nested(inner, outer):
            way = "" if inner in outer else " backwards"
            raise InputError(
                f"{quoted(inner)} reads{way} inside {quoted(outer)}, so it could be traced twice: replace one"
            )

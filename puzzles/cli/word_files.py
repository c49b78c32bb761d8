"""`--words FILE`."""

import sys
from pathlib import Path

from puzzles.importing.readers.wordlist import read_own_words
from puzzles.words.alphabet import Word
from puzzles.words.language import load_language


def words_from(path: Path, language: str, encoding: str | None, may_have_title: bool = True) -> list[Word]:
    """What was left out is told on standard error, since the output may be JSON."""
    words, notes = read_own_words(path, load_language(language), encoding, may_have_title)
    for note in notes:
        print(note, file=sys.stderr)
    return words

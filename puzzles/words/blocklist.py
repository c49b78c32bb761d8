"""The words that puzzles keep out, by their folded form."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from puzzles.errors import InputError
from puzzles.textfile import Decoded, decoded, own_encoding, read_limited
from puzzles.words.alphabet import Alphabet, Word
from puzzles.words.language import Language

MOST_MEGABYTES = 32


@dataclass(frozen=True)
class Blocklist:
    banned: frozenset[str] = frozenset()
    """Cannot be read or traced on any board, except wholly inside an innocent placed word."""
    sensitive: frozenset[str] = frozenset()
    """Never featured, never listed, and never in a word search's lines."""

    @cached_property
    def blocked(self) -> frozenset[str]:
        return self.banned | self.sensitive

    def __contains__(self, word: str) -> bool:
        return word in self.blocked


def load_blocklist(language: Language) -> Blocklist:
    def read(name: str) -> frozenset[str]:
        return frozenset(word.word for word in folded_words(language.folder / name, language.alphabet))

    return Blocklist(read("banned.txt"), read("sensitive.txt"))


def folded_words(path: Path, alphabet: Alphabet, mark: str = "") -> list[Word]:
    """A word may end in `mark`, which stays on its display."""
    text, is_doubtful = _read(path)
    read = alphabet.read if is_doubtful else alphabet.word

    def read_marked(written: str) -> Word:
        if not written.endswith(mark):
            return read(written)
        if written == mark:
            raise InputError(f"a {mark} stands alone: put it right after its word, as in tiffany{mark}")
        word, display = read(written.removesuffix(mark))
        return Word(word, display + mark)

    try:
        return list(map(read_marked if mark else read, _words(text)))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def words_in(path: Path) -> list[str]:
    """The words of a text file, which white space separates. `#` starts a comment."""
    return _words(_read(path).text)


def _read(path: Path) -> Decoded:
    return decoded(read_limited(path, MOST_MEGABYTES), str(path), own_encoding(path))


def _words(text: str) -> list[str]:
    return [word for line in text.splitlines() for word in line.partition("#")[0].split()]

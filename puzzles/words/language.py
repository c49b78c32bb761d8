"""The languages: one folder each, described by its `language.toml`."""

import logging
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from unicodedata import normalize

from puzzles.config import language_folder, read_toml
from puzzles.errors import InputError, quoted, unknown
from puzzles.words.alphabet import Alphabet

DATA = Path(__file__).parent / "data"
CODE = re.compile(r"[a-z]{2,3}(-[a-z0-9]{2,8})*", re.IGNORECASE)
KEYS = ("name", "letters", "digraphs", "on_request")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Language:
    code: str
    name: str
    """In the language itself."""
    alphabet: Alphabet
    digraphs: tuple[str, ...]
    """Pairs that share a tile, in games with tiles."""
    folder: Path

    @property
    def tiles(self) -> tuple[str, ...]:
        """The letters, and then the digraphs. Only QU takes a letter's place, since Q is no use alone."""
        replaced = "Q" if "QU" in self.digraphs else None
        return (*(letter for letter in self.alphabet.letters if letter != replaced), *self.digraphs)


def language_folders() -> dict[str, Path]:
    """By code: the package's folders, and over them the publisher's own."""
    folders = [path.parent for path in DATA.glob("*/language.toml")]
    if outside := language_folder():
        folders += sorted(path for path in outside.glob("*") if CODE.fullmatch(path.name) and path.is_dir())
    return {folder.name.lower(): folder for folder in folders}


def language_codes() -> tuple[str, ...]:
    return tuple(sorted(language_folders()))


def default_languages() -> tuple[str, ...]:
    """Those that a site publishes when its settings name none."""
    return tuple(code for code, folder in sorted(language_folders().items()) if not _is_on_request(folder))


def _is_on_request(folder: Path) -> bool:
    try:
        return read_toml(folder / "language.toml").get("on_request") is True
    except InputError:
        return False  # it is scheduled, so that a run reports its fault


def check_language_folder(outside: Path) -> None:
    """Refuse a folder whose languages would be passed over in silence."""
    if not outside.is_dir():
        raise InputError(f"language_folder: there is no folder {outside}. Correct or remove it.")
    if (outside / "language.toml").exists():
        raise InputError(f"language_folder: {outside} is one language. Name the folder that holds it.")
    folders = sorted(path.parent for path in outside.glob("*/language.toml"))
    for folder in (folder for folder in folders if not CODE.fullmatch(folder.name)):
        problem = f"{folder}: name a language's folder by its code, such as it or pt-br"
        if not any(CODE.fullmatch(other.name) for other in folders):
            raise InputError(problem)
        log.warning("%s. It is passed over.", problem)  # a stray copy must not stop the languages that work


@cache
def load_language(code: str) -> Language:
    folders = language_folders()
    if code not in folders:
        raise unknown("language", code, folders)
    return read_language(folders[code])


def read_language(folder: Path) -> Language:
    """The language whose code is this folder's name."""
    path = folder / "language.toml"
    table = read_toml(path)
    try:
        if strange := sorted(table.keys() - KEYS):
            raise unknown("key", strange[0], KEYS)
        if not isinstance(name := table.get("name"), str) or not name.strip():
            raise InputError('it needs the language\'s own name, such as name = "Italiano"')
        if not isinstance(table.get("on_request", False), bool):
            raise InputError(f"on_request is true or false, not {quoted(table['on_request'])}")
        alphabet = _alphabet(table.get("letters"))
        digraphs = _digraphs(table.get("digraphs", []), alphabet)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return Language(folder.name.lower(), name.strip(), alphabet, digraphs, folder)


def _alphabet(written: object) -> Alphabet:
    letters = "".join(normalize("NFC", written).split()) if isinstance(written, str) else ""
    if not letters.isalpha() or letters != letters.upper() or len(set(letters)) < len(letters):
        raise InputError('it needs each capital letter once, such as letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"')
    return Alphabet(letters)


def _digraphs(written: object, alphabet: Alphabet) -> tuple[str, ...]:
    if isinstance(written, list) and all(
        isinstance(pair, str) and len(pair) == 2 and alphabet.spells(pair) for pair in written
    ):
        return tuple(written)
    raise InputError(f'digraphs are pairs of its letters, such as ["QU"], not {quoted(written)}')

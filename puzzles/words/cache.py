"""Compiled lexicons on disk, keyed by the hash of what they were made from, and memory-mapped."""

import hashlib
import logging
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import fields
from functools import cache
from importlib.metadata import version
from pathlib import Path
from tokenize import TokenError
from typing import Any

import numpy as np
from numpy.typing import NDArray

from puzzles.folders import cache_folder
from puzzles.words.language import Language
from puzzles.words.lexicon import Lexicon, Strings
from puzzles.words.trie import Trie
from puzzles.words.wordfile import word_file

FORMAT = 3
"""Raise this when the same words would compile to other arrays."""

DIGITS = 16
KEPT_SECONDS = 7 * 24 * 3600

_UNREADABLE = (OSError, ValueError, EOFError, TokenError)
"""What NumPy raises for a file that is missing, cut short or garbled."""

log = logging.getLogger(__name__)


@cache
def lexicon_digest(language: Language) -> str:
    recipe = f"{FORMAT} {language.alphabet.letters} {version('wordfreq')} {version('simplemma')}"
    return hashlib.sha256(recipe.encode() + word_file(language).read_bytes()).hexdigest()


def _folder(language: Language) -> Path:
    return cache_folder() / "lexicons" / f"{language.code}-{lexicon_digest(language)[:DIGITS]}"


def is_compiled(language: Language) -> bool:
    return _folder(language).is_dir()


def load_lexicon(language: Language) -> Lexicon:
    """The language's lexicon, compiled first if no earlier run has."""
    folder = _folder(language)
    with suppress(OSError):
        os.utime(folder)  # it is in use, and not to be pruned
    with suppress(*_UNREADABLE):
        return _read(language, folder)

    from filelock import FileLock

    folder.parent.mkdir(exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):
        with suppress(*_UNREADABLE):  # another process may have compiled it while this one waited
            return _read(language, folder)
        _compile(language, folder)
        _prune(folder)
        return _read(language, folder)


def _prune(current: Path) -> None:
    """Remove the language's other caches, but for one in recent use, which may be another installation's.

    A process that has mapped a removed cache keeps its arrays, and a later one compiles it again.
    """
    from filelock import FileLock

    with suppress(OSError):
        alike = current.parent.glob(current.name[:-DIGITS] + "[0-9a-f]" * DIGITS)
        others = sorted(((path.stat().st_mtime, path) for path in alike if path != current), reverse=True)
        for place, (used, folder) in enumerate(others):
            if place or time.time() - used > KEPT_SECONDS:
                lock = folder.with_suffix(".lock")
                with suppress(OSError), FileLock(lock, timeout=0):  # a held lock raises TimeoutError
                    shutil.rmtree(folder)
                    lock.unlink()


def _compile(language: Language, folder: Path) -> None:
    from puzzles.words.rarity import compile_lexicon

    log.info("Compiling the word list for %s (once)", language.code)
    unfinished = folder.with_suffix(".part")
    unfinished.mkdir(exist_ok=True)
    for name, array in _arrays(compile_lexicon(language)):
        with (unfinished / f"{name}.npy").open("wb") as file:
            np.save(file, array)
            file.flush()
            os.fsync(file.fileno())  # or a power cut could leave a whole folder of zeroed files
    shutil.rmtree(folder, ignore_errors=True)
    unfinished.rename(folder)


def _arrays(lexicon: Lexicon) -> Iterator[tuple[str, NDArray[Any]]]:
    for field in fields(lexicon):
        value = getattr(lexicon, field.name)
        if isinstance(value, Strings | Trie):
            yield from ((f"{field.name}.{part}", array) for part, array in value._asdict().items())
        elif isinstance(value, np.ndarray):
            yield field.name, value


def _read(language: Language, folder: Path) -> Lexicon:
    def mapped(name: str) -> NDArray[Any]:
        # Copy-on-write, so that kernels see the same array type as for a lexicon built in memory.
        return np.asarray(np.load(folder / f"{name}.npy", mmap_mode="c"))

    def strings(name: str) -> Strings:
        return Strings(*(mapped(f"{name}.{part}") for part in Strings._fields))

    def trie(name: str) -> Trie:
        return Trie(*(mapped(f"{name}.{part}") for part in Trie._fields))

    return Lexicon(
        alphabet=language.alphabet,
        codes=strings("codes"),
        spellings=strings("spellings"),
        centizipf=mapped("centizipf"),
        rank=mapped("rank"),
        lemma=mapped("lemma"),
        featurable=mapped("featurable"),
        known=mapped("known"),
        children=mapped("children"),
        grim=mapped("grim"),
        trie=trie("trie"),
        corpus=trie("corpus"),
    )

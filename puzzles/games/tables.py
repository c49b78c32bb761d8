"""Arrays that a game works out from a vocabulary, kept on disk so that a process's first puzzle is quick."""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from tokenize import TokenError
from typing import Any, TypeVar

import numpy as np

from puzzles.folders import cache_folder, mark_used
from puzzles.words.vocabulary import Vocabulary

T = TypeVar("T", bound=tuple[Any, ...])

MOST_KEPT = 6
"""Of one kind in one language. Every ban or ruling makes a new vocabulary."""

_UNREADABLE = (OSError, ValueError, EOFError, TokenError)


def kept_tables(kind: type[T], build: Callable[..., T], vocabulary: Vocabulary, *settings: object) -> T:
    """`build(vocabulary, *settings)`, a named tuple of arrays, memory-mapped if an earlier run made it.

    A change to any module of the game that `build` belongs to makes it anew.
    """
    if not vocabulary.lexicon_digest:  # words that exist in memory alone
        return build(vocabulary, *settings)
    family = cache_folder() / "tables" / f"{build.__module__}.{kind.__name__}-{vocabulary.language.code}"
    folder = family / _digest(build, vocabulary, settings)
    names: tuple[str, ...] = kind._fields  # type: ignore[attr-defined]
    mark_used(folder)
    with suppress(*_UNREADABLE):
        # Copy-on-write, so that kernels see the same array type as for tables that were just built.
        return kind(*(np.asarray(np.load(folder / f"{name}.npy", mmap_mode="c")) for name in names))
    tables = build(vocabulary, *settings)
    with suppress(OSError):  # a full disk, or another process that was quicker
        _write(dict(zip(names, tables, strict=True)), folder)
        for unused in sorted(family.iterdir(), key=lambda each: -each.stat().st_mtime)[MOST_KEPT:]:
            shutil.rmtree(unused)
    return tables


def _digest(build: Callable[..., Any], vocabulary: Vocabulary, settings: tuple[object, ...]) -> str:
    digest = hashlib.sha256(_sources(Path(build.__code__.co_filename).parent))
    digest.update(repr((vocabulary.digest, sorted(vocabulary.ruled_banned), settings)).encode())
    digest.update(np.packbits((vocabulary.featured, vocabulary.for_children)).tobytes())
    return digest.hexdigest()[:16]


@cache
def _sources(game: Path) -> bytes:
    return b"".join(path.read_bytes() for path in sorted(game.glob("*.py")))


def _write(arrays: dict[str, Any], folder: Path) -> None:
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, ignore_cleanup_errors=True) as private:
        unfinished = Path(private) / "tables"
        unfinished.mkdir()
        for name, array in arrays.items():
            with (unfinished / f"{name}.npy").open("wb") as file:
                np.save(file, array)
                file.flush()
                os.fsync(file.fileno())  # or a power cut could leave a whole folder of zeroed files
        shutil.rmtree(folder, ignore_errors=True)
        unfinished.rename(folder)

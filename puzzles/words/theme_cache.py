"""A language's themes, kept on disk as they were read, since reading takes longer than making a puzzle."""

import hashlib
import os
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from puzzles.folders import cache_folder
from puzzles.words.language import Language

Pack = TypeVar("Pack")


def kept_pack(
    language: Language, shape: type[Pack], read: Callable[[], Pack], may_keep: Callable[[Pack], bool]
) -> Pack:
    """What `read` gave for these very files, or else what it gives now."""
    kept, adapter = cache_folder() / "themes" / f"{language.code}.json", TypeAdapter(shape)
    try:
        stamp = _stamp(language)
    except OSError:
        return read()  # which names the file
    with suppress(OSError, ValidationError):
        if (content := kept.read_bytes()).startswith(stamp):
            return adapter.validate_json(content[len(stamp) :])
    pack = read()
    with suppress(OSError):
        kept.parent.mkdir(exist_ok=True)
        unfinished = kept.with_suffix(f".{os.getpid()}-{threading.get_ident()}")
        try:
            if may_keep(pack) and _stamp(language) == stamp:  # no file was saved meanwhile
                unfinished.write_bytes(stamp + adapter.dump_json(pack))
                unfinished.replace(kept)
        finally:
            unfinished.unlink(missing_ok=True)
    return pack


def _stamp(language: Language) -> bytes:
    digest = hashlib.sha256(_readers() + language.alphabet.letters.encode())
    for path in sorted((language.folder / "themes").glob("*.toml")):
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return f"{digest.hexdigest()}\n".encode()


@cache
def _readers() -> bytes:
    """The code that reads a theme."""
    return hashlib.sha256(b"".join(map(Path.read_bytes, sorted(Path(__file__).parent.glob("*.py"))))).digest()

"""Compile word lists in a second process, while the first compiles kernels and makes puzzles."""

import gc
import os
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from puzzles.config import language_folder
from puzzles.errors import InputError
from puzzles.folders import PACKAGE, cache_folder
from puzzles.words.cache import is_compiled, load_lexicon
from puzzles.words.language import load_language


@contextmanager
def compiling_ahead(codes: Iterable[str], workers: int) -> Iterator[None]:
    """All but the first, which the caller needs at once. It meets and reports a faulty list by itself."""
    with ExitStack() as stack:
        with suppress(InputError, OSError):
            lacking = [code for code in dict.fromkeys(codes) if not is_compiled(load_language(code))]
            if workers > 1 and lacking[1:]:
                stack.callback(stack.enter_context(_start(lacking[1:])).kill)
        yield


def _start(codes: list[str]) -> subprocess.Popen[bytes]:
    places = {"PUZZLES_CACHE": str(cache_folder()), "PUZZLES_LANGUAGE_FOLDER": str(language_folder() or "")}
    return subprocess.Popen(
        [sys.executable, "-m", __name__, *codes],
        cwd=PACKAGE.parent,
        env=os.environ | places,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )


if __name__ == "__main__":
    gc.disable()  # a compile makes millions of objects, and no cycles
    for code in sys.argv[1:]:
        load_lexicon(load_language(code))

"""Compiled kernels on disk. One process compiles each, and the others wait for it and load it."""

import hashlib
import logging
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from numba.core import caching, event
from numba.core.runtime import rtsys

from puzzles.folders import cache_folder, mark_used, prune_unused

SHARED = "puzzles.games.jit"


class _Announcer(event.Listener):  # type: ignore[misc]
    """A first compile takes seconds, so say which kernels it is for."""

    def __init__(self) -> None:
        self._announced: set[str] = set()

    def on_start(self, compiling: Any) -> None:
        dispatcher = compiling.data["dispatcher"]
        module = dispatcher.py_func.__module__
        if isinstance(dispatcher._cache, KernelCache) and module not in self._announced:
            self._announced.add(module)
            logging.getLogger(__name__).info("Compiling %s (once)", module.removeprefix("puzzles.games."))

    def on_end(self, compiled: Any) -> None:
        pass


event.register("numba:compile", _Announcer())


@cache
def _sources(module: str) -> bytes:
    """A module, with those that it imports from the games. Kernels take code and constants from them."""
    text = Path(str(sys.modules[module].__file__)).read_bytes()
    if module != SHARED and not module.endswith("kernel"):
        return text
    package = re.escape(module.rpartition(".")[0])
    imported = re.findall(rf"(?m)^from ({package}\.\w+|{SHARED}\w*|puzzles.words.trie) import", text.decode())
    return b"".join([text, *map(_sources, imported)])


class _BySources(caching.UserProvidedCacheLocator):  # type: ignore[misc]
    """numba notices a change only in a kernel's own file, so its folder is named after all its sources."""

    def __init__(self, function: Any, file: str) -> None:
        super().__init__(function, file)
        digest = hashlib.sha256(_sources(function.__module__)).hexdigest()[:16]
        self._cache_path = str(cache_folder() / "kernels" / f"{function.__module__}-{digest}")

    def get_source_stamp(self) -> str:
        return Path(self._cache_path).name

    @classmethod
    def from_function(cls, function: Any, file: str) -> "_BySources":
        return cls(function, file)


class _Files(caching.CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes = (_BySources,)


class KernelCache(caching.FunctionCache):  # type: ignore[misc]
    _impl_class = _Files

    def __init__(self, function: Any, allocates: bool = True) -> None:
        super().__init__(function)
        self._allocates = allocates

    def load_overload(self, signature: Any, context: Any) -> Any:
        """numba's own first sets up the whole compiler, which takes longer than making a puzzle."""
        mark_used(Path(self.cache_path))
        if self._allocates:
            rtsys.initialize(context)
        try:
            return self._load_overload(signature, context)
        except Exception:  # a damaged pickle can raise anything: compile again
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(Exception):  # on a full disk the kernel works all the same
            super().save_overload(signature, compiled)
        _prune_once(Path(self.cache_path).parent)

    @contextmanager
    def alone(self) -> Iterator[None]:
        """Until the kernel is on disk, one process at a time may look for it and compile it."""
        index = Path(self._cache_file._index_path)
        with ExitStack() as held:
            if not any(index.parent.glob(f"{index.stem}.*.nbc")):
                from filelock import FileLock

                with suppress(OSError):
                    held.enter_context(FileLock(index.with_suffix(".lock")))
            yield


_prune_once = cache(prune_unused)
"""Only a compile adds to the cache, so only a compile needs to prune it."""

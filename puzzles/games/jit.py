"""What every kernel shares: the compile decorator, bit counting, random numbers and trie steps.

Only kernel modules import this, since importing numba takes most of a second.

numba turns a mix of uint64 and int64 into a float. Kernels therefore keep bitboards as int64,
where bit 63 is the sign, and use `shift_down` for a logical right shift.
"""

import hashlib
import logging
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import caching, event
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic
from numpy.typing import NDArray

from puzzles.folders import cache_folder, mark_used, prune_unused
from puzzles.games.rng import GAMMA, MASK, MIX_1, MIX_2

F = TypeVar("F", bound=Callable[..., Any])
RngState = NDArray[np.uint64]


class _Announcer(event.Listener):  # type: ignore[misc]
    """A first compile takes seconds, so say which kernels it is for."""

    def __init__(self) -> None:
        self._announced = {__name__}

    def on_start(self, compiling: Any) -> None:
        module = compiling.data["dispatcher"].py_func.__module__
        if module.startswith("puzzles.") and module not in self._announced:
            self._announced.add(module)
            logging.getLogger(__name__).info("Compiling %s (once)", module.removeprefix("puzzles.games."))

    def on_end(self, compiled: Any) -> None:
        pass


event.register("numba:compile", _Announcer())


@cache
def _sources(module: str) -> bytes:
    """A module, with those that it imports from the games. Kernels take code and constants from them."""
    text = Path(str(sys.modules[module].__file__)).read_bytes()
    if module != __name__ and not module.endswith("kernel"):
        return text
    package = re.escape(module.rpartition(".")[0])
    imported = re.findall(rf"(?m)^from ({package}\.\w+|{__name__}|puzzles.words.trie) import", text.decode())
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


class _HealingCache(caching.FunctionCache):  # type: ignore[misc]
    _impl_class = _Files

    def load_overload(self, signature: Any, context: Any) -> Any:
        mark_used(Path(self.cache_path))
        try:
            return super().load_overload(signature, context)
        except Exception:  # a damaged pickle can raise anything: compile again
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(Exception):  # on a full disk the kernel works all the same
            super().save_overload(signature, compiled)
        _prune_once(Path(self.cache_path).parent)


_prune_once = cache(prune_unused)
"""Only a compile adds to the cache, so only a compile needs to prune it."""


def kernel(function: F) -> F:
    """Compile on first use, keep the result on disk, and let other threads run meanwhile."""
    compiled = numba.njit(nogil=True, error_model="numpy")(function)
    compiled._cache = _HealingCache(function)
    return cast(F, compiled)


def _count_ones(context: Any, bits: Any) -> Any:
    return numba.int64(numba.int64), lambda _context, builder, _signature, args: builder.ctpop(args[0])


_ctpop = intrinsic(_count_ones)


@kernel
def count_bits(bits: int) -> int:
    return int(_ctpop(np.int64(bits)))


@kernel
def lowest_bit(bits: int) -> int:
    """The position of the lowest set bit."""
    return int(trailing_zeros(np.int64(bits)))


@kernel
def shift_down(bits: int, places: int) -> int:
    return np.int64(np.uint64(bits) >> np.uint64(places))  # type: ignore[return-value]


def rng_state(seed: int) -> RngState:
    return np.array([seed & MASK], np.uint64)


@kernel
def random_bits(state: RngState) -> np.uint64:
    """The same sequence as `Rng.bits`."""
    state[0] += np.uint64(GAMMA)
    mixed: np.uint64 = state[0]
    mixed = (mixed ^ mixed >> np.uint64(30)) * np.uint64(MIX_1)
    mixed = (mixed ^ mixed >> np.uint64(27)) * np.uint64(MIX_2)
    return mixed ^ mixed >> np.uint64(31)


@kernel
def random_below(state: RngState, bound: int) -> int:
    """A number from 0 up to, but not including, `bound`, which is under 2³¹."""
    return np.int64(random_bits(state) >> np.uint64(32)) * bound >> 32  # type: ignore[return-value]


@kernel
def trie_step(children: NDArray[np.uint64], first_child: NDArray[np.int32], node: int, code: int) -> int:
    """The node that a letter leads to in a `Trie`, or -1."""
    letters = int(np.int64(children[node]))
    if not letters >> code & 1:
        return -1
    return int(first_child[node] + count_bits(letters & ((1 << code) - 1)))

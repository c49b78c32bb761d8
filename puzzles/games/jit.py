"""What every kernel shares: the compile decorators, bit counting, random numbers and trie steps.

Only kernel modules import this, since numba is slow to import.

numba turns a mix of uint64 and int64 into a float. Kernels therefore keep bitboards as int64,
where bit 63 is the sign, and use `shift_down` for a logical right shift.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core.compiler_lock import global_compiler_lock
from numba.extending import intrinsic, register_jitable
from numpy.typing import NDArray

from puzzles.games.jit_cache import KernelCache
from puzzles.games.jit_compiler import BareCompiler, Compiler, PartCompiler
from puzzles.games.rng import GAMMA, MASK, MIX_1, MIX_2

F = TypeVar("F", bound=Callable[..., Any])
RngState = NDArray[np.uint64]

_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: F) -> F:
    """Compile on first use, keep the result on disk, and let other threads run meanwhile."""
    return _compiled(function, allocates=True)


def bare_kernel(function: F) -> F:
    """A kernel that makes and returns no array. It is quicker to compile, to load and to call."""
    return _compiled(function, allocates=False)


def _compiled(function: F, allocates: bool) -> F:
    pipeline = Compiler if allocates else BareCompiler
    compiled = numba.njit(nogil=True, _nrt=allocates, pipeline_class=pipeline, **_OPTIONS)(function)
    compiled._cache = kept = KernelCache(function, allocates)
    load_or_compile = compiled.compile

    def once(signature: Any) -> Any:
        with global_compiler_lock, kept.alone():
            return load_or_compile(signature)

    compiled.compile = once
    return cast(F, compiled)


def helper(function: F) -> F:
    """A part of a kernel, which makes and returns no array. Called from Python, it is plain Python."""
    return cast(F, register_jitable(_nrt=False, pipeline_class=PartCompiler, **_OPTIONS)(function))


def _built_in(definition: Callable[..., Any]) -> Callable[..., int]:
    """For kernels and helpers alone. It needs no compile of its own."""
    return cast(Callable[..., int], intrinsic(definition))


def _one_instruction(emit: Callable[..., Any]) -> Callable[..., Any]:
    return lambda _context, builder, _signature, arguments: emit(builder, *arguments)


@_built_in
def count_bits(context: Any, bits: Any) -> Any:
    return numba.int64(numba.int64), _one_instruction(lambda builder, bits: builder.ctpop(bits))


@_built_in
def lowest_bit(context: Any, bits: Any) -> Any:
    """The position of the lowest set bit, or 64."""
    emit = _one_instruction(lambda builder, bits: builder.cttz(bits, numba.core.cgutils.false_bit))
    return numba.int64(numba.int64), emit


@_built_in
def shift_down(context: Any, bits: Any, places: Any) -> Any:
    emit = _one_instruction(lambda builder, bits, places: builder.lshr(bits, places))
    return numba.int64(numba.int64, numba.int64), emit


def rng_state(seed: int) -> RngState:
    return np.array([seed & MASK], np.uint64)


@helper
def random_bits(state: RngState) -> np.uint64:
    """The same sequence as `Rng.bits`."""
    state[0] += np.uint64(GAMMA)
    mixed: np.uint64 = state[0]
    mixed = (mixed ^ mixed >> np.uint64(30)) * np.uint64(MIX_1)
    mixed = (mixed ^ mixed >> np.uint64(27)) * np.uint64(MIX_2)
    return mixed ^ mixed >> np.uint64(31)


@helper
def random_below(state: RngState, bound: int) -> int:
    """A number from 0 up to, but not including, `bound`, which is under 2³¹."""
    return np.int64(random_bits(state) >> np.uint64(32)) * bound >> 32  # type: ignore[return-value]


@helper
def trie_step(children: NDArray[np.uint64], first_child: NDArray[np.int32], node: int, code: int) -> int:
    """The node that a letter leads to in a `Trie`, or -1."""
    letters = int(np.int64(children[node]))
    if not letters >> code & 1:
        return -1
    return int(first_child[node] + count_bits(letters & ((1 << code) - 1)))

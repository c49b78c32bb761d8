"""The one step of the search that numba cannot write: extend a path to its eight neighbours at once.

It is in LLVM's portable vector operations. With AVX-512 each is one instruction, and for any other
processor LLVM spells them out.
"""

from collections.abc import Callable
from typing import Any, cast

import numba
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

from puzzles.games.boggle.board import CELL_BITS, NEIGHBOURS

_NUMBER = ir.IntType(64)
_EIGHT = ir.VectorType(_NUMBER, NEIGHBOURS)
_FLAGS = ir.VectorType(ir.IntType(1), NEIGHBOURS)
_ZEROS, _UNSET = ir.Constant(_EIGHT, None), ir.Constant(_EIGHT, ir.Undefined)


def _emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    work, steps = (context.make_array(signature.args[n])(context, builder, arguments[n]).data for n in (0, 1))
    letters_at, steps_at, onward, first_child, claims, paths_at, claims_at = arguments[2:]

    def eight(array: Any, index: Any) -> Any:
        return builder.bitcast(builder.gep(array, [index]), _EIGHT.as_pointer())

    def each(number: Any) -> Any:
        first = builder.insert_element(_UNSET, number, ir.IntType(32)(0))
        return builder.shuffle_vector(first, _UNSET, ir.VectorType(ir.IntType(32), NEIGHBOURS)(None))

    def call(name: str, *values: Any) -> Any:
        kind = ir.FunctionType(_EIGHT, [value.type for value in values])
        return builder.call(
            cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}.v8i64"), values
        )

    letter = builder.load(eight(work, letters_at), align=8)
    claim = builder.load(eight(steps, steps_at), align=8)
    cell = builder.load(eight(steps, builder.add(steps_at, _NUMBER(NEIGHBOURS))), align=8)
    onward, claims = each(onward), each(claims)
    leads_on = builder.icmp_unsigned("!=", builder.and_(letter, onward), _ZEROS)
    kept = builder.and_(leads_on, builder.icmp_unsigned("==", builder.and_(claim, claims), _ZEROS))

    earlier = call("ctpop", builder.and_(builder.sub(letter, each(_NUMBER(1))), onward))
    path = builder.or_(builder.shl(builder.add(each(first_child), earlier), each(_NUMBER(CELL_BITS))), cell)
    for values, index in (path, paths_at), (builder.or_(claim, claims), claims_at):
        builder.store(call("experimental.vector.compress", values, kept, _UNSET), eight(work, index), align=8)
    return builder.ctpop(builder.zext(builder.bitcast(kept, ir.IntType(NEIGHBOURS)), _NUMBER))


def _fan_out(
    context: Any,
    work: Any,
    steps: Any,
    letters_at: Any,
    steps_at: Any,
    onward: Any,
    first_child: Any,
    claims: Any,
    paths_at: Any,
    claims_at: Any,
) -> Any:
    """Write the longer paths and their claims side by side in `work`, and return how many there are.

    The neighbours' letters are in `work`, a bit each, and their claims and cells in `steps`. `onward` has the
    letters that lead on from the path's trie node. Eight places are overwritten, whatever the count.
    """
    return numba.int64(work, steps, *[numba.int64] * 7), _emit


fan_out = cast(Callable[..., int], intrinsic(_fan_out))

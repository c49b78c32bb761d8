"""The one step of the search that numba cannot write: extend a path to its eight neighbours at once.

It is in LLVM's portable vector operations, which it spells out for a processor that lacks them.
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
_PART = ir.IntType(32)
_PARTS = ir.VectorType(_PART, 8)
_ORDERS = ir.ArrayType(_PARTS, 16)(
    [_PARTS(sorted(range(8), key=lambda part: not kept >> part // 2 & 1)) for kept in range(16)]
)
"""By which of four numbers are kept: the order of their halves that brings those to the front."""
_ZEROS, _UNSET = ir.Constant(_EIGHT, None), ir.Constant(_EIGHT, ir.Undefined)


def _emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    work, steps = (context.make_array(signature.args[n])(context, builder, arguments[n]).data for n in (0, 1))
    letters_at, steps_at, onward, first_child, claims, paths_at, claims_at = arguments[2:]

    def eight(array: Any, index: Any) -> Any:
        return builder.bitcast(builder.gep(array, [index]), _EIGHT.as_pointer())

    def each(number: Any) -> Any:
        first = builder.insert_element(_UNSET, number, _PART(0))
        return builder.shuffle_vector(first, _UNSET, _PARTS(None))

    letter = builder.load(eight(work, letters_at), align=8)
    claim = builder.load(eight(steps, steps_at), align=8)
    cell = builder.load(eight(steps, builder.add(steps_at, _NUMBER(NEIGHBOURS))), align=8)
    onward, claims = each(onward), each(claims)
    leads_on = builder.icmp_unsigned("!=", builder.and_(letter, onward), _ZEROS)
    kept = builder.and_(leads_on, builder.icmp_unsigned("==", builder.and_(claim, claims), _ZEROS))

    earlier = _call(builder, "ctpop.v8i64", builder.and_(builder.sub(letter, each(_NUMBER(1))), onward))
    path = builder.or_(builder.shl(builder.add(each(first_child), earlier), each(_NUMBER(CELL_BITS))), cell)
    features = context.codegen().magic_tuple()[-1].split(",")
    store = _store_kept_by_halves if "+avx2" in features and "+avx512f" not in features else _store_kept
    for values, index in (path, paths_at), (builder.or_(claim, claims), claims_at):
        store(context, builder, values, kept, builder.gep(work, [index]))
    return builder.ctpop(_as_number(builder, kept))


def _call(builder: Any, name: str, *values: Any) -> Any:
    kind = ir.FunctionType(values[0].type, [value.type for value in values])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}"), values)


def _as_number(builder: Any, flags: Any) -> Any:
    return builder.zext(builder.bitcast(flags, ir.IntType(NEIGHBOURS)), _NUMBER)


def _store_kept(context: Any, builder: Any, values: Any, kept: Any, place: Any) -> None:
    packed = _call(builder, "experimental.vector.compress.v8i64", values, kept, _UNSET)
    builder.store(packed, builder.bitcast(place, _EIGHT.as_pointer()), align=8)


def _store_kept_by_halves(context: Any, builder: Any, values: Any, kept: Any, place: Any) -> None:
    """AVX2 lacks that one instruction, so four numbers at a time are put in order by a table."""
    orders = context.insert_unique_const(builder.module, "boggle.orders", _ORDERS)
    parts, flags = builder.bitcast(values, ir.VectorType(_PART, 16)), _as_number(builder, kept)
    for half in range(2):
        own = builder.and_(builder.lshr(flags, _NUMBER(4 * half)), _NUMBER(15))
        order = builder.load(builder.gep(orders, [_NUMBER(0), own]), align=4)
        four = builder.shuffle_vector(parts, parts, _PARTS(list(range(8 * half, 8 * half + 8))))
        packed = _call(builder, "x86.avx2.permd", four, order)
        builder.store(packed, builder.bitcast(place, _PARTS.as_pointer()), align=8)
        place = builder.gep(place, [builder.ctpop(own)])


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

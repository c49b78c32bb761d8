"""A kernel's whole state in one run of bytes, laid out as a NumPy record of integers.

A kernel opens the bytes, and then reads and writes `space.count` or `space.cells[n]`. Every value reads as an
int64. A row is a bare pointer: it has no length, and a negative index does not count from its end. For each
use of an array, numba builds a descriptor and tests the index's sign, which is slow to compile and to run.
"""

import operator
from collections.abc import Callable
from typing import Any, cast

import numpy as np
from llvmlite import ir
from numba.core import imputils, types
from numba.core.typing import templates
from numba.extending import intrinsic, lower_builtin, models, register_model

from puzzles.games.jit import helper, shift_down
from puzzles.games.rng import GAMMA, MIX_1, MIX_2

Workspace = Any

_WORD = ir.IntType(64)


class _Record(types.Type):
    def __init__(self, name: str, layout: np.dtype[np.void]) -> None:
        super().__init__(name)
        self.layout = layout


class _Row(types.Type):
    def __init__(self, size: int) -> None:
        super().__init__(f"row{size}")
        self.size = size


register_model(_Record)(models.OpaqueModel)
register_model(_Row)(models.OpaqueModel)


def opener(name: str, layout: np.dtype[np.void]) -> Callable[[Any], Workspace]:
    """The function with which a kernel opens bytes of this layout. No two layouts may share a name."""

    def opened(context: Any, memory: Any) -> Any:
        return _Record(name, layout)(memory), _first_byte

    return cast(Callable[[Any], Workspace], intrinsic(opened))


def _row_of(context: Any, array: Any) -> Any:
    return _Row(array.dtype.bitwidth // 8)(array), _first_byte


row_of = cast(Callable[[Any], Any], intrinsic(_row_of))
"""Bytes, or a contiguous array of integers, as a row. Its items read as signed."""


def _first_byte(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    buffer = context.make_helper(builder, signature.args[0], arguments[0])
    return builder.bitcast(buffer.data, ir.IntType(8).as_pointer())


@templates.infer_getattr
class _FieldTypes(templates.AttributeTemplate):  # type: ignore[misc]
    key = _Record

    def generic_resolve(self, record: _Record, name: str) -> Any:
        field = record.layout[name]
        return _Row(field.base.itemsize) if field.shape else types.int64


@templates.infer_global(operator.getitem)
@templates.infer_global(operator.setitem)
class _ItemTypes(templates.AbstractTemplate):  # type: ignore[misc]
    def generic(self, arguments: Any, keywords: Any) -> Any:
        row, *numbers = arguments
        if not isinstance(row, _Row):
            return None
        return (types.none if numbers[1:] else types.int64)(row, *[types.int64] * len(numbers))


def _field(builder: Any, record: _Record, start: Any, name: str) -> Any:
    return builder.gep(start, [_WORD(cast(Any, record.layout.fields)[name][1])], inbounds=True)


def _item(builder: Any, start: Any, size: int, index: Any) -> Any:
    return builder.gep(builder.bitcast(start, ir.IntType(8 * size).as_pointer()), [index], inbounds=True)


def _load(builder: Any, address: Any) -> Any:
    return builder.sext(builder.load(address), _WORD)


def _store(builder: Any, address: Any, value: Any) -> None:
    builder.store(builder.trunc(value, address.type.pointee), address)


@imputils.lower_getattr_generic(_Record)  # type: ignore[untyped-decorator]
def _get_field(context: Any, builder: Any, record: _Record, start: Any, name: str) -> Any:
    field, address = record.layout[name], _field(builder, record, start, name)
    return address if field.shape else _load(builder, _item(builder, address, field.itemsize, _WORD(0)))


@imputils.lower_setattr_generic(_Record)  # type: ignore[untyped-decorator]
def _set_field(context: Any, builder: Any, signature: Any, arguments: Any, name: str) -> None:
    (record, kind), (start, value) = signature.args, arguments
    address = _item(builder, _field(builder, record, start, name), record.layout[name].itemsize, _WORD(0))
    _store(builder, address, context.cast(builder, value, kind, types.int64))


@lower_builtin(operator.getitem, _Row, types.int64)  # type: ignore[untyped-decorator]
def _get_item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    start, index = arguments
    return _load(builder, _item(builder, start, signature.args[0].size, index))


@lower_builtin(operator.setitem, _Row, types.int64, types.int64)  # type: ignore[untyped-decorator]
def _set_item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    start, index, value = arguments
    _store(builder, _item(builder, start, signature.args[0].size, index), value)
    return context.get_dummy_value()


# numba's int64 arithmetic must not overflow, or LLVM may compile it to anything. These wrap round.


def _splitmix(context: Any, record: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        state = _item(builder, _field(builder, record, arguments[0], "rng"), 8, _WORD(0))
        mixed = builder.add(builder.load(state), _WORD(GAMMA))
        builder.store(mixed, state)
        for places, factor in (30, MIX_1), (27, MIX_2), (31, 1):
            mixed = builder.mul(builder.xor(mixed, builder.lshr(mixed, _WORD(places))), _WORD(factor))
        return mixed

    return types.int64(record), emit


roll = cast(Callable[[Workspace], int], intrinsic(_splitmix))
"""64 random bits from the field `rng`: the sequence of `Rng.bits`, signed."""


def _drop_lowest(context: Any, bits: Any, wanted: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.and_(arguments[0], builder.sub(*arguments))

    return types.int64(types.int64, types.int64), emit


drop_lowest = cast(Callable[[int, bool], int], intrinsic(_drop_lowest))
"""The bits without the lowest, if the second argument is true."""


@helper
def roll_below(space: Workspace, bound: int) -> int:
    """A number from 0 up to, but not including, `bound`, which is under 2³¹."""
    return shift_down(roll(space), 32) * bound >> 32

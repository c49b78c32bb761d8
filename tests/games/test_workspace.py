"""The workspace's own arithmetic, which is written as LLVM instructions."""

import numpy as np

from puzzles.games.jit import bare_kernel
from puzzles.games.jit_workspace import drop_lowest, opener, roll, row_of
from puzzles.games.rng import Rng

SPACE = np.dtype([("small", "i1", 3), ("rng", "i8"), ("short", "i2"), ("wide", "i8", 5)], align=True)
opened = opener("test", SPACE)


@bare_kernel
def scribble(memory, given):
    space = opened(memory)
    space.wide[0], space.wide[1] = roll(space), roll(space)
    space.wide[2] = drop_lowest(space.wide[2], True)
    space.wide[3] = drop_lowest(space.wide[3], space.short < 0)
    space.wide[4] = space.small[0] + row_of(given)[1]
    space.small[1], space.short = 257, space.short * 2


def test_a_kernel_sees_the_record_that_numpy_does_and_rolls_the_numbers_of_rng():
    record = np.array([((-3, 0, 9), 2**63 - 1, -300, (0, 0, -(2**63), 12, 0))], SPACE)
    memory, rng = bytearray(record.tobytes()), Rng(2**63 - 1)
    scribble(memory, np.array([1, -70_000], np.int32))
    (after,) = np.frombuffer(memory, SPACE)
    assert after["wide"][:2].view(np.uint64).tolist() == [rng.bits(), rng.bits()]
    assert after["wide"][2:].tolist() == [0, 8, -70_003]
    assert (after["small"].tolist(), after["short"]) == ([-3, 1, 9], -600)

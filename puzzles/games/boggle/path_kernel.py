"""The search for the paths of one word. Letters are code points here, so it needs no word list."""

import numpy as np
from numpy.typing import NDArray

from puzzles.games.jit import bare_kernel, helper, lowest_bit

Integers = NDArray[np.int64]
CodePoints = NDArray[np.uint32]


@helper
def _places(tiles: CodePoints, sizes: Integers, word: CodePoints, near: Integers, places: Integers) -> None:
    """By position in the word: the cells from which the rest could be spelled, if cells could be reused."""
    for position in range(len(word) - 1, -1, -1):
        for cell in range(len(tiles)):
            after = position + sizes[cell]
            if after == len(word) or (after < len(word) and near[cell] & places[after] != 0):
                fits = True
                for letter in range(sizes[cell]):
                    fits &= tiles[cell, letter] == word[position + letter]
                places[position] |= fits << cell


@bare_kernel
def trace(
    tiles: CodePoints,
    sizes: Integers,
    word: CodePoints,
    near: Integers,
    step_claims: Integers,
    enough: int,
    steps: int,
    first_path: Integers,
    places: Integers,
    stack: Integers,
) -> tuple[int, int, int]:
    """The number of paths, up to `enough`, the length of the first, and the steps left: -1 if too few.

    `places` is zeros, one more than the letters. `stack` has four columns, and a row more than the tiles.
    """
    _places(tiles, sizes, word, near, places)
    depth = paths = length = 0
    last, position, claims, untried = -1, 0, 0, places[0]
    while paths < enough and steps >= 0:
        if not untried:
            if not depth:
                break
            depth -= 1
            last, position, claims, untried = (
                stack[depth, 0],
                stack[depth, 1],
                stack[depth, 2],
                stack[depth, 3],
            )
            continue
        steps -= 1
        cell = lowest_bit(untried)
        untried &= untried - 1
        claim = step_claims[last if depth else cell, cell]
        if claims & claim:
            continue
        if not paths:
            first_path[depth], length = cell, depth + 1
        if position + sizes[cell] == len(word):
            paths += 1
            continue
        stack[depth, 0], stack[depth, 1], stack[depth, 2], stack[depth, 3] = last, position, claims, untried
        depth += 1
        last, position, claims = cell, position + sizes[cell], claims | claim
        untried = places[position] & near[cell] & ~claims
    return paths, length, steps

"""The search for a good board: change a tile or swap two, and keep the change unless it is much worse."""

from typing import Any, NamedTuple

import numpy as np

from puzzles.games.boggle.board import POINT_BITS
from puzzles.games.boggle.kernel import FOUND, GAVE_UP, MARKS, NEEDS, Integers, at, flood, set_board
from puzzles.games.jit import RngState, bare_kernel, count_bits, helper, lowest_bit, random_below, random_bits

NO_BOARD = -1

# What each fault costs, on the scale of quality, so that the search is drawn towards valid boards.
WORD_OFF_BAND = 60
IDLE_TILE = 400
BLOCKED_WORD = 700
HOPELESS = 1 << 30

TILE_DRAWS = 4


class Aim(NamedTuple):
    """The band, and the weights of the quality score in `assess`."""

    low: int
    high: int
    lemma_weight: int
    tile_weight: int
    varied_tiles: int


Numbers = tuple[int, ...]
"""An `Aim` as a plain tuple, which is far quicker to pass to a kernel."""


@helper
def _judge(
    tiles: Integers, count: int, work: Integers, merit: Integers, lemma: Integers, aim: Numbers
) -> tuple[int, int, int]:
    """Of the board just flooded: its quality, the cost of its faults, blocked words aside, and idle cells."""
    low, high, lemma_weight, tile_weight, varied_tiles = aim
    # Between floods MARKS is free, so it can mark the lemmas met.
    worth = needed = different = 0
    for i in range(count):
        word = at((work[at(FOUND + i)] >> POINT_BITS) - 1)
        met = at(MARKS + lemma[word])
        worth += merit[word] + lemma_weight * (1 - work[met])
        needed |= work[at(NEEDS + i)]
        work[met], work[at(NEEDS + i)] = 1, np.int64(met)
    for i in range(count):
        work[at(work[at(NEEDS + i)])] = 0

    for cell in range(len(tiles)):
        first = True
        for earlier in range(cell):
            first &= tiles[at(earlier)] != tiles[at(cell)]
        different += first & (different < varied_tiles)
    idle = ~needed & (1 << len(tiles)) - 1
    off_band = low - count if count < low else count - high if count > high else 0
    quality = worth // (count if count > 0 else 1) + tile_weight * different // varied_tiles
    return (
        quality,
        HOPELESS if count == GAVE_UP else WORD_OFF_BAND * off_band + IDLE_TILE * count_bits(idle),
        idle,
    )


@helper
def _new_tile(bag: Integers, tiles: Integers, state: RngState) -> int:
    """One that the board has already is seldom a gain, so it is drawn again."""
    tile = 0
    for _ in range(TILE_DRAWS):
        tile, copies = bag[at(random_below(state, len(bag)))], 0
        for other in tiles:
            copies += other == tile
        if not copies:
            break
    return tile


@bare_kernel
def climb(
    bag: Integers,
    featured: Integers,
    merit: Integers,
    lemma: Integers,
    blocked: Integers,
    moves: Integers,
    any_moves: Integers,
    aim: Numbers,
    state: RngState,
    work: Integers,
    tiles: Integers,
    best: Integers,
    free: Integers,
    steps: int,
    tolerance: int,
) -> int:
    """Vary the `free` cells. Leave the best valid board in `best`, and return its quality or NO_BOARD.

    At first a change may be worse by `tolerance`, which falls to nothing by the last step.
    """
    standing, best_quality, cells = -2 * HOPELESS, NO_BOARD, len(tiles)
    first: Any = np.int64(0)  # a literal would have the helpers compiled for it once more
    idle_cells = free_cells = 0
    for each in free:
        free_cells |= 1 << each
    for step in range(steps):
        cell, other = at(free[random_below(state, len(free))]), at(free[random_below(state, len(free))])
        if idle_cells & free_cells and step & 1:
            cell = at(lowest_bit(idle_cells & free_cells))
        tile, other_tile = tiles[cell], tiles[other]
        if not step:
            pass  # the board as it came
        elif tile != other_tile and random_bits(state) >> np.uint64(62) == 0:
            tiles[cell], tiles[other] = other_tile, tile
        else:
            tiles[cell] = _new_tile(bag, tiles, state)
            if tiles[cell] == tile:
                continue

        least, long = (
            standing - tolerance * (steps - step) // steps,
            set_board(tiles, first, cells, moves, work),
        )
        count = flood(featured, tiles, first, cells, long, moves, work)
        quality, faults, idle = _judge(tiles, count, work, merit, lemma, aim)
        if quality - faults >= least:
            words = flood(blocked, tiles, first, cells, long, any_moves, work)
            faults += HOPELESS if words == GAVE_UP else BLOCKED_WORD * words
        if quality - faults < least:
            tiles[cell], tiles[other] = tile, other_tile
            continue
        standing, idle_cells = quality - faults, idle
        if not faults and quality > best_quality:
            best_quality = quality
            for each in range(cells):
                best[each] = tiles[each]
    return best_quality

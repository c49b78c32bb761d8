"""The hexes of a board as bits of one integer, so that a set of hexes is a number.

Rows of the axial grid lie end to end with a spare bit between them, and a step to a neighbour is a shift.
"""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from puzzles.games.hex.model import MOST_RADIUS, Hex
from puzzles.games.rng import Rng

_FAR = 2 * MOST_RADIUS + 1
_BIT_COUNTS = bytes(byte.bit_count() for byte in range(256))
_LOW_TALLY = bytes((1 << min(distance, 8)) - 1 for distance in range(256))
_HIGH_TALLY = bytes(8) + _LOW_TALLY[:-8]


@cache
def _distances(down: int) -> bytes:
    """To each hex of the row that is so far down, from _FAR hexes to the left."""
    return bytes(max(abs(across), abs(down), abs(across + down)) for across in range(-_FAR, _FAR + 1))


class Geometry:
    """A *cell* is the position of a hex's bit."""

    def __init__(self, radius: int) -> None:
        self.radius = radius
        self._width = 2 * radius + 2
        span = range(-radius, radius + 1)
        self.everywhere = self.mask((q, r) for r in span for q in span if abs(q + r) <= radius)
        self.within = {cell: self._discs(cell) for cell in cells_of(self.everywhere)}
        """By cell and distance: the hexes at that distance or less."""
        self.beyond = {
            cell: (self.everywhere, *(self.everywhere ^ disc for disc in discs))
            for cell, discs in self.within.items()
        }
        """The same for that distance or more."""
        self._size = size = self.everywhere.bit_length()
        self.all_discs = {
            cell: sum(disc << size * distance for distance, disc in enumerate(discs))
            for cell, discs in self.within.items()
        }
        """By cell: its discs end to end. A set times `each_disc` has a copy beside each of them."""
        self.each_disc = sum(1 << size * distance for distance in range(len(span)))
        self.goal_readings = lru_cache(maxsize=4096)(self.readings)
        """Remembered, since the last few goals of one board are often those of another."""
        self._tallies = {cell: self._tally(cell) for cell in self.within}

    def cell(self, place: Hex) -> int:
        return (place[1] + self.radius) * self._width + place[0] + self.radius

    def hex(self, cell: int) -> Hex:
        row, column = divmod(cell, self._width)
        return column - self.radius, row - self.radius

    def mask(self, places: Iterable[Hex]) -> int:
        return sum({1 << self.cell(place) for place in places})

    def hexes(self, mask: int) -> tuple[Hex, ...]:
        return tuple(map(self.hex, cells_of(mask)))

    def around(self, mask: int) -> int:
        """These hexes and their neighbours."""
        right, left = mask | mask << 1, mask | mask >> 1
        return (right | left | left << self._width | right >> self._width) & self.everywhere

    def nearest(self, cell: int, mask: int) -> int | None:
        """The distance from a cell to the nearest of these hexes, if there are any."""
        for distance, disc in enumerate(self.within[cell]):
            if disc & mask:
                return distance
        return None

    def readings(self, mask: int) -> bytes:
        """By cell: the distance to the nearest of these hexes, or 0 if there are none."""
        least, size = -1 if mask else 0, self._size
        while mask:
            cell = mask.bit_length() - 1
            least &= self._tallies[cell]
            mask ^= 1 << cell
        counts = least.to_bytes(2 * size).translate(_BIT_COUNTS)
        return (int.from_bytes(counts[:size]) + int.from_bytes(counts[size:])).to_bytes(size)

    def towards(self, targets: int, moves: int, passable: int) -> int:
        """The moves with the shortest walk to a target, or all of them when none has a way there."""
        width = self._width
        while not (nearest := targets & moves):
            right, left = targets | targets << 1, targets | targets >> 1
            wider = (right | left | left << width | right >> width) & passable
            if wider == targets:
                return moves
            targets = wider
        return nearest

    def _tally(self, cell: int) -> int:
        """Every cell's distance from this one as so many set bits, over two bytes: AND gives the least."""
        row, column = divmod(cell, self._width)
        rows = range(-row, 2 * self.radius + 1 - row)
        distances = b"".join(_distances(down)[_FAR - column :][: self._width] for down in rows)[: self._size]
        return int.from_bytes(distances.translate(_LOW_TALLY) + distances.translate(_HIGH_TALLY))

    def _discs(self, cell: int) -> tuple[int, ...]:
        discs = [1 << cell]
        for _ in range(2 * self.radius):
            discs.append(self.around(discs[-1]))
        return tuple(discs)


@lru_cache(maxsize=MOST_RADIUS)
def geometry_of(radius: int) -> Geometry:
    return Geometry(radius)


def cells_of(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def any_cell(mask: int, rng: Rng) -> int:
    """One of these hexes, at random."""
    if mask & (mask - 1):
        for _ in range(rng.below(mask.bit_count())):
            mask &= mask - 1
    return (mask & -mask).bit_length() - 1

"""What a player has worked out so far. Notes are told the readings, and know nothing of the board.

Readings only ever rise, so what is once proved stays proved, and each move adds to the last one's notes.
"""

from collections.abc import Iterable
from typing import Self

from puzzles.games.hex.geometry import Geometry

_NONE_YET = 99


class GoalNotes:
    """Those of a player who ignores the danger readings."""

    __slots__ = ("common", "geometry", "hidden", "leads", "lowest", "nearest", "possible", "touched")

    def __init__(self, geometry: Geometry, hidden_dangers: int) -> None:
        self.geometry = geometry
        self.hidden = self.possible = geometry.everywhere
        """`possible` is where a goal may still be."""
        self.touched = 0
        """The revealed hexes and their neighbours."""
        self.leads: list[tuple[int, int]] = []
        """Each goal reading, with the hexes within it."""
        self.lowest, self.common, self.nearest = _NONE_YET, self.hidden, 0
        """The lowest reading, the hexes within every reading, and those within one of the lowest."""

    def reread(self, goal_readings: Iterable[tuple[int, int]]) -> None:
        """Take every revealed cell's goal reading anew, as when a goal was found."""
        within, beyond = self.geometry.within, self.geometry.beyond
        possible, common, lowest, nearest, leads = self.possible, self.hidden, _NONE_YET, 0, []
        for cell, distance in goal_readings:
            disc = within[cell][distance]
            leads.append((distance, disc))
            possible &= beyond[cell][distance]
            common &= disc
            if distance <= lowest:
                lowest, nearest = distance, nearest | disc if distance == lowest else disc
        self.possible, self.leads = possible, leads
        self.lowest, self.common, self.nearest = lowest, common, nearest

    def reveal(self, cell: int, goal_reading: int, danger_reading: int) -> None:
        discs, beyond = self.geometry.within[cell], self.geometry.beyond[cell]
        disc = discs[goal_reading]
        self.hidden ^= discs[0]
        self.touched |= discs[1]
        self.possible &= beyond[goal_reading]
        self.common &= disc
        self.leads.append((goal_reading, disc))
        if goal_reading < self.lowest:
            self.lowest, self.nearest = goal_reading, disc
        elif goal_reading == self.lowest:
            self.nearest |= disc

    def triangulate(self) -> int:
        """Of the hexes that the lowest goal readings point to, those that would explain the others too.

        That comes to `common & possible` if there are any, which callers try first.
        """
        targets = self.nearest & self.possible
        if targets & targets - 1:
            self.leads.sort()
            for _, disc in self.leads:
                if fewer := targets & disc:
                    targets = fewer
        return targets

    def careless_moves(self) -> int:
        targets, moves = self.common & self.possible or self.triangulate(), self.touched & self.hidden
        return targets & moves or self.geometry.towards(targets, moves, self.hidden)

    def any_moves(self) -> int:
        return self.touched & self.hidden


class Notes(GoalNotes):
    """Those of a player who never reveals a danger."""

    __slots__ = ("dangers", "hidden_dangers", "rings", "settled", "suspect")

    def __init__(self, geometry: Geometry, hidden_dangers: int) -> None:
        super().__init__(geometry, hidden_dangers)
        self.hidden_dangers, self.dangers = hidden_dangers, 0
        """How many there are, and the hexes that are proved to hold one."""
        self.suspect = geometry.everywhere if hidden_dangers else 0
        """The hexes that are not proved safe."""
        self.rings: list[int] = []
        """Sets of hexes that each hold a danger which is not pinned down."""
        self.settled = True
        """Whether it is known that no ring is down to one hex."""

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.geometry, twin.hidden, twin.touched = self.geometry, self.hidden, self.touched
        twin.possible, twin.common, twin.nearest = self.possible, self.common, self.nearest
        twin.lowest, twin.dangers, twin.suspect = self.lowest, self.dangers, self.suspect
        twin.hidden_dangers, twin.settled = self.hidden_dangers, self.settled
        twin.leads, twin.rings = self.leads.copy(), self.rings.copy()
        return twin

    def reveal(self, cell: int, goal_reading: int, danger_reading: int) -> None:
        GoalNotes.reveal(self, cell, goal_reading, danger_reading)
        suspect = self.suspect & self.geometry.beyond[cell][danger_reading]
        ring = self.geometry.within[cell][danger_reading] & suspect
        if suspect != self.suspect:
            self.suspect, self.settled = suspect, False
        if not ring & self.dangers:
            self.rings.append(ring)
            if ring.bit_count() == 1:
                self.settled = False

    def deduce(self) -> None:
        """A hex is safe when a reading clears it, when it must be a goal, or when all dangers are pinned."""
        suspect, dangers = self.suspect, self.dangers
        while suspect != dangers:
            if not self.settled:
                rings = []
                for ring in self.rings:
                    if (ring := ring & suspect).bit_count() == 1:
                        dangers |= ring
                    elif not ring & dangers:
                        rings.append(ring)
                self.rings, self.settled = rings, True
            if dangers != self.dangers:
                self.dangers = dangers
                self.possible ^= self.possible & dangers
                if dangers.bit_count() == self.hidden_dangers:
                    suspect = dangers
            # No hex holds both, so each hex pinned as one kind may pin another of the other kind.
            possible, goals = self.possible, 0
            if (self.common & possible).bit_count() < 2 and (doubtful := possible & suspect):
                for _, disc in self.leads:
                    if (ring := disc & possible).bit_count() == 1:
                        goals |= ring
                        if ring & self.common:  # it explains every reading
                            break
                goals &= doubtful
            if not goals:
                break
            suspect, self.settled = suspect ^ goals, False
        self.suspect = suspect

    def casual_moves(self) -> int:
        self.deduce()
        moves = self.touched & (self.hidden ^ self.suspect)
        return self.geometry.towards(self.nearest & self.possible, moves, self.hidden ^ self.dangers)

    def best_moves(self) -> int:
        """Of the safe moves with the shortest walk to a target, those that stay central among the targets,
        and then lie beside the most hexes that a new reading could clear."""
        self.deduce()
        geometry, suspect = self.geometry, self.suspect
        targets, moves = (
            self.common & self.possible or self.triangulate(),
            self.touched & (self.hidden ^ suspect),
        )
        moves = targets & moves or geometry.towards(targets, moves, self.hidden ^ self.dangers)
        if not moves & moves - 1:
            return moves
        best, most, in_every_disc = 0, (0, 0, 0), targets * geometry.each_disc
        while moves:
            cell = moves.bit_length() - 1
            discs, closeness = geometry.within[cell], (geometry.all_discs[cell] & in_every_disc).bit_count()
            moves ^= discs[0]
            if closeness >= most[0]:
                merit = closeness, (discs[1] & suspect).bit_count(), (discs[2] & suspect).bit_count()
                if merit >= most:
                    best, most = best | discs[0] if merit == most else discs[0], merit
        return best

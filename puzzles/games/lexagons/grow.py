"""Grow a level's true routes, from a start to its words. The tricks come later.

Goals go by their number in the `Start`, and a set of them is an integer. They are in order, so those that
share their first letters are a run of bits, and one addition counts the runs that a set has a goal in.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from puzzles.games.lexagons.model import LONGEST_CHUNK
from puzzles.games.lexagons.ramp import START_LENGTH, Demands
from puzzles.games.lexagons.sequels import SHORTEST_STEM
from puzzles.games.lexagons.stock import Shape, Start
from puzzles.games.lexagons.tables import WIDTH
from puzzles.games.rng import Draw, any_bit

MOST_BRANCHES = 3
AIM_DRAWS = 3
"""The rarest of so many is the aim, since most words that are rarer still have to stay out."""
MOST_STEPS = 60
"""Offers tried for one tree."""


class Fork(NamedTuple):
    """The true chunks of one offer."""

    letters: str
    shape: Shape
    chunks: list[str]
    risky: bool
    """Whether a chunk could finish a shunned word that begins over two letters back."""


class Tree(NamedTuple):
    """In numbers, since most trees are never spelled out."""

    start: Start
    steps: list[tuple[int, int, list[int]]]
    """For each offer, before those that it leads to: where its chunks begin and end, and a goal of each."""
    leaves: list[int]

    def fork(self, step: int) -> Fork:
        start, (here, end, goals) = self.start, self.steps[step]
        word = start.words[goals[0]]
        return Fork(
            word[:here],
            _shape(end - here, start.vowel[here] >> goals[0] & 1 == 1, end == len(word)),
            [start.words[goal][here:end] for goal in goals],
            start.risky[goals[0]] >> here & 1 == 1,
        )


_shape = cache(Shape)


@cache
def _chunk_ends(here: int, letters: int, picks: int, after_word: bool) -> list[tuple[int, int, int]]:
    """Where the next chunk of a word of so many letters may end, and the lengths of the words beside it."""
    first_pick, ends = here == START_LENGTH, []
    for length in range(LONGEST_CHUNK, 0, -1):
        end = here + length
        ends_word = end == letters and not first_pick
        if after_word and here >= SHORTEST_STEM and length <= 1 + ends_word:
            continue  # BURN+ED is dull, and no trick so short would be fair beside it
        # A last letter on its own is no puzzle, but the shortest words leave no other way.
        shortest = end if ends_word else end + (1 if first_pick and length == 1 else 2)
        longest = end if ends_word else min(end + LONGEST_CHUNK * (picks - 1), WIDTH - 1)
        if shortest <= letters <= longest:
            ends.append((end, shortest, longest))
    return ends


def grow_tree(
    start: Start, goals: int, tops: Callable[[int], int], asked: Demands, draw: Draw
) -> Tree | None:
    """Routes to two or more of the goals, one of them featured, or None when this try finds none.

    The rarest of them may score ten points: `tops` gives those of a set that may.
    """
    if not goals & goals - 1:
        return None
    featured = goals & start.featured
    plain = featured & start.for_children if asked.plain else 0
    # Dictionary forms come first: inflections outnumber them, and are duller.
    heads = tops(featured & start.headwords)
    aims = heads & plain or tops(plain) or heads or tops(featured)
    if not aims:
        return None
    aim = any_bit(aims, draw)
    for _ in range(min(AIM_DRAWS, aims.bit_count()) - 1):
        if start.sixteenths[other := any_bit(aims, draw)] > start.sixteenths[aim]:
            aim = other
    # The aim is always in the tree, so no commoner word can be the rarest.
    goals = heads | aims | goals & start.commoner[start.sixteenths[aim]]
    grower = _Grower(start, asked.min_length, draw)
    if (
        grower.grow(START_LENGTH, aim, goals, asked.most_words, asked.most_picks)
        and len(grower.steps[0][2]) > 1
    ):
        return Tree(start, grower.steps, grower.leaves)
    return None


class _Grower:
    __slots__ = ("_draw", "_min_length", "_start", "_tries", "leaves", "steps")

    def __init__(self, start: Start, min_length: int, draw: Draw) -> None:
        self._start, self._min_length, self._draw, self._tries = start, min_length, draw, MOST_STEPS
        self.steps: list[tuple[int, int, list[int]]] = []
        self.leaves: list[int] = []

    def grow(self, here: int, aim: int, goals: int, room: int, picks: int) -> bool:
        """Add routes of at most `picks` chunks, to `aim` and to other goals, `room` words at most."""
        if not self._tries:
            return False
        self._tries -= 1
        start, own, splits = self._start, 1 << aim, []
        within, letters = start.within, len(start.words[aim])
        vowels = goals & start.vowel[here]
        alike = vowels if vowels & own else goals ^ vowels
        widest = room if room < MOST_BRANCHES else MOST_BRANCHES
        for end, shortest, longest in _chunk_ends(here, letters, picks, not start.unfinished[here] & own):
            left = alike & (within[longest] ^ within[shortest - 1]) & start.decent[end]
            if self._min_length <= end < letters:  # a chunk on the way must not win the level early
                left &= start.unfinished[end]
            if left & own:
                inner = start.not_last[end]
                width = (((left & inner) + inner | left) & start.last[end]).bit_count()
                if width > widest:
                    width = widest
                if width > 1 or here > START_LENGTH:
                    # Forks matter most. Without one, a long chunk gets the obvious over with.
                    splits.append((4 * width + 2 * end + self._draw() % 4, -end, width, left))
        splits.sort()
        while splits:
            _, end, width, left = splits.pop()
            if self._branch_out(here, -end, width, aim, left, room, picks - 1):
                return True
        return False

    def _finish(self, here: int, aim: int, picks: int) -> bool:
        """Add a route to `aim` alone, in the longest chunks that will do."""
        start, own, letters = self._start, 1 << aim, len(self._start.words[aim])
        for end, _, _ in _chunk_ends(here, letters, picks, not start.unfinished[here] & own):
            if start.decent[end] & own and (
                not self._min_length <= end < letters or start.unfinished[end] & own
            ):
                self.steps.append((here, end, [aim]))
                if end == letters:
                    self.leaves.append(aim)
                    return True
                if self._finish(end, aim, picks - 1):
                    return True
                self.steps.pop()
        return False

    def _branch_out(
        self, here: int, end: int, width: int, aim: int, left: int, room: int, picks: int
    ) -> bool:
        """Grow the branch that holds `aim`, then others by lot while there is room."""
        taken: list[int] = []
        start, leaves = self._start, self.leaves
        last, ends_word = start.last[end], end == len(start.words[aim])
        self.steps.append((here, end, taken))
        room += len(leaves)
        while True:
            if ends_word:
                branch, grown = 1 << aim, True
                leaves.append(aim)
            else:
                later, first = last >> aim, (last & (1 << aim) - 1).bit_length()
                branch = left & (later ^ later - 1) << aim | (left & (1 << aim) - 1) >> first << first
                if taken and not start.headwords >> aim & 1 and (heads := branch & start.headwords):
                    aim = any_bit(heads, self._draw)
                its_room = (room - len(leaves) + width - 1) // width
                if its_room > 1 and branch & branch - 1:
                    grown = self.grow(end, aim, branch, its_room, picks)
                else:
                    grown = self._finish(end, aim, picks)
            if grown:
                taken.append(aim)
                width -= 1
            elif not taken:
                self.steps.pop()
                return False
            left ^= branch
            if not (width and left):
                return True
            # Any branch may be next. If those with dictionary forms came first, an ending would mark a trick.
            aim = any_bit(left, self._draw)

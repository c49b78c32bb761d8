"""Grow a level's true routes, from a start to its words. The tricks come later.

Goals go by their number in the `Start`, and a set of them is an integer. They are in order, so those that
share their first letters are a run of bits, and one addition counts the runs that a set has a goal in.
"""

from functools import cache
from typing import NamedTuple

from puzzles.games.lexagons.model import LONGEST_CHUNK
from puzzles.games.lexagons.prospects import Prospect
from puzzles.games.lexagons.ramp import START_LENGTH, Demands
from puzzles.games.lexagons.sequels import SHORTEST_STEM
from puzzles.games.lexagons.stock import Shape, Start
from puzzles.games.lexagons.tables import WIDTH
from puzzles.games.rng import Draw

MOST_BRANCHES = 3
BRANCH_DRAWS = 3
"""Tries to draw a branch with several dictionary forms, which may fork again."""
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
        return _new(
            Fork,
            (
                word[:here],
                _shape(end - here, start.vowel[here] >> goals[0] & 1 == 1, end == len(word)),
                [start.words[goal][here:end] for goal in goals],
                start.risky[goals[0]] >> here & 1 == 1,
            ),
        )


_shape = cache(Shape)
_new = tuple.__new__
"""Makes a named tuple at half the cost."""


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


def grow_tree(prospect: Prospect, asked: Demands, draw: Draw) -> Tree | None:
    """Routes to the aim and to one or more other goals, or None when this try finds none."""
    start, aim, goals = prospect
    grower = _Grower(start, asked.min_length, draw)
    if (
        grower.grow(START_LENGTH, aim, goals, asked.most_words, asked.most_picks)
        and len(grower.steps[0][2]) > 1
    ):
        return _new(Tree, (start, grower.steps, grower.leaves))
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
            elif end == longest and not start.rivalled[end - here] & own:
                continue
            if left & own:
                inner = start.not_last[end]
                width = (((left & inner) + inner | left) & start.last[end]).bit_count()
                if width > widest:
                    width = widest
                if width > 1 or here > START_LENGTH:
                    # Forks matter most, now or later. Without one, a long chunk gets the obvious over with.
                    heads = (left & start.headwords).bit_count()
                    promise = 4 * width + (heads if heads < 2 * room else 2 * room) + end
                    if end == here + 1 and vowels & own:
                        promise -= 6  # there are few other vowels, so it often has no trick
                    splits.append((promise + self._draw() % 4, -end, width, left))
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
            fit = start.decent[end] & own
            if end == letters:
                fit &= start.rivalled[end - here]
            elif end >= self._min_length:
                fit &= start.unfinished[end]
            if fit:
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
        start, leaves, draw = self._start, self.leaves, self._draw
        self.steps.append((here, end, taken))
        if end == len(start.words[aim]):
            taken.append(aim)
            while len(taken) < width:
                left ^= 1 << aim
                taken.append(aim := _some(left, draw))
            leaves += taken
            return True
        last, headwords = start.last[end], start.headwords
        room, branch = room + len(leaves), _branch_of(aim, left, last)
        while True:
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
            if here == START_LENGTH and len(taken) == 1 and left & headwords:
                aim = _some(start.commonest(left & headwords), draw)  # to set against the rarest
                branch = _branch_of(aim, left, last)
                continue
            branch = _branch_of(aim := _some(left, draw), left, last)
            for _ in range(BRANCH_DRAWS - 1 if room - len(leaves) > width else 0):
                if (heads := branch & headwords) & heads - 1 or branch == left:
                    break
                if (other := _branch_of(_some(left ^ branch, draw), left, last)) & headwords:
                    branch = other
            if heads := branch & headwords:
                aim = _some(start.commonest(heads) if heads & heads - 1 else heads, draw)


def _some(goals: int, draw: Draw) -> int:
    """The last goal before a random place. That is not an even draw, but it needs no loop."""
    below = goals & (1 << draw() % goals.bit_length()) - 1
    return (below or goals).bit_length() - 1


def _branch_of(goal: int, goals: int, last: int) -> int:
    """Those of the goals that share its chunk, given the last goal of each chunk."""
    later, first = last >> goal, (last & (1 << goal) - 1).bit_length()
    return goals & (later ^ later - 1) << goal | (goals & (1 << goal) - 1) >> first << first

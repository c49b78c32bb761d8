"""Grow a level's true routes, from a start to its words. The tricks come later."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from puzzles.games.lexagons.model import LONGEST_CHUNK
from puzzles.games.lexagons.ramp import Demands
from puzzles.games.lexagons.stock import SHORTEST_STEM, Goal, Shape, Stock
from puzzles.games.rng import Rng
from puzzles.words.trie import NOWHERE

MOST_BRANCHES = 3
ENOUGH_GOALS = 100
"""A start with more words is thinned out: they would cost time, and add mostly inflections."""
MOST_STEPS = 60
"""Offers tried for one tree."""


class Fork(NamedTuple):
    """The true chunks of one offer."""

    letters: str
    shape: Shape
    chunks: list[str]


class Tree(NamedTuple):
    forks: list[Fork]
    """Each before those that it leads to."""
    goals: list[Goal]


class _Split(NamedTuple):
    """The goals that each chunk of one shape would leave."""

    shape: Shape
    branches: dict[str, list[Goal]]


def grow_tree(
    start: str, asked: Demands, stock: Stock, rng: Rng, may_top: Callable[[str], bool] = bool
) -> Tree | None:
    """Routes to two or more words, one of them featured, or None when this try finds none.

    The rarest of them is one that `may_top` allows.
    """
    lengths = asked.lengths
    goals = [
        goal
        for goal in stock.goals(start)
        if len(goal.word) in lengths
        and (goal.centizipf >= asked.least_centizipf or (goal.headword and goal.for_children))
    ]
    stride = len(goals) // ENOUGH_GOALS + 1
    goals = goals[rng.below(stride) :: stride]
    featured = [goal for goal in goals if goal.featured and may_top(goal.word)]
    if not featured:
        return None
    if asked.plain:
        featured = [goal for goal in featured if goal.for_children] or featured
    grower = _Grower(asked, stock, rng)
    aim = grower.favourite(featured)
    # The aim is always in the tree, so no commoner word can be the rarest.
    goals = [goal for goal in goals if goal.rank <= aim.rank or may_top(goal.word)]
    tree = grower.grow(start, aim, goals, asked.most_words, asked.most_picks)
    return tree if tree and len(tree.forks[0].chunks) > 1 else None


class _Grower:
    def __init__(self, asked: Demands, stock: Stock, rng: Rng) -> None:
        self._asked, self._stock, self._rng = asked, stock, rng
        self._steps = 0

    def favourite(self, goals: list[Goal]) -> Goal:
        """Any goal, but a dictionary form if there is one: inflections outnumber them, and are duller."""
        return self._rng.choice([goal for goal in goals if goal.headword] or goals)

    def grow(self, letters: str, aim: Goal, goals: list[Goal], room: int, picks: int) -> Tree | None:
        """Routes of at most `picks` chunks, to `aim` and to other goals, `room` words at most."""
        if letters == aim.word:
            return Tree([], [aim])
        self._steps += 1
        if self._steps > MOST_STEPS:
            return None
        for split in self._splits(letters, aim, goals, room, picks):
            if tree := self._branch_out(letters, aim, split, room, picks):
                return tree
        return None

    def _splits(self, letters: str, aim: Goal, goals: list[Goal], room: int, picks: int) -> list[_Split]:
        """The ways to take the next step towards `aim`, most promising first."""
        here, vowels = len(letters), self._stock.vowels
        first_pick = picks == self._asked.most_picks
        vowel_first = aim.word[here] in vowels
        alike = [goal for goal in goals if (goal.word[here] in vowels) == vowel_first]
        after_word = here >= SHORTEST_STEM and letters in self._stock.vocabulary.lexicon
        scored = []
        for length in range(1, LONGEST_CHUNK + 1):
            end = here + length
            ends_word = end == len(aim.word) and not first_pick
            if after_word and length <= 1 + ends_word:
                continue  # BURN+ED is dull, and no trick so short would be fair beside it
            # A last letter on its own is no puzzle, but the shortest words leave no other way.
            shortest = end if ends_word else end + (1 if first_pick and length == 1 else 2)
            longest = end if ends_word else end + LONGEST_CHUNK * (picks - 1)
            if shortest <= len(aim.word) <= longest:
                branches: dict[str, list[Goal]] = {}
                for goal in alike:
                    if shortest <= len(goal.word) <= longest:
                        branches.setdefault(goal.word[here:end], []).append(goal)
                # Forks matter most. Without one, a long chunk gets the obvious over with.
                promise = 4 * min(len(branches), room, MOST_BRANCHES) + 2 * length + self._rng.below(4)
                scored.append((promise, _Split(Shape(length, vowel_first, ends_word), branches)))
        return [split for _, split in sorted(scored, key=lambda pair: -pair[0])]

    def _branch_out(self, letters: str, aim: Goal, split: _Split, room: int, picks: int) -> Tree | None:
        """Grow the branch that holds `aim`, then others while there is room."""
        fork = Fork(letters, split.shape, [])
        tree = Tree([fork], [])
        width = min(len(split.branches), room, MOST_BRANCHES)
        for chunk, branch_aim in self._branches(aim, len(letters), split):
            branch = None
            if self._may_offer(letters, chunk, split.shape):
                its_room = -((len(tree.goals) - room) // (width - len(fork.chunks)))  # rounded up
                branch = self.grow(letters + chunk, branch_aim, split.branches[chunk], its_room, picks - 1)
            if branch:
                fork.chunks.append(chunk)
                tree.forks.extend(branch.forks)
                tree.goals.extend(branch.goals)
            if len(fork.chunks) in (0, width):
                break
        return tree if fork.chunks else None

    def _branches(self, aim: Goal, here: int, split: _Split) -> Iterator[tuple[str, Goal]]:
        """Each chunk with a goal to aim at: `aim` first, then by lot, favouring those that can fork."""
        own = aim.word[here : here + split.shape.length]
        yield own, aim
        others = {chunk: min(len(goals), 4) for chunk, goals in split.branches.items() if chunk != own}
        while others:
            chunk = self._rng.weighted(list(others), others.values())
            del others[chunk]
            yield chunk, self.favourite(split.branches[chunk])

    def _may_offer(self, letters: str, chunk: str, shape: Shape) -> bool:
        """A chunk on the way must not land on a word that would win the level early."""
        grown, vocabulary = letters + chunk, self._stock.vocabulary
        wins_early = (
            not shape.ends_word
            and len(grown) >= self._asked.min_length
            and vocabulary.lexicon.find(grown) != NOWHERE
        )
        return not wins_early and self._stock.decent(letters, chunk)

"""Make a day: for each level, grow several trees and hide tricks in the best."""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from itertools import product

from puzzles.errors import InputError
from puzzles.games.lexagons.assess import tree_quality, wrong_guesses
from puzzles.games.lexagons.grow import Tree, grow_tree
from puzzles.games.lexagons.model import LEVELS, MODES, TOP_POINTS, Level, Mode, Options, Puzzle, ScoredWord
from puzzles.games.lexagons.ramp import BANDS, Demands, demands
from puzzles.games.lexagons.stock import stock_of
from puzzles.games.lexagons.tricks import hide_tricks
from puzzles.games.protocol import MANY_BANS, NoPuzzleError, Request, TooManyBansError
from puzzles.games.rng import Rng, Turn
from puzzles.words.lexicon import Lexicon

MOST_DAYS = 10
TRIES_PER_CANDIDATE = 300
"""For one level."""
TREES_PER_CANDIDATE, USUAL_CANDIDATES = 5_000, 5
"""For a whole request."""
MOST_EXCESS = Fraction(4, 100)
"""How far a level's share of tricks may lie above its aim."""
LEAST_LEEWAY = Fraction(2, 100)
"""A small tree has few shares to choose from, so this much is allowed above an earlier level's."""
START_GROUPS = 8
"""Starts take turns by the day, so none comes twice within a week."""
TOP_GROUPS = 4
"""Ten-point words take turns by the round of starts, so none comes twice within 31 days."""
FEWEST_STARTS = 2

Allows = Callable[[str], bool]


def generate(request: Request[Options]) -> Puzzle:
    if request.words is not None:
        raise InputError("lexagons takes its words from the dictionary, so leave out the word list")
    maker = LevelMaker(request, Rng(request.seed))
    for _ in range(MOST_DAYS):
        puzzle = _day(request, maker)
        if BANDS[request.difficulty].holds(wrong_guesses(puzzle)):
            return puzzle
    raise NoPuzzleError(f"found no {request.difficulty} day of lexagons in {MOST_DAYS} tries")


def _day(request: Request[Options], maker: "LevelMaker") -> Puzzle:
    modes: dict[Mode, list[Level]] = {mode: [] for mode in MODES}
    used: set[str] = set()
    # By level number, the share of tricks in this mode so far, and beyond that in the mode before.
    shares = [Fraction(0)] * (LEVELS + 1)
    for mode, number in product(MODES, range(1, LEVELS + 1)):
        asked = demands(mode, number, request.difficulty)
        level = maker.level(asked, used, max(asked.trick_share, shares[number - 1], shares[number]))
        modes[mode].append(level)
        used.add(level.start)
        shares[number] = level.trick_share()
    return Puzzle(modes={mode: tuple(levels) for mode, levels in modes.items()})


class LevelMaker:
    """The levels of one request, which share one allowance of trees."""

    def __init__(self, request: Request[Options], rng: Rng) -> None:
        self._vocabulary, self._candidates = request.vocabulary, request.options.candidates
        self._stock, self._rng = stock_of(request.vocabulary), rng
        self._trees_left = TREES_PER_CANDIDATE * max(self._candidates, USUAL_CANDIDATES)
        self._ways = _ways(request.turn)

    def level(
        self, asked: Demands, used: set[str], least_share: Fraction, ceiling: Fraction = Fraction(1)
    ) -> Level:
        """A level from a start that is not `used`, with a share of tricks from `least_share` to `ceiling`."""
        vocabulary, starts = self._vocabulary, self._stock.starts(asked.lengths)
        starts = [start for start in starts if start not in used]
        enough = len(set(starts)) >= len(MODES) * LEVELS
        most_share = min(max(asked.trick_share + MOST_EXCESS, least_share + LEAST_LEEWAY), ceiling)
        for may_start, may_top in self._ways if enough else ():
            allowed = list(filter(may_start, starts))
            if len(set(allowed)) >= FEWEST_STARTS and (
                level := self._best(allowed, may_top, asked, least_share, most_share)
            ):
                return level
        if len(vocabulary.ruled_banned) >= MANY_BANS:
            raise TooManyBansError.of(f"lexagons level of {asked.min_length} letters", vocabulary)
        if not enough:
            raise InputError(
                f"the word list for {vocabulary.language.code} is too small for lexagons: "
                f"add common words of {asked.min_length} or more letters"
            )
        raise NoPuzzleError(f"found no lexagons level of {asked.min_length} letters")

    def _best(
        self, starts: list[str], may_top: Allows, asked: Demands, least_share: Fraction, most_share: Fraction
    ) -> Level | None:
        lexicon, rng = self._vocabulary.lexicon, self._rng
        tricks_per_choice = least_share / (1 - least_share)
        candidates: list[tuple[float, Tree, int]] = []
        tries = min(TRIES_PER_CANDIDATE * self._candidates, self._trees_left)
        for tries_left in reversed(range(tries)):
            self._trees_left -= 1
            if tree := grow_tree(rng.choice(starts), asked, self._stock, rng, may_top):
                branches = [len(fork.chunks) for fork in tree.forks]
                tricks = max(math.ceil(sum(branches) * tricks_per_choice), len(branches))
                if Fraction(tricks, tricks + sum(branches)) <= most_share:
                    quality = tree_quality(branches, [goal.place for goal in tree.goals], lexicon)
                    candidates.append((quality, tree, tricks))
            if len(candidates) == self._candidates or not tries_left:
                for _, tree, tricks in sorted(candidates, key=lambda candidate: -candidate[0]):
                    if choices := hide_tricks(tree, tricks, self._stock, rng):
                        start, words = tree.forks[0].letters, _scored(tree, lexicon)
                        return Level(start=start, min_length=asked.min_length, choices=choices, words=words)
                candidates.clear()
        return None


def _ways(turn: Turn | None) -> list[tuple[Allows, Allows]]:
    """Which starts and ten-point words the day may use, and what to fall back on where words are scarce."""
    if turn is None:
        return [(bool, bool)]
    start = cache(lambda letters: turn.holds(letters, START_GROUPS))
    top = cache(lambda word: turn.holds(word, TOP_GROUPS, START_GROUPS))
    # Every other group is still never that of the day before or after.
    alternate = cache(lambda letters: turn.holds(letters, 2))
    return [(start, top), (start, bool), (alternate, bool), (bool, bool)]


def _scored(tree: Tree, lexicon: Lexicon) -> tuple[ScoredWord, ...]:
    """The words, rarest first, with points in even steps from 10 down to 1."""
    goals = sorted(tree.goals, key=lambda goal: -lexicon.rank.item(goal.place))
    return tuple(
        ScoredWord(
            word=goal.word,
            display=lexicon.display(goal.place),
            rarity=lexicon.rarity(goal.place),
            points=TOP_POINTS - round(Fraction((TOP_POINTS - 1) * rarer, len(goals) - 1)),
        )
        for rarer, goal in enumerate(goals)
    )

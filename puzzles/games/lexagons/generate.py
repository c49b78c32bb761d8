"""Make a day: for each level, grow several trees and hide tricks in the best."""

from bisect import bisect_left
from fractions import Fraction
from itertools import product
from operator import itemgetter
from typing import NamedTuple

from puzzles.errors import InputError
from puzzles.games.lexagons.assess import level_guesses, tree_judge
from puzzles.games.lexagons.grow import Tree, grow_tree
from puzzles.games.lexagons.model import LEVELS, MODES, TOP_POINTS, Level, Mode, Options, Puzzle
from puzzles.games.lexagons.prospects import prospect
from puzzles.games.lexagons.ramp import BANDS, Demands, demands
from puzzles.games.lexagons.stock import Goal, stock_of
from puzzles.games.lexagons.tricks import TrickHider
from puzzles.games.lexagons.turns import Allowance, allowances
from puzzles.games.protocol import MANY_BANS, NoPuzzleError, Request, TooManyBansError
from puzzles.games.rng import Rng, draws
from puzzles.words.lexicon import Lexicon

MOST_DAYS = 10
TRIES_PER_CANDIDATE = 300
"""For one level."""
TREES_PER_CANDIDATE, USUAL_CANDIDATES = 5_000, 5
"""For a whole request."""
MOST_EXCESS = 4, 100
"""How far a level's share of tricks may lie above its aim."""
LEAST_LEEWAY = 2, 100
"""A small tree has few shares to choose from, so this much is allowed above an earlier level's."""
_SIMPLE_SHARES = sorted((t / chunks, (t, chunks)) for chunks in range(1, 13) for t in range(chunks + 1))
"""Those of trees of up to 12 chunks. A level is always allowed one: few trees lie just under a half."""
FEWEST_STARTS = 2

_Ratio = tuple[int, int]
"""A share as two numbers, which are much quicker than a Fraction."""


def generate(request: Request[Options]) -> Puzzle:
    if request.words is not None:
        raise InputError("lexagons takes its words from the dictionary, so leave out the word list")
    maker = LevelMaker(request, Rng(request.seed))
    low, high = BANDS[request.difficulty]
    for _ in range(MOST_DAYS):
        puzzle, guesses = _day(request, maker)
        if low < guesses < high:
            return puzzle
    raise NoPuzzleError(f"found no {request.difficulty} day of lexagons in {MOST_DAYS} tries")


def _day(request: Request[Options], maker: "LevelMaker") -> tuple[Puzzle, float]:
    """With its wrong guesses."""
    modes: dict[Mode, list[Level]] = {mode: [] for mode in MODES}
    used: set[str] = set()
    guesses = 0.0
    # By level number, the share of tricks in this mode so far, and beyond that in the mode before.
    shares = [(0, 1)] * (LEVELS + 1)
    for mode, number in product(MODES, range(1, LEVELS + 1)):
        asked = demands(mode, number, request.difficulty)
        least = _larger(asked.trick_share.as_integer_ratio(), _larger(shares[number - 1], shares[number]))
        made = maker.make(asked, used, least)
        modes[mode].append(made.level)
        used.add(made.level.start)
        shares[number], guesses = made.trick_share, guesses + made.guesses
    return Puzzle(modes={mode: tuple(levels) for mode, levels in modes.items()}), guesses


def _larger(one: _Ratio, other: _Ratio) -> _Ratio:
    return one if one[0] * other[1] >= other[0] * one[1] else other


class _Made(NamedTuple):
    level: Level
    trick_share: _Ratio
    guesses: float


class LevelMaker:
    """The levels of one request, which share one budget of trees."""

    def __init__(self, request: Request[Options], rng: Rng) -> None:
        self._vocabulary, self._candidates = request.vocabulary, request.options.candidates
        self._stock, self._draw = stock_of(request.vocabulary), draws(rng.bits())
        self._quality = tree_judge(request.vocabulary.lexicon)
        self._hider = TrickHider(self._stock, self._draw)
        self._trees_left = TREES_PER_CANDIDATE * max(self._candidates, USUAL_CANDIDATES)
        self._allowances = list(allowances(self._stock, request.turn))

    def level(
        self, asked: Demands, used: set[str], least_share: Fraction, ceiling: Fraction = Fraction(1)
    ) -> Level:
        """A level from a start that is not `used`, with a share of tricks from `least_share` to `ceiling`."""
        return self.make(asked, used, least_share.as_integer_ratio(), ceiling.as_integer_ratio()).level

    def make(self, asked: Demands, used: set[str], least: _Ratio, ceiling: _Ratio = (1, 1)) -> _Made:
        vocabulary, lengths = self._vocabulary, asked.lengths
        most = _most_share(asked.trick_share.as_integer_ratio(), least, ceiling)
        # The day's own starts are mostly enough, which spares a look at all the others.
        enough = any(_has_unused(len(MODES) * LEVELS, each, lengths, used) for each in self._allowances)
        for allowance in self._allowances if enough else ():
            if _has_unused(FEWEST_STARTS, allowance, lengths, used) and (
                made := self._best(allowance, used, asked, least, most)
            ):
                return made
        if len(vocabulary.ruled_banned) >= MANY_BANS:
            raise TooManyBansError.of(f"lexagons level of {asked.min_length} letters", vocabulary)
        if not enough:
            raise InputError(
                f"the word list for {vocabulary.language.code} is too small for lexagons: "
                f"add common words of {asked.min_length} or more letters"
            )
        raise NoPuzzleError(f"found no lexagons level of {asked.min_length} letters")

    def _best(
        self,
        allowance: Allowance,
        used: set[str],
        asked: Demands,
        least_share: _Ratio,
        most_share: _Ratio,
    ) -> _Made | None:
        stock, draw, quality_of = self._stock, self._draw, self._quality
        (least, least_of), (most, most_of) = least_share, most_share
        candidates: list[tuple[float, Tree, int]] = []
        tries = min(TRIES_PER_CANDIDATE * self._candidates, self._trees_left)
        for tries_left in reversed(range(tries)):
            self._trees_left -= 1
            found = prospect(stock, allowance, used, asked, draw)
            if tree := found and grow_tree(found, asked, draw):
                offers = len(tree.steps)
                true = offers + len(tree.leaves) - 1
                tricks = max(-(true * least // (least - least_of)), offers)  # rounded up
                if tricks * most_of <= most * (tricks + true):
                    branches = [len(step[2]) for step in tree.steps]
                    quality = quality_of(branches, list(map(tree.start.places.__getitem__, tree.leaves)))
                    candidates.append((quality, tree, tricks))
            if len(candidates) == self._candidates or not tries_left:
                for _, tree, tricks in sorted(candidates, key=itemgetter(0), reverse=True):
                    if made := self._with_tricks(tree, tricks, asked.min_length):
                        return made
                candidates.clear()
        return None

    def _with_tricks(self, tree: Tree, tricks: int, min_length: int) -> _Made | None:
        if not (hidden := self._hider.hide(tree, tricks)):
            return None
        drafts, choices = hidden
        start, words = drafts[0].fork.letters, _scored(tree, self._vocabulary.lexicon)
        offers = [
            (d.fork.letters, d.fork.chunks, len(d.chunks) - len(d.fork.chunks)) for d in reversed(drafts)
        ]
        return _Made(
            Level.model_validate(
                {"start": start, "min_length": min_length, "choices": choices, "words": words}
            ),
            (tricks, sum(map(len, choices.values()))),
            level_guesses(start, offers),
        )


def _most_share(aim: _Ratio, least: _Ratio, ceiling: _Ratio) -> _Ratio:
    simple = _SIMPLE_SHARES[bisect_left(_SIMPLE_SHARES, least[0] / least[1], key=itemgetter(0))][1]
    most = _larger(_larger(_sum(aim, MOST_EXCESS), _sum(least, LEAST_LEEWAY)), simple)
    return ceiling if _larger(most, ceiling) is most else most


def _sum(one: _Ratio, other: _Ratio) -> _Ratio:
    return one[0] * other[1] + other[0] * one[1], one[1] * other[1]


def _has_unused(count: int, allowance: Allowance, lengths: range, used: set[str]) -> bool:
    starts = allowance.starts(lengths)[1]
    return len(starts) - len(used) >= count or len(starts) - len(starts & used) >= count


def _scored(tree: Tree, lexicon: Lexicon) -> list[dict[str, object]]:
    """The fields of each `ScoredWord`, rarest first, with points in even steps from 10 down to 1."""
    places, words, rank = tree.start.places, tree.start.words, lexicon.rank.item
    goals = sorted([Goal(rank(places[n]), places[n], words[n]) for n in tree.leaves], reverse=True)
    return [
        {
            "word": word,
            "display": lexicon.display(place),
            "rarity": lexicon.rarity(place),
            "points": TOP_POINTS - round((TOP_POINTS - 1) * rarer / (len(goals) - 1)),
        }
        for rarer, (_, place, word) in enumerate(goals)
    ]

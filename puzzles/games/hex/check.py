"""The guarantees of a hex board, judged with none of the solver's code.

Hexes are numbered in the order of their coordinates, and a set of them is a bit for each.
"""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache, reduce
from itertools import combinations
from operator import and_

from puzzles.games.hex.model import LEAST_GOALS, LEAST_MOVES, MOST_RADIUS, Hex, HexPuzzle
from puzzles.games.protocol import Fault
from puzzles.games.rng import Rng
from puzzles.words.themes import Theme
from puzzles.words.vocabulary import Vocabulary

_CARELESS_GAMES = 15


def distance(a: Hex, b: Hex) -> int:
    across, down = a[0] - b[0], a[1] - b[1]
    return max(abs(across), abs(down), abs(across + down))


@lru_cache(maxsize=MOST_RADIUS)
def _layout(radius: int) -> tuple[dict[Hex, int], list[list[int]]]:
    """The number of each hex of a board, and by number the hexes at each distance from it."""
    span = range(-radius, radius + 1)
    board = [(q, r) for q in span for r in span if distance((q, r), (0, 0)) <= radius]
    rings = [[1 << number, *[0] * 2 * radius] for number in range(len(board))]
    for (one, here), (other, there) in combinations(enumerate(board), 2):
        apart = distance(here, there)
        rings[one][apart] |= 1 << other
        rings[other][apart] |= 1 << one
    return {place: number for number, place in enumerate(board)}, rings


class _Readings:
    """What the readings of goals, or of dangers, say: where none is, and rings that each hold one."""

    def __init__(self, hidden: int) -> None:
        self.hidden, self.clear, self.rings, self._read = hidden, 0, list[int](), 0

    def catch_up(self, shown: list[list[int]]) -> None:
        """Given the rings round each revealed hex."""
        hidden, clear = self.hidden, self.clear
        for rings in shown[self._read :]:
            for ring in rings:
                if ring & hidden:
                    self.rings.append(ring)
                    break
                clear |= ring
        self.clear, self._read = clear, len(shown)


class _Game:
    """A game in progress, by the rules."""

    def __init__(self, puzzle: HexPuzzle) -> None:
        self.numbers, self.rings = _layout(puzzle.radius)
        self.costs, self.energy = puzzle.energy, puzzle.energy.start
        self.goals = _Readings(sum({1 << self.numbers[place] for place in puzzle.goals}))
        self.dangers = _Readings(sum({1 << self.numbers[place] for place in puzzle.dangers}))
        self.shown = [self.rings[self.numbers[puzzle.start]]]
        self.revealed, self.frontier = self.shown[0][:2]

    @property
    def can_move(self) -> bool:
        return self.goals.hidden != 0 and self.energy >= self.costs.move

    def reveal(self, number: int) -> None:
        rings = self.rings[number]
        self.energy -= self.costs.move
        if rings[0] & self.goals.hidden:
            self.energy += self.costs.goal
            self.goals = _Readings(self.goals.hidden ^ rings[0])
        if rings[0] & self.dangers.hidden:
            self.energy -= self.costs.danger
            self.dangers = _Readings(self.dangers.hidden ^ rings[0])
        self.shown.append(rings)
        self.revealed |= rings[0]
        self.frontier = (self.frontier | rings[1] | self.revealed) ^ self.revealed

    def proves_safe(self, number: int) -> bool:
        goals, dangers, place = self.goals, self.dangers, 1 << number
        dangers.catch_up(self.shown)
        if place & dangers.clear:
            return True
        goals.catch_up(self.shown)
        sure_goals = 0
        while True:
            sure_dangers = _sole_members(dangers.rings, dangers.clear | sure_goals)
            more_goals = _sole_members(goals.rings, goals.clear | sure_dangers)
            if more_goals == sure_goals:
                all_pinned = sure_dangers.bit_count() == dangers.hidden.bit_count()
                return place & sure_goals != 0 or (all_pinned and not place & sure_dangers)
            sure_goals = more_goals


def _sole_members(rings: list[int], ruled_out: int) -> int:
    return sum({places for ring in rings if (places := ring & ~ruled_out).bit_count() == 1})


def check(puzzle: HexPuzzle, vocabulary: Vocabulary, theme: Theme | None = None) -> list[Fault]:
    if faults := list(_misplaced(puzzle)):
        return faults  # there is no game to play
    faults += _solution_faults(puzzle)
    if puzzle.par != len(puzzle.solution):
        faults.append(Fault("par", f"par is {puzzle.par}, but the solution has {len(puzzle.solution)} moves"))
    if len(puzzle.goals) < LEAST_GOALS:
        faults.append(Fault("goals", f"{len(puzzle.goals)} goals are fewer than {LEAST_GOALS}"))
    if len(puzzle.solution) < LEAST_MOVES:
        faults.append(Fault("short", f"{len(puzzle.solution)} moves are fewer than {LEAST_MOVES}"))
    if not punishes_carelessness(puzzle):
        faults.append(Fault("unlosable", "a player who ignores the danger readings mostly wins"))
    return faults


def _misplaced(puzzle: HexPuzzle) -> Iterator[Fault]:
    things = (puzzle.start, *puzzle.goals, *puzzle.dangers)
    for place in dict.fromkeys((*things, *puzzle.solution)):
        if distance(place, (0, 0)) > puzzle.radius:
            yield Fault("board", f"{list(place)} is off the board")
    for place, count in Counter(things).items():
        if count > 1 and place == puzzle.start and place in puzzle.dangers:
            yield Fault("start", "the start is a danger")
        elif count > 1:
            yield Fault("overlap", f"{list(place)} is listed {count} times as start, goal or danger")


def _solution_faults(puzzle: HexPuzzle) -> Iterator[Fault]:
    """Play the solution as far as its first fault."""
    game = _Game(puzzle)
    if not any(game.proves_safe(number) for number in game.numbers.values() if game.frontier >> number & 1):
        yield Fault("start", "the start's readings prove no neighbour safe")
        return
    for number, place in enumerate(puzzle.solution, 1):
        move = f"move {number}, to {list(place)},"
        if not game.goals.hidden:
            yield Fault("move", f"{move} comes after the last goal")
        elif not game.frontier >> game.numbers[place] & 1:
            yield Fault("move", f"{move} is not to a hidden hex beside a revealed one")
        elif not game.can_move:
            yield Fault("energy", f"{move} needs more energy than is left")
        elif not game.proves_safe(game.numbers[place]):
            yield Fault("guess", f"{move} is not proved safe by the readings and counts")
        else:
            game.reveal(game.numbers[place])
            continue
        return
    if game.goals.hidden:
        yield Fault("unfinished", f"the solution leaves {game.goals.hidden.bit_count()} of the goals hidden")


@lru_cache(maxsize=4)  # the generator has just asked
def punishes_carelessness(puzzle: HexPuzzle) -> bool:
    """Whether a player who ignores the danger readings loses most of a fixed series of games."""
    rng, outcomes = Rng(0), Counter[bool]()
    while 2 * max(outcomes[True], outcomes[False]) < _CARELESS_GAMES:
        outcomes[_wins_carelessly(_Game(puzzle), rng)] += 1
    return outcomes[False] > outcomes[True]


def _wins_carelessly(game: _Game, rng: Rng) -> bool:
    """Head for a hex that would explain the most goal readings."""
    while game.can_move:
        game.goals.catch_up(game.shown)
        for ring in game.rings[_any(_in_most(game.goals.rings, ~game.goals.clear), rng)]:
            if ring & game.frontier:
                game.reveal(_any(ring & game.frontier, rng))
                break
    return not game.goals.hidden


def _in_most(rings: list[int], places: int) -> int:
    """Those of the places that are in the most rings."""
    if in_all := reduce(and_, rings, places):
        return in_all
    digits = [0] * len(rings).bit_length()  # of each hex's count, in binary
    for carry in rings:
        carry &= places
        digit = 0
        while carry:
            digits[digit], carry = digits[digit] ^ carry, digits[digit] & carry
            digit += 1
    for digit in reversed(digits):
        places = places & digit or places
    return places


def _any(places: int, rng: Rng) -> int:
    for _ in range(rng.below(places.bit_count())):
        places &= places - 1
    return (places ^ places - 1).bit_length() - 1

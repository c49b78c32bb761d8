"""Change one level of a day, and leave the others as they are."""

from collections.abc import Iterator
from fractions import Fraction

from puzzles.games.lexagons.generate import LevelMaker
from puzzles.games.lexagons.model import LEVELS, MODES, TOP_POINTS, Level, Mode, Options, Puzzle
from puzzles.games.lexagons.ramp import demands
from puzzles.games.protocol import NoPuzzleError, Request
from puzzles.games.rng import Rng, keyed_seed


def with_level(puzzle: Puzzle, mode: Mode, number: int, level: Level) -> Puzzle:
    levels = (*puzzle.modes[mode][: number - 1], level, *puzzle.modes[mode][number:])
    return puzzle.model_copy(update={"modes": {**puzzle.modes, mode: levels}})


def pruned(level: Level, word: str) -> Level | None:
    """The level without the word and the chunks that led only to it. None if it was the last word.

    Those chunks go rather than stay as tricks, since a player who picked one would have been right.
    """
    words = [entry for entry in level.words if entry.word != word]
    if not words:
        return None
    top = max(words, key=lambda entry: entry.points)
    alive = {entry.word for entry in words}
    choices: dict[str, tuple[str, ...]] = {}
    for letters, (true, tricks) in reversed(level.offers().items()):
        if kept := [chunk for chunk in true if letters + chunk in alive]:
            alive.add(letters)
            choices[letters] = tuple(chunk for chunk in level.choices[letters] if chunk in kept + tricks)
    return Level(
        start=level.start,
        min_length=level.min_length,
        choices={letters: choices[letters] for letters in level.choices if letters in choices},
        words=tuple(e.model_copy(update={"points": TOP_POINTS}) if e is top else e for e in words),
    )


def regrown(puzzle: Puzzle, mode: Mode, number: int, request: Request[Options]) -> Puzzle:
    """With a new level in this place, from a start that the day lacks, and in step with its neighbours."""
    old = puzzle.modes[mode][number - 1]
    maker = LevelMaker(request, Rng(keyed_seed(str(request.seed), mode, number, old.start)))
    asked = demands(mode, number, request.difficulty).for_length(old.min_length)
    used = {level.start for _, _, level in puzzle.levels()}
    ceiling = min(_shares_beside(puzzle, mode, number, +1), default=Fraction(1))
    floor = max([min(asked.trick_share, ceiling), *_shares_beside(puzzle, mode, number, -1)])
    try:
        level = maker.level(asked, used, floor, max(floor, ceiling))
    except NoPuzzleError:  # a level that is out of step earns a warning, which is better than no level
        level = maker.level(asked, used, floor)
    return with_level(puzzle, mode, number, level)


def _shares_beside(puzzle: Puzzle, mode: Mode, number: int, step: int) -> Iterator[Fraction]:
    """The shares of tricks one level and one mode further on, or further back."""
    if 1 <= number + step <= LEVELS:
        yield puzzle.modes[mode][number + step - 1].trick_share()
    if 0 <= (other := MODES.index(mode) + step) < len(MODES):
        yield puzzle.modes[MODES[other]][number - 1].trick_share()

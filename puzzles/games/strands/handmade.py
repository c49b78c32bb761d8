"""A strands puzzle from its grid and its words."""

from itertools import islice, product

from pydantic import Field

from puzzles.errors import InputError
from puzzles.games.grid import Path
from puzzles.games.handmade import Fields, Given, Handmade, Setter, Sketch, Tiles, place, refuse, traces
from puzzles.games.standards import Removed
from puzzles.games.strands.model import MOST_BONUS, MOST_CELLS, SHORTEST_WORD, Puzzle, size_problem
from puzzles.games.strands.reading import TooManyTracesError, bonus_words
from puzzles.games.tracing import can_spell, diagonal_blocks
from puzzles.words.alphabet import Word

MOST_ORDERS = 500


class StrandsSketch(Sketch):
    spangram: Given | None = None
    words: tuple[Given, ...] = Field(max_length=MOST_CELLS)
    bonus: tuple[str, ...] = Field((), max_length=MOST_BONUS)
    removed: Removed = ()


def complete(given: Fields, setter: Setter) -> Fields:
    sketch = StrandsSketch.model_validate(given)
    grid = setter.tiles(sketch)
    if problem := size_problem(len(grid), len(grid[0])):
        raise InputError(problem)
    others = sketch.words
    if sketch.spangram:  # a list may name it again
        named = setter.word(sketch.spangram).word
        others = (sketch.spangram, *(each for each in others if setter.word(each).word != named))
    paths = _placed(grid, setter.answers(others))
    spangram = next(iter(paths)) if sketch.spangram else _spangram(grid, paths, setter)
    entries = {word: {**word._asdict(), "path": path} for word, path in sorted(paths.items())}
    fields: Fields = {
        "grid": grid,
        "theme": sketch.clue,
        "spangram": entries.pop(spangram),
        "removed": sketch.removed,
    }
    fields["words"] = list(entries.values())
    return fields | {"bonus": _bonus(Puzzle.model_validate(fields | {"bonus": ()}), sketch, setter)}


def _placed(grid: Tiles, answers: dict[Word, Path | None]) -> dict[Word, Path]:
    """Where a word's cells spell it in several orders, those that cross the least."""
    choices = {word: [path] if path else sorted(traces(grid, word.word)) for word, path in answers.items()}
    refuse([f"{word.word} cannot be traced on the grid" for word, paths in choices.items() if not paths])
    for word, (first, *others) in choices.items():
        if other := next((path for path in others if set(path) != set(first)), None):
            row, column = min(set(first) ^ set(other))
            raise InputError(
                f"C4: {word.word} can be traced on two sets of cells, with and without row {row + 1}, "
                f"column {column + 1}, and players are promised one"
            )

    def crossings(paths: tuple[Path, ...]) -> int:
        blocks = [block for path in paths for block in diagonal_blocks(path)]
        return len(blocks) - len(set(blocks))

    best = min(islice(product(*choices.values()), MOST_ORDERS), key=crossings)
    return dict(zip(choices, best, strict=True))


def _spangram(grid: Tiles, paths: dict[Word, Path], setter: Setter) -> Word:
    def spans(path: Path) -> bool:
        rows, columns = map(set, zip(*path, strict=True))
        return {0, len(grid) - 1} <= rows or {0, len(grid[0]) - 1} <= columns

    spanning = [word for word, path in paths.items() if spans(path)]
    if not spanning:
        raise InputError("C5: no word touches two opposite edges, so none can be the spangram")
    if len(spanning) > 1:
        first = spanning[0]
        setter.warnings.append(f"No spangram is named, so it is {first.word}, from {place(paths[first])}.")
    return spanning[0]


def _bonus(puzzle: Puzzle, sketch: StrandsSketch, setter: Setter) -> list[str]:
    """Ours, and those of the setter's own that can be played."""
    try:
        due = bonus_words(puzzle, setter.vocabulary)
    except TooManyTracesError:
        raise InputError("the board has too many traces to list its bonus words") from None
    own = set(map(setter.vocabulary.alphabet.fold, sketch.bonus)) - due
    barred = setter.vocabulary.blocklist.blocked.intersection(own) | {entry.word for entry in puzzle.answers}
    kept = {word for word in own - barred if len(word) >= SHORTEST_WORD and can_spell(puzzle.grid, word)}
    setter.leave_out(sorted(own - kept))
    return sorted(due | kept)


HANDMADE = Handmade(complete, winding=True, every_cell=True)

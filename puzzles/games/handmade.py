"""From a puzzle that a person made to a checked one. A game's part is `HANDMADE`, in its `handmade.py`."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator, Field, StrictBool, ValidationError

from puzzles.errors import InputError, quoted
from puzzles.games.grid import LONGEST_WORD, MOST_SIDE, Path
from puzzles.games.making import BrokenPuzzleError, Checked, Recipe, checked
from puzzles.games.protocol import DIFFICULTIES, Difficulty, Model
from puzzles.games.registry import load_game, load_part
from puzzles.games.standards import ACCIDENTS
from puzzles.games.wording import why_blocked
from puzzles.text import plain_text
from puzzles.words.alphabet import Word
from puzzles.words.answers import SPELLED, is_respelled, read_answer
from puzzles.words.vocabulary import Vocabulary

BLANKS = ("", ".", "#", "-", "_", "·")
"""Cells with no letter."""
LONGEST_TILE = 3
MOST_NAMED = 5

Fields = dict[str, Any]
Tiles = tuple[tuple[str, ...], ...]


class GivenWord(Model):
    word: str = Field(max_length=200)
    display: str | None = Field(None, max_length=200)
    path: Path | None = None
    required: StrictBool = True


Given = Annotated[
    GivenWord, BeforeValidator(lambda value: {"word": value} if isinstance(value, str) else value)
]


class Sketch(Model):
    """What the word games need to be told. A row of the grid may be one string."""

    grid: tuple[str | tuple[str | None, ...], ...] = Field(min_length=1, max_length=MOST_SIDE)
    theme: str | None = ""
    words: tuple[Given, ...] = Field((), max_length=10_000)

    @property
    def clue(self) -> str:
        return plain_text(self.theme or "", "clue")


@dataclass
class Setter:
    """Reads the parts of one hand-made puzzle, and keeps a warning for each that it had to change."""

    vocabulary: Vocabulary
    options: Any
    warnings: list[str] = field(default_factory=list)

    def tiles(self, sketch: Sketch, blanks: bool = False, digraphs: Sequence[str] | None = None) -> Tiles:
        """Cell for cell, and empty where blank. With `digraphs` a tile may have several letters."""
        rows = [_cells(row, ()) for row in sketch.grid]
        if digraphs and len(set(map(len, rows))) > 1:
            rows = [_cells(row, digraphs) for row in sketch.grid]
        usual = Counter(map(len, rows)).most_common(1)[0][0]
        if not 0 < usual <= MOST_SIDE:
            raise InputError(f"the grid is {usual} cells wide, and may be 1 to {MOST_SIDE}")
        for number, row in enumerate(rows, 1):
            if len(row) != usual:
                raise InputError(f"row {number} of the grid has {len(row)} cells, where others have {usual}")
        folded = {cell: self.vocabulary.alphabet.try_fold(cell) for cell in set().union(*rows)}
        for cell, tile in sorted(folded.items()):
            is_letter = tile and cell.isalpha() and len(tile) <= (1 if digraphs is None else LONGEST_TILE)
            if not (is_letter or (blanks and cell in BLANKS)):
                r, c = next((r, row.index(cell) + 1) for r, row in enumerate(rows, 1) if cell in row)
                raise InputError(
                    f"row {r}, column {c} of the grid has {quoted(cell)}, "
                    f"which is not one letter of {self.vocabulary.language.name}"
                )
            if tile and tile != cell.upper():
                self.warnings.append(
                    f"The grid's {cell} goes out as {tile}, as on every board in this language."
                )
        return tuple(tuple(folded[cell] for cell in row) for row in rows)

    def word(self, given: GivenWord) -> Word:
        word, typed = read_answer(given.word, self.vocabulary.alphabet)
        if len(word) > LONGEST_WORD:
            raise InputError(f"{quoted(word)} has more than {LONGEST_WORD} letters")
        return Word(word, plain_text(given.display or typed, "answer"))

    def answers(self, given: Sequence[GivenWord]) -> dict[Word, Path | None]:
        """Each with its path, if that is given."""
        if not given:
            raise InputError("it has no words: list them")
        words = [self.word(each) for each in given]
        refuse([f"{word} is listed twice" for word, n in Counter(w.word for w in words).items() if n > 1])
        refuse([f"the answer {w.word} {why}" for w in words if (why := why_blocked(w, self.vocabulary))])
        self.warnings += (
            f"The answer {word.word} is shown as “{word.display}”."
            for word, each in zip(words, given, strict=True)
            if SPELLED not in each.word and is_respelled(word, self.vocabulary.alphabet)
        )
        return {word: each.path for word, each in zip(words, given, strict=True)}

    def leave_out(self, words: Sequence[str]) -> None:
        if words:
            self.warnings.append(f"Left out of the bonus words, as blocked or not playable: {some(words)}.")


class Handmade(NamedTuple):
    complete: Callable[[Fields, Setter], Fields]
    """Works out what a document's `puzzle` leaves out."""
    winding: bool = False
    every_cell: bool = False
    """These two tell the game of a file that names none, as ipuz's `zigzag` and `useall` do."""


def load_handmade(game_id: str) -> Handmade | None:
    """A game without one takes only whole documents."""
    module = load_part(game_id, "handmade")
    return module.HANDMADE if module else None


def taken(given: Fields, recipe: Recipe, difficulty: Difficulty | None = None) -> Checked:
    """Raises InputError unless it is sound. The standards that it misses become warnings."""
    game, setter = load_game(recipe.game), Setter(recipe.vocabulary, recipe.options)
    try:
        handmade = load_handmade(recipe.game)
        fields = handmade.complete(given, setter) if handmade else given
        puzzle = game.puzzle_model.model_validate(
            fields | {"overruled": (ACCIDENTS,)} if handmade else fields
        )
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(str(step) for step in ("puzzle", *first["loc"]) if "[" not in str(step))
        raise InputError(
            f"{where.removesuffix('.str')}: {first['msg'].removeprefix('Value error, ')}"
        ) from None
    seed = int(hashlib.sha256(puzzle.model_dump_json().encode()).hexdigest()[:16], 16)
    try:
        content = checked(puzzle, replace(recipe, seed=seed), overrule=True)
    except BrokenPuzzleError as faults:
        raise InputError(str(faults)) from None
    measure = content.evidence.measure
    bands = {level: game.band(level, setter.vocabulary, recipe.options) for level in DIFFICULTIES}
    difficulty = difficulty or min(bands, key=lambda d: max(bands[d].low - measure, measure - bands[d].high))
    if not (band := bands[difficulty]).holds(measure):
        setter.warnings.append(
            f"Its {game.measure_name}, {measure:.3g}, is outside the {difficulty} band of "
            f"{band.low:g} to {band.high:g}."
        )
    warnings = (*setter.warnings, *content.evidence.warnings)
    return content.model_copy(
        update={
            "difficulty": difficulty,
            "evidence": content.evidence.model_copy(update={"warnings": warnings}),
            "inputs": content.inputs.model_copy(update={"handmade": True}),
        }
    )


def refuse(problems: Sequence[str]) -> None:
    if problems:
        raise InputError(some(problems))


def some(names: Sequence[str]) -> str:
    more = len(names) - MOST_NAMED
    return ", ".join(names[:MOST_NAMED]) + (f" and {more:,} more" if more > 0 else "")


def place(path: Path) -> str:
    """As a person counts."""
    return " to ".join(f"row {row + 1}, column {column + 1}" for row, column in (path[0], path[-1]))


def traces(grid: Tiles, word: str, most_steps: int = 20_000) -> Iterator[Path]:
    """Every path through neighbouring cells that spells the word, crossing itself or not."""
    cells = {(r, c): tile for r, row in enumerate(grid) for c, tile in enumerate(row) if tile in word}
    stack: list[tuple[Path, int]] = [((), 0)]
    for _ in range(most_steps):
        if not stack:
            return
        path, done = stack.pop()
        if done == len(word):
            yield path
        for (r, c), tile in cells.items():
            if word.startswith(tile, done) and (
                not path or (abs(r - path[-1][0]) < 2 > abs(c - path[-1][1]) and (r, c) not in path)
            ):
                stack.append(((*path, (r, c)), done + len(tile)))
    raise InputError(f"{word} can be begun in too many ways to find its place")


def _cells(row: str | tuple[str | None, ...], digraphs: Sequence[str]) -> list[str]:
    if not isinstance(row, str):
        return [unicodedata.normalize("NFC", (cell or "").strip()) for cell in row]
    text = unicodedata.normalize("NFC", row.strip())
    spaced = re.search(r"[\s,]", text)
    return re.findall(r"[^\s,]+" if spaced else "|".join((*digraphs, ".")), text, re.IGNORECASE)

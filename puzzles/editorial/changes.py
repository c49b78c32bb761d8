"""An editor's changes to a puzzle, as a description from which the server makes the result.

A browser only ever sends such a description, never a board, and the result passes the checker.
"""

from collections.abc import Iterator, Mapping
from typing import Annotated

from pydantic import BaseModel, Field, ValidationError

from puzzles.errors import InputError
from puzzles.games.editing import load_editing
from puzzles.games.making import Checked
from puzzles.games.protocol import Model
from puzzles.games.registry import load_game
from puzzles.sponsors import Sponsor
from puzzles.text import LONGEST_TEXT
from puzzles.words.amendments import Amendments

MOST_NUMBER = 10**6
Number = Annotated[int, Field(ge=0, le=MOST_NUMBER)]
Text = Annotated[str, Field(max_length=LONGEST_TEXT)]
MOST_STEPS = 60
LONGEST_SHAPE = 2_000
MOST_LISTED = 200
Words = Annotated[tuple[Text, ...], Field(max_length=MOST_LISTED)]
RULINGS = ("required", "bonus", "language_required", "language_bonus")


class Step(BaseModel, frozen=True, extra="forbid"):
    """A word dropped, added or swapped, a level replaced, a message hidden, or the board given a shape."""

    out: Text = ""
    new: Text = ""
    part: Text = ""
    message: Text | None = None
    shape: Annotated[str, Field(max_length=LONGEST_SHAPE)] | None = None

    def told(self, levels: Mapping[str, str]) -> str:
        if self.part:
            return f"Replacing {levels.get(self.part, 'a level').lower()}"
        if self.message is not None:
            return f"The hidden message “{self.message}”"
        if self.shape is not None:
            return f"The shape: {shape_name(self.shape)}"
        if self.out and self.new:
            return f"Swapping {self.out} for {self.new}"
        return f"Dropping {self.out}" if self.out else f"Adding {self.new}"


class Change(BaseModel, frozen=True, extra="forbid"):
    """Applied in the order of its fields. Words are proper spellings.

    It says what was done, not what came of it, so it means the same on a revision that has overtaken it.
    """

    restore: Number | None = None
    """Start from this earlier revision."""
    attempt: Number | None = None
    """Start from a new board, with this attempt's seed."""
    theme: Text | None = None
    """The id of the new board's theme. With no new board, the puzzle takes this theme's present version."""
    own: Words = ()
    """The new board has these words, in place of a theme's."""
    again: bool = False
    """The new board has the words that were typed for the present one."""
    pin: bool = False
    mend: bool = False
    """Replace the levels that show a banned word."""
    clue: Text | None = None
    words: Words | None = None
    """Lay the board out again, with just these. Programs may send it; the desk sends `steps`."""
    steps: Annotated[tuple[Step, ...], Field(max_length=MOST_STEPS)] = ()
    required: Words = ()
    bonus: Words = ()
    """Rulings for this puzzle alone, as is `required`."""
    language_required: Words = ()
    language_bonus: Words = ()
    """Rulings that are saved for the whole language too, as is `language_required`."""

    @classmethod
    def read(cls, text: str) -> "Change":
        try:
            return cls.model_validate_json(text or "{}")
        except ValidationError:
            raise InputError("the list of changes cannot be read: open the puzzle and start again") from None

    def __str__(self) -> str:
        return self.model_dump_json(exclude_defaults=True)

    def __bool__(self) -> bool:
        return self != Change()

    def but(self, **fields: object) -> "Change":
        return self.model_copy(update=fields)

    def with_step(self, step: Step) -> "Change":
        if len(self.steps) >= MOST_STEPS:
            raise InputError(f"a change takes at most {MOST_STEPS} steps: save it, then go on")
        return self.but(steps=(*self.steps, step))

    @property
    def start(self) -> "Change":
        """Just the choice of the board to work on."""
        names = ("restore", "attempt", "theme", "own", "again", "pin", "mend")
        return Change().but(**{name: getattr(self, name) for name in names})

    @property
    def rulings(self) -> tuple[str, ...]:
        return tuple(word for name in RULINGS for word in getattr(self, name))


def puzzle_of(game: str, content: Checked) -> Model:
    puzzle: Model = load_game(game).puzzle_model.model_validate(content.puzzle)
    return puzzle


def own_rulings(content: Checked) -> Amendments:
    return content.inputs.rulings or Amendments()


def own_clue(game: str, content: Checked) -> str | None:
    """The clue, if an editor wrote it for this puzzle."""
    clue = load_editing(game).clue(puzzle_of(game, content))
    return clue if clue and not (content.theme and clue == content.theme.clue) else None


def shape_name(shape: str | None) -> str:
    if shape is None:
        return "as in the settings"
    return shape if shape.isalpha() else "your drawing" if shape else "a full grid"


def sponsor_change(old: Sponsor | None, new: Sponsor | None) -> str:
    if old and new:
        return f"Sponsor: {old} became {new}"
    return f"Sponsored by {new}" if new else f"No longer sponsored by {old and old.name}"


def differences(game: str, old: Checked, new: Checked) -> Iterator[str]:
    """What changed, in an editor's words."""
    editing, before, after = load_editing(game), puzzle_of(game, old), puzzle_of(game, new)
    for name, read in ("Clue", editing.clue), ("Hidden message", editing.message):
        if (read(before) or "") != (read(after) or ""):
            yield f"{name}: “{read(before) or ''}” became “{read(after) or ''}”"
    if old.difficulty != new.difficulty:
        yield f"Difficulty: {old.difficulty} became {new.difficulty}"
    if old.sponsor != new.sponsor:
        yield sponsor_change(old.sponsor, new.sponsor)
    if old.inputs.shape != new.inputs.shape:
        yield f"Shape: {shape_name(new.inputs.shape)}"
    if old.inputs.seed != new.inputs.seed:
        yield "A different board"
        return
    had, has = ({answer.word for answer in content.evidence.required} for content in (old, new))
    extra_had, extra_has = (set(editing.extra_words(puzzle)) for puzzle in (before, after))
    gone = set(new.inputs.dropped).difference(old.inputs.dropped)
    lists = {"In": has - had, "Out": gone | had - has}
    if editing.takes_rulings:
        lists = {
            "Now required": has - had,
            "Now bonus": extra_has - extra_had,
            "Out": had - has - extra_has | gone,
        }
    if parts := editing.changed_parts(before, after):
        yield f"Changed: {', '.join(parts)}"
    for label, words in lists.items():
        if words:
            yield f"{label}: {', '.join(sorted(words))}"

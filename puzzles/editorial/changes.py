"""An editor's changes to a puzzle, as a description from which the server makes the result.

A browser only ever sends such a description, never a board, and the result passes the checker.
"""

from collections.abc import Iterator
from typing import Annotated

from pydantic import BaseModel, Field, ValidationError

from puzzles.errors import InputError
from puzzles.games.editing import load_editing
from puzzles.games.making import Checked
from puzzles.games.protocol import Model
from puzzles.games.registry import load_game
from puzzles.text import LONGEST_TEXT
from puzzles.words.amendments import Amendments

MOST_NUMBER = 10**6
Number = Annotated[int, Field(ge=0, le=MOST_NUMBER)]
Text = Annotated[str, Field(max_length=LONGEST_TEXT)]
Words = Annotated[tuple[Text, ...], Field(max_length=200)]


class Change(BaseModel, frozen=True, extra="forbid"):
    """Applied in the order of its fields. Words are proper spellings."""

    restore: Number | None = None
    """Start from this earlier revision."""
    attempt: Number | None = None
    """Start from a new board, with this attempt's seed."""
    theme: Text | None = None
    """The id of the new board's theme."""
    pin: bool = False
    words: Words | None = None
    """Lay the board out again, with just these."""
    clue: Text | None = None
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


def puzzle_of(game: str, content: Checked) -> Model:
    puzzle: Model = load_game(game).puzzle_model.model_validate(content.puzzle)
    return puzzle


def own_rulings(content: Checked) -> Amendments:
    return content.inputs.rulings or Amendments()


def differences(game: str, old: Checked, new: Checked) -> Iterator[str]:
    """What changed, in an editor's words."""
    editing, before, after = load_editing(game), puzzle_of(game, old), puzzle_of(game, new)
    if editing.clue(before) != editing.clue(after):
        yield f"Clue: “{editing.clue(before)}” became “{editing.clue(after)}”"
    if old.inputs.seed != new.inputs.seed:
        yield "A different board"
        return
    had, has = ({answer.word for answer in content.evidence.required} for content in (old, new))
    came, went = ("Now required", "No longer required") if editing.takes_rulings else ("In", "Out")
    extra = set(editing.extra_words(after)) - set(editing.extra_words(before)) - had
    same_board = editing.hidden_words(before) == editing.hidden_words(after)
    for label, words in (came, has - had), (went, had - has), ("Now bonus", extra if same_board else set()):
        if words:
            yield f"{label}: {', '.join(sorted(words))}"

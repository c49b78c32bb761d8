"""Carry an editor's unsaved change over to the revision that has overtaken it."""

from collections.abc import Iterator
from typing import NamedTuple

from puzzles.editorial.changes import RULINGS, Change, Step, puzzle_of
from puzzles.editorial.themes import typed_answer
from puzzles.errors import PuzzlesError
from puzzles.words.answers import as_typed
from puzzles.workbench.bench import Workbench


class Carried(NamedTuple):
    change: Change
    """What still applies."""
    lost: list[str]
    """A line for each part that does not, with the reason."""
    same_theme: bool


def carry(change: Change, old: Workbench) -> Carried:
    """Each part is tried by itself on the newest revision, so what others did meanwhile stays done."""
    new, lost = Workbench(old.pipeline, old.key), []
    began = old.result(change.start)
    try:
        base = new.result(carried := change.start)
    except PuzzlesError as refusal:
        base, carried = new.result(Change()), Change()
        lost.append(f"The board that you chose: {refusal}")
    same_theme = (began.theme and began.theme.id) == (base.theme and base.theme.id)
    dropped_since = set(base.inputs.dropped).difference(began.inputs.dropped)
    before, after = puzzle_of(old.game, began), puzzle_of(new.game, base)
    levels, replaced = old.editing.parts(before), old.editing.changed_parts(before, after)

    def objection(step: Step | None) -> str | None:
        if not same_theme:
            return "the puzzle is on another theme now"
        if step and step.new and typed_answer(old.key.language, step.new).word in dropped_since:
            return "someone has dropped that word since"
        if step and step.part and levels.get(step.part) in replaced:
            return "that level has changed since"
        return None

    def attempt(label: str, wanted: Change, step: Step | None = None) -> Change:
        try:
            if not (reason := objection(step)):
                new.result(wanted)
                return wanted
        except PuzzlesError as refusal:
            reason = str(refusal)
        lost.append(f"{label}: {reason}")
        return carried

    if change.clue is not None:
        carried = attempt(f"The clue “{change.clue}”", carried.but(clue=change.clue))
    for step in (*_as_steps(change, old), *change.steps):
        carried = attempt(step.told(levels), carried.with_step(step), step)
    for name in RULINGS:
        whole_language, standing = name.startswith("language_"), name.removeprefix("language_")
        for text in getattr(change, name):
            try:
                carried = new.ruling(
                    carried, text, "bonus" if standing == "bonus" else "required", whole_language
                )
            except PuzzlesError as refusal:
                lost.append(f"Making {text} {standing}: {refusal}")
    return Carried(carried, lost, same_theme)


def _as_steps(change: Change, old: Workbench) -> Iterator[Step]:
    """A whole list of words, as what it dropped and added."""
    if change.words is None:
        return
    had = old.rework.hidden(old.result(change.start))
    has = [typed_answer(old.key.language, text) for text in change.words]
    yield from (Step(out=as_typed(word, old.alphabet)) for word in had if word.word not in dict(has))
    yield from (Step(new=as_typed(word, old.alphabet)) for word in has if word.word not in dict(had))

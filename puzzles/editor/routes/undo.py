"""Taking back a rejection, a re-roll, an edit, a pin or a move."""

from fastapi import Response

from puzzles.editor.access import desk_router
from puzzles.editor.fields import Text
from puzzles.editor.request import CurrentRequest, Undo
from puzzles.editor.wording import seen_name, slot_url
from puzzles.errors import InputError
from puzzles.store.tables import UNFILLED, Slot, State
from puzzles.workbench.following import put_out, refill, told_of
from puzzles.workbench.undoing import Before, put_back

router = desk_router()
MOST_SLOTS = 2


def going_back(*changed: tuple[Slot, Before]) -> Undo:
    """The request that puts each slot, as it is now, back to how it stood."""
    slots = ",".join(seen_name(slot, slot.revision) for slot, _ in changed)
    return Undo("/undo", [("slot", slots), ("was", ",".join(str(before) for _, before in changed))])


@router.post("/undo")
def undo(request: CurrentRequest, slot: Text, was: Text) -> Response:
    seen, stood = request.seen(slot.split(",")), [*map(Before.read, was.split(","))]
    if len(seen) != len(stood) or len(seen) > MOST_SLOTS:
        raise InputError("there is no telling what to go back to: reload the page")
    slots = put_back(request.pipeline, seen, dict(zip(seen, stood, strict=True)), request.actor)
    problems = refill(request.pipeline, [each.key for each in slots if each.state in UNFILLED])
    outcomes = put_out(request.pipeline, slots)
    held = any(each.needs_editor and each.state is State.DRAFT for each in slots)
    message = (
        f"Undone{told_of(outcomes)}{'. It is due, and goes out only when it is approved' if held else ''}"
    )
    warned = bool(problems) or any(outcomes.values())
    message = ". ".join([message, *problems[:1]])
    return request.done(slot_url(slots[0]), message, warned=warned, revision=slots[0].revision)

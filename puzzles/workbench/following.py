"""What must follow a stored decision before it is reported: a fresh draft, a release, an upload."""

from collections.abc import Iterable

from puzzles.errors import PuzzlesError
from puzzles.pipeline.batches import on_processes
from puzzles.pipeline.context import Pipeline
from puzzles.pipeline.fill import fill
from puzzles.pipeline.release import publish_now
from puzzles.pipeline.summary import Summary
from puzzles.pipeline.upload import upload
from puzzles.store.slots import find_slot
from puzzles.store.tables import Slot, SlotKey, State


def as_it_stands(pipeline: Pipeline, key: SlotKey) -> Slot:
    with pipeline.store.reading() as session:
        if slot := find_slot(session, key):
            return slot
    raise PuzzlesError(f"{key} has been cleared meanwhile")


def refill(pipeline: Pipeline, keys: Iterable[SlotKey]) -> list[str]:
    """Make the drafts that these slots lack. Returns what went wrong, for the next run to try again."""
    summary = Summary("refill")
    try:
        fill(pipeline, [pipeline.span_of(*key) for key in keys], summary, on_processes(1))
    except PuzzlesError as error:  # the decision is stored, and must not be reported as refused
        return [str(error)]
    return summary.problems()


def put_out(pipeline: Pipeline, slots: Iterable[Slot]) -> dict[SlotKey, str | None]:
    """Publish those that are approved and due. Each comes back with None, or with why players lack it."""
    due = (s for s in slots if s.state is State.APPROVED and s.date <= pipeline.today(s.language))
    return {slot.key: publish_now(pipeline, slot.key) for slot in due}


def told_of(outcomes: dict[SlotKey, str | None], among: int = 1) -> str:
    """What `put_out` did, as the end of a message about so many puzzles."""
    if len(outcomes) == among == 1:
        [why] = outcomes.values()
        return f", but it is not on the site yet: {why.rstrip('.')}" if why else ". It is on the site now"
    out = sum(why is None for why in outcomes.values())
    lines = [f". {out} of them went on the site now"] if out else []
    return "".join(
        lines + [f". Not on the site yet: {k}: {why.rstrip('.')}" for k, why in outcomes.items() if why]
    )


def upload_now(pipeline: Pipeline, key: SlotKey) -> str | None:
    """Returns why the site does not show this slot as it stands, if it does not."""
    summary = Summary("upload")
    try:
        upload(pipeline, summary)
        slot = as_it_stands(pipeline, key)
    except (PuzzlesError, OSError) as error:
        return str(error)
    if slot.uploaded == slot.live:
        return None
    return next(iter(summary.problems() + summary.notices), "its upload is waiting")

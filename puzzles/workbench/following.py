"""What must follow a stored decision before it is reported: a fresh draft, a release, an upload."""

from collections.abc import Iterable

from puzzles.errors import PuzzlesError
from puzzles.pipeline.batches import on_processes
from puzzles.pipeline.context import Pipeline
from puzzles.pipeline.fill import fill
from puzzles.pipeline.reach import listed, reach_of
from puzzles.pipeline.release import publish_all_now
from puzzles.pipeline.summary import BehindError, Summary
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


class Outcomes(dict[SlotKey, str | None]):
    """For each slot that was due: None, or why players lack it."""

    where = "the site"
    """The sites that they are for."""


def put_out(pipeline: Pipeline, slots: Iterable[Slot]) -> Outcomes:
    """Publish those that are approved and due."""
    due = [s.key for s in slots if s.state is State.APPROVED and s.date <= pipeline.today(s.language)]
    outcomes = Outcomes(publish_all_now(pipeline, due) if due else {})
    if outcomes and pipeline.settings.publications:
        carriers = {
            tuple(each.name for each in pipeline.settings.publications_of(key.language, key.series))
            for key in outcomes
        }
        outcomes.where = (listed([*min(carriers)]) or "any site") if len(carriers) == 1 else "their sites"
    return outcomes


def told_of(outcomes: Outcomes, among: int = 1) -> str:
    """What `put_out` did, as the end of a message about so many puzzles."""
    where = outcomes.where
    wanted = "every site" if " and " in where or where == "their sites" else where
    if len(outcomes) == among == 1:
        [why] = outcomes.values()
        return f", but it is not on {wanted} yet: {why.rstrip('.')}" if why else f". It is on {where} now"
    out = sum(why is None for why in outcomes.values())
    lines = [f". {out} of them went on {where} now"] if out else []
    return "".join(
        lines + [f". Not on {wanted} yet: {k}: {why.rstrip('.')}" for k, why in outcomes.items() if why]
    )


def upload_now(pipeline: Pipeline, key: SlotKey) -> str | None:
    """Returns why a site does not show this slot as it stands, if one does not."""
    summary, failure, failed = Summary("upload"), "", list[str]()
    try:
        try:
            upload(pipeline, summary, about=key)
        except BehindError as error:
            failure, failed = str(error), [*error.behind]
        reach = reach_of(pipeline, as_it_stands(pipeline, key))
    except (PuzzlesError, OSError) as error:
        return str(error)
    if not (reach.behind or failure):
        return None
    return reach.why_not(failure or next(iter(summary.problems() + summary.notices), ""), failed)

"""Store what an editor has decided, and follow it through: a fresh draft, or an upload."""

from collections.abc import Iterable, Mapping

from puzzles.editorial import moving, review, words
from puzzles.editorial.audit import Actor
from puzzles.editorial.changes import Change, differences
from puzzles.editorial.states import add_draft, publish
from puzzles.errors import PuzzlesError
from puzzles.games.making import Checked
from puzzles.pipeline.batches import on_processes
from puzzles.pipeline.context import Pipeline
from puzzles.pipeline.fill import fill
from puzzles.pipeline.summary import Summary
from puzzles.pipeline.upload import upload
from puzzles.store.database import Session
from puzzles.store.queries import upsert
from puzzles.store.slots import among, find_slots, unplanned_slot
from puzzles.store.tables import Slot, SlotKey
from puzzles.text import LONGEST_TEXT
from puzzles.workbench.bench import Workbench


def save(
    bench: Workbench,
    change: Change,
    actor: Actor,
    approve: bool = False,
    note: str = "",
    revive: bool = False,
) -> Slot:
    """Store the result as a draft or, in a slot that has been published, as a correction that goes live.

    `revive` says that the editor saw the slot withdrawn, and means to bring it back.
    """
    pipeline, content = bench.pipeline, bench.result(change)
    if not change:
        raise review.RefusedError("nothing has been changed, so there is nothing to save")
    bench.require_no_ban(content)
    with pipeline.store.writing() as session:
        [slot] = claim_all(pipeline, session, {bench.key: bench.seen})
        if not revive:
            review.require_not_withdrawn(session, slot)
        if slot.published_at is not None and note.strip():
            review.correct(session, slot, content, actor, note)
            publish(session, slot, actor)
        elif slot.published_at is not None:
            raise review.ChangedError(f"{slot.key} has been published, so a change needs a note for players")
        else:
            add_draft(session, slot, content, actor, *_account(bench, change, content))
            _hold_if_due(pipeline, slot)
            if approve:
                review.approve(session, slot, actor)
        slot.attempt = max(slot.attempt, change.attempt or 0)
        slot.pinned = change.pin or (slot.pinned and slot.theme_id == bench.slot.theme_id)
        _rule_for_language(session, slot.language, change, actor)
    return slot


def reroll(bench: Workbench, actor: Actor) -> Slot:
    """A new board on the same theme."""
    review.require_unpublished(bench.slot)
    return save(bench, next(bench.alternatives(same_theme=True)), actor)


def take_back_approval(pipeline: Pipeline, seen: Mapping[SlotKey, int], actor: Actor) -> None:
    with pipeline.store.writing() as session:
        for slot in claim_all(pipeline, session, seen):
            review.unapprove(session, slot, actor)
            _hold_if_due(pipeline, slot)


def relocate(pipeline: Pipeline, seen: Mapping[SlotKey, int], actor: Actor, swap: bool) -> None:
    """Move the first slot's puzzle to the second, or swap the two."""
    source_key = next(iter(seen))
    newsroom, today = pipeline.newsroom(source_key.language), pipeline.today(source_key.language)
    newsroom.vocabulary(source_key.date)  # loaded before any slot is locked
    with pipeline.store.writing() as session:
        slots = claim_all(pipeline, session, seen)
        (moving.swap if swap else moving.move)(session, slots[0], slots[-1], newsroom, today, actor)
    refill(pipeline, [source_key])


def claim_all(pipeline: Pipeline, session: Session, seen: Mapping[SlotKey, int]) -> list[Slot]:
    """Lock slots at the revisions seen, making any that do not exist, and return them in the same order."""
    new = (key for key, revision in sorted(seen.items()) if revision == 0)
    planned = (unplanned_slot(pipeline.settings.series(key.language, key.series), key.date) for key in new)
    upsert(session, Slot, planned, replace=False)
    found = lock_slots(session, seen)
    slots = [found.get(key) or review.existing(None, key) for key in seen]
    for slot in slots:
        review.require_seen(session, slot, seen[slot.key])
    return slots


def lock_slots(session: Session, keys: Iterable[SlotKey]) -> dict[SlotKey, Slot]:
    return {slot.key: slot for slot in find_slots(session, among(keys), lock=True)}


def refill(pipeline: Pipeline, keys: Iterable[SlotKey]) -> list[str]:
    """Make the drafts that these slots lack. Returns what went wrong, for the next run to try again."""
    summary = Summary("refill")
    fill(pipeline, [pipeline.span_of(*key) for key in keys], summary, on_processes(1))
    return summary.problems()


def upload_now(pipeline: Pipeline) -> str | None:
    """Returns why the site is not up to date, if it is not. The next release then tries again."""
    try:
        upload(pipeline, Summary("upload"))
    except PuzzlesError as error:
        return str(error)
    return None


def _hold_if_due(pipeline: Pipeline, slot: Slot) -> None:
    """Or the next release, minutes away, would send out by policy what an editor is still working on."""
    slot.needs_editor = slot.date <= pipeline.today(slot.language)


def _account(bench: Workbench, change: Change, content: Checked) -> tuple[str, str]:
    """The action and the reason for the log."""
    details = list(differences(bench.game, bench.current, content)) if bench.current else []
    action = "edited"
    if change.restore is not None:
        action, details = "restored", [f"from revision {change.restore}", *details]
    elif change.attempt is not None:
        action = "pinned" if change.pin else "re-rolled"
    return action, ". ".join(details)[:LONGEST_TEXT]


def _rule_for_language(session: Session, language: str, change: Change, actor: Actor) -> None:
    rulings: dict[words.Standing, tuple[str, ...]]
    rulings = {"required": change.language_required, "bonus": change.language_bonus}
    for standing, texts in rulings.items():
        if texts:
            words.rule(session, language, [words.typed_word(language, t) for t in texts], standing, actor)

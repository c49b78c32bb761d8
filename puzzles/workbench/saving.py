"""Store what an editor has decided. What must follow from it is in `following.py`."""

from collections.abc import Iterable, Mapping
from itertools import islice

from puzzles.editorial import moving, review, words
from puzzles.editorial.audit import Actor
from puzzles.editorial.changes import Change
from puzzles.editorial.states import add_draft, publish
from puzzles.errors import InputError, PuzzlesError
from puzzles.games.making import Checked
from puzzles.pipeline.context import Pipeline
from puzzles.store.database import Session
from puzzles.store.queries import upsert
from puzzles.store.slots import among, find_slots, newest_revision, unplanned_slot
from puzzles.store.tables import Slot, SlotKey, State
from puzzles.text import LONGEST_TEXT, plain_text
from puzzles.workbench.bench import Workbench
from puzzles.workbench.following import refill

REROLLS = 3
"""The boards that a re-roll tries, since the editor's own words may not fit the first."""


def save(
    bench: Workbench,
    change: Change,
    actor: Actor,
    approve: bool = False,
    note: str = "",
    revive: bool = False,
    overrule: bool = False,
    reason: str = "",
) -> Slot:
    """Store the result as a draft or, in a slot that has been published, as a correction that goes live.

    `revive` says that the editor saw the slot withdrawn, and means to bring it back. `overrule` says
    that they have read which of the generator's standards the result misses. `reason` is for the log.
    """
    pipeline, content = bench.pipeline, bench.result(change)
    if not change:
        raise review.RefusedError("nothing has been changed, so there is nothing to save")
    bench.require_no_ban(content)
    bench.rework.require_allowed(plain_text(note, "note"), "note")
    if not overrule and (missed := bench.overruled(change)):
        raise review.RefusedError(
            f"{' '.join(missed)} To overrule that, save it from the page that warns of it"
        )
    with pipeline.store.writing() as session:
        [slot] = claim_all(pipeline, session, {bench.key: bench.seen})
        if not revive:
            review.require_not_withdrawn(session, slot)
        theme_id, (action, details) = slot.theme_id, _account(bench, slot, change, content, reason)
        if slot.published_at is not None and note.strip():
            review.correct(session, slot, content, actor, note, action, details)
            publish(session, slot, actor)
        elif slot.published_at is not None:
            raise review.ChangedError(f"{slot.key} has been published, so a change needs a note for players")
        else:
            add_draft(session, slot, content, actor, action, details)
            hold_if_due(pipeline, slot)
            if approve:
                review.approve(session, slot, actor)
        slot.attempt = max(slot.attempt, change.attempt or 0)
        slot.pinned = change.pin or (slot.pinned and slot.theme_id == theme_id)
        _rule_for_language(session, slot.language, change, actor)
    return slot


def pinning(bench: Workbench, theme_id: str) -> Change:
    """A new board on this theme, for a day that is still to be published."""
    if bench.key.date < bench.pipeline.today(bench.key.language) or bench.slot.published_at:
        raise review.RefusedError(f"{bench.key.date} is past or published: choose a date to come")
    require_scheduled(bench.pipeline, bench.key)
    if not theme_id:
        raise InputError("choose a theme to pin")
    change = Change(attempt=bench.slot.attempt + 1, pin=True).but(theme=theme_id)
    bench.result(change)
    return change


def reroll(bench: Workbench, actor: Actor) -> Slot:
    """A new board on the same theme, with the editor's clue and words."""
    review.require_unpublished(bench.slot)
    return save(bench, rerolling(bench), actor)


def rerolling(bench: Workbench) -> Change:
    *earlier, last = islice(bench.alternatives(same_theme=True), REROLLS)
    for change in earlier:
        try:
            bench.result(change)
        except PuzzlesError:
            continue
        return change
    return last


def approve(
    pipeline: Pipeline, key: SlotKey, seen: int | None, actor: Actor, reason: str = ""
) -> tuple[Slot, bool]:
    """The slot, and whether it was not approved already. A puzzle that shows a banned word is refused."""
    newsroom = pipeline.newsroom(key.language)
    newsroom.vocabulary(key.date)  # loaded before the slot is locked
    with pipeline.store.writing() as session:
        slot = review.claim(session, key, seen)
        if slot.state is State.DRAFT and (
            faults := newsroom.bans_broken(slot, newest_revision(session, slot))
        ):
            raise review.RefusedError(
                f"the banned word {faults[0].detail}: take it out, or reject the puzzle"
            )
        return slot, review.approve(session, slot, actor, reason)


def take_back_approval(pipeline: Pipeline, seen: Mapping[SlotKey, int], actor: Actor) -> None:
    with pipeline.store.writing() as session:
        for slot in claim_all(pipeline, session, seen):
            review.unapprove(session, slot, actor)
            hold_if_due(pipeline, slot)


def relocate(
    pipeline: Pipeline, seen: Mapping[SlotKey, int], actor: Actor, swap: bool, set_aside: bool = False
) -> list[str]:
    """Move the first slot's puzzle to the second, or swap the two. Returns why no fresh draft was made.

    `set_aside` says that the editor knows that the second slot's puzzle is approved.
    """
    source_key, target_key = next(iter(seen)), next(reversed([*seen]))
    require_scheduled(pipeline, target_key)
    newsroom, today = pipeline.newsroom(source_key.language), pipeline.today(source_key.language)
    newsroom.vocabulary(source_key.date)  # loaded before any slot is locked
    with pipeline.store.writing() as session:
        slots = claim_all(pipeline, session, seen)
        if swap:
            moving.swap(session, slots[0], slots[-1], newsroom, today, actor)
        else:
            moving.move(session, slots[0], slots[-1], newsroom, today, actor, set_aside)
    return refill(pipeline, [source_key])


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


def hold_if_due(pipeline: Pipeline, slot: Slot) -> None:
    """Or the next release, minutes away, would send out by policy what an editor is still working on."""
    slot.needs_editor = slot.date <= pipeline.today(slot.language)


def require_scheduled(pipeline: Pipeline, key: SlotKey) -> None:
    if not pipeline.series(key.language, key.series).runs_on(key.date):
        raise review.RefusedError(f"{key.series} does not run on {key.date:%A}s: choose another date")


def _account(bench: Workbench, slot: Slot, change: Change, content: Checked, reason: str) -> tuple[str, str]:
    """The action and the reason for the log."""
    details, published = bench.differences(content), slot.published_at is not None
    action = "corrected" if published else "edited"
    if change.restore is not None:
        action = "rolled back" if published else "restored"
        action = "brought back" if slot.state is State.WITHDRAWN else action
        details = [f"from revision {change.restore}", *details]
    elif change.attempt is not None and not published:
        action = "pinned" if change.pin else "made from a list" if change.own else "re-rolled"
    if bench.loses_pin(change):
        details.append("No longer pinned")
    return action, ". ".join(filter(None, [plain_text(reason, "reason"), *details]))[:LONGEST_TEXT]


def _rule_for_language(session: Session, language: str, change: Change, actor: Actor) -> None:
    rulings: dict[words.Standing, tuple[str, ...]]
    rulings = {"required": change.language_required, "bonus": change.language_bonus}
    for standing, texts in rulings.items():
        if texts:
            words.rule(session, language, [words.typed_word(language, t) for t in texts], standing, actor)

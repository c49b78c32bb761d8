"""Decisions on one slot. Each names the revision that the editor saw."""

from collections.abc import Iterator
from contextlib import contextmanager

from fastapi import Response

from puzzles.editor.access import desk_router
from puzzles.editor.fields import Flag, Seen, Text
from puzzles.editor.request import SLOT, CurrentRequest, DeskRequest, Key, Undo
from puzzles.editor.wording import day, seen_name, slot_url
from puzzles.editorial import moving, review
from puzzles.editorial.changes import Change
from puzzles.errors import InputError
from puzzles.store.database import Session
from puzzles.store.tables import Slot, SlotKey, State
from puzzles.workbench import saving
from puzzles.workbench.bench import Workbench

router = desk_router(SLOT)


@router.post("/approve")
def approve(request: CurrentRequest, key: Key, revision: Seen) -> Response:
    bench = Workbench(request.pipeline, key)
    if bench.current and bench.seen == revision:
        bench.require_no_ban(bench.current)
    with _deciding(request, key, revision) as (session, slot):
        changed = review.approve(session, slot, request.actor)
    title = request.desk.slot_title(key)
    if not changed:
        return request.done(slot_url(key), f"Already {slot.state}: {title}")
    due = ". It goes out with the next release" if key.date <= request.today(key.language) else ""
    undo = Undo("/queue/unapprove", [("slot", seen_name(key, revision))])
    return request.done(slot_url(key), f"Approved {title}{due}", undo)


@router.post("/reject")
def reject(request: CurrentRequest, key: Key, revision: Seen, reason: Text = "") -> Response:
    if not reason.strip():
        raise InputError("give a reason, so that the log can say why")
    with _deciding(request, key, revision) as (session, slot):
        was = slot.state
        review.reject(session, slot, request.actor, reason)
    if problems := saving.refill(request.pipeline, [key]):
        message = f"Rejected, but no fresh draft could be made yet. {problems[0]}"
        return request.done(slot_url(key), message, restoring(key, revision, revision, was))
    message = f"Rejected {request.desk.slot_title(key)}. Here is a fresh draft"
    return request.done(slot_url(key), message, restoring(key, revision, revision + 1, was))


@router.post("/reroll")
def reroll(request: CurrentRequest, key: Key, revision: Seen) -> Response:
    bench = Workbench(request.pipeline, key, revision)
    slot = saving.reroll(bench, request.actor)
    undo = restoring(key, revision, slot.revision, bench.slot.state)
    return request.done(slot_url(key), f"Re-rolled {request.desk.slot_title(key)}", undo)


@router.post("/withdraw")
def withdraw(request: CurrentRequest, key: Key, revision: Seen, reason: Text = "") -> Response:
    with _deciding(request, key, revision) as (session, slot):
        review.withdraw(session, slot, request.actor, reason)
    return request.done(slot_url(key), f"Withdrew {request.desk.slot_title(key)}{uploaded(request)}")


@router.post("/unpin")
def unpin(request: CurrentRequest, key: Key, revision: Seen) -> Response:
    with _deciding(request, key, revision) as (session, slot):
        moving.unpin(session, slot, request.actor)
    return request.done(slot_url(key), "Unpinned")


@router.post("/move")
def move(request: CurrentRequest, key: Key, revision: Seen, to: Text, swap: Flag = False) -> Response:
    [(target, seen)] = request.seen([to]).items()
    if target[1:] != key[1:]:
        raise InputError("a puzzle moves only within its own game and language")
    saving.relocate(request.pipeline, {key: revision, target: seen}, request.actor, swap)
    if swap:
        return request.done(slot_url(target), f"Swapped {day(key.date)} with {day(target.date)}")
    return request.done(slot_url(target), f"Moved to {day(target.date)}. {day(key.date)} gets a fresh draft")


def restoring(key: SlotKey, old: int, new: int, was: State, pinned: bool = False) -> Undo:
    """Revisions are never deleted, so taking one back stores the one before it again."""
    change = Change(restore=old, pin=pinned)
    fields = {"revision": new, "change": str(change), "approve": was is State.APPROVED}
    return Undo(slot_url(key, "save"), list(fields.items()))


def uploaded(request: DeskRequest) -> str:
    """Bring the site up to date. Returns the end of a message, which says so if that failed."""
    failure = saving.upload_now(request.pipeline)
    return f", but the site is not updated yet: {failure}. The next release tries again" if failure else ""


@contextmanager
def _deciding(request: DeskRequest, key: SlotKey, seen: int) -> Iterator[tuple[Session, Slot]]:
    with request.pipeline.store.writing() as session:
        yield session, review.claim(session, key, seen)

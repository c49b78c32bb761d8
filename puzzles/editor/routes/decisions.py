"""Decisions on one slot. Each names the revision that the editor saw."""

from collections.abc import Iterator
from contextlib import contextmanager

from fastapi import Response

from puzzles.editor.access import desk_router
from puzzles.editor.fields import Flag, Seen, Text
from puzzles.editor.request import SLOT, CurrentRequest, DeskRequest, Key, Undo
from puzzles.editor.routes.undo import going_back
from puzzles.editor.wording import day, seen_name, slot_url
from puzzles.editorial import moving, review
from puzzles.errors import InputError
from puzzles.store.database import Session
from puzzles.store.slots import find_slot
from puzzles.store.tables import WAITING, Slot, SlotKey, State
from puzzles.workbench import saving
from puzzles.workbench.bench import Workbench
from puzzles.workbench.following import as_it_stands, put_out, refill, told_of, upload_now
from puzzles.workbench.undoing import Before

router = desk_router(SLOT)


@router.post("/approve")
def approve(request: CurrentRequest, key: Key, revision: Seen) -> Response:
    slot, changed = saving.approve(request.pipeline, key, revision, request.actor)
    outcomes = put_out(request.pipeline, [slot])
    message = f"Approved {key}" if changed else f"Already {slot.state}: {key}"
    undo = (
        Undo("/queue/unapprove", [("slot", seen_name(key, revision))]) if changed and not outcomes else None
    )
    return request.done(slot_url(key), message + told_of(outcomes), undo, warned=any(outcomes.values()))


@router.post("/reject")
def reject(request: CurrentRequest, key: Key, revision: Seen, reason: Text = "") -> Response:
    if not reason.strip():
        raise InputError("give a reason, so that the log can say why")
    with _deciding(request, key, revision) as (session, slot):
        before = Before.of(slot)
        review.reject(session, slot, request.actor, reason)
    problems, slot = refill(request.pipeline, [key]), as_it_stands(request.pipeline, key)
    message = f"Rejected {key}. Here is a fresh draft{still_to_do(slot, before)}"
    if slot.state not in WAITING:
        message = f"Rejected {key}, but no fresh draft could be made yet. {'. '.join(problems[:1])}"
    return request.done(slot_url(key), message, going_back((slot, before)), warned=slot.state not in WAITING)


@router.post("/reroll")
def reroll(request: CurrentRequest, key: Key, revision: Seen) -> Response:
    bench = Workbench(request.pipeline, key, revision)
    slot, before = saving.reroll(bench, request.actor), Before.of(bench.slot)
    changed = bench.slot.theme_id not in (None, slot.theme_id)
    theme = " on another theme, since its own can no longer be used" if changed else ""
    message = f"Re-rolled {key}{theme}{still_to_do(slot, before)}"
    # A standby has only the next days, and those approved ones that they would borrow.
    is_near = (key.date - request.today(key.language)).days <= request.pipeline.settings.standby_days
    request.http.state.decides = is_near or before.state is not State.DRAFT
    return request.done(slot_url(key), message, going_back((slot, before)))


@router.post("/withdraw")
def withdraw(request: CurrentRequest, key: Key, revision: Seen, reason: Text = "") -> Response:
    with _deciding(request, key, revision) as (session, slot):
        review.withdraw(session, slot, request.actor, reason)
    if slot.published_at is None:
        return request.done(slot_url(key), f"Withdrew {key}")
    return uploaded(request, key, f"Withdrew {key}")


@router.post("/unpin")
def unpin(request: CurrentRequest, key: Key, revision: Seen) -> Response:
    with _deciding(request, key, revision) as (session, slot):
        moving.unpin(session, slot, request.actor)
    return request.done(slot_url(key), f"Unpinned {key}")


@router.post("/move")
def move(
    request: CurrentRequest, key: Key, revision: Seen, to: Text, swap: Flag = False, set_aside: Flag = False
) -> Response:
    """`set_aside` says that the editor was warned of an approved puzzle on the other day."""
    [(target, seen)] = request.seen([to]).items()
    if target[1:] != key[1:]:
        raise InputError("a puzzle moves only within its own game and language")
    with request.pipeline.store.reading() as session:
        here, there = (Before.of(find_slot(session, each)) for each in (key, target))
    problems = saving.relocate(
        request.pipeline, {key: revision, target: seen}, request.actor, swap, set_aside
    )
    source = as_it_stands(request.pipeline, key)
    undo = going_back((source, here), (as_it_stands(request.pipeline, target), there))
    if swap:
        return request.done(slot_url(target), f"Swapped {day(key.date)} with {day(target.date)}", undo)
    aside = f", in place of the {there.state} puzzle there" if there.state in WAITING else ""
    left = "has a fresh draft" if source.state in WAITING else f"has no draft yet. {'. '.join(problems[:1])}"
    message = f"Moved to {day(target.date)}{aside}. {day(key.date)} {left}"
    return request.done(slot_url(target), message, undo, warned=source.state not in WAITING)


def still_to_do(slot: Slot, before: Before) -> str:
    """The end of a message about a new draft: what it has lost, and what it waits for."""
    unpinned = ". It is no longer pinned" if before.pinned and not slot.pinned else ""
    held = slot.needs_editor and slot.state == "draft"
    return unpinned + (". It is due, and goes out only when it is approved" if held else "")


def uploaded(request: DeskRequest, key: SlotKey, message: str) -> Response:
    """Bring the site up to date, and answer with the message, or with why players do not see it yet."""
    if failure := upload_now(request.pipeline, key):
        which = "not every site is" if len(request.pipeline.settings.publications) > 1 else "the site is not"
        message += f", but {which} updated yet: {failure}. The next release tries again"
    return request.done(slot_url(key), message, warned=bool(failure))


@contextmanager
def _deciding(request: DeskRequest, key: SlotKey, seen: int) -> Iterator[tuple[Session, Slot]]:
    with request.pipeline.store.writing() as session:
        yield session, review.claim(session, key, seen)

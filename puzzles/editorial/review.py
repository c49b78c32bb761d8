"""What an editor can decide. Each decision names the revision that the editor saw."""

from puzzles.editorial.audit import Actor, log_revision
from puzzles.editorial.states import add_draft, enter, next_attempt
from puzzles.errors import InputError
from puzzles.games.making import Checked
from puzzles.store.database import Session
from puzzles.store.logs import history
from puzzles.store.slots import find_slot
from puzzles.store.tables import WAITING, AuditEntry, PendingUpload, Slot, SlotKey, State
from puzzles.text import LONGEST_TEXT, plain_text


class RefusedError(InputError):
    """The slot's state does not allow the decision."""


class ChangedError(RefusedError):
    """The slot has moved on since the editor looked."""


def existing(slot: Slot | None, key: SlotKey) -> Slot:
    if slot is None or slot.revision == 0:
        raise RefusedError(
            f"there is no puzzle for {key}: make it with `puzzles nightly` or `puzzles backfill`"
        )
    return slot


def claim(session: Session, key: SlotKey, seen: int | None) -> Slot:
    """Lock a slot for a decision on revision `seen`, or on the newest when that is None."""
    slot = existing(find_slot(session, key, lock=True), key)
    if seen is not None:
        require_seen(session, slot, seen)
    return slot


def require_seen(session: Session, slot: Slot, seen: int) -> None:
    if seen == slot.revision:
        return
    change = next((entry for entry in history(session, slot) if entry.revision == slot.revision), None)
    if change is None:
        raise ChangedError(f"{slot.key} has no revision {seen}. Look at it again")
    raise ChangedError(f"{slot.key} is at revision {slot.revision}, not {seen}: it {_told(change)}")


def require_not_withdrawn(session: Session, slot: Slot) -> None:
    """A withdrawal keeps the revision's number, so naming the revision does not show that it was seen."""
    if slot.state is State.WITHDRAWN:
        last = next(entry for entry in reversed(history(session, slot)) if entry.action == "withdrawn")
        raise ChangedError(f"{slot.key} {_told(last)}")


def _told(change: AuditEntry) -> str:
    when, why = f"{change.at:%Y-%m-%d at %H:%M} UTC", change.reason and f" ({change.reason})"
    return f"was {change.action} by {change.who} on {when}{why}. Look at it again"


def approve(session: Session, slot: Slot, actor: Actor, reason: str = "") -> bool:
    """Whether this changed anything: approving twice is no error."""
    if slot.state in (State.APPROVED, State.PUBLISHED):
        return False
    if slot.state is not State.DRAFT:
        raise RefusedError(f"{slot.key} is {slot.state}, so there is no draft to approve")
    enter(session, slot, State.APPROVED, actor, "approved", reason)
    return True


def unapprove(session: Session, slot: Slot, actor: Actor) -> None:
    """Take an approval back, while the puzzle has not gone out."""
    require_unpublished(slot)
    if slot.state is not State.APPROVED or slot.published_at is not None:
        raise RefusedError(f"{slot.key} has no approval to take back")
    enter(session, slot, State.DRAFT, actor, "approval taken back")


def reject(session: Session, slot: Slot, actor: Actor, reason: str = "") -> None:
    """The next fill brings a fresh draft."""
    require_unpublished(slot)
    enter(session, slot, State.REJECTED, actor, "rejected", reason)
    next_attempt(slot)


def correct(
    session: Session,
    slot: Slot,
    content: Checked,
    actor: Actor,
    note: str,
    action: str = "corrected",
    details: str = "",
) -> None:
    """Replace a published or withdrawn puzzle at the next release, with a note that players see."""
    if slot.published_at is None:
        raise RefusedError(f"{slot.key} has not been published, so it needs no correction: edit it instead")
    if not (note := plain_text(note, "note")):
        raise InputError("a correction needs a note that tells players what changed")
    reason = f"{details[: LONGEST_TEXT // 2]}. Note: {note}" if details else note
    add_draft(session, slot, content, actor, action, reason[:LONGEST_TEXT], note)
    approve(session, slot, actor)


def withdraw(session: Session, slot: Slot, actor: Actor, reason: str = "") -> None:
    """Take a puzzle off the site, or keep it from going out. Nothing refills the slot unasked."""
    if slot.state is State.WITHDRAWN:
        raise RefusedError(f"{slot.key} is already withdrawn")
    if slot.live is not None:
        if slot.live != slot.revision:
            log_revision(session, slot, slot.live, State.WITHDRAWN, actor, "withdrawn", reason)
        slot.live = None
        session.add(PendingUpload(slot_id=slot.id))
    enter(session, slot, State.WITHDRAWN, actor, "withdrawn", reason)


def require_unpublished(slot: Slot) -> None:
    if slot.live is not None:
        raise RefusedError(f"{slot.key} is already published: correct it or withdraw it instead")
    if slot.state not in WAITING:
        raise RefusedError(f"{slot.key} is {slot.state}, so it has no puzzle waiting to go out")

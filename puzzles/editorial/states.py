"""How a slot moves between states. Each function takes a slot that its transaction has locked."""

from puzzles.editorial.audit import PIPELINE, Actor, log_revision
from puzzles.games.making import Checked, stored_sponsor
from puzzles.sponsors import Sponsor
from puzzles.store.database import Session
from puzzles.store.slots import newest_revision, next_number
from puzzles.store.tables import WAITING, PendingUpload, Revision, Slot, State


def enter(session: Session, slot: Slot, state: State, actor: Actor, action: str, reason: str = "") -> None:
    slot.state = state
    log_revision(session, slot, slot.revision, state, actor, action, reason)


def days_sponsor(session: Session, slot: Slot) -> Sponsor | None:
    """The one that an editor gave the day, which whatever takes its puzzle's place must carry too."""
    return stored_sponsor(None, newest_revision(session, slot).inputs) if slot.revision else None


def add_draft(
    session: Session,
    slot: Slot,
    content: Checked,
    actor: Actor,
    action: str,
    reason: str = "",
    note: str | None = None,
) -> None:
    """Store the slot's next revision. Approval belongs to one revision, so this one has none."""
    if actor.name == PIPELINE and slot.revision:
        content = content.in_place_of(newest_revision(session, slot).content())
    if slot.state in WAITING:
        enter(session, slot, State.SUPERSEDED, actor, "superseded", reason)
    slot.revision = next_number(session, slot)
    slot.difficulty, slot.theme_id = content.difficulty, content.theme.id if content.theme else None
    fields = content.model_dump(mode="json", exclude={"puzzle"})  # which is as JSON has it already
    session.add(Revision(slot_id=slot.id, number=slot.revision, note=note, puzzle=content.puzzle, **fields))
    enter(session, slot, State.DRAFT, actor, action, reason)


def next_attempt(slot: Slot) -> None:
    """The generator will use a new seed and, unless it is pinned, a new theme."""
    slot.attempt += 1
    if not slot.pinned:
        slot.theme_id = None


def vacate(session: Session, slot: Slot, actor: Actor, reason: str) -> None:
    """Set aside an unpublished puzzle that nobody rejected, so that a fresh draft takes its place."""
    log_revision(session, slot, slot.revision, State.SUPERSEDED, actor, "superseded", reason)
    slot.state = State.EMPTY
    next_attempt(slot)


def publish(session: Session, slot: Slot, actor: Actor) -> None:
    """Make the approved revision the one that players should see. The upload follows from this."""
    if slot.state is not State.APPROVED:
        raise ValueError(f"{slot.key} is {slot.state}, and only an approved revision is published")
    if slot.live is not None:
        log_revision(session, slot, slot.live, State.SUPERSEDED, actor, "superseded")
    slot.live, slot.published_at = slot.revision, actor.now
    enter(session, slot, State.PUBLISHED, actor, "published")
    session.add(PendingUpload(slot_id=slot.id))


def unpublish(session: Session, slot: Slot, state: State, actor: Actor, action: str, reason: str) -> None:
    """Undo a release that should not have been, so that the slot can be released again."""
    slot.live = slot.published_at = None
    enter(session, slot, state, actor, action, reason)
    session.add(PendingUpload(slot_id=slot.id))

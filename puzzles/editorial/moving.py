"""Move or swap puzzles between future dates. The puzzle stays the same, so its approval goes with it."""

import datetime as dt
from typing import NamedTuple

from puzzles.editorial.audit import Actor, log_revision
from puzzles.editorial.newsroom import Newsroom
from puzzles.editorial.review import ChangedError, RefusedError, require_unpublished
from puzzles.editorial.states import add_draft, days_sponsor, enter, vacate
from puzzles.games.making import Checked
from puzzles.store.database import Session
from puzzles.store.slots import newest_revision
from puzzles.store.tables import WAITING, Slot, State


class _Parcel(NamedTuple):
    content: Checked
    approved: bool
    pinned: bool
    origin: str


def move(
    session: Session,
    source: Slot,
    target: Slot,
    newsroom: Newsroom,
    today: dt.date,
    actor: Actor,
    set_aside: bool = False,
) -> None:
    """The source waits for a fresh draft. An approved puzzle at the target needs `set_aside`."""
    _require_movable(source, target, today)
    if target.state is State.APPROVED and not set_aside:
        raise ChangedError(
            f"{target.key} has an approved puzzle, which this move would set aside. Look at it again"
        )
    _deliver(session, target, _pack(session, source, target, newsroom), actor)
    source.pinned = False
    vacate(session, source, actor, f"moved to {target.date}")


def swap(
    session: Session, source: Slot, target: Slot, newsroom: Newsroom, today: dt.date, actor: Actor
) -> None:
    _require_movable(source, target, today)
    if target.state not in WAITING:
        raise RefusedError(f"{target.key} has no puzzle to swap with: move this one there instead")
    there, back = _pack(session, source, target, newsroom), _pack(session, target, source, newsroom)
    _deliver(session, target, there, actor)
    _deliver(session, source, back, actor)


def unpin(session: Session, slot: Slot, actor: Actor) -> None:
    """The puzzle stays, but it may now be lent, and its replacement may have another theme."""
    if not slot.pinned:
        raise RefusedError(f"{slot.key} is not pinned")
    slot.pinned = False
    log_revision(session, slot, slot.revision, slot.state, actor, "unpinned")


def _require_movable(source: Slot, target: Slot, today: dt.date) -> None:
    if source.date == target.date:
        raise RefusedError(f"the puzzle is already on {target.date}: choose another date")
    for slot in source, target:
        if slot.date <= today or slot.published_at is not None:
            raise RefusedError(f"puzzles move only between future dates, and {slot.date} has opened")
    require_unpublished(source)
    if target.pinned:
        raise RefusedError(f"{target.key} has a pinned theme: unpin it first")


def _pack(session: Session, source: Slot, target: Slot, newsroom: Newsroom) -> _Parcel:
    for slot in source, target:
        if sponsor := days_sponsor(session, slot):
            raise RefusedError(
                f"{slot.key} is sponsored by {sponsor.name}, for that day: remove the sponsor first, "
                "and set it again afterwards"
            )
    revision = newest_revision(session, source)
    if (theme := revision.content().theme) and theme.occasion:
        occasion = newsroom.occasions.get(theme.occasion)
        raise RefusedError(
            f"the puzzle of {source.date} is for {occasion.name if occasion else theme.occasion}, and stays "
            "on its day. To use its theme on another, pin the theme there"
        )
    if faults := newsroom.bans_broken(target, revision):
        raise RefusedError(
            f"the puzzle of {source.date} cannot run on {target.date}: {faults[0].detail}, and is banned then"
        )
    origin = f"revision {source.revision} of {source.date}"
    return _Parcel(revision.content(), source.state is State.APPROVED, source.pinned, origin)


def _deliver(session: Session, slot: Slot, parcel: _Parcel, actor: Actor) -> None:
    add_draft(session, slot, parcel.content, actor, "moved", f"from {parcel.origin}")
    slot.pinned = parcel.pinned
    if parcel.approved:
        enter(session, slot, State.APPROVED, actor, "approved", f"as {parcel.origin}")

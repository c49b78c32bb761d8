"""No empty day: a slot with nothing to release takes an approved puzzle from the future."""

import datetime as dt
from collections.abc import Collection

from puzzles.dates import DAY, Days
from puzzles.editorial.audit import Actor
from puzzles.editorial.newsroom import Newsroom
from puzzles.editorial.states import add_draft, enter, vacate
from puzzles.store.database import Session
from puzzles.store.slots import find_slots, in_series, newest_revision
from puzzles.store.tables import Slot, SlotKey, State


def borrow(session: Session, slot: Slot, newsroom: Newsroom, actor: Actor) -> Slot | None:
    """Give a locked slot an approved revision, and return the slot that lent it, now empty."""
    lender = find_lender(session, slot, newsroom, lock=True)
    if lender is None:
        return None
    origin = f"revision {lender.revision} of {lender.date}"
    add_draft(session, slot, newest_revision(session, lender).content(), actor, "borrowed", f"from {origin}")
    enter(session, slot, State.APPROVED, actor, "approved", f"as {origin}")
    slot.pinned = False
    vacate(session, lender, actor, f"lent to {slot.date}")
    return lender


def find_lender(
    session: Session, slot: Slot, newsroom: Newsroom, spent: Collection[SlotKey] = (), lock: bool = False
) -> Slot | None:
    """The farthest, of the same difficulty if possible. Never a pinned, sponsored, hand-made or dated one."""
    future = in_series(slot.language, slot.series, Days(slot.date + DAY, dt.date.max))
    spare = (Slot.state == State.APPROVED, Slot.published_at.is_(None), ~Slot.pinned)
    lenders = [lender for lender in find_slots(session, future, *spare, lock=lock) if lender.key not in spent]
    lenders.sort(key=lambda lender: (lender.difficulty == slot.difficulty, lender.date), reverse=True)
    for lender in lenders:
        revision = newest_revision(session, lender)
        if any(map(revision.inputs.get, ("handmade", "typed", "sponsor"))):
            continue
        theme = revision.content().theme
        versions = (theme, newsroom.themes.get(theme.id, theme)) if theme else ()
        is_dated = any(each.season or each.occasion or each.pin_only or each.sponsor for each in versions)
        if not is_dated and not newsroom.bans_broken(slot, revision):
            return lender
    return None

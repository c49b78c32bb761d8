"""The queue of slots to upload, and the record of the files in the bucket."""

from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import and_, func, insert, select, update
from sqlalchemy.orm import Session

from puzzles.store.slots import Condition
from puzzles.store.tables import PendingUpload, Revision, Slot, WrittenFile

IS_QUEUED = Slot.id.in_(select(PendingUpload.slot_id))
IS_IN_BUCKET = Slot.uploaded > 0


def count_pending(session: Session, *where: Condition) -> int:
    return session.scalar(select(func.count(PendingUpload.id)).join(Slot).where(*where)) or 0


def next_pending(session: Session, most: int, *where: Condition) -> Sequence[Any]:
    """Rows of the queue's id, the slot, and its live revision if it has one. The newest days come first."""
    query = select(PendingUpload.id, Slot, Revision).join(Slot, PendingUpload.slot_id == Slot.id)
    query = query.outerjoin(Revision, and_(Revision.slot_id == Slot.id, Revision.number == Slot.live))
    return session.execute(query.where(*where).order_by(Slot.date.desc(), PendingUpload.id).limit(most)).all()


def queue_published(session: Session, *where: Condition) -> None:
    """Every slot that has ever been out."""
    slots = select(Slot.id).where(Slot.published_at.is_not(None), ~IS_QUEUED, *where)
    session.execute(insert(PendingUpload).from_select(["slot_id"], slots))


def published_games(session: Session) -> set[str]:
    return set(session.scalars(select(Slot.game).where(Slot.published_at.is_not(None)).distinct()))


def mark_uploaded(session: Session, slots: Iterable[Slot]) -> None:
    if rows := [{"id": slot.id, "uploaded": slot.live} for slot in sorted(slots, key=lambda slot: slot.id)]:
        session.execute(update(Slot), rows)


def mark_nothing_uploaded(session: Session) -> None:
    """The numbers are negated rather than cleared, since players have seen those revisions all the same."""
    session.execute(update(Slot).where(IS_IN_BUCKET).values(uploaded=-Slot.uploaded))


def last_shown(slot: Slot) -> int | None:
    """The revision that was uploaded last, to this bucket or to one that is lost."""
    return slot.uploaded and abs(slot.uploaded)


def written_files(session: Session, *where: Condition, most: int | None = None) -> Sequence[Any]:
    """Rows of key, part and digest, by key."""
    query = select(WrittenFile.__table__).where(*where).order_by(WrittenFile.key)
    return session.execute(query.limit(most)).all()


def update_files(session: Session, *where: Condition, **values: object) -> None:
    session.connection().execute(update(WrittenFile).where(*where).values(**values))


def part_starts(prefix: str) -> Condition:
    """LIKE cannot use the index, so a range narrows it down. In every collation, digits precede letters."""
    return WrittenFile.part.between(f"{prefix}0", f"{prefix}zz") & WrittenFile.part.startswith(prefix)

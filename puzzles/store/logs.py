"""Reading the audit log, and the record of runs."""

from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import ColumnElement, select, update
from sqlalchemy.orm import Session

from puzzles.store.tables import AuditEntry, Backfill, LastRun, Slot


def history(session: Session, slot: Slot) -> list[AuditEntry]:
    return list(
        session.scalars(select(AuditEntry).where(AuditEntry.slot_id == slot.id).order_by(AuditEntry.id))
    )


def last_by(session: Session, action: str, reason: str) -> str | None:
    """Who last did this, to something other than a slot."""
    entries = select(AuditEntry.who).filter_by(slot_id=None, action=action, reason=reason)
    return session.scalar(entries.order_by(AuditEntry.id.desc()).limit(1))


def log_page(session: Session, not_by: Collection[str], before: int, most: int) -> Sequence[Any]:
    """Rows of an entry and its slot, newest first."""
    query = (
        select(AuditEntry, Slot).outerjoin(Slot).where(AuditEntry.who.not_in(not_by), AuditEntry.id < before)
    )
    return session.execute(query.order_by(AuditEntry.id.desc()).limit(most)).all()


def last_runs(session: Session) -> list[LastRun]:
    return list(session.scalars(select(LastRun).order_by(LastRun.finished_at.desc())))


def desk_runs(session: Session, most: int) -> list[Backfill]:
    """The newest, and any that is under way."""
    newest = select(Backfill.id).order_by(Backfill.id.desc()).limit(most)
    listed = select(Backfill).where(Backfill.id.in_(newest) | Backfill.ok.is_(None))
    return list(session.scalars(listed.order_by(Backfill.id.desc())))


def update_desk_run(session: Session, number: int, *where: ColumnElement[bool], **values: object) -> None:
    session.execute(update(Backfill).filter_by(id=number).where(*where).values(**values))

"""What a database can say of itself: which site it holds, which copy it is, and what time it has."""

import datetime as dt
import hashlib
import secrets

from sqlalchemy import and_, func, select, text
from sqlalchemy.orm import Session

from puzzles.store.tables import AuditEntry, Revision


def site_id(session: Session) -> str | None:
    """Drawn from the first puzzle and when it was made, so that every dump has it, however old."""
    made = and_(Revision.slot_id == AuditEntry.slot_id, Revision.number == AuditEntry.revision)
    query = select(AuditEntry.at, Revision.inputs).join(Revision, made).order_by(AuditEntry.id)
    first = session.execute(query.limit(1)).first()
    return hashlib.sha256(f"{first.at} {first.inputs['seed']}".encode()).hexdigest()[:16] if first else None


def database_id(session: Session) -> str:
    """Kept outside the tables, so that a restored dump has another. It needs a writing transaction."""
    if session.get_bind().dialect.name == "sqlite":
        if not (number := session.scalar(text("PRAGMA user_version"))):
            number = 1 + secrets.randbelow(2**31 - 1)
            session.execute(text(f"PRAGMA user_version = {number}"))
        return str(number)
    # Two servers may number their tables alike, but not every host lets a client ask which server it is.
    may_ask = session.scalar(text("SELECT has_function_privilege('pg_control_system()', 'execute')"))
    server = session.scalar(text("SELECT system_identifier FROM pg_control_system()")) if may_ask else ""
    numbers = (
        "SELECT concat(oid, ' ', 'facts'::regclass::oid) FROM pg_database WHERE datname = current_database()"
    )
    return f"{server} {session.scalar(text(numbers))}"


def server_time(session: Session) -> dt.datetime | None:
    """None for SQLite, whose clock is ours."""
    if session.get_bind().dialect.name == "sqlite":
        return None
    now: dt.datetime = session.execute(select(func.clock_timestamp())).scalar_one()
    return now

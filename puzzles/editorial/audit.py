"""The audit log: every change, with who, when and why."""

import datetime as dt
from typing import NamedTuple

from puzzles.store.database import Session
from puzzles.store.tables import AuditEntry, Slot, State
from puzzles.text import plain_text

PIPELINE = "pipeline"
POLICY = "policy"


class Actor(NamedTuple):
    """Who is acting, and when."""

    name: str
    now: dt.datetime


def log(session: Session, actor: Actor, action: str, reason: str = "") -> AuditEntry:
    entry = AuditEntry(
        at=actor.now, who=plain_text(actor.name, "name"), action=action, reason=plain_text(reason, "reason")
    )
    session.add(entry)
    return entry


def log_revision(
    session: Session, slot: Slot, revision: int, state: State, actor: Actor, action: str, reason: str = ""
) -> None:
    entry = log(session, actor, action, reason)
    entry.slot_id, entry.revision, entry.state = slot.id, revision, state

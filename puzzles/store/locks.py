"""Named locks on PostgreSQL.

A lock belongs to an open transaction, on a connection of its own. A session's lock would not do: a pooler
such as PgBouncer lends one session to several clients, and each would believe that it held the lock.
"""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from sqlalchemy import Connection, Engine, func, select, text
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from puzzles.errors import OutageError

LOCK_NOT_AVAILABLE = "55P03"
WHILE_HELD = {
    # The server's own limits would end a wait, or a lock, in the middle of a healthy run.
    "statement_timeout": "0",
    "transaction_timeout": "0",
    "idle_in_transaction_session_timeout": "0",
    # Without these it would keep the lock of a machine that has vanished for two hours.
    "tcp_keepalives_idle": "60",
    "tcp_keepalives_interval": "10",
    "tcp_keepalives_count": "6",
}
SET_FOR_TRANSACTION = text(
    "SELECT set_config(name, value, true)"
    " FROM unnest(CAST(:names AS text[]), CAST(:values AS text[])) AS wanted (name, value)"
    " WHERE current_setting(name, true) IS NOT NULL"  # an older server lacks some
)


@dataclass(frozen=True)
class HeldLock:
    name: str
    connection: Connection

    def admit(self, work: Connection) -> None:
        """Begin a transaction under the lock. Should the lock be lost meanwhile, its next holder waits."""
        work.execute(select(func.pg_advisory_xact_lock_shared(_work_number(self.name))))
        try:
            self.connection.execute(select(1))
        except SQLAlchemyError:
            raise OutageError(f"the database let go of the {self.name} lock: run again to go on") from None


@contextmanager
def advisory_lock(engine: Engine, name: str, seconds: float) -> Iterator[HeldLock]:
    """Raises TimeoutError when another keeps it for so long."""
    connection = engine.connect()
    try:
        settings = WHILE_HELD | {"lock_timeout": f"{seconds}s"}
        connection.execute(SET_FOR_TRANSACTION, {"names": [*settings], "values": [*settings.values()]})
        try:
            connection.execute(select(func.pg_advisory_xact_lock(_number(name))))
            waiting = connection.begin_nested()
            connection.execute(select(func.pg_advisory_xact_lock(_work_number(name))))
            waiting.rollback()  # which lets go of that one
        except DBAPIError as error:
            if getattr(error.orig, "sqlstate", None) == LOCK_NOT_AVAILABLE:
                raise TimeoutError from None
            raise
        yield HeldLock(name, connection)
    finally:
        with suppress(DBAPIError):
            connection.rollback()
        connection.close()


def is_locked(connection: Connection, name: str) -> bool:
    """Asked in a way that two who ask at once do not see each other."""
    return not connection.scalar(select(func.pg_try_advisory_xact_lock_shared(_number(name))))


def _number(name: str) -> int:
    return zlib.crc32(f"daily-puzzles {name}".encode())


def _work_number(name: str) -> int:
    return _number(name) + (1 << 32)

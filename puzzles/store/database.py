"""Connections, transactions and locks, alike on PostgreSQL and SQLite."""

import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, Engine, create_engine, event, func, make_url, select
from sqlalchemy.exc import ArgumentError, DBAPIError, IntegrityError
from sqlalchemy.orm import Session

from puzzles.errors import InputError, OutageError

__all__ = ["Session", "Store", "connect"]

EXAMPLE = "postgresql://user:password@host/database or sqlite:///path"
LOCK_SECONDS = 15 * 60.0
"""The longest wait for a lock. A run that waited for ever on a hung one would send no alert."""
LOCK_NOT_AVAILABLE = "55P03"
KEEP_ALIVE = {"tcp_keepalives_idle": "60", "tcp_keepalives_interval": "10", "tcp_keepalives_count": "6"}
"""Or PostgreSQL would keep the lock of a machine that has vanished for two hours."""


class Store:
    def __init__(self, bind: Engine | Connection) -> None:
        self.bind = bind
        self.engine = bind.engine

    @property
    def name(self) -> str:
        """The database's address without its password, which may also stand in the query."""
        return self.engine.url.set(query={}, drivername=self.engine.dialect.name).render_as_string()

    def reading(self) -> AbstractContextManager[Session]:
        return self._transaction(writing=False)

    def writing(self) -> AbstractContextManager[Session]:
        """Commits when the block ends, and rolls back when it raises."""
        return self._transaction(writing=True)

    @contextmanager
    def exclusive(self, name: str) -> Iterator["Store"]:
        """Wait until no other process holds the lock of this name. A process that dies lets go of it.

        Work through the store that this yields: on PostgreSQL it shares the lock's connection,
        so it cannot go on once the lock is lost.
        """
        hold = self._file_lock if self.engine.dialect.name == "sqlite" else self._advisory_lock
        with self._outages(), hold(name) as store:
            yield store

    def ping(self) -> None:
        with self.reading() as session:
            session.execute(select(1))

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def _file_lock(self, name: str) -> Iterator["Store"]:
        try:
            lock = FileLock(f"{self.engine.url.database}.{name}.lock").acquire(LOCK_SECONDS)
        except Timeout:
            raise _still_locked(name) from None
        with lock:
            yield self

    @contextmanager
    def _advisory_lock(self, name: str) -> Iterator["Store"]:
        number = zlib.crc32(f"daily-puzzles {name}".encode())
        with self.engine.connect() as connection:
            patience = func.set_config("lock_timeout", f"{LOCK_SECONDS}s", True)  # for this transaction
            connection.execute(
                select(patience, *(func.set_config(*pair, False) for pair in KEEP_ALIVE.items()))
            )
            try:
                connection.execute(select(func.pg_advisory_lock(number)))
            except DBAPIError as error:
                if getattr(error.orig, "sqlstate", None) == LOCK_NOT_AVAILABLE:
                    raise _still_locked(name) from None
                raise
            connection.commit()
            try:
                yield Store(connection)
            finally:
                with suppress(DBAPIError):
                    connection.rollback()
                    connection.execute(select(func.pg_advisory_unlock(number)))

    @contextmanager
    def _transaction(self, writing: bool) -> Iterator[Session]:
        with self._outages(), Session(self.bind, expire_on_commit=False) as session, session.begin():
            if self.engine.dialect.name == "sqlite":
                # SQLite has no row locks, so a writer takes the whole database before it reads.
                session.connection().exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")
            yield session

    @contextmanager
    def _outages(self) -> Iterator[None]:
        try:
            yield
        except IntegrityError:
            raise
        except DBAPIError as error:
            cause = " ".join(str(error.orig).split("\n")[0].split())
            raise OutageError(f"the database {self.name} failed: {cause}") from None


def connect(address: str) -> Store:
    url = _parse(address)
    if url.get_backend_name() == "postgresql":
        timeout = {} if "connect_timeout" in url.query else {"connect_timeout": 10}
        return Store(create_engine(url, pool_pre_ping=True, hide_parameters=True, connect_args=timeout))
    path = Path(str(url.database))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)  # it holds the secret and tomorrow's answers
    except OSError as error:
        raise InputError(f"cannot create the database {path}: {error.strerror}") from None
    engine = create_engine(url, hide_parameters=True, connect_args={"timeout": 60})
    event.listen(engine, "connect", _prepare_sqlite)
    return Store(engine)


def _still_locked(name: str) -> OutageError:
    return OutageError(
        f"another process has kept the {name} lock for {LOCK_SECONDS / 60:g} minutes: stop it, if it hangs"
    )


def _parse(address: str) -> URL:
    if address.startswith("sqlite:///") and address.removeprefix("sqlite:///") not in ("", ":memory:"):
        return URL.create("sqlite", database=address.removeprefix("sqlite:///"))  # a path may hold ? or %
    with suppress(ArgumentError, ValueError):
        url = make_url(address)
        if url.get_backend_name() in ("postgres", "postgresql") and "@" not in f"{url.host}{url.database}":
            return url.set(drivername="postgresql+psycopg")
    # The address is left out, since nothing tells which part of it is the password.
    raise InputError(f"database_url must look like {EXAMPLE}, with any @ in the password written as %40")


def _prepare_sqlite(connection: Any, _record: object) -> None:
    connection.isolation_level = None  # Store begins each transaction itself
    connection.execute("PRAGMA foreign_keys = ON")

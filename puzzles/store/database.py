"""Connections, transactions and locks, alike on PostgreSQL and SQLite."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from filelock import FileLock
from sqlalchemy import URL, Engine, create_engine, event, select
from sqlalchemy.exc import ArgumentError, DBAPIError, IntegrityError
from sqlalchemy.orm import Session

from puzzles.errors import InputError, OutageError
from puzzles.store.addresses import parse_address, public_name
from puzzles.store.locks import HeldLock, advisory_lock, is_locked

__all__ = ["Session", "Store", "connect", "connect_to_read"]

OVERFLOW = 30
"""Connections beyond the pool's own five: enough for the sites that are served at once."""
LOCK_SECONDS = 15 * 60.0
"""The longest wait for a lock. A run that waited for ever on a hung one would send no alert."""


@dataclass(frozen=True, eq=False)
class Store:
    engine: Engine
    _lock_engine: Engine | None = None
    """On PostgreSQL. With one pool, those who wait for a lock could take every connection from its holder."""
    _held: tuple[HeldLock, ...] = ()

    @property
    def name(self) -> str:
        """The database's address without its password."""
        return public_name(self.engine.url)

    def reading(self) -> AbstractContextManager[Session]:
        return self._transaction(writing=False)

    def writing(self) -> AbstractContextManager[Session]:
        """Commits when the block ends, and rolls back when it raises."""
        return self._transaction(writing=True)

    @contextmanager
    def exclusive(self, name: str) -> Iterator["Store"]:
        """Wait until no other process holds the lock of this name. A process that dies lets go of it.

        Work through the store that this yields: it cannot go on once the lock is lost.
        """
        with self._outages(), ExitStack() as holding:
            held = self._held
            try:
                if self._lock_engine:
                    held += (holding.enter_context(advisory_lock(self._lock_engine, name, LOCK_SECONDS)),)
                else:
                    holding.enter_context(FileLock(self._lock_file(name)).acquire(LOCK_SECONDS))
            except TimeoutError:
                raise OutageError(
                    f"another process has kept the {name} lock for {LOCK_SECONDS / 60:g} minutes: "
                    "stop it, if it hangs"
                ) from None
            yield replace(self, _held=held)

    def is_held(self, name: str) -> bool:
        """Whether any process or thread is inside `exclusive(name)` now."""
        if self._lock_engine:
            with self.reading() as session:
                return is_locked(session.connection(), name)
        try:  # a moment's patience, or two who ask at once would see each other
            with FileLock(self._lock_file(name)).acquire(0.03, poll_interval=0.005):
                return False
        except TimeoutError:
            return True

    def ping(self) -> None:
        with self.reading() as session:
            session.execute(select(1))

    def close(self) -> None:
        self.engine.dispose()
        if self._lock_engine:
            self._lock_engine.dispose()

    def _lock_file(self, name: str) -> str:
        return f"{self.engine.url.database}.{name}.lock"

    @contextmanager
    def _transaction(self, writing: bool) -> Iterator[Session]:
        with self._outages(), Session(self.engine, expire_on_commit=False) as session, session.begin():
            if self.engine.dialect.name == "sqlite":
                # SQLite has no row locks, so a writer takes the whole database before it reads.
                session.connection().exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")
            for lock in self._held:
                lock.admit(session.connection())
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
    url = parse_address(address)
    if url.get_backend_name() == "postgresql":
        return Store(_postgresql_engine(url), _postgresql_engine(url))
    path = Path(str(url.database))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)  # it holds the secret and tomorrow's answers
    except OSError as error:
        raise InputError(f"cannot create the database {path}: {error.strerror}") from None
    engine = create_engine(url, hide_parameters=True, max_overflow=OVERFLOW, connect_args={"timeout": 60})
    event.listen(engine, "connect", _prepare_sqlite)
    return Store(engine)


@contextmanager
def connect_to_read(address: str) -> Iterator[Store]:
    """It creates no database, and works where the folder is read-only."""
    url = parse_address(address)
    with ExitStack() as opened:
        if url.get_backend_name() == "sqlite":
            path = Path(str(url.database))
            if not _may(path, os.R_OK):
                raise InputError(f"the database {path} holds no site, or may not be read: check database_url")
            # SQLite must write an index beside the file, unless a running process has done so.
            if not (_may(path.parent, os.W_OK) and _may(path, os.W_OK)) and not Path(f"{path}-shm").exists():
                address = f"sqlite:///{_copied(path, opened.enter_context(tempfile.TemporaryDirectory()))}"
        yield opened.enter_context(closing(connect(address)))


def _may(path: Path, how: int) -> bool:
    return os.access(path, how, effective_ids=os.access in os.supports_effective_ids)


def _copied(database: Path, folder: str) -> Path:
    def stamps() -> dict[Path, int]:
        return {
            file: file.stat().st_mtime_ns for file in (database, Path(f"{database}-wal")) if file.exists()
        }

    try:
        for file in (before := stamps()):
            shutil.copyfile(file, Path(folder, file.name))
        if stamps() != before:
            raise OutageError(f"the database {database} changed while it was read: try again")
    except OSError as error:
        raise OutageError(f"cannot copy the read-only database {database}: {error.strerror}") from None
    return Path(folder, database.name)


def _postgresql_engine(url: URL) -> Engine:
    # A prepared statement belongs to a session, which a pooler may swap between two transactions.
    options = {"prepare_threshold": None} | (
        {} if "connect_timeout" in url.query else {"connect_timeout": 10}
    )
    try:
        return create_engine(
            url, pool_pre_ping=True, hide_parameters=True, max_overflow=OVERFLOW, connect_args=options
        )
    except ArgumentError:
        raise InputError("database_url must name one numeric port for each of its hosts") from None


def _prepare_sqlite(connection: Any, _record: object) -> None:
    connection.isolation_level = None  # Store begins each transaction itself
    connection.execute("PRAGMA foreign_keys = ON")

"""Bring a database up to this version's tables."""

from sqlalchemy import inspect, text

import puzzles.store.plays  # noqa: F401 (its tables join the others)
from puzzles.errors import InputError
from puzzles.folders import resource_folder
from puzzles.store.database import Store, connect

MIGRATIONS = resource_folder("migrations")


def open_store(address: str) -> Store:
    store = connect(address)
    migrate(store)
    return store


def known_versions() -> list[str]:
    """Oldest first. They are read from the file names, since importing Alembic is slow."""
    return sorted(path.name.partition("_")[0] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def stored_version(store: Store) -> str | None:
    with store.reading() as session:
        if not inspect(session.connection()).has_table("alembic_version"):
            return None
        return session.execute(text("SELECT version_num FROM alembic_version")).scalar()


def migrate(store: Store, target: str | None = None) -> None:
    """Upgrade in one transaction. Of several processes that start at once, one does it and the rest wait."""
    target = target or known_versions()[-1]
    version = stored_version(store)
    if version == target:
        return
    if version is not None and version not in known_versions():
        raise InputError(
            f"the database {store.name} is at version {version!r}, which this release does not know: "
            "upgrade daily-puzzles, or give it a database of its own"
        )
    from alembic import command
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    with store.exclusive("migrate") as alone:
        if store.engine.dialect.name == "sqlite":
            with store.engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")  # lasting, and not in a transaction
        with alone.writing() as session:
            config.attributes["connection"] = session.connection()
            command.upgrade(config, target)

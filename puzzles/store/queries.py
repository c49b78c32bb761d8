"""Statements that fit any table, and the single values that a site remembers."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from sqlalchemy import ColumnElement, TextClause, delete, select, text
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.orm import Session

from puzzles.store.tables import StoredValue, Table


def upsert(
    session: Session, table: type[Table], rows: Iterable[dict[str, Any]], replace: bool = True
) -> None:
    """Insert rows, safely beside other writers. One whose key is taken replaces the old, or is dropped."""
    if not (rows := list(rows)):
        return
    insert = (sqlite if session.get_bind().dialect.name == "sqlite" else postgresql).insert(table)
    keys = [column.name for column in table.__table__.primary_key]
    changes = {name: insert.excluded[name] for name in rows[0] if name not in keys}
    statement = (
        insert.on_conflict_do_update(index_elements=keys, set_=changes)
        if replace
        else insert.on_conflict_do_nothing()
    )
    session.connection().execute(statement, rows)


def upsert_many(
    session: Session, table: type[Table], columns: Sequence[str], rows: Iterable[Sequence[Any]]
) -> None:
    """As `upsert`, for plain columns and distinct keys. PostgreSQL gets one statement, of arrays."""
    if session.get_bind().dialect.name == "sqlite":
        return upsert(session, table, (dict(zip(columns, row, strict=True)) for row in rows))
    if arrays := [*map(list, zip(*rows, strict=True))]:
        session.connection().execute(
            _from_arrays(table, tuple(columns)), dict(zip(columns, arrays, strict=True))
        )
    return None


@cache
def _from_arrays(table: type[Table], columns: tuple[str, ...]) -> TextClause:
    own, keys = table.__table__.columns, [column.name for column in table.__table__.primary_key]
    arrays = ", ".join(f"CAST(:{name} AS {own[name].type}[])" for name in columns)
    changes = ", ".join(f"{name} = excluded.{name}" for name in columns if name not in keys)
    return text(
        f"INSERT INTO {table.__tablename__} ({', '.join(columns)}) SELECT * FROM unnest({arrays}) "
        f"ON CONFLICT ({', '.join(keys)}) DO UPDATE SET {changes}"
    )


def recall(session: Session, name: str) -> str | None:
    return session.scalar(select(StoredValue.value).where(StoredValue.name == name))


def remember(session: Session, name: str, value: str, replace: bool = True) -> None:
    upsert(session, StoredValue, [{"name": name, "value": value}], replace)


def forget_value(session: Session, name: str, value: str) -> bool:
    """Whether it had this value. Of several callers at once, only one is told so."""
    gone = delete(StoredValue).filter_by(name=name, value=value).returning(StoredValue.name)
    return session.scalar(gone) is not None


def remove(session: Session, table: type[Table], *where: ColumnElement[bool]) -> None:
    session.execute(delete(table).where(*where))

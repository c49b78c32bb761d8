"""When each series began, and since when it has had its present days."""

import datetime as dt
import json
from collections.abc import Iterable

from sqlalchemy import select
from sqlalchemy.orm import Session

from puzzles.dates import EVERY_DAY
from puzzles.settings import Series
from puzzles.store.queries import remember
from puzzles.store.tables import Start, StoredValue

DAYS_OF = "days of "
"""Begins the name of the fact that holds a series' days, and the date on which they last grew."""

Dates = dict[tuple[str, str], dt.date]
"""By language and series."""


def first_dates(session: Session) -> Dates:
    return {(start.language, start.series): start.date for start in session.scalars(select(Start))}


def start_dates(session: Session) -> Dates:
    """From when each series owes a puzzle on all its days. One that gains a day owes none for its past."""
    noted, dates = _noted(session), first_dates(session)
    return {name: max(date, noted[name][1]) if name in noted else date for name, date in dates.items()}


def changed_days(session: Session, every: Iterable[Series]) -> list[Series]:
    noted = _noted(session)
    return [series for series in every if series.days != _last(noted, series)[0]]


def note_days(session: Session, series: Series, today: dt.date) -> None:
    days, since = _last(_noted(session), series)
    since = today if set(series.days) - set(days) else since
    remember(session, f"{DAYS_OF}{series.language} {series.id}", json.dumps([series.days, str(since)]))


Noted = dict[tuple[str, str], tuple[tuple[str, ...], dt.date]]


def _last(noted: Noted, series: Series) -> tuple[tuple[str, ...], dt.date]:
    return noted.get((series.language, series.id), (EVERY_DAY, dt.date.min))


def _noted(session: Session) -> Noted:
    facts = select(StoredValue.name, StoredValue.value).where(StoredValue.name.startswith(DAYS_OF))
    noted = {}
    for name, value in session.execute(facts):
        (*_, language, series), (days, since) = name.split(), json.loads(value)
        noted[language, series] = tuple(days), dt.date.fromisoformat(since)
    return noted

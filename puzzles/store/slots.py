"""Finding slots, with their revisions and their history."""

import datetime as dt
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Select, and_, delete, extract, false, func, or_, select, true, tuple_
from sqlalchemy.orm import Session, aliased, defer

from puzzles.dates import DAY, EVERY_DAY, WEEKDAYS, Days
from puzzles.settings import Series
from puzzles.store.starts import start_dates as start_dates
from puzzles.store.tables import UNFILLED, AuditEntry, Revision, Slot, SlotKey, State

Condition = ColumnElement[bool]

NEWEST, UPLOADED = Slot.revision, Slot.uploaded
SHOWN = func.coalesce(Slot.live, NEWEST)
"""The revision that players see, or will."""

IS_UNFILLED = Slot.state.in_(UNFILLED)


class Span(NamedTuple):
    """Some days of one series."""

    series: Series
    days: Days


def any_of(conditions: Iterable[Condition]) -> Condition:
    return or_(false(), *conditions)


def in_language(language: str, days: Days) -> Condition:
    return and_(Slot.language == language, Slot.date.between(days.first, days.last))


def in_series(language: str, series: str, days: Days) -> Condition:
    return and_(Slot.series == series, in_language(language, days))


def in_spans(spans: list[Span]) -> Condition:
    return any_of(in_series(s.language, s.id, days) & _is_wanted(s) for s, days in spans)


def _is_wanted(series: Series) -> Condition:
    """On a day off, only what an editor has approved or pinned is made and released."""
    if series.days == EVERY_DAY:
        return true()
    on_its_days = extract("dow", Slot.date).in_([(WEEKDAYS.index(day) + 1) % 7 for day in series.days])
    decided = Slot.state.in_((State.APPROVED, State.WITHDRAWN)) | Slot.published_at.is_not(None)
    return on_its_days | decided | Slot.pinned


def among(keys: Iterable[SlotKey]) -> Condition:
    return tuple_(Slot.date, Slot.language, Slot.series).in_(list(keys))


def find_slots(
    session: Session, *where: Condition, lock: bool = False, most: int | None = None
) -> list[Slot]:
    """In order of id."""
    query = select(Slot).where(*where).order_by(Slot.id).limit(most)
    return list(session.scalars(locked(query) if lock else query))


def find_slot(session: Session, key: SlotKey, lock: bool = False) -> Slot | None:
    found = find_slots(session, in_series(key.language, key.series, Days(key.date, key.date)), lock=lock)
    return found[0] if found else None


def count_slots(session: Session, *where: Condition) -> int:
    return session.scalar(select(func.count(Slot.id)).where(*where)) or 0


def live_revisions(session: Session, *where: Condition, after: int, most: int) -> Sequence[Any]:
    """Rows of a slot's id and its live revision's number, in order of id."""
    query = select(Slot.id, Slot.live).where(Slot.live.is_not(None), Slot.id > after, *where)
    return session.execute(query.order_by(Slot.id).limit(most)).all()


def last_date(session: Session, *where: Condition) -> dt.date | None:
    return session.scalar(select(Slot.date).where(*where).order_by(Slot.date.desc()).limit(1))


def missing_dates(session: Session, span: Span) -> list[dt.date]:
    """The dates on which the series runs, and that have no slot at all."""
    days, within = span.days, in_spans([span])
    count, last = session.execute(select(func.count(), func.max(Slot.date)).where(within)).one()
    if count and count == len(Days(days.first, last)):  # no holes, so years of dates need not be read
        return list(filter(span.series.runs_on, Days(last + DAY, days.last)))
    present = set(session.scalars(select(Slot.date).where(within)))
    return [date for date in days if date not in present and span.series.runs_on(date)]


def unplanned_slot(series: Series, date: dt.date) -> dict[str, Any]:
    """The row of a slot with no puzzle yet."""
    place = {"date": date, "language": series.language, "series": series.id, "game": series.game}
    return place | {"difficulty": series.difficulty_on(date)}


def with_revision(
    session: Session,
    which: Any,
    *where: Condition,
    parts: Sequence[Any] = (Revision,),
    order: Sequence[Any] = (Slot.date, Slot.series),
    most: int | None = None,
) -> Iterator[Any]:
    """Rows of a slot and these parts of its NEWEST, UPLOADED or SHOWN revision, read as they are used."""
    query = select(Slot, *parts).join(Revision, and_(Revision.slot_id == Slot.id, Revision.number == which))
    query = query.where(*where).order_by(*order).limit(most)
    return iter(session.execute(query.execution_options(yield_per=100)))


def theme_uses(session: Session, *where: Condition) -> Iterator[tuple[str, str, dt.date]]:
    """Each theme's id, series and date. One that an editor turned down counts, or it would come next."""
    planned = select(Slot.theme_id, Slot.series, Slot.date).where(Slot.theme_id.is_not(None), *where)
    yield from ((str(theme_id), series, date) for theme_id, series, date in session.execute(planned))
    set_aside = select(Revision.theme, Slot.series, Slot.date).join(Slot).where(Slot.attempt > 0, *where)
    yield from ((theme["id"], series, date) for theme, series, date in session.execute(set_aside) if theme)


def themes_tried(session: Session, slot: Slot) -> set[str]:
    themes = session.scalars(select(Revision.theme).filter_by(slot_id=slot.id)) if slot.revision else ()
    return {theme["id"] for theme in themes if theme}


def stored_series(session: Session, *where: Condition) -> list[tuple[str, str, str]]:
    """The language, id and game of each series that has such a slot.

    It skips through the index from one series to the next, so its time does not grow with the archive.
    """
    first = aliased(Slot)
    ordered = select(first.id).order_by(first.language, first.series, first.date).limit(1)
    heads = select(ordered.scalar_subquery().label("id")).cte("heads", recursive=True)
    last = aliased(Slot)
    # Apart, because SQLite would walk through the last series' days to compare a pair of columns.
    same_language = ordered.where(first.language == last.language, first.series > last.series)
    following = (same_language, ordered.where(first.language > last.language))
    step = select(func.coalesce(*(each.correlate(last).scalar_subquery() for each in following)))
    heads = heads.union_all(step.select_from(heads).join(last, last.id == heads.c.id))
    head = aliased(Slot)
    its_slots = select(Slot.game).where(Slot.language == head.language, Slot.series == head.series, *where)
    game = its_slots.order_by(Slot.date).limit(1).correlate(head).scalar_subquery()
    rows = session.execute(select(head.language, head.series, game).join(heads, heads.c.id == head.id))
    return sorted((language, series, game) for language, series, game in rows if game)


def locked(query: Select[Any]) -> Select[Any]:
    """Hold the slots until the transaction ends, and read them afresh.

    Everyone locks in order of id, so that no two transactions wait for each other.
    """
    fresh = query.execution_options(populate_existing=True)
    return fresh.order_by(None).order_by(Slot.id).with_for_update(of=Slot, key_share=True)


def newest_revision(session: Session, slot: Slot) -> Revision:
    return session.get_one(Revision, (slot.id, slot.revision))


def newest_revisions(session: Session, slots: list[Slot], whole: set[int]) -> dict[int, Revision]:
    """By the slot's id. Evidence, and the puzzle of a slot that is not in `whole`, is read only if used."""
    found: dict[int, Revision] = {}
    newest = select(Revision).join(Slot, and_(Revision.slot_id == Slot.id, Revision.number == NEWEST))
    for ids, unread in (whole, ()), ({slot.id for slot in slots} - whole, (Revision.puzzle, Revision.theme)):
        query = newest.where(Slot.id.in_(ids)).options(*map(defer, (Revision.evidence, *unread)))
        found |= {revision.slot_id: revision for revision in (session.scalars(query) if ids else ())}
    return found


def stored_revisions(session: Session, slot: Slot) -> list[Revision]:
    return list(session.scalars(select(Revision).filter_by(slot_id=slot.id).order_by(Revision.number)))


def next_number(session: Session, slot: Slot) -> int:
    """A slot that went back to what the site showed has revisions past its own."""
    highest = select(func.max(Revision.number)).filter_by(slot_id=slot.id)
    return 1 + (slot.revision and (session.scalar(highest) or 0))


def has_entry(*where: Condition) -> Condition:
    """The slot's audit log has such an entry."""
    return select(AuditEntry.id).where(AuditEntry.slot_id == Slot.id, *where).exists()


def remove_unused(session: Session, *where: Condition) -> int:
    """Delete the slots that never held a puzzle or a decision, and count them."""
    unused = select(Slot.id).where(Slot.revision == 0, ~Slot.pinned, ~has_entry(), *where)
    gone = delete(Slot).where(Slot.id.in_(locked(unused)), Slot.revision == 0).returning(Slot.id)
    return len(session.scalars(gone.execution_options(synchronize_session=False)).all())


def is_untouched() -> Condition:
    """No editor has pinned the slot, or had a hand in its newest revision."""
    by_editor = AuditEntry.who.not_in(("pipeline", "policy"))
    return ~Slot.pinned & ~has_entry(AuditEntry.revision == Slot.revision, by_editor)


def last_reason() -> ColumnElement[str]:
    """That of the latest entry in the slot's audit log."""
    entries = select(AuditEntry.reason).where(AuditEntry.slot_id == Slot.id)
    return entries.order_by(AuditEntry.id.desc()).limit(1).scalar_subquery()

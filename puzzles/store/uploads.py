"""Each site's queue of slots to upload, and the record of the puzzles and files in its bucket.

`site` is a site's key. A slot's change is queued once, for no site, and later dealt to those that carry it.
"""

import datetime as dt
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Select, and_, delete, func, insert, literal, select, update
from sqlalchemy.orm import Session

from puzzles.settings.publications import Pair
from puzzles.store.queries import upsert, upsert_many
from puzzles.store.sites import in_pairs, known_sites
from puzzles.store.slots import Condition, locked
from puzzles.store.tables import PendingUpload, Revision, Slot, Upload, WrittenFile

UNDEALT = PendingUpload.site.is_(None)
PAGE = 5000


class Pending(NamedTuple):
    id: int
    slot: Slot
    revision: Revision | None
    """The one that the site should show, if any."""
    shown: int | None
    """The one that it showed last."""


def deal_pending(session: Session) -> None:
    """Give the changes that wait to the sites that carry them. A site that gains a series queues it whole."""
    waiting = select(PendingUpload.id, Slot.id, Slot.language, Slot.series).join(Slot).where(UNDEALT)
    sites = {known.key: known.pairs for known in known_sites(session, lock=True)}
    while rows := session.execute(waiting.order_by(PendingUpload.id).limit(PAGE)).all():
        dealt = [
            {"site": site, "slot_id": slot_id}
            for site, pairs in sites.items()
            for slot_id in dict.fromkeys(slot_id for _, slot_id, *pair in rows if tuple(pair) in pairs)
        ]
        if dealt:
            session.connection().execute(insert(PendingUpload), dealt)
        session.connection().execute(delete(PendingUpload).where(PendingUpload.id.in_([r[0] for r in rows])))
        if len(rows) < PAGE:
            return


def has_undealt(session: Session) -> bool:
    return session.scalar(select(PendingUpload.id).where(UNDEALT).limit(1)) is not None


def waits_for(site: str, carried: Iterable[Pair]) -> Condition:
    """A condition on the queue and its slots."""
    return (PendingUpload.site == site) | UNDEALT & in_pairs(carried)


def count_pending(session: Session, *where: Condition) -> int:
    """The slots that wait."""
    return session.scalar(select(func.count(Slot.id.distinct())).join(PendingUpload).where(*where)) or 0


def pending_slots(session: Session, *where: Condition) -> list[Slot]:
    queued = select(PendingUpload.slot_id).join(Slot).where(*where).correlate(None)
    return list(session.scalars(select(Slot).where(Slot.id.in_(queued)).order_by(Slot.id)))


def next_pending(
    session: Session, site: str, carried: Collection[Pair], most: int, *where: Condition
) -> list[Pending]:
    """The newest days come first."""
    queued = select(PendingUpload.id).join(Slot).where(PendingUpload.site == site, *where).correlate(None)
    order = Slot.date.desc(), PendingUpload.id
    query = select(PendingUpload.id, Slot, Revision, Upload.revision).join(
        Slot, PendingUpload.slot_id == Slot.id
    )
    query = query.outerjoin(Revision, and_(Revision.slot_id == Slot.id, Revision.number == Slot.live))
    # Chosen first, so that a long queue is sorted without its puzzles.
    first = PendingUpload.id.in_(queued.order_by(*order).limit(most))
    rows = session.execute(query.outerjoin(Upload, _of(site)).where(first).order_by(*order))
    return [
        Pending(number, slot, live if (slot.language, slot.series) in carried else None, shown and abs(shown))
        for number, slot, live, shown in rows
    ]


def queue_published(session: Session, site: str, *where: Condition) -> None:
    """Every such slot that has ever been out."""
    _queue(session, site, Slot.published_at.is_not(None), *where)


def queue_uploaded(session: Session, site: str, *where: Condition) -> None:
    """Every such slot that this site has shown."""
    _queue(session, site, was_uploaded(site), *where)


def _queue(session: Session, site: str, *where: Condition) -> None:
    queued = select(PendingUpload.id).where(PendingUpload.site == site, PendingUpload.slot_id == Slot.id)
    slots = select(literal(site), Slot.id).where(~queued.exists(), *where)
    session.execute(insert(PendingUpload).from_select(["site", "slot_id"], slots))


def published_games(session: Session) -> set[str]:
    return set(session.scalars(select(Slot.game).where(Slot.published_at.is_not(None)).distinct()))


def was_uploaded(site: str) -> Condition:
    """To the site's bucket, or to one that it has lost."""
    return select(Upload.slot_id).where(_of(site)).correlate(Slot).exists()


def mark_uploaded(session: Session, site: str, done: Iterable[Pending]) -> None:
    by_slot = {each.slot.id: each for each in done}
    numbers = {key: each.revision.number if each.revision else None for key, each in sorted(by_slot.items())}
    # A site that has dropped a series says nothing of what players have seen elsewhere.
    seen = {key: number for key, number in numbers.items() if number == by_slot[key].slot.live}
    session.execute(locked(select(Slot.id).where(Slot.id.in_(seen))))
    for number in set(seen.values()):
        alike = Slot.id.in_([key for key in seen if seen[key] == number])
        session.connection().execute(update(Slot).where(alike).values(uploaded=number))
    shown = ((site, key, number) for key, number in numbers.items() if number)
    upsert_many(session, Upload, ("site", "slot_id", "revision"), shown)
    if gone := [key for key, number in numbers.items() if number is None]:
        session.connection().execute(delete(Upload).where(Upload.site == site, Upload.slot_id.in_(gone)))


def note_shown(session: Session, site: str, slot: Slot, number: int) -> None:
    """For a puzzle that was found on the site."""
    slot.uploaded = number
    upsert(session, Upload, [{"site": site, "slot_id": slot.id, "revision": number}])


def mark_nothing_uploaded(session: Session, site: str) -> None:
    """The numbers are negated rather than cleared, since players have seen those revisions all the same."""
    in_bucket = update(Upload).where(Upload.site == site, Upload.revision > 0)
    session.connection().execute(in_bucket.values(revision=-Upload.revision))


def last_shown(slot: Slot) -> int | None:
    """The revision that was uploaded last, to any site."""
    return slot.uploaded and abs(slot.uploaded)


def shown_by(session: Session, site: str, *where: Condition) -> dict[int, int]:
    """By the slot's id, the revision in the site's bucket. It is negative if that bucket is lost."""
    rows = session.execute(select(Slot.id, Upload.revision).join(Upload, _of(site)).where(*where))
    return {row.id: row.revision for row in rows}


def uploaded_rows(session: Session, site: str, *where: Condition) -> Sequence[Any]:
    """Rows of date, series, revision, difficulty, release time and number, of the puzzles in the bucket."""
    columns = Slot.date, Slot.series, Upload.revision, Revision.difficulty, Slot.published_at, Slot.number
    shown = and_(Revision.slot_id == Slot.id, Revision.number == Upload.revision)
    return session.execute(_in_bucket(site, *columns).join(Revision, shown).where(*where)).all()


def uploaded_revisions(session: Session, site: str, *where: Condition) -> Sequence[Any]:
    """Rows of a slot and its revision in the bucket."""
    shown = and_(Revision.slot_id == Slot.id, Revision.number == Upload.revision)
    return session.execute(_in_bucket(site, Slot, Revision).join(Revision, shown).where(*where)).all()


def last_uploaded(session: Session, site: str, *where: Condition) -> dt.date | None:
    revision = select(Upload.revision).where(_of(site)).correlate(Slot).scalar_subquery()
    return session.scalar(select(Slot.date).where(revision > 0, *where).order_by(Slot.date.desc()).limit(1))


def _in_bucket(site: str, *columns: Any) -> Select[Any]:
    return select(*columns).select_from(Slot).join(Upload, _of(site)).where(Upload.revision > 0)


def _of(site: str) -> Condition:
    return and_(Upload.site == site, Upload.slot_id == Slot.id)


def written_files(session: Session, site: str, *where: Condition, most: int | None = None) -> Sequence[Any]:
    """Rows of key, part and digest: all of them, or the first by key."""
    query = select(WrittenFile.key, WrittenFile.part, WrittenFile.digest).filter_by(site=site).where(*where)
    return session.execute(query.order_by(WrittenFile.key).limit(most) if most else query).all()


def written_keys(session: Session, site: str, *where: Condition) -> Iterator[str]:
    """Read as they are used."""
    query = select(WrittenFile.key).filter_by(site=site).where(*where)
    return iter(session.scalars(query.execution_options(yield_per=PAGE)))


def count_files(session: Session, site: str, *where: Condition) -> int:
    return session.scalar(select(func.count()).where(WrittenFile.site == site, *where)) or 0


def record_files(session: Session, site: str, rows: Iterable[tuple[str, str, str | None]]) -> None:
    """Rows of key, part and digest."""
    distinct = {row[0]: (site, *row) for row in rows}
    upsert_many(session, WrittenFile, ("site", "key", "part", "digest"), distinct.values())


def update_files(session: Session, site: str, *where: Condition, **values: object) -> None:
    session.connection().execute(update(WrittenFile).filter_by(site=site).where(*where).values(**values))


def forget_files(session: Session, site: str, *where: Condition) -> None:
    session.connection().execute(delete(WrittenFile).filter_by(site=site).where(*where))


def part_starts(prefix: str) -> Condition:
    """LIKE cannot use the index, so a range narrows it down. In every collation, digits precede letters."""
    return WrittenFile.part.between(f"{prefix}0", f"{prefix}zz") & WrittenFile.part.startswith(prefix)

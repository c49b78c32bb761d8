"""The counts of plays: their tables, adding to them, and reading them."""

import datetime as dt
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from sqlalchemy import BigInteger, ForeignKey, Integer, and_, delete, func, or_, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.orm import Mapped, Session, mapped_column

from puzzles.store.queries import upsert
from puzzles.store.slots import Condition
from puzzles.store.tables import AuditEntry, Revision, Slot, State, Table

Kind = Literal["seconds", "hints", "found", "refused"]
KINDS: tuple[Kind, ...] = ("seconds", "hints", "found", "refused")
MOST_REFUSED, KEPT_REFUSED = 1_000, 750
"""For each revision. Past the first, the least tried words are dropped, to leave room for new ones."""
FORGOTTEN_AFTER = dt.timedelta(days=30)
TOTAL = Integer().with_variant(BigInteger(), "postgresql")


class Plays(Table):
    """How often one published revision was played."""

    __tablename__ = "plays"

    slot_id: Mapped[int] = mapped_column(ForeignKey(Slot.id), primary_key=True)
    revision: Mapped[int] = mapped_column(primary_key=True)
    starts: Mapped[int] = mapped_column(TOTAL)
    ends: Mapped[int] = mapped_column(TOTAL)
    wins: Mapped[int] = mapped_column(TOTAL)


class PlayCount(Table):
    """One bar of a histogram: how many plays had this time, this many hints, or this word."""

    __tablename__ = "play_counts"

    slot_id: Mapped[int] = mapped_column(ForeignKey(Slot.id), primary_key=True)
    revision: Mapped[int] = mapped_column(primary_key=True)
    kind: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str] = mapped_column(primary_key=True)
    total: Mapped[int] = mapped_column(TOTAL)


class CollectorMark(Table):
    """The last batch that a collector stored, so that one whose commit went unheard is not added twice."""

    __tablename__ = "collectors"

    name: Mapped[str] = mapped_column(primary_key=True)
    batch: Mapped[int]
    heard_at: Mapped[dt.datetime]


class RevisionId(NamedTuple):
    slot_id: int
    revision: int


@dataclass
class Tally:
    """Some plays of one revision."""

    starts: int = 0
    ends: int = 0
    wins: int = 0
    counts: dict[Kind, Counter[str]] = field(default_factory=lambda: {kind: Counter() for kind in KINDS})


def published_revisions(session: Session, slot: Slot) -> set[int]:
    """Those that players may have open: the live one, and those that it corrected."""
    if slot.live is None:
        return set()
    went_out = select(AuditEntry.revision).filter_by(slot_id=slot.id, state=State.PUBLISHED)
    return {slot.live, *(number for number in session.scalars(went_out) if number)}


def is_new_batch(session: Session, collector: str, batch: int, now: dt.datetime) -> bool:
    """True only once for each, if the transaction commits."""
    if batch == 1:
        session.execute(delete(CollectorMark).where(CollectorMark.heard_at < now - FORGOTTEN_AFTER))
    upsert(session, CollectorMark, [{"name": collector, "batch": 0, "heard_at": now}], replace=False)
    mark = session.get_one(CollectorMark, collector, with_for_update=True)
    is_new, mark.batch, mark.heard_at = mark.batch < batch, batch, now
    return is_new


def add_tallies(session: Session, tallies: Mapping[RevisionId, Tally]) -> None:
    """A revision's row in `plays` is its lock. Every collector takes them in order, so none deadlocks."""
    ordered = sorted(tallies.items())
    totals = [{**key._asdict(), "starts": t.starts, "ends": t.ends, "wins": t.wins} for key, t in ordered]
    _add(session, Plays, totals)
    counts = [
        {"slot_id": key.slot_id, "revision": key.revision, "kind": kind, "value": value, "total": total}
        for key, tally in ordered
        for kind, counter in tally.counts.items()
        for value, total in counter.items()
    ]
    _add(session, PlayCount, counts)
    for key, tally in ordered:
        if tally.counts["refused"]:
            _drop_least_tried(session, key)


def played_revisions(session: Session, *where: Condition, whole: bool = False) -> Iterator[Any]:
    """Rows of a slot, its `Plays`, and that revision's difficulty, or the whole of it. In order of date."""
    query = select(Slot, Plays, Revision if whole else Revision.difficulty).join(
        Plays, Plays.slot_id == Slot.id
    )
    query = query.join(Revision, and_(Revision.slot_id == Slot.id, Revision.number == Plays.revision))
    query = query.where(*where).order_by(Slot.date, Slot.language, Slot.series, Plays.revision)
    return iter(session.execute(query.execution_options(yield_per=200)))


def histograms(session: Session, slot_id: int, kinds: Collection[Kind]) -> dict[str, Counter[str]]:
    """By kind, over all of a slot's revisions."""
    found: dict[str, Counter[str]] = {kind: Counter() for kind in kinds}
    query = select(PlayCount.kind, PlayCount.value, PlayCount.total).where(
        PlayCount.slot_id == slot_id, or_(*(PlayCount.kind == kind for kind in kinds))
    )
    for kind, value, total in session.connection().execute(query):
        found[kind][value] += total
    return found


def finders(session: Session, key: RevisionId) -> dict[str, int]:
    """For each required word, how many players found it."""
    query = select(PlayCount.value, PlayCount.total).filter_by(**key._asdict(), kind="found")
    return {row.value: row.total for row in session.connection().execute(query)}


def most_refused(session: Session, least: int, most: int, *where: Condition) -> Sequence[Any]:
    """Rows of a word, the players who tried it, and its number of puzzles. The most tried come first."""
    tries = func.sum(PlayCount.total)
    query = select(PlayCount.value, tries, func.count(PlayCount.slot_id.distinct())).join(Slot)
    query = query.where(PlayCount.kind == "refused", *where).group_by(PlayCount.value).having(tries >= least)
    return session.execute(query.order_by(tries.desc(), PlayCount.value).limit(most)).all()


def _add(session: Session, table: type[Table], rows: list[dict[str, Any]]) -> None:
    if not rows:
        return
    insert = (sqlite if session.get_bind().dialect.name == "sqlite" else postgresql).insert(table)
    keys = [column.name for column in table.__table__.primary_key]
    sums = {name: table.__table__.c[name] + insert.excluded[name] for name in rows[0] if name not in keys}
    session.connection().execute(insert.on_conflict_do_update(index_elements=keys, set_=sums), rows)


def _drop_least_tried(session: Session, key: RevisionId) -> None:
    refused = (
        PlayCount.slot_id == key.slot_id,
        PlayCount.revision == key.revision,
        PlayCount.kind == "refused",
    )
    if (session.scalar(select(func.count()).where(*refused)) or 0) > MOST_REFUSED:
        least = select(PlayCount.value).where(*refused).order_by(PlayCount.total.desc(), func.random())
        dropped = least.offset(KEPT_REFUSED).correlate(None)
        session.connection().execute(delete(PlayCount).where(*refused, PlayCount.value.in_(dropped)))

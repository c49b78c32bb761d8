"""What releases would do, worked out without changing anything: for a preview, and for the standby."""

import datetime as dt
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from puzzles.dates import DAY, Days
from puzzles.editorial.borrowing import find_lender
from puzzles.editorial.newsroom import Newsroom
from puzzles.editorial.states import days_sponsor
from puzzles.games.document import Document
from puzzles.games.registry import BrokenGameError
from puzzles.pipeline.context import Pipeline
from puzzles.pipeline.outlets import Outlet, outlets_of
from puzzles.pipeline.reach import listed
from puzzles.pipeline.release import may_go_out, todays_spans
from puzzles.settings import Series
from puzzles.settings.publications import Pair, pairs_named
from puzzles.store.database import Session
from puzzles.store.sites import in_pairs
from puzzles.store.slots import (
    NEWEST,
    Span,
    count_slots,
    find_slot,
    find_slots,
    in_series,
    in_spans,
    newest_revision,
    next_number,
    unplanned_slot,
    with_revision,
)
from puzzles.store.tables import UNFILLED, Revision, Slot, SlotKey, State
from puzzles.store.uploads import count_pending, shown_by, was_uploaded
from puzzles.text import counted

MOST_NAMED = 25


class Loan(NamedTuple):
    key: SlotKey
    lender: SlotKey
    sets_aside: bool
    """The day's own draft gives way."""


@dataclass
class ReleasePreview:
    publish: list[SlotKey] = field(default_factory=list)
    replace: dict[SlotKey, str] = field(default_factory=dict)
    """With the ban that each breaks."""
    make: list[SlotKey] = field(default_factory=list)
    borrow: list[Loan] = field(default_factory=list)
    gaps: list[SlotKey] = field(default_factory=list)
    uploads: int = 0
    """Changes that are decided, and not yet on the site."""
    sites: list[str] = field(default_factory=list)
    """What each declared publication's site would get and lose, apart from the above."""
    carriers: dict[Pair, list[str]] = field(default_factory=dict)
    """The declared publications of each series that would be published."""

    def __bool__(self) -> bool:
        return any(vars(self).values())

    def _where(self, key: SlotKey) -> str:
        names = self.carriers.get((key.language, key.series))
        return "" if names is None else f" on {listed(names) or 'no site'}"

    def lines(self, title: Callable[[SlotKey], str] = str) -> list[str]:
        lines = [f"Publish {title(key)}{self._where(key)}." for key in self.publish[:MOST_NAMED]]
        if more := self.publish[MOST_NAMED:]:
            lines.append(f"Publish {len(more):,} more, back to {more[-1].date}.")
        lines += [f"Replace {title(key)} with a fresh draft: {why}." for key, why in self.replace.items()]
        lines += [f"Make a puzzle for {title(key)}." for key in self.make]
        for key, lender, sets_aside in self.borrow:
            instead = ", and set its own draft aside" if sets_aside else ""
            lines.append(f"Borrow the puzzle of {lender.date} for {title(key)}{instead}.")
        lines += [
            f"Leave {title(key)} empty: it has nothing approved to publish or to borrow." for key in self.gaps
        ]
        lines += self.sites
        return lines + ([f"Upload {counted(self.uploads, 'earlier change')}."] if self.uploads else [])


def preview_release(pipeline: Pipeline) -> ReleasePreview:
    """It takes for granted that a fresh draft can be made."""
    preview, newsroom_of, today = ReleasePreview(), cache(pipeline.newsroom), todays_spans(pipeline)
    outlets = outlets_of(pipeline)
    with pipeline.store.reading() as session:
        if pipeline.settings.publications:
            preview.sites = [line for outlet in outlets for line in _changes_to(outlet, session)]
        else:
            preview.uploads = count_pending(session, outlets[0].waiting)
        for slot, revision in list(with_revision(session, NEWEST, may_go_out(pipeline))):
            why = _why_held(newsroom_of(slot.language), slot, revision)
            if why is None:
                preview.publish.append(slot.key)
            elif why and slot.published_at is None:
                preview.replace[slot.key] = why
        for series, days in today:
            slot = _slot_on(session, series, days.first)
            if slot.live or slot.state is State.WITHDRAWN or slot.key in preview.publish:
                continue
            if slot.state in UNFILLED:
                preview.make.append(slot.key)
            is_fresh = slot.state is State.EMPTY or slot.key in preview.replace
            if is_fresh and series.review == "optional" and not slot.needs_editor:
                continue
            if lender := find_lender(session, slot, newsroom_of(slot.language)):
                preview.borrow.append(Loan(slot.key, lender.key, slot.state is State.DRAFT and not is_fresh))
            else:
                preview.gaps.append(slot.key)
    preview.publish.sort(key=lambda key: key.date, reverse=True)
    for pair in {key[1:] for key in preview.publish} if pipeline.settings.publications else ():
        preview.carriers[pair] = [each.name for each in outlets if each.publication.carries(*pair)]
    return preview


def _changes_to(outlet: Outlet, session: Session) -> Iterator[str]:
    if waiting := count_pending(session, outlet.waiting):
        yield f"Upload {counted(waiting, 'earlier change')} to {outlet.name}."
    if (outlet.pipeline.drops_series or outlet.has_moved) and (archived := outlet.count_gained(session)):
        yield f"Upload {counted(archived, 'puzzle')} from the archive to {outlet.name}."
    dropped = in_pairs(outlet.dropped), Slot.live.is_not(None), was_uploaded(outlet.key)
    if outlet.pipeline.drops_series and not outlet.has_moved and (gone := count_slots(session, *dropped)):
        yield f"Take {counted(gone, 'puzzle')} of {pairs_named(outlet.dropped)} off {outlet.name}."


def coming_documents(
    outlet: Outlet, session: Session, series: Series, newsroom: Newsroom, ahead: int
) -> Iterator[Document]:
    """What releases would put out from today to `ahead` days on, and what recent ones have not uploaded."""
    pipeline, today = outlet.pipeline, outlet.pipeline.today(series.language)
    days = Days(today - ahead * DAY, today + ahead * DAY)
    within = in_series(series.language, series.id, days)
    shown, slots = shown_by(session, outlet.key, within), {s.date: s for s in find_slots(session, within)}
    ready = find_slots(session, in_spans([Span(series, days)]), may_go_out(pipeline, ahead * DAY))
    dates, lent = {slot.date for slot in ready}, set[SlotKey]()
    for date in days:
        slot = slots.get(date) or _unplanned(series, date)
        if slot.id in shown or slot.state is State.WITHDRAWN:
            continue
        if slot.live or (date in dates and slot.key not in lent):
            revision = session.get_one(Revision, (slot.id, slot.live or slot.revision))
            if _why_held(newsroom, slot, revision) is None:
                yield pipeline.document(session, slot, revision)
                continue
        # Where review is optional and the day is not held, the release makes a puzzle rather than borrow.
        borrows = date >= today and not slot.live and (series.review == "required" or slot.needs_editor)
        if borrows and series.runs_on(date) and (lender := find_lender(session, slot, newsroom, lent)):
            lent.add(lender.key)
            document = pipeline.document(session, slot, newest_revision(session, lender))
            own = {"revision": next_number(session, slot), "sponsor": days_sponsor(session, slot)}
            yield document.model_copy(update=own)


def _slot_on(session: Session, series: Series, date: dt.date) -> Slot:
    return find_slot(session, SlotKey(date, series.language, series.id)) or _unplanned(series, date)


def _unplanned(series: Series, date: dt.date) -> Slot:
    """It is not stored, and stands in for a day that has not been planned."""
    return Slot(**unplanned_slot(series, date), state=State.EMPTY, revision=0)


def _why_held(newsroom: Newsroom, slot: Slot, revision: Revision) -> str | None:
    """The ban that it breaks, an empty text when its game cannot tell, or None when it may go out."""
    try:
        return next(map(str, newsroom.bans_broken(slot, revision)), None)
    except BrokenGameError:
        return ""

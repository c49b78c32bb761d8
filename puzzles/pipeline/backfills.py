"""Counting, stopping and undoing a backfill."""

import json
import secrets
from collections.abc import Iterator
from typing import NamedTuple

from puzzles.dates import DAY, Days
from puzzles.editorial.audit import Actor, log, log_revision
from puzzles.editorial.review import withdraw
from puzzles.editorial.states import enter
from puzzles.pipeline.batches import RunBatches
from puzzles.pipeline.catching_up import UNDONE
from puzzles.pipeline.context import Pipeline
from puzzles.pipeline.fill import count_unfilled, fill
from puzzles.pipeline.ownership import IS_UNDONE
from puzzles.pipeline.summary import Summary
from puzzles.pipeline.upload import upload
from puzzles.store.database import Session
from puzzles.store.queries import recall, remember
from puzzles.store.slots import (
    IS_UNFILLED,
    Condition,
    Span,
    count_slots,
    find_slots,
    in_spans,
    is_untouched,
    remove_unused,
)
from puzzles.store.starts import first_dates
from puzzles.store.tables import WAITING, Slot, State
from puzzles.text import counted

STOP = "stop backfills"
"""The fact that holds the latest request to stop."""
PAGE = 500
WAS_UNDONE = (Slot.state == State.WITHDRAWN) & IS_UNDONE


class Undoing(NamedTuple):
    published: int
    drafts: int
    empty: int
    kept: int
    """Puzzles in the range that belong to the daily run, or that an editor has worked on."""

    def sentence(self, done: bool = True) -> str:
        take, put, clear, keep = (
            ("Took", "set", "cleared", "Kept") if done else ("Take", "set", "clear", "Keep")
        )
        return (
            f"{take} {counted(self.published, 'puzzle')} off the site, {put} {counted(self.drafts, 'draft')} "
            f"aside and {clear} {counted(self.empty, 'empty slot')}. "
            f"{keep} {self.kept:,} of the daily run's and of editors'."
        )


class _StoppedError(Exception):
    pass


def count_backfill(pipeline: Pipeline, spans: list[Span]) -> int:
    """How many puzzles a backfill would make."""
    with pipeline.store.reading() as session:
        undone = count_slots(session, WAS_UNDONE, in_spans(spans))
    return undone + sum(count_unfilled(pipeline, span) for span in spans)


def stop_backfills(pipeline: Pipeline, spans: list[Span] | None = None) -> None:
    """Those under way in any process end at their next batch: all of them, or those that overlap `spans`."""
    ranges = None if spans is None else [[s.language, s.id, str(d.first), str(d.last)] for s, d in spans]
    with pipeline.store.writing() as session:
        remember(session, STOP, json.dumps({"token": secrets.token_hex(8), "spans": ranges}))


def fill_until_stopped(pipeline: Pipeline, spans: list[Span], summary: Summary, run: RunBatches) -> None:
    def last_request() -> str | None:
        with pipeline.store.reading() as session:
            return recall(session, STOP)

    def checkpoint() -> None:
        if (
            (request := last_request())
            and request != before
            and _concerns(json.loads(request)["spans"], spans)
        ):
            raise _StoppedError

    before = last_request()
    for session, slot in _locked(pipeline, WAS_UNDONE, in_spans(spans)):
        slot.published_at = None
        enter(session, slot, State.EMPTY, pipeline.actor(), "reopened", "for another backfill")
    try:
        fill(pipeline.with_hooks(pipeline.progress, checkpoint), spans, summary, run)
    except (_StoppedError, KeyboardInterrupt) as stop:
        summary.stopped = True
        _clear_empty(pipeline, spans, pipeline.actor())
        if isinstance(stop, KeyboardInterrupt):
            raise


def preview_undo(pipeline: Pipeline, spans: list[Span]) -> Undoing:
    with pipeline.store.reading() as session:
        earlier, later = _beyond_stock(pipeline, session, spans)
        theirs = (earlier | later) & is_untouched()
        published = count_slots(session, earlier, is_untouched(), Slot.state == State.PUBLISHED)
        drafts = count_slots(session, theirs, Slot.state.in_(WAITING))
        held = count_slots(session, in_spans(spans), Slot.state.in_((*WAITING, State.PUBLISHED)))
        empty = count_slots(session, IS_UNFILLED, earlier | later & (Slot.revision == 0), ~Slot.pinned)
    return Undoing(published, drafts, empty, held - published - drafts)


def undo_backfill(pipeline: Pipeline, spans: list[Span], actor: Actor) -> Undoing:
    """Take away the days that only a backfill makes: before a series' start, and beyond its stock.

    Their revisions stay in the history, and another backfill may fill the days again.
    """
    stop_backfills(pipeline, spans)
    undoing = preview_undo(pipeline, spans)
    _clear_empty(pipeline, spans, actor)
    with pipeline.store.writing() as session:
        earlier, later = _beyond_stock(pipeline, session, spans)
        log(session, actor, "undid a backfill", str(spans[0].days) if spans else "")
    for session, slot in _locked(pipeline, earlier, is_untouched(), Slot.state != State.WITHDRAWN):
        withdraw(session, slot, actor, UNDONE)
    for session, slot in _locked(pipeline, later, is_untouched(), Slot.state.in_(WAITING)):
        log_revision(session, slot, slot.revision, State.SUPERSEDED, actor, "superseded", UNDONE)
        slot.state, slot.theme_id = State.EMPTY, None  # for the nightly run, when its time comes
    upload(pipeline, Summary("undo"))
    return undoing


def _concerns(ranges: list[list[str]] | None, spans: list[Span]) -> bool:
    return ranges is None or any(
        (language, name) == (series.language, series.id)
        and first <= str(days.last)
        and str(days.first) <= last
        for language, name, first, last in ranges
        for series, days in spans
    )


def _clear_empty(pipeline: Pipeline, spans: list[Span], actor: Actor) -> None:
    """Or each day that was planned and never made would be a gap for good."""
    with pipeline.store.writing() as session:
        earlier, later = _beyond_stock(pipeline, session, spans)
        remove_unused(session, earlier | later)
    for session, slot in _locked(pipeline, earlier, IS_UNFILLED, ~Slot.pinned):
        withdraw(session, slot, actor, UNDONE)


def _beyond_stock(pipeline: Pipeline, session: Session, spans: list[Span]) -> tuple[Condition, Condition]:
    """The spans' days before those that the nightly run keeps, and those after."""
    starts, earlier, later = first_dates(session), [], []
    for series, days in spans:
        today = pipeline.today(series.language)
        start = starts.get((series.language, series.id))
        first, last = (min(start, today), today + series.days_ahead * DAY) if start else (today + DAY, today)
        earlier.append(Span(series, Days(days.first, min(days.last, first - DAY))))
        later.append(Span(series, Days(max(days.first, last + DAY), days.last)))
    return in_spans(earlier), in_spans(later)


def _locked(pipeline: Pipeline, *where: Condition) -> Iterator[tuple[Session, Slot]]:
    """A page to a transaction, so that a release never waits long."""
    last_id = 0
    while True:
        with pipeline.store.writing() as session:
            slots = find_slots(session, *where, Slot.id > last_id, lock=True, most=PAGE)
            yield from ((session, slot) for slot in slots)
        if not slots:
            return
        last_id = slots[-1].id

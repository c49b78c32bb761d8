"""Decide what goes out. The decision is committed first, and `upload` then makes the bucket match it."""

import datetime as dt
from functools import cache

from puzzles.dates import Days
from puzzles.editorial.audit import POLICY
from puzzles.editorial.borrowing import borrow
from puzzles.editorial.newsroom import load_newsroom
from puzzles.editorial.review import approve
from puzzles.editorial.states import publish, vacate
from puzzles.games.registry import BrokenGameError, installed_games
from puzzles.pipeline.context import Pipeline
from puzzles.pipeline.fill import fill
from puzzles.pipeline.summary import Summary
from puzzles.store.slots import (
    Condition,
    Span,
    find_slot,
    find_slots,
    in_spans,
    newest_revision,
    start_dates,
)
from puzzles.store.tables import Slot, SlotKey, State

PAGE = 100


def release(pipeline: Pipeline, summary: Summary, today: list[Span] | None = None) -> None:
    """Publish what is due. `today` is the slots that must not stay empty: by default, all of today's."""
    today = todays_spans(pipeline) if today is None else today
    fill(pipeline, today, summary)  # nothing to do, unless nightly runs were missed
    if replaced := publish_due(pipeline, summary):
        fill(pipeline, replaced, summary)
        publish_due(pipeline, summary)
    summary.gaps.clear()
    lenders = [lender for span in _uncovered(pipeline, today) if (lender := _cover(pipeline, span, summary))]
    if lenders:
        publish_due(pipeline, summary)
        fill(pipeline, [pipeline.span_of(*lender) for lender in lenders], summary)


def todays_spans(pipeline: Pipeline) -> list[Span]:
    """Today, in each series that has started or that has a slot for it."""
    spans = []
    with pipeline.store.reading() as session:
        starts = start_dates(session)
        for series in pipeline.settings.scheduled:
            key = SlotKey(pipeline.today(series.language), series.language, series.id)
            if starts.get((key.language, key.series), dt.date.max) <= key.date or find_slot(session, key):
                spans.append(Span(series, Days(key.date, key.date)))
    return spans


def publish_due(pipeline: Pipeline, summary: Summary) -> list[Span]:
    """Returns the slots that were emptied because their puzzle shows a word banned since."""
    due, known_newsroom = _may_go_out(pipeline), cache(pipeline.newsroom)
    with pipeline.store.reading() as session:
        waiting = find_slots(session, due)
    emptied = []
    for start in range(0, len(waiting), PAGE):
        page, published = waiting[start : start + PAGE], []
        for slot in page:
            known_newsroom(slot.language).vocabulary(slot.date)  # loaded before any slot is locked
        with pipeline.store.writing() as session:
            actor = pipeline.actor()
            slots = find_slots(session, due, Slot.id.in_([slot.id for slot in page]), lock=True)
            # Read first: a query between the changes would flush them one by one.
            newsrooms = {code: load_newsroom(session, code) for code in {slot.language for slot in slots}}
            for slot, revision in [(slot, newest_revision(session, slot)) for slot in slots]:
                try:
                    faults = newsrooms[slot.language].bans_broken(slot, revision)
                except BrokenGameError as error:
                    summary.blame(slot.game, str(error))
                    continue
                if faults:
                    summary.notice(f"Held back {slot.key}: {faults[0]}")
                    if slot.published_at is None:
                        vacate(session, slot, actor, str(faults[0])[:200])
                        emptied.append(pipeline.span_of(*slot.key))
                    continue
                approve(session, slot, pipeline.actor(POLICY), "undecided at release, and review is optional")
                publish(session, slot, actor)
                published.append((slot.language, slot.series))
        summary.published.update(published)
    return emptied


def _may_go_out(pipeline: Pipeline) -> Condition:
    """The embargo and the review policy."""
    open_days = [
        Span(series, Days(dt.date.min, pipeline.today(series.language)))
        for series in pipeline.settings.scheduled
    ]
    optional = [span for span in open_days if span.series.review == "optional"]
    is_correction = Slot.published_at.is_not(None)
    working = Slot.game.in_([*installed_games().keys() - pipeline.settings.broken_games.keys()])
    approved = (Slot.state == State.APPROVED) & (in_spans(open_days) | is_correction & working)
    return approved | (Slot.state == State.DRAFT) & ~Slot.needs_editor & ~is_correction & in_spans(optional)


def _has_nothing() -> Condition:
    return Slot.live.is_(None) & Slot.state.not_in((State.WITHDRAWN, State.APPROVED))


def _uncovered(pipeline: Pipeline, today: list[Span]) -> list[Span]:
    with pipeline.store.reading() as session:
        return [pipeline.span_of(*slot.key) for slot in find_slots(session, _has_nothing(), in_spans(today))]


def _cover(pipeline: Pipeline, span: Span, summary: Summary) -> SlotKey | None:
    """Borrow for one of today's slots, or record the gap. Returns the lender."""
    newsroom = pipeline.newsroom(span.series.language)
    with pipeline.store.writing() as session:
        onward = in_spans([Span(span.series, Days(span.days.first, dt.date.max))])
        find_slots(session, onward, lock=True)  # with its lenders, to keep the order of ids
        if not (uncovered := find_slots(session, _has_nothing(), in_spans([span]))):
            return None
        [slot] = uncovered
        try:
            lender = borrow(session, slot, newsroom, pipeline.actor())
        except BrokenGameError as error:
            summary.blame(slot.game, str(error))
            return None
    if lender is None:
        summary.gaps += [] if slot.game in summary.crashed else [slot.key]
        return None
    summary.notice(f"{slot.key} had nothing to publish, and borrowed the puzzle of {lender.date}")
    return lender.key

"""Decide what goes out. The decision is committed first, and `upload` then makes the bucket match it."""

import datetime as dt
from collections.abc import Callable
from functools import cache

from puzzles.dates import Days
from puzzles.editorial.audit import POLICY
from puzzles.editorial.borrowing import borrow
from puzzles.editorial.newsroom import load_newsroom
from puzzles.editorial.review import approve
from puzzles.editorial.states import publish, vacate
from puzzles.errors import PuzzlesError
from puzzles.games.registry import BrokenGameError, installed_games
from puzzles.pipeline.clocks import check_clock
from puzzles.pipeline.context import Pipeline
from puzzles.pipeline.fill import fill
from puzzles.pipeline.lanes import Lanes
from puzzles.pipeline.ownership import check_sites
from puzzles.pipeline.reach import reach_of
from puzzles.pipeline.side_by_side import fill_side_by_side
from puzzles.pipeline.summary import BehindError, Summary
from puzzles.pipeline.upload import concerned, upload_along
from puzzles.redaction import redacted
from puzzles.store.slots import (
    Condition,
    Span,
    among,
    find_slot,
    find_slots,
    in_series,
    in_spans,
    newest_revisions,
    start_dates,
)
from puzzles.store.tables import UNFILLED, Slot, SlotKey, State

PAGE = 100
RECENT = dt.timedelta(days=14)
"""These days and corrections go out first, so that a long backfill's drafts do not keep today waiting."""


def release(
    pipeline: Pipeline,
    summary: Summary,
    today: list[Span] | None = None,
    deliver: Callable[[], None] = lambda: None,
) -> None:
    """Publish what is due. `today` is the slots that must not stay empty: by default, all of today's.

    `deliver` uploads. It is called whenever something is ready and slower work lies ahead.
    """
    today = todays_spans(pipeline) if today is None else today

    def put_out() -> None:
        recent = Slot.date >= pipeline.clock().date() - RECENT
        publish_due(pipeline, summary, recent | Slot.published_at.is_not(None))
        deliver()

    put_out()
    if _cover(pipeline, today, summary, Slot.state == State.DRAFT):  # no generator can help these
        put_out()
    # Nothing to do, unless nightly runs were missed or a ban has struck.
    fill_side_by_side(pipeline, _unfilled(pipeline, today, summary), summary, meanwhile=put_out)
    publish_due(pipeline, summary, in_spans(today))  # so that a fresh draft that shows a ban is no cover
    _cover(pipeline, today, summary)
    put_out()
    publish_due(pipeline, summary)
    if emptied := sorted(summary.emptied - summary.failures.keys()):
        deliver()
        fill(pipeline, [pipeline.span_of(*key) for key in emptied], summary)
        summary.emptied.clear()
        publish_due(pipeline, summary)
    summary.gaps[:] = [slot.key for slot in _uncovered(pipeline, today) if slot.game not in summary.crashed]


def publish_now(pipeline: Pipeline, key: SlotKey) -> str | None:
    """Put one approved slot on its sites, if it is due. Returns why it is not on them all, if it is not."""
    return publish_all_now(pipeline, [key])[key]


def publish_all_now(pipeline: Pipeline, keys: list[SlotKey]) -> dict[SlotKey, str | None]:
    """In one upload, so that a site that hangs is waited for once."""
    summary, failure, behind, ours = Summary("publish"), "", dict[str, str](), set[SlotKey]()
    try:
        check_clock(pipeline)
        lanes = Lanes(pipeline, summary)
        check_sites(lanes, outlets := concerned(lanes, keys))  # with one down, it is published all the same
        with pipeline.store.reading() as session:
            ours = {slot.key for slot in find_slots(session, among(keys), Slot.state == State.APPROVED)}
        publish_due(pipeline, summary, among(keys), Slot.state == State.APPROVED)
        upload_along(lanes, outlets)
        lanes.raise_failures()
    except BehindError as error:
        behind = error.behind
    except PuzzlesError as error:
        failure = str(error)
    with pipeline.store.reading() as session:
        slots = {slot.key: slot for slot in find_slots(session, among(keys))}

    def why_not(key: SlotKey) -> str | None:
        held = [notice for notice in summary.notices if str(key) in notice]
        remark = next(iter(held + summary.problems()), "")
        if not (slot := slots.get(key)) or slot.state is not State.PUBLISHED:
            is_early = key.date > pipeline.today(key.language)
            why = f"opens on {key.date}" if is_early else "has no approved puzzle"
            return failure or remark or f"{key} {why}"
        reach = reach_of(pipeline, slot)
        failed = [line for name, line in behind.items() if name in (*reach.current, *reach.behind)]
        if failure or failed or not reach.is_whole:
            return reach.why_not(failure or redacted("\n".join(failed)) or remark, failed=behind)
        # Taking in what the standby had put out can set the approved revision aside.
        return None if key in ours or not summary.taken else f"the site already showed {key}, and keeps it"

    return {key: why_not(key) for key in keys}


def todays_spans(pipeline: Pipeline) -> list[Span]:
    """Today, in each series that runs today, and has started or has a slot for it."""
    spans = []
    with pipeline.store.reading() as session:
        starts = start_dates(session)
        for series in pipeline.settings.scheduled:
            key = SlotKey(pipeline.today(series.language), series.language, series.id)
            has_started = starts.get((key.language, key.series), dt.date.max) <= key.date
            if series.runs_on(key.date) and (has_started or find_slot(session, key)):
                spans.append(Span(series, Days(key.date, key.date)))
    return spans


def publish_due(pipeline: Pipeline, summary: Summary, *only: Condition) -> None:
    """A puzzle that shows a word banned since is set aside instead, and noted in `summary.emptied`."""
    due, known_newsroom = may_go_out(pipeline), cache(pipeline.newsroom)
    with pipeline.store.reading() as session:
        waiting = find_slots(session, due, *only)
    for start in range(0, len(waiting), PAGE):
        page, published = waiting[start : start + PAGE], []
        for slot in page:
            known_newsroom(slot.language).vocabulary(slot.date)  # loaded before any slot is locked
        with pipeline.store.writing() as session:
            actor = pipeline.actor()
            slots = find_slots(session, due, Slot.id.in_([slot.id for slot in page]), lock=True)
            # Read first: a query between the changes would flush them one by one.
            newsrooms = {code: load_newsroom(session, code) for code in {slot.language for slot in slots}}
            starts = start_dates(session)
            whole = {slot.id for slot in slots if newsrooms[slot.language].reads_puzzle_of(slot)}
            revisions = newest_revisions(session, slots, whole)
            read = [(s, revisions[s.id], pipeline.number(session, s, starts)) for s in slots]
            for slot, revision, number in read:
                try:
                    faults = newsrooms[slot.language].bans_broken(slot, revision)
                except BrokenGameError as error:
                    summary.blame(slot.game, str(error))
                    continue
                if faults:
                    summary.notice(f"Held back {slot.key}: {faults[0]}")
                    if slot.published_at is None:
                        vacate(session, slot, actor, str(faults[0])[:200])
                        summary.emptied.add(slot.key)
                    continue
                approve(session, slot, pipeline.actor(POLICY), "undecided at release, and review is optional")
                if number != slot.number:
                    slot.number = number
                    slot.counted_from = pipeline.settings.series(slot.language, slot.series).first_number
                publish(session, slot, actor)
                published.append((slot.language, slot.series))
        summary.published.update(published)


def may_go_out(pipeline: Pipeline, ahead: dt.timedelta = dt.timedelta()) -> Condition:
    """The embargo and the review policy, now or some days ahead."""
    settings = pipeline.settings
    open_days = [
        Span(series, Days(dt.date.min, pipeline.today(series.language) + ahead))
        for series in settings.scheduled
    ]
    optional = [span for span in open_days if span.series.review == "optional"]
    is_correction = Slot.published_at.is_not(None)
    working: Condition = Slot.game.in_([*installed_games().keys() - settings.broken_games.keys()])
    working &= Slot.language.not_in(list(settings.broken_languages))
    approved = (Slot.state == State.APPROVED) & (in_spans(open_days) | is_correction & working)
    return approved | (Slot.state == State.DRAFT) & ~Slot.needs_editor & ~is_correction & in_spans(optional)


def _has_nothing(pipeline: Pipeline) -> Condition:
    return Slot.live.is_(None) & Slot.state.not_in((State.WITHDRAWN, State.APPROVED)) & ~may_go_out(pipeline)


def _unfilled(pipeline: Pipeline, today: list[Span], summary: Summary) -> list[Span]:
    """Without those that this run has tried already."""
    with pipeline.store.reading() as session:
        filled = {slot.key for slot in find_slots(session, in_spans(today), Slot.state.not_in(UNFILLED))}
    keys = (SlotKey(days.first, series.language, series.id) for series, days in today)
    return [
        span
        for key, span in zip(keys, today, strict=True)
        if key not in filled and key not in summary.failures and span.series.game not in summary.crashed
    ]


def _uncovered(pipeline: Pipeline, today: list[Span], *only: Condition) -> list[Slot]:
    with pipeline.store.reading() as session:
        return find_slots(session, _has_nothing(pipeline), in_spans(today), *only)


def _cover(pipeline: Pipeline, today: list[Span], summary: Summary, *only: Condition) -> bool:
    """Borrow for those of today's slots that have nothing. Returns whether any could."""
    borrowed = False
    for key in (slot.key for slot in _uncovered(pipeline, today, *only)):
        newsroom = pipeline.newsroom(key.language)
        with pipeline.store.writing() as session:
            onward = in_series(key.language, key.series, Days(key.date, dt.date.max))
            find_slots(session, onward, lock=True)  # with its lenders, to keep the order of ids
            try:
                slots = find_slots(session, _has_nothing(pipeline), among([key]))
                lender = borrow(session, slots[0], newsroom, pipeline.actor()) if slots else None
            except BrokenGameError as error:
                summary.blame(slots[0].game, str(error))
                continue
        if lender:
            summary.notice(f"{key} had nothing to publish, and borrowed the puzzle of {lender.date}")
            summary.emptied.add(lender.key)
            borrowed = True
    return borrowed

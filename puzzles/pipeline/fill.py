"""Generate a draft for every slot that lacks one."""

import logging
from collections.abc import Iterator
from functools import cache

from puzzles.editorial.states import add_draft, next_attempt
from puzzles.games.registry import BrokenGameError
from puzzles.games.rng import day_seed
from puzzles.pipeline.batches import Batch, Failure, Job, Outcomes, RunBatches, on_processes
from puzzles.pipeline.context import Pipeline
from puzzles.pipeline.plan import plan
from puzzles.pipeline.recipes import recipe_for
from puzzles.pipeline.secret import site_secret
from puzzles.pipeline.summary import Summary
from puzzles.store.slots import IS_UNFILLED, Span, count_slots, find_slots, in_spans, missing_dates
from puzzles.store.tables import UNFILLED, Slot, State

BATCH = 10
PAGE = 500

log = logging.getLogger(__name__)


def fill(pipeline: Pipeline, spans: list[Span], summary: Summary, run: RunBatches | None = None) -> None:
    """It overwrites nothing, and stores batch by batch, so a stopped fill goes on where it was."""
    failed_before = set(summary.failures)
    _fill_once(pipeline, spans, summary, run)
    if summary.failures.keys() - failed_before:  # the next attempt has another seed and theme
        _fill_once(pipeline, spans, summary, run)


def _fill_once(pipeline: Pipeline, spans: list[Span], summary: Summary, run: RunBatches | None) -> None:
    secret = site_secret(pipeline)
    try:
        plan(pipeline, spans, secret)
    except BrokenGameError as error:
        summary.blame(error.game, str(error))
        _fill_once(pipeline, [span for span in spans if span.series.game != error.game], summary, run)
        return
    with pipeline.store.reading() as session:
        total = count_slots(session, IS_UNFILLED, in_spans(spans))
    if not total:
        return
    done = 0
    pipeline.progress("Generating", done, total)
    run = run or on_processes(pipeline.settings.workers)
    for outcomes in run(_batches(pipeline, spans, secret), total):
        _store(pipeline, outcomes, summary)
        done += len(outcomes)
        pipeline.progress("Generating", done, max(done, total))


def count_unfilled(pipeline: Pipeline, span: Span) -> int:
    """How many puzzles a fill would make."""
    with pipeline.store.reading() as session:
        return len(missing_dates(session, span)) + count_slots(session, IS_UNFILLED, in_spans([span]))


def _batches(pipeline: Pipeline, spans: list[Span], secret: str) -> Iterator[Batch]:
    series_of = {(series.language, series.id): series for series, _ in spans}
    newsroom_of = cache(pipeline.newsroom)

    def job(slot: Slot) -> Job:
        series, newsroom = series_of[slot.language, slot.series], newsroom_of(slot.language)
        seed = day_seed(secret, slot.series, slot.language, slot.date, slot.attempt)
        theme = newsroom.themes.get(slot.theme_id or "")
        return Job(
            slot.id, slot.attempt, recipe_for(series, newsroom, slot.date, slot.difficulty, seed, theme)
        )

    last_id = 0
    while True:
        with pipeline.store.reading() as session:
            slots = find_slots(session, IS_UNFILLED, in_spans(spans), Slot.id > last_id, most=PAGE)
        if not slots:
            return
        last_id = slots[-1].id
        for start in range(0, len(slots), BATCH):
            yield [job(slot) for slot in slots[start : start + BATCH]]


def _store(pipeline: Pipeline, outcomes: Outcomes, summary: Summary) -> None:
    actor, stored = pipeline.actor(), []
    with pipeline.store.writing() as session:
        wanted = Slot.id.in_([job.slot_id for job, _ in outcomes])
        slots = {slot.id: slot for slot in find_slots(session, wanted, lock=True)}
        for job, outcome in outcomes:
            slot = slots[job.slot_id]
            if slot.state not in UNFILLED or slot.attempt != job.attempt:
                continue  # another run, or an editor, got there first
            if isinstance(outcome, Failure) and outcome.crashed:
                summary.blame(slot.game, outcome.reason)
                continue
            if isinstance(outcome, Failure):
                log.warning("Could not make %s: %s", slot.key, outcome.reason)
                summary.failures[slot.key] = outcome.reason
                if outcome.unlucky:
                    next_attempt(slot)
                continue
            if slot.state is State.REJECTED and slot.date <= pipeline.today(slot.language):
                slot.needs_editor = True
            add_draft(session, slot, outcome, actor, "generated")
            stored.append(slot.key)
    for key in stored:
        summary.stored[key.language, key.series] += 1
        summary.failures.pop(key, None)

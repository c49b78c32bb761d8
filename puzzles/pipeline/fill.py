"""Generate a draft for every slot that lacks one."""

import logging
from collections.abc import Iterator
from functools import cache

from puzzles.editorial.audit import log_revision
from puzzles.editorial.states import add_draft, next_attempt
from puzzles.games.registry import BrokenGameError, load_game
from puzzles.games.rng import day_seed
from puzzles.pipeline.batches import Batch, Failure, Job, Outcomes, RunBatches, on_processes
from puzzles.pipeline.context import Pipeline
from puzzles.pipeline.plan import plan
from puzzles.pipeline.recipes import recipe_for
from puzzles.pipeline.secret import site_secret
from puzzles.pipeline.summary import Summary
from puzzles.store.slots import IS_UNFILLED, Span, among, count_slots, find_slots, in_spans, missing_dates
from puzzles.store.tables import UNFILLED, Slot, SlotKey, State
from puzzles.words.ahead import compiling_ahead

BATCH = 10
PAGE = 500

log = logging.getLogger(__name__)


def fill(pipeline: Pipeline, spans: list[Span], summary: Summary, run: RunBatches | None = None) -> None:
    """It overwrites nothing, and stores batch by batch, so a stopped fill goes on where it was."""
    failed_before = set(summary.failures)
    with compiling_ahead(sorted(span.series.language for span in spans), pipeline.settings.workers):
        _fill_once(pipeline, spans, summary, run)
    if summary.failures.keys() - failed_before:  # the next attempt has another seed and theme
        hopeless = _fill_once(pipeline, spans, summary, run)
        if unpinned := _unpin(pipeline, hopeless, summary):
            fill(pipeline, [pipeline.span_of(*key) for key in unpinned], summary, run)


def _fill_once(
    pipeline: Pipeline, spans: list[Span], summary: Summary, run: RunBatches | None
) -> list[SlotKey]:
    """Returns the pinned slots for which no puzzle was found."""
    secret = site_secret(pipeline)
    try:
        plan(pipeline, spans, secret)
    except BrokenGameError as error:
        summary.blame(error.game, str(error))
        return _fill_once(pipeline, [span for span in spans if span.series.game != error.game], summary, run)
    with pipeline.store.reading() as session:
        total = count_slots(session, IS_UNFILLED, in_spans(spans))
    if not total:
        return []
    done, hopeless = 0, []
    pipeline.progress("Generating", done, total)
    run = run or on_processes(pipeline.settings.workers)
    for outcomes in run(_batches(pipeline, spans, secret, set(summary.failures)), total):
        hopeless += _store(pipeline, outcomes, summary, secret)
        done += len(outcomes)
        pipeline.progress("Generating", done, max(done, total))
        pipeline.checkpoint()
    return hopeless


def _unpin(pipeline: Pipeline, keys: list[SlotKey], summary: Summary) -> list[SlotKey]:
    """A day with another theme is better than an empty one."""
    with pipeline.store.writing() as session:
        slots = (
            find_slots(session, among(keys), IS_UNFILLED, Slot.pinned.is_(True), lock=True) if keys else []
        )
        for slot in slots:
            why = f"its theme {slot.theme_id} makes no puzzle: {summary.failures.pop(slot.key)}"[:400]
            slot.pinned = False
            next_attempt(slot)
            log_revision(session, slot, slot.revision, slot.state, pipeline.actor(), "unpinned", why)
            summary.notice(f"{slot.key} lost its pin, because {why}")
    return [slot.key for slot in slots]


def count_unfilled(pipeline: Pipeline, span: Span) -> int:
    """How many puzzles a fill would make."""
    with pipeline.store.reading() as session:
        return len(missing_dates(session, span)) + count_slots(session, IS_UNFILLED, in_spans([span]))


def _batches(pipeline: Pipeline, spans: list[Span], secret: str, failed: set[SlotKey]) -> Iterator[Batch]:
    series_of = {(series.language, series.id): series for series, _ in spans}
    newsroom_of = cache(pipeline.newsroom)

    def job(slot: Slot) -> Job:
        series, newsroom = series_of[slot.language, slot.series], newsroom_of(slot.language)
        seed, theme = _seed(secret, slot), newsroom.themes.get(slot.theme_id or "")
        difficulty = series.difficulty_on(slot.date)
        if slot.pinned and (
            slot.key in failed or not load_game(slot.game).wants_theme(difficulty, series.options)
        ):
            difficulty = slot.difficulty  # the one at which the theme was pinned
        recipe = recipe_for(series, newsroom, slot.date, difficulty, seed, theme, secret=secret)
        return Job(slot.id, slot.attempt, recipe)

    last_id = 0
    while True:
        with pipeline.store.reading() as session:
            slots = find_slots(session, IS_UNFILLED, in_spans(spans), Slot.id > last_id, most=PAGE)
        if not slots:
            return
        last_id = slots[-1].id
        for start in range(0, len(slots), BATCH):
            yield [job(slot) for slot in slots[start : start + BATCH]]


def _store(pipeline: Pipeline, outcomes: Outcomes, summary: Summary, secret: str) -> list[SlotKey]:
    actor, stored, hopeless = pipeline.actor(), [], []
    with pipeline.store.writing() as session:
        wanted = Slot.id.in_([job.slot_id for job, _ in outcomes])
        slots = {slot.id: slot for slot in find_slots(session, wanted, lock=True)}
        for job, outcome in outcomes:
            slot = slots.get(job.slot_id)
            if slot is None or slot.state not in UNFILLED or _seed(secret, slot) != job.recipe.seed:
                continue  # another run or an editor got there first, or the backfill was undone
            if isinstance(outcome, Failure) and outcome.crashed:
                summary.blame(slot.game, outcome.reason)
                continue
            if isinstance(outcome, Failure):
                log.warning("Could not make %s: %s", slot.key, outcome.reason)
                summary.failures[slot.key] = outcome.reason
                if slot.pinned and not outcome.bug:
                    hopeless.append(slot.key)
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
    return hopeless


def _seed(secret: str, slot: Slot) -> int:
    return day_seed(secret, slot.series, slot.language, slot.date, slot.attempt)

"""A run of days to study: the stored puzzles, and for other days those that would be generated."""

import datetime as dt
from collections.abc import Iterator

from puzzles.games.making import Checked
from puzzles.pipeline.batches import Failure, Job, on_processes
from puzzles.pipeline.context import Pipeline
from puzzles.pipeline.fill import BATCH
from puzzles.pipeline.plan import note_uses
from puzzles.pipeline.recipes import DailyRecipes
from puzzles.pipeline.secret import site_secret
from puzzles.store.slots import NEWEST, Span, in_spans, with_revision
from puzzles.store.tables import WAITING, Slot, State


def stored_days(pipeline: Pipeline, span: Span) -> dict[dt.date, Checked]:
    with pipeline.store.reading() as session:
        rows = with_revision(session, NEWEST, in_spans([span]), Slot.state.in_((*WAITING, State.PUBLISHED)))
        return {slot.date: revision.content() for slot, revision in rows}


def generated_days(
    pipeline: Pipeline, span: Span, dates: list[dt.date]
) -> Iterator[tuple[dt.date, Checked | Failure]]:
    """Nothing is stored."""
    source = DailyRecipes(span.series, site_secret(pipeline), pipeline.newsroom(span.series.language))
    with pipeline.store.reading() as session:
        note_uses(session, source.rotation, span.series.language, span.days)

    def job(date: dt.date) -> Job:
        recipe = source.recipe(date)
        if recipe.theme:
            source.rotation.note_use(recipe.theme.id, span.series.id, date)
        return Job(0, 0, recipe)

    batches = ([*map(job, dates[start : start + BATCH])] for start in range(0, len(dates), BATCH))
    results = on_processes(pipeline.settings.workers)(batches, len(dates))
    return zip(dates, (outcome for outcomes in results for _, outcome in outcomes), strict=True)

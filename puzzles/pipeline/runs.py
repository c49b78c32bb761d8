"""The three runs: nightly, release and backfill. Flows and commands both call these."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from puzzles.dates import Days
from puzzles.errors import InputError, OutageError
from puzzles.monitoring.alerts import alert_after_run, alert_stopped_run
from puzzles.pipeline.backfills import fill_until_stopped
from puzzles.pipeline.batches import RunBatches, on_processes
from puzzles.pipeline.clocks import WrongClockError, check_clock
from puzzles.pipeline.cluster import on_cluster
from puzzles.pipeline.context import Pipeline
from puzzles.pipeline.deliveries import Deliveries
from puzzles.pipeline.early_publishing import publishing_meanwhile
from puzzles.pipeline.fill import fill
from puzzles.pipeline.plan import stock_spans
from puzzles.pipeline.release import release
from puzzles.pipeline.secret import notice_changed_secret
from puzzles.pipeline.summary import RELEASED, BehindError, RunFailedError, Summary
from puzzles.rendering.site import Site
from puzzles.settings import Settings
from puzzles.settings.model import known_language
from puzzles.settings.publication_checks import publication_notices
from puzzles.store.queries import remember, upsert
from puzzles.store.slots import Span
from puzzles.store.starts import changed_days, note_days
from puzzles.store.tables import LastRun


def directly(name: str, step: Callable[[], None]) -> None:
    step()


class Runner(NamedTuple):
    """How a run's parts are carried out. Prefect makes a task of each step, with retries."""

    step: Callable[[str, Callable[[], None]], None] = directly
    batches: RunBatches | None = None


DIRECT = Runner()


def run_nightly(pipeline: Pipeline, runner: Runner = DIRECT) -> Summary:
    """Release what is due, and fill every empty slot from the start date to `days_ahead`."""
    with _run(pipeline, "nightly", runner) as (summary, deliver):

        def release_today() -> None:
            stock_spans(pipeline)  # a new series starts today
            release(pipeline, summary, deliver=deliver)
            deliver()

        runner.step("release", release_today)
        try:
            runner.step("fill", lambda: fill(pipeline, stock_spans(pipeline), summary, runner.batches))
        except OutageError as error:  # what was made may go out all the same
            summary.outage = str(error)
        runner.step("release", lambda: release(pipeline, summary, deliver=deliver))
    return summary


def run_release(pipeline: Pipeline, runner: Runner = DIRECT) -> Summary:
    """Publish what is due and not yet out."""
    with _run(pipeline, "release", runner) as (summary, deliver):
        runner.step("release", lambda: release(pipeline, summary, deliver=deliver))
    return summary


def run_backfill(pipeline: Pipeline, spans: list[Span], runner: Runner = DIRECT) -> Summary:
    """Fill these days, and release what is due. Today can be a gap only when it is among them."""

    def today() -> list[Span]:
        """Asked for after the fill, which may run past midnight."""
        dated = ((series, pipeline.today(series.language), days) for series, days in spans)
        return [Span(series, Days(date, date)) for series, date, days in dated if date in days]

    scheduler = pipeline.settings.dask_scheduler
    run = runner.batches or (on_cluster(scheduler) if scheduler else on_processes(pipeline.settings.workers))
    with _run(pipeline, "backfill", runner) as (summary, deliver):
        batches = publishing_meanwhile(run, pipeline, summary, deliver)
        runner.step("fill", lambda: fill_until_stopped(pipeline, spans, summary, batches))
        if not summary.stopped:
            runner.step("release", lambda: release(pipeline, summary, today(), deliver))
    return summary


def backfill_spans(
    settings: Settings, days: Days, languages: Collection[str] = (), games: Collection[str] = ()
) -> list[Span]:
    """The scheduled series of these languages and games, or of all, over the days."""
    languages, games = [*map(known_language, languages)], [*map(settings.known_series, games)]
    spans = [
        Span(series, days)
        for series in settings.scheduled
        if series.language in (languages or [series.language]) and series.id in (games or [series.id])
    ]
    found = {name for series, _ in spans for name in (series.language, series.id)}
    found |= {name for name in games if settings.game_of(name) in settings.broken_games}
    if absent := sorted({*languages, *games} - found - {*settings.broken_languages}):
        raise InputError(f"this site does not publish {' with '.join(absent)}: see `languages` and `games`")
    return spans


def _prepare(pipeline: Pipeline, summary: Summary, deliver: Deliveries) -> None:
    check_clock(pipeline)
    pipeline.require_same_games()
    with pipeline.store.reading() as session:
        changed = changed_days(session, pipeline.settings.scheduled)
    for series in changed:
        with pipeline.store.writing() as session:
            note_days(session, series, pipeline.today(series.language))
    notice_changed_secret(pipeline, summary)
    for line in publication_notices(pipeline.settings):
        summary.notice(line)
    deliver.check()


def _open_places(pipeline: Pipeline) -> None:
    """Wrong settings are refused before any work. One of several sites' templates stops only that site."""
    every = pipeline.settings.every_publication
    for each in every:
        pipeline.bucket_of(each)
        pipeline.standby_of(each)
    if len(every) == 1:
        Site(every[0].site)


def _finish(pipeline: Pipeline, deliver: Deliveries, runner: Runner) -> None:
    every = pipeline.settings.every_publication
    has_standby = any(each.standby_url for each in every)
    if len(every) > 1:  # the standbys do not wait for a bucket that hangs, nor for its retries
        runner.step("upload", deliver.start_all)
        if has_standby:
            runner.step("standby", deliver.stock_standby)
        runner.step("finish", lambda: deliver.finish(after_all=True))
        return
    try:
        runner.step("upload", deliver.finish)
    finally:
        if has_standby:  # above all when the site could not be reached
            runner.step("standby", deliver.stock_standby)


@contextmanager
def _run(pipeline: Pipeline, kind: str, runner: Runner) -> Iterator[tuple[Summary, Deliveries]]:
    """End with the upload, the standby and a record of the run. Raises RunFailedError on a problem."""
    settings = pipeline.settings
    summary = Summary(kind, broken=[*settings.broken_games.values(), *settings.broken_languages.values()])
    try:
        _open_places(pipeline)
    except InputError as error:
        alert_stopped_run(pipeline, kind, str(error))
        raise
    deliver = Deliveries(pipeline, summary)
    try:
        try:
            runner.step("prepare", lambda: _prepare(pipeline, summary, deliver))
            yield summary, deliver
            _finish(pipeline, deliver, runner)
        except Exception:
            deliver.end()
            raise
    except BehindError as error:
        summary.behind = error.behind
    except (OutageError, WrongClockError) as error:
        summary.outage = str(error)
    except OSError as error:  # as from a lock file or the cache, on a full disk
        summary.outage = f"this machine failed: {error}"
    except Exception as error:
        summary.outage = str(error) if isinstance(error, InputError) else f"crashed: {type(error).__name__}"
        _record(pipeline, summary)
        raise
    _record(pipeline, summary)
    if not summary.ok:
        raise RunFailedError(summary)


def _record(pipeline: Pipeline, summary: Summary) -> None:
    alert_after_run(pipeline, summary)
    text = "\n".join([summary.headline(), *summary.problems()])
    row = {"kind": summary.kind, "finished_at": pipeline.clock(), "ok": summary.ok, "summary": text}
    with suppress(OutageError), pipeline.store.writing() as session:
        upsert(session, LastRun, [row])
        if not (summary.outage or summary.behind) and summary.kind != "backfill":
            remember(session, RELEASED, pipeline.clock().isoformat())

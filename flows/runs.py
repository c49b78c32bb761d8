"""The nightly, release and backfill flows. Each step of a run is a task, with retries."""

import datetime as dt
from collections.abc import Callable
from contextlib import nullcontext, suppress
from contextvars import ContextVar
from typing import Any

import httpx
from prefect import State, flow, get_run_logger, task
from prefect.artifacts import create_markdown_artifact
from prefect.cache_policies import NO_CACHE
from prefect.context import FlowRunContext

from flows.artifact import summary_markdown
from flows.leftovers import cancel_missed_runs
from flows.progress import shown_in_prefect
from puzzles.dates import Days
from puzzles.errors import OutageError
from puzzles.monitoring.alerts import alert_stopped_run, settings_for_run
from puzzles.pipeline.context import Pipeline, Progress, no_progress
from puzzles.pipeline.runs import Runner, backfill_spans, run_backfill, run_nightly, run_release
from puzzles.pipeline.summary import RunFailedError, Summary
from puzzles.redaction import redacting_errors
from puzzles.settings.load import alert_settings

RETRY_DELAYS = [5.0, 30.0, 120.0]

progress: ContextVar[Progress] = ContextVar("progress", default=no_progress)
"""Set by a caller that has a terminal. It is no parameter, since Prefect stores and shows those."""


def _after_an_outage(_task: Any, _run: Any, state: State[Any]) -> bool:
    """Bad settings and gaps would only fail again."""
    return isinstance(state.result(raise_on_failure=False), OutageError)


@task(
    task_run_name="{name}",
    retries=len(RETRY_DELAYS),
    retry_delay_seconds=RETRY_DELAYS,
    retry_condition_fn=_after_an_outage,
    cache_policy=NO_CACHE,
    persist_result=False,
)
def step(name: str, work: Callable[[], None]) -> None:
    with redacting_errors():  # Prefect stores the message
        work()


def _alert_crash(flow: Any, flow_run: Any, state: State[Any]) -> None:
    """The worker calls this when a run's process has died."""
    alert_stopped_run(Pipeline(alert_settings()), flow.name, f"its process was stopped: {state.message}")


def _carry_out(kind: str, run: Callable[[Pipeline, Runner], Summary], workers: int | None = None) -> Summary:
    settings = settings_for_run(kind).with_workers(workers)
    showing = shown_in_prefect if kind == "backfill" else nullcontext
    with showing(progress.get()) as shown, Pipeline(settings, progress=shown) as pipeline:
        try:
            return _reported(run(pipeline, Runner(step)))
        except RunFailedError as error:
            _reported(error.summary)
            raise


def _stand_in_for_missed_runs() -> None:
    """Or a day without a worker would be followed by 96 releases."""
    context = FlowRunContext.get()
    if context and context.flow_run and context.flow_run.deployment_id and context.flow_run.start_time:
        with suppress(httpx.HTTPError):
            cancel_missed_runs(context.flow_run.deployment_id, context.flow_run.start_time)


def _reported(summary: Summary) -> Summary:
    get_run_logger().info(summary.headline())
    create_markdown_artifact(summary_markdown(summary), f"{summary.kind}-summary", summary.headline())
    return summary


@flow(name="nightly", persist_result=False, on_crashed=[_alert_crash])
def nightly() -> Summary:
    """Fill every empty slot from the start date to the days ahead, and release what is due."""
    return _carry_out("nightly", run_nightly)


@flow(name="release", persist_result=False, on_crashed=[_alert_crash])
def release() -> Summary:
    """Publish what is due and not yet out."""
    try:
        return _carry_out("release", run_release)
    finally:
        _stand_in_for_missed_runs()


@flow(name="backfill", persist_result=False, on_crashed=[_alert_crash])
def backfill(
    first: dt.date,
    last: dt.date,
    languages: list[str] | None = None,
    games: list[str] | None = None,
    workers: int | None = None,
) -> Summary:
    """Fill a range, both ends included, and release what is due. It overwrites nothing."""

    def run(pipeline: Pipeline, runner: Runner) -> Summary:
        spans = backfill_spans(pipeline.settings, Days.asked(first, last), languages or (), games or ())
        return run_backfill(pipeline, spans, runner)

    return _carry_out("backfill", run, workers)

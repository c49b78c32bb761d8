"""What commands share: the pipeline that the settings describe."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from puzzles.cli.terminal import progress_bars
from puzzles.errors import InputError
from puzzles.monitoring.alerts import settings_for_run
from puzzles.pipeline.context import Pipeline
from puzzles.pipeline.standby import refresh_standby
from puzzles.pipeline.summary import BehindError, Summary
from puzzles.settings import load_settings


@contextmanager
def open_pipeline(workers: int | None = None, run: str = "") -> Iterator[Pipeline]:
    """`run` names a run that may be unattended, so that the webhook hears of settings that stop it."""
    settings = (settings_for_run(run) if run else load_settings()).with_workers(workers)
    with progress_bars() as progress, Pipeline(settings, progress=progress) as pipeline:
        yield pipeline


def print_summary(summary: Summary) -> None:
    print(summary.headline(), *summary.notices, sep="\n")


def split_names(given: tuple[str, ...]) -> list[str]:
    """A flag may be repeated, or hold names with commas between."""
    return [name.strip() for name in ",".join(given).split(",") if name.strip()]


def is_attended() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty() and sys.stderr.isatty()


def confirm(question: str) -> None:
    """Raises InputError unless someone at the terminal agrees. Ask before any progress bar shows."""
    if not is_attended():
        raise InputError(f"{question} Nothing was done: add --yes to go ahead")
    print(f"{question} Go ahead? [y/N] ", end="", file=sys.stderr, flush=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise InputError("nothing was done")


@contextmanager
def despite_sites_behind(pipeline: Pipeline, summary: Summary | None = None) -> Iterator[None]:
    """When some of several sites fail, the change is made all the same, and so the standbys must have it."""
    try:
        yield
    except BehindError:
        if summary:
            print_summary(summary)
        print("The change is stored, and the next release takes it to the sites that are behind.")
        update_standby(pipeline)
        raise


def update_standby(pipeline: Pipeline) -> None:
    if warning := refresh_standby(pipeline):
        print("puzzles:", warning, file=sys.stderr)

"""`nightly`, `release`, `backfill` and `render`."""

import os
import shlex
import shutil
import sys
from collections.abc import Callable
from typing import Annotated, Any

from cyclopts import Parameter

from puzzles.cli.review import login_name
from puzzles.cli.terminal import print_table, progress_bars
from puzzles.cli.wiring import (
    confirm,
    despite_sites_behind,
    is_attended,
    open_pipeline,
    print_summary,
    split_names,
    update_standby,
)
from puzzles.dates import Days, parse_date
from puzzles.errors import InputError, OutageError
from puzzles.monitoring.alerts import alert_stopped_run
from puzzles.monitoring.status import read_status
from puzzles.pipeline.backfills import count_backfill, preview_undo, stop_backfills, undo_backfill
from puzzles.pipeline.clocks import check_clock
from puzzles.pipeline.context import Pipeline
from puzzles.pipeline.forecast import preview_release
from puzzles.pipeline.runs import backfill_spans, run_backfill, run_nightly, run_release
from puzzles.pipeline.summary import RunFailedError, Summary
from puzzles.pipeline.upload import render_again
from puzzles.settings import load_settings
from puzzles.store.slots import Span
from puzzles.text import counted

ASKED_ABOVE = 500
"""A backfill of more puzzles than this asks first, when someone is there to answer."""

CatchUp = Annotated[
    bool, Parameter(help="Go on though the clock has jumped over 60 days since the last run.")
]


def nightly(*, catch_up: CatchUp = False) -> None:
    """Stock the days ahead, and publish what is due.

    It migrates the database, releases, and fills every empty slot from the start date on.
    A second run does nothing. It exits with 1 when a puzzle failed or today has a gap.

    **Examples**

    ```
    puzzles nightly
    PUZZLES_LANGUAGES=en,sv PUZZLES_DAYS_AHEAD=30 puzzles nightly
    ```
    """
    with open_pipeline(run="nightly") as pipeline:
        summary = _carry_out(pipeline, "nightly", run_nightly, catch_up=catch_up)
        series = read_status(pipeline).series
    print_summary(summary)
    for site in pipeline.settings.every_publication:
        if out := [s for s in series if s.state == "published" and site.carries(s.language, s.series)]:
            games, languages = dict.fromkeys(s.series for s in out), dict.fromkeys(s.language for s in out)
            print(
                site.told(
                    f"Today, {max(s.today for s in out)}: {', '.join(games)} in {', '.join(languages)}."
                )
            )
    print(f"In stock: the next {counted(min((s.stocked_days for s in series), default=0), 'day')}.")
    program = "puzzles" if shutil.which("puzzles") else shlex.join([_short(sys.executable), "-m", "puzzles"])
    if len(every := pipeline.settings.every_publication) > 1:
        print(*(f"The site of {each.name} is in {_short(each.bucket)}." for each in every), sep="\n")
        print(f"To play them, run `{program} serve`. The first is at http://127.0.0.1:8000/")
        return
    print(f"The site is in {_short(every[0].bucket)}. To play it, run `{program} serve`")
    print("and open http://127.0.0.1:8000/")


def release(*, dry_run: bool = False, catch_up: CatchUp = False) -> None:
    """Publish what is due and not yet out.

    **Examples**

    ```
    puzzles release
    puzzles release --dry-run
    PUZZLES_PUBLISH_URL=s3://my-bucket/games puzzles release
    ```

    Parameters
    ----------
    dry_run
        Say what would be published, replaced and borrowed, and change nothing.
    """
    if dry_run:
        with open_pipeline() as pipeline:
            print(*preview_release(pipeline).lines() or ["Nothing is due."], sep="\n")
        return
    with open_pipeline(run="release") as pipeline:
        summary = _carry_out(pipeline, "release", run_release, catch_up=catch_up)
    print_summary(summary)


def backfill(
    *,
    first: Annotated[str | None, Parameter(name="--from")] = None,
    last: Annotated[str | None, Parameter(name="--to")] = None,
    lang: tuple[str, ...] = (),
    game: tuple[str, ...] = (),
    dry_run: bool = False,
    workers: int | None = None,
    yes: bool = False,
    stop: bool = False,
    undo: bool = False,
    catch_up: CatchUp = False,
) -> None:
    """Fill a range of dates, and publish what is due. It overwrites nothing.

    **Examples**

    ```
    puzzles backfill --from 2026-01-01 --to yesterday
    puzzles backfill --from 2027-01-01 --to 2027-12-31 --lang de,sv --game strands --dry-run
    puzzles backfill --stop
    puzzles backfill --from 2016-01-01 --to 2025-12-31 --undo
    ```

    Parameters
    ----------
    first
        The first date, as YYYY-MM-DD.
    last
        The last date, which is included. A range has at most 4,000 days.
    lang
        Only these languages.
    game
        Only these games.
    dry_run
        Say what is missing, and store nothing.
    workers
        Processes that generate. One for each core by default.
    yes
        Do not ask. In a terminal it asks before making over 500 puzzles. An undo always needs an answer.
    stop
        Stop the backfills under way, wherever they run: all of them, or those in the range.
    undo
        Take away the range's puzzles and gaps. The daily run's days and editors' work stay.
    """
    languages, games = split_names(lang), split_names(game)
    if stop and (undo or dry_run):
        raise InputError(
            "--stop goes with neither --undo, which stops the range's backfill too, nor --dry-run"
        )
    with Pipeline(load_settings()) as pipeline:  # with no progress bar, which would hide a question
        if stop and not (first or last or languages or games):
            return _stop(pipeline, None)
        if not (first and last):
            raise InputError("give the range with --from and --to, as YYYY-MM-DD")
        today = pipeline.settings.today(pipeline.clock())
        days = Days.asked(parse_date(first, today), parse_date(last, today))
        spans = backfill_spans(pipeline.settings.with_workers(workers), days, languages, games)
        if stop:
            return _stop(pipeline, spans)
        if undo:
            return _undo(pipeline, spans, dry_run, yes)
        if dry_run:
            rows = [
                (span.series.language, span.series.id, count_backfill(pipeline, [span])) for span in spans
            ]
            print_table(("Language", "Game", "Missing"), rows)
            missing = sum(row[2] for row in rows)
            print(f"Would store {missing:,} of {len(days) * len(spans):,} puzzles for {days}.")
            return None
        if is_attended() and not yes and (count := count_backfill(pipeline, spans)) > ASKED_ABOVE:
            confirm(f"This makes {count:,} puzzles for the {len(days):,} days from {days}.")
    with open_pipeline(workers) as pipeline:
        parameters = (days.first, days.last, languages, games, workers)
        summary = _carry_out(
            pipeline,
            "backfill",
            lambda pipeline: run_backfill(pipeline, spans),
            *parameters,
            catch_up=catch_up,
        )
    print_summary(summary)
    return None


def _stop(pipeline: Pipeline, spans: list[Span] | None) -> None:
    stop_backfills(pipeline, spans)
    print("Any backfill under way has been asked to stop after its current batch.")


def _undo(pipeline: Pipeline, spans: list[Span], dry_run: bool, yes: bool) -> None:
    if dry_run:
        print("An undo would do this:", preview_undo(pipeline, spans).sentence(done=False))
        return
    if not yes:
        confirm(preview_undo(pipeline, spans).sentence(done=False))
    with despite_sites_behind(pipeline), progress_bars() as pipeline.progress:
        undoing = undo_backfill(pipeline, spans, pipeline.actor(login_name()))
    print(undoing.sentence())
    update_standby(pipeline)


def render() -> None:
    """Render the published puzzles again, after a change of templates or site settings.

    No puzzle is generated, and only files that differ are uploaded.

    **Examples**

    ```
    puzzles render
    ```
    """
    summary = Summary("render")
    with open_pipeline() as pipeline:
        with despite_sites_behind(pipeline, summary):
            render_again(pipeline, summary)
        print_summary(summary)
        update_standby(pipeline)


def _carry_out(
    pipeline: Pipeline,
    name: str,
    directly: Callable[[Pipeline], Summary],
    *parameters: Any,
    catch_up: bool = False,
) -> Summary:
    """As a Prefect flow when there is a server to report to. A throwaway one would cost 16 s or more."""
    from flows.api import configured_api, running_api

    if catch_up:
        check_clock(pipeline, catch_up=True)
    api = configured_api() or running_api(pipeline.settings.home)
    try:
        return _as_flow(pipeline, api, name, parameters) if api else directly(pipeline)
    except RunFailedError as error:
        print_summary(error.summary)
        raise


def _as_flow(pipeline: Pipeline, api: str, name: str, parameters: tuple[Any, ...]) -> Summary:
    from flows.api import configured_api
    from flows.services import keep_prefect_in

    if not configured_api():
        keep_prefect_in(pipeline.settings.home)
        os.environ["PREFECT_API_URL"] = api
    from flows import terminal

    if not terminal.server_answers():
        cause = "the Prefect API does not answer: start it, or unset PREFECT_API_URL to run without it"
        alert_stopped_run(pipeline, name, cause)
        raise OutageError(cause)
    return terminal.run_flow(name, parameters, pipeline.progress)


def _short(path: str) -> str:
    return path.removeprefix(f"{os.path.realpath('.')}{os.sep}")

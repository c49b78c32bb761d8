"""`nightly`, `release`, `backfill` and `render`."""

import os
import shlex
import shutil
import sys
from collections.abc import Callable
from typing import Annotated, Any

from cyclopts import Parameter

from puzzles.cli.terminal import print_table
from puzzles.cli.wiring import open_pipeline, print_summary, split_names
from puzzles.dates import Days, parse_date
from puzzles.errors import OutageError
from puzzles.monitoring.alerts import alert_stopped_run
from puzzles.monitoring.status import read_status
from puzzles.pipeline.context import Pipeline
from puzzles.pipeline.fill import count_unfilled
from puzzles.pipeline.runs import backfill_spans, run_backfill, run_nightly, run_release
from puzzles.pipeline.summary import RunFailedError, Summary
from puzzles.pipeline.upload import render_again
from puzzles.text import counted


def nightly() -> None:
    """Stock the days ahead, and publish what is due.

    It migrates the database, fills every empty slot from the start date on, and releases.
    A second run does nothing. It exits with 1 when a puzzle failed or today has a gap.

    **Examples**

    ```
    puzzles nightly
    PUZZLES_LANGUAGES=en,sv PUZZLES_DAYS_AHEAD=30 puzzles nightly
    ```
    """
    with open_pipeline(run="nightly") as pipeline:
        summary = _carry_out(pipeline, "nightly", run_nightly)
        series = read_status(pipeline).series
    print_summary(summary)
    if out := [each for each in series if each.state == "published"]:
        games, languages = dict.fromkeys(s.series for s in out), dict.fromkeys(s.language for s in out)
        print(f"Today, {max(s.today for s in out)}: {', '.join(games)} in {', '.join(languages)}.")
    print(f"In stock: the next {counted(min((s.stocked_days for s in series), default=0), 'day')}.")
    program = "puzzles" if shutil.which("puzzles") else shlex.join([_short(sys.executable), "-m", "puzzles"])
    print(f"The site is in {_short(pipeline.settings.bucket)}. To play it, run `{program} serve`")
    print("and open http://127.0.0.1:8000/")


def release() -> None:
    """Publish what is due and not yet out.

    **Examples**

    ```
    puzzles release
    PUZZLES_PUBLISH_URL=s3://my-bucket/games puzzles release
    ```
    """
    with open_pipeline(run="release") as pipeline:
        summary = _carry_out(pipeline, "release", run_release)
    print_summary(summary)


def backfill(
    *,
    first: Annotated[str, Parameter(name="--from")],
    last: Annotated[str, Parameter(name="--to")],
    lang: tuple[str, ...] = (),
    game: tuple[str, ...] = (),
    dry_run: bool = False,
    workers: int | None = None,
) -> None:
    """Fill a range of dates, and publish what is due. It overwrites nothing.

    **Examples**

    ```
    puzzles backfill --from 2026-01-01 --to yesterday
    puzzles backfill --from 2027-01-01 --to 2027-12-31 --lang de,sv --game strands --dry-run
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
    """
    languages, games = split_names(lang), split_names(game)
    with open_pipeline(workers) as pipeline:
        today = pipeline.settings.today(pipeline.clock())
        days = Days.asked(parse_date(first, today), parse_date(last, today))
        spans = backfill_spans(pipeline.settings, days, languages, games)
        if dry_run:
            rows = [(span.series.language, span.series.id, count_unfilled(pipeline, span)) for span in spans]
            print_table(("Language", "Game", "Missing"), rows)
            missing = sum(row[2] for row in rows)
            print(f"Would store {missing:,} of {len(days) * len(spans):,} puzzles for {days}.")
            return
        parameters = (days.first, days.last, languages, games, workers)
        summary = _carry_out(
            pipeline, "backfill", lambda pipeline: run_backfill(pipeline, spans), *parameters
        )
    print_summary(summary)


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
        render_again(pipeline, summary)
    print_summary(summary)


def _carry_out(
    pipeline: Pipeline, name: str, directly: Callable[[Pipeline], Summary], *parameters: Any
) -> Summary:
    """As a Prefect flow when there is a server to report to. A throwaway one would cost 16 s or more."""
    from flows.api import configured_api, running_api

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

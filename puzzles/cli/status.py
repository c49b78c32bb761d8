"""`status` and `verify`."""

import datetime as dt
from collections.abc import Sequence
from contextlib import suppress

from puzzles.cli.terminal import print_table
from puzzles.cli.wiring import open_pipeline, print_summary, update_standby
from puzzles.errors import InputError
from puzzles.monitoring import verify as verifying
from puzzles.monitoring.alerts import alert_without_database
from puzzles.monitoring.prometheus import metrics
from puzzles.monitoring.status import PublicationStatus, Status, read_status
from puzzles.pipeline.summary import BehindError, Summary
from puzzles.text import counted


def status(*, json: bool = False, prometheus: bool = False) -> int:
    """Show the days of approved stock, the gaps and the last runs.

    It exits with 1 when a day has been released before its date.

    **Examples**

    ```
    puzzles status
    puzzles status --json | jq '.series[] | select(.approved_days < 3)'
    puzzles status --prometheus > puzzles.prom
    ```

    Parameters
    ----------
    json
        Print JSON, with every date.
    prometheus
        Print gauges in Prometheus's text format, and exit with 0 whatever they say.
    """
    if json and prometheus:
        raise InputError("give either --json or --prometheus")
    with open_pipeline() as pipeline:
        found = read_status(pipeline)
    if prometheus:
        print(*metrics(found, pipeline.clock()), sep="\n")
        return 0
    if json:
        print(found.model_dump_json(indent=2))
    else:
        _print_status(found)
    return int(any(series.early for series in found.series))


def _print_status(found: Status) -> None:
    print_table(
        ("Language", "Game", "Review", "Today", "Approved days", "Stocked days", "Gaps", "Awaiting review"),
        (
            (
                s.language,
                s.series,
                s.review,
                "day off" if s.day_off and s.state == "empty" else s.state,
                s.approved_days,
                s.stocked_days,
                *map(_few, (s.gaps, s.awaiting_review)),
            )
            for s in found.series
        ),
    )
    print()
    if found.publications:
        rows = (
            (p.name, p.publish_url, ", ".join(p.languages), ", ".join(p.series), _standing(p))
            for p in found.publications
        )
        print_table(("Publication", "Address", "Languages", "Series", "Site"), rows)
        print()
    for line in (*(f"{p.name}: {p.failure}" for p in found.publications if p.failure), *found.notices):
        print(line)
    if early := [date for series in found.series for date in series.early]:
        print(
            f"Released early, for future dates up to {max(early)}: {len(early):,}. Run `puzzles take-back`."
        )
    if late := found.pending_uploads + sum(len(series.overdue) for series in found.series):
        where = "every site" if found.publications[1:] else "the site"
        print(f"Due, but not on {where}: {late:,}. Run `puzzles release`.")
    for run in found.last_runs:
        outcome = "ok" if run.ok else "FAILED"
        print(f"Last {run.kind}, {run.finished_at:%Y-%m-%d %H:%M} UTC, {outcome}: {run.summary}")
    if not found.last_runs:
        print("No run yet. Start with `puzzles nightly`.")


def _standing(publication: PublicationStatus) -> str:
    if publication.behind:
        return f"behind by {publication.pending_uploads:,}"
    return "not reached" if publication.failure or not publication.reached_at else "up to date"


def verify(
    *, repair: bool = False, url: str | None = None, grace: int = 20, publication: str | None = None
) -> int:
    """Compare the bucket with the database. Exits with 1 on a difference.

    **Examples**

    ```
    puzzles verify
    puzzles verify --repair
    puzzles verify --publication bugle
    PUZZLES_TIMEZONE=Europe/Stockholm puzzles verify --url https://example.com/puzzles/
    ```

    Parameters
    ----------
    repair
        Write again what is missing or changed, down to rebuilding an empty bucket.
    url
        Check today's puzzles on this public site instead. It needs neither Prefect nor the database.
    grace
        With --url, the minutes after midnight in which yesterday's puzzles will do.
    publication
        Only this publication's site. With --url, it defaults to the one with that `site.url`.
    """
    if url is not None:
        if repair:
            raise InputError("--url only looks: run `puzzles verify --repair` where the database is")
        return _verify_site(url, grace, publication)
    with open_pipeline() as pipeline:
        differences = verifying.verify(pipeline, publication)
        if differences and repair:
            summary = Summary("repair")
            with suppress(BehindError):  # the second look names those sites
                verifying.repair(pipeline, differences, summary)
            print(f"Found {counted(len(differences), 'difference')}.")
            print_summary(summary)
            update_standby(pipeline)
            differences = verifying.verify(pipeline, publication)
    for difference in differences:
        print(difference)
    if any(difference.kind == "early" for difference in differences):
        print("The site shows future dates. Run `puzzles take-back`.")
    settings = pipeline.settings
    checked = [settings.publication(publication)] if publication else settings.every_publication
    for each in checked:
        if not any(difference.publication == each.name for difference in differences):
            print(each.told("The bucket matches the database."))
    if differences:
        print(f"{counted(len(differences), 'difference')}.")
    return 1 if differences else 0


def _verify_site(url: str, grace: int, publication: str | None) -> int:
    from puzzles.monitoring.public_site import Monitor  # httpx is slow to import

    with open_pipeline() as pipeline:
        monitor = Monitor(url, pipeline.settings, pipeline.clock(), grace, publication)
        problems = monitor.problems()
        site = f"site {monitor.label}".strip()  # each is a subject of its own, so that one mends no other
        alert_without_database(
            pipeline, f"the {site}", {line: f"The {site} is amiss, {line}" for line in problems}
        )
    if problems:
        print(*problems, f"{counted(len(problems), 'problem')}.", sep="\n")
        return 1
    print(f"Today is up at {monitor.url}: {counted(monitor.checked, 'puzzle')}.")
    return 0


def _few(dates: Sequence[dt.date]) -> str:
    if len(dates) > 2:
        return f"{len(dates)}, to {dates[-1]}"
    return ", ".join(map(str, dates)) or "none"

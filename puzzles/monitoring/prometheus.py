"""The status as gauges, in Prometheus's text format."""

import datetime as dt
from collections.abc import Callable, Iterable, Iterator

from puzzles.monitoring.status import PublicationStatus, SeriesStatus, Status
from puzzles.store.tables import State

BY_SERIES: dict[str, tuple[str, Callable[[SeriesStatus], int]]] = {
    "stocked_days": ("Days in a row after today that have a puzzle.", lambda s: s.stocked_days),
    "approved_days": ("Days in a row after today that have an approved puzzle.", lambda s: s.approved_days),
    "today_published": (
        "1 when today's puzzle has been released, and on a day off.",
        lambda s: s.state is State.PUBLISHED or s.day_off,
    ),
    "gaps": ("Days up to today with no puzzle that may go out.", lambda s: len(s.gaps)),
    "overdue": ("Days up to today that wait only for a release.", lambda s: len(s.overdue)),
    "awaiting_review": ("Days up to today that wait for an editor.", lambda s: len(s.awaiting_review)),
    "early": ("Days after today that have been released.", lambda s: len(s.early)),
}
BY_PUBLICATION: dict[str, tuple[str, Callable[[PublicationStatus], float]]] = {
    "pending_uploads": ("Changes that are not yet on its site.", lambda p: p.pending_uploads),
    "up": ("1 unless its last upload failed.", lambda p: p.failure is None),
    "reached_timestamp_seconds": (
        "When its site was last up to date, or 0.",
        lambda p: p.reached_at.timestamp() if p.reached_at else 0,
    ),
}


def metrics(status: Status, now: dt.datetime) -> Iterator[str]:
    """The labels are codes and ids, which need no escaping."""
    for name, (meaning, value_of) in BY_SERIES.items():
        samples = ((f'{{language="{s.language}",series="{s.series}"}}', value_of(s)) for s in status.series)
        yield from _gauge(name, meaning, samples)
    yield from _gauge(
        "pending_uploads", "Changes that are not yet on the site.", [("", status.pending_uploads)]
    )
    for name, (meaning, value_for) in BY_PUBLICATION.items() if status.publications else ():
        by_name = ((f'{{publication="{p.name}"}}', value_for(p)) for p in status.publications)
        yield from _gauge(f"publication_{name}", meaning, by_name)
    runs = [(f'{{kind="{run.kind}"}}', run.ok) for run in status.last_runs]
    yield from _gauge("last_run_ok", "1 when the last run of a kind succeeded.", runs)
    if at := status.released_at:
        what = "the last release that reached the site."
        yield from _gauge(
            "last_release_age_seconds", f"Time since {what}", [("", (now - at).total_seconds())]
        )
        yield from _gauge("last_release_timestamp_seconds", f"The end of {what}", [("", at.timestamp())])


def _gauge(name: str, meaning: str, samples: Iterable[tuple[str, float]]) -> Iterator[str]:
    yield f"# HELP puzzles_{name} {meaning}"
    yield f"# TYPE puzzles_{name} gauge"
    yield from (f"puzzles_{name}{labels} {int(value)}" for labels, value in samples)

"""Tell the webhook of failed runs, gaps and low stock: once, and again each day that they last."""

import datetime as dt
import logging
from collections.abc import Iterator, Mapping
from contextlib import suppress

from puzzles.errors import InputError, PuzzlesError
from puzzles.monitoring.alert_memory import AlertMemory, Sent
from puzzles.monitoring.status import SeriesStatus, read_status
from puzzles.monitoring.webhook import post
from puzzles.pipeline.context import Pipeline
from puzzles.pipeline.secret import CHANGED
from puzzles.pipeline.summary import Summary
from puzzles.redaction import redacted
from puzzles.settings import Settings, load_settings
from puzzles.settings.load import alert_settings
from puzzles.store.database import Store
from puzzles.store.slots import start_dates
from puzzles.text import counted

REMINDER = dt.timedelta(hours=24)
STOCK = "stock"

Findings = Mapping[str, Mapping[str, str]]
"""For each subject that was looked at, the line to say on each topic that is amiss."""

log = logging.getLogger(__name__)


def alert_after_run(pipeline: Pipeline, summary: Summary) -> None:
    """It never raises: an alert that cannot be sent must not fail the run."""
    if not pipeline.settings.webhook_url:
        return
    try:
        findings, store = {summary.kind: dict(_run_troubles(summary))}, None
        if not summary.outage:  # or the run may not have got as far as the sites
            findings |= _site_troubles(pipeline.settings, summary)
        with suppress(PuzzlesError):  # the database may be what failed
            findings[STOCK], store = dict(_stock_troubles(pipeline)), pipeline.store
        _send(pipeline, findings, store, [CHANGED] if CHANGED in summary.notices else [])
    except Exception:
        log.exception("Could not send alerts")


def alert_without_database(pipeline: Pipeline, subject: str, troubles: Mapping[str, str]) -> None:
    _send(pipeline, {subject: troubles}, None, [])


def alert_stopped_run(pipeline: Pipeline, kind: str, cause: str) -> None:
    """For a run that could not start, or was killed, and so cannot speak for itself."""
    alert_without_database(pipeline, kind, dict(_run_troubles(Summary(kind, outage=cause))))


def settings_for_run(kind: str) -> Settings:
    """A slip in the settings stops every run, so it is an alert too."""
    try:
        return load_settings()
    except InputError as error:
        alert_stopped_run(Pipeline(alert_settings()), kind, str(error))
        raise


def _run_troubles(summary: Summary) -> Iterator[tuple[str, str]]:
    if summary.outage:
        yield "outage", f"The {summary.kind} run failed: {summary.outage}"
    yield from ((f"broken {number}", line) for number, line in enumerate(summary.broken))
    if summary.failures:
        key, why = min(summary.failures.items())
        puzzles = counted(len(summary.failures), "puzzle")
        yield "failures", f"The {summary.kind} run failed to make {puzzles}, first {key}: {why}"


def _site_troubles(settings: Settings, summary: Summary) -> dict[str, dict[str, str]]:
    """Each site is a subject of its own, whichever kind of run finds it down or mended."""
    return {
        f"publishing to {name}": {"behind": redacted(summary.behind[name])} if name in summary.behind else {}
        for name in settings.publications
    }


def _stock_troubles(pipeline: Pipeline) -> Iterator[tuple[str, str]]:
    with pipeline.store.reading() as session:
        started = start_dates(session)
    every = read_status(pipeline).series
    for series in every:
        if series.gaps:
            slot = f"{series.series} {series.language} {series.gaps[-1]}"
            earlier = f", nor on {counted(len(series.gaps) - 1, 'earlier day')}" if series.gaps[1:] else ""
            yield f"gap {slot}", f"Gap: {slot} has no puzzle that may go out{earlier}"
    for series in every:
        if (series.language, series.series) in started and (line := _low_stock(pipeline.settings, series)):
            yield f"low {series.series} {series.language}", line


def _low_stock(settings: Settings, series: SeriesStatus) -> str | None:
    """Where review is optional, drafts go out by themselves, and so count as stock."""
    name, full = (
        f"{series.series} {series.language}",
        settings.series(series.language, series.series).days_ahead,
    )
    if series.review == "required" and series.approved_days < min(settings.low_stock_days, full):
        return f"Low approved stock: {name} has {counted(series.approved_days, 'day')} approved after today"
    # From midnight to the nightly run, a full stock is a day short.
    if series.stocked_days < min(settings.low_stock_days, full - 1):
        return f"Low stock: {name} has {counted(series.stocked_days, 'day')} made after today"
    return None


def _send(pipeline: Pipeline, findings: Findings, store: Store | None, notices: list[str]) -> None:
    settings, now = pipeline.settings, pipeline.clock()
    if not settings.webhook_url:
        return
    memory = AlertMemory(settings.home, store)
    sent = memory.read().topics
    amiss = {f"{subject}: {topic}": line for subject in findings for topic, line in findings[subject].items()}
    due = [topic for topic in amiss if topic not in sent or now - sent[topic] >= REMINDER]
    over = [topic for topic in sent if _subject(topic) in findings and topic not in amiss]
    mended = sorted({subject for subject in map(_subject, over) if not findings[subject]} - {STOCK})
    lines = [*(amiss[topic] for topic in due), *notices, *(f"Mended: {name} works again" for name in mended)]
    site = settings.publication().site if len(settings.publications) == 1 else settings.site
    if lines and not post(settings.webhook_url.get_secret_value(), [f"{site.name}:", *lines]):
        return
    lasting = {topic: when for topic, when in sent.items() if topic not in over}
    memory.write(Sent(as_of=now, topics=lasting | dict.fromkeys(due, now)))


def _subject(topic: str) -> str:
    return topic.partition(":")[0]

"""How the site stands: stock, gaps and the last runs."""

import datetime as dt
from collections.abc import Iterator

from pydantic import BaseModel

from puzzles.dates import EVER, Days
from puzzles.games.registry import in_order
from puzzles.pipeline.context import Pipeline
from puzzles.pipeline.outlets import Outlet, outlets_of
from puzzles.pipeline.summary import FAILURE, REACHED, RELEASED
from puzzles.settings import Series
from puzzles.settings.publication_checks import publication_notices
from puzzles.store.database import Session
from puzzles.store.logs import last_runs
from puzzles.store.queries import recall
from puzzles.store.sites import ADDRESS, carried_by, site_facts
from puzzles.store.slots import Span, any_of, find_slots, in_spans, missing_dates, start_dates
from puzzles.store.tables import UNFILLED, WAITING, Slot, State
from puzzles.store.uploads import count_pending, waits_for, was_uploaded
from puzzles.text import counted


class SeriesStatus(BaseModel):
    language: str
    series: str
    game: str
    review: str
    today: dt.date
    state: State
    """Of today's slot."""
    day_off: bool = False
    """The series does not run today."""
    approved_days: int
    """The days in a row after today that have an approved puzzle, or are days off."""
    stocked_days: int
    """The same, with drafts counted too."""
    gaps: list[dt.date]
    """Dates from the start to today that have no puzzle, and today when it has none that may go out."""
    overdue: list[dt.date]
    """Dates up to today whose puzzle may go out, and waits only for a release."""
    awaiting_review: list[dt.date]
    """Dates up to today whose draft is held for an editor."""
    early: list[dt.date] = []
    """Dates after today that have been released, as by a wrong clock."""


class RunStatus(BaseModel, from_attributes=True):
    kind: str
    finished_at: dt.datetime
    ok: bool
    summary: str


class PublicationStatus(BaseModel):
    name: str
    publish_url: str
    url: str | None
    """Its public address."""
    languages: list[str]
    series: list[str]
    """Those that its site shows, ended ones included."""
    pending_uploads: int
    """The puzzles that its site does not show as they stand."""
    behind: bool
    failure: str | None
    """Why its last upload failed."""
    reached_at: dt.datetime | None
    """When its site was last brought up to date, or found to be."""


class Status(BaseModel):
    series: list[SeriesStatus]
    pending_uploads: int
    last_runs: list[RunStatus]
    """One of each kind, newest first."""
    released_at: dt.datetime | None = None
    """The end of the last nightly run or release that reached the site, or every site."""
    publications: list[PublicationStatus] = []
    """The declared ones."""
    notices: list[str] = []
    """What in their settings may not be meant."""


def read_status(pipeline: Pipeline) -> Status:
    outlets = outlets_of(pipeline)
    with pipeline.store.reading() as session:
        starts = start_dates(session)
        return Status(
            last_runs=[RunStatus.model_validate(run) for run in last_runs(session)],
            series=[
                _series_status(session, s, pipeline.today(s.language), starts.get((s.language, s.id)))
                for s in pipeline.settings.scheduled
            ],
            pending_uploads=count_pending(session, any_of(outlet.waiting for outlet in outlets)),
            publications=[_publication_status(session, outlet) for outlet in outlets if outlet.name],
            notices=[*publication_notices(pipeline.settings), *_left_sites(session, outlets)],
            released_at=dt.datetime.fromisoformat(at) if (at := recall(session, RELEASED)) else None,
        )


def _publication_status(session: Session, outlet: Outlet) -> PublicationStatus:
    waiting = count_pending(session, outlet.waiting) + outlet.count_gained(session)
    pairs, reached = (outlet.carried | outlet.gained) - outlet.dropped, recall(session, outlet.fact(REACHED))
    return PublicationStatus(
        name=outlet.name,
        publish_url=outlet.publication.bucket,
        url=outlet.publication.site.url,
        languages=sorted({language for language, _ in pairs}),
        series=list(in_order(series for _, series in pairs)),
        pending_uploads=waiting,
        behind=waiting > 0,
        failure=recall(session, outlet.fact(FAILURE)) or None,
        reached_at=dt.datetime.fromisoformat(reached) if reached else None,
    )


def _left_sites(session: Session, outlets: list[Outlet]) -> Iterator[str]:
    """Those that still show what has since been withdrawn or corrected."""
    for key, address in site_facts(session, ADDRESS).items():
        is_left = all(outlet.key != key for outlet in outlets)
        queued = waits_for(key, carried_by(session, key))
        if is_left and (stale := count_pending(session, queued, was_uploaded(key))):
            yield (
                f"The site at {address} is no publication's any more, and still shows "
                f"{counted(stale, 'puzzle')} since corrected or withdrawn: "
                "declare it again, or take it down"
            )


def _series_status(session: Session, series: Series, today: dt.date, start: dt.date | None) -> SeriesStatus:
    of_interest = (Slot.date >= today) | Slot.state.in_((*UNFILLED, *WAITING))
    slots = {slot.date: slot for slot in find_slots(session, in_spans([Span(series, EVER)]), of_interest)}
    due = [slot for slot in slots.values() if slot.date <= today]
    held = [s.date for s in due if s.state is State.DRAFT and (s.needs_editor or series.review == "required")]
    gaps = [slot.date for slot in due if slot.state in UNFILLED] + [date for date in held if date == today]
    if start is not None:
        gaps += missing_dates(session, Span(series, Days(start, today)))

    def days_in_a_row(*states: State) -> int:
        date = series.next_day(today)
        while date in slots and slots[date].state in states:
            date = series.next_day(date)
        return (date - today).days - 1

    return SeriesStatus(
        language=series.language,
        series=series.id,
        game=series.game,
        review=series.review,
        today=today,
        state=slots[today].state if today in slots else State.EMPTY,
        day_off=not series.runs_on(today),
        approved_days=days_in_a_row(State.APPROVED),
        stocked_days=days_in_a_row(*WAITING),
        gaps=sorted(gaps),
        overdue=sorted({slot.date for slot in due if slot.state in WAITING}.difference(held)),
        awaiting_review=sorted(held),
        early=sorted(date for date, slot in slots.items() if date > today and (slot.live or slot.uploaded)),
    )

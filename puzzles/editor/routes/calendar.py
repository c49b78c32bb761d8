"""The calendar: each slot's state, the gaps and the stock."""

from typing import Annotated, NamedTuple

from fastapi import Query, Response

from puzzles.dates import DAY, EVER, Days
from puzzles.editor.access import desk_router
from puzzles.editor.request import CurrentRequest
from puzzles.editor.routes.occasions import country_of
from puzzles.editorial.newsroom import Newsroom
from puzzles.monitoring.status import SeriesStatus, read_status
from puzzles.store.lists import own_occasions
from puzzles.store.slots import Span, count_slots, find_slots, in_spans, start_dates
from puzzles.store.tables import UNFILLED, Slot, SlotKey, State

router = desk_router()
SHOWN = 14


class Square(NamedTuple):
    key: SlotKey
    state: str
    """A slot's state; `gap` where there should be a puzzle by now, and `none` where none is planned."""
    pinned: bool


class Row(NamedTuple):
    status: SeriesStatus
    squares: list[Square]


@router.get("/")
def calendar(request: CurrentRequest, first: Annotated[str, Query(alias="from")] = "yesterday") -> Response:
    start = request.date(first or "yesterday")
    days, status = Days(start, start + (SHOWN - 1) * DAY), read_status(request.pipeline)
    with request.pipeline.store.reading() as session:
        shown = find_slots(session, in_spans([Span(series, days) for series in request.series]))
        slots, starts = {slot.key: slot for slot in shown}, start_dates(session)
        ours = in_spans([Span(series, EVER) for series in request.series])
        drafts = count_slots(session, Slot.state == State.DRAFT, ours)
        newsrooms = [Newsroom(code, own_occasions=own_occasions(session, code)) for code in request.languages]
    statuses, rows = {(each.language, each.series): each for each in status.series}, []
    for series in request.series:
        own = statuses[series.language, series.id]
        stocked = Days(starts.get((own.language, own.series), own.today), own.today + series.days_ahead * DAY)
        keys = (SlotKey(date, series.language, series.id) for date in days)
        rows.append(
            Row(
                own,
                [
                    _square(key, slots.get(key), key.date in stocked and series.runs_on(key.date))
                    for key in keys
                ],
            )
        )
    gaps = [SlotKey(date, own.language, own.series) for own, _ in rows for date in own.gaps]
    return request.page(
        "calendar.html",
        days=days,
        rows=rows,
        occasions={
            each.language: [each.occasions_on(date, country_of(request, each.language)) for date in days]
            for each in newsrooms
        },
        drafts=drafts,
        gaps=sorted(gaps, reverse=True),
        status=status,
        earlier=start - 7 * DAY,
        later=start + 7 * DAY,
    )


def _square(key: SlotKey, slot: Slot | None, is_due: bool) -> Square:
    if slot is None:
        return Square(key, "gap" if is_due else "none", False)
    return Square(key, "gap" if slot.state in UNFILLED else slot.state, slot.pinned)

"""Looking at one slot: its card, its history, its alternatives, and the real player."""

from itertools import islice
from typing import Annotated

from fastapi import HTTPException, Query, Response
from fastapi.responses import HTMLResponse

from puzzles.buckets.files import content_type
from puzzles.dates import DAY, Days
from puzzles.editor.access import desk_router
from puzzles.editor.cards import bench_cards
from puzzles.editor.fields import Number
from puzzles.editor.request import SLOT, CurrentRequest, Key
from puzzles.editor.wording import slot_url
from puzzles.editorial.changes import Change
from puzzles.pipeline.reach import reach_of
from puzzles.store.logs import history
from puzzles.store.slots import NEWEST, find_slots, in_series, with_revision
from puzzles.store.tables import WAITING, Revision, Slot
from puzzles.workbench.bench import Workbench, fingerprint

router = desk_router()
ALTERNATIVES = 3
MOVE_REACH = 60 * DAY


@router.get(SLOT)
def slot_page(request: CurrentRequest, key: Key, revision: Number = None) -> Response:
    bench = Workbench(request.pipeline, key, revision)
    with request.pipeline.store.reading() as session:
        entries = history(session, bench.slot) if bench.slot.id else []
        stored = session.get(Revision, (bench.slot.id, bench.seen)) if bench.current else None
    return request.page(
        "slot.html",
        bench=bench,
        card=bench_cards(bench, [bench.current])[0] if bench.current else None,
        note=stored and stored.note,
        history=entries[::-1],
        reach=reach_of(request.pipeline, bench.slot) if bench.slot.published_at else None,
        restoring=lambda number: Change(restore=number),
        before=key._replace(date=bench.series.next_day(key.date, -DAY)),
        after=key._replace(date=bench.series.next_day(key.date)),
    )


@router.get(f"{SLOT}/card")
def card(request: CurrentRequest, key: Key) -> Response:
    bench = Workbench(request.pipeline, key)
    return request.page("fragments/queued.html", card=bench_cards(bench, [bench.result(Change())])[0])


@router.get(f"{SLOT}/play")
def play(
    request: CurrentRequest, key: Key, revision: Number = None, change: str = "", publication: str = ""
) -> Response:
    bench = Workbench(request.pipeline, key, revision)
    content = bench.result(Change.read(change))
    unsaved = Revision(number=max(bench.seen, 1), **content.model_dump(mode="json"))
    with request.pipeline.store.reading() as session:
        document = request.pipeline.document(session, bench.slot, unsaved)
    logo = slot_url(key, "sponsor.png", revision=bench.seen, change=change)
    look = request.desk.site_of(key, publication)
    return HTMLResponse(look.preview(document, "/player/", sponsor_logo=logo))


@router.get("/cards.css")
def card_styles(request: CurrentRequest) -> Response:
    return Response(request.desk.card_styles, media_type="text/css")


@router.get("/player/{name:path}")
def player_file(request: CurrentRequest, name: str) -> Response:
    if (body := request.desk.player_file(name)) is None:
        raise HTTPException(404, "the player has no such file")
    return Response(body, media_type=content_type(name), headers={"Cache-Control": "private, max-age=86400"})


@router.get(f"{SLOT}/alternatives")
def alternatives(
    request: CurrentRequest, key: Key, skip: Annotated[int, Query(ge=0, le=300)] = 0, same: bool = False
) -> Response:
    """Each board is fetched by itself, so the page is there at once."""
    bench = Workbench(request.pipeline, key)
    return request.page(
        "alternatives.html",
        bench=bench,
        card=bench_cards(bench, [bench.current])[0] if bench.current else None,
        changes=list(islice(bench.alternatives(skip, same), ALTERNATIVES)),
        skip=skip,
        same=same,
    )


@router.get(f"{SLOT}/alternative")
def alternative(request: CurrentRequest, key: Key, revision: Number = None, change: str = "") -> Response:
    bench, wanted = Workbench(request.pipeline, key, revision), Change.read(change)
    [card] = bench_cards(bench, [bench.result(wanted)])
    return request.page(
        "fragments/alternative.html", card=card, change=wanted, mark=fingerprint(card.content)
    )


@router.get(f"{SLOT}/move")
def move_form(request: CurrentRequest, key: Key) -> Response:
    bench, tomorrow = Workbench(request.pipeline, key), request.today(key.language) + DAY
    days = Days(max(tomorrow, key.date - MOVE_REACH), max(tomorrow, key.date) + MOVE_REACH)
    near = in_series(key.language, key.series, days)
    with request.pipeline.store.reading() as session:
        slots = find_slots(session, near)
        waiting = with_revision(session, NEWEST, near, Slot.state.in_(WAITING))
        clues = {
            slot.key: bench.editing.clue(revision.document(slot).parsed()) or "" for slot, revision in waiting
        }
    return request.page(
        "move.html",
        bench=bench,
        card=bench_cards(bench, [bench.result(Change())])[0],
        keys=[key._replace(date=date) for date in days if date != key.date and bench.series.runs_on(date)],
        slots={slot.key: slot for slot in slots},
        clues=clues,
    )

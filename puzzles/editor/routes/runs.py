"""Starting a backfill or a release, watching it, and the log of everything."""

from typing import Annotated

from fastapi import Query, Response

from puzzles.dates import Days
from puzzles.editor.access import desk_router, gate
from puzzles.editor.fields import Text, Texts
from puzzles.editor.request import CurrentRequest
from puzzles.editorial.audit import PIPELINE, POLICY
from puzzles.errors import InputError
from puzzles.monitoring.status import read_status
from puzzles.pipeline.runs import backfill_spans, run_backfill, run_release
from puzzles.store.logs import log_page

router = desk_router()
LOG_PAGE = 100
LAST_ID = 2**31 - 1


@router.get("/runs")
def runs(request: CurrentRequest) -> Response:
    return request.page(
        "runs.html", runs=request.desk.background.recent(), status=read_status(request.pipeline)
    )


@router.get("/runs/progress")
def progress(request: CurrentRequest) -> Response:
    return request.page("fragments/progress.html", runs=request.desk.background.recent())


@router.post("/runs/backfill")
def backfill(
    request: CurrentRequest, first: Text = "", last: Text = "", lang: Texts = (), game: Texts = ()
) -> Response:
    for language in lang:
        request.require(language)
    if not (lang and game):
        raise InputError("tick at least one language and one game")
    days = Days.asked(request.date(first), request.date(last))
    spans = backfill_spans(request.pipeline.settings, days, lang, game)
    games = ", ".join(dict.fromkeys(request.desk.game_title(span.series.id) for span in spans))
    title = f"Backfill {days}: {games} in {', '.join(dict.fromkeys(lang))}"
    request.desk.background.start(title, lambda pipeline: run_backfill(pipeline, spans), request.actor)
    return request.done("/runs", "The backfill has started")


@router.post("/runs/release")
def release(request: CurrentRequest) -> Response:
    """It does only what the schedule would do within a quarter of an hour, so any editor may start it."""
    request.desk.background.start("Release what is due", run_release, request.actor)
    return request.done("/runs", "The release has started")


@router.get("/log")
@gate("admin")
def log(request: CurrentRequest, before: Annotated[int, Query(ge=1, le=LAST_ID)] = LAST_ID) -> Response:
    with request.pipeline.store.reading() as session:
        rows = log_page(session, (PIPELINE, POLICY), before, LOG_PAGE + 1)
    return request.page("log.html", rows=rows[:LOG_PAGE], more=len(rows) > LOG_PAGE)

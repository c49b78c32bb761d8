"""Starting a backfill or a release, watching it, and the log of everything."""

import hashlib
from typing import Annotated

from fastapi import Form, Query, Response

from puzzles.dates import Days
from puzzles.editor.access import desk_router, gate
from puzzles.editor.background import BACKFILL, UNDO, Scope
from puzzles.editor.fields import Text, Texts
from puzzles.editor.request import CurrentRequest, DeskRequest
from puzzles.editorial.audit import PIPELINE, POLICY
from puzzles.editorial.review import ChangedError, RefusedError
from puzzles.errors import InputError
from puzzles.monitoring.status import read_status
from puzzles.pipeline.backfills import count_backfill, preview_undo
from puzzles.pipeline.forecast import ReleasePreview, preview_release
from puzzles.store.logs import log_page
from puzzles.text import counted
from puzzles.words.language import load_language

router = desk_router()
LOG_PAGE = 100
LAST_ID = 2**31 - 1
MOST_UNCONFIRMED = 1_000
Names = Annotated[tuple[str, ...], Query()]


@router.get("/runs")
def runs(request: CurrentRequest) -> Response:
    return request.page(
        "runs.html", runs=request.desk.background.recent(), status=read_status(request.pipeline)
    )


@router.get("/runs/progress")
def progress(request: CurrentRequest) -> Response:
    return request.page("fragments/progress.html", runs=request.desk.background.recent())


@router.get("/runs/backfill")
@gate("editor")
def backfill_forecast(
    request: CurrentRequest, first: str = "", last: str = "", lang: Names = (), game: Names = ()
) -> Response:
    scope, title = _scope(request, BACKFILL, first, last, lang, game)
    count = count_backfill(request.pipeline, scope.spans(request.pipeline))
    days, today = Days(request.date(first), request.date(last)), request.today()
    past = len(Days(days.first, min(days.last, today)))
    lines = [
        f"{title}, {counted(len(days), 'day')}",
        f"It makes {counted(count, 'puzzle')}, and overwrites none",
    ]
    if past:
        lines.append(f"The {counted(past, 'day')} up to today will go on the site, where review is optional")
    warnings = [f"That is a large backfill, which starts in {days.first.year}: check the dates"]
    return request.page(
        "run.html",
        heading="Start a backfill",
        lines=lines,
        warnings=warnings if count > MOST_UNCONFIRMED else [],
        fields=[*_fields(scope), ("count", count)],
        action=f"Make {counted(count, 'puzzle')}" if count else None,
    )


@router.post("/runs/backfill")
def backfill(
    request: CurrentRequest,
    first: Text = "",
    last: Text = "",
    lang: Texts = (),
    game: Texts = (),
    count: Annotated[int, Form(ge=0)] = 0,
) -> Response:
    """`count` is the number of puzzles that the editor has agreed to. A small backfill needs none."""
    scope, title = _scope(request, BACKFILL, first, last, lang, game)
    needed = count_backfill(request.pipeline, scope.spans(request.pipeline))
    if needed > max(count, MOST_UNCONFIRMED):
        raise ChangedError(
            f"this would make {counted(needed, 'puzzle')}: check the dates, and confirm that count"
        )
    in_prefect = request.desk.background.start_backfill(f"Backfill {title}", scope, request.actor)
    return request.done("/runs", f"The backfill has {'been handed to Prefect' if in_prefect else 'started'}")


@router.post("/runs/stop")
def stop(request: CurrentRequest, run: Annotated[int, Form()]) -> Response:
    found = next((each for each in request.desk.background.recent() if each.id == run), None)
    if found is None or found.ok is not None or Scope.of(found).kind != BACKFILL:
        raise ChangedError("that backfill is not running any more")
    for language in Scope.of(found).languages:
        request.require(language)
    request.desk.background.stop_backfill(found, request.actor)
    return request.done("/runs", "The backfill stops after the batch that it is making. What it made is kept")


@router.get("/runs/undo")
@gate("editor")
def undo_forecast(
    request: CurrentRequest, first: str = "", last: str = "", lang: Names = (), game: Names = ()
) -> Response:
    scope, title = _scope(request, UNDO, first, last, lang, game)
    undoing = preview_undo(request.pipeline, scope.spans(request.pipeline))
    lines = [
        title,
        f"It takes {counted(undoing.published, 'published puzzle')} off the site",
        f"It clears {counted(undoing.drafts, 'draft')} and {counted(undoing.empty, 'gap')}",
        f"It keeps {counted(undoing.kept, 'puzzle')} that the daily run made or an editor worked on",
    ]
    return request.page(
        "run.html",
        heading="Undo a backfill",
        lines=lines,
        warnings=["Players lose the published ones at once"] if undoing.published else [],
        fields=[*_fields(scope), ("count", undoing.published)],
        action="Undo this range" if undoing.published or undoing.drafts or undoing.empty else None,
    )


@router.post("/runs/undo")
def undo(
    request: CurrentRequest,
    count: Annotated[int, Form(ge=0)],
    first: Text = "",
    last: Text = "",
    lang: Texts = (),
    game: Texts = (),
) -> Response:
    """`count` is the number of published puzzles that the editor has agreed to take off the site."""
    scope, title = _scope(request, UNDO, first, last, lang, game)
    if (published := preview_undo(request.pipeline, scope.spans(request.pipeline)).published) > count:
        raise ChangedError(f"this would now take {counted(published, 'puzzle')} off the site, not {count:,}")
    request.desk.background.start_undo(f"Undo {title}", scope, request.actor)
    return request.done("/runs", "The undoing has started")


@router.get("/runs/release")
@gate("editor")
def release_forecast(request: CurrentRequest) -> Response:
    preview = preview_release(request.pipeline)
    replaced = sum(loan.sets_aside for loan in preview.borrow)
    warning = (
        f"{counted(replaced, 'draft')} of today would give way. Approve those that you want to go out first"
    )
    return request.page(
        "run.html",
        heading="Release what is due",
        lines=preview.lines() if preview else ["Nothing is due: the site is up to date"],
        warnings=[warning] if replaced else [],
        fields=[("seen", _digest(preview))],
        action="Release now" if preview else None,
    )


@router.post("/runs/release")
def release(request: CurrentRequest, seen: Text = "") -> Response:
    """It does only what the schedule would do within a quarter of an hour, so any editor may start it.

    `seen` names the forecast that the editor read. Without one, no draft may give way to a borrowed puzzle.
    """
    preview = preview_release(request.pipeline)
    if seen and seen != _digest(preview):
        raise ChangedError("what a release would do has changed since you looked")
    if not seen and (keys := [str(loan.key) for loan in preview.borrow if loan.sets_aside]):
        raise RefusedError(f"a release would replace the draft of {keys[0]}: start it from the Runs page")
    request.desk.background.start_release(request.actor)
    return request.done("/runs", "The release has started")


@router.get("/log")
@gate("admin")
def log(request: CurrentRequest, before: Annotated[int, Query(ge=1, le=LAST_ID)] = LAST_ID) -> Response:
    with request.pipeline.store.reading() as session:
        rows = log_page(session, (PIPELINE, POLICY), before, LOG_PAGE + 1)
    return request.page("log.html", rows=rows[:LOG_PAGE], more=len(rows) > LOG_PAGE)


def _scope(
    request: DeskRequest, kind: str, first: str, last: str, lang: tuple[str, ...], game: tuple[str, ...]
) -> tuple[Scope, str]:
    """The range that a form names, with its title."""
    for language in lang:
        request.require(language)
    if not (lang and game):
        raise InputError("tick at least one language and one game")
    days = Days.asked(request.date(first), request.date(last))
    scope = Scope(kind=kind, days=days, languages=[*dict.fromkeys(lang)], games=[*dict.fromkeys(game)])
    games = dict.fromkeys(request.desk.game_title(span.series.id) for span in scope.spans(request.pipeline))
    languages = (load_language(code).name for code in scope.languages)
    return scope, f"{days}: {', '.join(games)} in {', '.join(languages)}"


def _fields(scope: Scope) -> list[tuple[str, object]]:
    days = [("first", scope.days.first), ("last", scope.days.last)] if scope.days else []
    return [*days, *(("lang", code) for code in scope.languages), *(("game", game) for game in scope.games)]


def _digest(preview: ReleasePreview) -> str:
    return hashlib.sha256("\n".join(preview.lines()).encode()).hexdigest()[:16]

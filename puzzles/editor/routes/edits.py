"""The workbench. Changes gather in the page's address, and nothing is stored until they are saved."""

from typing import Annotated, Literal

from fastapi import Form, Response

from puzzles.editor.access import desk_router, gate
from puzzles.editor.cards import bench_cards
from puzzles.editor.fields import Flag, Number, Seen, Text
from puzzles.editor.request import SLOT, CurrentRequest, DeskRequest, Key, Undo
from puzzles.editor.routes.decisions import restoring, uploaded
from puzzles.editor.wording import slot_url
from puzzles.editorial.changes import Change, differences
from puzzles.editorial.review import ChangedError, require_seen
from puzzles.editorial.words import Standing
from puzzles.store.tables import WAITING
from puzzles.workbench import saving
from puzzles.workbench.bench import Workbench, fingerprint

router = desk_router(SLOT)


@router.get("/edit")
@gate("editor")
def workbench(request: CurrentRequest, key: Key, revision: Number = None, change: str = "") -> Response:
    bench, wanted = Workbench(request.pipeline, key, revision), Change.read(change)
    [card] = bench_cards(bench, [bench.result(wanted)])
    hidden, theme = card.editing.hidden_words(card.puzzle), card.content.theme
    return request.page(
        "workbench.html",
        bench=bench,
        card=card,
        change=wanted,
        mark=fingerprint(card.content),
        differences=list(differences(bench.game, bench.current, card.content)) if bench.current else [],
        overtaken=_overtaken(bench),
        hidden=hidden,
        spare=[word for word in theme.words if word not in hidden] if theme else [],
    )


@router.post("/edit/clue")
def try_clue(
    request: CurrentRequest, key: Key, revision: Seen, change: Text = "", clue: Text = ""
) -> Response:
    bench = Workbench(request.pipeline, key, revision)
    return _show(request, bench, bench.reworded(Change.read(change), clue))


@router.post("/edit/words")
def try_words(
    request: CurrentRequest,
    key: Key,
    revision: Seen,
    change: Text = "",
    out: Text = "",
    word: Text = "",
    clue: Text = "",
) -> Response:
    bench = Workbench(request.pipeline, key, revision)
    return _show(request, bench, bench.exchanging(bench.reworded(Change.read(change), clue), out, word))


@router.post("/edit/ruling")
def try_ruling(
    request: CurrentRequest,
    key: Key,
    revision: Seen,
    standing: Annotated[Standing, Form()],
    scope: Annotated[Literal["puzzle", "language"], Form()] = "puzzle",
    change: Text = "",
    word: Text = "",
) -> Response:
    bench = Workbench(request.pipeline, key, revision)
    return _show(request, bench, bench.ruling(Change.read(change), word, standing, scope == "language"))


@router.post("/save")
def save(
    request: CurrentRequest,
    key: Key,
    revision: Seen,
    change: Text = "",
    mark: Text = "",
    approve: Flag = False,
    revive: Flag = False,
    note: Text = "",
    clue: Text = "",
) -> Response:
    bench, title = Workbench(request.pipeline, key, revision), request.desk.slot_title(key)
    wanted = Change.read(change)
    if mark and mark != fingerprint(bench.result(wanted)):
        raise ChangedError("the words or the theme have changed since you saw this board: look again")
    slot = saving.save(bench, bench.reworded(wanted, clue), request.actor, approve, note, revive)
    if slot.published_at:
        return request.done(slot_url(key), f"Corrected {title}{uploaded(request)}")
    undo: Undo | None = restoring(key, revision, slot.revision, bench.slot.state, bench.slot.pinned)
    if bench.slot.state not in WAITING or wanted.language_required or wanted.language_bonus:
        undo = None  # there is nothing to go back to, or more was done than going back would undo
    message = f"Saved {title} as revision {slot.revision}, {slot.state}"
    return request.done(slot_url(key), message, undo, revision=slot.revision)


def _show(request: DeskRequest, bench: Workbench, change: Change) -> Response:
    bench.result(change)  # a refusal belongs beside the form, where the typed text still is
    return request.done(slot_url(bench.key, "edit", revision=bench.seen, change=change))


def _overtaken(bench: Workbench) -> str | None:
    """What has happened to the slot since the editor began, if anything."""
    with bench.pipeline.store.reading() as session:
        try:
            require_seen(session, bench.slot, bench.seen)
        except ChangedError as change:
            return str(change)
    return None

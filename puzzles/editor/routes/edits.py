"""The workbench. Changes gather in the page's address, and nothing is stored until they are saved."""

from typing import Annotated, Literal

from fastapi import Form, Response

from puzzles.editor.access import desk_router, gate
from puzzles.editor.cards import bench_cards
from puzzles.editor.fields import Flag, Number, Seen, Text
from puzzles.editor.request import SLOT, CurrentRequest, DeskRequest, Key
from puzzles.editor.routes.decisions import still_to_do, uploaded
from puzzles.editor.routes.undo import going_back
from puzzles.editor.wording import slot_url
from puzzles.editorial.changes import Change, Step
from puzzles.editorial.review import ChangedError, RefusedError, require_seen
from puzzles.editorial.words import Standing
from puzzles.errors import InputError
from puzzles.store.tables import WAITING, State
from puzzles.text import plain_text
from puzzles.words.answers import as_typed
from puzzles.workbench import saving
from puzzles.workbench.bench import Workbench, fingerprint
from puzzles.workbench.carrying import carry
from puzzles.workbench.following import put_out, told_of
from puzzles.workbench.undoing import Before

router = desk_router(SLOT)


@router.get("/edit")
@gate("editor")
def workbench(request: CurrentRequest, key: Key, revision: Number = None, change: str = "") -> Response:
    bench, wanted = Workbench(request.pipeline, key, revision), Change.read(change)
    [card] = bench_cards(bench, [bench.result(wanted)])
    hidden, theme = card.editing.hidden_words(card.puzzle), card.content.theme
    overtaken, removable = _overtaken(bench), bench.rework.removable(card.content)
    return request.page(
        "workbench.html",
        bench=bench,
        card=card,
        change=wanted,
        mark=fingerprint(card.content),
        differences=bench.differences(card.content),
        overruled=bench.overruled(wanted),
        overtaken=overtaken,
        carried=carry(wanted, bench) if overtaken else None,
        hidden=hidden,
        spare=[word for word in (theme.words if theme else card.content.inputs.typed) if word not in hidden],
        typed=lambda word: as_typed(word, bench.alphabet),
        left_out=bench.left_out(wanted) if wanted.own else [],
        removable=sorted(removable.difference(dict(hidden))),
    )


@router.post("/edit/clue")
def try_clue(
    request: CurrentRequest, key: Key, revision: Seen, change: Text = "", clue: Text = ""
) -> Response:
    bench = Workbench(request.pipeline, key, revision)
    return _show(request, bench, _reworded(request, bench, Change.read(change), clue))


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
    wanted = _reworded(request, bench, Change.read(change), clue)
    return _show(request, bench, bench.exchanging(wanted, out, word))


@router.post("/edit/level")
def try_level(request: CurrentRequest, key: Key, revision: Seen, part: Text, change: Text = "") -> Response:
    bench = Workbench(request.pipeline, key, revision)
    return _show(request, bench, bench.replacing(Change.read(change), part))


@router.post("/edit/message")
def try_message(
    request: CurrentRequest, key: Key, revision: Seen, change: Text = "", message: Text = "", clue: Text = ""
) -> Response:
    bench = Workbench(request.pipeline, key, revision)
    if not bench.editing.takes_message:
        raise InputError("this game hides no message")
    wanted = _reworded(request, bench, Change.read(change), clue)
    return _show(request, bench, wanted.with_step(Step(message=plain_text(message, "hidden message"))))


@router.post("/edit/shape")
def try_shape(
    request: CurrentRequest, key: Key, revision: Seen, change: Text = "", shape: Text = "", clue: Text = ""
) -> Response:
    bench = Workbench(request.pipeline, key, revision)
    return _show(request, bench, bench.shaping(_reworded(request, bench, Change.read(change), clue), shape))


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
    overrule: Flag = False,
    word: Text = "",
    out: Text = "",
) -> Response:
    bench, shown = Workbench(request.pipeline, key, revision), Change.read(change)
    if word.strip() or out.strip():
        raise RefusedError("nothing is saved, since that word is not on the board yet: lay it out first")
    if mark and mark != fingerprint(bench.result(shown)):
        raise ChangedError("the words or the theme have changed since you saw this board: look again")
    wanted, before = _reworded(request, bench, shown, clue), Before.of(bench.slot)
    slot = saving.save(bench, wanted, request.actor, approve, note, revive, overrule)
    if slot.published_at:
        verb = (
            "Brought back"
            if before.state is State.WITHDRAWN
            else "Rolled back"
            if wanted.restore
            else "Corrected"
        )
        return uploaded(request, key, f"{verb} {key}")
    outcomes = put_out(request.pipeline, [slot])
    # Otherwise there is nothing to go back to, or more was done than going back would undo.
    undoable = before.state in WAITING and not (outcomes or wanted.language_required or wanted.language_bonus)
    message = (
        f"Saved {key} as revision {slot.revision}, {slot.state}{told_of(outcomes)}{still_to_do(slot, before)}"
    )
    undo = going_back((slot, before)) if undoable else None
    return request.done(slot_url(key), message, undo, warned=any(outcomes.values()), revision=slot.revision)


def _reworded(request: DeskRequest, bench: Workbench, change: Change, clue: str) -> Change:
    """A form that has emptied the clue is not one that has no such field."""
    return bench.reworded(change, clue if "clue" in request.http.state.form else None)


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

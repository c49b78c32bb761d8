"""The review queue, and the sheet on which drafts with no warnings are approved together."""

import datetime as dt
from typing import Annotated

from fastapi import Depends, Response

from puzzles.dates import Days
from puzzles.editor.access import desk_router
from puzzles.editor.cards import draft_cards
from puzzles.editor.fields import Text, Texts
from puzzles.editor.request import CurrentRequest, Undo
from puzzles.editor.wording import own_page, seen_name
from puzzles.editorial import review
from puzzles.errors import InputError
from puzzles.store.slots import Condition, Span, among, in_spans
from puzzles.text import counted
from puzzles.workbench.following import put_out, told_of
from puzzles.workbench.saving import claim_all, take_back_approval

router = desk_router("/queue")
MOST_QUEUED, MOST_ON_SHEET = 150, 30


async def _chosen(request: CurrentRequest, lang: str = "", game: str = "", until: str = "") -> Condition:
    if lang:
        request.require(lang)
    days = Days(dt.date.min, request.date(until) if until else dt.date.max)
    return in_spans(
        [Span(s, days) for s in request.series if lang in ("", s.language) and game in ("", s.id)]
    )


Chosen = Annotated[Condition, Depends(_chosen)]


@router.get("")
def queue(request: CurrentRequest, chosen: Chosen) -> Response:
    cards = draft_cards(request.pipeline, chosen, request.languages, MOST_QUEUED + 1)
    return request.page("queue.html", cards=cards[:MOST_QUEUED], more=len(cards) > MOST_QUEUED)


@router.get("/sheet")
def sheet(request: CurrentRequest, chosen: Chosen) -> Response:
    cards = draft_cards(request.pipeline, chosen, request.languages, MOST_QUEUED)
    clean = [card for card in cards if not card.found.warnings]
    return request.page(
        "sheet.html", cards=clean[:MOST_ON_SHEET], clean=len(clean), warned=len(cards) - len(clean)
    )


@router.post("/approve")
def approve_several(request: CurrentRequest, slot: Texts = (), back: Text = "") -> Response:
    """All of them or none."""
    seen = request.seen(slot)
    if not 1 <= len(seen) <= MOST_QUEUED:
        raise InputError(f"tick 1 to {MOST_QUEUED} puzzles")
    for card in draft_cards(request.pipeline, among(seen), request.languages, MOST_QUEUED):
        if card.found.warnings and card.revision == seen[card.slot.key]:
            title = request.desk.slot_title(card.slot.key)
            raise review.RefusedError(f"{title} needs a look of its own. {card.found.warnings[0]}")
    with request.pipeline.store.writing() as session:
        slots = claim_all(request.pipeline, session, seen)
        approved = [each for each in slots if review.approve(session, each, request.actor, "on a sheet")]
    outcomes = put_out(request.pipeline, approved)
    waiting = [("slot", seen_name(each, each.revision)) for each in approved if each.key not in outcomes]
    undo = Undo("/queue/unapprove", [*waiting]) if waiting else None
    message = f"Approved {counted(len(approved), 'puzzle')}{told_of(outcomes, len(approved))}"
    return request.done(own_page(back, "/queue"), message, undo, warned=any(outcomes.values()))


@router.post("/unapprove")
def unapprove(request: CurrentRequest, slot: Texts = (), back: Text = "") -> Response:
    seen = request.seen(slot)
    take_back_approval(request.pipeline, seen, request.actor)
    return request.done(own_page(back, "/queue"), f"Took back the approval of {counted(len(seen), 'puzzle')}")

"""Banning a word, and clearing it from the puzzles in stock."""

import datetime as dt

from fastapi import Response

from puzzles.dates import DAY, Days
from puzzles.editor.access import desk_router
from puzzles.editor.fields import Flag, Text, Texts
from puzzles.editor.request import CurrentRequest
from puzzles.editorial import words
from puzzles.editorial.review import ChangedError
from puzzles.errors import InputError
from puzzles.text import counted
from puzzles.workbench import ban_search

router = desk_router("/bans/{language}")
MOST_LISTED = 500
SEARCHED_AT_ONCE = 120 * DAY


@router.get("")
def every_ban(request: CurrentRequest, language: str) -> Response:
    with request.pipeline.store.reading() as session:
        bans = words.bans(session, language)
    hits = ban_search.unpublished_hits(request.pipeline, language)
    return request.page("bans.html", language=language, bans=bans[:MOST_LISTED], total=len(bans), hits=hits)


@router.get("/published")
def published(request: CurrentRequest, language: str, before: str = "") -> Response:
    """One stretch of the archive, which ends by asking for the one before it."""
    end = request.date(before, language) if before else dt.date.max
    hits, days = [], None
    if last := ban_search.last_published(request.pipeline, language, end):
        days = Days(last - SEARCHED_AT_ONCE, last)
        banned = request.pipeline.newsroom(language).banned(request.today(language))
        hits = ban_search.published_hits(request.pipeline, language, banned, days)
    more = days and ban_search.last_published(request.pipeline, language, days.first)
    return request.page("fragments/published.html", language=language, hits=hits, days=days, more=more)


@router.post("")
def ban(
    request: CurrentRequest,
    language: str,
    word: Text = "",
    until: Text = "",
    forms: Flag = False,
    reason: Text = "",
) -> Response:
    typed, end = words.typed_word(language, word), request.date(until, language) if until.strip() else None
    banned = words.forms_of(language, typed) if forms else [typed]
    words.require_to_come(end, request.today(language))
    with request.pipeline.store.writing() as session:
        banned = words.without_longer_bans(session, language, banned, end)
        words.ban(session, language, banned, end, request.actor, reason)
    return request.done(f"/bans/{language}", f"Banned {', '.join(each.word for each in banned)}")


@router.post("/lift")
def lift(request: CurrentRequest, language: str, word: Text) -> Response:
    typed = words.typed_word(language, word)
    with request.pipeline.store.writing() as session:
        words.lift_ban(session, language, [typed], request.actor)
    return request.done(f"/bans/{language}", f"Lifted the ban on {typed.word}")


@router.post("/replace")
def replace(request: CurrentRequest, language: str, slot: Texts = ()) -> Response:
    seen = request.seen(slot)
    if not seen or any(key.language != language for key in seen):
        raise InputError(f"name the puzzles in {language} to replace: reload the page")
    keys, problems = ban_search.replace(request.pipeline, language, seen, request.actor)
    message = f"Replaced {counted(len(keys), 'puzzle')}"
    if problems:
        raise ChangedError(f"{message}, and left {len(problems)}. {'. '.join(problems[:5])}")
    return request.done(f"/bans/{language}", f"{message}. The new drafts are in the queue")

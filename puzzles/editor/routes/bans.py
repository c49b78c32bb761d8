"""Banning a word, and clearing it from the puzzles in stock."""

import datetime as dt

from fastapi import Response

from puzzles.dates import DAY, Days
from puzzles.editor.access import desk_router
from puzzles.editor.fields import Flag, Text, Texts
from puzzles.editor.request import CurrentRequest
from puzzles.editorial import bans, words
from puzzles.editorial.review import ChangedError
from puzzles.errors import InputError
from puzzles.text import LONGEST_TEXT
from puzzles.words.language import load_language
from puzzles.workbench import ban_search

router = desk_router("/bans/{language}")
MOST_LISTED, MOST_FORMS = 500, 1_000
SEARCHED_AT_ONCE = 120 * DAY


@router.get("")
def every_ban(request: CurrentRequest, language: str, find: str = "") -> Response:
    with request.pipeline.store.reading() as session:
        every = bans.every_ban(session, language)
    sought = load_language(language).alphabet.try_fold(find[:LONGEST_TEXT])
    listed = [ban for ban in every if any(sought in word for word in ban.forms)]
    hits = ban_search.unpublished_hits(request.pipeline, language)
    return request.page(
        "bans.html", language=language, bans=listed[:MOST_LISTED], total=len(every), find=find, hits=hits
    )


@router.get("/family")
def family(request: CurrentRequest, language: str, word: str = "") -> Response:
    """The forms to tick, which the form shows before anything is saved."""
    forms = words.forms_of(language, words.typed_word(language, word))
    with request.pipeline.store.reading() as session:
        ends = {rule.word: rule.until for rule in words.bans(session, language)}
    today = request.today(language)
    held = {
        form.word: ends[form.word]
        for form in forms
        if form.word in ends and (ends[form.word] or today) >= today
    }
    return request.page("fragments/family.html", language=language, forms=forms, held=held)


@router.get("/published")
def published(request: CurrentRequest, language: str, before: str = "") -> Response:
    """One stretch of the archive, which ends by asking for the one before it."""
    end = request.date(before, language) if before else dt.date.max
    hits, days = [], None
    if last := ban_search.last_published(request.pipeline, language, end):
        days = Days(last - SEARCHED_AT_ONCE, last)
        banned = request.pipeline.newsroom(language).banned(request.today(language))
        hits = request.desk.archive.hits(language, banned, days)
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
    form: Texts = (),
    also: Text = "",
    shorten: Flag = False,
) -> Response:
    """`form` is each form that was ticked, `also` those that were typed, and `forms` the whole family."""
    typed, end = words.typed_word(language, word), request.date(until, language) if until.strip() else None
    family = words.forms_of(language, typed) if forms else [typed]
    family += words.typed_words(language, ",".join([*form, also]), MOST_FORMS, "a ban")
    words.require_to_come(end, request.today(language))
    with request.pipeline.store.writing() as session:
        banned = bans.ban_family(session, language, family, end, request.actor, reason, shorten)
    return request.done(f"/bans/{language}", str(banned))


@router.post("/lift")
def lift(request: CurrentRequest, language: str, word: Text, only: Flag = False) -> Response:
    """The ban that is listed under the word. With `only`, or if there is none, just that form."""
    typed = words.typed_word(language, word)
    with request.pipeline.store.writing() as session:
        whole = not only and any(ban.name == typed.word for ban in bans.every_ban(session, language))
        lifted = (bans.lift_family if whole else bans.lift_form)(session, language, typed, request.actor)
    return request.done(f"/bans/{language}", str(lifted))


@router.post("/replace")
def replace(request: CurrentRequest, language: str, slot: Texts = ()) -> Response:
    seen = request.seen(slot)
    if not seen or any(key.language != language for key in seen):
        raise InputError(f"name the puzzles in {language} to replace: reload the page")
    replaced = ban_search.replace(request.pipeline, language, seen, request.actor)
    if replaced.overtaken == len(seen):
        raise ChangedError(f"Nothing was replaced. {'. '.join(replaced.problems[:5])}")
    queued = ["The new drafts are in the queue"] if replaced.keys else []
    message = ". ".join([str(replaced), *queued, *replaced.problems[:5]])
    return request.done(f"/bans/{language}", message, warned=bool(replaced.problems or replaced.unpinned))

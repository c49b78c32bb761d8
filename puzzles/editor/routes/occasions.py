"""The occasions of a language: adding one's own, and turning any off."""

import datetime as dt
from collections.abc import Collection
from typing import NamedTuple

from fastapi import Response

from puzzles.editor.access import desk_router
from puzzles.editor.fields import Flag, Text, Texts
from puzzles.editor.request import CurrentRequest, DeskRequest, Undo
from puzzles.editor.wording import day as day_name
from puzzles.editor.wording import sentence
from puzzles.editorial import occasions
from puzzles.editorial.review import ChangedError
from puzzles.errors import InputError
from puzzles.text import counted
from puzzles.words.occasions import Occasion, next_day
from puzzles.words.themes import Theme
from puzzles.workbench.occasion_days import days_behind, renew_days

router = desk_router("/occasions/{language}")
MOST_NAMED = 5


class Line(NamedTuple):
    occasion: Occasion
    day: dt.date | None
    """Its next, or None for another country's occasion."""
    themes: list[Theme]
    is_on: bool
    version: str | None
    """None for a shipped one, which cannot be changed."""


@router.get("")
def every_occasion(request: CurrentRequest, language: str) -> Response:
    newsroom, country = request.pipeline.newsroom(language), country_of(request, language)
    own = newsroom.own_occasions
    lines = [
        Line(
            occasion,
            next_day(occasion, request.today(language), country),
            newsroom.themes_for(occasion.id),
            occasion.id not in own.off,
            occasions.version_of(occasion) if occasion in own.added else None,
        )
        for occasion in newsroom.occasions.values()
    ]
    return request.page(
        "occasions.html",
        language=language,
        newsroom=newsroom,
        country=country,
        lines=sorted((line for line in lines if line.day), key=lambda line: str(line.day)),
        abroad=[line.occasion for line in lines if not line.day],
        behind=days_behind(request.pipeline, newsroom),
    )


@router.post("/save")
def save(
    request: CurrentRequest,
    language: str,
    name: Text = "",
    day: Text = "",
    occasion: Text = "",
    version: Text = "",
) -> Response:
    with request.pipeline.store.writing() as session:
        if occasion:
            saved = occasions.change_occasion(session, language, occasion, name, day, request.actor, version)
        else:
            saved = occasions.add_occasion(session, language, name, day, request.actor)
    coming = next_day(saved, request.today(language))
    message = f"{saved.name} next falls on {coming and day_name(coming, year=True)}"
    if not request.pipeline.newsroom(language).themes_for(saved.id):
        message += ". It stays an ordinary day until you write a theme for it"
    return _done(request, language, saved, f"Saved. {message}")


@router.post("/turn")
def turn(request: CurrentRequest, language: str, occasion: Text, on: Flag) -> Response:
    with request.pipeline.store.writing() as session:
        turned = occasions.turn_occasion(session, language, occasion, on, request.actor)
    undo = Undo(f"/occasions/{language}/turn", [("occasion", turned.id), ("on", int(not on))])
    return _done(request, language, turned, f"Turned {'on' if on else 'off'} {turned.name}", undo)


@router.post("/delete")
def delete(request: CurrentRequest, language: str, occasion: Text, version: Text) -> Response:
    with request.pipeline.store.writing() as session:
        deleted = occasions.delete_occasion(session, language, occasion, request.actor, version)
    return _done(request, language, deleted, f"Deleted {deleted.name}")


@router.post("/replace")
def replace(request: CurrentRequest, language: str, slot: Texts = ()) -> Response:
    """Fresh drafts for the days that the page listed as behind, the approved ones too."""
    seen = request.seen(slot)
    if not seen:
        raise InputError("name the puzzles to replace: reload the page")
    behind = {day.slot.key for day in days_behind(request.pipeline, request.pipeline.newsroom(language))}
    if settled := sorted(seen.keys() - behind):
        raise ChangedError(f"{settled[0]} no longer needs replacing: reload the page")
    problems = renew_days(request.pipeline, seen, request.actor, approved=True)
    message = ". ".join(map(str, problems[:MOST_NAMED]))
    done = f"Replaced {counted(len(seen), 'puzzle')}. The new drafts are in the queue"
    return request.done(f"/occasions/{language}", message or done, warned=bool(problems))


def country_of(request: DeskRequest, language: str) -> str | None:
    return next((series.country for series in request.series if series.language == language), None)


def follow_occasions(request: DeskRequest, language: str, ids: Collection[str | None]) -> tuple[str, bool]:
    """Replace the drafts that a change to these occasions has left behind, if nobody has worked on them.

    Returns the end of a message, and whether that warns of something left undone.
    """
    pipeline = request.pipeline
    if not any(ids):
        return "", False
    newsroom, told, warnings = pipeline.newsroom(language), [], []
    behind = days_behind(pipeline, newsroom, ids)
    if seen := {day.slot.key: day.slot.revision for day in behind if day.is_untouched}:
        try:
            warnings = renew_days(pipeline, seen, request.actor, approved=False)
        except ChangedError as change:  # the decision is stored, and must not be reported as refused
            warnings = [str(change)]
        told = [] if warnings else [f"made {counted(len(seen), 'new draft')}"]
        behind = days_behind(pipeline, newsroom, ids)
    warnings += [f"{day.slot.key} {day.told(newsroom)}" for day in behind[:MOST_NAMED]]
    if behind:
        more = f", with {len(behind) - MOST_NAMED} more" if behind[MOST_NAMED:] else ""
        warnings.append(f"players get that until you press Replace on the Occasions page{more}")
    return "".join(f". {sentence(line)[:-1]}" for line in map(request.desk.titled, told + warnings)), bool(
        warnings
    )


def _done(
    request: DeskRequest, language: str, occasion: Occasion, message: str, undo: Undo | None = None
) -> Response:
    followed, warned = follow_occasions(request, language, [occasion.id])
    return request.done(f"/occasions/{language}", message + followed, undo, warned)

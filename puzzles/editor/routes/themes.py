"""Finding, writing and pinning themes."""

import datetime as dt
from typing import Annotated, Literal

from fastapi import Depends, Form, HTTPException, Response

from puzzles.dates import Days
from puzzles.editor.access import desk_router, gate
from puzzles.editor.fields import Text, Texts
from puzzles.editor.request import CurrentRequest, DeskRequest
from puzzles.editor.routes.occasions import follow_occasions
from puzzles.editor.routes.sponsors import SponsorFields, logo_of
from puzzles.editor.wording import own_page, slot_url, theme_url
from puzzles.editorial import themes
from puzzles.editorial.newsroom import Newsroom, load_newsroom
from puzzles.editorial.review import ChangedError
from puzzles.errors import InputError, quoted
from puzzles.games.editing import load_editing
from puzzles.rendering.pages import game_problem
from puzzles.sponsors import LOGO_MEGABYTES
from puzzles.store.slots import SHOWN, find_slots, in_language, with_revision
from puzzles.store.tables import UNFILLED, WAITING, Slot
from puzzles.text import counted
from puzzles.words.themes import Theme
from puzzles.workbench.bench import Workbench
from puzzles.workbench.saving import pinning
from puzzles.workbench.theme_trials import themed_series, trials
from puzzles.workbench.theme_updates import outdated_days, update_days

router = desk_router("/themes/{language}")


async def _writing(
    clue: Text = "",
    spangrams: Text = "",
    words: Text = "",
    first: Text = "",
    last: Text = "",
    occasion: Text = "",
    audience: Annotated[Literal["", "general", "children"], Form()] = "",
    year: Text = "",
    use: Annotated[Literal["", "rotation", "pins"], Form()] = "",
) -> themes.Writing:
    return themes.Writing(
        clue=clue,
        spangrams=spangrams,
        words=words,
        first=first,
        last=last,
        occasion=occasion,
        audience=audience,
        year=year,
        pin_only=use == "pins" if use else None,
    )


Typed = Annotated[themes.Writing, Depends(_writing)]


@router.get("")
def every_theme(request: CurrentRequest, language: str) -> Response:
    coming = in_language(language, Days(request.today(language), dt.date.max))
    with request.pipeline.store.reading() as session:
        newsroom, pins = load_newsroom(session, language), find_slots(session, coming, Slot.pinned.is_(True))
        standing = with_revision(session, SHOWN, coming, Slot.pinned.is_(True), Slot.state.not_in(UNFILLED))
        clues = {
            slot.key: load_editing(slot.game).clue(revision.document(slot).parsed())
            for slot, revision in standing
            if not game_problem(slot.game)
        }
    pins.sort(key=lambda slot: slot.date)
    own = {theme.id for theme in newsroom.own_themes}
    listed = sorted(newsroom.themes.values(), key=lambda theme: (theme.id not in own, theme.clue.casefold()))
    return request.page(
        "themes.html",
        language=language,
        newsroom=newsroom,
        themes=listed,
        own=own,
        pins=pins,
        clues=clues,
        outdated=outdated_days(request.pipeline, newsroom),
    )


@router.get("/write")
def theme_form(request: CurrentRequest, language: str, theme: str = "", occasion: str = "") -> Response:
    newsroom = request.pipeline.newsroom(language)
    if (stored := newsroom.themes.get(theme)) is None and theme:
        raise HTTPException(404, f"there is no theme {quoted(theme)} in {language}")
    return request.page(
        "theme.html",
        language=language,
        theme=stored,
        writing=themes.Writing.of(stored, language) if stored else themes.Writing(occasion=occasion),
        occasions=sorted(newsroom.occasions.values(), key=lambda each: each.name.casefold()),
        version=themes.version_of(stored),
        outdated=outdated_days(request.pipeline, newsroom, theme) if stored else [],
        is_own=stored in newsroom.own_themes,
        games=[series.id for series in themed_series(request.pipeline, language)],
    )


@router.get("/sponsor.png")
def logo(request: CurrentRequest, language: str, theme: str = "") -> Response:
    stored = request.pipeline.newsroom(language).themes.get(theme)
    return logo_of(stored.sponsor if stored else None)


@router.post("/trial")
@gate("account")
def trial(request: CurrentRequest, language: str, writing: Typed) -> Response:
    """It stores nothing, and is a POST only because a theme is too long for an address."""
    theme, newsroom = writing.theme(language, "trial"), request.pipeline.newsroom(language)
    remarks = list(themes.remarks(theme, newsroom, request.today(language)))
    tried = trials(request.pipeline, newsroom, theme, lay_out=True)
    return request.page("fragments/trial.html", theme=theme, trials=tried, remarks=remarks)


@router.post("/save")
@gate(megabytes=LOGO_MEGABYTES)
def save(
    request: CurrentRequest,
    language: str,
    writing: Typed,
    sponsor: SponsorFields,
    theme: Text = "",
    version: Text = "",
) -> Response:
    newsroom = request.pipeline.newsroom(language)
    if theme and not version:
        raise InputError("the form does not say which version of the theme it changes: reload the page")
    earlier, writing.sponsor = newsroom.themes.get(theme), sponsor
    written = writing.in_place_of(earlier, newsroom, theme or themes.new_id(writing.clue, newsroom.themes))
    if blocked := newsroom.vocabulary(dt.date.max).blocked_in(written.clue):
        raise InputError(f"the clue has the blocked word {blocked[0]}: reword it")
    tried = trials(request.pipeline, newsroom, written)
    if tried and all(each.objection for each in tried):
        raise InputError(f"no game can use this theme yet: {tried[0].objection}")
    with request.pipeline.store.writing() as session:
        themes.save_theme(session, language, written, request.actor, version)
    followed, warned = follow_occasions(request, language, [written.occasion])
    old = _old_versions(request, language, written.id)
    old += _stocked_unpinned(request, language, written)
    old += "".join(f". {line.rstrip('.')}" for line in themes.unpaid_returns(written))
    message = f"Saved. The theme {_use_of(written, newsroom)}{followed}{old}"
    return request.done(theme_url(language, written.id), message, warned=warned or bool(old))


@router.post("/update")
def update(request: CurrentRequest, language: str, slot: Texts = (), back: Text = "") -> Response:
    """Give these days the present version of their theme."""
    seen = request.seen(slot)
    if not seen or any(key.language != language for key in seen):
        raise InputError(f"name the puzzles in {language} to update: reload the page")
    outcomes = dict(update_days(request.pipeline, seen, request.actor))
    left = [f"Left {key} as it was: {why}" for key, why in outcomes.items() if why]
    if len(left) == len(seen):
        raise ChangedError(". ".join(left[:5]))
    message = f"Updated {counted(len(seen) - len(left), 'puzzle')}. The new drafts are in the queue"
    return request.done(
        own_page(back, f"/themes/{language}"), ". ".join([message, *left[:5]]), warned=bool(left)
    )


@router.post("/delete")
def delete(request: CurrentRequest, language: str, theme: Text, version: Text) -> Response:
    with request.pipeline.store.writing() as session:
        themes.delete_theme(session, language, theme, request.actor, version)
    old = _old_versions(request, language, theme)
    return request.done(f"/themes/{language}", f"Deleted the theme{old}", warned=bool(old))


@router.post("/pin")
def pin(request: CurrentRequest, language: str, theme: Text, game: Text, date: Text) -> Response:
    """Leads to the workbench, where the editor sees the board, and what it replaces, before saving."""
    bench = Workbench(request.pipeline, request.key(language, game, date))
    return request.done(slot_url(bench.key, "edit", revision=bench.seen, change=pinning(bench, theme)))


def _use_of(theme: Theme, newsroom: Newsroom) -> str:
    if theme.pin_only:
        return "is used only where you pin it"
    if (occasion := newsroom.occasions.get(theme.occasion or "")) is None:
        return f"is in the rotation{f' for {theme.year} alone' if theme.year else ''}, and can be pinned"
    is_off = occasion.id in newsroom.own_occasions.off
    return f"is for {occasion.name}{', which is turned off' if is_off else ''}, and can be pinned"


def _stocked_unpinned(request: DeskRequest, language: str, theme: Theme) -> str:
    """The end of a message, if the rotation had already given a pin-only theme some days."""
    if not theme.pin_only:
        return ""
    waiting = Slot.state.in_(WAITING), Slot.published_at.is_(None), ~Slot.pinned
    with request.pipeline.store.reading() as session:
        slots = find_slots(session, Slot.language == language, Slot.theme_id == theme.id, *waiting)
    named = "; ".join(str(slot.key) for slot in slots)
    return f". Made on it already, and going out unless you reject them: {named}" if slots else ""


def _old_versions(request: DeskRequest, language: str, theme_id: str) -> str:
    """The end of a message, if some days would still show the theme as it was."""
    days = outdated_days(request.pipeline, request.pipeline.newsroom(language), theme_id)
    named = "; ".join(str(day.slot.key) for day in days[:5]) + (
        f" and {len(days) - 5} more" if days[5:] else ""
    )
    return f". Still on the old version, until you press Update: {named}" if days else ""

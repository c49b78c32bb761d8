"""A newsroom's own occasions, and the shipped ones that it turns off."""

import hashlib

from puzzles.editorial.audit import Actor, log
from puzzles.editorial.newsroom import Newsroom, load_newsroom
from puzzles.editorial.review import ChangedError, RefusedError
from puzzles.editorial.themes import new_id
from puzzles.errors import InputError, quoted
from puzzles.store.database import Session
from puzzles.store.lists import keep_occasions, own_occasions
from puzzles.text import plain_text
from puzzles.words.occasions import Occasion, OwnOccasions, readable_day

LONGEST = 80
MOST_OWN = 400


def version_of(occasion: Occasion) -> str:
    """What a form names, so that it cannot overwrite a change that its editor has not seen."""
    return hashlib.sha256(occasion.model_dump_json().encode()).hexdigest()[:16]


def add_occasion(session: Session, language: str, name: str, day: str, actor: Actor) -> Occasion:
    newsroom = _locked(session, language)
    own = newsroom.own_occasions
    if len(own.added) >= MOST_OWN:
        raise InputError(f"a language has at most {MOST_OWN} occasions of your own: delete one first")
    occasion = _written(newsroom, new_id(name, newsroom.occasions), name, day)
    keep_occasions(session, language, OwnOccasions(added=(*own.added, occasion), off=own.off))
    log(session, actor, "added an occasion", f"{language}: {occasion.name}, on {occasion.on}")
    return occasion


def change_occasion(
    session: Session, language: str, occasion_id: str, name: str, day: str, actor: Actor, seen: str
) -> Occasion:
    newsroom = _locked(session, language)
    own, old = newsroom.own_occasions, _own(newsroom, occasion_id, seen)
    occasion = _written(newsroom, old.id, name, day)
    added = tuple(occasion if each.id == old.id else each for each in own.added)
    keep_occasions(session, language, OwnOccasions(added=added, off=own.off))
    log(session, actor, "changed an occasion", f"{language}: {occasion.name}, on {occasion.on}")
    return occasion


def delete_occasion(session: Session, language: str, occasion_id: str, actor: Actor, seen: str) -> Occasion:
    newsroom = _locked(session, language)
    own, old = newsroom.own_occasions, _own(newsroom, occasion_id, seen)
    if themes := newsroom.themes_for(old.id):
        raise RefusedError(
            f"{old.name} has the theme {quoted(themes[0].clue)}: delete its themes or give them another "
            "occasion first, or turn it off"
        )
    added = tuple(each for each in own.added if each.id != old.id)
    off = tuple(each for each in own.off if each != old.id)
    keep_occasions(session, language, OwnOccasions(added=added, off=off))
    log(session, actor, "deleted an occasion", f"{language}: {old.name}")
    return old


def turn_occasion(session: Session, language: str, occasion_id: str, on: bool, actor: Actor) -> Occasion:
    """While it is off, its day is an ordinary one, and its themes are used only when pinned."""
    newsroom = _locked(session, language)
    own, occasion = newsroom.own_occasions, _existing(newsroom, occasion_id)
    if on == (occasion.id in own.off):
        off = tuple(sorted({*own.off} ^ {occasion.id}))
        keep_occasions(session, language, OwnOccasions(added=own.added, off=off))
        log(session, actor, f"turned an occasion {'on' if on else 'off'}", f"{language}: {occasion.name}")
    return occasion


def _locked(session: Session, language: str) -> Newsroom:
    own_occasions(session, language, lock=True)
    return load_newsroom(session, language)


def _written(newsroom: Newsroom, occasion_id: str, name: str, day: str) -> Occasion:
    name, day = plain_text(name, "name", LONGEST), plain_text(day, "day", LONGEST)
    if not name:
        raise InputError("an occasion needs a name")
    for other in newsroom.occasions.values():
        if other.id != occasion_id and other.name.casefold() == name.casefold():
            raise InputError(f"there is already an occasion named {quoted(other.name)}: choose another name")
    return Occasion(id=occasion_id, name=name, on=readable_day(day))


def _existing(newsroom: Newsroom, occasion_id: str) -> Occasion:
    if occasion_id not in newsroom.occasions:
        raise ChangedError(f"there is no occasion {quoted(occasion_id)} any more: reload the page")
    return newsroom.occasions[occasion_id]


def _own(newsroom: Newsroom, occasion_id: str, seen: str) -> Occasion:
    occasion = _existing(newsroom, occasion_id)
    if occasion not in newsroom.own_occasions.added:
        raise RefusedError(f"{occasion.name} is a shipped occasion: turn it off, and add your own")
    if version_of(occasion) != seen:
        raise ChangedError(
            f"the occasion was changed since you opened it. It is now {occasion.name}, on {occasion.on}"
        )
    return occasion

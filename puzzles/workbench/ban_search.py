"""After a ban: find the stored puzzles that show the word, and replace those that have not gone out."""

import datetime as dt
import logging
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from puzzles.dates import Days
from puzzles.editorial.audit import Actor
from puzzles.editorial.newsroom import Newsroom
from puzzles.editorial.review import RefusedError, require_seen, require_unpublished
from puzzles.editorial.sightings import sightings
from puzzles.editorial.states import vacate
from puzzles.games.editing import Sighting
from puzzles.games.registry import BrokenGameError
from puzzles.pipeline.context import Pipeline
from puzzles.pipeline.rotation import Rotation
from puzzles.rendering.pages import game_problem
from puzzles.store.slots import SHOWN, Condition, last_date, newest_revision, with_revision
from puzzles.store.tables import WAITING, Revision, Slot, SlotKey
from puzzles.workbench.saving import lock_slots, refill

ROUNDS = 3
"""A generator keeps a ban off the board, but a theme may bring it back as part of a phrase."""
UNPUBLISHED = Slot.state.in_(WAITING) & Slot.published_at.is_(None)


class Hit(NamedTuple):
    slot: Slot
    revision: Revision
    sightings: list[Sighting]


class Replaced(NamedTuple):
    keys: list[SlotKey]
    problems: list[str]


def unpublished_hits(pipeline: Pipeline, language: str, newsroom: Newsroom | None = None) -> list[Hit]:
    """The waiting puzzles that show a word which is banned on their date, or would be in `newsroom`."""
    newsroom = newsroom or pipeline.newsroom(language)
    if not newsroom.banned(dt.date.min):
        return []
    hits = (
        _hit(slot, revision, newsroom.banned(slot.date))
        for slot, revision in _stored(pipeline, language, UNPUBLISHED)
    )
    return [hit for hit in hits if hit.sightings]


def published_hits(pipeline: Pipeline, language: str, banned: frozenset[str], days: Days) -> list[Hit]:
    """Newest first."""
    if not banned:
        return []
    live = Slot.live.is_not(None) & Slot.date.between(days.first, days.last)
    hits = (_hit(slot, revision, banned) for slot, revision in _stored(pipeline, language, live))
    return [hit for hit in hits if hit.sightings][::-1]


def last_published(pipeline: Pipeline, language: str, before: dt.date) -> dt.date | None:
    earlier = (Slot.language == language) & Slot.live.is_not(None) & (Slot.date < before)
    with pipeline.store.reading() as session:
        return last_date(session, earlier)


def replace(pipeline: Pipeline, language: str, seen: Mapping[SlotKey, int], actor: Actor) -> Replaced:
    """Give these slots fresh drafts, where they show a banned word and are as the editor saw them."""
    newsroom, replaced = pipeline.newsroom(language), Replaced([], [])
    for _ in range(ROUNDS):
        if not (emptied := _empty(pipeline, newsroom, seen, actor, replaced.problems)):
            break
        replaced.problems.extend(refill(pipeline, emptied))
        replaced.keys.extend(key for key in emptied if key not in replaced.keys)
        again = unpublished_hits(pipeline, language)
        seen = {hit.slot.key: hit.slot.revision for hit in again if hit.slot.key in emptied}
    return replaced


def _empty(
    pipeline: Pipeline, newsroom: Newsroom, seen: Mapping[SlotKey, int], actor: Actor, problems: list[str]
) -> list[SlotKey]:
    emptied, rotation = [], Rotation("", newsroom)
    with pipeline.store.writing() as session:
        for key, slot in lock_slots(session, seen).items():
            try:
                require_seen(session, slot, seen[key])
                require_unpublished(slot)
            except RefusedError as refusal:
                problems.append(str(refusal))
                continue
            revision = newest_revision(session, slot)
            if found := _hit(slot, revision, newsroom.banned(slot.date)).sightings:
                theme, series = newsroom.themes.get(slot.theme_id or ""), pipeline.settings.series(*key[1:])
                slot.pinned = slot.pinned and theme is not None and rotation.suits(series, slot.date, theme)
                vacate(session, slot, actor, f"banned: {found[0]}")
                emptied.append(key)
    return emptied


def _stored(pipeline: Pipeline, language: str, which: Condition) -> Iterator[tuple[Slot, Revision]]:
    with pipeline.store.reading() as session:
        yield from with_revision(session, SHOWN, Slot.language == language, which)


def _hit(slot: Slot, revision: Revision, banned: frozenset[str]) -> Hit:
    """A plug-in that is gone or broken cannot be searched, and must not stop the search of the rest."""
    found = []
    if not game_problem(slot.game):
        try:
            found = sightings(slot.game, revision.document(slot).parsed(), slot.language, banned)
        except BrokenGameError as error:
            logging.getLogger(__name__).warning("Could not search %s: %s", slot.key, error)
    return Hit(slot, revision, found)

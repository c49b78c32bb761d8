"""After a ban: find the stored puzzles that show the word, and replace those that have not gone out."""

import dataclasses
import datetime as dt
import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from puzzles.dates import Days
from puzzles.editorial.audit import Actor
from puzzles.editorial.changes import Change, own_clue
from puzzles.editorial.newsroom import Newsroom
from puzzles.editorial.review import RefusedError, require_seen, require_unpublished
from puzzles.editorial.sightings import sightings
from puzzles.editorial.states import vacate
from puzzles.errors import InputError
from puzzles.games.editing import Sighting
from puzzles.games.protocol import NoPuzzleError
from puzzles.games.registry import BrokenGameError
from puzzles.pipeline.context import Pipeline
from puzzles.pipeline.rotation import Rotation
from puzzles.rendering.pages import game_problem
from puzzles.store.slots import (
    SHOWN,
    Condition,
    among,
    find_slots,
    in_language,
    last_date,
    live_revisions,
    newest_revision,
    with_revision,
)
from puzzles.store.tables import WAITING, Revision, Slot, SlotKey
from puzzles.text import counted
from puzzles.words.blocklist import Blocklist
from puzzles.words.vocabulary import load_vocabulary
from puzzles.workbench.bench import Workbench
from puzzles.workbench.following import refill
from puzzles.workbench.saving import lock_slots, rerolling, save

UNPUBLISHED = Slot.state.in_(WAITING) & Slot.published_at.is_(None)
PAGE = 500


class Hit(NamedTuple):
    slot: Slot
    revision: Revision
    sightings: list[Sighting]


class Replaced(NamedTuple):
    keys: list[SlotKey]
    """Those that now have a draft with no banned word."""
    problems: list[str]
    unpinned: list[SlotKey]
    overtaken: int
    """How many were left because someone else had changed them."""

    def __str__(self) -> str:
        line = f"Replaced {counted(len(self.keys), 'puzzle')}"
        if not self.unpinned:
            return line
        days = "; ".join(map(str, self.unpinned))
        return f"{line}. No longer pinned, since the ban rules out the theme: {days}"


class Archive:
    """Remembers which published revisions are clear of a language's bans, so that each is searched once."""

    def __init__(self, pipeline: Pipeline, remembers: bool = True) -> None:
        self._pipeline, self._remembers = pipeline, remembers
        self._clear: dict[str, tuple[frozenset[str], set[tuple[int, int | None]]]] = {}

    def hits(self, language: str, banned: frozenset[str], days: Days) -> list[Hit]:
        """Newest first. What was clear stays so when a ban is lifted, and is searched again for a new one."""
        if not banned:
            return []
        searched, clear = self._clear.get(language, (frozenset(), set()))
        self._clear[language] = banned, (clear := set(clear) if banned <= searched else set())
        hits = []
        for live in self._pages(language, days):
            page = Slot.id.in_([row.id for row in live if tuple(row) not in clear]) & Slot.live.is_not(None)
            for slot, revision in _stored(self._pipeline, language, page):
                if found := _shown(slot, revision, banned):
                    hits.append(Hit(slot, revision, found))
                elif self._remembers:
                    clear.add((slot.id, slot.live))
        return sorted(hits, key=lambda hit: hit.slot.key, reverse=True)

    def _pages(self, language: str, days: Days) -> Iterator[Sequence[Any]]:
        after = 0
        while True:
            with self._pipeline.store.reading() as session:
                page = live_revisions(session, in_language(language, days), after=after, most=PAGE)
            if not page:
                return
            yield page
            after = page[-1].id


def unpublished_hits(pipeline: Pipeline, language: str, newsroom: Newsroom | None = None) -> list[Hit]:
    """The waiting puzzles that a release would hold back on their date, or would in `newsroom`."""
    newsroom = newsroom or pipeline.newsroom(language)
    hits = (_hit(slot, revision, newsroom) for slot, revision in _stored(pipeline, language, UNPUBLISHED))
    return [hit for hit in hits if hit.sightings]


def published_hits(pipeline: Pipeline, language: str, banned: frozenset[str], days: Days) -> list[Hit]:
    """Newest first."""
    return Archive(pipeline, remembers=False).hits(language, banned, days)


def last_published(pipeline: Pipeline, language: str, before: dt.date) -> dt.date | None:
    earlier = (Slot.language == language) & Slot.live.is_not(None) & (Slot.date < before)
    with pipeline.store.reading() as session:
        return last_date(session, earlier)


def replace(pipeline: Pipeline, language: str, seen: Mapping[SlotKey, int], actor: Actor) -> Replaced:
    """Give these slots new drafts, where they show a banned word and are as the editor saw them."""
    newsroom, problems = pipeline.newsroom(language), list[str]()
    standing = [
        _hit(slot, revision, newsroom)
        for slot, revision in _stored(pipeline, language, among(seen) & UNPUBLISHED)
        if slot.revision == seen[slot.key]
    ]
    reworked = [hit.slot.key for hit in standing if hit.sightings and _rework(pipeline, hit, actor)]
    rest = {key: revision for key, revision in seen.items() if key not in reworked}
    emptied = _empty(pipeline, newsroom, rest, actor, problems)
    overtaken = len(problems)
    problems += refill(pipeline, emptied)
    changed = among([*reworked, *emptied])
    after = [
        _hit(slot, revision, newsroom)
        for slot, revision in _stored(pipeline, language, changed & UNPUBLISHED)
    ]
    problems += [
        f"{hit.slot.key} still has a banned word: {hit.sightings[0]}" for hit in after if hit.sightings
    ]
    with pipeline.store.reading() as session:
        free = {slot.key for slot in find_slots(session, changed, ~Slot.pinned)}
    unpinned = [hit.slot.key for hit in standing if hit.slot.pinned and hit.slot.key in free]
    return Replaced([hit.slot.key for hit in after if not hit.sightings], problems, unpinned, overtaken)


def _rework(pipeline: Pipeline, hit: Hit, actor: Actor) -> bool:
    """Keep what can be kept: the levels that are clear, or else an editor's own clue and words."""
    with suppress(InputError, NoPuzzleError):  # a fresh draft will do
        bench = Workbench(pipeline, hit.slot.key, hit.revision.number)
        content = bench.result(Change())
        if bench.editing.parts(hit.revision.document(hit.slot).parsed()):
            return bool(save(bench, Change(mend=True), actor))
        inputs = content.inputs
        if inputs.dropped or inputs.added or inputs.typed or own_clue(bench.game, content):
            return bool(save(bench, rerolling(bench), actor))
    return False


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
            if found := _hit(slot, newest_revision(session, slot), newsroom).sightings:
                theme, series = newsroom.themes.get(slot.theme_id or ""), pipeline.series(*key[1:])
                slot.pinned = slot.pinned and theme is not None and rotation.suits(series, slot.date, theme)
                vacate(session, slot, actor, f"banned: {found[0]}")
                emptied.append(key)
    return emptied


def _stored(pipeline: Pipeline, language: str, which: Condition) -> Iterator[tuple[Slot, Revision]]:
    with pipeline.store.reading() as session:
        yield from with_revision(session, SHOWN, Slot.language == language, which)


def _hit(slot: Slot, revision: Revision, newsroom: Newsroom) -> Hit:
    return Hit(slot, revision, _search(slot, lambda: newsroom.sightings(slot, revision)))


def _search(slot: Slot, search: Callable[[], list[Sighting]]) -> list[Sighting]:
    """A plug-in that is gone or broken cannot be searched, and must not stop the search of the rest."""
    try:
        return [] if game_problem(slot.game) else search()
    except BrokenGameError as error:
        logging.getLogger(__name__).warning("Could not search %s: %s", slot.key, error)
        return []


def _shown(slot: Slot, revision: Revision, banned: frozenset[str]) -> list[Sighting]:
    """Just these words, in the puzzle or its note."""
    found = _search(
        slot, lambda: sightings(slot.game, revision.document(slot).parsed(), slot.language, banned)
    )
    if revision.note:
        vocabulary = dataclasses.replace(load_vocabulary(slot.language), blocklist=Blocklist(banned))
        found += [Sighting(word, "is in the note") for word in vocabulary.blocked_in(revision.note)]
    return found

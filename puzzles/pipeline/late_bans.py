"""A word may be banned between a release and its upload. What no player has seen is checked again.

A puzzle that one site has shown is the same on all, until an editor corrects or withdraws it.
"""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import cache

from puzzles.editorial.review import withdraw
from puzzles.editorial.states import enter, next_attempt, unpublish
from puzzles.errors import OutageError, PuzzlesError
from puzzles.games.registry import BrokenGameError
from puzzles.pipeline.context import Pipeline
from puzzles.pipeline.marker import document_key
from puzzles.pipeline.outlets import Outlet, outlets_of
from puzzles.pipeline.summary import Summary
from puzzles.store.database import Store
from puzzles.store.slots import find_slots
from puzzles.store.tables import Revision, Slot, State, WrittenFile
from puzzles.store.uploads import Pending, last_shown, written_files


def hold_back_banned(
    outlet: Outlet,
    store: Store,
    pending: Sequence[Pending],
    summary: Summary,
    unchecked: dict[str, PuzzlesError],
) -> bool:
    """Returns whether the queue must be read again. A game whose checker fails is put in `unchecked`."""
    newsroom_of, changed = cache(outlet.pipeline.newsroom), False
    for _, slot, revision, shown in pending:
        if revision is None or revision.number in (shown, last_shown(slot)):
            continue
        try:
            faults = newsroom_of(slot.language).bans_broken(slot, revision)
        except PuzzlesError as error:
            unchecked[slot.game], changed = BrokenGameError(str(error)), True
            continue
        if faults and not _may_have_shown(outlet, store, slot, revision):
            _hold_back(outlet.pipeline, store, revision, str(faults[0])[:200], summary)
            changed = True
    return changed


def _may_have_shown(outlet: Outlet, store: Store, slot: Slot, revision: Revision) -> bool:
    """A stopped upload may have, here or on another site. Then only an editor's correction may change it."""
    key, body = document_key(slot.key), revision.document(slot).to_json().encode()
    others = [other for other in outlets_of(outlet.pipeline) if other.key != outlet.key]
    with store.reading() as session:
        tried = [other for other in others if written_files(session, other.key, WrittenFile.key == key)]
    for other in tried:
        with suppress(OutageError):
            if other.bucket.get(key) == body:
                return True
    return outlet.bucket.get(key) == body


def _hold_back(pipeline: Pipeline, store: Store, revision: Revision, why: str, summary: Summary) -> None:
    actor = pipeline.actor()
    with store.writing() as session:
        for slot in find_slots(session, Slot.id == revision.slot_id, Slot.live == revision.number, lock=True):
            if last_shown(slot) == revision.number:  # by another site, meanwhile
                continue
            summary.notice(f"Held back {slot.key}: {why}")
            summary.published -= Counter([(slot.language, slot.series)])
            summary.held_back[slot.language, slot.series] += 1
            if revision.note is None and slot.uploaded is None:
                unpublish(session, slot, State.SUPERSEDED, actor, "superseded", why)
                slot.state = State.EMPTY
                next_attempt(slot)
                summary.emptied.add(slot.key)
            elif shown := last_shown(slot):  # a correction, so players keep what they have
                slot.live = shown
                enter(session, slot, State.DRAFT, actor, "held back", why)
            else:  # a correction of what players do not have
                withdraw(session, slot, actor, why)

"""A word may be banned between a release and its upload. What no player has seen is checked again."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Any

from puzzles.editorial.review import withdraw
from puzzles.editorial.states import enter, next_attempt, unpublish
from puzzles.errors import PuzzlesError
from puzzles.games.registry import BrokenGameError
from puzzles.pipeline.context import Pipeline
from puzzles.pipeline.marker import document_key
from puzzles.pipeline.summary import Summary
from puzzles.store.database import Store
from puzzles.store.slots import find_slots
from puzzles.store.tables import Revision, Slot, State
from puzzles.store.uploads import last_shown


def hold_back_banned(
    pipeline: Pipeline,
    store: Store,
    pending: Sequence[Any],
    summary: Summary,
    unchecked: dict[str, PuzzlesError],
) -> bool:
    """Returns whether the queue must be read again. A game whose checker fails is put in `unchecked`."""
    newsroom_of, changed = cache(pipeline.newsroom), False
    for _, slot, revision in pending:
        if revision is None or last_shown(slot) == revision.number:
            continue
        try:
            faults = newsroom_of(slot.language).bans_broken(slot, revision)
        except PuzzlesError as error:
            unchecked[slot.game], changed = BrokenGameError(str(error)), True
            continue
        # A stopped upload may have shown it, and then only an editor's correction may change it.
        if (
            faults
            and pipeline.bucket.get(document_key(slot.key)) != revision.document(slot).to_json().encode()
        ):
            _hold_back(pipeline, store, revision, str(faults[0])[:200], summary)
            changed = True
    return changed


def _hold_back(pipeline: Pipeline, store: Store, revision: Revision, why: str, summary: Summary) -> None:
    actor = pipeline.actor()
    with store.writing() as session:
        for slot in find_slots(session, Slot.id == revision.slot_id, Slot.live == revision.number, lock=True):
            summary.notice(f"Held back {slot.key}: {why}")
            summary.published -= Counter([(slot.language, slot.series)])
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

"""Take a decision back. Revisions are never deleted, so the one from before it is stored again."""

from collections.abc import Mapping
from typing import NamedTuple, Self

from puzzles.editorial import review
from puzzles.editorial.audit import Actor
from puzzles.editorial.newsroom import Newsroom
from puzzles.editorial.states import add_draft, vacate
from puzzles.errors import InputError
from puzzles.pipeline.context import Pipeline
from puzzles.store.database import Session
from puzzles.store.tables import UNFILLED, WAITING, Revision, Slot, SlotKey, State
from puzzles.workbench.saving import claim_all, hold_if_due


class Before(NamedTuple):
    """How a slot stood before a decision."""

    revision: int
    state: State
    pinned: bool

    @classmethod
    def of(cls, slot: Slot | None) -> Self:
        return cls(slot.revision, slot.state, slot.pinned) if slot else cls(0, State.EMPTY, False)

    @classmethod
    def read(cls, text: str) -> Self:
        try:
            revision, state, pinned = text.split("/")
            return cls(int(revision[:7]), State(state), pinned == "pinned")
        except ValueError:
            raise InputError("there is no telling what to go back to: reload the page") from None

    def __str__(self) -> str:
        return f"{self.revision}/{self.state}/{'pinned' if self.pinned else 'free'}"


def put_back(
    pipeline: Pipeline, seen: Mapping[SlotKey, int], before: Mapping[SlotKey, Before], actor: Actor
) -> list[Slot]:
    """All of the slots or none, each with the puzzle, the approval and the pin that it had."""
    newsrooms = {code: pipeline.newsroom(code) for code in {key.language for key in seen}}
    for key in seen:
        newsrooms[key.language].vocabulary(key.date)  # loaded before any slot is locked
    with pipeline.store.writing() as session:
        slots = claim_all(pipeline, session, seen)
        for slot in slots:
            review.require_not_withdrawn(session, slot)
            if slot.published_at is not None:
                raise review.ChangedError(f"{slot.key} has been published since: correct it instead")
            _restore(session, slot, before[slot.key], newsrooms[slot.language], actor)
            if slot.state in WAITING:
                hold_if_due(pipeline, slot)
    return slots


def _restore(session: Session, slot: Slot, before: Before, newsroom: Newsroom, actor: Actor) -> None:
    if before.state in UNFILLED:
        slot.pinned = False
        vacate(session, slot, actor, "undone")
        return
    if (revision := session.get(Revision, (slot.id, before.revision))) is None:
        raise review.RefusedError(f"{slot.key} has no revision {before.revision}")
    if before.state is not State.WITHDRAWN and (faults := newsroom.bans_broken(slot, revision)):
        raise review.RefusedError(f"{slot.key} cannot go back, since the banned word {faults[0].detail}")
    add_draft(session, slot, revision.content(), actor, "restored", f"from revision {before.revision}")
    slot.pinned = before.pinned
    if before.state is State.APPROVED:
        review.approve(session, slot, actor, f"as revision {before.revision}")
    elif before.state is State.WITHDRAWN:
        review.withdraw(session, slot, actor, f"as revision {before.revision}")

"""Take back the days that a wrong clock released before their dates."""

import datetime as dt

from puzzles.dates import DAY, Days
from puzzles.editorial.audit import POLICY, Actor
from puzzles.editorial.states import unpublish
from puzzles.pipeline.clocks import LAST_SEEN, require_not_behind
from puzzles.pipeline.context import Pipeline
from puzzles.pipeline.lanes import Lanes
from puzzles.pipeline.ownership import check_site, check_sites
from puzzles.pipeline.summary import RELEASED, Summary
from puzzles.pipeline.upload import upload
from puzzles.store.database import Session
from puzzles.store.logs import history
from puzzles.store.queries import recall, remember, upsert
from puzzles.store.slots import Condition, any_of, find_slots, in_language
from puzzles.store.starts import first_dates
from puzzles.store.tables import PendingUpload, Slot, SlotKey, Start, State
from puzzles.words.language import language_codes

TAKEN_BACK = "taken back"


def early_slots(pipeline: Pipeline, summary: Summary) -> list[SlotKey]:
    require_not_behind(pipeline)
    if (lanes := Lanes(pipeline, summary)).are_several:  # one that is down gets its removals later
        check_sites(lanes)
    else:
        check_site(lanes.outlets[0], summary)
    with pipeline.store.reading() as session:
        return sorted(slot.key for slot in find_slots(session, _is_early(pipeline), Slot.live.is_not(None)))


def take_back(pipeline: Pipeline, summary: Summary, actor: Actor) -> int:
    """They return to the stock as they were, with any editor's approval. Returns how many there were."""
    count, why = len(early_slots(pipeline, summary)), f"released before its date, said {actor.name}"
    with pipeline.store.writing() as session:
        for slot in find_slots(session, _is_early(pipeline), Slot.published_at.is_not(None), lock=True):
            unpublish(session, slot, _state_before(session, slot), pipeline.actor(), TAKEN_BACK, why)
            if slot.counted_from is not None:  # the wrong clock may have set the start date too
                slot.number = slot.counted_from = None
        _wind_back(pipeline, session)
    upload(pipeline, summary)
    return count


def _is_early(pipeline: Pipeline) -> Condition:
    return any_of(
        in_language(code, Days(pipeline.today(code) + DAY, dt.date.max)) for code in language_codes()
    )


def _state_before(session: Session, slot: Slot) -> State:
    if slot.state is not State.PUBLISHED:
        return slot.state
    approvals = [
        e for e in history(session, slot) if e.revision == slot.revision and e.state is State.APPROVED
    ]
    # An approval by the pipeline is an editor's, carried over with a borrowed puzzle.
    return State.APPROVED if approvals and approvals[-1].who != POLICY else State.DRAFT


def _wind_back(pipeline: Pipeline, session: Session) -> None:
    """The other times that the wrong clock left behind: in the feeds, the start dates and the last run."""
    now = pipeline.clock()
    for slot in find_slots(session, Slot.published_at > now, lock=True):
        slot.published_at = now
        session.add(PendingUpload(slot_id=slot.id))
    starts = first_dates(session).items()
    rows = (
        {"language": code, "series": name, "date": min(date, pipeline.today(code))}
        for (code, name), date in starts
    )
    upsert(session, Start, rows)
    for fact in LAST_SEEN, RELEASED:
        if (noted := recall(session, fact)) and dt.datetime.fromisoformat(noted) > now:
            remember(session, fact, now.isoformat())

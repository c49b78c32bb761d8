"""The stock is made ahead. Find the days that a change of occasions has left behind, and make them again."""

import datetime as dt
from collections.abc import Collection, Mapping
from typing import NamedTuple

from puzzles.dates import Days
from puzzles.editorial.audit import Actor
from puzzles.editorial.newsroom import Newsroom
from puzzles.editorial.states import vacate
from puzzles.pipeline.context import Pipeline
from puzzles.pipeline.plan import occasion_theme
from puzzles.pipeline.rotation import Rotation
from puzzles.rendering.pages import game_problem
from puzzles.store.database import Session
from puzzles.store.slots import NEWEST, Span, count_slots, in_spans, is_untouched, with_revision
from puzzles.store.tables import WAITING, Revision, Slot, SlotKey, State
from puzzles.workbench.following import refill
from puzzles.workbench.saving import claim_all


class Behind(NamedTuple):
    slot: Slot
    has: str | None
    """The id of the occasion that its puzzle is for."""
    due: str | None
    """That of the occasion that a new puzzle would be for."""
    is_untouched: bool
    """Nobody has approved or edited it."""

    def told(self, newsroom: Newsroom) -> str:
        occasion = newsroom.occasions.get(self.due or self.has or "")
        name = occasion.name if occasion else self.has
        return f"is not on a theme for {name}" if self.due else f"is still on a theme for {name}"


def days_behind(pipeline: Pipeline, newsroom: Newsroom, of: Collection[str | None] = ()) -> list[Behind]:
    """The waiting puzzles that lack their day's occasion, or keep one that it has lost.

    Pinned and hand-made ones are as their editors want them. With `of`, only these occasions count.
    """
    coming = Days(pipeline.today(newsroom.language), dt.date.max)
    edition = {s.id: s for s in pipeline.settings.scheduled_in(newsroom.language)}
    spans = [Span(series, coming) for series in edition.values() if not game_problem(series.game)]
    waiting = in_spans(spans), Slot.state.in_(WAITING), Slot.published_at.is_(None), ~Slot.pinned
    rotation, found = Rotation("", newsroom), []
    with pipeline.store.reading() as session:
        rows = with_revision(session, NEWEST, *waiting, parts=(Revision.theme, Revision.inputs))
        for slot, stored, inputs in list(rows):
            if inputs.get("handmade"):
                continue
            series, has = edition[slot.series], (stored or {}).get("occasion")
            on_day = [occasion.id for occasion in newsroom.occasions_on(slot.date, series.country)]
            theme = occasion_theme(session, rotation, series, slot) if on_day else None
            due = theme.occasion if theme else has if has in on_day else None
            if due != has and (not of or {has, due}.intersection(of).difference([None])):
                found.append(Behind(slot, has, due, _is_untouched(session, slot)))
    return found


def renew_days(pipeline: Pipeline, seen: Mapping[SlotKey, int], actor: Actor, approved: bool) -> list[str]:
    """Give these days fresh drafts, and return why any has none. `approved` lets an approved puzzle go."""
    with pipeline.store.writing() as session:
        problems, emptied = [], []
        for slot in claim_all(pipeline, session, seen):
            if slot.pinned or slot.published_at or slot.state not in (WAITING if approved else [State.DRAFT]):
                problems.append(f"left {slot.key} as it was: it has been decided on meanwhile")
                continue
            vacate(session, slot, actor, "the day's occasion changed")
            emptied.append(slot.key)
    return problems + (refill(pipeline, emptied) if emptied else [])


def _is_untouched(session: Session, slot: Slot) -> bool:
    return slot.state is State.DRAFT and bool(count_slots(session, Slot.id == slot.id, is_untouched()))

"""Make unapproved drafts again, after the generator, the word lists or the settings have changed."""

import datetime as dt

from puzzles.dates import DAY, Days
from puzzles.editorial.audit import Actor, log_revision
from puzzles.editorial.states import enter
from puzzles.games.registry import load_game
from puzzles.pipeline.context import Pipeline
from puzzles.pipeline.fill import fill
from puzzles.pipeline.recipes import recipe_for
from puzzles.pipeline.summary import Summary
from puzzles.settings import Series
from puzzles.store.slots import NEWEST, Span, find_slots, in_spans, is_untouched, with_revision
from puzzles.store.tables import Revision, Slot, State


def outdated_drafts(pipeline: Pipeline, series: Series) -> list[Slot]:
    """Those after today that no editor has worked on, and that would not be made as they were."""
    newsroom, version = pipeline.newsroom(series.language), load_game(series.game).version
    coming = Span(series, Days(pipeline.today(series.language) + DAY, dt.date.max))
    drafts = in_spans([coming]), Slot.state == State.DRAFT, Slot.published_at.is_(None), is_untouched()
    with pipeline.store.reading() as session:
        rows = list(with_revision(session, NEWEST, *drafts, parts=[Revision.difficulty, Revision.inputs]))

    def made_today(slot: Slot) -> tuple[object, ...]:
        theme = newsroom.themes.get(slot.theme_id or "")
        recipe = recipe_for(series, newsroom, slot.date, series.difficulty_on(slot.date), 0, theme)
        return version, recipe.options.model_dump(mode="json"), recipe.difficulty, recipe.vocabulary.digest

    return [
        slot
        for slot, difficulty, inputs in rows
        if (inputs["generator"], inputs["options"], difficulty, inputs["words"]) != made_today(slot)
    ]


def refresh_drafts(pipeline: Pipeline, series: Series, summary: Summary, actor: Actor) -> None:
    """Each keeps its seed, and its theme if that still suits. One that cannot be made again is kept."""
    seen = {slot.id: slot for slot in outdated_drafts(pipeline, series)}
    if not seen:
        return

    def unchanged(slots: list[Slot]) -> list[Slot]:
        return [slot for slot in slots if slot.id in seen and slot.revision == seen[slot.id].revision]

    span = Span(series, Days(min(s.date for s in seen.values()), max(s.date for s in seen.values())))
    with pipeline.store.writing() as session:
        for slot in unchanged(find_slots(session, in_spans([span]), Slot.state == State.DRAFT, lock=True)):
            log_revision(
                session,
                slot,
                slot.revision,
                State.SUPERSEDED,
                pipeline.actor(),
                "refreshed",
                f"for {actor.name}",
            )
            slot.state = State.EMPTY
    try:
        fill(pipeline, [span], summary)
    finally:
        with pipeline.store.writing() as session:
            for slot in unchanged(
                find_slots(session, in_spans([span]), Slot.state == State.EMPTY, lock=True)
            ):
                slot.theme_id, slot.difficulty = seen[slot.id].theme_id, seen[slot.id].difficulty
                enter(session, slot, State.DRAFT, pipeline.actor(), "kept", "no fresh draft was made")

"""Give each new slot its difficulty and theme. It is cheap and serial, so that generating can be neither."""

from collections.abc import Iterator
from itertools import groupby

from puzzles.dates import DAY, Days
from puzzles.editorial.newsroom import Newsroom
from puzzles.games.registry import load_game
from puzzles.pipeline.context import Pipeline
from puzzles.pipeline.rotation import Rotation
from puzzles.settings import Series
from puzzles.store.database import Session
from puzzles.store.lists import themes_rejected
from puzzles.store.queries import upsert
from puzzles.store.slots import (
    IS_UNFILLED,
    Span,
    find_slots,
    in_language,
    in_spans,
    missing_dates,
    start_dates,
    theme_uses,
    themes_tried,
    unplanned_slot,
)
from puzzles.store.tables import Slot, Start
from puzzles.words.themes import Theme

STRETCH = 366
"""The days planned in one transaction."""


def stock_spans(pipeline: Pipeline) -> list[Span]:
    """Every scheduled series from its start date, which is today for a new one, to `days_ahead`."""
    today = {series: pipeline.today(series.language) for series in pipeline.settings.scheduled}
    with pipeline.store.writing() as session:
        new = ({"language": s.language, "series": s.id, "date": day} for s, day in today.items())
        upsert(session, Start, new, replace=False)
        starts = start_dates(session)
    return [
        Span(series, Days(min(starts[series.language, series.id], day), day + series.days_ahead * DAY))
        for series, day in today.items()
    ]


def plan(pipeline: Pipeline, spans: list[Span], secret: str) -> None:
    def language_of(span: Span) -> str:
        return span.series.language

    for language, group in groupby(sorted(spans, key=language_of), language_of):
        edition = list(group)
        with pipeline.store.reading() as session:
            dates = [date for span in edition for date in missing_dates(session, span)]
            dates += [slot.date for slot in find_slots(session, IS_UNFILLED, in_spans(edition))]
        if not dates:
            continue
        newsroom = pipeline.newsroom(language)
        newsroom.vocabulary(min(dates))  # a first compile is slow, and must not hold the lock
        for stretch in _stretches(edition, Days(min(dates), max(dates))):
            pipeline.checkpoint()
            with pipeline.store.exclusive("plan") as alone, alone.writing() as session:
                _add_slots(session, stretch)
                _choose_themes(session, stretch, newsroom, secret)


def _stretches(spans: list[Span], days: Days) -> Iterator[list[Span]]:
    for offset in range(0, len(days), STRETCH):
        first = days.first + offset * DAY
        last = min(first + (STRETCH - 1) * DAY, days.last)
        clipped = (Span(s.series, Days(max(s.days.first, first), min(s.days.last, last))) for s in spans)
        yield [span for span in clipped if span.days]


def _add_slots(session: Session, spans: list[Span]) -> None:
    rows = [unplanned_slot(span.series, date) for span in spans for date in missing_dates(session, span)]
    upsert(session, Slot, sorted(rows, key=lambda row: str(row["date"])), replace=False)


def _choose_themes(session: Session, spans: list[Span], newsroom: Newsroom, secret: str) -> None:
    series_of = {span.series.id: span.series for span in spans}
    rotation, wanting = Rotation(secret, newsroom), []
    for slot in find_slots(session, IS_UNFILLED, ~Slot.pinned, in_spans(spans), lock=True):
        series = series_of[slot.series]
        slot.difficulty = series.difficulty_on(slot.date)  # not that of the puzzle that it last held
        wanted = load_game(slot.game).wants_theme(slot.difficulty, series.options)
        theme = newsroom.themes.get(slot.theme_id or "")
        if theme and (theme.occasion or theme.pin_only):
            theme = None
        if newsroom.occasions_on(slot.date, series.country) or (
            wanted and not (theme and rotation.suits(series, slot.date, theme))
        ):
            slot.theme_id = None
            wanting.append(slot)
        elif not wanted:
            slot.theme_id = None
    if not wanting:
        return
    wanting.sort(key=lambda slot: slot.key)
    note_uses(session, rotation, newsroom.language, Days(wanting[0].date, wanting[-1].date))
    for slot in wanting:
        series = series_of[slot.series]
        theme = occasion_theme(session, rotation, series, slot)
        if theme is None and load_game(slot.game).wants_theme(slot.difficulty, series.options):
            theme = rotation.choose(series, slot.date, themes_tried(session, slot), slot.attempt)
        if theme:
            slot.theme_id = theme.id
            rotation.note_use(theme.id, slot.series, slot.date)


def occasion_theme(session: Session, rotation: Rotation, series: Series, slot: Slot) -> Theme | None:
    """The theme that an occasion would give the slot's next draft."""
    failures = max(slot.attempt - slot.revision, 0)
    difficulty = series.difficulty_on(slot.date)
    return rotation.for_occasion(series, slot.date, difficulty, themes_rejected(session, slot), failures)


def note_uses(session: Session, rotation: Rotation, language: str, days: Days) -> None:
    """Tell the rotation of every use of a theme that bears on these days."""
    nearby = Days(days.first - rotation.reach, days.last + rotation.reach)
    for use in theme_uses(session, in_language(language, nearby)):
        rotation.note_use(*use)

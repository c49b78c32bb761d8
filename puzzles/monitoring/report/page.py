"""Gather the figures of each series, and render them as one page that needs no other file."""

from collections.abc import Iterator, Sequence
from statistics import median
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from puzzles.dates import Days
from puzzles.folders import resource_folder
from puzzles.games.protocol import DIFFICULTIES
from puzzles.games.registry import load_game
from puzzles.monitoring.report import plots
from puzzles.monitoring.report.figures import Figures, measure_days
from puzzles.monitoring.report.repeats import Repeats, repeats_in
from puzzles.monitoring.report.survey import generated_days, stored_days
from puzzles.pipeline.batches import Failure
from puzzles.pipeline.context import Pipeline
from puzzles.store.slots import Span


class Section(NamedTuple):
    game: str
    language: str
    measure_name: str
    stored: int
    failures: list[str]
    figures: Figures
    repeats: Sequence[Repeats] = ()


def study(pipeline: Pipeline, spans: Sequence[Span], stored_only: bool = False) -> Iterator[Section]:
    for span in spans:
        series, game = span.series, load_game(span.series.game)
        puzzles, failures = stored_days(pipeline, span), []
        stored = len(puzzles)
        dates = (
            []
            if stored_only
            else [date for date in span.days if date not in puzzles and series.runs_on(date)]
        )
        for done, (date, outcome) in enumerate(generated_days(pipeline, span, dates), 1):
            if isinstance(outcome, Failure):
                failures.append(f"{date}: {outcome.reason}")
            else:
                puzzles[date] = outcome
            pipeline.progress(f"{series.id} {series.language}", done, len(dates))
        vocabulary = pipeline.newsroom(series.language).vocabulary(span.days.last)
        bands = {difficulty: game.band(difficulty, vocabulary, series.options) for difficulty in DIFFICULTIES}
        figures, repeats = measure_days(puzzles, bands), repeats_in(series.game, puzzles)
        yield Section(series.id, series.language, game.measure_name, stored, failures, figures, repeats)


def render_report(name: str, days: Days, sections: Sequence[Section]) -> str:
    loader = FileSystemLoader(resource_folder("templates") / "report")
    jinja = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    jinja.globals.update(axis=plots.axis, histogram=plots.histogram, median=median)
    jinja.filters["number"] = lambda value: f"{round(value, 2):,g}"
    return jinja.get_template("report.html").render(name=name, days=days, sections=sections)

"""Whether a theme can fill a board in each of a language's games, and why not."""

from typing import NamedTuple

from puzzles.editorial.changes import puzzle_of
from puzzles.editorial.newsroom import Newsroom
from puzzles.errors import PuzzlesError
from puzzles.games.editing import load_editing
from puzzles.games.protocol import Model
from puzzles.pipeline.context import Pipeline
from puzzles.pipeline.recipes import recipe_for
from puzzles.settings import Series
from puzzles.words.themes import Theme
from puzzles.workbench.reworking import made


class Trial(NamedTuple):
    game: str
    objection: str | None
    sample: Model | None = None
    series: str = ""


def themed_series(pipeline: Pipeline, language: str) -> list[Series]:
    edition = pipeline.settings.scheduled_in(language)
    return [each for each in edition if load_editing(each.game).themed_difficulty("medium", each.options)]


def trials(pipeline: Pipeline, newsroom: Newsroom, theme: Theme, lay_out: bool = False) -> list[Trial]:
    """With `lay_out`, a theme that passes the quick test must also give a real board."""
    today, results = pipeline.today(newsroom.language), []
    for series in themed_series(pipeline, newsroom.language):
        game, editing = series.game, load_editing(series.game)
        recipe = recipe_for(series, newsroom, today, "medium", 0)
        trial = Trial(game, editing.objection(theme, recipe.vocabulary, series.options))
        if lay_out and not trial.objection:
            difficulty = editing.themed_difficulty("medium", series.options) or "medium"
            try:
                trial = Trial(
                    game,
                    None,
                    puzzle_of(game, made(recipe_for(series, newsroom, today, difficulty, 0, theme))),
                )
            except PuzzlesError as failure:
                trial = Trial(game, str(failure))
        results.append(trial._replace(series=series.id))
    return results

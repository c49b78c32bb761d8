"""Whether the games can still make puzzles under a list of bans."""

from collections.abc import Iterator

from puzzles.editorial.newsroom import Newsroom
from puzzles.errors import PuzzlesError
from puzzles.games.protocol import DIFFICULTIES
from puzzles.pipeline.context import Pipeline
from puzzles.pipeline.recipes import DailyRecipes

FEWEST_TRIED = 20
"""Fewer bans than this are not worth an editor's wait."""
TRIAL_SECRET = "a trial of bans"


def starved_games(pipeline: Pipeline, newsroom: Newsroom) -> Iterator[str]:
    """A warning for each game that fails to make today's puzzle at one of its week's difficulties."""
    today = pipeline.today(newsroom.language)
    if len(newsroom.amendments(today).banned) < FEWEST_TRIED:
        return
    for series in pipeline.settings.scheduled_in(newsroom.language):
        for difficulty in (each for each in DIFFICULTIES if each in series.week):
            try:
                DailyRecipes(series, TRIAL_SECRET, newsroom, difficulty).document(today)
            except PuzzlesError as failure:
                yield (
                    f"These bans would starve {series.id}, which made no {difficulty} puzzle in a trial: "
                    f"{failure}."
                )
                break

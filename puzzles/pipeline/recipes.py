"""The inputs of a day's puzzle. Nothing here needs a database."""

import datetime as dt
from dataclasses import dataclass, replace
from functools import cached_property

from puzzles.editorial.audiences import for_children
from puzzles.editorial.newsroom import Newsroom
from puzzles.errors import InputError
from puzzles.games.document import Document
from puzzles.games.editing import load_editing
from puzzles.games.making import Recipe, make
from puzzles.games.protocol import Difficulty
from puzzles.games.registry import load_game
from puzzles.games.rng import day_seed, day_turn
from puzzles.pipeline.rotation import Rotation
from puzzles.settings import Series
from puzzles.words.alphabet import Word
from puzzles.words.themes import Theme


def recipe_for(
    series: Series,
    newsroom: Newsroom,
    date: dt.date,
    difficulty: Difficulty,
    seed: int,
    theme: Theme | None = None,
    secret: str | None = None,
) -> Recipe:
    """Without the secret the day takes no turn, and may share words with the days around it."""
    turn = None if secret is None else day_turn(secret, series.id, series.language, date)
    amendments, options = newsroom.amendments(date), series.options
    if series.audience == "children":
        amendments = amendments.model_copy(update={"for_children": True})
        theme = theme and for_children(theme)
    if theme and not load_game(series.game).wants_theme(difficulty, options):
        options = load_editing(series.game).themed_options(options)
    theme = theme and newsroom.theme_on(theme, date, series.country)
    return Recipe(series.game, series.language, difficulty, seed, options, theme, amendments, turn=turn)


@dataclass(frozen=True)
class DailyRecipes:
    """Each day's puzzle, as the nightly run would make it on a new site."""

    series: Series
    secret: str
    newsroom: Newsroom
    difficulty: Difficulty | None = None
    words: tuple[Word, ...] | None = None
    clue: str | None = None
    message: str | None = None
    keeps_occasions: bool = True
    """False where the date only stands in for one."""

    def recipe(self, date: dt.date) -> Recipe:
        series = self.series
        difficulty = self.difficulty or series.difficulty_on(date)
        seed = day_seed(self.secret, series.id, series.language, date, 0)
        theme = self._theme(date, difficulty) if self.words is None else None
        recipe = recipe_for(series, self.newsroom, date, difficulty, seed, theme, self.secret)
        return replace(recipe, words=self.words, clue=self.clue, message=self.message)

    def document(self, date: dt.date) -> Document:
        made = make(self.recipe(date))
        return Document(
            game=self.series.game,
            series=self.series.id,
            language=self.series.language,
            date=date,
            revision=1,
            difficulty=made.difficulty,
            occasion=made.theme.occasion if made.theme else None,
            sponsor=made.sponsor,
            puzzle=made.puzzle,
        )

    def _theme(self, date: dt.date, difficulty: Difficulty) -> Theme | None:
        game, options = load_game(self.series.game), self.series.options
        is_wanted = game.wants_theme(difficulty, options)
        if not (is_wanted or game.wants_theme(difficulty, load_editing(game.id).themed_options(options))):
            return None  # without reading the themes
        if self.keeps_occasions and (theme := self.rotation.for_occasion(self.series, date, difficulty)):
            return theme
        if not is_wanted:
            return None
        theme = self.rotation.choose(self.series, date)
        if theme is None:
            raise InputError(f"no {self.series.language} theme suits the settings of {self.series.game}")
        return theme

    @cached_property
    def rotation(self) -> Rotation:
        return Rotation(self.secret, self.newsroom)

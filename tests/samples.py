"""Really generated puzzles, made once for all the tests that need one."""

import datetime as dt
from functools import cache

from puzzles.games.document import Document
from puzzles.games.protocol import Request
from puzzles.games.registry import load_game
from puzzles.games.rng import Rng
from puzzles.words.themes import load_themes
from puzzles.words.vocabulary import load_vocabulary


def sample_request(game_id, language="en", difficulty="medium", seed=1):
    game, vocabulary = load_game(game_id), load_vocabulary(language)
    options = game.options_model()
    theme = None
    if game.wants_theme(difficulty, options):
        themes = Rng(seed).shuffled(theme for theme in load_themes(vocabulary.language) if not theme.occasion)
        theme = next(theme for theme in themes if game.suits(theme, vocabulary, options))
    return Request(seed, difficulty, vocabulary, options, theme)


@cache
def sample_puzzle(game_id, language="en", difficulty="medium", seed=1):
    return load_game(game_id).generate(sample_request(game_id, language, difficulty, seed))


def sample_document(game, language="en", difficulty="medium", date=dt.date(2027, 1, 4), seed=1):
    puzzle = sample_puzzle(game, language, difficulty, seed).model_dump(mode="json")
    return Document(game=game, language=language, date=date, revision=1, difficulty=difficulty, puzzle=puzzle)

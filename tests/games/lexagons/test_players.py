import pytest

from benchmarks.lexagons_players import BY_POSITION, BY_SHAPE, at_random, by_spelling, play
from puzzles.games.lexagons import GAME
from puzzles.games.lexagons.model import Options
from puzzles.games.protocol import DIFFICULTIES, Request
from puzzles.words.language import language_codes
from puzzles.words.vocabulary import load_vocabulary

# Over 120 days (3,600 levels, 20,000 offers), both are about four standard errors.
SAFE_NOISE, WON_NOISE = 0.014, 0.025
MOST_ENDING_EDGE = 0.05
"""Judging endings takes some feel for the language, which may help a little."""


def test_the_players_find_a_giveaway_where_there_is_one(bike_level):
    level = bike_level(offers={"BIK": ["IN", "EW", "ABL"], "BIKIN": ["G", "I", "DE"]})
    assert play([level], at_random).won == pytest.approx(1 / 3 * 2 / 3 + 1 / 3)
    assert play([level], BY_POSITION["first"]) == play([level], BY_SHAPE["shortest"]) == (1, 1)
    assert play([level], BY_POSITION["last"]).won == play([level], BY_SHAPE["longest"]).won == 0


@pytest.mark.parametrize("language", ["sv", "it"])
def test_tricks_look_neither_more_nor_less_like_endings_than_true_chunks(language, day):
    """Left to frequency, they look more so in Swedish, and less in Italian."""
    levels = [level for difficulty in DIFFICULTIES for _, _, level in day(language, difficulty).levels()]
    habits, chance = by_spelling(load_vocabulary(language)), play(levels, at_random)
    for name in ("most like an ending", "least like an ending"):
        assert play(levels, habits[name]).safe < chance.safe + MOST_ENDING_EDGE, name


@pytest.mark.soak
@pytest.mark.parametrize("language", language_codes())
def test_position_and_shape_do_no_better_than_chance_and_endings_hardly(language):
    vocabulary = load_vocabulary(language)
    days = (
        GAME.generate(Request(seed, DIFFICULTIES[seed % 3], vocabulary, Options())) for seed in range(120)
    )
    levels = [level for day in days for _, _, level in day.levels()]
    chance = play(levels, at_random)
    for name, habit in BY_SHAPE.items():
        assert play(levels, habit) == chance, name
    for name, habit in BY_POSITION.items():
        result = play(levels, habit)
        assert result.safe < chance.safe + SAFE_NOISE, name
        assert result.won < chance.won + WON_NOISE, name
    habits = by_spelling(vocabulary)
    for name in ("most like an ending", "least like an ending"):
        assert play(levels, habits[name]).safe < chance.safe + MOST_ENDING_EDGE, name

"""Days differ, though each is made without a look at any other."""

import datetime as dt
from dataclasses import replace

import pytest

from puzzles.editorial.newsroom import Newsroom
from puzzles.games.lexagons.model import Options
from puzzles.games.making import make
from puzzles.monitoring.report.repeats import repeats_in
from puzzles.pipeline.recipes import DailyRecipes
from puzzles.settings import Series
from puzzles.settings.model import CLIMBING_WEEK
from puzzles.words.language import language_codes

FIRST = dt.date(2027, 1, 4)


def recipes(language="en"):
    series = Series(language, "lexagons", "optional", CLIMBING_WEEK, 0, Options())
    return DailyRecipes(series, "a secret", Newsroom(language))


def repeats(language, offsets):
    dates = [FIRST + dt.timedelta(offset) for offset in offsets]
    rows = repeats_in("lexagons", {date: make(recipes(language).recipe(date)) for date in dates})
    return {row.label: row for row in rows}


def test_starts_and_ten_point_words_take_turns():
    rows = repeats("en", [0, 1, 2, 7, 8, 16, 24])
    assert rows["Starts"].within(7) == 0 < rows["Starts"].within(30)
    assert rows["Ten-point words"].within(30) == 0


def test_a_re_roll_differs_and_keeps_the_days_turn():
    recipe = recipes().recipe(FIRST)
    days = (make(replace(recipe, seed=seed)).puzzle["modes"].values() for seed in (1, 2))
    one, other = ({level["start"] for levels in modes for level in levels} for modes in days)
    assert len(one - other) >= 8
    assert all(recipe.turn.holds(start, 8) for start in one | other)


def test_no_re_roll_takes_a_ten_point_word_from_another_turn():
    """These days have the same starts, so only the turn keeps their words apart."""

    def tops(offset):
        recipe = recipes().recipe(FIRST + dt.timedelta(offset))
        days = (make(replace(recipe, seed=seed)).puzzle["modes"].values() for seed in range(4))
        return {level["words"][0]["word"] for modes in days for levels in modes for level in levels}

    first, *later, next_round = map(tops, (0, 8, 16, 24, 32))
    assert sum(map(len, (first, *later))) == len(first.union(*later))
    assert first & next_round


@pytest.mark.soak
@pytest.mark.parametrize("language", language_codes())
def test_a_year_of_days_differs(language):
    rows = repeats(language, range(365))
    starts, tops = rows["Starts"], rows["Ten-point words"]
    print(language, starts.within(1), starts.within(7), tops.within(30), tops.commonest)
    assert (starts.within(1), starts.within(7) <= 10, tops.within(30) <= 5) == (0, True, True)

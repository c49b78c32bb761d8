"""A year of every game in every language."""

import json

import pytest

from puzzles.dates import Days
from puzzles.games.protocol import DIFFICULTIES
from puzzles.games.registry import GAME_IDS, load_game
from puzzles.monitoring.report.figures import measure_days
from puzzles.monitoring.report.survey import generated_days
from puzzles.pipeline.batches import Failure
from puzzles.pipeline.runs import backfill_spans
from puzzles.words.language import language_codes
from puzzles.words.vocabulary import load_vocabulary
from tests.sites import MONDAY


def listed_words(value):
    """Every `word`, bonus word and start in a puzzle, however deep."""
    if isinstance(value, dict):
        yield from (value[name] for name in ("word", "start") if isinstance(value.get(name), str))
        yield from value.get("bonus", ())
        value = list(value.values())
    for inner in value if isinstance(value, list) else ():
        yield from listed_words(inner)


@pytest.mark.soak
@pytest.mark.parametrize("language", language_codes())
@pytest.mark.parametrize("game_id", GAME_IDS)
def test_a_year_has_no_fault_blocked_word_repeat_or_puzzle_outside_its_band(new_site, game_id, language):
    site, game, vocabulary = (
        new_site(languages=language, games=game_id, game={}),  # every option at its default
        load_game(game_id),
        load_vocabulary(language),
    )
    (span,) = backfill_spans(site.settings, Days.starting(MONDAY, 365))
    year = dict(generated_days(site, span, list(span.days)))  # each has been through its checker
    assert {date: outcome for date, outcome in year.items() if isinstance(outcome, Failure)} == {}

    for date, made in year.items():
        assert vocabulary.blocklist.blocked.isdisjoint(listed_words(made.puzzle)), date
        assert made.theme or all(vocabulary.features(answer.word) for answer in made.evidence.required), date

    figures = measure_days(year, {d: game.band(d, vocabulary, span.series.options) for d in DIFFICULTIES})
    assert (len(figures.points), figures.outside_band, figures.repeated_boards) == (365, 0, 0)
    print("YEAR", game_id, language, json.dumps(figures.medians()), f"{figures.warned} with warnings")

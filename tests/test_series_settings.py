"""The `[series.NAME]` tables."""

import pytest

from puzzles.errors import InputError
from puzzles.settings import load_settings

KIDS = '[series.kids]\ngame = "wordsearch"\n'


@pytest.fixture
def load(tmp_path):
    def loaded(text, **environment):
        (tmp_path / "puzzles.toml").write_text(text, encoding="utf-8")
        return load_settings({"PUZZLES_CONFIG": str(tmp_path / "puzzles.toml"), **environment})

    return loaded


def test_a_series_is_added_to_the_games_and_inherits_all_but_their_schedule(load):
    text = f"""
        languages = ["en", "sv"]
        games = ["hex"]
        language.en.country = "us"
        game.wordsearch = {{ rows = 12, review = "required", first_number = 9 }}
        series.tough = {{ game = "hex", title = {{ sv = "Svår" }}, options = {{ candidates = 3 }} }}
        {KIDS}
        title = "Junior"
        languages = ["en"]
        days = ["Sunday", "sat"]
        audience = "children"
        difficulty = "easy"
        columns = 11
    """
    settings = load(text)
    names = [f"{series.language} {series.id}" for series in settings.scheduled]
    assert names == ["en hex", "en kids", "en tough", "sv hex", "sv tough"]
    kids = settings.series("en", "kids")
    assert (kids.game, kids.title, kids.days, kids.country) == ("wordsearch", "Junior", ("sat", "sun"), "US")
    assert (kids.audience, kids.review, kids.first_number) == ("children", "required", 1)
    assert (kids.options.rows, kids.options.columns, set(kids.week)) == (12, 11, {"easy"})
    assert settings.series("en", "wordsearch").first_number == 9
    assert [settings.series(code, "tough").title for code in ("en", "sv")] == [None, "Svår"]
    assert settings.series("sv", "tough").options.candidates == 3
    assert set(load(text, PUZZLES_DIFFICULTY="hard").series("en", "kids").week) == {"hard"}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('series.hex.game = "wordsearch"', "series.hex: hex is a game's id"),
        ('series.archive.game = "hex"', "uses the name archive itself"),
        ('series.latest.game = "hex"', "uses the name latest itself"),
        ('series."../up".game = "hex"', "cannot be part of an address"),
        ('series.2027-01.game = "hex"', "cannot be part of an address"),
        (f'series.Kids.game = "hex"\n{KIDS}', "'Kids' and 'kids' are the same id"),
        (KIDS + KIDS, "not valid TOML"),
        ('series.kids.title = "Kids"', "series.kids.game: it must be given"),
        ('series.kids.game = "wordserch"', "Did you mean 'wordsearch'"),
        (KIDS + 'days = ["sad"]', "series.kids.days: unknown day 'sad'. Did you mean 'sat'"),
        (KIDS + "days = []", "at least one day"),
        (KIDS + 'audience = "child"', "Did you mean 'children'"),
        (KIDS + "first_number = -1", "series.kids.first_number"),
        (KIDS + "first_numbr = 1", "Did you mean 'first_number'"),
        (KIDS + "rows = 900", "series.kids.rows"),
        (KIDS + 'title = ""', "series.kids.title: "),
        (KIDS + 'title = { xx = "A" }', "unknown language 'xx'"),
        (f'languages = ["en"]\n{KIDS}languages = ["sv"]', "the site has no sv edition"),
        ('serie.kids.game = "hex"', "Did you mean 'series'"),
        ('language.en.country = "UK"', "Did you mean 'GB'"),
    ],
)
def test_what_is_wrong_is_named(load, text, said):
    with pytest.raises(InputError) as refusal:
        load(text)
    assert said in str(refusal.value)

import datetime as dt

import pytest

from puzzles.dates import Days, parse_date
from puzzles.errors import InputError
from puzzles.games.registry import GAME_IDS
from puzzles.settings import load_settings
from puzzles.words.language import default_languages

TODAY = dt.date(2027, 1, 4)


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def load(text=None, encoding="utf-8", **environment):
        if text is not None:
            (tmp_path / "puzzles.toml").write_text(text, encoding=encoding)
        return load_settings(environment)

    return load


def test_no_setting_is_needed(load, tmp_path):
    settings = load()
    assert len(settings.scheduled) == len(default_languages()) * len(GAME_IDS)
    assert settings.database == f"sqlite:///{tmp_path}/.puzzles/puzzles.db"
    assert settings.bucket == f"{tmp_path}/.puzzles/site"
    assert (settings.review, settings.timezone, settings.days_ahead) == ("optional", "UTC", 14)


OVERRIDES = """
languages = ["en", "sv"]
[game.wordsearch]
mode = "themed"
review = "required"
[language.sv]
games = ["wordsearch", "hex"]
timezone = "Europe/Stockholm"
difficulty = "easy"
[language.sv.game.wordsearch]
review = "optional"
candidates = 3
"""


def test_the_narrowest_table_wins(load):
    settings = load(OVERRIDES)
    english, swedish = settings.series("en", "wordsearch"), settings.series("sv", "wordsearch")
    assert (english.review, swedish.review, settings.series("en", "hex").review) == (
        "required",
        "optional",
        "optional",
    )
    assert (swedish.options.mode, swedish.options.candidates, swedish.week) == ("themed", 3, ("easy",) * 7)
    assert [series.game for series in settings.scheduled if series.language == "sv"] == ["wordsearch", "hex"]


def test_the_environment_wins_over_the_whole_file(load):
    settings = load(
        OVERRIDES, PUZZLES_REVIEW="required", PUZZLES_LANGUAGES=" SV, ", PUZZLES_GAMES="wordsearch"
    )
    assert [(s.language, s.game, s.review) for s in settings.scheduled] == [("sv", "wordsearch", "required")]


def test_paths_in_the_file_are_relative_to_the_file(load, tmp_path):
    folder = tmp_path / "my site"
    folder.mkdir()
    (folder / "site.toml").write_text('publish_url = "../www"\ndatabase_url = "sqlite:///data/p.db"')
    settings = load(PUZZLES_CONFIG="my site/site.toml")
    assert (settings.home, settings.bucket) == (folder / ".puzzles", str(tmp_path / "www"))
    assert settings.database == f"sqlite:///{folder}/data/p.db"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_reads_the_same(load, encoding):
    assert load('[site]\r\nname = "Sjöposten"\r\n', encoding).site.name == "Sjöposten"


@pytest.mark.parametrize(
    ("text", "environment", "message"),
    [
        ("days_ahaed = 3", {}, "unknown key 'days_ahaed'. Did you mean 'days_ahead'"),
        ('languages = ["se"]', {}, "unknown language 'se'.*Choose from de, en, es"),
        ('[language.swe]\nreview = "required"', {}, "Did you mean 'sv'"),
        ('[language.sv]\ntimezon = "UTC"', {}, "language.sv.timezon: .*Did you mean 'timezone'"),
        ("[game.strand]", {}, "Did you mean 'strands'"),
        ("[game.boggle]\ncrosing = true", {}, "game.boggle.crosing: .*Did you mean 'crossing'"),
        ("[language.de.game.boggle]\nrows = 99", {}, r"language.de.game.boggle.rows: .*\(got '99'\)"),
        ('[site]\nnam = "x"', {}, "Did you mean 'name'"),
        ('difficulty = ["easy", "hard"]', {}, "one difficulty, or seven"),
        ("review = required", {}, "not valid TOML.*line 1"),
        ("game = 3", {"PUZZLES_REVIEW": "required"}, "game: it should be a valid dictionary"),
        ('languages = ["en"]\n[language.en]\ngames = []', {}, "nothing to publish"),
        ('publish_url = "."', {}, "would show players the secret"),
        ('languages = ["german"]', {}, "Did you mean 'de'"),
        ('languages = ["en-US"]', {}, "Did you mean 'en'"),
        (None, {"PUZZLES_CONFIG": "~no-such-user/p.toml"}, "cannot read"),
        ("games = []", {}, "nothing to publish"),
        ('nightly_at = "25:00"', {}, "HH:MM"),
        (
            None,
            {"PUZZLES_TIMEZONE": "Europe/Stokholm"},
            "PUZZLES_TIMEZONE: .*Did you mean 'Europe/Stockholm'",
        ),
        (None, {"PUZZLES_TIMEZONE": "new york"}, "Did you mean 'America/New_York'"),
        (None, {"PUZZLES_TIMEZONE": "../etc"}, "unknown time zone"),
        (None, {"PUZZLES_REVIEW": "requierd"}, "Did you mean 'required'"),
        (None, {"PUZZLES_DAYS_AHEAD": "-1"}, "PUZZLES_DAYS_AHEAD: it should be greater than or equal to 0"),
        (None, {"PUZZLES_LANGUAGE": "en"}, "Did you mean 'PUZZLES_LANGUAGES'"),
        (None, {"PUZZLES_CONFIG": "absent.toml"}, "cannot read .*absent.toml"),
    ],
)
def test_a_wrong_setting_is_named_with_the_nearest_right_one(load, text, environment, message):
    with pytest.raises(InputError, match=message):
        load(text, **environment)


def test_a_secret_of_the_wrong_type_is_not_shown(load):
    with pytest.raises(InputError, match="secret") as caught:
        load("secret = 8675309")
    assert "8675309" not in str(caught.value)


@pytest.mark.parametrize(
    ("text", "date"), [(" 2028-02-29 ", "2028-02-29"), ("2027/1/5", "2027-01-05"), ("Tomorrow", "2027-01-05")]
)
def test_dates_that_can_mean_only_one_thing_are_read(text, date):
    assert str(parse_date(text, TODAY)) == date


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("2027-02-29", "Did you mean 2027-02-28"),
        ("2027-25-12", "Did you mean 2027-12-25"),
        ("01/02/2027", "YYYY-MM-DD, such as 2027-02-01"),
        ("9999-12-31", "not in the years"),
        ("soon", "such as 2027-01-04"),
    ],
)
def test_any_other_date_is_refused_with_the_nearest(text, message):
    with pytest.raises(InputError, match=message):
        parse_date(text, TODAY)


def test_a_range_that_is_reversed_or_too_long_is_refused():
    assert len(Days.asked(TODAY, TODAY + dt.timedelta(days=3999))) == 4000
    with pytest.raises(InputError, match="the limit is 4,000"):
        Days.asked(TODAY, TODAY + dt.timedelta(days=4000))
    with pytest.raises(InputError, match="swap"):
        Days.asked(TODAY, TODAY - dt.timedelta(days=1))


def test_a_language_on_request_is_published_only_when_it_is_named(load, tmp_path):
    (folder := tmp_path / "languages" / "fil").mkdir(parents=True)
    (folder / "language.toml").write_text('name = "Tagalog"\nletters = "ABKD"\non_request = true')
    (folder / "words.txt").write_text("baka")
    outside = 'language_folder = "languages"\n'
    try:
        assert "fil" not in load(outside).languages
        assert load(outside + 'languages = ["en", "fil"]').languages == ("en", "fil")
        with pytest.raises(InputError, match=r"language\.fil: .* add it to `languages`"):
            load(outside + '[language.fil]\ntimezone = "Asia/Manila"')
    finally:
        load("")

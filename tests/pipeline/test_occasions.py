import datetime as dt
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import pairwise

import pytest

from puzzles import generate
from puzzles.dates import DAY, Days
from puzzles.editorial import review
from puzzles.editorial.borrowing import find_lender
from puzzles.editorial.newsroom import Newsroom
from puzzles.editorial.occasions import add_occasion, turn_occasion
from puzzles.games.making import make
from puzzles.pipeline.fill import fill
from puzzles.pipeline.plan import plan
from puzzles.pipeline.recipes import DailyRecipes
from puzzles.pipeline.rotation import Rotation
from puzzles.pipeline.runs import backfill_spans, run_nightly
from puzzles.pipeline.summary import Summary
from puzzles.settings import Settings
from puzzles.store.slots import find_slots
from puzzles.store.tables import SlotKey
from puzzles.store.transfer import restore, snapshot
from puzzles.words.language import language_codes, load_language
from puzzles.words.occasions import load_occasions
from tests.sites import FEW_CANDIDATES, decide, open_site, published, slot_at

CHRISTMAS = dt.date(2027, 12, 25)
"""A Saturday, and so a hard day."""
WITH_OCCASIONS = [code for code in language_codes() if load_occasions(load_language(code))]
THEMED = ("strands", "wordsearch")
ENGLISH = Newsroom("en")


def recipes(game, language="en", newsroom=ENGLISH, **changes):
    series = Settings(game=FEW_CANDIDATES).series(language, game)
    return DailyRecipes(replace(series, **changes), "test", newsroom)


@pytest.fixture
def site(tmp_path):
    with open_site(tmp_path, games="strands,wordsearch", days_ahead=0) as site:
        site.clock.now = dt.datetime(2027, 12, 20, 12, tzinfo=dt.UTC)
        yield site


def stock(site, first, last=None):
    fill(site, backfill_spans(site.settings, Days(first, last or first)), summary := Summary("fill"))
    assert not summary.failures


@pytest.mark.parametrize("language", WITH_OCCASIONS)
def test_a_language_has_fifteen_occasions_and_the_five_biggest_have_four_themes(language):
    newsroom = Newsroom(language)
    counts = Counter(theme.occasion for theme in newsroom.themes.values() if theme.occasion)
    assert counts.keys() == newsroom.occasions.keys()
    assert sum(bool(occasion.on) for occasion in newsroom.occasions.values()) >= 15
    assert min(counts[name] for name in list(newsroom.occasions)[:5]) >= 4
    assert min(counts.values()) >= 2


FEASTS = [
    ("en", None, "2027-02-14", "Valentine"),
    ("en", None, "2027-03-28", "Easter"),
    ("en", None, "2028-04-16", "Easter"),
    ("en", None, "2027-10-31", "Halloween"),
    ("en", "US", "2027-11-25", "Thanksgiving"),
    ("en", "US", "2027-05-09", "Mother"),
    ("en", "GB", "2027-03-07", "Mother"),
    ("de", None, "2027-12-06", "Nikolaus"),
    ("de", None, "2027-12-24", "Heiligabend"),
    ("sv", None, "2027-06-25", "Midsommarafton"),
    ("sv", None, "2027-12-13", "Lucia"),
    ("es", None, "2027-01-06", "Reyes"),
    ("fr", None, "2027-07-14", ""),
]


@pytest.mark.parametrize(
    ("language", "country", "day", "name"), [f for f in FEASTS if f[0] in WITH_OCCASIONS]
)
def test_a_feast_falls_on_its_day_and_not_on_the_next(language, country, day, name):
    source = recipes("strands", language, Newsroom(language), country=country)
    first, second = (source.recipe(date).theme for date in Days.starting(dt.date.fromisoformat(day), 2))
    assert name in source.newsroom.occasions[first.occasion].name
    assert second.occasion != first.occasion


@pytest.mark.parametrize(
    ("country", "day"), [(None, "2027-11-25"), ("GB", "2027-11-25"), (None, "2027-05-09")]
)
def test_one_countrys_feast_is_an_ordinary_day_elsewhere(country, day):
    assert recipes("strands", country=country).recipe(dt.date.fromisoformat(day)).theme.occasion is None


@pytest.mark.parametrize("language", WITH_OCCASIONS)
def test_with_no_database_two_games_differ_on_the_day_and_each_from_its_last_year(language):
    newsroom = Newsroom(language)
    rotation, games = Rotation("test", newsroom), [Settings().series(language, game) for game in THEMED]
    for occasion in newsroom.occasions.values():
        country = None if occasion.on else next(iter(occasion.countries))
        days = [occasion.day_in(year, country) for year in range(2027, 2030)]
        years = [
            [rotation.for_occasion(replace(series, country=country), day, "hard") for series in games]
            for day in days
        ]
        for day, (one, other) in zip(days, years, strict=True):
            assert one.occasion == other.occasion == newsroom.occasions_on(day, country)[0].id
            assert one != other, day
        for earlier, later in pairwise(years):
            assert all(old != new for old, new in zip(earlier, later, strict=True)), occasion.id


def test_the_plan_gives_each_occasion_what_generate_does_and_uses_its_themes_on_no_other_day(site):
    plan(site, backfill_spans(site.settings, Days(dt.date(2027, 10, 1), dt.date(2028, 11, 5))), "test")
    sources, used = {game: recipes(game) for game in THEMED}, defaultdict(list)
    with site.store.reading() as session:
        for slot in find_slots(session):
            theme = ENGLISH.themes.get(slot.theme_id)
            if ENGLISH.occasions_on(slot.date):
                assert theme == sources[slot.game].recipe(slot.date).theme
                used[theme.occasion].append(theme.id)
            else:
                assert not (theme and theme.occasion)
    assert len(used["halloween"]) == 4
    assert None not in used


def test_a_hard_word_search_takes_the_theme_and_the_published_documents_name_the_occasion(site):
    site.clock.advance(days=5)
    run_nightly(site)
    strands, search = (published(site, SlotKey(CHRISTMAS, "en", game)) for game in THEMED)
    assert strands["occasion"] == search["occasion"] == "christmas"
    assert search["difficulty"] == "hard"
    assert search["puzzle"]["theme"] in {theme.clue for theme in ENGLISH.themes_for("christmas")}
    assert search["puzzle"] == recipes("wordsearch").document(CHRISTMAS).puzzle


def test_the_library_keeps_occasions_but_not_in_dictionary_mode_or_for_own_words():
    def occasion(**asked):
        return generate("wordsearch", date=CHRISTMAS, seed=1, candidates=2, **asked).occasion

    assert occasion() == "christmas"
    assert occasion(mode="dictionary") is None
    assert occasion(words=["sun", "rain", "snow", "wind", "hail", "frost"]) is None


def test_a_rejection_takes_the_occasions_other_themes_before_an_ordinary_one(site):
    key, taken = SlotKey(CHRISTMAS, "en", "strands"), []
    for _ in range(len(ENGLISH.themes_for("christmas")) + 1):
        stock(site, CHRISTMAS)
        taken.append(slot_at(site, key).theme_id)
        decide(site, review.reject, key)
    assert sorted(taken[:-1]) == sorted(theme.id for theme in ENGLISH.themes_for("christmas"))
    assert taken[-2] == slot_at(site, key._replace(series="wordsearch")).theme_id
    assert ENGLISH.themes[taken[-1]].occasion is None


def test_an_occasion_whose_themes_make_no_puzzle_gives_way():
    rotation, series = Rotation("test", ENGLISH), Settings().series("en", "strands")
    count = len(ENGLISH.themes_for("christmas"))
    *themes, last = (rotation.for_occasion(series, CHRISTMAS, "hard", failures=n) for n in range(count + 1))
    assert (len(set(themes)), last) == (count, None)


def test_an_occasions_puzzle_is_never_lent(site):
    stock(site, CHRISTMAS - 3 * DAY, CHRISTMAS)
    needy, ordinary, *feasts = (SlotKey(CHRISTMAS - n * DAY, "en", "strands") for n in (3, 2, 1, 0))

    def lender():
        with site.store.reading() as session:
            found = find_lender(session, slot_at(site, needy), ENGLISH)
        return found and found.key

    for key in feasts:
        decide(site, review.approve, key)
    assert lender() is None
    decide(site, review.approve, ordinary)
    assert lender() == ordinary


def test_a_dump_carries_the_editors_occasions(site, tmp_path):
    with site.store.writing() as session:
        fair = add_occasion(session, "en", "Fair", "the first Saturday of June", site.actor("editor"))
        turn_occasion(session, "en", "christmas", False, site.actor("editor"))
    with open_site(tmp_path / "restored") as restored, snapshot(site.store) as dump:
        restore(restored.store, dump, "dump")
        newsroom = restored.newsroom("en")
    assert [newsroom.occasions_on(date) for date in (dt.date(2027, 6, 5), CHRISTMAS)] == [[fair], []]


def test_a_weekly_series_goes_through_its_whole_pack_and_a_childrens_one_has_only_their_words():
    source = recipes("wordsearch", id="kids", audience="children", days=("sat",), week=("easy",) * 7)
    pack = {t.id for t in ENGLISH.themes.values() if t.children and not (t.season or t.occasion)}
    saturdays = [CHRISTMAS + 7 * week * DAY for week in range(len(pack))]
    themes = [source.recipe(date).theme for date in saturdays]
    assert all({word.word for word in theme.words} <= set(theme.children) for theme in themes)
    assert len({theme.id for theme in themes}) == len(themes)
    assert {theme.id for theme in themes if not (theme.season or theme.occasion)} <= pack
    assert (themes[0].occasion, source.document(CHRISTMAS).series) == ("christmas", "kids")


@pytest.mark.parametrize("game", ["strands", "wordsearch", "boggle", "lexagons"])
def test_every_word_game_requires_only_childrens_words_of_children(game):
    recipe = recipes(game, id="kids", audience="children").recipe(dt.date(2027, 1, 13))
    vocabulary, required = ENGLISH.vocabulary(CHRISTMAS), make(recipe).evidence.required
    known = {*vocabulary.lexicon.words(vocabulary.for_children.nonzero()[0])}
    assert required
    assert {answer.word for answer in required} <= known.union(recipe.theme.children if recipe.theme else ())

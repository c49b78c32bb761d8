import datetime as dt
from collections import defaultdict
from itertools import pairwise

import pytest
from sqlalchemy import select

from puzzles.dates import Days
from puzzles.editorial.newsroom import Newsroom
from puzzles.pipeline.plan import plan
from puzzles.pipeline.rotation import Rotation
from puzzles.pipeline.runs import backfill_spans
from puzzles.settings import Settings
from puzzles.store.tables import Slot
from puzzles.words.language import language_codes, load_language
from puzzles.words.themes import Season, load_themes
from tests.sites import day

STRANDS, WORDSEARCH = (Settings().series("en", game) for game in ("strands", "wordsearch"))
ALL_YEAR = [theme for theme in load_themes(load_language("en")) if not (theme.season or theme.occasion)]
FEWEST_DAYS_TO_RETURN = dict.fromkeys(("en", "de", "sv", "es", "fr"), 366)


def rotation_of(themes, secret="test"):
    house = Newsroom("en")
    vars(house)["themes"] = {theme.id: theme for theme in themes}
    return Rotation(secret, house)


def take(rotation, series, offsets):
    ids = []
    for date in map(day, offsets):
        ids.append(rotation.choose(series, date).id)
        rotation.note_use(ids[-1], series.game, date)
    return ids


def test_a_theme_returns_only_after_the_rest_of_the_pack():
    ids = take(rotation_of(ALL_YEAR[:30]), STRANDS, range(60))
    assert len(set(ids[:30])) == 30
    assert ids[30:] == ids[:30]


def test_the_order_depends_on_the_secret():
    assert take(rotation_of(ALL_YEAR, "a"), STRANDS, range(5)) != take(
        rotation_of(ALL_YEAR, "b"), STRANDS, range(5)
    )


def test_when_the_pack_grows_no_theme_returns_before_the_new_ones_have_had_their_turn():
    before = take(rotation_of(ALL_YEAR[:30]), STRANDS, range(20))
    grown = rotation_of(ALL_YEAR[:41])
    for offset, theme_id in enumerate(before):
        grown.note_use(theme_id, "strands", day(offset))
    assert len({*before, *take(grown, STRANDS, range(20, 41))}) == 41


def test_a_theme_pinned_nearby_is_passed_over():
    own = take(rotation_of(ALL_YEAR[:30]), STRANDS, [5])[0]
    rotation = rotation_of(ALL_YEAR[:30])
    rotation.note_use(own, "strands", day(12))
    assert own not in take(rotation, STRANDS, [n for n in range(30) if n != 12])


def test_two_games_share_a_theme_half_a_pack_apart():
    rotation = rotation_of(ALL_YEAR[:120])
    assert take(rotation, STRANDS, range(60, 70)) == take(rotation, WORDSEARCH, range(10))


def test_a_seasonal_theme_falls_once_in_its_season_and_the_games_take_turns():
    winter = ALL_YEAR[0].model_copy(update={"season": Season("12-28", "01-03")})
    rotation = rotation_of([winter, *ALL_YEAR[1:9]])
    days = Days(dt.date(2027, 12, 1), dt.date(2031, 11, 30))
    uses = [
        (date, s.game) for date in days for s in (STRANDS, WORDSEARCH) if rotation.choose(s, date) is winter
    ]
    assert len(uses) == 4
    assert all(winter.season.includes(date) for date, _ in uses)
    assert all(first[1] != second[1] for first, second in pairwise(uses))


@pytest.mark.parametrize("language", language_codes())
def test_over_three_planned_years_no_strands_theme_returns_soon(new_site, language):
    site = new_site(languages=language, games="strands,wordsearch")
    plan(site, backfill_spans(site.settings, Days(day(0), day(3 * 365))), "test")
    dates = defaultdict(list)
    with site.store.reading() as session:
        for slot in session.scalars(select(Slot).where(Slot.game == "strands").order_by(Slot.date)):
            dates[slot.theme_id].append(slot.date)
    soonest = min((b - a).days for used in dates.values() for a, b in pairwise(used))
    print(f"{language}: the soonest return is after {soonest} days")
    assert None not in dates
    assert soonest >= FEWEST_DAYS_TO_RETURN.get(language, 100)

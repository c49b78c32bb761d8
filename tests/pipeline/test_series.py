"""Named series: their addresses, their days off and their numbers."""

import datetime as dt
import json

import pytest

from puzzles.buckets.standby_copy import copy_due
from puzzles.dates import Days
from puzzles.editorial import review
from puzzles.errors import InputError
from puzzles.monitoring.status import read_status
from puzzles.monitoring.verify import verify
from puzzles.pipeline.forecast import preview_release
from puzzles.pipeline.runs import backfill_spans, run_backfill, run_nightly, run_release
from puzzles.workbench.bench import Workbench
from tests.faults.mishaps import dumped, restore
from tests.sites import bucket_files, dangling_links, day, decide, key, open_site, published, slot_at

TOUGH = {"game": "hex", "title": "Tough Hive", "difficulty": "medium", "first_number": 412}
WEEKLY = {"game": "hex", "days": ["tue"]}


def hive(home, on=0, **settings):
    site = open_site(home, **{"games": "hex", "difficulty": "easy", "days_ahead": 1} | settings)
    site.clock.advance(days=on)
    return site


def index(site, name):
    return json.loads(site.bucket.get(f"v1/{name}.json"))


def numbers(site, series, offsets):
    documents = (published(site, key(offset, series)) for offset in offsets)
    return [document and document.get("number", "none") for document in documents]


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_series_have_their_own_addresses_days_and_numbers(tmp_path, request, database):
    url = request.getfixturevalue("postgres").new_database() if database == "postgresql" else None
    with hive(tmp_path, series={"tough": TOUGH, "kids": WEEKLY}, database_url=url) as site:
        for _ in range(3):
            assert run_nightly(site).ok
            site.clock.advance(days=1)
        site.clock.advance(days=-1)
        run_backfill(site, backfill_spans(site.settings, Days(day(-1), day(-1)), games=["Tough", "kids"]))

        assert numbers(site, "tough", range(-1, 3)) == ["none", 412, 413, 414]
        assert numbers(site, "kids", range(-1, 3)) == [None, None, 1, None]
        tough, plain = published(site, key(2, "tough")), published(site, key(2, "hex"))
        assert (tough["game"], tough["series"], tough["difficulty"]) == ("hex", "tough", "medium")
        assert (plain["series"], plain["number"], plain["difficulty"]) == ("hex", 3, "easy")
        assert published(site, key(1, "kids"))["puzzle"] != published(site, key(1, "hex"))["puzzle"]

        assert list(index(site, "en/latest")["games"]) == ["hex", "tough"]
        edition = index(site, "index")["languages"]["en"]
        assert edition["games"] == list(edition["series"]) == ["hex", "kids", "tough"]
        rules = edition["series"]["hex"]["rules"]
        title = f"{edition['series']['hex']['title']}: Kids"
        assert rules
        assert edition["series"]["kids"] == {"game": "hex", "title": title, "rules": rules, "days": ["tue"]}
        assert index(site, "schema/kids") == index(site, "schema/hex")

        files = bucket_files(site)
        home = files["en/index.html"].decode().partition('class="earlier"')[0]
        assert f"en/{day(1)}/kids/index.html" in home
        assert f"{day(1)}/kids/".encode() in files["en/kids/index.html"]
        for name in "en/feed.xml", f"en/{day(2)}/tough/index.html":
            assert "Tough Hive No. 414" in files[name].decode()
        assert (dangling_links(files), verify(site), bool(preview_release(site))) == ([], [], False)
        kids = next(each for each in read_status(site).series if each.series == "kids")
        assert (kids.gaps, kids.day_off, kids.stocked_days) == ([], True, 5)


def test_published_numbers_stay_and_later_ones_count_on_when_the_settings_change(tmp_path):
    changes = [{}, {}, {"days": "mon,tue,thu"}, {"days": "thu"}, {"first_number": 500}]
    for offset, change in enumerate(changes):
        with hive(tmp_path, offset, games=[], series={"tough": TOUGH | change}) as site:
            assert run_nightly(site).ok
            if offset == 2:
                assert slot_at(site, key(2, "tough")).state == "draft"
                assert read_status(site).series[0].overdue == []
            if offset == 4:
                assert numbers(site, "tough", [0, 1, 3, 4]) == [412, 413, 414, 503]


def test_a_series_that_gains_days_owes_none_of_them_for_its_past(tmp_path):
    with hive(tmp_path, games=[], series={"tough": TOUGH | {"days": "mon"}}) as site:
        run_nightly(site)
    with hive(tmp_path, 3, games=[], series={"tough": TOUGH}) as site:
        assert run_nightly(site).ok
        site.clock.advance(days=1)
        assert run_release(site).ok
        assert numbers(site, "tough", range(5)) == [412, None, None, 413, 414]
        assert read_status(site).series[0].gaps == []


def test_on_a_day_off_only_an_editors_approval_goes_out(tmp_path):
    with hive(tmp_path, games=[], series={"kids": {"game": "hex"}}, days_ahead=2) as site:
        run_nightly(site)
        decide(site, review.approve, key(2, "kids"))
    with hive(tmp_path, 2, games=[], series={"kids": WEEKLY | {"days": "mon"}}) as site:
        assert run_release(site).ok
        assert numbers(site, "kids", range(3)) == [1, None, "none"]


def test_the_standby_puts_out_a_series_with_its_number_and_the_next_run_takes_it_in(tmp_path):
    settings = {"series": {"tough": TOUGH, "kids": WEEKLY}, "standby_url": str(tmp_path / "standby")}
    with hive(tmp_path / "home", days_ahead=2, **settings) as site:
        run_nightly(site)
        site.clock.advance(days=2)
        names = copy_due(site.standby, site.bucket, site.clock())
        assert [name for name in names if "kids" in name] == [f"en/{day(1)}/kids"]
        shown = {name: body for name, body in bucket_files(site).items() if name.startswith("v1/en/2027-01-")}
        assert numbers(site, "tough", range(3)) == [412, 413, 414]
        site.clock.advance(days=1)
        assert run_nightly(site).taken == 5
        assert shown.items() <= bucket_files(site).items()
        assert (numbers(site, "tough", [3]), verify(site)) == ([415], [])


def test_a_restored_database_takes_a_series_from_the_site_with_its_numbers_and_occasions(tmp_path):
    settings = {"games": [], "days_ahead": 0, "publish_url": str(tmp_path / "public")}
    settings["series"] = {"tough": {"game": "strands", "first_number": 412, "difficulty": "easy"}}
    eve = (dt.date(2027, 12, 24) - day(0)).days
    with hive(tmp_path / "first", eve, **settings) as site:
        run_nightly(site)
        backup = dumped(site)
        site.clock.advance(days=1)
        run_nightly(site)
        christmas = published(site, key(eve + 1, "tough"))
    assert christmas["occasion"]
    with hive(tmp_path / "again", eve + 2, **settings) as again:
        restore(again, backup)
        assert run_nightly(again).taken == 1
        assert published(again, key(eve + 1, "tough")) == christmas
        assert numbers(again, "tough", range(eve, eve + 3)) == [412, 413, 414]


def test_a_series_that_has_ended_keeps_its_archive_and_can_be_mended(tmp_path):
    with hive(tmp_path, series={"tough": TOUGH}) as site:
        run_nightly(site)
    with hive(tmp_path, 1) as site:
        assert run_nightly(site).ok
        assert numbers(site, "tough", [0, 1]) == [412, None]
        assert Workbench(site, key(0, site.known_series("Tough"))).game == "hex"
        decide(site, review.withdraw, key(0, "tough"))
        run_release(site)
        assert (published(site, key(0, "tough")), verify(site)) == (None, [])
    refusal = pytest.raises(InputError, match="already has puzzles of hex")
    with hive(tmp_path, 1, series={"tough": {"game": "boggle"}}) as site, refusal:
        run_nightly(site)


def test_days_are_counted_as_one_by_one(tmp_path):
    series = hive(tmp_path, series={"kids": WEEKLY | {"days": "tue,sat,sun"}}).settings.series("en", "kids")
    for first in range(7):
        for length in range(-1, 20):
            days = Days(day(first), day(first) + dt.timedelta(length))
            assert series.count_days(days) == sum(map(series.runs_on, days))

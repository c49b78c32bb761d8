"""What each site shows, as publications come, change and go."""

import json
import shutil
from contextlib import ExitStack

import pytest

from puzzles.buckets.standby_copy import copy_due
from puzzles.dates import Days
from puzzles.editorial import review
from puzzles.editorial.bans import ban_family
from puzzles.monitoring.status import read_status
from puzzles.monitoring.verify import repair, verify
from puzzles.pipeline.backfills import undo_backfill
from puzzles.pipeline.early_days import take_back
from puzzles.pipeline.forecast import preview_release
from puzzles.pipeline.runs import backfill_spans, run_nightly, run_release
from puzzles.pipeline.summary import BehindError, RunFailedError, Summary
from puzzles.pipeline.upload import upload
from puzzles.store.slots import find_slot, newest_revision
from puzzles.words.alphabet import Word
from tests.faults.endings import backfill, correct
from tests.faults.mishaps import dumped, failing, restore
from tests.publications.papers import assert_sound, bucket, files, shown
from tests.sites import FEW_CANDIDATES, day, decide, key, story

ALONE = {"publications": {}}


def test_each_site_has_its_own_look_languages_and_series_and_no_trace_of_anothers(group, tmp_path):
    (tmp_path / "look").mkdir()
    (tmp_path / "look/home.html").write_text('Our own front{% extends "default/home.html" %}')
    look = {"name": "The Herald", "templates": tmp_path / "look"}
    site = group(settings={"languages": "en,sv"}, herald={"languages": ["sv"], "site": look})
    assert run_nightly(site).notices[0].startswith("No publication carries kids (en)")
    assert shown(site, "bugle") == {"hex 0 r1", "tough 0 r1", "sv hex 0 r1", "sv tough 0 r1"}
    assert shown(site, "herald") == {"sv hex 0 r1", "sv kids 0 r1"}
    bugle, herald, shared = files(site, "bugle"), files(site, "herald"), f"v1/sv/{day(0)}/hex.json"
    assert bugle[shared] == herald[shared]
    assert list(json.loads(herald["v1/index.json"])["languages"]) == ["sv"]
    assert herald["index.html"].startswith(b"Our own front")
    for there, others in (
        (bugle, ["Herald", "Little Hive", "kids", "own front"]),
        (herald, ["Bugle", "Tough"]),
    ):
        pages = "".join(name + body.decode() for name, body in there.items() if not name.endswith(".png"))
        assert [word for word in others if word in pages] == []
    assert run_nightly(site).uploaded == 0
    assert_sound(site)


def test_a_site_goes_on_untouched_when_its_publication_is_declared_renamed_and_undeclared(group, tmp_path):
    top = {"publish_url": f"{tmp_path}/site", "standby_url": f"{tmp_path}/spare"}
    run_nightly(group(settings=ALONE | top))
    stamps = {path: path.stat().st_mtime_ns for path in (tmp_path / "site").rglob("*")}
    for declared in {"ours": {}}, {"renamed": {"publish_url": f"{tmp_path}/site"}}, {}:
        summary = run_nightly(site := group(settings=top | {"publications": declared}))
        assert (summary.uploaded, summary.removed, summary.notices, verify(site)) == (0, 0, [], [])
    assert {path: path.stat().st_mtime_ns for path in (tmp_path / "site").rglob("*")} == stamps


def test_an_ended_series_keeps_its_archive_and_does_not_follow_to_an_empty_address(group, tmp_path):
    run_nightly(group(settings=ALONE))
    ended = ALONE | {"games": []}
    run_nightly(site := group(settings=ended, days=1))
    kept = {"hex 0 r1", "kids 0 r1", "tough 0 r1", "kids 1 r1", "tough 1 r1"}
    assert shown(site) == kept
    shutil.rmtree(site.bucket.url)
    repair(site, verify(site), Summary("repair"))
    assert shown(site) == kept

    summary = run_release(new := group(settings=ended | {"publish_url": f"{tmp_path}/new"}, days=1))
    assert shown(new) == kept - {"hex 0 r1"}
    assert summary.notices[0].startswith("The new address gets no puzzles of hex (en)")
    assert_sound(new)
    run_release(site)
    assert shown(site) == kept
    assert_sound(site)


def test_a_later_publication_or_series_gets_the_archive_and_a_dropped_one_leaves_only_its_site(group):
    first = group(herald=None)
    run_nightly(first)
    backfill(first, -5, -5)
    site = group(bugle={"series": ["tough", "kids"]})
    assert preview_release(site).lines() == [
        "Upload 2 puzzles from the archive to bugle.",
        "Take 2 puzzles of hex (en) off bugle.",
        "Upload 4 puzzles from the archive to herald.",
    ]
    upload(site, Summary("withdraw"))
    assert "hex 0 r1" in shown(site, "bugle"), "only a run takes an archive off"
    assert run_release(site).notices[0].startswith("bugle: Taking 2 puzzles of hex (en) off the site")
    assert shown(site, "bugle") == {"tough -5 r1", "tough 0 r1", "kids -5 r1", "kids 0 r1"}
    assert shown(site, "herald") == {"hex -5 r1", "hex 0 r1", "kids -5 r1", "kids 0 r1"}
    assert [name for name in files(site, "bugle") if "/hex/" in name] == []
    assert_sound(site)

    decide(site, review.withdraw, key(0, "kids"))
    run_release(first)
    assert shown(first, "bugle") == {"tough -5 r1", "tough 0 r1", "hex -5 r1", "hex 0 r1"}
    assert "herald is no publication's any more, and still shows 1 puzzle" in read_status(first).notices[-1]
    run_release(site)
    assert "kids 0 r1" not in shown(site, "herald")


def test_a_publication_may_begin_as_a_copy_of_anothers_site(group, tmp_path):
    run_nightly(group(herald=None))
    shutil.copytree(tmp_path / "bugle", tmp_path / "herald")
    run_release(site := group())
    assert shown(site, "herald") == {"hex 0 r1", "kids 0 r1"}
    assert shown(site, "bugle") == {"hex 0 r1", "tough 0 r1"}
    assert_sound(site)


@pytest.mark.parametrize("at_the_dump", [{}, {"herald": None}])
def test_a_restored_database_takes_in_what_any_site_shows_and_gives_it_to_all(group, tmp_path, at_the_dump):
    run_nightly(old := group(**at_the_dump))
    dump = dumped(old)
    run_nightly(old := group(days=1))
    correct(old, key(1, "hex"))
    decide(old, review.withdraw, key(0, "hex"))
    with failing(bucket(old, "bugle")), pytest.raises(RunFailedError):
        run_release(old)

    restore(new := group(tmp_path / "new", days=1), dump)
    run_release(new)
    assert shown(new, "bugle") == {"hex 1 r2", "tough 0 r1", "tough 1 r1"}
    assert shown(new, "herald") == {"hex 1 r2", "kids 0 r1", "kids 1 r1"}
    assert_sound(new)
    with pytest.raises(RunFailedError, match=r"herald .*another installation has taken over"):
        run_release(old)


def test_a_series_dropped_since_the_dump_is_not_taken_for_withdrawn(group, tmp_path):
    run_nightly(old := group())
    dump, narrower = dumped(old), {"series": ["tough"]}
    run_release(group(bugle=narrower))
    restore(new := group(tmp_path / "new", bugle=narrower), dump)
    run_release(new)
    assert (shown(new, "bugle"), shown(new, "herald")) == ({"tough 0 r1"}, {"hex 0 r1", "kids 0 r1"})
    assert_sound(new)


def test_each_standby_holds_its_own_site_and_what_one_put_out_reaches_the_other(group, tmp_path):
    site = group(**{name: {"standby_url": f"{tmp_path}/{name}-spare"} for name in ("bugle", "herald")})
    run_nightly(site)
    site.clock.advance(days=1)
    herald = site.settings.publication("herald")
    out = copy_due(site.standby_of(herald), site.bucket_of(herald), site.clock())
    assert out == [f"en/{day(1)}/hex", f"en/{day(1)}/kids"]
    assert b"The Herald" in files(site, "herald")[f"en/{day(1)}/hex/index.html"]
    assert run_release(site).notices[0].startswith("herald: The standby had put out days: took 2")
    assert shown(site, "bugle") == {"hex 0 r1", "hex 1 r1", "tough 0 r1", "tough 1 r1"}
    assert_sound(site)


def test_an_old_standby_does_not_undo_what_another_site_shows(group, tmp_path):
    site = group(herald={"standby_url": f"{tmp_path}/spare"})
    run_nightly(site)
    decide(site, review.reject, key(1, "hex"))
    run_nightly(without := group(herald=None))
    without.clock.advance(days=1)
    run_release(without)
    site.clock.advance(days=1)
    herald = site.settings.publication("herald")
    assert f"en/{day(1)}/hex" in copy_due(site.standby_of(herald), site.bucket_of(herald), site.clock())
    run_release(site)
    assert shown(site, "bugle") & shown(site, "herald") == {"hex 0 r1", "hex 1 r2"}
    assert_sound(site)


def test_one_publications_broken_templates_stop_only_its_site(group, tmp_path):
    site = group(bugle={"site": {"templates": tmp_path / "mislaid"}})
    with pytest.raises(RunFailedError, match=r"bugle is behind.*there is no folder"):
        run_nightly(site)
    assert shown(site, "herald") == {"hex 0 r1", "kids 0 r1"}


def test_a_ban_stops_a_puzzle_on_every_site_unless_one_has_shown_it(group):
    only = {"series": ["strands"]}
    quick = {"games": "strands", "series": {}, "game": FEW_CANDIDATES}
    run_nightly(site := group(settings=quick, bugle=only, herald=only))

    def ban_during_an_outage(offset, *down):
        site.clock.advance(days=1)
        with ExitStack() as outage:
            for name in down:
                outage.enter_context(failing(bucket(site, name)))
            with pytest.raises(RunFailedError):
                run_nightly(site)
        with site.store.writing() as session:
            answer = newest_revision(session, find_slot(session, key(offset))).puzzle["words"][-1]
            ban_family(session, "en", [Word(answer["word"], answer["display"])], None, site.actor("editor"))
        run_release(site)

    ban_during_an_outage(1, "bugle", "herald")
    run_release(site)
    ban_during_an_outage(2, "herald")
    assert shown(site, "bugle") == shown(site, "herald")
    assert {"strands 0 r1", "strands 1 r2"} < shown(site, "herald")
    assert [action for _, action, _ in story(site, key(2))][-1] == "published"
    assert_sound(site)


def test_a_long_backfill_its_undoing_and_a_take_back_reach_every_site(group, monkeypatch):
    monkeypatch.setattr("puzzles.pipeline.early_publishing.ROUND", 2)
    run_nightly(site := group())
    before = {name: shown(site, name) for name in ("bugle", "herald")}
    backfill(site, -4, -1)
    assert [len(shown(site, name)) for name in before] == [10, 10]
    undo_backfill(site, backfill_spans(site.settings, Days(day(-4), day(-1))), site.actor("editor"))
    run_release(group(days=1))
    with failing(bucket(site, "herald")), pytest.raises(BehindError, match="herald is behind by 2 changes"):
        take_back(site, Summary("take-back"), site.actor("editor"))
    assert shown(site, "bugle") == before["bugle"]
    run_release(site)
    assert shown(site, "herald") == before["herald"]
    assert_sound(site)

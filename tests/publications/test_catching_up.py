"""Restores, standbys and old settings, where they meet a change of the sites."""

import pytest

from puzzles.buckets.standby_copy import copy_due
from puzzles.editorial import review
from puzzles.errors import OutageError
from puzzles.pipeline import upload
from puzzles.pipeline.runs import run_nightly, run_release
from puzzles.pipeline.standby import refresh_standby
from puzzles.pipeline.summary import RunFailedError
from puzzles.workbench.following import upload_now
from tests.faults.endings import backfill, correct
from tests.faults.mishaps import dumped, failing, restore
from tests.publications.papers import assert_sound, bucket, files, shown
from tests.sites import day, decide, key, slot_at

ALONE = {"publications": {}}


def steps_in(site, name=None):
    publication = site.settings.publication(name)
    copy_due(site.standby_of(publication), site.bucket_of(publication), site.clock())


def test_a_day_that_the_standby_put_out_can_be_withdrawn_before_any_release(group, tmp_path):
    run_nightly(site := group(settings=ALONE | {"standby_url": f"{tmp_path}/spare"}))
    site.clock.advance(days=1)
    steps_in(site)
    refresh_standby(site)
    decide(site, review.withdraw, key(1, "hex"))
    assert upload_now(site, key(1, "hex")) is None
    assert [name for name in files(site) if f"{day(1)}/hex" in name] == []


@pytest.mark.parametrize("first", ["bugle", "herald"])
def test_of_two_standbys_the_later_revision_wins(group, tmp_path, first):
    spares = {name: {"standby_url": f"{tmp_path}/{name}-spare"} for name in ("bugle", "herald")}
    run_nightly(site := group(**spares))
    decide(site, review.reject, key(1, "hex"))
    run_nightly(group(bugle=spares["bugle"], herald=None))
    site.clock.advance(days=1)
    for name in spares:
        steps_in(site, name)
    run_release(group(days=1, **dict.fromkeys(spares) | {first: spares[first]}))
    run_release(site)
    assert shown(site, "bugle") & shown(site, "herald") == {"hex 0 r1", "hex 1 r2"}
    assert_sound(site)


@pytest.mark.parametrize("later", ["bugle", "herald"])
def test_a_withdrawal_that_one_site_missed_outlasts_a_restore(group, tmp_path, later):
    run_nightly(old := group())
    dump = dumped(old)
    run_nightly(old := group(days=1))
    correct(old, key(1, "hex"))
    run_release(old)
    decide(old, review.withdraw, key(1, "hex"))
    with failing(bucket(old, "herald")), pytest.raises(RunFailedError):
        run_release(old)
    restore(new := group(tmp_path / "new", days=1), dump)
    with failing(bucket(new, later)), pytest.raises(RunFailedError):
        run_release(new)
    run_release(new)
    assert {each for each in shown(new, "bugle") | shown(new, "herald") if "hex" in each} == {"hex 0 r1"}
    assert_sound(new)


def test_an_archive_that_was_half_uploaded_is_not_taken_for_withdrawn(group, tmp_path, monkeypatch):
    run_nightly(old := group())
    backfill(old, -2, -1)
    dump, moved, rounds = dumped(old), {"publish_url": f"{tmp_path}/moved"}, [upload._upload_round]

    def only_once(outlet, *more):
        if not rounds:
            raise OutageError("it went down")
        return rounds.pop()(outlet, *more)

    with monkeypatch.context() as patch:
        patch.setattr(upload, "ROUND", 2)
        patch.setattr(upload, "_upload_round", only_once)
        with pytest.raises(RunFailedError):
            run_release(group(bugle=moved, herald=None))
    restore(new := group(tmp_path / "new", bugle=moved), dump)
    run_release(new)
    assert (len(shown(new, "bugle")), len(shown(new, "herald"))) == (6, 6)
    assert_sound(new)


def test_a_series_that_did_not_follow_to_a_new_address_is_not_taken_for_withdrawn(group, tmp_path):
    run_nightly(old := group(settings=ALONE))
    dump, moved = dumped(old), ALONE | {"games": [], "publish_url": f"{tmp_path}/moved"}
    run_release(group(settings=moved))
    restore(new := group(tmp_path / "new", settings=moved), dump)
    run_release(new)
    assert (slot_at(new, key(0, "hex")).state, shown(new)) == ("published", {"kids 0 r1", "tough 0 r1"})
    assert_sound(new)


def test_old_settings_bring_a_dropped_series_back_in_a_run_but_not_in_a_decision(group, tmp_path):
    run_nightly(desk := group())
    dump = dumped(desk)
    run_release(group(bugle={"series": ["tough"]}))
    correct(desk, key(0, "tough"))
    upload_now(desk, key(0, "tough"))
    assert shown(desk, "bugle") == {"tough 0 r1"}
    restore(new := group(tmp_path / "new"), dump)
    run_release(new)
    assert shown(new, "bugle") == {"hex 0 r1", "tough 0 r1"}
    assert_sound(new)


def test_a_loan_that_an_old_standby_foresaw_does_not_replace_the_approved_puzzle(group, tmp_path):
    spare, hex_only = {"standby_url": f"{tmp_path}/spare"}, {"series": {}, "days_ahead": 2}
    papers, required = {"bugle": {"series": ["hex"]}}, hex_only | {"review": "required"}
    run_nightly(group(settings=hex_only, herald=spare | {"series": ["hex"]}, **papers))
    site = group(settings=required, herald=spare | {"series": ["hex"]}, **papers)
    decide(site, review.approve, key(2, "hex"))
    refresh_standby(site)
    decide(site, review.approve, key(1, "hex"))
    run_release(group(settings=required, herald=None, days=1, **papers))

    site.clock.advance(days=1)
    herald = site.settings.publication("herald")
    copy_due(site.standby_of(herald), site.bucket_of(herald), site.clock())
    assert "hex 1 r2" in shown(site, "herald")
    run_release(site)
    assert shown(site, "bugle") == shown(site, "herald") == {"hex 0 r1", "hex 1 r1"}
    assert_sound(site)

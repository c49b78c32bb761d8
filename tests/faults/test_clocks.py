"""A clock that runs ahead is refused where that can be told, and what it let out can be taken back."""

import datetime as dt
import threading

import pytest

from puzzles.buckets.server import SiteServer
from puzzles.dates import utc_now
from puzzles.editorial import review
from puzzles.monitoring.public_site import Monitor
from puzzles.monitoring.status import read_status
from puzzles.monitoring.verify import verify
from puzzles.pipeline import clocks
from puzzles.pipeline.early_days import take_back
from puzzles.pipeline.release import publish_now
from puzzles.pipeline.runs import run_nightly, run_release
from puzzles.pipeline.summary import RunFailedError, Summary
from puzzles.store.tables import State
from tests.faults.mishaps import failing
from tests.sites import bucket_files, day, decide, key, published, slot_at


@pytest.mark.parametrize("witness", ["the database", "the bucket"])
def test_a_clock_ahead_of_another_machines_releases_nothing(quick_site, postgres, s3, monkeypatch, witness):
    place = {"database_url": postgres.new_database()} if witness == "the database" else {}
    site = quick_site(days_ahead=0, **place or {"publish_url": f"s3://{s3.new_bucket()}"})

    def ahead(**length):
        site.clock = lambda: utc_now() + dt.timedelta(**length)
        monkeypatch.setattr(clocks, "utc_now", site.clock)
        return site

    with pytest.raises(RunFailedError, match=f"and that of {witness} says"):
        run_nightly(ahead(minutes=6))
    with pytest.raises(clocks.WrongClockError):
        clocks.check_clock(site, catch_up=True)
    assert bucket_files(site) == {}
    clocks.check_clock(ahead(days=-90))
    with pytest.raises(clocks.WrongClockError, match="is behind"):
        take_back(site, Summary("take-back"), site.actor())
    assert run_nightly(ahead(minutes=4)).published.total() == 1, "a long outage needs no flag"


def test_with_no_other_clock_a_long_jump_needs_catch_up(clean):
    run_nightly(clean)
    decide(clean, review.approve, key(1, "hex"))
    files = bucket_files(clean)
    clean.clock.advance(days=61)
    for run in (run_release, run_release, run_nightly):
        with pytest.raises(RunFailedError, match=r"61 days after the last run.*--catch-up"):
            run(clean)
    assert "--catch-up" in publish_now(clean, key(1, "hex"))
    assert bucket_files(clean) == files
    clocks.check_clock(clean, catch_up=True)
    assert run_release(clean).published.total() == 3
    clean.clock.advance(days=60)
    assert run_release(clean).published.total() == 1


def test_all_three_checks_report_early_days_and_one_command_takes_them_back(quick_site, database_url):
    site = quick_site(database_url=database_url)
    run_nightly(site)
    decide(site, review.approve, key(2, "hex"))
    files = bucket_files(site)
    site.clock.advance(days=40)
    run_release(site)
    site.clock.advance(days=-40)
    assert read_status(site).series[0].early == [day(1), day(2), day(40)]
    assert verify(site) == [("early", f"v1/en/{day(n)}/hex.json") for n in (1, 2, 40)]
    with SiteServer(site.bucket, "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        (problem,) = Monitor(server.url, site.settings, site.clock(), 20).problems()
        server.shutdown()
    assert problem.startswith(f"early: v1/en/latest.json is at the future date {day(40)}")

    assert take_back(site, Summary("take-back"), site.actor("operator")) == 3
    assert (bucket_files(site), verify(site), read_status(site).series[0].early) == (files, [], [])
    assert [slot_at(site, key(n, "hex")).state for n in (1, 2)] == [State.DRAFT, State.APPROVED]
    site.clock.advance(days=1)
    run_release(site)
    assert "note" not in published(site, key(1, "hex"))


def test_an_early_day_that_was_never_uploaded_waits_for_its_date(clean):
    run_nightly(clean)
    clean.clock.advance(days=2)
    with failing(clean.bucket), pytest.raises(RunFailedError):
        run_release(clean)
    clean.clock.advance(days=-1)
    run_release(clean)
    assert [bool(published(clean, key(n, "hex"))) for n in (1, 2)] == [True, False]

"""Runs that meet, from separate processes, and runs that come late."""

import itertools

import pytest

from puzzles.pipeline.runs import run_nightly, run_release
from puzzles.store.schema import known_versions, stored_version
from tests.faults.endings import assert_ends_as, assert_sound, correct, ending, soak
from tests.faults.proxy import PATIENCE
from tests.sites import day, key, published

pytestmark = pytest.mark.xdist_group("children")


def at_once(children, site, *steps):
    for child, step in zip(children, steps, strict=True):
        child.start(site, step)
    assert [child.hear() for child in children] == ["done", "done"]


@pytest.mark.parametrize("attempt", range(3))
@pytest.mark.unmigrated
def test_two_first_starts_migrate_at_once(children, quick_site, database_url, attempt):
    site = quick_site(database_url=database_url)
    at_once(children, site, "migrate", "migrate")
    assert stored_version(site.store) == known_versions()[-1]


def test_two_nightly_runs_at_once_end_as_one(children, real_site, quick_site, database_url):
    stock = {"languages": "en,sv", "days_ahead": 5}
    site, clean = real_site(database_url=database_url, **stock), quick_site(**stock)
    for steps in (("nightly", "nightly"), ("nightly", "release")):
        at_once(children, site, *steps)
        run_nightly(clean)
        assert_ends_as(site, clean)
        for each in (site, clean):
            each.clock.advance(days=3)


@pytest.mark.parametrize("held", [f"{day(1)}/hex.json", soak("latest.json")])
def test_a_correction_in_the_middle_of_a_release_wins(children, proxy, real_site, clean, database_url, held):
    site, (releaser, editor) = real_site(database_url=database_url), children
    for each in (site, clean):
        run_nightly(each)
        each.clock.advance(days=1)
    proxy.fail("hold", on=held, times=1)
    releaser.start(site, "release")
    assert proxy.reached.wait(PATIENCE)
    editor.start(site, "correct", 1)
    assert editor.hear() == "corrected"
    assert_sound(site)
    proxy.let_go.set()
    assert (releaser.hear(), editor.hear()) == ("done", "done")
    assert published(site, key(1, "hex"))["revision"] == 2

    run_release(clean)
    correct(clean, key(1, "hex"))
    run_release(clean)
    assert_ends_as(site, clean)


LATE_RUNS = sorted(set(itertools.permutations("NNRO")))
"""Nightly, release, and an old nightly run whose machine still has the first missed day on its clock."""


@pytest.mark.parametrize("orders", [["RNO"], soak(LATE_RUNS)])
def test_after_three_days_down_late_runs_end_alike_in_any_order(real_site, quick_site, orders):
    """The stock is shorter than the outage, so that puzzles must be made as well as released."""
    punctual = quick_site()
    for _ in range(4):
        run_nightly(punctual)
        punctual.clock.advance(days=1)
    expected = ending(punctual)
    del expected["files"]["en/feed.xml"]  # it says when each puzzle really went out
    for order in orders:
        site = real_site()
        run_nightly(site)
        start = site.clock.now
        for run in order:
            site.clock.now = start
            site.clock.advance(days=1 if run == "O" else 3)
            (run_release if run == "R" else run_nightly)(site)
            assert_sound(site, pages_of=str(day(3)))
        found = ending(site)
        del found["files"]["en/feed.xml"]
        assert found == expected, order

"""Counting, stopping and undoing a backfill."""

import pytest

from puzzles.dates import Days
from puzzles.editorial import review
from puzzles.monitoring.status import read_status
from puzzles.monitoring.verify import verify
from puzzles.pipeline.backfills import count_backfill, preview_undo, stop_backfills, undo_backfill
from puzzles.pipeline.runs import backfill_spans, run_nightly, run_release
from puzzles.pipeline.summary import RunFailedError
from puzzles.store.tables import State
from tests.faults.endings import QUICK, backfill
from tests.sites import bucket_files, day, decide, key, published, slot_at


@pytest.fixture
def site(new_site, database_url, remembering):
    run_nightly(site := new_site(database_url=database_url, **QUICK))
    return site


def spans(site, first, last):
    return backfill_spans(site.settings, Days(day(first), day(last)))


def after_ten(site, action):
    actions = [action]
    site.progress = lambda label, done, total: done == 10 and actions and actions.pop()()


def test_a_stopped_backfill_leaves_no_gaps_and_a_release_runs_beside_it(site, new_site, database_url):
    other = new_site(database_url=database_url, **QUICK)
    other.clock.advance(days=1)
    assert count_backfill(site, spans(site, -3000, 2)) == 3000
    after_ten(site, lambda: (run_release(other), stop_backfills(other)))
    with pytest.raises(RunFailedError, match="Stopped before the end") as failure:
        backfill(site, -3000, -1)
    assert (failure.value.summary.stored.total(), read_status(site).series[0].gaps) == (10, [])
    assert published(site, key(1, "hex"))
    assert backfill(site, -2, -1).stored.total() == 2, "the request does not outlive its backfill"


def test_a_stop_for_another_range_is_passed_over(site):
    after_ten(site, lambda: stop_backfills(site, spans(site, -90, -80)))
    assert backfill(site, -12, -1).stored.total() == 12


def test_undoing_a_crashed_backfill_leaves_the_site_as_it_was_and_the_range_free(site):
    files = bucket_files(site)
    after_ten(site, lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        backfill(site, -40, 5)
    run_release(site)
    assert len(read_status(site).series[0].gaps) == 30
    assert preview_undo(site, spans(site, -40, 5)) == (10, 0, 33, 3)
    assert undo_backfill(site, spans(site, -40, 5), site.actor("editor")) == (10, 0, 33, 3)
    run_nightly(site)
    assert (bucket_files(site), verify(site), read_status(site).series[0].gaps) == (files, [], [])
    assert count_backfill(site, spans(site, -40, -39)) == backfill(site, -40, -39).published.total() == 2


def test_an_undo_keeps_editors_work_and_leaves_later_days_to_the_nightly_run(site):
    backfill(site, -2, 4)
    decide(site, review.approve, key(4, "hex"))
    decide(site, review.withdraw, key(-1, "hex"))
    assert undo_backfill(site, spans(site, -2, 4), site.actor("editor")) == (1, 1, 0, 4)
    assert backfill(site, -2, -1).published.total() == 1, "an editor's withdrawal is not refilled"
    site.clock.advance(days=1)
    run_nightly(site)
    assert [slot_at(site, key(n, "hex")).state for n in (3, 4)] == [State.DRAFT, State.APPROVED]

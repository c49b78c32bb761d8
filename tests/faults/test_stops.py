"""A run that stops anywhere leaves a sound site, and the next run ends as if it had not."""

import itertools
import threading
import time
from contextlib import contextmanager

import psutil
import pytest

from puzzles.buckets.s3 import S3Bucket
from puzzles.editorial import review
from puzzles.pipeline.runs import run_nightly, run_release
from puzzles.store.database import Store
from tests.faults.child import Child
from tests.faults.endings import assert_ends_as, assert_sound, backfill, correct, soak
from tests.faults.proxy import PATIENCE
from tests.sites import day, decide, key, stored_documents


class Stopped(BaseException):
    """No handler for errors sees it, as with a power cut."""


def stopped_at(step, run, site):
    """Run, with that upload, removal or commit and all later ones undone. Gives its kind, if it came."""
    kinds, lock, real_writing = [], threading.Lock(), Store.writing

    def reach(kind):
        with lock:
            kinds.append(kind)
            if len(kinds) >= step:
                raise Stopped

    def guarded(name):
        real = getattr(S3Bucket, name)
        return lambda bucket, what: reach(name) or real(bucket, what)

    @contextmanager
    def writing(store):
        with real_writing(store) as session:
            yield session
            reach("commit")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Store, "writing", writing)
        for name in ("put", "delete"):
            patch.setattr(S3Bucket, name, guarded(name))
        try:
            run(site)
        except Stopped:
            return kinds[step - 1]
    return None


@pytest.mark.parametrize("stock", [60, soak(0)])
def test_a_release_may_stop_at_each_upload_removal_and_commit(real_site, clean, stock):
    """Each day's release brings a puzzle, a correction and a withdrawal, and stops one step later."""
    site, stops = real_site(), []
    for each in (site, clean):
        backfill(each, -1, stock)
        run_nightly(each)
    for today in itertools.count(1):
        for each in (site, clean):
            each.clock.advance(days=1)
            correct(each, key(today - 1, "hex"))
            decide(each, review.withdraw, key(today - 2, "hex"))
        stops.append(stopped_at(today, run_release, site))
        assert_sound(site, pages_of=str(day(today)))
        run_release(site)
        run_release(clean)
        assert_ends_as(site, clean)
        if stops[-1] is None:
            break
    assert set(stops) == {"put", "delete", "commit", None}
    assert len(stops) > 25


@pytest.mark.soak
def test_a_sites_very_first_run_may_stop_among_its_assets_too(real_site, clean):
    run_nightly(clean)
    for step in itertools.count(1, 3):
        with real_site() as site:
            stop = stopped_at(step, run_nightly, site)
            assert_sound(site)
            run_nightly(site)
            assert_ends_as(site, clean)
        if stop is None:
            break
    assert step > 75


def test_a_backfill_killed_while_generating_and_again_while_uploading_goes_on(proxy, real_site, clean):
    site = real_site(workers=2)
    with Child() as child:
        child.start(site, "backfill", -90, -1, pause_after=20)
        assert child.hear() == "paused"
        workers = psutil.Process(child.process.pid).children()
        child.process.kill()
    assert len(workers) >= 2

    assert all(has_ended(worker) for worker in workers)
    before = stored_documents(site)
    assert len(before) == 20

    proxy.fail("hold", on=f"{day(-45)}/hex/")
    with Child() as child:
        child.start(site, "backfill", -90, -1)
        assert proxy.reached.wait(PATIENCE)
        child.process.kill()
    proxy.fail(None)
    assert_sound(site, pages_of=str(day(-44)))

    assert backfill(site, -90, -1).stored.total() == 0
    assert before.items() <= stored_documents(site).items()
    backfill(clean, -90, -1)
    assert_ends_as(site, clean)


def has_ended(process):
    """An orphan stays a zombie where nothing reaps it, as in a container."""
    for _ in range(10 * PATIENCE):
        try:
            if process.status() == psutil.STATUS_ZOMBIE:
                return True
        except psutil.NoSuchProcess:
            return True
        time.sleep(0.1)
    return False

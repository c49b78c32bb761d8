"""Two publications on PostgreSQL and S3, of which one bucket fails."""

import time
from concurrent.futures import Future, ThreadPoolExecutor

import pytest

from puzzles.buckets import watched
from puzzles.editorial import review
from puzzles.errors import OutageError
from puzzles.monitoring.prometheus import metrics
from puzzles.monitoring.status import read_status
from puzzles.monitoring.verify import verify
from puzzles.pipeline.runs import Runner, run_nightly, run_release
from puzzles.pipeline.summary import BehindError, RunFailedError
from tests.faults.endings import correct
from tests.faults.mishaps import failing
from tests.publications.papers import assert_sound, bucket, shown
from tests.sites import decide, key

ANY = ("GET", "PUT", "DELETE")


@pytest.fixture
def site(group, postgres, s3, proxy, hook, monkeypatch):
    monkeypatch.setenv("AWS_MAX_ATTEMPTS", "1")
    settings = {"database_url": postgres.new_database(), "webhook_url": hook.url}
    site = group(folder=f"s3://{s3.new_bucket()}", settings=settings)
    run_nightly(site)
    hook.heard()
    correct(site, key(0, "hex"))
    decide(site, review.withdraw, key(0, "tough"))
    site.clock.advance(days=1)
    return site


def assert_caught_up(site):
    assert run_release(site).ok
    assert shown(site, "bugle") == {"hex 0 r2", "hex 1 r1", "tough 1 r1"}
    assert shown(site, "herald") == {"hex 0 r2", "hex 1 r1", "kids 0 r1", "kids 1 r1"}
    assert [(each.behind, each.failure) for each in read_status(site).publications] == [(False, None)] * 2


def test_a_bucket_that_refuses_is_named_everywhere_and_caught_up_by_the_next_run(site, proxy, hook):
    proxy.fail(503, on="/bugle/", methods=ANY)
    with pytest.raises(RunFailedError) as failure:
        run_release(site)
    [problem] = failure.value.summary.problems()
    assert problem.startswith("bugle is behind by 4 changes: cannot read s3://")
    assert "hex 1 r1" in shown(site, "herald")
    assert problem in hook.heard()[0]
    status = read_status(site)
    assert [(each.name, each.pending_uploads) for each in status.publications] == [
        ("bugle", 4),
        ("herald", 0),
    ]
    assert {
        'puzzles_publication_up{publication="bugle"} 0',
        'puzzles_publication_up{publication="herald"} 1',
        'puzzles_publication_pending_uploads{publication="bugle"} 4',
    } <= set(metrics(status, site.clock()))
    assert [(each.publication, each.kind) for each in verify(site)] == [("bugle", "not checked")]

    proxy.fail(None)
    assert_caught_up(site)
    assert "Mended: publishing to bugle works again" in hook.heard()[0]
    assert verify(site) == []


@pytest.mark.parametrize("methods", [ANY, ("PUT",)])
def test_a_bucket_that_hangs_keeps_no_other_waiting(site, proxy, monkeypatch, methods):
    """With no deadline in reach, the other site can only be served beside the one that hangs."""
    monkeypatch.setattr(watched, "READ_SECONDS", 600)
    monkeypatch.setattr(watched, "SILENT", 0.1)
    proxy.fail("hold", on="/bugle/", methods=methods)
    with ThreadPoolExecutor(1) as threads:
        run = threads.submit(run_release, site)
        while not run.done() and read_status(site).publications[1].reached_at != site.clock():
            time.sleep(0.1)
        assert (run.done(), proxy.reached.is_set()) == (False, True)
        assert {"hex 0 r2", "hex 1 r1", "kids 1 r1"} <= shown(site, "herald")
        proxy.fail(None)
        proxy.let_go.set()
        run.exception()
    assert_caught_up(site)


def test_a_folder_that_never_answers_is_given_up(group, monkeypatch):
    run_nightly(site := group())
    site.clock.advance(days=1)
    never = Future()
    with monkeypatch.context() as patch:
        patch.setattr(bucket(site, "bugle").inner, "get", lambda _: never.result())
        patch.setattr(bucket(site, "bugle"), "_has_hung", True)  # as after its first deadline
        with pytest.raises(RunFailedError, match=r"bugle is behind by 2 changes: .* it does not answer"):
            run_release(site)
        never.set_result(None)
    assert run_release(site).ok
    assert_sound(site)


def test_a_step_that_is_tried_again_catches_the_site_up_in_the_same_run(group):
    run_nightly(site := group())
    site.clock.advance(days=1)

    def step(name, work):
        try:
            with failing(bucket(site, "herald")):
                work()
        except BehindError:
            work()

    assert run_release(site, Runner(step)).ok
    assert "kids 1 r1" in shown(site, "herald")


def test_a_publication_may_have_keys_of_its_own(group, s3, tmp_path, monkeypatch):
    keys = (f"{name.lower()} = {value}" for name, value in s3.environment.items() if "ACCESS_KEY" in name)
    (tmp_path / "aws").write_text("\n".join(["[profile bugle]", *keys]))
    folder = f"s3://{s3.new_bucket()}"
    monkeypatch.setenv("AWS_CONFIG_FILE", str(tmp_path / "aws"))
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "another account's")
    site = group(folder=folder, bugle={"aws_profile": "bugle"})
    assert bucket(site, "bugle").get("index.html") is None
    with pytest.raises(OutageError, match="check AWS_ACCESS_KEY_ID"):
        bucket(site, "herald").get("index.html")

"""The bucket, the database or the disk fails in a run."""

import json
from contextlib import contextmanager, nullcontext

import psycopg
import pytest
from botocore.config import Config

from puzzles.buckets import s3 as s3_module
from puzzles.editorial import review
from puzzles.monitoring.status import read_status
from puzzles.monitoring.verify import verify
from puzzles.pipeline import early_publishing
from puzzles.pipeline.runs import run_nightly, run_release
from puzzles.pipeline.summary import RunFailedError
from tests.faults.child import Child
from tests.faults.endings import assert_ends_as, assert_sound, backfill, correct, soak
from tests.sites import day, decide, key, published
from tools.testbed.servers import Postgres


@pytest.fixture
def next_day(proxy, real_site, clean):
    """A site behind the proxy, with a release due."""
    site = real_site()
    for each in (site, clean):
        run_nightly(each)
        each.clock.advance(days=1)
    run_nightly(clean)
    return site


@contextmanager
def impatient(site, attempts):
    """The site's client gives up on an answer after 2 s, not 30."""
    config = Config(read_timeout=2, retries={"mode": "standard", "total_max_attempts": attempts})
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(s3_module, "CONFIG", s3_module.CONFIG.merge(config))
        del site.bucket
        yield
    del site.bucket


def failure_of(run, *arguments):
    with pytest.raises(RunFailedError) as failure:
        run(*arguments)
    (line,) = failure.value.summary.problems()
    return line


@pytest.mark.parametrize("fault", [soak(500), 503, soak("silence")])
def test_a_passing_fault_of_s3_is_retried_within_the_run(proxy, next_day, clean, fault):
    proxy.fail(fault, on="latest.json", times=1)
    with impatient(next_day, attempts=3) if fault == "silence" else nullcontext():
        run_nightly(next_day)
    assert proxy.reached.is_set()
    assert_ends_as(next_day, clean)


@pytest.mark.parametrize(
    ("fault", "said"), [(500, "InternalError"), soak(503, "SlowDown"), ("silence", "timeout")]
)
def test_a_lasting_fault_of_s3_fails_the_run_and_the_next_one_mends_it(proxy, next_day, clean, fault, said):
    proxy.fail(fault, on=f"{day(1)}/hex.json")
    with impatient(next_day, attempts=1):
        assert said in failure_of(run_nightly, next_day)
    assert_sound(next_day)
    status = read_status(next_day)
    assert (status.last_runs[0].ok, status.pending_uploads) == (False, 1)
    proxy.fail(None)
    run_release(next_day)
    assert_ends_as(next_day, clean)


def test_a_backfill_publishes_as_it_goes_and_goes_on_generating_when_s3_fails(
    proxy, real_site, clean, monkeypatch
):
    backfill(clean, -30, -1)
    monkeypatch.setattr(early_publishing, "ROUND", 10)
    monkeypatch.setenv("AWS_MAX_ATTEMPTS", "1")
    site = real_site()
    proxy.fail(503, on=f"{day(-15)}/hex.json")
    assert "SlowDown" in failure_of(backfill, site, -30, -1)
    assert json.loads(site.bucket.get("v1/en/latest.json"))["date"] == str(day(-21))
    assert_sound(site)
    proxy.fail(None)
    assert backfill(site, -30, -1).stored.total() == 0
    assert_ends_as(site, clean)


@pytest.mark.parametrize("variable", ["AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"])
def test_keys_that_s3_refuses_are_named_and_not_shown(real_site, clean, variable):
    site = real_site()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(variable, "revoked-last-night")
        line = failure_of(run_nightly, site)
    assert variable in line
    assert "revoked" not in line
    del site.bucket  # as the next process would, it reads the keys afresh
    run_release(site)
    run_nightly(clean)
    assert_ends_as(site, clean)


@pytest.fixture(scope="module")
def own_postgres():
    """Other tests' connections must outlive these restarts."""
    with Postgres() as server:
        yield server


def restart(server):
    server.stop()
    server.start()


def before_putting(site, name, action):
    """Do it once, while the run holds the lock for publishing."""
    real_put, actions = site.bucket.put, [action]

    def put(file):
        if file.key.endswith(name) and actions:
            actions.pop()()
        real_put(file)

    site.bucket.put = put


def test_a_restart_of_postgresql_between_two_batches_goes_unnoticed(real_site, clean, own_postgres):
    site, restarts = real_site(database_url=own_postgres.new_database()), []
    site.progress = lambda label, done, total: done == 10 and restarts.append(restart(own_postgres))
    backfill(site, -15, -1)
    assert restarts
    backfill(clean, -15, -1)
    assert_ends_as(site, clean)


def test_postgresql_going_down_in_a_fill_keeps_what_was_stored(real_site, clean, own_postgres):
    site = real_site(database_url=own_postgres.new_database())
    site.progress = lambda label, done, total: done == 10 and own_postgres.stop()
    try:
        line = failure_of(backfill, site, -15, -1)
    finally:
        restart(own_postgres)
    assert line.startswith("the database postgresql://puzzles:***@")
    site.progress = clean.progress
    assert backfill(site, -15, -1).stored.total() == 5
    backfill(clean, -15, -1)
    assert_ends_as(site, clean)


@pytest.mark.parametrize("name", [soak(f"{day(0)}/hex.json"), "latest.json"])
def test_a_restart_of_postgresql_in_an_upload_fails_only_that_run(real_site, clean, own_postgres, name):
    site = real_site(database_url=own_postgres.new_database())
    before_putting(site, name, lambda: restart(own_postgres))
    assert own_postgres.password not in failure_of(run_nightly, site)
    assert_sound(site)
    run_release(site)
    run_nightly(clean)
    assert_ends_as(site, clean)


def test_a_run_that_lost_its_lock_does_not_bury_a_correction_made_meanwhile(real_site, clean, own_postgres):
    site = real_site(database_url=own_postgres.new_database())
    other = real_site(database_url=site.settings.database, publish_url=site.settings.bucket)

    def overtake():
        restart(own_postgres)
        correct(other, key(0, "hex"))
        run_release(other)

    before_putting(site, f"{day(0)}/hex.json", overtake)
    failure_of(run_nightly, site)
    run_release(site)
    assert published(site, key(0, "hex"))["revision"] == 2
    run_nightly(clean)
    correct(clean, key(0, "hex"))
    run_release(clean)
    assert_ends_as(site, clean)


@pytest.mark.unmigrated
def test_files_that_cannot_grow_fail_the_run_in_one_line_and_lose_nothing(quick_site, postgres, clean):
    """The kernel's limit on file size cuts writes short as a full disk does, and needs no root."""
    backfill(clean, -12, -1)
    cases = [
        (quick_site(), 0, "the database sqlite:"),
        (quick_site(), 300_000, "the database sqlite:"),
        (quick_site(database_url=postgres.new_database()), 5_000, "cannot write"),
    ]
    with Child() as child:
        for site, most_bytes, said in cases:
            child.start(site, "backfill", -12, -1, most_bytes=most_bytes)
            line = child.hear()
            assert line.startswith(said)
            assert "\n" not in line
            assert_sound(site)
            assert set(site.bucket.listing()) <= set(clean.bucket.listing()), "a file is cut short"
            assert not list(site.settings.home.rglob("*.uploading"))
            backfill(site, -12, -1)
            assert_ends_as(site, clean)


def test_a_postgresql_that_reports_a_full_disk_stores_no_half_batch(real_site, clean):
    site = real_site()
    backfill(site, -15, -15)
    with psycopg.connect(site.settings.database, autocommit=True) as database:
        database.execute(
            "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN "
            "RAISE disk_full USING MESSAGE = 'No space left on device'; END $$;"
            "CREATE TRIGGER no_room BEFORE INSERT ON revisions FOR EACH ROW "
            "WHEN (NEW.slot_id = 14) EXECUTE FUNCTION no_room()"
        )
        assert "No space left on device" in failure_of(backfill, site, -15, -1)
        database.execute("DROP TRIGGER no_room ON revisions")
    assert backfill(site, -15, -1).stored.total() == 4
    backfill(clean, -15, -1)
    assert_ends_as(site, clean)


def test_a_lock_file_that_cannot_be_made_is_an_outage_and_no_crash(quick_site, clean):
    site = quick_site()
    (lock := site.settings.home / "puzzles.db.plan.lock").mkdir(parents=True)
    assert "puzzles.db.plan.lock" in failure_of(run_nightly, site)
    lock.rmdir()
    run_nightly(site)
    run_nightly(clean)
    assert_ends_as(site, clean)


def test_a_store_that_answers_404_to_deleting_a_missing_key_jams_nothing(proxy, next_day):
    """As Google Cloud Storage does."""
    proxy.minds_missing_keys = True
    next_day.bucket.delete(f"v1/en/{day(0)}/hex.json")
    decide(next_day, review.withdraw, key(0, "hex"))
    run_release(next_day)
    assert proxy.reached.is_set()
    assert verify(next_day) == []

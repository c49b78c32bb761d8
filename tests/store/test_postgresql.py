"""PostgreSQL as operators have it: with timeouts, with several hosts, and behind PgBouncer."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import psycopg
import pytest

from puzzles.errors import InputError, OutageError
from puzzles.pipeline.runs import run_nightly
from puzzles.store.database import connect
from puzzles.store.queries import recall, remember
from tests.faults.endings import QUICK, assert_ends_as
from tools.testbed.servers import PgBouncer, free_ports


@pytest.fixture
def opened():
    with ExitStack() as stack:
        yield lambda url: stack.enter_context(closing(connect(url)))


def count_up(store):
    """With a read and a write that only the lock keeps together."""
    with store.exclusive("publish") as alone:
        with alone.reading() as session:
            count = int(recall(session, "count") or 0)
        with alone.writing() as session:
            remember(session, "count", str(count + 1))
    return count


def end_lock_holders(url):
    with psycopg.connect(url) as connection:
        connection.execute(
            "SELECT pg_terminate_backend(pid, 10000) FROM pg_locks JOIN pg_database ON database = oid"
            " WHERE locktype = 'advisory' AND mode = 'ExclusiveLock' AND datname = current_database()"
        )


def test_the_servers_timeouts_end_neither_a_wait_nor_a_lock(postgres, opened):
    limits = ("statement", "idle_session", "idle_in_transaction_session", "transaction", "lock")
    url = postgres.new_database() + "?options=" + "%20".join(f"-c{name}_timeout=1000" for name in limits)
    first, second = opened(url), opened(url)
    with ThreadPoolExecutor(1) as other:
        with first.exclusive("publish") as alone:
            alone.ping()
            waiting = other.submit(count_up, second)
            time.sleep(2)
            assert not waiting.done()
            with alone.writing() as session:
                remember(session, "count", "7")
        assert waiting.result() == 7


def test_a_holder_that_lost_its_lock_ends_its_transaction_first_and_begins_no_other(postgres, opened):
    url = postgres.new_database()
    with ThreadPoolExecutor(1) as other, opened(url).exclusive("publish") as alone:
        with alone.writing() as session:
            remember(session, "count", "7")
            end_lock_holders(url)
            following = other.submit(count_up, opened(url))
            time.sleep(0.3)
        assert following.result() == 7
        for _ in range(2):
            with pytest.raises(OutageError, match="let go of the publish lock"):
                alone.ping()


def test_more_waiters_than_connections_do_not_starve_the_holder(postgres, opened):
    with ThreadPoolExecutor(24) as threads:
        assert sorted(threads.map(count_up, [opened(postgres.new_database())] * 24)) == [*range(24)]


def test_a_lock_is_seen_to_be_held_only_while_it_is(database_url, opened):
    store, other = opened(database_url), opened(database_url)
    with store.exclusive("run-1"):
        assert (store.is_held("run-1"), other.is_held("run-1"), other.is_held("run-2")) == (True, True, False)
    assert not other.is_held("run-1")


def test_of_several_hosts_the_one_that_answers_is_used(postgres, opened):
    dead = f"127.0.0.1:{free_ports(1)[0]}"
    store = opened(postgres.new_database().replace("@", f"@{dead},"))
    assert count_up(store) == 0
    assert postgres.password not in store.name
    assert "@127.0.0.1,127.0.0.1/test_" in store.name


def test_of_several_hosts_a_read_only_one_is_passed_over(postgres, opened):
    url = postgres.new_database().replace("@", f"@127.0.0.1:{postgres.port},")
    read_only = f"{url}?options=-cdefault_transaction_read_only=on"
    with pytest.raises(OutageError, match="read-only"):
        opened(read_only).ping()
    opened(f"{read_only}&target_session_attrs=any").ping()


@pytest.mark.parametrize("hosts", ["127.0.0.1,", "127.0.0.1:x,127.0.0.1", ","])
def test_a_malformed_list_of_hosts_is_refused_without_the_password(hosts):
    with pytest.raises(InputError, match="must look like") as caught:
        connect(f"postgresql://me:hunter2@{hosts}/site")
    assert "hunter2" not in str(caught.value)


@pytest.fixture(scope="module")
def pgbouncer(postgres):
    with PgBouncer(postgres) as server:
        yield server


@pytest.mark.soak
def test_behind_pgbouncer_a_lock_has_one_holder(postgres, pgbouncer, opened):
    url = pgbouncer.url(postgres.new_database())
    with psycopg.connect(url, autocommit=True) as one, psycopg.connect(url, autocommit=True) as other:
        taken = [each.execute("SELECT pg_try_advisory_lock(1)").fetchone() for each in (one, other)]
    assert taken == [(True,), (True,)], "this pooler does not share sessions, so it would prove nothing"
    inside = threading.Event()
    with ThreadPoolExecutor(6) as threads:
        with opened(url).exclusive("publish"):
            threads.submit(count_up, opened(url)).add_done_callback(lambda _: inside.set())
            assert not inside.wait(0.5)
        assert inside.wait(30)
        assert sorted(threads.map(count_up, [opened(url) for _ in range(6)] * 20)) == [*range(1, 121)]


@pytest.mark.soak
def test_behind_pgbouncer_runs_that_overlap_end_as_one_would(postgres, pgbouncer, new_site, tmp_path):
    url = pgbouncer.url(postgres.new_database(migrated=False))
    sites = [new_site(**QUICK, database_url=url, days_ahead=9) for _ in range(3)]
    with ThreadPoolExecutor(3) as threads:
        list(threads.map(run_nightly, sites))
    run_nightly(clean := new_site(tmp_path / "clean", **QUICK, days_ahead=9))
    assert_ends_as(sites[0], clean)

"""Backfills on a real Dask cluster of two worker processes, on loopback."""

import datetime as dt
import sys

import pytest
from distributed import Client, LocalCluster

from puzzles.errors import InputError
from puzzles.pipeline import cluster as cluster_module
from puzzles.pipeline.summary import RunFailedError
from tests.faults.endings import QUICK, assert_ends_as, backfill
from tests.sites import run_command, stored_documents

pytestmark = pytest.mark.xdist_group("prefect")


def local_cluster(workers, **more):
    quiet = {
        "dashboard_address": None,
        "scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    }
    return LocalCluster(n_workers=workers, threads_per_worker=1, host="127.0.0.1", **quiet | more)


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dask")
    variables = {"PREFECT_HOME": str(folder), "DO_NOT_TRACK": "1"}
    with (
        local_cluster(2, env=variables, local_directory=str(folder)) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


def tasks_done(client):
    return list(client.run(lambda dask_worker: dask_worker.state.executed_count).values())


def test_two_workers_make_the_bytes_that_one_process_does(client, new_site, tmp_path):
    site = new_site(**QUICK, dask_scheduler=client.scheduler.address)
    clean, before = new_site(tmp_path / "clean", **QUICK), tasks_done(client)
    for each in (site, clean):
        backfill(each, 1, 100)
    done = [after - earlier for after, earlier in zip(tasks_done(client), before, strict=True)]
    assert (len(done), sum(done), min(done) > 0) == (2, 10, True)
    assert_ends_as(site, clean)


def test_under_prefect_the_batches_run_on_the_cluster_too(client, up, new_site, tmp_path):
    (tmp_path / "puzzles.toml").write_text('difficulty = "easy"\ngame.hex.candidates = 1\nhome = "flow"')
    settings = {"PUZZLES_LANGUAGES": "en", "PUZZLES_GAMES": "hex", "PUZZLES_SECRET": "test"}
    places = {"PREFECT_API_URL": up.api, "PUZZLES_DASK_SCHEDULER": client.scheduler.address}
    before = sum(tasks_done(client))
    dates = ("--from", "2127-01-01", "--to", "2127-01-30")
    result = run_command("backfill", *dates, cwd=tmp_path, PREFECT_HOME=str(tmp_path), **settings, **places)
    assert result.returncode == 0, result.stderr
    assert sum(tasks_done(client)) - before == 3
    assert "Stored 30 puzzles" in up.artifact(up.runs("backfill")[0])
    clean = new_site(**QUICK)
    first = (dt.date(2127, 1, 1) - clean.today("en")).days
    backfill(clean, first, first + 29)
    assert stored_documents(new_site(tmp_path / "flow")) == stored_documents(clean)


def test_a_worker_of_another_release_is_refused(client, new_site, monkeypatch):
    monkeypatch.setattr(cluster_module, "RELEASE", "99")
    site = new_site(**QUICK, dask_scheduler=client.scheduler.address)
    with pytest.raises(InputError, match="not 99: install the same there"):
        backfill(site, 1, 2)
    assert stored_documents(site) == {}


def test_a_cluster_without_workers_and_one_that_is_gone_fail_the_run(new_site, monkeypatch):
    for name in ("SECONDS_TO_CONNECT", "SECONDS_FOR_A_WORKER", "SECONDS_BETWEEN_LOOKS"):
        monkeypatch.setattr(cluster_module, name, 2)
    with local_cluster(0) as empty:
        site = new_site(**QUICK, dask_scheduler=empty.scheduler_address)
        with pytest.raises(RunFailedError, match="has had no worker"):
            backfill(site, 1, 2)
    with pytest.raises(RunFailedError, match=r"the Dask cluster at tcp://127\.0\.0\.1:\d+ failed"):
        backfill(site, 1, 2)


def test_a_scheduler_that_stops_in_a_run_fails_it_and_keeps_what_was_stored(new_site, monkeypatch, tmp_path):
    monkeypatch.setattr(cluster_module, "SECONDS_TO_CONNECT", 2)
    with local_cluster(1, processes=False, protocol="tcp://", local_directory=str(tmp_path)) as cluster:
        site = new_site(**QUICK, dask_scheduler=cluster.scheduler_address)
        site.progress = lambda label, done, total: done == 10 and cluster.close()
        with pytest.raises(RunFailedError, match="the Dask cluster"):
            backfill(site, 1, 200)
    assert 10 <= len(stored_documents(site)) < 200


def test_without_the_extra_the_setting_says_what_to_install(client, new_site, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InputError, match=r"daily-puzzles\[dask\]"):
        backfill(new_site(**QUICK, dask_scheduler=client.scheduler.address), 1, 2)

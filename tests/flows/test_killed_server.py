"""A `puzzles up` with its scheduler on, whose Prefect server is killed in the middle of a release."""

import datetime as dt
import os
import signal
import sqlite3
import subprocess
import time
from contextlib import closing, contextmanager

import httpx
import psutil
import pytest

from puzzles.store.database import connect
from tests.flows.conftest import PATIENCE, Up
from tests.operations.hook import listening
from tests.sites import command
from tools.testbed.servers import free_ports

pytestmark = pytest.mark.soak


@contextmanager
def running(folder, **environment):
    (folder / "puzzles.toml").write_text('languages = ["en"]\ngames = ["hex"]\ndays_ahead = 1\nworkers = 1')
    (port,) = free_ports(1)
    environment |= {
        "PREFECT_RUNNER_POLL_FREQUENCY": "2",
        "PREFECT_SERVER_SERVICES_SCHEDULER_LOOP_SECONDS": "5",
    }
    arguments = command("up", "--port", 0, "--editor-port", 0, "--collect-port", 0, "--prefect-port", port)
    with subprocess.Popen(
        arguments, cwd=folder, env=os.environ | environment, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            assert any(line.startswith("Ready") for line in process.stdout), "`puzzles up` stopped"
            yield Up(process, folder, environment, "", "", f"http://127.0.0.1:{port}/api")
        finally:
            process.send_signal(signal.SIGINT)


@pytest.fixture
def hook(monkeypatch):
    with listening() as server:
        monkeypatch.setenv("PUZZLES_WEBHOOK_URL", server.url)
        yield server


def eventually(find):
    deadline = time.monotonic() + PATIENCE
    while not (found := find()):
        assert time.monotonic() < deadline
        time.sleep(1)
    return found


def ask_for(up, name, **body):
    return up.ask(f"/deployments/{up.deployment(name)['id']}/create_flow_run", **body)["id"]


def state_of(up, run):
    return httpx.get(f"{up.api}/flow_runs/{run}", timeout=60).json().get("state_type")


def test_after_the_server_is_killed_cron_fires_releases_and_old_runs_are_vacuumed(tmp_path, hook):
    home, days = tmp_path / ".puzzles", {"first": "2024-01-01", "last": "2024-01-01"}
    with running(tmp_path) as up, closing(connect(f"sqlite:///{home}/puzzles.db")) as store:
        first = up.finished(up.runs("nightly")[0]["id"])["id"]
        limited = {"concurrency_limit": 1, "concurrency_options": {"collision_strategy": "CANCEL_NEW"}}
        httpx.patch(f"{up.api}/deployments/{up.deployment('release')['id']}", json=limited).raise_for_status()
        with store.exclusive(
            "publish"
        ):  # holds both runs, with the limit that earlier versions gave a release
            cut_short = [ask_for(up, "release"), ask_for(up, "backfill", parameters=days)]
            eventually(lambda: all(state_of(up, run) == "RUNNING" for run in cut_short))
            assert len(list((home / "prefect" / "concurrency_leases").glob("*-*.json"))) == 2
            (server,) = (p for p in psutil.Process(up.process.pid).children() if "server" in p.cmdline())
            server.kill()
            assert up.process.wait(PATIENCE) == 1
    assert any("`puzzles up` has stopped: the prefect process" in text for text in hook.heard())
    with closing(sqlite3.connect(home / "prefect" / "prefect.db")) as prefect, prefect:
        prefect.execute("UPDATE flow_run SET end_time = '2020-01-01 00:00:00.000000' WHERE id = ?", [first])

    with running(tmp_path, PREFECT_SERVER_SERVICES_DB_VACUUM_LOOP_SECONDS="5") as up:
        assert [state_of(up, run) for run in cut_short] == ["CRASHED"] * 2
        eventually(lambda: up.deployment("release")["global_concurrency_limit"] is None)
        release = up.deployment("release")
        assert up.trigger("backfill", **days)["state_type"] == "COMPLETED"

        every_minute = {"schedule": {"cron": "* * * * *"}, "active": True}
        schedule = f"{up.api}/deployments/{release['id']}/schedules/{release['schedules'][0]['id']}"
        httpx.patch(schedule, json=every_minute).raise_for_status()
        since = {"after_": dt.datetime.now(dt.UTC).isoformat()}
        fired = {"state": {"type": {"any_": ["COMPLETED"]}}, "expected_start_time": since}
        run, *_ = eventually(lambda: up.ask("/flow_runs/filter", flow_runs=fired))
        assert (run["auto_scheduled"], run["deployment_id"]) == (True, release["id"])
        eventually(lambda: httpx.get(f"{up.api}/flow_runs/{first}").status_code == 404)
    assert any("Mended: up works again" in text for text in hook.heard())


def test_one_release_does_for_all_that_were_missed(tmp_path):
    with running(tmp_path, PREFECT_SERVER_SERVICES_SCHEDULER_ENABLED="false") as up:
        release, now = up.deployment("release")["id"], dt.datetime.now(dt.UTC)
        yesterday = {"start_time": str(now - dt.timedelta(days=1)), "end_time": str(now), "min_runs": 96}
        httpx.post(f"{up.api}/deployments/{release}/schedule", json=yesterday, timeout=60).raise_for_status()

        def states():
            runs = up.ask("/flow_runs/filter", flow_runs={"deployment_id": {"any_": [release]}})
            return [run["state_type"] for run in runs]

        assert len(states()) == 96
        eventually(lambda: set(states()) == {"COMPLETED", "CANCELLED"})
        assert states().count("COMPLETED") < 10

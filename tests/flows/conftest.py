"""One `puzzles up` for all the tests that need Prefect, on PostgreSQL and S3."""

import os
import signal
import subprocess
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import httpx
import pytest

from tests.sites import command
from tools.testbed.servers import free_ports

PATIENCE = 600


@dataclass
class Up:
    process: subprocess.Popen
    folder: Path
    environment: dict
    bucket: str
    site: str
    api: str

    def ask(self, path, **body):
        for _ in range(20):  # a server on SQLite answers 503 while it is busy
            if (response := httpx.post(f"{self.api}{path}", json=body, timeout=60)).status_code != 503:
                break
            time.sleep(0.5)
        return response.raise_for_status().json()

    def deployment(self, name):
        return httpx.get(f"{self.api}/deployments/name/{name}/{name}", timeout=60).raise_for_status().json()

    def trigger(self, name, **parameters):
        """Run a deployment to its end."""
        run = self.ask(f"/deployments/{self.deployment(name)['id']}/create_flow_run", parameters=parameters)
        return self.finished(run["id"])

    def finished(self, run_id):
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            run = httpx.get(f"{self.api}/flow_runs/{run_id}", timeout=60).json()
            if run["state_type"] in ("COMPLETED", "FAILED", "CRASHED", "CANCELLED"):
                return run
            time.sleep(0.5)
        raise AssertionError(f"the run is still {run['state_type']}")

    def runs(self, flow):
        """Those that were asked for, newest first."""
        found = self.ask("/flow_runs/filter", flows={"name": {"any_": [flow]}})
        return sorted((r for r in found if not r["auto_scheduled"]), key=lambda r: r["created"], reverse=True)

    def artifact(self, run):
        wanted = {"flow_run_id": {"any_": [run["id"]]}, "type": {"any_": ["markdown"]}}
        (found,) = self.ask("/artifacts/filter", artifacts=wanted)
        return found["data"]


@pytest.fixture(scope="session")
def up(postgres, s3_server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("a small site")
    (folder / "puzzles.toml").write_text('languages = ["en", "sv"]\ndays_ahead = 1\nworkers = 1\n')
    bucket, (port, prefect_port, editor_port) = s3_server.new_bucket(), free_ports(3)
    environment = s3_server.environment | {
        "PUZZLES_DATABASE_URL": postgres.new_database(),
        "PUZZLES_PUBLISH_URL": f"s3://{bucket}/games",
        "PREFECT_RUNNER_POLL_FREQUENCY": "2",
        # Or a release that fell due on the quarter hour would do the work that a test expects of its own run.
        "PREFECT_SERVER_SERVICES_SCHEDULER_ENABLED": "false",
    }
    arguments = command("up", "--port", port, "--prefect-port", prefect_port, "--editor-port", editor_port)
    process = subprocess.Popen(
        arguments, cwd=folder, env=os.environ | environment, stdout=subprocess.PIPE, text=True
    )
    try:
        assert any(line.startswith("Ready") for line in process.stdout), "`puzzles up` stopped"
        up = Up(
            process,
            folder,
            environment,
            bucket,
            f"http://127.0.0.1:{port}",
            f"http://127.0.0.1:{prefect_port}/api",
        )
        up.finished(up.runs("nightly")[-1]["id"])  # or a test's backfill would do a part of its work
        yield up
    finally:
        with suppress(ProcessLookupError):
            process.send_signal(signal.SIGINT)
        process.communicate(timeout=PATIENCE)


@pytest.fixture(scope="session")
def prefect_api(up):
    """The address of a real Prefect server. Mark its tests `xdist_group("prefect")`, so that there is one."""
    return up.api


def pytest_collection_modifyitems(items):
    """The test that stops the server comes after all that use it."""
    items.sort(key=lambda item: item.name.startswith("test_ctrl_c"))

"""infra/prefect.yaml, deployed to a real server and run by a real worker."""

import datetime as dt
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx
import psutil
import pytest
import yaml

from tests.faults.proxy import PATIENCE, Proxy
from tests.operations.hook import listening

pytestmark = pytest.mark.xdist_group("prefect")

FILE = Path(__file__).parents[2] / "infra" / "prefect.yaml"


def prefect(*arguments):
    return [sys.executable, "-m", "prefect", "--no-prompt", *arguments]


@pytest.fixture(scope="module")
def environment(prefect_api, tmp_path_factory):
    home = tmp_path_factory.mktemp("prefect")
    own = {"PREFECT_HOME": str(home), "TMPDIR": str(home), "DO_NOT_TRACK": "1"}
    return os.environ | own | {"PREFECT_API_URL": prefect_api}


@pytest.fixture(scope="module")
def deployed(up, environment, tmp_path_factory):
    """By flow. They are renamed, since this server also has the deployments of `puzzles up`."""
    folder, project = tmp_path_factory.mktemp("deploy"), yaml.safe_load(FILE.read_text())
    for deployment in project["deployments"]:
        deployment["name"] = f"pooled-{deployment['name']}"
    (folder / "pooled.yaml").write_text(yaml.safe_dump(project))
    earlier = {
        "name": "pooled-release",
        "flow_id": up.deployment("release")["flow_id"],
        "concurrency_limit": 1,
    }
    up.ask("/deployments/", **earlier)  # deploying again must lift the limit that an earlier version set
    for line in (
        "work-pool create puzzles --type process --overwrite",
        "deploy --all --prefect-file pooled.yaml",
    ):
        subprocess.run(prefect(*line.split()), cwd=folder, env=environment, check=True)
    found = up.ask("/deployments/filter", deployments={"name": {"like_": "pooled-"}})
    for deployment in found:  # or the time of day would decide what a worker finds to do
        up.ask(f"/deployments/{deployment['id']}/pause_deployment")
    yield {deployment["name"].removeprefix("pooled-"): deployment for deployment in found}
    for deployment in found:
        httpx.delete(f"{up.api}/deployments/{deployment['id']}", timeout=60)


@pytest.fixture
def site(postgres, s3_server, tmp_path):
    """The worker's variables. The rest of its settings are in its folder."""
    (tmp_path / "puzzles.toml").write_text('languages = ["en"]\ngames = ["hex"]\ndays_ahead = 1')
    return s3_server.environment | {
        "PUZZLES_DATABASE_URL": postgres.new_database(),
        "PUZZLES_PUBLISH_URL": f"s3://{s3_server.new_bucket()}",
    }


def schedule(up, deployment, days_ago=0, **parameters):
    when = dt.datetime.now(dt.UTC) - dt.timedelta(days=days_ago)
    state = {"type": "SCHEDULED", "state_details": {"scheduled_time": when.isoformat()}}
    return up.ask(f"/deployments/{deployment['id']}/create_flow_run", parameters=parameters, state=state)[
        "id"
    ]


@contextmanager
def worker(environment, folder):
    """It takes the runs that are due, all at once, and ends when they do."""
    with subprocess.Popen(
        prefect("worker", "start", "--pool", "puzzles", "--run-once"), cwd=folder, env=environment
    ) as process:
        try:
            yield process
            process.wait(3 * PATIENCE)
        finally:
            process.kill()


def test_the_file_has_the_deployments_and_schedules_of_puzzles_up(up, deployed):
    def terms(deployment):
        limit = deployment["global_concurrency_limit"]
        crons = [entry["schedule"]["cron"] for entry in deployment["schedules"]]
        strategy = (deployment["concurrency_options"] or {}).get("collision_strategy")
        parameters = list(deployment["parameter_openapi_schema"]["properties"])
        return deployment["flow_id"], crons, bool(limit), strategy, parameters

    assert set(deployed) == {"nightly", "release", "backfill"}
    for name, deployment in deployed.items():
        assert terms(deployment) == terms(up.deployment(name))
    assert deployed["release"]["global_concurrency_limit"] is None
    assert deployed["backfill"]["global_concurrency_limit"]["limit"] == 2


def test_a_worker_runs_a_backfill_and_a_run_that_is_three_days_late(
    up, deployed, environment, site, s3_server, tmp_path
):
    runs = [
        schedule(up, deployed["nightly"], days_ago=3),
        schedule(up, deployed["backfill"], first="2024-02-28", last="2024-02-29"),
    ]
    with worker(environment | site, tmp_path):
        ended = [up.finished(run) for run in runs]
    assert [run["state_type"] for run in ended] == ["COMPLETED"] * 2, [run["state"] for run in ended]
    public = f"{s3_server.endpoint}/{site['PUZZLES_PUBLISH_URL'].removeprefix('s3://')}/v1/en"
    latest = httpx.get(f"{public}/latest.json").json()
    assert (list(latest["games"]), latest["date"] >= ended[0]["start_time"][:10]) == (["hex"], True)
    assert list(httpx.get(f"{public}/2024-02.json").json()["days"]) == ["2024-02-28", "2024-02-29"]


@pytest.mark.soak
def test_a_run_that_is_killed_is_told_to_the_webhook(up, deployed, environment, site, s3_server, tmp_path):
    run = schedule(up, deployed["nightly"])
    with Proxy(s3_server.port) as proxy, listening() as hook:
        proxy.fail("hold")
        more = {"AWS_ENDPOINT_URL": proxy.url, "PUZZLES_WEBHOOK_URL": hook.url}
        with worker(environment | site | more, tmp_path) as process:
            assert proxy.reached.wait(PATIENCE)
            for child in psutil.Process(process.pid).children(recursive=True):
                child.kill()
            assert up.finished(run)["state_type"] == "CRASHED"
        (text,) = hook.heard()
    assert "The nightly run failed: its process was stopped" in text

"""What can be checked of infra/compose.yaml without Docker."""

import re
from pathlib import Path

import httpx
import pytest
import yaml

from flows.services import SERVER_SETTINGS
from puzzles.cli import app


@pytest.fixture(scope="module")
def services():
    text = (Path(__file__).parents[2] / "infra" / "compose.yaml").read_text()
    return yaml.safe_load(re.sub(r"\$\{.*?\}", "given", text))["services"]


def test_the_collector_runs_on_the_port_that_is_published(services):
    command, bound, _ = app.parse_args(services["collect"]["command"][1:], exit_on_error=False)
    assert command.__name__ == "collect"
    assert services["collect"]["ports"] == [f"127.0.0.1:{bound.kwargs['port']}:{bound.kwargs['port']}"]


def test_prefect_keeps_its_leases_and_vacuums_its_runs_as_under_up(services):
    assert SERVER_SETTINGS.items() <= services["prefect"]["environment"].items()
    assert services["prefect"]["volumes"]


def test_the_store_is_reached_only_by_its_s3_socket_which_asks_for_keys(services, s3_server):
    store, gateway = services["seaweedfs"], services["s3"]
    assert store["network_mode"] == "none"
    assert f"-s3.localSocket={gateway['command'][1].removeprefix('UNIX-CONNECT:')}" in store["command"]
    assert gateway["volumes"] == [f"{volume}:ro" for volume in store["volumes"]]
    where = {"Bucket": s3_server.new_bucket(), "Key": "a"}
    signed = s3_server.client.generate_presigned_url("put_object", where)
    with httpx.Client(
        transport=httpx.HTTPTransport(uds=str(s3_server.folder / "s3.sock")), timeout=60
    ) as socket:
        assert [socket.put(url, content=b"b").status_code for url in (signed.split("?")[0], signed)] == [
            403,
            200,
        ]

"""The processes behind `puzzles up`: a Prefect server on loopback, and the runner of the schedules."""

import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from flows.api import answers
from puzzles.config import config_path
from puzzles.errors import InputError, OutageError
from puzzles.folders import cache_folder
from puzzles.settings import Settings

LOOPBACK = "127.0.0.1"
SECONDS_TO_START = 240
SECONDS_TO_STOP = 20
DEPLOYMENTS = ("nightly", "release", "backfill")
SERVER_SETTINGS = {
    # In memory, a lease dies with the server, and the place that it held is never given back.
    "PREFECT_SERVER_CONCURRENCY_LEASE_STORAGE": "prefect.server.concurrency.lease_storage.filesystem",
    # Releases alone are 35,000 runs a year. Those over 90 days old are deleted.
    "PREFECT_SERVER_SERVICES_DB_VACUUM_ENABLED": "events,flow_runs",
}


class Service:
    """A child in a process group of its own, so that Ctrl-C reaches only us and we stop things in order."""

    def __init__(self, name: str, arguments: list[str], environment: Mapping[str, str], home: Path) -> None:
        self.name = name
        self.log = home / "logs" / f"{name}.log"
        self.log.parent.mkdir(parents=True, exist_ok=True)
        with suppress(FileNotFoundError):
            self.log.replace(self.log.with_suffix(".previous.log"))
        with self.log.open("ab") as log:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", *arguments],
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    def check(self) -> None:
        if self._process.poll() is not None:
            raise OutageError(f"the {self.name} process stopped: see {self.log}")

    def wait_until(self, ready: Callable[[], bool]) -> None:
        deadline = time.monotonic() + SECONDS_TO_START
        while not ready():
            self.check()
            if time.monotonic() > deadline:
                raise OutageError(
                    f"the {self.name} process is not ready after {SECONDS_TO_START} s: see {self.log}"
                )
            time.sleep(0.25)

    def __enter__(self) -> "Service":
        return self

    def __exit__(self, *_: object) -> None:
        try:
            self._process.terminate()
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(SECONDS_TO_STOP)
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()


def local_api(port: int) -> str:
    return f"http://{LOOPBACK}:{port}/api"


def keep_prefect_in(home: Path) -> None:
    """Call it before Prefect is imported."""
    os.environ.setdefault("PREFECT_HOME", str(home / "prefect"))


@contextmanager
def prefect_server(home: Path, port: int) -> Iterator[Service]:
    try:
        socket.create_server((LOOPBACK, port)).close()
    except (OSError, OverflowError):
        raise InputError(f"port {port} is not free for Prefect: choose another with --prefect-port") from None
    keep_prefect_in(home)
    # Prefect copies its pages into its own package by default, which may be read-only.
    defaults = SERVER_SETTINGS | {"PREFECT_SERVER_UI_STATIC_DIRECTORY": str(home / "prefect-ui")}
    environment = defaults | os.environ | {"PREFECT_API_URL": local_api(port)}
    arguments = ["prefect", "server", "start", "--host", LOOPBACK, "--port", str(port)]
    with Service("prefect", arguments, environment, home) as server:
        server.wait_until(lambda: answers(f"{local_api(port)}/health"))
        os.environ["PREFECT_API_URL"] = local_api(port)
        from flows.leftovers import end_dead_runs

        end_dead_runs(DEPLOYMENTS)
        yield server


@contextmanager
def schedule_runner(settings: Settings, api: str) -> Iterator[Service]:
    # Prefect's runner uses a fixed name in the temporary folder, which another user may have taken.
    (settings.home / "tmp").mkdir(exist_ok=True)
    # Runs start in that folder, so every path is handed over whole.
    environment = os.environ | {
        "PREFECT_API_URL": api,
        "TMPDIR": str(settings.home / "tmp"),
        "PUZZLES_HOME": str(settings.home),
        "PUZZLES_CONFIG": str(config_path() or ""),
        "PUZZLES_DATABASE_URL": settings.database,
        "PUZZLES_PUBLISH_URL": settings.publish_url or "",
        "PUZZLES_STANDBY_URL": settings.standby_url or "",
        "PUZZLES_LANGUAGE_FOLDER": str(settings.language_folder or ""),
        "PUZZLES_CACHE": str(cache_folder()),
    }
    with Service("schedules", ["flows.schedules"], environment, settings.home) as runner:
        yield runner


def start_first_run(runner: Service, api: str) -> None:
    """Wait for the runner to register the deployments, and ask for a nightly run at once."""
    os.environ["PREFECT_API_URL"] = api
    from flows.terminal import has_deployment, start_deployment

    runner.wait_until(lambda: all(map(has_deployment, DEPLOYMENTS)))
    start_deployment("nightly")

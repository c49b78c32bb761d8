"""Firefox and WebKit, driven through WebDriver. Debian has the browsers, and conda-forge has geckodriver."""

import asyncio
import json
import os
import shutil
import signal
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

from filelock import FileLock

from tools.testbed.browser import apt
from tools.testbed.programs import programs_folder

ENGINES = ("firefox", "webkit")
DEBIAN_PACKAGES = {
    "firefox": {"firefox-esr": "firefox-esr"},
    "webkit": {"WebKitWebDriver": "webkit2gtk-driver", "xvfb-run": "xvfb", "xauth": "xauth"},
}
"""For each engine, the programs that it needs and the packages that have them."""
STARTUP_SECONDS = 60


class Window:
    """One WebDriver session."""

    def __init__(self, driver: str, capabilities: dict[str, Any]) -> None:
        self._address = f"{driver}/session"
        session = self.send("", capabilities={"alwaysMatch": capabilities})
        self._address += f"/{session['sessionId']}"
        self.version = session["capabilities"]["browserVersion"]

    def send(self, command: str, method: str = "POST", **values: Any) -> Any:
        address = f"{self._address}/{command}".rstrip("/")
        request = Request(
            address, json.dumps(values).encode(), {"Content-Type": "application/json"}, method=method
        )
        try:
            with build_opener(ProxyHandler({})).open(request, timeout=120) as answer:
                return json.load(answer)["value"]
        except HTTPError as error:
            raise RuntimeError(f"WebDriver {command}: {error.read().decode()}") from None

    def evaluate(self, function: str, argument: Any = None) -> Any:
        return self.send("execute/sync", script=f"return ({function})(arguments[0])", args=[argument])


@contextmanager
def open_window(engine: str) -> Iterator[Window]:
    """Installs the engine if need be, and stops all of its processes afterwards."""
    with FileLock(programs_folder() / "engines.lock"):
        _install(engine)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    capabilities: dict[str, Any] = {}
    if engine == "firefox":
        command = [str(_geckodriver()), f"--port={port}", "--websocket-port=0"]
        capabilities["moz:firefoxOptions"] = {"binary": shutil.which("firefox-esr"), "args": ["-headless"]}
    else:
        command = ["xvfb-run", "-a", "-s", "-screen 0 1280x1200x24", "WebKitWebDriver", f"--port={port}"]
    quiet = subprocess.DEVNULL
    driver = subprocess.Popen(command, stdout=quiet, stderr=quiet, start_new_session=True)
    try:
        _wait_for(port, driver)
        window = Window(f"http://127.0.0.1:{port}", capabilities)
        yield window
        window.send("", "DELETE")
    finally:
        os.killpg(driver.pid, signal.SIGTERM)
        driver.wait()


def _wait_for(port: int, driver: subprocess.Popen[bytes]) -> None:
    deadline = time.monotonic() + STARTUP_SECONDS
    while driver.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)
    raise RuntimeError(f"{driver.args!r} did not start")


def _geckodriver() -> Path:
    return Path(shutil.which("geckodriver") or programs_folder() / "geckodriver/bin/geckodriver")


def _install(engine: str) -> None:
    if lacking := [
        package for program, package in DEBIAN_PACKAGES[engine].items() if not shutil.which(program)
    ]:
        if os.geteuid() != 0 or not shutil.which("apt-get"):
            raise RuntimeError(
                f"the {engine} tests need Debian's packages {', '.join(lacking)}: install them"
            )
        apt("update")
        apt("install", "--no-install-recommends", *lacking)
    if engine == "firefox" and not _geckodriver().exists():
        asyncio.run(_install_geckodriver())


async def _install_geckodriver() -> None:
    import rattler

    records = await rattler.solve(
        ["conda-forge"], ["geckodriver"], virtual_packages=rattler.VirtualPackage.detect()
    )
    await rattler.install(
        records, programs_folder() / "geckodriver", show_progress=False, execute_link_scripts=False
    )

"""Find a Chromium for Playwright, or install one."""

import os
import platform
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from tools.testbed.programs import programs_folder

SHELL = "chromium-headless-shell"
"""Chromium without its windows, which is quicker to install and to open a page in."""
QUIET_FLAGS = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    # Without a GPU to emulate, a new process for each page and an address bar, a test costs half as much.
    "--disable-gpu",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,RenderDocument,"
    "MediaRouter,OptimizationHints,Translate",
)


def find_chromium() -> str | None:
    """`CHROMIUM`, or one on PATH, or one unpacked here. None leaves the choice to Playwright."""
    names = (SHELL, "chromium", "google-chrome", str(programs_folder() / "chromium" / "run"))
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def install_chromium() -> str:
    if found := find_chromium():
        return found
    if sys.platform != "linux" or platform.freedesktop_os_release().get("ID") != "debian":
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
    elif os.geteuid() == 0:
        apt("update")
        apt("install", "--no-install-recommends", SHELL, "fonts-dejavu-core")
    else:
        _unpack_debian_packages(programs_folder() / "chromium")
    return find_chromium() or "Playwright's own"


def apt(*arguments: str) -> None:
    environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    subprocess.run(["apt-get", "-qq", *arguments], check=True, env=environment, stdout=subprocess.DEVNULL)


def _unpack_debian_packages(folder: Path) -> None:
    """Without root, apt can still download Chromium and the libraries that this machine lacks."""
    for part in ("lists/partial", "archives/partial"):
        (folder / part).mkdir(parents=True, exist_ok=True)
    own = (f"-oDir::State::lists={folder}/lists", f"-oDir::Cache={folder}", "-oDebug::NoLocking=1")
    apt(*own, "update")
    apt(*own, "install", "--download-only", "--no-install-recommends", SHELL, "fonts-dejavu-core")
    root = folder / "root"
    for package in (folder / "archives").glob("*.deb"):
        subprocess.run(["dpkg", "--extract", package, root], check=True)
    fonts = folder / "fonts.conf"
    fonts.write_text(f"<fontconfig><dir>{root}/usr/share/fonts</dir><dir>/usr/share/fonts</dir></fontconfig>")
    libraries = ":".join(sorted({str(library.parent) for library in root.rglob("*.so*")}))
    command = ["env", f"LD_LIBRARY_PATH={libraries}", f"FONTCONFIG_FILE={fonts}"]
    script = folder / "run"
    script.write_text(f'#!/bin/sh\nexec {shlex.join([*command, f"{root}/usr/lib/chromium/{SHELL}"])} "$@"\n')
    script.chmod(0o755)

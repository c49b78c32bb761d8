"""Whole `puzzles` commands, of this checkout or of a release that is installed apart."""

import argparse
import os
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from sqlalchemy import select

from puzzles.store.database import connect
from puzzles.store.tables import Revision

RSS_UNIT = 1 if sys.platform == "darwin" else 1024


class Run(NamedTuple):
    seconds: float
    cpu: float
    """The command's and its workers'. The servers' is not counted."""
    megabytes: float
    """The peak of the largest process."""
    said: str

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s"


def add_release_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--release", metavar="PYTHON", help="the Python of an earlier release, to run beside")


def run_command(
    python: str,
    arguments: list[str],
    variables: Mapping[str, str],
    folder: Path,
    meanwhile: Callable[[], None] = lambda: None,
) -> Run:
    """No setting of the caller's reaches it, and its `folder` keeps the checkout off a release's path."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("PUZZLES_")}
    for name in "OPENBLAS_NUM_THREADS", "PYTHONPATH", "PYTHONDONTWRITEBYTECODE":
        inherited.pop(name, None)
    said, complaints, began = folder / "stdout", folder / "stderr", time.perf_counter()
    with said.open("w") as out, complaints.open("w") as errors:
        command = [python, "-m", "puzzles", *arguments]
        process = subprocess.Popen(
            command, cwd=folder, env=inherited | {**variables}, stdout=out, stderr=errors
        )
    meanwhile()
    _, process.returncode, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - began
    if process.returncode:
        sys.exit(f"`puzzles {' '.join(arguments)}` failed:\n{complaints.read_text()[-2000:]}")
    peak = usage.ru_maxrss * RSS_UNIT / 1e6
    return Run(seconds, usage.ru_utime + usage.ru_stime, peak, said.read_text().strip())


def mean_quality(database_url: str) -> float:
    """Of the puzzles in a database of any release, which is not migrated."""
    store = connect(database_url)
    with store.reading() as session:
        quality = fmean(evidence["quality"] for evidence in session.scalars(select(Revision.evidence)))
    store.close()
    return quality

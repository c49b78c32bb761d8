"""Do what a publisher does, in the working folder."""

import datetime as dt
import subprocess
import sys

from puzzles.pipeline.context import Pipeline
from puzzles.settings import load_settings


def puzzles(*arguments):
    """The output of a command that must succeed."""
    done = subprocess.run(
        [sys.executable, "-m", "puzzles", *map(str, arguments)], capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def site_on(day):
    """At noon on a day of March 2025. The release last ran on the 4th."""
    return Pipeline(load_settings(), lambda: dt.datetime(2025, 3, day, 12, tzinfo=dt.UTC))

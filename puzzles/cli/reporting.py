"""How a command tells of an editor's change."""

import sys

from puzzles.pipeline.context import Pipeline
from puzzles.pipeline.standby import refresh_standby


def report(pipeline: Pipeline, *lines: str) -> None:
    """Success is printed only once the standby has the change too, or with the warning that it has not."""
    warning = refresh_standby(pipeline)
    print(*lines, sep="\n")
    if warning:
        print(f"Warning: {warning}", file=sys.stderr)

"""How a command tells of an editor's change."""

from puzzles.cli.wiring import update_standby
from puzzles.pipeline.context import Pipeline


def report(pipeline: Pipeline, *lines: str) -> None:
    """Success is printed only once the standby has the change too, or with the warning that it has not."""
    update_standby(pipeline)
    print(*lines, sep="\n")

"""What must follow a stored decision before it is reported: a fresh draft, an upload, the standby."""

from puzzles.pipeline.context import Pipeline


def standby_warning(pipeline: Pipeline) -> str | None:
    return None

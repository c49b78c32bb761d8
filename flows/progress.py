"""Show a run's progress in Prefect, where its page and the desk find it."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from uuid import UUID

import httpx
from prefect import get_client
from prefect.artifacts import create_progress_artifact
from prefect.client.schemas.actions import ArtifactUpdate

from flows.artifact import progress_line
from puzzles.pipeline.context import Progress

SECONDS_BETWEEN, SECONDS_SILENT = 1.0, 30.0


@contextmanager
def shown_in_prefect(also: Progress) -> Iterator[Progress]:
    """A thread reports, so that a slow server delays no work and a long wait is not taken for a death."""
    latest = ("Starting", 0, 0)
    artifact = create_progress_artifact(0.0, description=progress_line(*latest))
    assert isinstance(artifact, UUID)
    client, ended = get_client(sync_client=True), threading.Event()

    def note(step: str, done: int, total: int) -> None:
        nonlocal latest
        latest = (step, done, total)
        also(step, done, total)

    def report() -> None:
        told, told_at = latest, time.monotonic()
        while not ended.is_set():
            ended.wait(SECONDS_BETWEEN)
            if latest != told or time.monotonic() - told_at > SECONDS_SILENT:
                told, told_at = latest, time.monotonic()
                update = ArtifactUpdate(data=100 * told[1] / (told[2] or 1), description=progress_line(*told))
                with suppress(httpx.HTTPError):
                    client.update_artifact(artifact, update)

    reporter = threading.Thread(target=report, daemon=True)
    reporter.start()
    try:
        yield note
    finally:
        ended.set()
        reporter.join(10)

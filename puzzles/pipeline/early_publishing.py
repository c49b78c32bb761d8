"""Publish a long backfill as it goes, so that the workers are not idle while it uploads."""

from collections.abc import Iterable, Iterator

from puzzles.errors import OutageError
from puzzles.pipeline.batches import Batch, Outcomes, RunBatches
from puzzles.pipeline.context import Pipeline, no_progress
from puzzles.pipeline.release import publish_due
from puzzles.pipeline.summary import Summary
from puzzles.pipeline.upload import ROUND, upload
from puzzles.rendering.site import Site


def publishing_meanwhile(run: RunBatches, pipeline: Pipeline, summary: Summary) -> RunBatches:
    def run_and_publish(batches: Iterable[Batch], jobs: int) -> Iterator[Outcomes]:
        quiet, site = pipeline.with_hooks(no_progress), pipeline.site()
        made, working = 0, True
        for outcomes in run(batches, jobs):
            yield outcomes
            made += len(outcomes)  # they are stored by now
            if made >= ROUND and working:
                made, working = 0, _publish(quiet, summary, site)

    return run_and_publish


def _publish(pipeline: Pipeline, summary: Summary, site: Site) -> bool:
    """Generating goes on without the bucket. The run's last step tries again, and reports a failure."""
    try:
        publish_due(pipeline, summary)
        upload(pipeline, summary, site)
    except OutageError:
        return False
    return True

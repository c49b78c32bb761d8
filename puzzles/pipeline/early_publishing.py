"""Publish a long backfill as it goes, so that the workers are not idle while it uploads."""

from collections.abc import Iterable, Iterator

from puzzles.errors import OutageError
from puzzles.pipeline.batches import Batch, Outcomes, RunBatches
from puzzles.pipeline.context import Pipeline
from puzzles.pipeline.deliveries import Deliveries
from puzzles.pipeline.release import publish_due
from puzzles.pipeline.summary import Summary
from puzzles.pipeline.upload import ROUND


def publishing_meanwhile(
    run: RunBatches, pipeline: Pipeline, summary: Summary, deliver: Deliveries
) -> RunBatches:
    """Generating goes on without a bucket that fails. The run's last step tries again, and reports it."""

    def publish() -> bool:
        try:
            publish_due(pipeline, summary)
            deliver.meanwhile()
        except OutageError:
            return False
        return len(deliver.lanes.failures) < len(deliver.lanes.outlets)

    def run_and_publish(batches: Iterable[Batch], jobs: int) -> Iterator[Outcomes]:
        made, working = 0, True
        for outcomes in run(batches, jobs):
            yield outcomes
            made += len(outcomes)  # they are stored by now
            if made >= ROUND and working:
                made, working = 0, publish()
        deliver.try_again()

    return run_and_publish

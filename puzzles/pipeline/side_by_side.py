"""Make today's missing puzzles so that a slow series keeps no other waiting."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait

from puzzles.pipeline.context import Pipeline, no_progress
from puzzles.pipeline.fill import fill
from puzzles.pipeline.summary import Summary
from puzzles.store.slots import Span
from puzzles.words.ahead import compiling_ahead

PATIENCE = 5.0
"""The seconds after which a series is left to go on by itself."""


def fill_side_by_side(
    pipeline: Pipeline, spans: list[Span], summary: Summary, meanwhile: Callable[[], None]
) -> None:
    """One series at a time, while each is quick. `meanwhile` is called whenever one is slow."""
    if not spans:
        return
    quiet = pipeline.with_hooks(no_progress)
    started: list[Future[None]] = []
    languages = (span.series.language for span in spans)
    with compiling_ahead(languages, pipeline.settings.workers), ThreadPoolExecutor(len(spans)) as threads:
        for span in spans:
            pipeline.progress("Generating today", sum(each.done() for each in started), len(spans))
            started.append(threads.submit(fill, quiet, [span], summary))
            if wait(started[-1:], PATIENCE).not_done:
                meanwhile()
        while not all(each.done() for each in started):
            meanwhile()
            wait(started, PATIENCE)
    for each in started:
        each.result()
    pipeline.progress("Generating today", len(spans), len(spans))

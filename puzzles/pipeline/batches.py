"""Make batches of puzzles, here or in worker processes. Workers see neither database nor secret."""

import gc
import logging
import multiprocessing
import os
import signal
import threading
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing.connection import wait
from pathlib import Path
from typing import NamedTuple, Protocol

from puzzles.config import language_folder, use_language_folder
from puzzles.errors import OutageError, PuzzlesError
from puzzles.games.making import Checked, Recipe, make
from puzzles.games.protocol import NoPuzzleError
from puzzles.games.registry import BrokenGameError, load_game

PUZZLES_WORTH_A_PROCESS = 40
"""A worker takes about as long to start as this many puzzles take to make."""
AHEAD = 24
"""Batches under way for each worker: enough to keep it busy while a round is published."""


class Job(NamedTuple):
    slot_id: int
    attempt: int
    recipe: Recipe


class Failure(NamedTuple):
    reason: str
    unlucky: bool
    """Another seed or theme may work."""
    crashed: bool = False
    """A plug-in is broken."""
    bug: bool = False
    """A game of ours crashed, which says nothing about the recipe."""


Batch = list[Job]
Outcomes = list[tuple[Job, Checked | Failure]]
RunBatches = Callable[[Iterable[Batch], int], Iterator[Outcomes]]
"""Takes the batches and their total number of jobs, and gives what `make_batch` gives for each."""


class Pending(Protocol):
    def result(self) -> Outcomes: ...


def make_batch(batch: Batch) -> Outcomes:
    return [(job, _attempt(job.recipe)) for job in batch]


def _attempt(recipe: Recipe) -> Checked | Failure:
    try:
        if recipe.theme is None and load_game(recipe.game).wants_theme(recipe.difficulty, recipe.options):
            return Failure("no theme suits the game's settings", unlucky=False)
        return make(recipe)
    except PuzzlesError as error:
        return Failure(str(error), isinstance(error, NoPuzzleError), isinstance(error, BrokenGameError))
    except Exception as error:  # one slot's fault must not stop the rest
        place = traceback.extract_tb(error.__traceback__)[-1]
        return Failure(
            f"{type(error).__name__}: {error} ({place.filename}, line {place.lineno})",
            unlucky=False,
            bug=True,
        )


def in_flight(submit: Callable[[Batch], Pending], batches: Iterable[Batch], most: int) -> Iterator[Outcomes]:
    """Keep a few batches under way, so that memory stays flat however many there are."""
    pending: deque[Pending] = deque()
    for batch in batches:
        pending.append(submit(batch))
        if len(pending) >= most:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


def on_processes(most_workers: int) -> RunBatches:
    def run(batches: Iterable[Batch], jobs: int) -> Iterator[Outcomes]:
        workers = min(most_workers, jobs // PUZZLES_WORTH_A_PROCESS)
        if workers <= 1:
            yield from map(make_batch, batches)
            return
        # Spawned, not forked: the parent has threads and database connections.
        context, log_level = multiprocessing.get_context("spawn"), logging.getLogger("puzzles").level
        pool = ProcessPoolExecutor(workers, context, _follow_parent, (log_level, language_folder()))
        try:
            yield from in_flight(lambda batch: pool.submit(make_batch, batch), batches, AHEAD * workers)
        except BrokenProcessPool:
            raise OutageError(
                "a worker process died, perhaps for lack of memory: run again to go on"
            ) from None
        finally:
            pool.shutdown(cancel_futures=True)

    return run


def _follow_parent(log_level: int, languages: Path | None) -> None:
    """Log as the parent does, leave Ctrl-C to it, and end with it even when it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(100_000)  # as in the command itself
    use_language_folder(languages)
    logging.basicConfig(format="%(message)s")
    logging.getLogger("puzzles").setLevel(log_level)
    parent = multiprocessing.parent_process()
    assert parent is not None

    def end_with_parent() -> None:
        wait([parent.sentinel])
        os._exit(1)

    threading.Thread(target=end_with_parent, daemon=True).start()

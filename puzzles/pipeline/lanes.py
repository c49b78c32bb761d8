"""Work on several sites side by side, so that a bucket that fails or hangs delays no other."""

import contextvars
import threading
import time
from collections.abc import Callable, Iterable
from concurrent.futures import Future, wait
from contextlib import suppress
from typing import NamedTuple

from puzzles.buckets.watched import WatchedBucket, apart
from puzzles.errors import OutageError, PuzzlesError
from puzzles.pipeline.context import Pipeline
from puzzles.pipeline.outlets import Outlet, outlets_of
from puzzles.pipeline.summary import BehindError, Summary
from puzzles.store.uploads import count_pending
from puzzles.text import counted

PATIENCE = 3.0
"""The seconds for which a run waits for a site that is merely slow, once another is done."""
AT_ONCE = 12
"""Each takes two or three connections to the database."""

Work = Callable[[Outlet, Summary], None]


class _Job(NamedTuple):
    outlet: Outlet
    summary: Summary
    future: Future[None]


class Lanes:
    """Each site's work is done in turn, in threads of its own. That of an only site is done on the spot."""

    def __init__(self, pipeline: Pipeline, summary: Summary) -> None:
        self.pipeline, self.summary, self.outlets = pipeline, summary, outlets_of(pipeline)
        self.failures: dict[str, PuzzlesError] = {}
        """By publication. No more work is started for one of these."""
        self._jobs: list[_Job] = []
        self._slow: set[Outlet] = set()
        self._room = threading.Semaphore(AT_ONCE)

    @property
    def are_several(self) -> bool:
        return len(self.outlets) > 1

    def start(
        self, work: Work, outlets: Iterable[Outlet] | None = None, even_if_failed: bool = False
    ) -> None:
        for outlet in self.outlets if outlets is None else outlets:
            if self.are_several:
                self._queue(work, outlet, even_if_failed)
            elif even_if_failed or not self.failures:
                try:
                    work(outlet, self.summary)
                except OutageError as error:
                    self.failures[outlet.name] = error

    def is_booked(self, outlet: Outlet) -> bool:
        """It has work that is yet to begin."""
        return sum(job.outlet is outlet and not job.future.done() for job in self._jobs) > 1

    def wait(self) -> None:
        wait([job.future for job in self._jobs])
        self.gather()

    def wait_briefly(self) -> None:
        """For the sites that keep up. The others go on by themselves."""
        first_done = None
        while busy := [job for job in self._jobs if not job.future.done()]:
            working = {job.outlet for job in busy}
            if any(each not in working and each.name not in self.failures for each in self.outlets):
                first_done = first_done or time.monotonic()
                slow = working if time.monotonic() - first_done > PATIENCE else self._slow
                if all(
                    _is_silent(each) or (each in slow and not each.catching_up.is_set()) for each in working
                ):
                    break
            wait([job.future for job in busy], 0.05)
        self._slow = {job.outlet for job in busy}
        self.gather()

    def gather(self) -> None:
        """Take what has been done into the summary. A crash in a lane is raised here."""
        for job in [job for job in self._jobs if job.future.done()]:
            self._jobs.remove(job)
            self.summary.absorb(job.summary)
            job.future.result()

    def raise_failures(self) -> None:
        """They are forgotten, so that the work can be tried again."""
        failures, self.failures = self.failures, {}
        if failures and not self.are_several:
            raise next(iter(failures.values()))
        if failed := [outlet for outlet in self.outlets if outlet.name in failures]:
            raise BehindError({each.name: f"{_standing(each)}: {failures[each.name]}" for each in failed})

    def _queue(self, work: Work, outlet: Outlet, even_if_failed: bool) -> None:
        earlier = [job.future for job in self._jobs if job.outlet is outlet]
        summary, context = Summary(self.summary.kind), contextvars.copy_context()

        def carry_out() -> None:
            wait(earlier)
            if outlet.name in self.failures and not even_if_failed:
                return
            try:
                with self._room:
                    context.run(work, outlet, summary)
            except PuzzlesError as error:
                self.failures[outlet.name] = error
            except OSError as error:
                self.failures[outlet.name] = OutageError(f"this machine failed: {error}")

        self._jobs.append(_Job(outlet, summary, apart(carry_out)))


def on_each_site(pipeline: Pipeline, summary: Summary, work: Work) -> None:
    """Raises what failed, once the work is done wherever it can be."""
    lanes = Lanes(pipeline, summary)
    lanes.start(work)
    lanes.wait()
    lanes.raise_failures()


def _is_silent(outlet: Outlet) -> bool:
    with suppress(PuzzlesError):
        return any(isinstance(at, WatchedBucket) and at.is_silent for at in (outlet.bucket, outlet.standby))
    return False


def _standing(outlet: Outlet) -> str:
    with suppress(OutageError), outlet.pipeline.store.reading() as session:
        if waiting := count_pending(session, outlet.waiting):
            return f"{outlet.name} is behind by {counted(waiting, 'change')}"
        if not (outlet.gained and outlet.count_gained(session)):
            return f"{outlet.name} has no change waiting, but could not be checked"
    return f"{outlet.name} is behind"

"""Runs that an editor starts and watches. Their progress is in the database, where every page finds it."""

import datetime as dt
import logging
import threading
from collections.abc import Callable

from puzzles.editorial.audit import Actor, log
from puzzles.editorial.review import RefusedError
from puzzles.errors import OutageError, PuzzlesError
from puzzles.pipeline.context import Pipeline
from puzzles.pipeline.summary import RunFailedError, Summary
from puzzles.store.logs import desk_runs, update_desk_run
from puzzles.store.tables import Backfill

SILENCE = dt.timedelta(minutes=5)
"""A run that has said nothing for this long went down with its process."""
STOPPED = "Stopped before the end. What was made is kept: start it again to go on."
LISTED = 8


class Background:
    """One run at a time."""

    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline = pipeline
        self._stopping = threading.Event()
        self._thread: threading.Thread | None = None

    def recent(self) -> list[Backfill]:
        """Newest first."""
        with self._pipeline.store.reading() as session:
            runs = desk_runs(session, LISTED)
        for run in runs:
            if run.ok is None and self._pipeline.clock() - run.heard_at > SILENCE:
                run.ok, run.summary = False, STOPPED
        return runs

    def start(self, title: str, work: Callable[[Pipeline], Summary], actor: Actor) -> None:
        with self._pipeline.store.exclusive("background") as alone:
            if busy := next((run for run in self.recent() if run.ok is None), None):
                raise RefusedError(f"{busy.who} has a run under way ({busy.title}): wait for it to end")
            run = Backfill(who=actor.name, title=title, step="Starting", done=0, total=0, summary="")
            run.heard_at = actor.now
            with alone.writing() as session:
                session.add(run)
                log(session, actor, "started a run", title)
        self._thread = threading.Thread(target=self._carry_out, args=(run.id, work), daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """End this process's run at its next batch."""
        self._stopping.set()
        if self._thread:
            self._thread.join(30)

    def _carry_out(self, number: int, work: Callable[[Pipeline], Summary]) -> None:
        def progress(step: str, done: int, total: int) -> None:
            if self._stopping.is_set():
                raise OutageError(STOPPED)
            self._record(number, step=step, done=done, total=total)

        try:
            with Pipeline(self._pipeline.settings, self._pipeline.clock, progress) as pipeline:
                summary = work(pipeline)
        except RunFailedError as failure:
            summary = failure.summary
        except Exception as error:  # nobody is there to catch it, so the page must say it
            logging.getLogger(__name__).exception("An editor's run failed")
            known = isinstance(error, PuzzlesError)
            summary = Summary("run", outage=str(error) if known else "It crashed: see the server's log.")
        lines = [summary.headline(), *summary.notices, *summary.problems()]
        self._record(number, ok=summary.ok, summary="\n".join(lines))

    def _record(self, number: int, **values: object) -> None:
        with self._pipeline.store.writing() as session:
            update_desk_run(session, number, heard_at=self._pipeline.clock(), **values)

"""Runs that an editor starts and watches. Their progress is in the database, where every page finds it."""

import logging
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress

from pydantic import BaseModel

from flows.backfills import prefect_backfills
from puzzles.dates import Days
from puzzles.editorial.audit import Actor, log
from puzzles.editorial.review import RefusedError
from puzzles.errors import OutageError, PuzzlesError
from puzzles.pipeline.backfills import stop_backfills, undo_backfill
from puzzles.pipeline.context import Pipeline
from puzzles.pipeline.runs import backfill_spans, run_backfill, run_release
from puzzles.pipeline.summary import RunFailedError, Summary
from puzzles.store.logs import desk_runs, update_desk_run
from puzzles.store.slots import Span
from puzzles.store.tables import Backfill

STOPPED = "Stopped before the end. What was made is kept: start it again to go on."
LISTED = 8
BACKFILL, RELEASE, UNDO = KINDS = "backfill", "release", "undo"
Work = Callable[[Pipeline], tuple[bool, list[str]]]
"""Gives whether all went well, and the lines to show."""


class Scope(BaseModel):
    """What a run is, and for a backfill or its undoing, what it covers."""

    kind: str
    days: Days | None = None
    languages: list[str] = []
    games: list[str] = []

    @classmethod
    def of(cls, run: Backfill) -> "Scope":
        return cls.model_validate(run.scope or {"kind": ""})

    def spans(self, pipeline: Pipeline) -> list[Span]:
        return backfill_spans(pipeline.settings, self.days, self.languages, self.games) if self.days else []


class Background:
    """One run of each kind at a time. A run holds its kind's lock, so one that died is known at once."""

    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline = pipeline
        self._stopping = threading.Event()
        self._threads: dict[str, threading.Thread] = {}

    def recent(self) -> list[Backfill]:
        """Newest first, with every one that is under way."""
        runs = self._stored()
        for run in runs:
            if run.ok is None and run.flow_run:
                self._ask_prefect(run)
            elif run.ok is None and not self._pipeline.store.is_held(_lock(Scope.of(run).kind)):
                self._end(run.id, False, STOPPED)
        return self._stored() if any(run.ok is None for run in runs) else runs

    def start_release(self, actor: Actor) -> None:
        with self._starting(RELEASE):
            self._in_thread("Release what is due", Scope(kind=RELEASE), _told(run_release), actor)

    def start_backfill(self, title: str, scope: Scope, actor: Actor) -> bool:
        """Whether it became a run in Prefect, which goes on without the desk."""
        spans = scope.spans(self._pipeline)
        with self._starting(BACKFILL, UNDO):
            if scope.days and (prefect := prefect_backfills(self._pipeline.settings.home)):
                self._add(title, scope, actor, prefect.start(scope.days, scope.languages, scope.games, title))
                return True
            self._in_thread(title, scope, _told(lambda pipeline: run_backfill(pipeline, spans)), actor)
        return False

    def start_undo(self, title: str, scope: Scope, actor: Actor) -> None:
        spans = scope.spans(self._pipeline)
        with self._starting(UNDO):
            self._in_thread(
                title, scope, lambda site: (True, [undo_backfill(site, spans, actor).sentence()]), actor
            )

    def stop_backfill(self, run: Backfill, actor: Actor) -> None:
        """It ends at its next batch, wherever it runs."""
        stop_backfills(self._pipeline, Scope.of(run).spans(self._pipeline))
        with self._pipeline.store.writing() as session:
            update_desk_run(session, run.id, stopped_by=actor.name)
            log(session, actor, "stopped a run", run.title)
        if run.flow_run and not run.total:  # it has not begun, so it would not hear
            try:
                if prefect := prefect_backfills(self._pipeline.settings.home):
                    prefect.cancel(run.flow_run)
            except OutageError as error:
                self._end(run.id, False, f"It could not be cancelled in Prefect, so cancel it there: {error}")
                raise

    def stop(self) -> None:
        """End this process's runs at their next batch. Those in Prefect go on."""
        self._stopping.set()
        for thread in self._threads.values():
            thread.join(30)

    @contextmanager
    def _starting(self, *kinds: str) -> Iterator[None]:
        with self._pipeline.store.exclusive("background"):
            for run in self.recent():
                if run.ok is None and Scope.of(run).kind in kinds:
                    raise RefusedError(
                        f"{run.who} has a run under way ({run.title}): wait for it, or stop it"
                    )
            yield

    def _in_thread(self, title: str, scope: Scope, work: Work, actor: Actor) -> None:
        begun = Future[None]()

        def carry_out() -> None:
            try:
                with self._pipeline.store.exclusive(_lock(scope.kind)):
                    number = self._add(title, scope, actor)
                    begun.set_result(None)
                    self._carry_out(number, work)
            except Exception as error:
                if begun.done():
                    logging.getLogger(__name__).warning("The end of “%s” is not on record: %s", title, error)
                else:
                    begun.set_exception(error)

        self._threads[scope.kind] = threading.Thread(target=carry_out, daemon=True)
        self._threads[scope.kind].start()
        begun.result()

    def _carry_out(self, number: int, work: Work) -> None:
        def progress(step: str, done: int, total: int) -> None:
            if self._stopping.is_set():
                raise OutageError(STOPPED)
            self._record(number, step=step, done=done, total=total)

        try:
            with Pipeline(
                self._pipeline.settings, self._pipeline.clock, progress, drops_series=False
            ) as pipeline:
                ok, lines = work(pipeline)
        except Exception as error:  # nobody is there to catch it, so the page must say it
            logging.getLogger(__name__).exception("An editor's run failed")
            known = isinstance(error, PuzzlesError)
            ok, lines = False, [str(error) if known else "It crashed: see the server's log."]
        self._record(number, ok=ok, summary="\n".join(lines))

    def _ask_prefect(self, run: Backfill) -> None:
        try:
            if not (prefect := prefect_backfills(self._pipeline.settings.home)):
                return self._end(run.id, False, "The Prefect server that had this run is no longer in use.")
            return self._record(run.id, **prefect.watch(str(run.flow_run))._asdict())
        except OutageError:
            with suppress(OutageError):
                self._record(run.id, step="Prefect does not answer", done=0, total=0)

    def _add(self, title: str, scope: Scope, actor: Actor, flow_run: str | None = None) -> int:
        run = Backfill(who=actor.name, title=title, step="Starting", done=0, total=0, summary="")
        run.heard_at, run.scope, run.flow_run = actor.now, scope.model_dump(mode="json"), flow_run
        with self._pipeline.store.writing() as session:
            session.add(run)
            log(session, actor, "started a run", title)
        return run.id

    def _stored(self) -> list[Backfill]:
        with self._pipeline.store.reading() as session:
            return desk_runs(session, LISTED)

    def _end(self, number: int, ok: bool, summary: str) -> None:
        with self._pipeline.store.writing() as session:
            update_desk_run(session, number, Backfill.ok.is_(None), ok=ok, summary=summary)

    def _record(self, number: int, **values: object) -> None:
        with self._pipeline.store.writing() as session:
            update_desk_run(session, number, heard_at=self._pipeline.clock(), **values)


def _lock(kind: str) -> str:
    return f"desk-{kind}"


def _told(run: Callable[[Pipeline], Summary]) -> Work:
    def work(pipeline: Pipeline) -> tuple[bool, list[str]]:
        try:
            summary = run(pipeline)
        except RunFailedError as failure:
            summary = failure.summary
        return summary.ok, [summary.headline(), *summary.notices, *summary.problems()]

    return work

"""Add events up in memory, and store the sums in batches."""

import logging
import secrets
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from puzzles.errors import OutageError
from puzzles.pipeline.context import Pipeline
from puzzles.plays.boards import Board
from puzzles.plays.events import Event
from puzzles.store.plays import KEPT_REFUSED, MOST_REFUSED, RevisionId, Tally, add_tallies, is_new_batch
from puzzles.text import counted

LEAST_PAUSE, MOST_PAUSE = 1.0, 30.0
PAUSE_PER_WRITE = 10
"""The pause is this many times as long as the last write, so a release seldom finds the database busy."""
MOST_HINTS = 20
SECONDS_STEPS = ((300, 1), (1_800, 10), (7_200, 60))
"""Up to each time, the width of a bar. Longer plays count as the last."""

log = logging.getLogger(__name__)


def rounded_seconds(seconds: float) -> int:
    return next(
        (round(seconds / step) * step for top, step in SECONDS_STEPS if seconds <= top), SECONDS_STEPS[-1][0]
    )


class Counts:
    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline = pipeline
        self._name, self._batch = secrets.token_hex(8), 0
        self._guard = threading.Lock()
        self._fresh: defaultdict[RevisionId, Tally] = defaultdict(Tally)
        self._unsure: dict[RevisionId, Tally] = {}
        """The batch that is being stored. After a failure it is sent again as it was, with its number."""

    def add(self, board: Board, event: Event) -> None:
        if event.event == "start":
            with self._guard:
                self._fresh[board.id].starts += 1
            return
        found, refused = board.found(event.found), board.refused(event.refused)
        with self._guard:
            tally = self._fresh[board.id]
            counts = tally.counts
            tally.ends += 1
            if event.outcome == "won":
                tally.wins += 1
                if event.seconds is not None:
                    counts["seconds"][str(rounded_seconds(event.seconds))] += 1
            counts["hints"][str(min(event.hints or 0, MOST_HINTS))] += 1
            counts["found"].update(found)
            counts["refused"].update(refused)
            if len(counts["refused"]) > MOST_REFUSED:
                counts["refused"] = Counter(dict(counts["refused"].most_common(KEPT_REFUSED)))

    def flush(self) -> None:
        """From one thread at a time. It raises OutageError, and keeps the counts, when the database fails."""
        self._store_unsure()
        with self._guard:
            if self._fresh:
                self._unsure, self._fresh, self._batch = self._fresh, defaultdict(Tally), self._batch + 1
        self._store_unsure()

    @contextmanager
    def stored_meanwhile(self) -> Iterator[None]:
        """Flush from a thread, and once more when the block ends."""
        ended = threading.Event()
        writer = threading.Thread(target=self._flush_until, args=(ended,), daemon=True)
        writer.start()
        try:
            yield
        finally:
            ended.set()
            writer.join()
            try:
                self.flush()
            except OutageError as error:
                lost = sum(t.starts + t.ends for t in (*self._unsure.values(), *self._fresh.values()))
                raise OutageError(f"{counted(lost, 'event')} could not be stored: {error}") from None

    def _flush_until(self, ended: threading.Event) -> None:
        pause, failing = LEAST_PAUSE, False
        while not ended.wait(pause):
            began = time.monotonic()
            try:
                self.flush()
                failing = False
            except Exception as error:  # or the counts would pile up in silence
                if not failing:
                    log.warning("Plays are kept in memory until they can be stored: %s", error)
                failing = True
            pause = min(max(LEAST_PAUSE, PAUSE_PER_WRITE * (time.monotonic() - began)), MOST_PAUSE)

    def _store_unsure(self) -> None:
        if self._unsure:
            with self._pipeline.store.writing() as session:
                if is_new_batch(session, self._name, self._batch, self._pipeline.clock()):
                    add_tallies(session, self._unsure)
            self._unsure = {}

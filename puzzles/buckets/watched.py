"""A bucket that cannot hang its caller, for a process that has other buckets to serve."""

import datetime as dt
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from itertools import islice
from typing import TypeVar

from puzzles.buckets.bucket import Bucket
from puzzles.buckets.files import File
from puzzles.errors import OutageError

T = TypeVar("T")

SILENT = 1.0
"""The seconds without an answer after which nobody else waits for the bucket."""
READ_SECONDS = 10.0
WRITE_SECONDS = 40.0
"""Longer than S3's own tries take, so that none of them comes after we have given up."""
LISTED_AT_ONCE = 500


class WatchedBucket:
    """Each call has a deadline. Once one has run out, reads get a short one until the bucket answers."""

    def __init__(self, bucket: Bucket) -> None:
        self.inner, self.url = bucket, bucket.url
        self._asked_at: dict[object, float] = {}
        self._late_writes: set[Future[None]] = set()
        self._has_hung = False

    @property
    def is_silent(self) -> bool:
        now = time.monotonic()
        return any(self._has_hung or now - asked >= SILENT for asked in self._asked_at.copy().values())

    def put(self, file: File) -> None:
        self._write("write", file.key, lambda: self.inner.put(file))

    def create(self, file: File) -> None:
        self._write("write", file.key, lambda: self.inner.create(file))

    def delete(self, key: str) -> None:
        self._write("delete", key, lambda: self.inner.delete(key))

    def get(self, key: str) -> bytes | None:
        return self._read(key, lambda: self.inner.get(key))

    def time(self) -> dt.datetime | None:
        return self._read("", self.inner.time)

    def is_away(self) -> bool:
        return self._read("", self.inner.is_away)

    def listing(self) -> Iterator[tuple[str, str]]:
        keys = self.inner.listing()
        while page := self._within(WRITE_SECONDS, "list", "", apart(lambda: [*islice(keys, LISTED_AT_ONCE)])):
            yield from page

    def _read(self, key: str, call: Callable[[], T]) -> T:
        return self._within(2 * SILENT if self._has_hung else READ_SECONDS, "read", key, apart(call))

    def _write(self, verb: str, key: str, call: Callable[[], None]) -> None:
        # One that was given up may still land, and must not land on a newer one.
        if self._late_writes and wait(self._late_writes.copy(), SILENT).not_done:
            raise OutageError(f"cannot {verb} {self._place(key)}: an earlier write still has no answer")
        answer = apart(call)
        try:
            self._within(WRITE_SECONDS, verb, key, answer)
        finally:
            if not answer.done():
                self._late_writes.add(answer)
                answer.add_done_callback(self._late_writes.discard)

    def _within(self, seconds: float, verb: str, key: str, answer: Future[T]) -> T:
        self._asked_at[answer] = time.monotonic()
        try:
            self._has_hung = hung = bool(wait([answer], seconds).not_done)
        finally:
            del self._asked_at[answer]
        if hung:
            raise OutageError(f"cannot {verb} {self._place(key)}: it does not answer")
        return answer.result()

    def _place(self, key: str) -> str:
        return f"{self.url.rstrip('/')}/{key}"


def apart(call: Callable[[], T]) -> Future[T]:
    """In a thread that does not keep the process from ending."""
    future = Future[T]()

    def carry_out() -> None:
        try:
            future.set_result(call())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=carry_out, daemon=True).start()
    return future

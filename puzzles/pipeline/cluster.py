"""Make batches on a Dask cluster. It needs the `dask` extra, here and on the workers."""

import pickle
import threading
from collections.abc import Iterable, Iterator
from concurrent.futures import CancelledError
from dataclasses import dataclass
from importlib.metadata import version
from importlib.util import find_spec
from typing import Any

from puzzles.errors import InputError, OutageError
from puzzles.pipeline.batches import AHEAD, Batch, Outcomes, RunBatches, in_flight, make_batch

RELEASE = version("daily-puzzles")
SECONDS_TO_CONNECT = 20
SECONDS_FOR_A_WORKER = 300
"""Long enough for a cluster that scales up from nothing."""
SECONDS_BETWEEN_LOOKS = 5

_ONE_AT_A_TIME = threading.Lock()


def make_batch_on_worker(release: str, batch: bytes) -> Outcomes:
    """The batch comes pickled, since Dask would search it and rebuild its named tuples."""
    if release != RELEASE:
        raise InputError(f"a Dask worker has daily-puzzles {RELEASE}, not {release}: install the same there")
    with _ONE_AT_A_TIME:  # a worker may have threads, and generators share their tables
        return make_batch(pickle.loads(batch))


def on_cluster(address: str) -> RunBatches:
    """It connects only when there is something to make."""

    def run(batches: Iterable[Batch], jobs: int) -> Iterator[Outcomes]:
        if not find_spec("distributed"):
            raise InputError(
                "dask_scheduler is set, but Dask is not installed: install 'daily-puzzles[dask]'"
            )
        from distributed import Client, KilledWorker
        from distributed.client import FutureCancelledError

        def submit(batch: Batch) -> _Watched:
            return _Watched(
                client, client.submit(make_batch_on_worker, RELEASE, pickle.dumps(batch), pure=False)
            )

        try:
            client: Any = Client(address, timeout=SECONDS_TO_CONNECT, set_as_default=False)  # type: ignore[no-untyped-call]
            with client:
                yield from in_flight(submit, batches, AHEAD * max(len(client.nthreads()), 1))
        except (OSError, CancelledError, FutureCancelledError, KilledWorker) as error:
            cause = str(error).partition("\n")[0] or type(error).__name__
            raise OutageError(f"the Dask cluster at {address} failed: {cause}. Run again to go on") from None

    return run


@dataclass
class _Watched:
    """A batch that does not wait for ever on a cluster that has no workers."""

    client: Any
    future: Any

    def result(self) -> Outcomes:
        waited = 0
        while waited < SECONDS_FOR_A_WORKER:
            try:
                outcomes: Outcomes = self.future.result(timeout=SECONDS_BETWEEN_LOOKS)
                return outcomes
            except TimeoutError:
                waited = 0 if self.client.nthreads() else waited + SECONDS_BETWEEN_LOOKS
        raise TimeoutError(f"it has had no worker for {waited} s")

"""A run's uploads. When a bucket fails the run goes on without it, and fails at its last step."""

from functools import partial

from puzzles.pipeline.context import Pipeline
from puzzles.pipeline.lanes import Lanes
from puzzles.pipeline.outlets import Outlet
from puzzles.pipeline.ownership import check_sites
from puzzles.pipeline.standby import stock_standby
from puzzles.pipeline.summary import Summary
from puzzles.pipeline.upload import upload_along, upload_to


class Deliveries:
    def __init__(self, pipeline: Pipeline, summary: Summary) -> None:
        self._pipeline, self._summary = pipeline, summary
        self._lanes: Lanes | None = None
        self._failed: list[Outlet] = []

    @property
    def lanes(self) -> Lanes:
        """Made on first use, which needs the database."""
        self._lanes = self._lanes or Lanes(self._pipeline, self._summary)
        return self._lanes

    def __call__(self) -> None:
        """Upload what waits."""
        self.lanes.start(upload_to, self._owed())
        self.lanes.wait_briefly()

    def check(self) -> None:
        check_sites(self.lanes)

    def meanwhile(self) -> None:
        """Beside other work, whose progress is the one to show."""
        self.lanes.start(partial(upload_to, quietly=True), self._owed())
        self.lanes.gather()

    def try_again(self) -> None:
        self.lanes.failures.clear()

    def start_all(self) -> None:
        self.lanes.start(upload_to)
        self.lanes.wait_briefly()

    def stock_standby(self) -> None:
        stock_standby(self.lanes)

    def finish(self, after_all: bool = False) -> None:
        """Called again, as by Prefect's retry, it tries the buckets that failed again.

        `after_all` says that `start_all` has looked at every site.
        """
        lanes = self.lanes
        lanes.wait()
        upload_along(lanes, [*{*self._owed(), *self._failed}] if after_all else lanes.outlets)
        self._failed = [outlet for outlet in lanes.outlets if outlet.name in lanes.failures]
        lanes.raise_failures()

    def end(self) -> None:
        """No upload outlasts its run, even one that has failed."""
        if self._lanes:
            self._lanes.wait()

    def _owed(self) -> list[Outlet]:
        lanes = self.lanes
        with self._pipeline.store.reading() as session:
            return [each for each in lanes.outlets if not lanes.is_booked(each) and each.has_waiting(session)]

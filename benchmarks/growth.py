"""Each daily job and desk page with ten years of 20 series in the database, against one year.

The series are four of each game, all in English, and the site is a folder. Each job runs in a process of its
own, forked from one that has loaded the code, so start-up is left out. Its time is CPU time, the PostgreSQL
server's included. It needs Linux.
"""

import argparse
import datetime as dt
import gc
import io
import multiprocessing
import resource
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack, redirect_stdout
from functools import partial
from pathlib import Path
from typing import NamedTuple

from fastapi.testclient import TestClient
from sqlalchemy import text

from benchmarks.growth_history import add_history
from puzzles.accounts.sign_in import new_token
from puzzles.cli.words import search_stock
from puzzles.editor.app import create_app
from puzzles.editor.request import SIGN_IN_COOKIE
from puzzles.games.registry import GAME_IDS
from puzzles.monitoring.status import read_status
from puzzles.monitoring.verify import verify
from puzzles.pipeline.context import Pipeline
from puzzles.pipeline.runs import run_nightly, run_release
from puzzles.settings import Settings
from puzzles.store.tables import Account
from tools.testbed.servers import Postgres

START = dt.datetime(2027, 1, 20, 12, tzinfo=dt.UTC)
PAGES = (
    "/",
    "/queue",
    "/runs",
    "/log",
    "/bans/en",
    "/themes/en",
    "/plays/en",
    "/slots/en/strands/2027-01-20",
)

Job = Callable[[Pipeline], object]


class Cost(NamedTuple):
    cpu: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.cpu:.2f} s, {self.megabytes:.0f} MB"


def page(path: str, pipeline: Pipeline) -> Job:
    """A signed-in editor's visit to a desk that is up and has shown the page before."""
    with pipeline.store.writing() as session:
        session.merge(Account(login="ed", name="ed", password_hash="", role="admin", languages=""))
        token = new_token(session, "ed", pipeline.clock())
    client = TestClient(create_app(pipeline), cookies={SIGN_IN_COOKIE: token}, follow_redirects=False)
    client.get(path).raise_for_status()
    return lambda _: client.get(path).raise_for_status()


def clean_verify(pipeline: Pipeline) -> None:
    if differences := verify(pipeline):
        raise SystemExit(f"verify found {len(differences):,} differences, first {differences[0]}")


JOBS: dict[str, tuple[int, Callable[[Pipeline], Job]]] = {
    "`nightly`, a new day": (1, lambda _: run_nightly),
    "`release`, a new day": (2, lambda _: run_release),
    "`release`, nothing due": (2, lambda _: run_release),
    "`status`": (2, lambda _: read_status),
    **{f"Desk: `{path}`": (2, partial(page, path)) for path in PAGES},
    "`verify`": (2, lambda _: clean_verify),
    "`ban`": (2, lambda _: lambda pipeline: search_stock(pipeline, "en", frozenset({"QUAGMIRE"}), False)),
}
"""By name: the days after the start on which it runs, and what prepares it."""


def settings_of(home: Path, database: str | None) -> Settings:
    """Few candidates, so that making the day's puzzles hides no growth."""
    return Settings.model_validate(
        {
            "home": home,
            "database_url": database,
            "secret": "benchmark",
            "languages": ["en"],
            "days_ahead": 3,
            "workers": 1,
            "game": {game: {"candidates": 20 if game == "strands" else 2} for game in GAME_IDS},
            "series": {f"{game}-{n}": {"game": game} for game in GAME_IDS for n in range(3)},
        }
    )


def measure(settings: Settings, day: int, prepare: Callable[[Pipeline], Job]) -> Cost:
    with (
        Pipeline(settings, lambda: START + dt.timedelta(days=day)) as pipeline,
        redirect_stdout(io.StringIO()),
    ):
        job, server = prepare(pipeline), server_clock(pipeline)
        before = server() + time.process_time()
        job(pipeline)
        cpu = time.process_time() + server() - before
    return Cost(cpu, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6)


def server_clock(pipeline: Pipeline) -> Callable[[], float]:
    """The CPU time of PostgreSQL's processes that serve this database, which stay open in the pool."""
    if pipeline.store.engine.dialect.name == "sqlite":
        return lambda: 0.0
    ours = text("SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND client_port > -2")

    def seconds() -> float:
        with pipeline.store.reading() as session:
            stats = [Path(f"/proc/{pid}/schedstat") for pid in session.scalars(ours)]
        return sum(int(path.read_text().split()[0]) for path in stats if path.exists()) / 1e9

    return seconds


def forked(work: Callable[[], Cost]) -> Cost:
    context = multiprocessing.get_context("fork")
    answer, reply = context.Pipe(duplex=False)
    (child := context.Process(target=lambda: reply.send(work()))).start()
    child.join()
    if child.exitcode:
        raise SystemExit("A job failed.")
    cost: Cost = answer.recv()
    return cost


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.growth", description=__doc__)
    parser.add_argument("--years", type=float, nargs=2, default=(1, 10), help="the two sizes")
    parser.add_argument("--sqlite", action="store_true", help="in place of PostgreSQL")
    parser.add_argument("--without", nargs="+", default=(), metavar="JOB", help="such as ban or verify")
    given = parser.parse_args()
    gc.set_threshold(100_000)  # as the `puzzles` command has it
    jobs = {name: job for name, job in JOBS.items() if not any(word in name for word in given.without)}
    with ExitStack() as opened:
        folder = Path(opened.enter_context(tempfile.TemporaryDirectory()))
        postgres = None if given.sqlite else opened.enter_context(Postgres())
        warm, *sites = (
            settings_of(folder / name, postgres.new_database() if postgres else None) for name in "012"
        )
        for day, prepare in jobs.values():
            measure(warm, day, prepare)
        for site, years in zip(sites, given.years, strict=True):
            forked(partial(measure, site, 0, lambda _: run_nightly))
            forked(partial(measure, site, 0, partial(history, round(365.25 * years))))
        few, many = given.years
        print(f"| Job | {few:g} year | {many:g} years | Time | Memory |\n| --- | --- | --- | --- | --- |")
        for name, job in jobs.items():
            small, large = (forked(partial(measure, site, *job)) for site in sites)
            growth = f"{large.cpu / small.cpu:.1f}× | {large.megabytes / small.megabytes:.2f}×"
            print(f"| {name} | {small} | {large} | {growth} |", flush=True)


def history(days: int, _: Pipeline) -> Job:
    return lambda pipeline: add_history(pipeline, days)


if __name__ == "__main__":
    main()

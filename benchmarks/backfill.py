"""Backfills and nightly runs on real PostgreSQL and S3 servers, which share this machine's cores.

Times are by the clock, so run it on a quiet machine. Backfills are whole commands, start-up included.
"""

import argparse
import datetime as dt
import os
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import cached_property
from importlib import import_module
from pathlib import Path

from benchmarks.backfill_history import add_history
from benchmarks.commands import Run, add_release_flag, mean_quality, run_command
from puzzles.dates import DAY, utc_now
from puzzles.folders import cache_folder
from puzzles.monitoring.status import read_status
from puzzles.pipeline.context import Pipeline
from puzzles.pipeline.runs import run_nightly
from puzzles.settings import load_settings
from tools.testbed.servers import S3, Postgres

YEAR, WORKERS_DAYS, HISTORY_DAYS, NIGHTS = 365, 73, 3653, 7


Site = dict[str, str]
"""The variables that describe it."""


class Bench:
    def __init__(self, postgres: Postgres, s3: S3, home: Path, scale: float, release: str | None) -> None:
        self.release = release
        self._postgres, self._s3, self._home = postgres, s3, home
        self.year_days, self.workers_days, self.history_days = (
            max(round(days * scale), least)
            for days, least in ((YEAR, 10), (WORKERS_DAYS, 4), (HISTORY_DAYS, 1))
        )
        self.series = len(load_settings(self.new_site()).scheduled)

    def new_site(self) -> Site:
        return {
            "PUZZLES_HOME": str(self._home),
            "PUZZLES_CONFIG": os.devnull,
            "PUZZLES_SECRET": "benchmark",
            "PUZZLES_LANGUAGES": "en,de,sv,es",  # the targets are for four
            "PUZZLES_DATABASE_URL": self._postgres.new_database(migrated=False),
            "PUZZLES_PUBLISH_URL": f"s3://{self._s3.new_bucket()}",
        }

    def backfill(self, site: Site, days: int, workers: int = 2, python: str = sys.executable) -> Run:
        """The days up to yesterday, so that every puzzle is published as well as made."""
        today = utc_now().date()
        dates = ("--from", str(today - days * DAY), "--to", str(today - DAY))
        cache = cache_folder() if python == sys.executable else cache_folder() / "release"
        variables = site | {"PUZZLES_CACHE": str(cache)}
        return run_command(python, ["backfill", *dates, "--workers", str(workers)], variables, self._home)

    @cached_property
    def year(self) -> tuple[Site, Run]:
        site = self.new_site()
        return site, self.backfill(site, self.year_days)


def _row(measure: str, result: str, target: str, met: bool) -> None:
    print(f"| {measure} | {result} | {target} | {'met' if met else 'MISSED'} |", flush=True)


def report_year(bench: Bench) -> None:
    (site, first), days = bench.year, bench.year_days
    seconds = 120 * days / YEAR
    measure = f"{days} days of {bench.series} series, two workers"
    _row(measure, f"{first}. {first.said}", f"about {seconds:.0f} s", first.seconds <= seconds)
    again = bench.backfill(site, days)
    share = again.seconds / first.seconds
    met = share < 0.05 and "uploaded 0 files" in again.said
    _row("The same again", f"{again}, {share:.1%}. {again.said}", "under 5%, no upload", met)


def report_release(bench: Bench) -> None:
    if not bench.release:
        print("| Beside a release | Not run: give --release | | |")
        return
    bench.backfill(bench.new_site(), 3, workers=1, python=bench.release)  # compiles its own
    old_site, (site, new) = bench.new_site(), bench.year
    old = bench.backfill(old_site, bench.year_days, python=bench.release)
    ratio = old.cpu / new.cpu
    result = f"{old.cpu:.0f} s / {new.cpu:.0f} s = {ratio:.2f}×. By the clock, {old} / {new}"
    _row(f"The release's CPU time against ours, {bench.year_days} days", result, "2.5×", ratio >= 2.5)
    before, now = (mean_quality(each["PUZZLES_DATABASE_URL"]) for each in (old_site, site))
    _row("Its mean quality and ours", f"{before:.3f} and {now:.3f}", "no lower", now >= before)


def report_cluster(bench: Bench) -> None:
    """The command is the coordinator, and one process. Workers cannot outrun it."""
    dask = import_module("distributed")

    for count in (1, 2, 4):
        with (
            dask.LocalCluster(
                n_workers=count, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
            ) as cluster,
            dask.Client(cluster) as client,
        ):
            on_cluster = {"PUZZLES_DASK_SCHEDULER": cluster.scheduler_address}
            before = sum(client.run(time.process_time).values())
            run = bench.backfill(bench.new_site() | on_cluster, bench.workers_days)
            working = sum(client.run(time.process_time).values()) - before
        result = f"{run}. CPU: coordinator {run.cpu:.1f} s, workers {working:.1f} s"
        print(f"| Dask, {count} workers, {bench.workers_days} days | {result} | | |", flush=True)


def report_range(bench: Bench) -> None:
    days = bench.year_days // 10
    short, (_, long) = bench.backfill(bench.new_site(), days), bench.year
    ratio, measure = long.seconds / short.seconds, f"{bench.year_days} days against {days}"
    _row(measure, f"{long} / {short} = {ratio:.1f}×", "at most 11×", ratio <= 11)
    peaks = f"{long.megabytes:.0f} MB and {short.megabytes:.0f} MB"
    flat = long.megabytes < min(1000, 1.25 * short.megabytes)
    _row("Their largest process", peaks, "within a quarter, under 1 GB", flat)


def report_workers(bench: Bench) -> None:
    one, two = (bench.backfill(bench.new_site(), bench.workers_days, workers) for workers in (1, 2))
    ratio, measure = one.seconds / two.seconds, f"One worker against two, {bench.workers_days} days"
    _row(measure, f"{one} / {two} = {ratio:.2f}×", "at least 1.8×", ratio >= 1.8)


def report_nightly(bench: Bench) -> None:
    """The two sites take turns in this process, so that start-up does not hide a difference."""
    old, new = sites = [load_settings(bench.new_site()) for _ in range(2)]
    start, seconds = utc_now(), [0.0, 0.0]

    def at(night: int) -> Callable[[], dt.datetime]:
        return lambda: start + night * DAY

    for settings in (new, old):
        with Pipeline(settings, at(0)) as pipeline:
            run_nightly(pipeline)
            slots = add_history(pipeline, bench.history_days) if settings is old else 0
    for night in range(1, NIGHTS + 2):
        for turn in (night % 2, 1 - night % 2):
            began = time.perf_counter()
            with Pipeline(sites[turn], at(night)) as pipeline:
                summary = run_nightly(pipeline)
                read_status(pipeline)
            assert summary.stored.total() == summary.published.total() == bench.series
            if night > 1:  # the first loads the generators
                seconds[turn] += (time.perf_counter() - began) / NIGHTS
    ratio = seconds[0] / seconds[1]
    measure = f"A nightly run with {bench.history_days:,} days ({slots:,} puzzles) stored against none"
    _row(measure, f"{seconds[0]:.2f} s / {seconds[1]:.2f} s = {ratio:.2f}×", "at most 1.2×", ratio <= 1.2)


PARTS = {
    "year": report_year,
    "release": report_release,
    "range": report_range,
    "workers": report_workers,
    "cluster": report_cluster,
    "nightly": report_nightly,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS), help="the parts to run")
    parser.add_argument("--scale", type=float, default=1, help="shrink every range, for a quick trial")
    add_release_flag(parser)
    arguments = parser.parse_args()
    for name in list(os.environ):  # nothing may reach a real site
        if name.startswith(("PUZZLES_", "AWS_", "PREFECT_")) and name != "PUZZLES_CACHE":
            del os.environ[name]
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        postgres, s3 = stack.enter_context(Postgres(durable=True)), stack.enter_context(S3(durable=True))
        os.environ.update(s3.environment, PREFECT_HOME=str(home), AWS_CONFIG_FILE=os.devnull)
        bench = Bench(postgres, s3, home, arguments.scale, arguments.release)
        bench.backfill(bench.new_site(), 3, workers=1)  # compiles the word lists and kernels
        print(f"{os.cpu_count()} cores.\n\n| Measure | Result | Target | |\n| --- | --- | --- | --- |")
        for part in arguments.only:
            PARTS[part](bench)


if __name__ == "__main__":
    main()

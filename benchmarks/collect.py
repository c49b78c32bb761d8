"""`puzzles collect` under load: its events for each second of CPU, its memory, and a release beside it.

Every event comes on a new connection, as a beacon does, and every other one is an end with its words.
"""

import argparse
import asyncio
import datetime as dt
import json
import os
import random
import signal
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from statistics import median

import psutil

from puzzles.dates import utc_now
from puzzles.games.grid import neighbours
from puzzles.pipeline.context import Pipeline
from puzzles.pipeline.runs import run_nightly, run_release
from puzzles.plays.figures import read_plays
from puzzles.settings import Settings
from puzzles.store.slots import UPLOADED, with_revision
from tools.testbed.servers import HOST, Postgres, free_ports

PLAYERS = 10_000
REFUSED = 8
"""For each player of a game with a grid: walks at random, so that the bound on stored words is reached."""
AT_ONCE = 32
ROUNDS = 6
RELEASES = 5


def requests_of_players(site: Pipeline) -> list[bytes]:
    rng, events = random.Random(1), []
    with site.store.reading() as session:
        published = list(with_revision(session, UPLOADED))
    for slot, revision in rng.choices(published, k=PLAYERS):
        puzzle = {"language": slot.language, "date": str(slot.date), "series": slot.series, "revision": 1}
        grid = revision.puzzle.get("grid")
        ending = {
            "outcome": rng.choice(["won", "won", "revealed"]),
            "seconds": round(rng.lognormvariate(5.5, 0.7)),
            "hints": rng.randrange(3),
            "found": [answer["word"] for answer in revision.evidence["required"] if rng.random() < 0.8],
            "refused": [walk(grid, rng) for _ in range(REFUSED)] if grid else [],
        }
        events += [puzzle | {"event": "start"}, puzzle | {"event": "end"} | ending]
    head = "POST /v1/plays HTTP/1.1\r\nHost: x\r\nContent-Type: text/plain\r\nConnection: close\r\n"
    return [f"{head}Content-Length: {len(body)}\r\n\r\n{body}".encode() for body in map(json.dumps, events)]


def walk(grid: list[list[str]], rng: random.Random) -> str:
    path = [(rng.randrange(len(grid)), rng.randrange(len(grid[0])))]
    for _ in range(rng.randint(3, 5)):
        if onward := [cell for cell in neighbours(path[-1], grid) if cell not in path]:
            path.append(rng.choice(onward))
    return "".join(grid[row][column] for row, column in path)


def send(port: int, requests: list[bytes]) -> None:
    waiting = iter(requests)

    async def one_after_another() -> None:
        for request in waiting:
            reader, writer = await asyncio.open_connection(HOST, port)
            writer.write(request)
            if b" 204 " not in (answer := await reader.read()):
                raise RuntimeError(f"the collector answered {answer!r}")
            writer.close()

    async def all_at_once() -> None:
        await asyncio.gather(*(one_after_another() for _ in range(AT_ONCE)))

    asyncio.run(all_at_once())


def seconds_to_release(settings: Settings, days_on: int) -> float:
    began = time.perf_counter()
    with Pipeline(settings, lambda: utc_now() + dt.timedelta(days=days_on)) as site:
        assert run_release(site).published.total() == len(settings.scheduled)
    return time.perf_counter() - began


def measure(folder: str, database: str) -> str:
    """The site starts in the past, so that there are days to release without putting the clock ahead."""
    first = -1 - 2 * RELEASES
    given = {"home": folder, "database_url": database, "languages": "en", "days_ahead": str(-first)}
    settings, (port,) = Settings.model_validate(given), free_ports(1)
    with Pipeline(settings, lambda: utc_now() + dt.timedelta(days=first)) as site:
        run_nightly(site)
        requests = requests_of_players(site)
    seconds_to_release(settings, first + 1)
    alone = [seconds_to_release(settings, first + 2 + number) for number in range(RELEASES)]
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PUZZLES_")}
    environment |= {f"PUZZLES_{name.upper()}": value for name, value in given.items()}
    command = [sys.executable, "-m", "puzzles", "collect", f"--port={port}", "--rate=1000000000"]
    with subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE) as collector:
        try:
            assert collector.stdout
            collector.stdout.readline()
            process, beside, megabytes = psutil.Process(collector.pid), [], []
            if hasattr(process, "cpu_affinity"):
                for thread in process.threads():
                    os.sched_setaffinity(thread.id, {min(os.sched_getaffinity(0))})
            began, cpu = time.perf_counter(), sum(process.cpu_times()[:2])
            with ProcessPoolExecutor(1) as players:
                for number in range(ROUNDS):
                    sending = players.submit(send, port, requests)
                    if number < RELEASES:
                        time.sleep(1.5)
                        beside.append(seconds_to_release(settings, first + 2 + RELEASES + number))
                    sending.result()
                    megabytes.append(process.memory_info().rss / 2**20)
            seconds, cpu = time.perf_counter() - began, sum(process.cpu_times()[:2]) - cpu
        finally:
            collector.send_signal(signal.SIGTERM)
    with Pipeline(settings) as site, site.store.reading() as session:
        stored = sum(puzzle.starts + puzzle.ends for puzzle in read_plays(session))
    events = ROUNDS * len(requests)
    return (
        f"{events:,} | {stored:,} | {events / seconds:,.0f} | {events / cpu:,.0f} | "
        f"{', '.join(f'{each:.0f}' for each in megabytes)} | {median(alone):.2f} | {median(beside):.2f}"
    )


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    print(
        "| Database | Sent | Stored | Events a second | For each CPU second | MB after each round "
        "| Release alone (s) | Release under load (s) |\n" + "| --- " * 8 + "|"
    )
    for name in ("SQLite", "PostgreSQL"):
        with ExitStack() as running:
            folder = running.enter_context(tempfile.TemporaryDirectory())
            server = name == "PostgreSQL" and running.enter_context(Postgres(durable=True))
            database = server.new_database() if server else f"sqlite:///{folder}/puzzles.db"
            print(f"| {name} | {measure(folder, database)} |", flush=True)


if __name__ == "__main__":
    main()

"""`collect` and `plays`."""

import datetime as dt
import time
from collections.abc import Iterable
from typing import Annotated

from cyclopts import Parameter

from puzzles.cli.terminal import print_table
from puzzles.cli.wiring import open_pipeline, split_names
from puzzles.dates import parse_date
from puzzles.errors import InputError
from puzzles.plays.figures import PuzzlePlays, minutes, read_plays
from puzzles.plays.rate import EVENTS_A_MINUTE
from puzzles.settings.model import known_language
from puzzles.store.tables import Slot


def collect(
    *, host: str = "127.0.0.1", port: int = 8002, rate: int = EVENTS_A_MINUTE, proxies: int = 0
) -> None:
    """Count plays, from the events that pages send. Ctrl-C stores the last counts and stops it.

    Pages send only when `[site] collect_url` names this server. Several may run on one database.

    **Examples**

    ```
    puzzles collect --port 8002
    puzzles collect --host 0.0.0.0 --port 8080 --proxies 1
    ```

    Parameters
    ----------
    host
        The address to listen on.
    port
        The port to listen on.
    rate
        The most events that one address may send in a minute.
    proxies
        How many proxies stand in front and add to X-Forwarded-For. With too few, players share one rate.
    """
    from puzzles.cli.serving import until_stopped
    from puzzles.plays.collector import listen, serve_collector

    if rate < 1 or proxies < 0:
        raise InputError("give --rate a number from 1 up, and --proxies one from 0 up")
    with until_stopped() as running:
        pipeline = running.enter_context(open_pipeline())
        address = running.enter_context(serve_collector(pipeline, listen(host, port), rate, proxies))
        unset = (
            "" if pipeline.settings.collect_urls else "\nPages send nothing until [site] collect_url is set."
        )
        print(f"Plays: {address}{unset}", flush=True)
        while True:
            time.sleep(60)


def plays(
    *,
    first: Annotated[str | None, Parameter(name="--from")] = None,
    last: Annotated[str | None, Parameter(name="--to")] = None,
    lang: tuple[str, ...] = (),
    game: tuple[str, ...] = (),
    json: bool = False,
) -> None:
    """Show how often each puzzle was started and won, how long it took, and the words that it refused.

    **Examples**

    ```
    puzzles plays --from yesterday
    puzzles plays --lang sv --game boggle --json | jq '.[].refused'
    ```

    Parameters
    ----------
    first
        The first puzzle date. By default, the earliest.
    last
        The last puzzle date, which is included.
    lang
        Only these languages.
    game
        Only these games.
    json
        Print a JSON list, with every refused word.
    """
    with open_pipeline() as pipeline:
        today = pipeline.settings.today(pipeline.clock())
        start = parse_date(first, today) if first else dt.date.min
        end = parse_date(last, today) if last else dt.date.max
        if end < start:
            raise InputError(f"--to {end} is before --from {start}: swap them")
        where = [Slot.date.between(start, end)]
        if languages := [*map(known_language, split_names(lang))]:
            where.append(Slot.language.in_(languages))
        if games := [*map(pipeline.known_series, split_names(game))]:
            where.append(Slot.series.in_(games))
        with pipeline.store.reading() as session:
            (_print_json if json else _print_table)(read_plays(session, *where))


def _print_json(played: Iterable[PuzzlePlays]) -> None:
    """A row at a time, since years of refused words are large."""
    print("[", end="")
    for number, puzzle in enumerate(played):
        print("," if number else "", puzzle.model_dump_json(), sep="\n", end="")
    print("]")


def _print_table(played: Iterable[PuzzlePlays]) -> None:
    rows = [
        (
            p.date,
            p.language,
            p.series,
            p.starts,
            p.wins,
            minutes(p.median_seconds),
            ", ".join([*p.refused][:3]),
        )
        for p in played
    ]
    if rows:
        print_table(("Date", "Language", "Game", "Starts", "Wins", "Median time", "Most refused"), rows)
    else:
        print("No plays were counted. Pages send them to `puzzles collect` when [site] collect_url is set.")

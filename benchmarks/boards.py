"""What a finished boggle, lexagons or hex puzzle costs, beside another installation that takes turns with it.

The other installation runs this same file, so it uses only what every release has.
"""

import argparse
import datetime as dt
import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import mean
from typing import Any

from platformdirs import user_cache_path

GAMES = ("lexagons", "hex", "boggle")
LANGUAGES = ("en", "de", "sv", "es", "fr")
MONDAY = dt.date(2027, 1, 4)
WARM_DAYS = 7
"""The days before the timed ones, as in `benchmarks.candidates`. The first of them is reported apart."""


def serve() -> None:
    """For each line that names a game, a language and a day, make that day's puzzle with its check."""
    from puzzles.games import rng
    from puzzles.games.making import Recipe, make
    from puzzles.games.protocol import Difficulty
    from puzzles.games.registry import load_game

    week: tuple[Difficulty, ...] = ("easy", "easy", "medium", "medium", "medium", "hard", "hard")
    for line in sys.stdin:
        game, language, day = json.loads(line)
        slot = "benchmark", game, language, MONDAY + dt.timedelta(day)
        turn: dict[str, Any] = {"turn": rng.day_turn(*slot)} if hasattr(rng, "day_turn") else {}
        options = load_game(game).options_model()
        recipe = Recipe(game, language, week[day % 7], rng.day_seed(*slot, 0), options, **turn)
        len(recipe.vocabulary.lexicon)  # loading the words is no part of a game
        began = time.thread_time()
        quality = make(recipe).evidence.quality
        print(json.dumps([1000 * (time.thread_time() - began), quality]), flush=True)


def _ask(maker: "subprocess.Popen[str]", *slot: object) -> list[float]:
    assert maker.stdout
    print(json.dumps(slot), file=maker.stdin, flush=True)
    answer: list[float] = json.loads(maker.stdout.readline() or sys.exit(f"{maker.args!r} failed on {slot}"))
    return answer


def _row(makers: list["subprocess.Popen[str]"], game: str, language: str, days: int) -> list[list[float]]:
    """For each maker: the time of its first puzzle, and the mean time and quality of the timed ones."""
    turns = [[_ask(maker, game, language, day) for maker in makers] for day in range(-WARM_DAYS, days)]
    made = zip(*turns, strict=True)
    return [[own[0][0], *map(mean, zip(*own[WARM_DAYS:], strict=True))] for own in made]


def _show(game: str, language: str, results: list[list[float]]) -> None:
    cells = [f"{later:.1f} ms, {quality:.3f} ({first:.0f} ms)" for first, later, quality in results]
    cells += [f"{results[1][1] / results[0][1]:.1f}×"] if results[1:] else ["not measured"] * 2
    print("|", " | ".join([game, language, *cells]), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.boards", description=__doc__)
    parser.add_argument("--release", metavar="PYTHON", help="the Python of the other installation")
    parser.add_argument("--games", nargs="+", choices=GAMES, default=GAMES)
    parser.add_argument("--languages", nargs="+", default=LANGUAGES)
    parser.add_argument("--days", type=int, default=14, help="for each language")
    arguments = parser.parse_args()
    if arguments.days < 1:
        parser.error("--days must be 1 or more")
    pythons: list[tuple[str, dict[str, str]]] = [(sys.executable, {})]
    if arguments.release:
        own_cache = Path(os.environ.get("PUZZLES_CACHE") or user_cache_path("daily-puzzles"), "release")
        pythons.append((arguments.release, {"PUZZLES_CACHE": str(own_cache)}))
    print(
        "| Game | Language | A puzzle, mean quality (the first) | The release's | Ratio |\n"
        + "| --- " * 5
        + "|"
    )
    with ExitStack() as stack:
        pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        makers = [
            stack.enter_context(
                subprocess.Popen([python, "-P", __file__, "serve"], env=os.environ | own, **pipes)
            )
            for python, own in pythons
        ]
        for game in arguments.games:
            rows = []
            for language in arguments.languages:
                rows.append(_row(makers, game, language, arguments.days))
                _show(game, language, rows[-1])
            _show(game, "all", [list(map(mean, zip(*own, strict=True))) for own in zip(*rows, strict=True)])


if __name__ == "__main__":
    serve() if sys.argv[1:] == ["serve"] else main()

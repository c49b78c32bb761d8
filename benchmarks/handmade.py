"""How long `puzzles import puzzles --save` takes for years of puzzles. Run `python -m benchmarks.handmade`.

The word games' documents give only the grid, the clue and the words. Boards repeat, and nothing caches them.
"""

import argparse
import datetime as dt
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from puzzles.games.registry import GAME_IDS
from puzzles.library import generate

BOARDS = 10


def least(puzzle: dict[str, Any]) -> dict[str, Any]:
    if "grid" not in puzzle:
        return puzzle
    answers = [*filter(None, [puzzle.get("spangram")]), *puzzle["words"]]
    words = [{"word": entry["word"]} for entry in answers if entry.get("required", True)]
    return {"grid": puzzle["grid"], "theme": puzzle.get("theme") or "", "words": words}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", nargs="+", choices=GAME_IDS, default=GAME_IDS[:2])
    parser.add_argument("--count", type=int, default=3650)
    given = parser.parse_args()
    print("| Game | Puzzles | Seconds | CPU seconds |\n| --- | --- | --- | --- |")
    for game in given.games:
        boards = [least(generate(game, seed=seed).puzzle) for seed in range(BOARDS)]
        dates = (dt.date(2010, 1, 1) + dt.timedelta(days) for days in range(given.count))
        lines = (
            json.dumps({"game": game, "date": str(d), "puzzle": boards[n % BOARDS]})
            for n, d in enumerate(dates)
        )
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "archive.jsonl").write_text("\n".join(lines))
            command = [
                sys.executable,
                "-m",
                "puzzles",
                "import",
                "puzzles",
                "archive.jsonl",
                "--lang=en",
                "--save",
            ]
            unset = {name: value for name, value in os.environ.items() if not name.startswith("PUZZLES_")}
            start, used = time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
            done = subprocess.run(
                command, cwd=folder, env=unset, stdout=subprocess.PIPE, text=True, check=True
            )
            seconds, cpu = (
                time.perf_counter() - start,
                sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - used,
            )
        assert f"{given.count:,} new" in done.stdout
        print(f"| {game} | {given.count:,} | {seconds:.0f} | {cpu:.0f} |", flush=True)


if __name__ == "__main__":
    main()

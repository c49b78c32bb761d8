"""The first nightly run, with an empty cache, and then how long commands take from start to exit."""

import argparse
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from benchmarks.commands import Run, add_release_flag, mean_quality, run_command
from puzzles.games.registry import GAME_IDS
from puzzles.words.language import default_languages

RUNS = 9
HARD_DAY = "2027-01-09"
PATIENCE = 900


class Installation:
    def __init__(self, python: str, folder: Path) -> None:
        self.python, self.folder = python, folder
        self.variables = {"PUZZLES_CACHE": str(folder / "cache"), "PUZZLES_SECRET": "benchmark"}
        self.playable = 0.0

    def run(self, command: str) -> Run:
        return run_command(self.python, command.split(), self.variables, self.folder)

    def first_night(self) -> Run:
        return run_command(self.python, ["nightly"], self.variables, self.folder, self._wait_for_today)

    def quality(self) -> float:
        (database,) = (self.folder / ".puzzles").glob("*.db")
        return mean_quality(f"sqlite:///{database}")

    def _wait_for_today(self) -> None:
        """Until the site has its home page, and a puzzle of every game in every language."""
        site, began = self.folder / ".puzzles" / "site", time.perf_counter()
        wanted = [
            "index.html",
            *(f"v1/{code}/*/{game}.json" for code in default_languages() for game in GAME_IDS),
        ]
        while not all(any(site.glob(each)) for each in wanted) and time.perf_counter() - began < PATIENCE:
            time.sleep(0.1)
        self.playable = time.perf_counter() - began


def report_first_night(installations: dict[str, Installation]) -> None:
    print("| First `nightly` | CPU (s) | Clock (s) | Playable at (s) | Mean quality |\n" + "| --- " * 5 + "|")
    for name, each in installations.items():
        run = each.first_night()
        print(f"| {name} | {run.cpu:.1f} | {run.seconds:.1f} | {each.playable:.1f} | {each.quality():.3f} |")


def report_commands(installations: dict[str, Installation]) -> None:
    """The installations take turns."""
    print(
        f"\n| `puzzles …` | {' | '.join(installations)} | Ratio |\n"
        + "| --- " * (len(installations) + 2)
        + "|"
    )
    for command in ["--help", "status", *(f"generate {game} --date {HARD_DAY}" for game in GAME_IDS)]:
        turns = [[each.run(command) for each in installations.values()] for _ in range(RUNS)]
        seconds = [median(run.seconds for run in runs) for runs in zip(*turns, strict=True)]
        cells = (
            f"{each:.2f} s, {run.megabytes:.0f} MB" for each, run in zip(seconds, turns[-1], strict=True)
        )
        ratio = f"{seconds[-1] / seconds[0]:.2f}×" if len(seconds) > 1 else ""
        print(f"| `{command.partition(' --')[0]}` | {' | '.join(cells)} | {ratio} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_release_flag(parser)
    pythons = {"This checkout": sys.executable, "The release": parser.parse_args().release}
    with ExitStack() as stack:
        installations = {
            name: Installation(python, Path(stack.enter_context(tempfile.TemporaryDirectory())))
            for name, python in pythons.items()
            if python
        }
        report_first_night(installations)
        report_commands(installations)


if __name__ == "__main__":
    main()

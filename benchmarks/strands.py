"""Strands: `lay_out` beside a plain Python baseline and a CP-SAT model."""

import argparse
import runpy
import signal
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from importlib.util import find_spec
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from typing import NamedTuple

from puzzles.games.grid import Cell, PlacedWord
from puzzles.games.protocol import NoPuzzleError
from puzzles.games.rng import Rng
from puzzles.games.strands import GAME, lay_out
from puzzles.games.strands.check import check_layout
from puzzles.games.strands.model import COLUMNS, ROWS, Options, Puzzle
from puzzles.games.strands.pool import Pool
from puzzles.words.language import language_codes
from puzzles.words.themes import Theme, load_themes
from puzzles.words.vocabulary import Vocabulary, load_vocabulary

Words = Sequence[str]
"""The spangram first."""
Paths = Mapping[str, Sequence[Cell]]
LayOut = Callable[[str, list[str], int], Paths]

AWKWARD = (
    "FRUITSALAD BANANA PAPAYA MANGO CHERRY GRAPE ORANGE KIWI",
    "SEEINGDOUBLE COFFEE TOFFEE BALLOON BASSOON TEPEE LLAMA",
    "REDUPLICATION BONBON CANCAN TOMTOM MURMUR TARTAR COCOA",
    "WORDPLAY ANGEL ANGLE GLEAN BREAD BEARD CRATE TRACE REACT",
    "ANAGRAMS LISTEN SILENT ENLIST TINSEL INLETS STONE NOTES",
    "RHYMETIME LIGHT NIGHT SIGHT MIGHT WHITE KITE BITE HEIGHT",
    "TEENAGERS THIRTEEN FOURTEEN FIFTEEN SIXTEEN SEVENTEEN",
    "BALLGAMES FOOTBALL BASEBALL NETBALL HANDBALL SOFTBALL",
    "COUNTING TWENTY THIRTY FORTY FIFTY SIXTY EIGHTY SEVENTY",
    "ENTREFOGONES GRATINAR ALIÑAR HORNEAR COCER BATIR PELAR",
)
"""Double letters, repeats, anagrams and shared endings."""

FEW_LETTERS = (
    "MISSISSIPPI TENNESSEE ASSESS SETTEE ESSENCE SENSELESS",
    "BANANABOAT BANDANA CABANA SAVANNA HAVANA NIRVANA MANNA",
)
SEEDS = 20
FEWEST_WORDS, MOST_WORDS = 5, 7
"""Beside the spangram, as in a newspaper's sets."""
TURNS = 10
"""The generators take turns, so that a change in the machine's load falls on both."""

BASELINE_PATIENCE = 1.0
CP_SAT_PATIENCE = 3.0
"""Seconds of CPU. A peer that is stopped is charged only this much, so its figures are lower bounds."""


class Run(NamedTuple):
    seconds: float
    finished: bool


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.strands", description=__doc__)
    parser.add_argument("--baseline", type=Path, help="strands_plain.py, the plain Python generator")
    parser.add_argument("--sets", type=int, default=500, help="word sets to draw from the themes")
    parser.add_argument("--cp-sat-sets", type=int, default=15, help="how many of them CP-SAT gets")
    arguments = parser.parse_args()
    race(english_sets(arguments.sets), arguments.baseline, arguments.cp_sat_sets)
    few_letters()


def mixed_themes(count: int, languages: Sequence[str] = ()) -> list[tuple[Vocabulary, Theme]]:
    """Shuffled themes, with the languages in turn."""
    packs = []
    for vocabulary in map(load_vocabulary, languages or language_codes()):
        themes = Rng(0).shuffled(load_themes(vocabulary.language))
        packs.append(cycle([(vocabulary, t) for t in themes if GAME.suits(t, vocabulary, Options())]))
    return [next(pack) for pack in islice(cycle(packs), count)]


def english_sets(count: int) -> list[Words]:
    themes = cycle(mixed_themes(count, ["en"]))
    sets = (draw(*themed, seed) for seed, themed in enumerate(themes))
    return list(islice((words for words in sets if FEWEST_WORDS < len(words) <= MOST_WORDS + 1), count))


def draw(vocabulary: Vocabulary, theme: Theme, seed: int) -> Words:
    return [word.word for word in Pool(theme.spangrams, theme.words, vocabulary, Options()).draw(Rng(seed))]


def race(sets: Sequence[Words], baseline: Path | None, cp_sat_sets: int) -> None:
    awkward = [line.split() for line in AWKWARD]
    lay_out(awkward[0][0], awkward[0][1:], 0)  # loads the kernel
    plain = runpy.run_path(str(baseline))["lay_out"] if baseline and baseline.is_file() else None
    has_cp_sat = find_spec("ortools") is not None
    if plain is None:
        print("The plain Python baseline is absent (--baseline FILE), so it was not measured.\n")
    if not has_cp_sat:
        print("OR-Tools is absent (the `bench` dependency group), so CP-SAT was not measured.\n")

    print("| Word sets | Generator | Median (ms) | p95 (ms) | Worst (ms) | Unfinished | Ours is faster by |")
    print("| --- " * 7 + "|")
    for kind, group in (("from themes", sets), ("awkward", awkward)):
        ours: list[Run] = []
        theirs: list[Run] = []
        for turn in range(TURNS):
            ours += time_sets(lay_out, group[turn::TURNS])
            theirs += time_sets(plain, group[turn::TURNS], BASELINE_PATIENCE) if plain else []
        print_row(kind, "`lay_out`", ours)
        if theirs:
            print_row(kind, "plain Python", theirs, ours)
    if has_cp_sat and (few := sets[:cp_sat_sets]):
        ours = time_sets(lay_out, few)
        print_row("from themes", "`lay_out`", ours)
        print_row("from themes", "CP-SAT", time_cp_sat(few), ours)
    print()


def few_letters() -> None:
    print(f"| Set | Seeds that find a layout, of {SEEDS} | Median (s) | Worst (s) |\n" + "| --- " * 4 + "|")
    for line in FEW_LETTERS:
        runs = time_sets(lay_out, [line.split()] * SEEDS)
        middle, _, worst = spread(runs)
        print(f"| {line} | {sum(run.finished for run in runs)} | {middle / 1000:.2f} | {worst / 1000:.2f} |")


def time_sets(generator: LayOut, sets: Sequence[Words], patience: float = 0) -> list[Run]:
    def interrupt(*_: object) -> None:
        raise TimeoutError

    signal.signal(signal.SIGVTALRM, interrupt)
    runs, layouts = [], []
    for seed, (spangram, *words) in enumerate(sets):
        signal.setitimer(signal.ITIMER_VIRTUAL, patience)
        started = time.thread_time()  # the process's clock turns coarse while a timer runs
        try:
            paths = generator(spangram, words, seed)
        except (TimeoutError, NoPuzzleError):
            paths = None
        runs.append(Run(time.thread_time() - started, paths is not None))
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        layouts.append(paths)
    for given, paths in zip(sets, layouts, strict=True):
        verify(given, paths)
    return runs


def time_cp_sat(sets: Sequence[Words]) -> list[Run]:
    from benchmarks import strands_cpsat

    runs = []
    for seed, words in enumerate(sets):
        paths, seconds = strands_cpsat.lay_out(words, seed, CP_SAT_PATIENCE)
        verify(words, paths)
        runs.append(Run(seconds, paths is not None))
    return runs


def verify(words: Words, paths: Paths | None) -> None:
    if paths is None:
        return
    tiles = {cell: tile for word in words for cell, tile in zip(paths[word], word, strict=True)}
    grid = tuple(tuple(tiles.get((r, c), "?") for c in range(COLUMNS)) for r in range(ROWS))
    spangram, *others = (PlacedWord(word=word, display=word, path=tuple(paths[word])) for word in words)
    if faults := check_layout(Puzzle(grid=grid, theme="", spangram=spangram, words=tuple(others), bonus=())):
        sys.exit(f"{' '.join(words)}: {faults[0]}")


def spread(runs: Sequence[Run]) -> tuple[float, float, float]:
    """The median, the 95th percentile and the worst, in milliseconds."""
    times = sorted(1000 * run.seconds for run in runs)
    return median(times), times[(len(times) * 95 - 1) // 100], times[-1]


def print_row(kind: str, generator: str, runs: Sequence[Run], ours: Sequence[Run] = ()) -> None:
    ratio = ""
    if ours:
        at_median, at_p95, _ = (theirs / our for theirs, our in zip(spread(runs), spread(ours), strict=True))
        ratio = f"{at_median:,.0f}× at the median, {at_p95:,.0f}× at p95"
    times = " | ".join(f"{ms:.3g}" if ms < 100 else f"{ms:,.0f}" for ms in spread(runs))
    print(
        f"| {len(runs)} {kind} | {generator} | {times} | {sum(not run.finished for run in runs)} | {ratio} |"
    )


if __name__ == "__main__":
    main()

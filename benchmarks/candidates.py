"""What a finished puzzle costs in each game, and what more candidates buy."""

import argparse
import dataclasses
import datetime as dt
import math
import time
from collections.abc import Mapping
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from puzzles.dates import Days
from puzzles.editorial.newsroom import Newsroom
from puzzles.games.making import Recipe, make
from puzzles.games.registry import GAME_IDS
from puzzles.pipeline.recipes import DailyRecipes
from puzzles.settings import Settings
from puzzles.words.language import language_codes

MONDAY = dt.date(2027, 1, 4)
COLOURS = ("#1f6fb2", "#c2571a", "#7a4bb3", "#1d8348", "#9a7400")


class Trial(NamedTuple):
    candidates: int
    milliseconds: float
    quality: float
    is_default: bool


def recipes(game: str, days: int) -> list[Recipe]:
    """The same days in every language, with the week's difficulties."""
    sources = (
        DailyRecipes(Settings().series(code, game), "benchmark", Newsroom(code)) for code in language_codes()
    )
    return [source.recipe(date) for source in sources for date in Days.starting(MONDAY, days)]


def trials(game: str, days: int) -> list[Trial]:
    usual = recipes(game, days)
    for recipe in recipes(game, days + 7):  # loads the kernels and each language's tables
        if recipe not in usual:
            make(recipe)
    default = usual[0].options.model_dump()["candidates"]
    results = []
    for count in sorted({1, math.isqrt(default), default, 4 * default}):
        options = usual[0].options.model_copy(update={"candidates": count})
        began = time.process_time()
        made = [make(dataclasses.replace(recipe, options=options)) for recipe in usual]
        milliseconds = 1000 * (time.process_time() - began) / len(made)
        results.append(
            Trial(count, milliseconds, mean(each.evidence.quality for each in made), count == default)
        )
    return results


def plot(games: Mapping[str, list[Trial]]) -> str:
    """Quality against the number of candidates, on a log scale."""

    def x(candidates: float) -> int:
        return round(60 + 150 * math.log10(candidates))

    def y(quality: float) -> int:
        return round(20 + 560 * (1 - quality))

    parts = ['<rect width="640" height="350" fill="#fff"/>']
    for tenths in range(5, 11):
        parts.append(f'<path d="M60 {y(tenths / 10)}H540" stroke="#ddd"/>')
        parts.append(f'<text x="52" y="{y(tenths / 10) + 4}" text-anchor="end">{tenths / 10}</text>')
    parts += [f'<text x="{x(n)}" y="318" text-anchor="middle">{n:,}</text>' for n in (1, 10, 100, 1000)]
    parts.append(
        '<text x="300" y="340" text-anchor="middle">Candidates (the filled dot is the default)</text>'
    )
    parts.append('<text transform="translate(16 160) rotate(-90)" text-anchor="middle">Mean quality</text>')
    for position, (game, results) in enumerate(games.items()):
        colour, points = COLOURS[position % len(COLOURS)], [(x(t.candidates), y(t.quality)) for t in results]
        line = " ".join(f"{across},{down}" for across, down in points)
        parts.append(f'<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="2"/>')
        for trial, (across, down) in zip(results, points, strict=True):
            fill = colour if trial.is_default else "#fff"
            parts.append(f'<circle cx="{across}" cy="{down}" r="4" fill="{fill}" stroke="{colour}"/>')
        parts.append(f'<text x="{points[-1][0] + 9}" y="{points[-1][1] - 2}" fill="{colour}">{game}</text>')
    font = 'font-family="sans-serif" font-size="13"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 350" {font}>'
    return "\n".join([head, *parts, "</svg>\n"])


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.candidates", description=__doc__)
    parser.add_argument("--days", type=int, default=7, help="for each language")
    parser.add_argument("--plot", type=Path, help="write an SVG of quality against candidates here")
    arguments = parser.parse_args()
    games = {game: trials(game, arguments.days) for game in GAME_IDS}
    print("| Game | Candidates: ms a puzzle, mean quality | | | |\n" + "| --- " * 5 + "|")
    for game, results in games.items():
        cells = (f"{t.candidates:,}: {t.milliseconds:.0f} ms, {t.quality:.2f}" for t in results)
        marked = (f"**{cell}**" if t.is_default else cell for t, cell in zip(results, cells, strict=True))
        print(f"| {game} | {' | '.join(marked)} |")
    average = mean(trial.milliseconds for results in games.values() for trial in results if trial.is_default)
    print(f"\nWith the defaults, in bold, a puzzle takes {average:.0f} ms on average (target about 100).")
    if arguments.plot:
        arguments.plot.write_text(plot(games), encoding="utf-8")


if __name__ == "__main__":
    main()

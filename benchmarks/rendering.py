"""The CPU time that rendering one stored puzzle takes, and that its picture for link previews adds."""

import argparse
import json
import time
from collections.abc import Callable
from functools import partial

import puzzles
from puzzles.games.document import parse_document
from puzzles.games.registry import GAME_IDS
from puzzles.rendering.board_picture import board_picture
from puzzles.rendering.site import Site
from puzzles.rendering.site_settings import SiteSettings
from puzzles.rendering.trailers import teaser_of


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.rendering", description=__doc__)
    parser.add_argument("--rounds", type=int, default=200, help="times that each puzzle is rendered")
    rounds, site = parser.parse_args().rounds, Site(SiteSettings())
    print("| Game | JSON and pages (ms) | Picture (ms) | Picture (kB) |")
    print("| --- " * 4 + "|")
    for game in GAME_IDS:
        document = parse_document(json.loads(puzzles.generate(game, seed=1).to_json()))
        pages, picture = milliseconds(partial(site.puzzle, document), rounds), "|"
        if tiles := teaser_of(document).tiles:
            draw = partial(board_picture, tiles, site.settings.colours.accent)
            picture = f"{milliseconds(draw, rounds):.2f} | {len(draw() or b'') / 1000:.0f}"
        print(f"| {game} | {pages:.2f} | {picture} |")


def milliseconds(work: Callable[[], object], rounds: int) -> float:
    """The mean, after a first call that compiles templates or draws letters."""
    work()
    started = time.process_time()
    for _ in range(rounds):
        work()
    return 1000 * (time.process_time() - started) / rounds


if __name__ == "__main__":
    main()

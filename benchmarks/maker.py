"""The browser's strands generator, `lay-out.js`, in Chromium, with every board put through the checker."""

import argparse
import sys
from collections.abc import Sequence
from contextlib import suppress
from unittest.mock import patch

from playwright.sync_api import Browser, sync_playwright

from benchmarks.strands import AWKWARD, Run, Words, draw, mixed_themes, spread, verify
from puzzles.folders import resource_folder
from puzzles.games.protocol import NoPuzzleError
from puzzles.games.strands import layout
from puzzles.rendering.maker_words import word_list
from puzzles.words.language import language_codes, load_language
from tools.testbed.browser import QUIET_FLAGS, find_chromium

SLOWDOWN = 4
MOST_MEDIAN, MOST_P95 = 2, 100
"""The targets, in milliseconds."""
MOST_MOVES = 4_000_000
"""As in `lay-out.js`."""

# Chromium slows only a page's own thread, so the module runs there and not in a worker.
TIME_SETS = """async ([source, sets]) => {
    const { layOut } = await import(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
    return sets.map(([spangram, ...words], seed) => {
        const started = performance.now();
        let paths = null;
        try {
            paths = layOut(spangram, words, seed);
        } catch (error) {
            if (error.reason !== "no-layout") throw error;
        }
        return [performance.now() - started, paths];
    });
}"""


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.maker", description=__doc__)
    parser.add_argument("--sets", type=int, default=500, help="word sets to draw from the themes")
    sets = [draw(*themed, seed) for seed, themed in enumerate(mixed_themes(parser.parse_args().sets))]
    awkward = [line.split() for line in AWKWARD]
    print("| Word sets | CPU | Median (ms) | p95 (ms) | Worst (ms) | Failed |")
    print("| --- " * 6 + "|")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET_FLAGS)
        report("from themes", 1, full := time_sets(browser, sets, 1))
        report("from themes", SLOWDOWN, slowed := time_sets(browser, sets, SLOWDOWN))
        report("awkward", SLOWDOWN, time_sets(browser, awkward, SLOWDOWN))
        browser.close()
    sizes = (f"{code} {len(word_list(load_language(code))) / 1000:.0f}" for code in language_codes())
    print(f"\nWord lists, in KB: {', '.join(sizes)}")
    # Chromium slows by pausing, and a short call can slip between pauses. So the worse of two figures counts.
    median, p95, _ = (max(ms, SLOWDOWN * fast) for ms, fast in zip(spread(slowed), spread(full), strict=True))
    failed = [seed for seed, run in enumerate(slowed) if not run.finished]
    own = [seed for seed in failed if not defeats_the_kernel(sets[seed], seed)]
    print(f"Of the {len(failed)} sets that failed, the Python generator lays out {len(own)}.")
    if median > MOST_MEDIAN or p95 >= MOST_P95 or own:
        sys.exit(f"Missed a target: no failure, a median of {MOST_MEDIAN} ms and a p95 under {MOST_P95} ms.")


def defeats_the_kernel(words: Words, seed: int) -> bool:
    """Whether the Python generator finds no layout either, when it is given as many moves as the page."""
    with patch.object(layout, "ROUNDS", MOST_MOVES), suppress(NoPuzzleError):
        return not layout.lay_out(words[0], words[1:], seed)
    return True


def time_sets(browser: Browser, sets: Sequence[Words], slowdown: int) -> list[Run]:
    """In a new page, so that the first sets pay for compiling the module, as a player's do."""
    source = (resource_folder("templates") / "site/maker/lay-out.js").read_text("utf-8")
    with browser.new_context() as context:
        page = context.new_page()
        context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        timed = page.evaluate(TIME_SETS, [source, sets])
    for words, (_, paths) in zip(sets, timed, strict=True):
        verify(words, paths and {word: [(row, column) for row, column in paths[word]] for word in paths})
    return [Run(milliseconds / 1000, paths is not None) for milliseconds, paths in timed]


def report(kind: str, slowdown: int, runs: Sequence[Run]) -> None:
    times = " | ".join(f"{ms:,.1f}" for ms in spread(runs))
    speed = "Full speed" if slowdown == 1 else f"Slowed {slowdown}×"
    print(f"| {len(runs)} {kind} | {speed} | {times} | {sum(not run.finished for run in runs)} |")


if __name__ == "__main__":
    main()

"""A re-roll in the desk, from the click to the new board on screen in Chromium, for every game.

The desk runs in this process on a new SQLite site with the default settings, so the generators use all
their candidates. Each game's first re-roll, which may load its tables, is given apart.
"""

import argparse
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from playwright.sync_api import Page, sync_playwright

from puzzles.accounts.sign_in import new_token
from puzzles.dates import DAY
from puzzles.editor.request import SIGN_IN_COOKIE
from puzzles.editor.server import serve_editor
from puzzles.editor.wording import slot_url
from puzzles.games.making import Checked, Recipe, make
from puzzles.games.registry import GAME_IDS
from puzzles.pipeline.context import Pipeline
from puzzles.pipeline.runs import run_nightly
from puzzles.settings import Settings
from puzzles.store.tables import Account, SlotKey
from tools.testbed.browser import QUIET_FLAGS, find_chromium

TARGET = 300
"""In milliseconds, at the median."""
WEEK = 7
"""The re-rolls go round a week's puzzles, which have every difficulty."""

# The click's time outlives a page, so the figure holds whether or not the desk loads a new one.
WATCH = """
addEventListener("click", () => (sessionStorage.clicked = performance.timeOrigin + performance.now()), true);
new MutationObserver(() => {
  const head = document.querySelector(".card:has(.board) .card-head");
  if (!sessionStorage.clicked || !head?.textContent.includes(sessionStorage.wanted)) return;
  const clicked = sessionStorage.clicked;
  delete sessionStorage.clicked;
  const drawn = () => (window.took = performance.timeOrigin + performance.now() - clicked);
  requestAnimationFrame(() => setTimeout(drawn));
}).observe(document, { childList: true, subtree: true });
"""


class Roll(NamedTuple):
    """In milliseconds."""

    whole: float
    generating: float


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.reroll", description=__doc__)
    parser.add_argument("--rolls", type=int, default=21, help="re-rolls of each game, after its first")
    parser.add_argument("--games", nargs="+", choices=GAME_IDS, default=GAME_IDS)
    parser.add_argument("--standby", action="store_true", help="give the site a standby, in a folder")
    given, missed = parser.parse_args(), []
    with open_desk(given.games, given.standby) as (pipeline, page):
        print("| Game | Median (ms) | Worst (ms) | Of the median, generating | The rest | First (ms) |")
        print("| --- " * 6 + "|")
        for game in given.games:
            days = (pipeline.today("en") + (1 + number % WEEK) * DAY for number in range(given.rolls + 1))
            first, *rolls = (reroll(page, SlotKey(day, "en", game)) for day in days)
            median = statistics.median(roll.whole for roll in rolls)
            generating = statistics.median(roll.generating for roll in rolls)
            rest = statistics.median(roll.whole - roll.generating for roll in rolls)
            figures = median, max(rolls).whole, generating, rest, first.whole
            print(f"| {game} | {' | '.join(f'{figure:,.0f}' for figure in figures)} |", flush=True)
            missed += [game] * (median >= TARGET)
    if missed:
        sys.exit(f"Missed the target of {TARGET} ms: {', '.join(missed)}.")


@contextmanager
def open_desk(games: list[str], standby: bool) -> Iterator[tuple[Pipeline, Page]]:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        site = {"home": Path(folder, "home"), "languages": ["en"], "games": games, "days_ahead": WEEK}
        site |= {"secret": "benchmark", "workers": 1, "standby_url": f"{folder}/standby" if standby else None}
        with Pipeline(Settings.model_validate(site)) as pipeline:
            run_nightly(pipeline)
            with pipeline.store.writing() as session:
                session.add(Account(login="ed", name="ed", password_hash="", role="editor", languages=""))
                token = new_token(session, "ed", pipeline.clock())
            with serve_editor(pipeline, "127.0.0.1", 0) as (url, _):
                browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET_FLAGS)
                context = browser.new_context(base_url=url)
                context.add_cookies([{"name": SIGN_IN_COOKIE, "value": token, "url": url}])
                context.add_init_script(WATCH)
                yield pipeline, context.new_page()
                browser.close()


def reroll(page: Page, key: SlotKey) -> Roll:
    generating = 0.0

    def timed(recipe: Recipe) -> Checked:
        nonlocal generating
        started = time.perf_counter()
        try:
            return make(recipe)
        finally:
            generating += 1000 * (time.perf_counter() - started)

    page.goto(slot_url(key))
    page.locator("main:not([aria-busy])").wait_for()
    before, board = int(page.locator("[name=revision]").first.input_value()), page.inner_html(".board")
    page.evaluate("revision => { sessionStorage.wanted = `Revision ${revision}` }", before + 1)
    with patch("puzzles.workbench.reworking.made", timed):
        page.get_by_role("button", name="Re-roll").click()
        took = page.wait_for_function("() => window.took", polling=200).json_value()
    if page.inner_html(".board") == board:
        sys.exit(f"The board of {key} did not change.")
    return Roll(took, generating)


if __name__ == "__main__":
    main()

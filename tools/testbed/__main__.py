"""Install whatever the tests need and this machine lacks, and compile the word lists and kernels."""

import logging
import multiprocessing

from puzzles.dates import utc_now
from puzzles.editorial.newsroom import Newsroom
from puzzles.games.registry import GAME_IDS
from puzzles.pipeline.recipes import DailyRecipes
from puzzles.settings import Settings
from puzzles.words.language import language_codes
from puzzles.words.vocabulary import load_vocabulary
from tools.testbed.browser import install_chromium
from tools.testbed.programs import install_servers


def install_programs() -> None:
    print("Servers:", install_servers())
    print("Browser:", install_chromium())


def compile_word_lists() -> None:
    for code in language_codes():
        load_vocabulary(code)


def compile_kernels() -> None:
    """Here, or each test process would compile them for itself."""
    for game in GAME_IDS:
        for difficulty in ("easy", "hard"):
            DailyRecipes(Settings().series("en", game), "testbed", Newsroom("en"), difficulty).document(
                utc_now().date()
            )


logging.basicConfig(format="%(message)s")
logging.getLogger("puzzles").setLevel(logging.INFO)
forking = multiprocessing.get_context("fork")
parts = [forking.Process(target=part) for part in (install_programs, compile_word_lists, compile_kernels)]
for process in parts:
    process.start()
for process in parts:
    process.join()
raise SystemExit(any(process.exitcode for process in parts))

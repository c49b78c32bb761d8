"""The contract refuses a game that breaks it."""

import inspect

import pytest

from puzzles.games import contract
from puzzles.games.hex import GAME as HEX
from puzzles.games.protocol import BANNED, Fault
from puzzles.games.registry import BrokenGameError

SHIPPED_WORDS = """
from puzzles.words.vocabulary import load_vocabulary
word_graph = lambda words, length: WordGraph(load_vocabulary(words.language.code), length)
"""
LATE_IMPORT = "\n\ndef later():\n    {}\n"
BREACHES = {
    "checker ignores bans": ("check.py", "Fault(BANNED,", "Fault('word',", "must find the banned"),
    "editing ignores bans": ("editing.py", "(puzzle.words)", "(())", "must find the banned"),
    "generator ignores bans": ("generate.py", "", SHIPPED_WORDS, "must avoid the banned"),
    "words kept quiet": ("assess.py", "rarest_first(puzzle.rungs, vocabulary)", "()", "lacks words"),
    "one seed": ("generate.py", "Rng(request.seed)", "Rng(1)", "another seed"),
    "bands overlap": ("model.py", "Band(3, 4)", "Band(3, 5)", "the bands overlap"),
    "numba": ("model.py", "", "import numba", "import no numba"),
    "import": ("check.py", "", LATE_IMPORT.format("import daily_ladder.generate"), "check imports"),
    "relative import": ("check.py", "", LATE_IMPORT.format("from . import assess"), "check imports"),
    "indirect import": ("model.py", "", LATE_IMPORT.format("from .generate import x"), "model imports"),
    "kernels": ("check.py", "", LATE_IMPORT.format("from puzzles.games import jit"), "games.jit"),
}


@pytest.mark.parametrize("breach", BREACHES)
def test_a_spoiled_example_is_refused(ladder, monkeypatch, breach):
    *edit, message = BREACHES[breach]
    ladder.edit(*edit)
    monkeypatch.setattr(contract.language, "language_codes", lambda: ["en"])
    with pytest.raises(AssertionError, match=message):
        contract.check_contract("ladder")


def test_a_game_whose_page_cannot_be_made_is_refused(ladder):
    ladder.edit("web/icon.svg", "", None)
    with pytest.raises(BrokenGameError, match=r"it lacks web/icon\.svg"):
        contract.check_contract("ladder")


def test_a_game_without_words_that_heeds_bans_is_refused(monkeypatch):
    def check(puzzle, vocabulary, theme=None):
        return [Fault(BANNED, "HOUSE")] if "HOUSE" in vocabulary.blocklist else []

    monkeypatch.setattr(HEX, "check", check)
    monkeypatch.setattr(contract.language, "language_codes", lambda: ["en"])
    with pytest.raises(AssertionError, match="must not touch a game without words"):
        contract.check_contract("hex")


@pytest.mark.parametrize("module", ["hex.scatter", "hex.solver", "strands.layout", "strands.survey_kernel"])
def test_a_checker_may_reach_no_part_of_its_generator(monkeypatch, module):
    added = f"\nfrom puzzles.games.{module} import anything"
    monkeypatch.setattr(contract, "getsource", lambda source: inspect.getsource(source) + added)
    with pytest.raises(AssertionError, match=f"check imports puzzles.games.{module}"):
        contract.check_contract(module.partition(".")[0])

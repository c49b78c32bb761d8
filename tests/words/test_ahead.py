import time

import psutil
import pytest

from puzzles.words import ahead
from puzzles.words.cache import is_compiled
from puzzles.words.language import load_language, read_language


@pytest.fixture
def languages(tmp_path, monkeypatch):
    """Three tiny outside languages, none of them compiled."""
    monkeypatch.setenv("PUZZLES_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PUZZLES_LANGUAGE_FOLDER", str(tmp_path))
    monkeypatch.setattr(ahead, "load_language", load_language.__wrapped__)
    for code in "is", "lt", "ms":
        (tmp_path / code).mkdir()
        (tmp_path / code / "language.toml").write_text('name = "Small"\nletters = "ABC"')
        (tmp_path / code / "words.txt").write_text("abba cab")
    return {code: read_language(tmp_path / code) for code in ("is", "lt", "ms")}


def compilers():
    return [child for child in psutil.Process().children() if ahead.__name__ in child.cmdline()]


def test_all_lists_but_the_first_are_compiled_meanwhile(languages):
    with ahead.compiling_ahead(["is", "is", "ms"], workers=2):
        deadline = time.monotonic() + 120
        while not is_compiled(languages["ms"]) and time.monotonic() < deadline:
            time.sleep(0.05)
    assert [code for code in languages if is_compiled(languages[code])] == ["ms"]


def test_the_second_process_ends_with_the_work_and_needs_a_second_worker(languages):
    with ahead.compiling_ahead(languages, workers=1):
        assert not compilers()
    with ahead.compiling_ahead(languages, workers=2):
        (process,) = compilers()
    assert not process.is_running()

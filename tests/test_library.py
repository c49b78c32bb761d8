import datetime as dt
import importlib
import json
import re
import subprocess
import sys

import pytest

import puzzles
from puzzles.aliases import ALIASES
from puzzles.games.registry import GAME_IDS
from puzzles.pipeline.runs import run_nightly
from tests.sites import MONDAY, key, published
from tools.reference import DOCS

API = (DOCS / "api.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```python\n(.*?)```", API + (DOCS.parent / "README.md").read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize("example", EXAMPLES, ids=range(len(EXAMPLES)))
def test_the_documented_examples_run(example):
    assert "assert " in example
    exec(example, {})


def test_the_library_needs_no_server_library_and_leaves_no_file(tmp_path):
    heavy = "import sys; sys.modules.update(prefect=None, sqlalchemy=None, boto3=None, fastapi=None)\n"
    themed = "puzzles.generate('strands', candidates=1)"
    done = subprocess.run([sys.executable, "-c", heavy + EXAMPLES[0] + themed], cwd=tmp_path)
    assert (done.returncode, list(tmp_path.iterdir())) == (0, [])


def test_the_page_names_all_that_is_exported_and_only_modules_that_exist():
    assert [name for name in puzzles.__all__ if not re.search(rf"[`.]{name}[`(]", API)] == []
    modules = re.findall(r"`((?:puzzles|flows)\.[\w.]+)`", API.partition("## What is public")[2])
    assert [importlib.import_module(name).__name__ for name in modules] == modules != []


@pytest.mark.parametrize("game", GAME_IDS)
def test_a_seed_alone_decides_the_puzzle(game, monkeypatch):
    first, other = (puzzles.generate(game, seed=seed, candidates=1) for seed in (1, 2))
    monkeypatch.setattr("puzzles.library.utc_now", lambda: dt.datetime(2031, 5, 3, tzinfo=dt.UTC))
    later = puzzles.generate(game, seed=1, options={"candidates": 1})
    assert later.puzzle == first.puzzle != other.puzzle
    assert (later.date, later.difficulty) == (dt.date(2031, 5, 3), "medium")
    assert puzzles.check(first.to_json()) == puzzles.check(json.loads(first.to_json())) == []


def test_a_date_gives_the_puzzle_of_a_site_with_that_secret(new_site):
    site = new_site(days_ahead=0)
    run_nightly(site)
    document = puzzles.generate("strands", seed="test", date=MONDAY, candidates=20)
    assert document.puzzle == published(site, key())["puzzle"]


@pytest.mark.parametrize(
    ("game", "arguments", "message"),
    [
        ("wordserch", {}, "Did you mean 'wordsearch'"),
        ("hex", {"language": "Swedish"}, "Did you mean 'sv'"),
        ("hex", {"difficulty": "hrad"}, "Did you mean 'hard'"),
        ("hex", {"date": "2027-02-30"}, "there is no date"),
        ("hex", {"words": ["sun"]}, "takes no word list"),
        ("hex", {"clue": "Bees"}, "give `words` too"),
        ("boggle", {"row": 3}, "Did you mean 'rows'"),
        ("boggle", {"rows": 99}, "boggle.rows: it should be less"),
        ("wordsearch", {"words": "sun"}, "a list of one or more strings"),
        ("wordsearch", {"words": []}, "a list of one or more strings"),
        ("wordsearch", {"words": [7]}, "a list of one or more strings"),
        ("wordsearch", {"words": ["7up"]}, "not in the alphabet"),
    ],
)
def test_a_request_that_cannot_work_names_the_cause(game, arguments, message):
    with pytest.raises(puzzles.InputError, match=message):
        puzzles.generate(game, **arguments)


@pytest.mark.parametrize("document", ["{", b"\xff", {"game": "hex"}, None])
def test_what_is_no_document_is_refused(document):
    with pytest.raises(puzzles.InputError):
        puzzles.check(document)


@pytest.mark.parametrize("old", [old for old in ALIASES if ":" in old])
def test_a_name_that_moved_warns_and_is_the_same_object(old):
    (module, name), (new_module, new_name) = old.split(":"), ALIASES[old].split(":")
    with pytest.warns(DeprecationWarning, match="is now puzzles"):
        found = getattr(importlib.import_module(f"puzzles.{module}"), name)
    assert found is getattr(importlib.import_module(f"puzzles.{new_module}"), new_name)

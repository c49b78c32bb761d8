"""The commands of an operator whose luck has run out."""

import datetime as dt
import io
import re
import subprocess
from pathlib import Path

import pytest

from puzzles.pipeline.context import Pipeline
from puzzles.pipeline.runs import run_nightly
from puzzles.settings import load_settings
from tests.sites import command, run_command

SETTINGS = """languages = ["en"]
games = ["hex"]
days_ahead = 1
difficulty = "easy"
secret = "test"
standby_url = "standby"
game.hex.candidates = 1
"""


@pytest.fixture(autouse=True)
def quick(puzzles, remembering):
    Path("puzzles.toml").write_text(SETTINGS)


def nightly_in(days):
    with Pipeline(load_settings(), lambda: dt.datetime.now(dt.UTC) + dt.timedelta(days=days)) as pipeline:
        run_nightly(pipeline)


def test_a_long_jump_is_refused_until_catch_up_is_given(puzzles):
    nightly_in(-70)
    assert puzzles("release").status == 1
    assert "Make a puzzle for hex en" in puzzles("release --dry-run").out
    assert puzzles("release --catch-up").status == 0
    assert puzzles("release --dry-run").out == "Nothing is due.\n"


def test_early_days_fail_the_checks_until_they_are_taken_back(puzzles):
    nightly_in(0)
    nightly_in(1)
    assert [(result.status, "take-back" in result.out) for result in map(puzzles, ("status", "verify"))] == [
        (1, True)
    ] * 2
    gauges = dict(re.findall(r"(?m)^puzzles_(\w+)\S* (-?\d+)$", puzzles("status --prometheus").out))
    assert gauges.items() >= {"early": "1", "gaps": "0", "today_published": "1"}.items()
    assert puzzles("take-back").out == "Took back 1 puzzle.\n"
    assert [puzzles(name).status for name in ("status", "verify", "standby")] == [0, 0, 0]
    gauges = dict(re.findall(r"(?m)^puzzles_(\w+)\S* (-?\d+)$", puzzles("status --prometheus").out))
    assert (gauges["stocked_days"], 0 <= int(gauges["last_release_age_seconds"]) < 3600) == ("2", True)


def test_a_long_backfill_asks_only_where_someone_can_answer_and_an_undo_always(puzzles, monkeypatch):
    monkeypatch.setattr("puzzles.cli.runs.ASKED_ABOVE", 2)
    line = "backfill --from 2016-01-01 --to 2016-01-03"
    with monkeypatch.context() as patch:
        for module in ("runs", "wiring"):
            patch.setattr(f"puzzles.cli.{module}.is_attended", lambda: True)
        patch.setattr("sys.stdin", io.StringIO("\n"))
        refused = puzzles(line)
    assert (refused.status, "This makes 3 puzzles" in refused.err) == (2, True)
    assert puzzles(line).out.startswith("Stored 3 puzzles")
    assert "add --yes" in puzzles(f"{line} --undo").err
    assert puzzles(f"{line} --undo --yes").out.startswith("Took 3 puzzles off the site")
    assert not list(Path(".puzzles/site").rglob("*2016*"))
    assert [puzzles(each).status for each in ("backfill --stop", "backfill --from 2016-01-01")] == [0, 2]


def test_refresh_counts_and_remakes_outdated_drafts(puzzles, monkeypatch):
    puzzles("nightly")
    monkeypatch.setenv("PUZZLES_DIFFICULTY", "medium")
    assert "Would refresh 1 draft." in puzzles("refresh --dry-run").out
    assert [puzzles("refresh").out for _ in range(2)] == ["Refreshed 1 draft.\n", "Refreshed 0 drafts.\n"]


@pytest.mark.parametrize("place", [".puzzles/site", "standby"])
@pytest.mark.parametrize("line", ["dump", "report --out", "export wordsearch --lang en --date today --out"])
def test_nothing_private_is_written_into_the_site_or_the_standby(puzzles, line, place):
    Path(place).mkdir(parents=True)
    Path("link").symlink_to(place)
    result = puzzles(line, "link/secret")
    assert (result.status, "is inside the" in result.err, [*Path(place).iterdir()]) == (2, True, [])


def test_a_full_stdout_is_one_line(tmp_path):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(command("status"), stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (
        1,
        "puzzles: cannot write the output: No space left on device\n",
    )


@pytest.mark.parametrize("name", ["language.toml", "strings/site.toml", "themes/own.toml"])
def test_a_broken_outside_language_stops_no_other(tmp_path, name):
    folder = tmp_path / "languages/fil"
    files = {
        "language.toml": 'name = "Tagalog"\nletters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"',
        "words.txt": "bahay\naso\n",
    }
    for each, text in (files | {"banned.txt": "", "sensitive.txt": "", name: "= ="}).items():
        (folder / each).parent.mkdir(parents=True, exist_ok=True)
        (folder / each).write_text(text)
    done = run_command(
        "nightly", cwd=tmp_path, PUZZLES_LANGUAGE_FOLDER="languages", PUZZLES_LANGUAGES="fil,en"
    )
    (line,) = done.stderr.splitlines()
    assert (done.returncode, line.startswith("puzzles: the language fil is broken"), name in line) == (
        1,
        True,
        True,
    )
    assert list(tmp_path.glob(".puzzles/site/v1/en/*/hex.json"))

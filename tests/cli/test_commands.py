import json
import os
import subprocess
import sys

import pytest

from puzzles.games.registry import GAME_IDS
from tests.sites import run_command
from tools.testbed.servers import free_ports


def status_of(puzzles):
    return json.loads(puzzles("status --json").out)["series"][0]


def test_nightly_says_what_it_did_and_how_to_open_the_site(puzzles, tmp_path):
    result = puzzles("nightly")
    assert result.status == 0
    assert result.out.startswith("Stored 3 puzzles, published 1,")
    assert "the next 2 days" in result.out
    assert "puzzles serve" in result.out
    assert (tmp_path / ".puzzles/site/index.html").is_file()
    assert puzzles("verify").status == 0
    assert "Last nightly" in puzzles("status").out


def test_review_from_the_terminal(puzzles):
    puzzles("nightly")
    assert (
        "Revision 2 is a fresh draft"
        in puzzles("reject strands --lang en --date tomorrow --reason", "[b]dull").out
    )
    assert puzzles("approve strands --lang en --date tomorrow --revision 1").status == 2
    assert status_of(puzzles)["approved_days"] == 0
    assert puzzles("approve strands --lang en --date tomorrow --by desk").out.startswith("Approved")
    assert puzzles("approve strands --lang en --date tomorrow").out.startswith("Already approved")
    assert status_of(puzzles)["approved_days"] == 1
    shown = puzzles("show strands --lang en --date tomorrow").out
    assert "[b]dull" in shown
    assert "desk" in shown
    assert "removed" in puzzles("withdraw strands --lang en --date today").out
    assert status_of(puzzles)["state"] == "withdrawn"


def test_a_gap_exits_with_1_until_it_is_approved(puzzles, monkeypatch):
    monkeypatch.setenv("PUZZLES_REVIEW", "required")
    result = puzzles("nightly")
    assert (result.status, "Gap: strands en" in result.err, "Stored 3" in result.out) == (1, True, True)
    puzzles("approve strands --lang en --date today")
    assert puzzles("release").status == 0


def test_verify_exits_with_1_until_the_bucket_is_repaired(puzzles, tmp_path):
    puzzles("nightly")
    (tmp_path / ".puzzles/site/v1/en/latest.json").unlink()
    assert puzzles("verify")[:2] == (1, "missing: v1/en/latest.json\n1 difference.\n")
    assert puzzles("verify --repair").status == 0


def test_a_dry_run_counts_what_a_backfill_then_stores(puzzles):
    puzzles("backfill --from 2024-02-29 --to 2024-02-29")
    for _ in range(2):
        assert "Would store 2 of 3" in puzzles("backfill --from 2024-02-28 --to 2024-03-01 --dry-run").out
    assert puzzles("backfill --from 2024-02-28 --to 2024-03-01").out.startswith(
        "Stored 2 puzzles, published 2"
    )


@pytest.mark.parametrize("game", GAME_IDS)
def test_a_leap_day_thirty_years_on_is_generated_and_checked_with_no_database(
    puzzles, monkeypatch, tmp_path, game
):
    monkeypatch.setenv("PUZZLES_SECRET", "test")
    result = puzzles(f"generate {game} --lang sv --date 2056-02-28 --days 2 --difficulty hard")
    documents = [json.loads(line) for line in result.out.splitlines()]
    assert [(d["date"], d["difficulty"]) for d in documents] == [
        ("2056-02-28", "hard"),
        ("2056-02-29", "hard"),
    ]
    (tmp_path / "out.jsonl").write_text(result.out)
    assert puzzles("check out.jsonl")[:2] == (0, "Checked 2: all sound.\n")
    assert not (tmp_path / ".puzzles").exists()


def test_output_is_the_same_under_any_hash_seed(tmp_path):
    lines = [f"run(['generate', '{game}', '--date', '2027-01-06'])" for game in GAME_IDS]
    script = "; ".join(["from puzzles.cli import run", *lines])
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", script],
            cwd=tmp_path,
            env=os.environ | {"PYTHONHASHSEED": seed, "PUZZLES_SECRET": "x"},
        )
        for seed in "12"
    }
    assert [output.count(b"\n") for output in outputs] == [len(GAME_IDS)]


def test_own_words_make_a_puzzle_that_check_then_faults_when_spoiled(puzzles, tmp_path):
    (tmp_path / "fruit.txt").write_text("Fruit salad\nbanana\npapaya\nmango\ncherry\ngrape\norange\nkiwi\n")
    document = json.loads(puzzles("generate strands --words fruit.txt --clue Juicy").out)
    assert (document["puzzle"]["theme"], document["puzzle"]["spangram"]["word"]) == ("Juicy", "FRUITSALAD")
    document["puzzle"]["words"].pop()
    (tmp_path / "spoiled.json").write_text(json.dumps([document], indent=2), encoding="utf-16")
    result = puzzles("check spoiled.json")
    assert (result.status, "spoiled.json, item 1" in result.out, "C1" in result.out) == (1, True, True)


@pytest.mark.parametrize(
    ("line", "content", "message"),
    [
        ("generate strands --words file", "fruitsalad\nbanana\nmango", "too few for the 38 cells"),
        (
            "generate strands --words file",
            "fruit\nbanana\npapaya\nmango\ncherry\ngrape\norange\nkiwi\nlemon",
            "FRUIT",
        ),
        ("generate wordsearch --words file", "cat\nhippopotamusesandmore", "longer than the grid"),
        ("generate wordsearch --words file", "cat\nкошка", "row 2: 'кошка' has 'К'"),
        ("generate wordsearch --words file", "\n\n", "no words"),
        ("generate hex --words file", "cat", "takes no word list"),
        ("generate boggle --words file", "cat", "takes no word list"),
        ("generate lexagons --words file", "cat", "takes no word list"),
        ("generate strands --words absent", "", "cannot read absent"),
        ("generate strand", "", "Did you mean 'strands'"),
        ("generate strands --lang eng", "", "Did you mean 'en'"),
        ("generate strands --days 0", "", "from 1 to 4,000"),
        ("generate strands --date 2027-04-31", "", "Did you mean 2027-04-30"),
        ("generate strands --difficulty tough", "", "tough"),
        ("nighty", "", "nightly"),
        ("backfill --from 2027-02-01 --to 2027-01-01", "", "swap"),
        ("backfill --from 2027-01-01 --to 2027-01-01 --game hex", "", "does not publish hex"),
        ("backfill --from 2027-01-01 --to 2027-01-01 --workers 0", "", "from 1 to"),
        ("approve strands --lang en --date 2001-01-01", "", "no puzzle for strands en 2001-01-01"),
        ("check file", "", "no documents"),
        ("check file", "\n{oops", "line 2, column 2"),
        ("check file", "[" * 100_000, "nested too deeply"),
        ("check file", '{"game": "hex"}', "language"),
        ("check .", "", "cannot read"),
    ],
    ids=lambda value: value[:40],
)
def test_bad_input_gets_one_line_and_exit_status_2(puzzles, tmp_path, line, content, message):
    (tmp_path / "file").write_text(content)
    result = puzzles(line)
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert message in result.err


def test_a_prefect_api_that_does_not_answer_is_named_in_one_line(tmp_path):
    api = f"http://127.0.0.1:{free_ports(1)[0]}/api"
    result = run_command("release", cwd=tmp_path, PREFECT_API_URL=api, PREFECT_HOME=str(tmp_path / "prefect"))
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "the Prefect API does not answer" in result.stderr


@pytest.mark.parametrize("argument", ["--help", "status"])
def test_help_and_status_import_neither_prefect_nor_numba(tmp_path, argument):
    imported = run_command(argument, cwd=tmp_path, PYTHONPROFILEIMPORTTIME="1").stderr
    modules = {line.rpartition("|")[2].strip() for line in imported.splitlines()}
    assert "cyclopts" in modules
    assert not {"prefect", "numba"} & modules


def test_a_misplaced_subcommand_does_not_spoil_later_commands_in_the_process():
    code = (
        "from puzzles.cli import run;"
        "print([run(line.split()) for line in ('language check xx', '--x language check xx', 'check')])"
    )
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert result.stdout == "[2, 2, 2]\n", result.stderr

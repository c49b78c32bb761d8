import json
import signal
import socket
import subprocess

import httpx
import pytest

from puzzles.dates import utc_now
from tests.plays.players import end, start
from tests.sites import command


def test_collect_stores_its_counts_when_it_is_stopped_and_plays_prints_them(
    puzzles, remembering, monkeypatch
):
    for name, value in {"GAMES": "hex", "DIFFICULTY": "easy", "DAYS_AHEAD": "0", "WORKERS": "1"}.items():
        monkeypatch.setenv(f"PUZZLES_{name}", value)
    today = str(utc_now().date())
    assert puzzles("backfill --from", today, "--to", today).status == 0
    assert (json.loads(puzzles("plays --json").out), puzzles("plays").out[:8]) == ([], "No plays")
    puzzle = {"date": today, "series": "hex"}
    with subprocess.Popen(command("collect", "--port", 0), stdout=subprocess.PIPE, text=True) as collector:
        try:
            url = collector.stdout.readline().split()[1]
            for event in (start(**puzzle), start(**puzzle), end(**puzzle, seconds=95, refused=["WORD"])):
                assert httpx.post(url, json=event, verify=False).status_code == 204
        finally:
            collector.send_signal(signal.SIGTERM)
    assert collector.returncode == 0
    (row,) = json.loads(puzzles("plays --json").out)
    expected = puzzle | {"language": "en", "starts": 2, "wins": 1, "median_seconds": 95, "refused": {}}
    assert expected.items() <= row.items()
    assert puzzles("plays --game hex").out.split()[-6:] == [today, "en", "hex", "2", "1", "1:35"]
    for narrower in ("--lang sv", "--game boggle", "--to 2020-01-01", "--from 2099-01-01"):
        assert json.loads(puzzles(f"plays --json {narrower}").out) == []


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("collect --rate 0", "--rate"),
        ("collect --port 70000", "choose another --port"),
        ("collect --port {taken}", "choose another --port"),
        ("plays --from today --to yesterday", "is before"),
        ("plays --lang swedish", "'sv'"),
    ],
)
def test_bad_input_is_named(puzzles, monkeypatch, line, said):
    monkeypatch.setattr(signal, "signal", lambda *_: None)  # this process must still hear Ctrl-C
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, _, error = puzzles(line.format(taken=taken.getsockname()[1]))
    assert (status, said in error) == (2, True)

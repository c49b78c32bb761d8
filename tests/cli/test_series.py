"""A series' id stands wherever a command takes a game's."""

import json
from pathlib import Path


def test_commands_take_a_series(puzzles):
    Path("puzzles.toml").write_text(
        'languages = ["en"]\ngames = []\ndays_ahead = 1\ndifficulty = "easy"\ngame.hex.candidates = 1\n'
        'series.tough = { game = "hex", first_number = 412 }\nseries.kids = { game = "hex", days = ["sat"] }'
    )
    made = puzzles("generate kids --lang en --date 2027-01-04 --days 14").out.splitlines()
    assert [(each["series"], each["date"]) for each in map(json.loads, made)] == [
        ("kids", "2027-01-09"),
        ("kids", "2027-01-16"),
    ]
    assert "its days are sat" in puzzles("generate kids --lang en --date 2027-01-04 --days 2").err
    assert puzzles("nightly").status == 0
    assert json.loads(puzzles("show tough --lang en --date tomorrow --json").out)["number"] == 413
    assert puzzles("approve Tough --lang en --date tomorrow").status == 0
    assert "Did you mean 'tough'" in puzzles("show togh --lang en --date today").err
    assert puzzles("plays --game tough").status == 0

import json
from pathlib import Path

from puzzles.dates import DAY, utc_now

TYPED = "Clue: At sea\nSpangram: ocean\nOCEAN\nSHIEL\nWRTPL\nECKSY\nWords: ship, telly, wrecks\n"


def test_a_puzzle_is_previewed_saved_put_in_the_standby_and_exported_as_ipuz_that_imports(puzzles):
    with Path("puzzles.toml").open("a") as settings:
        settings.write('standby_url = "standby"\nreview = "required"\n')
    Path("sea.txt").write_text(TYPED)
    today = utc_now().date()
    assert "give the first date (--date)" in puzzles("import puzzles sea.txt --lang en").err
    line = "import puzzles sea.txt --lang en --date"
    shown = puzzles(line, "today").out
    assert "S H I E L" in shown
    assert "Nothing is saved yet" in shown
    assert "1 new, 0 changed, 0 unchanged. Saved." in puzzles(line, "today", "--save").out
    assert puzzles("release").status == 0
    out = json.loads(Path(f".puzzles/site/v1/en/{today}/strands.json").read_text())
    assert out["puzzle"]["spangram"]["word"] == "OCEAN"

    assert puzzles(line, "tomorrow", "--save").status == 0
    assert f"{today + DAY}/strands.json" in Path("standby/standby.json").read_text()

    assert puzzles("export strands --lang en --date today --format ipuz --out sea.ipuz").status == 0
    again = puzzles("import puzzles sea.ipuz --lang en --replace --note Again")
    assert f"strands {today}: “At sea”, 4×5" in again.out

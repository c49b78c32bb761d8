"""`puzzles sponsor` and `puzzles themes sponsor`."""

import json

from tests.logos import SPONSOR, logo_file

TODAY, TOMORROW = ("strands --lang en --date " + day for day in ("today", "tomorrow"))


def test_a_day_and_a_theme_get_a_sponsor_from_the_terminal(puzzles, tmp_path, remembering):
    def sponsor_on(slot):
        return json.loads(puzzles(f"show {slot} --json").out).get("sponsor")

    (tmp_path / "fizz.png").write_bytes(logo_file())
    assert puzzles("backfill --from today --to tomorrow").status == 0
    for flags, cause in (
        ("", "or else --remove"),
        ("--name Fizz --logo none.png", "none.png"),
        ("--name Fizz", "--note"),
    ):
        refused = puzzles(f"sponsor {TODAY} {flags}")
        assert (refused.status, cause in refused.err) == (2, True)
    done = puzzles(f"sponsor {TODAY} --name Fizz --link https://fizz.example --logo fizz.png --note New")
    assert (done.status, "published" in done.out) == (0, True)
    assert [path.read_bytes() for path in tmp_path.glob(".puzzles/**/sponsor.png")] == [SPONSOR.png]
    assert puzzles(f"sponsor {TODAY} --logo - --note Less").status == 0
    assert sponsor_on(TODAY) == {"name": "Fizz", "url": "https://fizz.example"}

    assert puzzles("pin strands storybook-heroes --lang en --date tomorrow").status == 0
    told = puzzles("themes sponsor storybook-heroes --lang en --name Buzz").out
    assert ("come back by itself" in told, "add --update" in told, sponsor_on(TOMORROW)) == (True, True, None)
    assert "Updated strands" in puzzles("themes sponsor storybook-heroes --lang en --name Buzz --update").out
    assert sponsor_on(TOMORROW) == {"name": "Buzz"}
    assert (puzzles(f"sponsor {TOMORROW} --remove").status, sponsor_on(TOMORROW)) == (0, None)

"""A plug-in that is not named, no longer there, or broken stops no other game."""

import re

import pytest

from puzzles import cli
from puzzles.editor.wording import slot_url
from puzzles.games.registry import load_game
from puzzles.monitoring.verify import verify
from puzzles.pipeline.runs import run_nightly
from puzzles.pipeline.summary import RunFailedError
from tests.editor.desks import OpenDesk
from tests.sites import bucket_files, dangling_links, key, published, run_command

CRASH = "\n\ndef crash(*_):\n    raise KeyError('rung')\n\n\n"


def crashing(*methods):
    return "game.py", "", CRASH + "".join(f"GAME.{method} = crash\n" for method in methods)


BROKEN = {
    "import error": ("model.py", "", "import absent", "No module named 'absent' (model.py, line"),
    "syntax error": ("check.py", "", "def (", "SyntaxError"),
    "exit": ("game.py", "", "raise SystemExit(0)", "SystemExit"),
    "no GAME": ("__init__.py", "", "del GAME", "has no attribute 'GAME'"),
    "wrong id": ("game.py", 'id = "ladder"', 'id = "stairs"', "its id, 'stairs', must be"),
    "no EDITING": ("editing.py", "", "del EDITING", "its editing.py lacks EDITING"),
    "missing web file": ("web/play.js", "", None, "it lacks web/play.js"),
    "bad JS import": ("web/play.js", "./rules.js", "./absent.js", "'games/ladder/absent.js', which it lacks"),
    "bad template": ("web/board.html", "", "{% if %}", "board.html, line"),
    "template that fails": ("web/board.html", "", "{{ puzzle.absent }}", "has no attribute 'absent'"),
    "bad card": ("web/editor/card.html", "", "{% if %}", "card.html, line"),
    "bad translation": ("strings/sv.toml", "", "= =", "sv.toml is not valid TOML"),
    "bad title": ("strings/en.toml", '"Ladder"', "{ one = 'A' }", "title must be a text"),
    "generator": (*crashing("generate"), "KeyError: 'rung' (game.py, line"),
    "checker": (*crashing("check"), "KeyError: 'rung' (game.py, line"),
    "suits": ("game.py", "", crashing("suits")[2] + "GAME.wants_theme = lambda *_: True", "KeyError: 'rung'"),
}


@pytest.mark.parametrize("fault", BROKEN)
def test_a_broken_game_gives_one_line_and_stops_no_other(
    ladder, puzzles, tmp_path, fault, monkeypatch, capsys
):
    *edit, message = BROKEN[fault]
    ladder.edit(*edit)
    run = puzzles("nightly")
    (line,) = run.stderr.splitlines()
    assert line.startswith("puzzles: the game ladder is broken, and is left out: ")
    assert message in line
    assert run.returncode == 1
    assert [path.stem for path in tmp_path.glob("home/site/v1/en/*/*.json")] == ["hex"]

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PUZZLES_GAMES", "hex,ladder")
    assert cli.run(["status"]) == 0
    status = capsys.readouterr().out
    assert status.count("the game ladder is broken") == 1
    assert re.search(r"en +hex +optional +published +0 +1 ", status)
    with OpenDesk(tmp_path / "home", stocked=False, games="hex,ladder") as desk:
        client = desk.client()
        assert [client.get(path).status_code for path in ("/", "/queue", "/cards.css")] == [200] * 3
        assert 'class="board hex"' in client.get("/queue/sheet").text


def test_a_card_that_fails_spoils_only_its_own_board(ladder, tmp_path):
    ladder.edit("web/editor/card.html", "", "{{ puzzle.absent }}")
    with OpenDesk(tmp_path / "home", games="hex,ladder") as desk:
        sheet = desk.client().get("/queue/sheet").text
    assert "the game ladder is broken" in sheet
    assert "<polygon" in sheet


def test_a_checker_that_breaks_after_stocking_stops_neither_bans_nor_the_release(ladder, tmp_path, new_site):
    run_nightly(new_site(games="hex,ladder"))
    ladder.edit(*crashing("check"))
    ladder.edit("editing.py", "", CRASH + "EDITING.sightings = crash")
    ban = run_command(
        "ban", "elephant", "--lang", "en", cwd=tmp_path, PUZZLES_HOME="home", PUZZLES_GAMES="hex,ladder"
    )
    assert (ban.returncode, "Traceback" in ban.stderr) == (0, False), ban.stderr
    with OpenDesk(tmp_path / "home", stocked=False, games="hex,ladder") as desk:
        assert "could not be searched" in desk.client().get(slot_url(key(1, "ladder"))).text
        desk.site.clock.advance(days=1)
        with pytest.raises(RunFailedError, match=r"^the game ladder is broken.*\)$"):
            run_nightly(desk.site)
        assert (bool(published(desk.site, key(1, "hex"))), published(desk.site, key(1, "ladder"))) == (
            True,
            None,
        )


def test_a_game_that_is_not_named_is_never_imported_and_changes_no_file(ladder, puzzles, new_site, tmp_path):
    ladder.write("__init__.py", f"open({str(tmp_path / 'imported')!r}, 'w').close()")
    for command in "nightly", "status", "render", "verify":
        assert puzzles(command, games="hex").returncode == 0
    with OpenDesk(tmp_path / "with", games="hex") as desk:
        assert desk.client().get("/queue").status_code == 200
        files = bucket_files(desk.site)
    assert not (tmp_path / "imported").exists()
    assert puzzles("nightly").returncode == 1
    assert (tmp_path / "imported").exists()

    ladder.uninstall()
    run_nightly(without := new_site(tmp_path / "without", games="hex"))
    assert bucket_files(without) == files


def test_a_package_cannot_take_the_id_of_a_built_in_game(ladder):
    (points,) = ladder.folder.glob("*.dist-info/entry_points.txt")
    points.write_text("[daily_puzzles.games]\nhex = daily_ladder\n")
    assert type(load_game("hex")).__module__ == "puzzles.games.hex.game"


@pytest.mark.parametrize("uninstalled", [False, True])
def test_the_archive_outlives_a_game(ladder, new_site, tmp_path, uninstalled):
    run_nightly(site := new_site(games="hex,ladder"))
    before = {
        name: body for name, body in bucket_files(site).items() if "/ladder" in name or "assets/" in name
    }
    del before["en/ladder/index.html"]  # it forwards to the latest, in today's look
    if uninstalled:
        ladder.uninstall()
    with OpenDesk(tmp_path / "home", stocked=False, games="hex") as desk:
        desk.site.clock.advance(days=1)
        assert run_nightly(desk.site).published == {("en", "hex"): 1}
        client = desk.client()
        assert [client.get(path).status_code for path in ("/", "/queue", "/cards.css")] == [200] * 3
        assert client.get(slot_url(key(0, "ladder"))).status_code < 500
    environment = {"cwd": tmp_path, "PUZZLES_HOME": "home", "PUZZLES_GAMES": "hex", "PUZZLES_LANGUAGES": "en"}
    for command in ["render"], ["ban", "elephant", "--lang", "en"]:
        run = run_command(*command, **environment)
        assert run.returncode == 0, run.stderr
    status = run_command("status", **environment)  # on the machine's clock, so it has complaints of its own
    assert "hex" in status.stdout
    assert "ladder" not in status.stderr
    assert "Traceback" not in status.stderr
    site.clock.advance(days=1)
    files = bucket_files(site)
    assert before.items() <= files.items()
    assert f"{key().date}/ladder/index.html".encode() in files["en/2027-01/index.html"]
    assert (dangling_links(files), verify(site)) == ([], [])


def test_a_site_is_written_again_without_a_game_that_is_gone(ladder, new_site):
    run_nightly(site := new_site(games="hex,ladder"))
    ladder.uninstall()
    site.bucket.delete("v1/index.json")
    site = new_site(games="hex")
    assert any("no longer installed" in notice for notice in run_nightly(site).notices)
    assert published(site, key(0, "hex"))
    assert dangling_links(bucket_files(site)) == []


def test_a_new_bucket_is_filled_without_a_game_that_is_gone(ladder, new_site, tmp_path):
    run_nightly(new_site(games="hex,ladder"))
    ladder.uninstall()
    site = new_site(games="hex", publish_url=str(tmp_path / "moved"))
    run_nightly(site)
    assert not [name for name in bucket_files(site) if "ladder" in name]
    assert published(site, key(0, "hex"))
    assert dangling_links(bucket_files(site)) == []

"""A plug-in that the settings still name after it was uninstalled."""

import shutil


def test_it_is_a_typo_only_if_the_site_never_published_it(ladder, puzzles, tmp_path):
    assert puzzles("nightly").returncode == 0
    ladder.uninstall()
    shutil.rmtree(tmp_path / "home/site")
    run = puzzles("release")
    assert run.stderr == "puzzles: the game ladder is broken, and is left out: it is no longer installed\n"
    assert [path.stem for path in tmp_path.glob("home/site/v1/en/*/*.json")] == ["hex"]
    typo = puzzles("release", games="hex,ladder,ladders")
    assert (typo.returncode, "unknown game 'ladders'" in typo.stderr) == (2, True)

"""The example game, built from a copy outside the tree and installed in a folder of its own."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from puzzles.games import editing, registry
from puzzles.rendering import pages
from tests.sites import run_command

ROOT = Path(__file__).parents[2]
UV = shutil.which("uv") or ROOT / ".tools" / "bin" / "uv"
CACHES = (
    registry.installed_games,
    registry.load_game,
    registry.load_part,
    editing.load_editing,
    pages.game_problem,
)


class Plugin:
    """An installed ladder, which this process and those that it starts can see."""

    def __init__(self, folder):
        self.folder, self.package = folder, folder / "daily_ladder"

    def write(self, name, text):
        (self.package / name).write_text(text, "utf-8")
        forget()

    def edit(self, name, old, new):
        """With no old text, the new is added at the end. With no new text, the file goes."""
        if new is None:
            (self.package / name).unlink()
            return forget()
        text = (self.package / name).read_text("utf-8")
        assert old in text
        return self.write(name, text.replace(old, new) if old else text + new)

    def uninstall(self):
        for path in self.folder.glob("daily_ladder*"):
            shutil.rmtree(path)
        forget()


def forget():
    """As a new process would."""
    for cached in CACHES:
        cached.cache_clear()
    for name in [name for name in sys.modules if name.startswith("daily_ladder")]:
        del sys.modules[name]


@pytest.fixture(scope="session")
def built_ladder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ladder")
    shutil.copytree(ROOT / "examples" / "ladder", folder / "source")
    install = UV, "pip", "install", "--quiet", "--python", sys.executable, "--no-deps", "--target"
    subprocess.run([*install, "installed", "./source"], cwd=folder, check=True)
    shutil.rmtree(folder / "source")
    return folder / "installed"


@pytest.fixture
def ladder(built_ladder, tmp_path, monkeypatch):
    folder = shutil.copytree(built_ladder, tmp_path / "installed")
    monkeypatch.syspath_prepend(folder)
    monkeypatch.setenv("PYTHONPATH", str(folder))
    monkeypatch.setattr(sys, "dont_write_bytecode", True)  # its files are edited within the second
    forget()
    yield Plugin(folder)
    forget()


@pytest.fixture
def puzzles(tmp_path):
    """Runs the command on a small site, in `home`, which `new_site` and `OpenDesk` can open too."""
    settings = 'home = "home"\nlanguages = ["en"]\ndays_ahead = 1\nsecret = "test"\ngame.hex.candidates = 1\n'
    (tmp_path / "puzzles.toml").write_text(settings)
    return lambda *words, games="hex,ladder": run_command(*words, cwd=tmp_path, PUZZLES_GAMES=games)

"""`dump` and `report` write what players must not see, and `dump` may only have leave to read."""

import os
import pwd
import shutil
import sqlite3
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest


@pytest.fixture
def stocked(puzzles, remembering, monkeypatch):
    monkeypatch.setenv("PUZZLES_GAMES", "hex")
    monkeypatch.setenv("PUZZLES_DIFFICULTY", "easy")
    monkeypatch.setenv("PUZZLES_WORKERS", "1")
    assert puzzles("nightly").status == 0
    return puzzles


@contextmanager
def unprivileged():
    """Root may write anywhere."""
    own = os.geteuid()
    os.seteuid(own or pwd.getpwnam("nobody").pw_uid)
    try:
        yield
    finally:
        os.seteuid(own)


def test_neither_command_writes_into_the_public_site(stocked, tmp_path):
    site = tmp_path / ".puzzles" / "site"
    (tmp_path / "link").symlink_to(site / "en")
    before = sorted(site.rglob("*"))
    for command in ("dump", "report --days 1 --stored --out"):
        for file in (site / "kept", ".puzzles/site/v1/../kept", "link/kept"):
            status, _, said = stocked(command, file)
            assert (status, "site" in said) == (2, True)
        assert stocked(command, f"site-{command[:4]}").status == 0
    assert sorted(site.rglob("*")) == before


@pytest.mark.parametrize("killed", [False, True])
def test_a_read_only_home_is_dumped_whole(stocked, tmp_path, monkeypatch, killed):
    database = tmp_path / ".puzzles" / "puzzles.db"
    with tempfile.TemporaryDirectory() as folder, closing(sqlite3.connect(database)) as writer:
        if killed:  # the last commit is still in the log beside the file
            writer.execute("INSERT INTO facts VALUES ('last', 'words')")
            writer.commit()
        expected = stocked("dump").out
        for suffix in ("", "-wal") if killed else ("",):
            Path(shutil.copy(f"{database}{suffix}", folder)).chmod(0o444)
        Path(folder).chmod(0o555)
        monkeypatch.chdir(folder)
        monkeypatch.setenv("PUZZLES_HOME", folder)
        with unprivileged():
            status, dumped, said = stocked("dump")
    assert (status, dumped) == (0, expected), said
    assert folder in said
    assert ('["last","words"]' in dumped) == killed


def test_a_dump_of_nothing_makes_no_database(puzzles, tmp_path):
    status, _, said = puzzles("dump")
    assert (status, "holds no site" in said) == (2, True)
    assert not (tmp_path / ".puzzles").exists()

import gzip
import shutil

import pytest

from tests.released.surface import HERE


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A copy of the publisher's folder, as the working folder. It has no database yet."""
    copy = shutil.copytree(HERE / "site", tmp_path / "publisher")
    (copy / "home").mkdir()
    monkeypatch.chdir(copy)
    return copy


@pytest.fixture
def old_database(folder):
    """The release's SQLite file, where the settings look for it."""
    path = folder / "home/puzzles.db"
    path.write_bytes(gzip.decompress((HERE / "puzzles.db.gz").read_bytes()))
    return path

from dataclasses import replace

import pytest

from puzzles.errors import InputError
from puzzles.words import themes
from puzzles.words.language import load_language

BIRDS = '[birds]\nclue = "On the wing"\nspangrams = ["pájaros"]\nwords = ["cigüeña"]\n'
afresh = themes.load_themes.__wrapped__


@pytest.fixture
def language(tmp_path, monkeypatch):
    monkeypatch.setenv("PUZZLES_CACHE", str(tmp_path / "cache"))
    (tmp_path / "themes").mkdir()
    (tmp_path / "themes" / "a.toml").write_text(BIRDS, encoding="utf-8")
    return replace(load_language("es"), folder=tmp_path)


def test_a_shipped_pack_comes_back_whole_without_being_read(language, monkeypatch):
    read = afresh(load_language("en"))
    monkeypatch.delattr(themes, "read_themes")
    assert afresh(load_language("en")) == read
    assert len(read) > 400


def test_a_changed_or_removed_file_shows_at_once(language):
    file = language.folder / "themes" / "a.toml"
    assert afresh(language)[0].clue == "On the wing"
    file.write_text(BIRDS.replace("wing", "wind"), encoding="utf-8")
    assert afresh(language)[0].clue == "On the wind"
    file.write_text("[birds", encoding="utf-8")
    with pytest.raises(InputError, match=r"a\.toml"):
        afresh(language)
    file.unlink()
    assert afresh(language) == ()


def test_a_damaged_or_blocked_cache_changes_nothing(language):
    read, kept = afresh(language), language.folder / "cache" / "themes" / "es.json"
    kept.write_bytes(kept.read_bytes()[:-20])
    assert afresh(language) == read
    kept.unlink()
    kept.mkdir()
    assert afresh(language) == read
    assert list(kept.parent.iterdir()) == [kept]

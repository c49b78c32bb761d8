"""A game's tables are built once, and never outlive the words that they were built from."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pytest

from puzzles.games.tables import MOST_KEPT, kept_tables
from puzzles.words.vocabulary import load_vocabulary


class Counts(NamedTuple):
    featured: np.ndarray


@pytest.fixture
def english():
    return load_vocabulary("en")


@pytest.fixture
def count(english, tmp_path, monkeypatch):
    """The featured words of a vocabulary, and whether they had to be counted."""
    monkeypatch.setenv("PUZZLES_CACHE", str(tmp_path))

    def kept(vocabulary, *settings):
        built = []

        def build(vocabulary, *settings):
            built.append(True)
            return Counts(np.array([vocabulary.featured.sum()]))

        return kept_tables(Counts, build, vocabulary, *settings).featured.item(), bool(built)

    return kept


def test_tables_are_built_again_only_for_other_words_or_settings(english, count):
    total = english.featured.sum()
    assert [count(english), count(replace(english)), count(english, 4)] == [
        (total, True),
        (total, False),
        (total, True),
    ]
    banned = replace(
        english, blocklist=replace(english.blocklist, banned=english.blocklist.banned | {"STORM"})
    )
    demoted = replace(english)
    demoted.featured[english.lexicon.find("TABLE")] = False
    assert count(banned) == count(demoted) == (total - 1, True)


def test_words_that_exist_only_in_memory_are_not_kept(english, count, tmp_path):
    count(replace(english, lexicon_digest=""))
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("kept_bytes", [0, 20, -3])
def test_a_damaged_file_is_built_again(english, count, tmp_path, kept_bytes):
    whole = count(english)
    [file] = tmp_path.rglob("*.npy")
    file.write_bytes(file.read_bytes()[:kept_bytes])
    assert (count(english), count(english)) == (whole, (whole[0], False))


def test_a_cache_that_cannot_be_written_costs_only_time(english, count, tmp_path):
    (tmp_path / "tables").write_text("not a folder")
    assert count(english) == count(english) == (english.featured.sum(), True)


def test_only_the_latest_are_kept(english, count, tmp_path):
    for setting in range(MOST_KEPT + 3):
        count(english, setting)
    assert len(list(tmp_path.rglob("*.npy"))) == MOST_KEPT

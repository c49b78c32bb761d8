import os
import shutil
import sys
import time
from dataclasses import replace
from subprocess import PIPE, STDOUT, Popen

import pytest

from puzzles.errors import InputError
from puzzles.folders import PACKAGE
from puzzles.words import rarity
from puzzles.words.alphabet import Alphabet
from puzzles.words.cache import lexicon_digest, load_lexicon
from puzzles.words.language import Language
from puzzles.words.lexicon import Rated, build_lexicon
from puzzles.words.wordfile import Listed, read_words, write_words

WORDS = ["cat", "cats", "dog"]
LOADER = """
import dataclasses, logging, pathlib, sys
from puzzles.words.cache import load_lexicon
from puzzles.words.language import load_language

logging.basicConfig(level=logging.INFO, format="%(message)s")
language = dataclasses.replace(load_language("en"), folder=pathlib.Path(sys.argv[1]))
print("ready", flush=True)
sys.stdin.read()
print(load_lexicon(language).display(2))
"""


def language_in(folder, words):
    folder.mkdir()
    write_words(folder / "words.xz", map(Listed, words))
    return Language("en", "English", Alphabet("ABCDEFGHIJKLMNOPQRSTUVWXYZ"), (), folder)


def spellings(lexicon):
    return [lexicon.display(lexicon.find(lexicon.word(index))) for index in range(len(lexicon))]


@pytest.fixture
def language(tmp_path, monkeypatch):
    monkeypatch.setenv("PUZZLES_CACHE", str(tmp_path / "my cache"))
    return language_in(tmp_path / "en", WORDS)


@pytest.fixture
def compiles(monkeypatch):
    """The languages compiled so far. The corpus is left out, because reading it takes a second."""
    compiled = []

    def compile_lexicon(language):
        compiled.append(language)
        listed = read_words(language.folder / "words.xz")
        return build_lexicon(language.alphabet, (Rated(word.spelling) for word in listed))

    monkeypatch.setattr(rarity, "compile_lexicon", compile_lexicon)
    return compiled


@pytest.fixture
def cached(language, compiles, tmp_path):
    """The folder of a compiled lexicon."""
    load_lexicon(language)
    (folder,) = (path for path in (tmp_path / "my cache" / "lexicons").iterdir() if path.is_dir())
    return folder


def test_a_lexicon_is_compiled_once(language, compiles):
    assert spellings(load_lexicon(language)) == spellings(load_lexicon(language)) == WORDS
    assert len(compiles) == 1


def test_other_words_or_another_alphabet_get_their_own_cache(language, compiles, tmp_path):
    load_lexicon(language)
    assert spellings(load_lexicon(language_in(tmp_path / "other", ["emu"]))) == ["emu"]
    assert lexicon_digest(replace(language, alphabet=Alphabet("TSOGDCA"))) != lexicon_digest(language)


@pytest.mark.parametrize(
    "damage",
    [
        pytest.param(lambda data: b"", id="empty"),
        pytest.param(lambda data: data[:40], id="cut in the header"),
        pytest.param(lambda data: data[:-1], id="cut at the end"),
        pytest.param(lambda data: bytes(len(data)), id="zeroed"),
        pytest.param(lambda data: data.replace(b"}", b"(", 1), id="garbled header"),
    ],
)
def test_a_damaged_file_is_compiled_again(language, compiles, cached, damage):
    path = cached / "trie.children.npy"
    path.write_bytes(damage(path.read_bytes()))
    assert spellings(load_lexicon(language)) == WORDS
    assert len(compiles) == 2


def test_a_missing_file_is_compiled_again(language, cached):
    (cached / "rank.npy").unlink()
    assert spellings(load_lexicon(language)) == WORDS


def test_what_a_killed_compile_left_behind_is_not_used(language, compiles, cached):
    half = cached.rename(cached.with_suffix(".part"))
    (half / "spellings.data.npy").write_bytes(b"\x93NUM")
    assert spellings(load_lexicon(language)) == WORDS
    assert len(compiles) == 2
    assert not half.exists()


def test_a_loaded_lexicon_outlives_its_cache(language, cached):
    lexicon = load_lexicon(language)
    shutil.rmtree(cached.parent)
    assert spellings(lexicon) == WORDS


def test_writing_to_an_array_leaves_the_cache_alone(language, cached):
    load_lexicon(language).featurable[:] = False
    assert load_lexicon(language).featurable.all()


def test_processes_that_start_together_compile_once(language):
    def start():
        pipes = {"stdin": PIPE, "stdout": PIPE, "stderr": STDOUT}
        return Popen([sys.executable, "-c", LOADER, language.folder], cwd=PACKAGE.parent, text=True, **pipes)

    with start() as one, start() as other:
        assert [one.stdout.readline(), other.stdout.readline()] == ["ready\n"] * 2
        one.stdin.close()
        other.stdin.close()
        lines = (one.stdout.read() + other.stdout.read()).splitlines()
    assert sorted(lines) == ["Compiling the word list for en (once)", "dog", "dog"]


def test_a_language_that_the_corpus_lacks_is_refused(language):
    with pytest.raises(InputError, match="no frequencies for the language 'xx'"):
        load_lexicon(replace(language, code="xx"))


def test_older_caches_are_pruned_but_for_one_in_recent_use(language, compiles, tmp_path):
    caches = tmp_path / "my cache" / "lexicons"
    for name, days in {"en-" + "a" * 16: 1, "en-" + "b" * 16: 2, "en-gb-" + "c" * 16: 99}.items():
        (caches / name).mkdir(parents=True)
        os.utime(caches / name, (then := time.time() - days * 86400, then))
    load_lexicon(language)
    left = {
        path.name
        for path in caches.iterdir()
        if not path.name.startswith(f"en-{lexicon_digest(language)[:16]}")
    }
    assert left == {"en-" + "a" * 16, "en-gb-" + "c" * 16}

"""A publisher's own language folders."""

import json
import shutil
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest
import wordfreq

from puzzles.errors import InputError
from puzzles.settings import Settings, load_settings
from puzzles.words.blocklist import load_blocklist
from puzzles.words.language import DATA, language_codes, language_folders, load_language, read_language
from puzzles.words.rarity import compile_lexicon, corpus_zipfs
from puzzles.words.vocabulary import Vocabulary
from puzzles.words.wordfile import listed_words
from tests.sites import run_command

LANGUAGE = 'name = "Tagalog"\nletters = "ABCDEFGHIJKLMNÑOPQRSTUVWXYZ"\n'
FRUIT = "mangga saging pinya niyog bayabas atis santol langka pakwan papaya duhat suha melon kalamansi"
THEME = f'[prutas]\nclue = "Matamis"\nspangrams = ["mga prutas"]\nwords = {json.dumps(FRUIT.split())}\n'
FILES = {
    "language.toml": LANGUAGE,
    "words.txt": "bahay\nniño\naso\n",
    "banned.txt": "gago\n",
    "sensitive.txt": "",
    "themes/pagkain.toml": THEME,
    "strings/site.toml": 'how_to_play = "Paano maglaro"\n',
}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The folder of the language `fil`, which the working folder's puzzles.toml points to."""
    for name, text in FILES.items():
        path = tmp_path / "languages" / "fil" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    (tmp_path / "puzzles.toml").write_text('language_folder = "languages"\nlanguages = ["fil"]\n')
    monkeypatch.chdir(tmp_path)
    return tmp_path / "languages" / "fil"


def read_all(folder):
    language = read_language(folder)
    return language, [word.spelling for word in listed_words(language)], load_blocklist(language)


def test_the_settings_know_the_language_only_where_the_folder_is_set(folder, monkeypatch):
    settings = load_settings()
    assert (settings.languages, settings.language_folder) == (("fil",), folder.parent)
    monkeypatch.chdir(folder)
    assert "fil" not in language_codes()
    monkeypatch.setenv("PUZZLES_CONFIG", "../../puzzles.toml")
    assert language_folders()["fil"] == folder


def test_the_variable_wins_over_the_file_and_may_replace_a_built_in_language(folder, tmp_path, monkeypatch):
    shutil.copytree(folder, tmp_path / "other" / "sv")
    (tmp_path / "other" / ".git").mkdir()
    monkeypatch.setenv("PUZZLES_LANGUAGE_FOLDER", "other")
    built_in = {path.parent.name: path.parent for path in DATA.glob("*/language.toml")}
    assert language_folders() == built_in | {"sv": tmp_path / "other" / "sv"}


@pytest.mark.parametrize(
    ("named", "message"),
    [("nowhere", "there is no folder"), ("languages/fil", "is one language"), ("misnamed", "by its code")],
)
def test_a_wrong_folder_is_named_before_its_languages_are_missed(folder, monkeypatch, named, message):
    shutil.copytree(folder, "misnamed/Tagalog")
    monkeypatch.setenv("PUZZLES_LANGUAGE_FOLDER", named)
    with pytest.raises(InputError, match=message):
        load_settings()


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("language.toml", None, "cannot read .*language.toml"),
        ("language.toml", "name = ", "language.toml is not valid TOML"),
        ("language.toml", 'letters = "ABC"', "language.toml: it needs the language's own name"),
        ("language.toml", 'name = "x"\nletters = "abc"', "each capital letter once"),
        ("language.toml", 'name = "x"\nletters = "ABA"', "each capital letter once"),
        ("language.toml", LANGUAGE + 'digraphs = "NG"', "digraphs are pairs"),
        ("language.toml", LANGUAGE + 'digraph = ["NG"]', "Did you mean 'digraphs'"),
        ("words.txt", None, "has no word list"),
        ("words.txt", "# nothing\nsa\n", "words.txt has no words"),
        ("words.txt", "bahay 120\n", "words.txt: '120' has '1'"),
        ("words.xz", "", "has both"),
        ("banned.txt", None, "cannot read .*banned.txt"),
        ("sensitive.txt", "g*go", r"sensitive.txt: 'g\*go'"),
    ],
)
def test_a_missing_or_malformed_file_is_named(folder, name, text, message):
    if text is None:
        (folder / name).unlink()
    else:
        (folder / name).write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=message):
        read_all(folder)


def test_a_damaged_built_list_is_named(folder):
    (folder / "words.txt").rename(folder / "words.xz")
    with pytest.raises(InputError, match="xz is damaged"):
        read_all(folder)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_read_alike_however_they_were_saved(folder, encoding):
    clean = read_all(folder)
    for name, text in (FILES | {"words.txt": "# Salita\n\n NIÑO \nbahay\naso\naso\nsa\nmag-aral\n"}).items():
        (folder / name).write_text(text, encoding=encoding, newline="\r\n")
    assert read_all(folder) == clean
    assert clean[1] == ["aso", "bahay", "niño"]


def test_a_regional_code_takes_its_languages_frequencies_and_an_unknown_one_is_refused():
    assert corpus_zipfs("fil-ph") == corpus_zipfs("fil")
    with pytest.raises(InputError, match=r"no frequencies for the language 'cy'\. It has .*fil"):
        corpus_zipfs("cy")


def test_a_night_publishes_an_outside_language_and_commands_know_it(folder, tmp_path):
    words = (word for word in wordfreq.top_n_list("fil", 8000) if word.isascii() and word.isalpha())
    (folder / "words.txt").write_text("\n".join(words))
    small = {"PUZZLES_GAMES": "strands,wordsearch", "PUZZLES_DAYS_AHEAD": "0"}
    night = run_command("nightly", cwd=tmp_path, **small)
    assert night.returncode == 0, night.stderr
    site = tmp_path / ".puzzles" / "site"
    (document,) = site.glob("v1/fil/*/strands.json")
    assert json.loads(document.read_text())["puzzle"]["spangram"]["word"] == "MGAPRUTAS"
    pages = "".join(page.read_text(encoding="utf-8") for page in site.glob("fil/**/*.html"))
    assert "Paano maglaro" in pages
    assert "Show the solution" in pages
    assert run_command("check", str(document), cwd=tmp_path).stdout == "Checked 1: all sound.\n"


def test_spawned_workers_find_the_folder(folder):
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert pool.submit(load_language, "fil").result().folder == folder


def test_a_program_may_name_the_folder_in_its_settings(tmp_path):
    shutil.copytree(language_folders()["sv"], tmp_path / "mine" / "nb")
    assert Settings(language_folder=tmp_path / "mine", languages="nb").languages == ("nb",)
    assert "nb" not in Settings().languages


def test_a_stray_copy_beside_a_language_is_passed_over_with_a_warning(folder, caplog):
    shutil.copytree(folder, folder.with_name("fil (old)"))
    assert load_settings().languages == ("fil",)
    assert "fil (old): name a language's folder by its code" in caplog.text


@pytest.mark.parametrize("broken", ["language.toml", "strings/site.toml"])
def test_a_broken_language_stops_no_other(folder, tmp_path, broken):
    settings = (
        'language_folder = "languages"\nlanguages = ["en", "fil"]\ngames = ["wordsearch"]\ndays_ahead = 1\n'
    )
    (tmp_path / "puzzles.toml").write_text(settings)
    (folder / broken).write_bytes(b"[[\0 = 7")
    done = run_command("nightly", cwd=tmp_path)
    assert broken in done.stdout + done.stderr
    assert list(tmp_path.glob(".puzzles/site/v1/en/*/wordsearch.json")), done.stderr


def vocabulary_of(folder):
    language = read_language(folder)
    return Vocabulary(language, compile_lexicon(language), load_blocklist(language))


def test_a_starred_word_is_accepted_but_never_required_in_any_spelling(folder):
    (folder / "words.txt").write_text("bahay\nmaria\nMaría*  # a name\nJOHN*\n", encoding="utf-8")
    vocabulary = vocabulary_of(folder)
    assert all(map(vocabulary.accepts, ["BAHAY", "MARIA", "JOHN"]))
    assert list(filter(vocabulary.features, ["BAHAY", "MARIA", "JOHN"])) == ["BAHAY"]
    (folder / "words.txt").write_text("maria *\n")
    with pytest.raises(InputError, match=r"words\.txt: a \* stands alone"):
        read_all(folder)


def test_a_digraph_takes_no_tile_away_but_for_qu(folder):
    (folder / "language.toml").write_text(LANGUAGE + 'digraphs = ["NG", "QU"]', encoding="utf-8")
    (folder / "words.txt").write_text("ang ngayon gabi quezon\n")
    counts = vocabulary_of(folder).tile_counts
    assert [counts.get(tile) for tile in ("NG", "N", "G", "QU", "Q", "U")] == [2, 2, 1, 1, None, 1]

"""The whole build, on small packages made here."""

import hashlib
import io
import os
import re
import shutil
import tarfile

import pytest

from puzzles.errors import PuzzlesError
from puzzles.language_builder.build import build
from puzzles.language_builder.grammar import grammar_class
from puzzles.language_builder.recipe import RECIPE_FILE, BuildError, read_recipe
from puzzles.words.familyfile import read_families
from puzzles.words.language import DATA
from puzzles.words.wordfile import Listed, read_words

needs_hunspell = pytest.mark.usefixtures("hunspell")
HUNSPELL = '[hunspell]\npackage = "sample"\n'
AFFIXES = "SET UTF-8\nCOMPOUNDFLAG C\nSFX S Y 1\nSFX S 0 s .\nSFX L Y 1\nSFX L 0 lo .\n"


@pytest.fixture
def built(tmp_path):
    """Build a language from one npm package that is already downloaded."""

    def built(code, recipe, files, **exceptions):
        folder, archive = tmp_path / code, io.BytesIO()
        with tarfile.open(fileobj=archive, mode="w") as tar:
            for name, text in files.items():
                member = tarfile.TarInfo(f"package/{name}")
                data = text if isinstance(text, bytes) else text.encode()
                member.size = len(data)
                tar.addfile(member, io.BytesIO(data))
        sha256 = hashlib.sha256(archive.getvalue()).hexdigest()
        (tmp_path / sha256).write_bytes(archive.getvalue())
        (folder / "exceptions").mkdir(parents=True)
        for name in ("language.toml", "banned.txt", "sensitive.txt"):
            shutil.copy(DATA / (code if (DATA / code).exists() else "en") / name, folder)
        package = f'[[packages]]\nclient = "npm"\nname = "sample"\nversion = "1"\nsha256 = "{sha256}"\n'
        (folder / RECIPE_FILE).write_text(package + recipe, encoding="utf-8")
        for name, words in exceptions.items():
            (folder / "exceptions" / f"{name}.txt").write_text(words, encoding="utf-8")
        build(folder, tmp_path)
        return list(read_words(folder / "words.xz"))

    return built


def dictionary(stems):
    return {"index.aff": AFFIXES, "index.dic": "\n".join(["9", *stems.split(), ""])}


def marked(listed):
    """The spellings, with a star on those that are never featured."""
    return " ".join(word.spelling + ("" if word.featurable else "*") for word in listed)


def test_a_word_in_several_lists_gets_its_best_standing(built):
    recipe = """
        [[lists]]
        package = "sample"
        files = 'package/us\\.(?P<size>\\d+)'
        levels = { 50 = 4 }
        [[lists]]
        package = "sample"
        files = 'package/uk\\.(?P<size>\\d+)'
        levels = { 10 = 1 }
        featurable = false
    """
    files = {"us.50": "color\ntire\nParis\ncat's\nox\nµmol\n", "uk.10": "colour\ntire\n"}
    assert built("en", recipe, files) == [Listed("color", 4), Listed("colour", 1, False), Listed("tire", 1)]


def test_names_are_left_out_and_flagged_words_are_not_featured(built):
    recipe = HUNSPELL + 'unfeatured_flags = ["L", "!"]'
    listed = built("es", recipe, dictionary("Juan/S ONU ver/L tapa/S!"))
    assert marked(listed) == "tapa* tapas* ver verlo*"


def test_endless_affixes_are_skipped_or_kept_to_the_corpus(built):
    recipe = HUNSPELL + 'skipped_flags = ["S"]\ncorpus_only = ["^L lo$"]'
    assert marked(built("es", recipe, dictionary("ver/L tapa/S alcuza/L"))) == "alcuza tapa ver verlo"


@pytest.mark.parametrize(
    ("keys", "message"),
    [("attested_only = true\ncorpus_only = ['L']", "corpus_only"), ("fragments = ['L']", "attested_only")],
)
def test_a_key_that_would_do_nothing_stops_the_build(built, keys, message):
    with pytest.raises(PuzzlesError, match=message):
        built("es", HUNSPELL + keys, dictionary("ver/L"))


def test_a_skipped_flag_that_no_affix_has_stops_the_build(built):
    with pytest.raises(BuildError, match=r"skipped_flags has .Z., which is the flag of no affix"):
        built("es", HUNSPELL + 'skipped_flags = ["Z"]', dictionary("ver"))


def test_a_grammar_is_found_by_its_language_and_is_the_common_one_otherwise():
    found = [grammar_class(code).__name__ for code in ("de", "de-CH", "sv", "da", "nb", "zzz")]
    assert found == ["German", "German", "Swedish", "Grammar", "Grammar", "Grammar"]


def test_a_word_much_commoner_in_another_language_is_not_featured(built):
    recipe = HUNSPELL + '[[borrowed]]\nlanguage = "en"\nmargin = 1.0'
    assert marked(built("sv", recipe, dictionary("house hus"))) == "house* hus"


def test_patterns_drop_words_unless_they_are_harmless(built):
    recipe = HUNSPELL + "[[drop]]\npatterns = ['porr']\nunless = ['sporr']"
    assert marked(built("sv", recipe, dictionary("porrfilm sporre"))) == "sporre"


def test_exceptions_have_the_last_word(built):
    recipe = HUNSPELL + 'unfeatured_flags = ["!"]'
    exceptions = {"add": "mini", "drop": "pág # a page", "feature": "tapa", "unfeature": "maría"}
    assert marked(built("es", recipe, dictionary("maría pág tapa/!"), **exceptions)) == "maría* mini tapa"


def test_a_misspelt_exception_stops_the_build(built):
    with pytest.raises(BuildError, match=r"drop\.txt has words that are not listed: pag"):
        built("es", HUNSPELL, dictionary("pág"), drop="pag")


def test_a_prefix_brings_its_own_suffixes(built):
    files = dictionary("gramme/U")
    files["index.aff"] += "PFX U Y 2\nPFX U 0 0/S .\nPFX U 0 kilo/S .\n"
    assert marked(built("fr", HUNSPELL, files)) == "gramme grammes kilogramme kilogrammes"


def test_sources_may_be_in_iso_8859_1(built):
    recipe = HUNSPELL + '[[lists]]\npackage = "sample"\nfiles = "package/list"\nencoding = "latin-1"'
    files = {"index.aff": "SET ISO8859-1\n", "index.dic": b"1\nbl\xe5\n", "list": b"gr\xf6n\n"}
    assert marked(built("sv", recipe, files)) == "blå grön"


def test_a_plural_that_exists_only_on_paper_does_not_follow_its_lemma(built, tmp_path):
    (tmp_path / "es" / "verdicts").mkdir(parents=True)
    (tmp_path / "es" / "verdicts" / "known.txt").write_text("aluminio alpiste taza", encoding="utf-8")
    listed = built("es", HUNSPELL, dictionary("aluminio/S alpiste/S taza/S"))
    assert [word.spelling for word in listed if not word.known] == ["alpistes", "aluminios"]


def test_verdicts_pass_to_ordinary_forms(built, tmp_path):
    verdicts = {"known": "casa tumba", "children": "casa", "grim": "tumba"}
    (tmp_path / "es" / "verdicts").mkdir(parents=True)
    for name, lemmas in verdicts.items():
        (tmp_path / "es" / "verdicts" / f"{name}.txt").write_text(lemmas, encoding="utf-8")
    recipe = HUNSPELL + 'deriving_flags = ["L"]'
    assert built("es", recipe, dictionary("casa/SL tumba/S rita alcuza")) == [
        Listed("alcuza", known=False),
        Listed("casa", known=True, children=True),
        Listed("casalo", known=False),
        Listed("casas", known=True, children=True),
        Listed("rita", featurable=False, known=False),
        Listed("tumba", known=True, grim=True),
        Listed("tumbas", known=True, grim=True),
    ]


@needs_hunspell
def test_a_noun_table_tells_nouns_from_names(built):
    recipe = """
        [nouns]
        package = "sample"
        file = "package/nouns.csv"
        kind_column = "pos"
        common_kinds = ["noun"]
        form_columns = "lemma|plural"
    """
    table = "lemma,pos,plural\nMulde,noun,Mulden\nDorf,noun,\nDüsseldorf,place,\n"
    files = dictionary("Mulde Talmulde Düsseldorf Merkel/S ächten Ächten") | {"nouns.csv": table}
    assert marked(built("de", HUNSPELL + recipe, files)) == "Dorf* Mulde Mulden* Talmulde ächten"


@needs_hunspell
def test_compounds_are_added_when_in_use_and_accepted_by_hunspell(built):
    recipe = HUNSPELL + "[compounds]\nmin_zipf = 3\nmin_part = 3"
    listed = built("sv", recipe, dictionary("fot/C boll/C hand"))
    assert marked(listed) == "boll fot fotboll hand"  # not bollfot, which is unused, nor handboll


@needs_hunspell
@pytest.mark.usefixtures("no_grammar")
def test_an_inner_spelling_reaches_neither_the_list_nor_its_compounds_nor_its_families(built, tmp_path):
    files = dictionary("hĳ ĳs/C beer/C tĳd/S")
    files["index.aff"] += "COMPOUNDMIN 1\nICONV 1\nICONV ij ĳ\nOCONV 1\nOCONV ĳ ij\n"
    listed = built("nl", HUNSPELL + "[compounds]\nmin_zipf = 2\nmin_part = 3", files)
    assert marked(listed) == "beer hij ijs ijsbeer tijd tijds"
    assert list(read_families(tmp_path / "nl" / "families.xz").holding("TIJDS")) == [["TIJD", "TIJDS"]]


def test_words_lost_to_the_alphabet_are_warned_of(built, caplog):
    assert marked(built("es", HUNSPELL, dictionary("casa þorn"))) == "casa"
    assert "lacks (þ): 1, such as þorn" in caplog.text


def test_a_missing_hunspell_is_named_with_the_way_to_get_it(built, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(BuildError, match=r"\[compounds\].*`apt install hunspell`"):
        built("sv", HUNSPELL + "[compounds]\nmin_zipf = 3\nmin_part = 3", dictionary("fot"))


@pytest.mark.parametrize(
    ("recipe", "message"),
    [
        ("[hunspell", "not valid TOML"),
        ('[hunspell]\npackage = "simple"', "Did you mean 'sample'"),
        (HUNSPELL + "flags = []", "hunspell.flags"),
        (HUNSPELL + 'stems = "index.dic"', "Did you mean 'package/index.dic'"),
        (HUNSPELL + "[[drop]]\npatterns = ['(']", "no regular expression"),
        ("[compounds]\nmin_zipf = 3\nmin_part = 3", "need a dictionary"),
        ("", "gives no words"),
    ],
)
def test_a_faulty_recipe_is_explained_and_writes_nothing(built, tmp_path, recipe, message):
    with pytest.raises(PuzzlesError, match=message):
        built("es", recipe, dictionary("casa"))
    assert not list((tmp_path / "es").glob("*.xz"))


def test_a_download_with_another_hash_is_refused(tmp_path, monkeypatch):
    npm = tmp_path / "npm"
    npm.write_text("#!/bin/sh\necho changed > dictionary-es.tgz\n")
    npm.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    (tmp_path / "es").mkdir()
    for name in RECIPE_FILE, "language.toml":
        shutil.copy(DATA / "es" / name, tmp_path / "es")
    with pytest.raises(BuildError, match="but the recipe pins"):
        build(tmp_path / "es", tmp_path / "downloads")
    assert not list((tmp_path / "downloads").iterdir())

    recipe = tmp_path / "es" / RECIPE_FILE
    recipe.write_text(re.sub("sha256 = .*", "", recipe.read_text(encoding="utf-8")), encoding="utf-8")
    found = hashlib.sha256(b"changed\n").hexdigest()
    with pytest.raises(BuildError, match=f'(?s)not pinned yet.*sha256 = "{found}"'):
        build(tmp_path / "es", tmp_path / "downloads")


@pytest.mark.parametrize("path", sorted(DATA.glob(f"*/{RECIPE_FILE}")), ids=lambda path: path.parent.name)
def test_the_credits_name_every_pinned_package(path):
    credit = (path.parent / "CREDITS.md").read_text(encoding="utf-8")
    for package in read_recipe(path.parent).packages:
        assert f"`{package.name}` {package.version}" in credit

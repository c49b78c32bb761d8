"""`puzzles language`, on a small Dutch made here, which gets no help from the built-in one."""

import hashlib
import io
import shutil
import tarfile
from collections import Counter
from functools import cache

import pytest

from puzzles.cli import run
from puzzles.games.boggle.stock import stock_of
from puzzles.language_builder import blocklists, fitness, suspects
from puzzles.language_builder.translation import Gaps, gaps_in
from puzzles.words import rarity
from puzzles.words.cache import lexicon_digest
from puzzles.words.language import DATA, read_language

LANGUAGE = 'name = "Nederlands"\nletters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"\ndigraphs = ["IJ"]\n'
AFFIXES = "SET UTF-8\nNOSUGGEST !\nOCONV 1\nOCONV ĳ ij\nSFX S Y 2\nSFX S 0 en .\nSFX S 0 je .\n"
STEMS = "hĳ ĳs huis tafel hendrik tiffany und nov dat dát/! slet/! moord/S zaak moordzaak shit"
FRUIT = "appel peer kers pruim banaan druif meloen perzik citroen aardbei framboos mango kiwi ananas"

zipfs_once, lemmas_once = cache(rarity.corpus_zipfs), cache(rarity.lemma_table)


@pytest.fixture
def folder(tmp_path, monkeypatch, no_grammar):
    """Ready to build: its one package is in the cache."""
    for module in rarity, suspects:
        monkeypatch.setattr(module, "corpus_zipfs", zipfs_once)
        monkeypatch.setattr(module, "lemma_table", lemmas_once)
    for tier in blocklists.TIERS:
        (tmp_path / "built-in" / "en").mkdir(parents=True, exist_ok=True)
        shutil.copy(DATA / "en" / f"{tier}.txt", tmp_path / "built-in" / "en")
    monkeypatch.setattr(blocklists, "DATA", tmp_path / "built-in")
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w") as tar:
        for name, text in ("index.aff", AFFIXES), ("index.dic", "\n".join(["9", *STEMS.split()])):
            member = tarfile.TarInfo(f"package/{name}")
            member.size = len(text.encode())
            tar.addfile(member, io.BytesIO(text.encode()))
    sha256 = hashlib.sha256(archive.getvalue()).hexdigest()
    (tmp_path / "cache" / "sources").mkdir(parents=True)
    (tmp_path / "cache" / "sources" / sha256).write_bytes(archive.getvalue())
    folder = tmp_path / "languages" / "nl"
    folder.mkdir(parents=True)
    package = f'[[packages]]\nclient = "npm"\nname = "sample"\nversion = "1"\nsha256 = "{sha256}"\n'
    write(folder / "sources.toml", package + '[hunspell]\npackage = "sample"\n')
    write(folder / "language.toml", LANGUAGE)
    write(folder / "banned.txt", "")
    write(folder / "sensitive.txt", "")
    write(tmp_path / "puzzles.toml", 'language_folder = "languages"\n')
    monkeypatch.setenv("PUZZLES_CACHE", str(tmp_path / "cache"))
    monkeypatch.chdir(tmp_path)
    lexicon_digest.cache_clear()
    return folder


@pytest.fixture
def language(folder, capsys):
    def language(line):
        lexicon_digest.cache_clear()  # as in a new process
        status = run(["language", *line.split()])
        return status, "".join(capsys.readouterr())

    return language


def write(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")


def paragraph(output, start):
    """The words of the findings that start so."""
    return {word for part in output.split("\n\n") if part.startswith(start) for word in part.split()}


def test_a_fresh_build_is_unfit_in_every_way_and_each_remedy_works(language, folder):
    status, output = language("build nl")
    assert (status, "nl: 17 spellings" in output) == (0, True)
    status, output = language("check nl --all")
    assert status == 1
    assert "hendrik" in paragraph(output, "unfit: names")
    suspected = paragraph(output, "unfit: names") | paragraph(output, "unfit: junk")
    assert suspected & {"tiffany", "und", "nov", "hij", "ijs", "huis", "tafel"} == {"tiffany", "und", "nov"}
    assert paragraph(output, "unfit: missing") & {"supermarkt", "hoofdstad", "hij"} == {
        "supermarkt",
        "hoofdstad",
    }
    for problem in (
        "words: too few",
        "blocklist: banned.txt is thin",
        "themes: there are none",
        "strings: some",
    ):
        assert f"unfit: {problem}" in output

    write(folder / "exceptions" / "unfeature.txt", "hendrik tiffany und nov")
    write(folder / "reviewed.txt", "shit supermarkt")
    language("build nl")
    output = language("check nl --all")[1]
    assert "unfit: names" not in output
    assert "unfit: junk" not in output
    assert paragraph(output, "unfit: missing") & {"supermarkt", "hoofdstad"} == {"hoofdstad"}


def test_a_finished_language_passes_until_it_loses_one_essential_word(language, folder, monkeypatch):
    monkeypatch.setattr(fitness, "FEWEST_THEMES", 1)
    monkeypatch.setattr(fitness, "FEWEST_FEATURED", 1000)
    monkeypatch.setattr(fitness, "FEWEST_BLOCKED", {"banned": 1, "sensitive": 1})
    common = [
        word for word, zipf in zipfs_once("nl").items() if zipf >= 3.5 and word.isascii() and word.isalpha()
    ]
    write(folder / "words.txt", "\n".join([*common, *FRUIT.split(), "fruitschaal"]))
    write(folder / "reviewed.txt", " ".join(set(common) - {"hij"}))
    write(folder / "banned.txt", "shit")
    write(folder / "sensitive.txt", "porno")
    theme = f'[fruit]\nclue = "Zoet"\nspangrams = ["fruitschaal"]\nwords = {FRUIT.split()}\n'
    write(folder / "themes" / "eten.toml", theme)
    for path in (DATA / "de" / "strings").glob("*.toml"):  # any translation will do
        write(folder / "strings" / path.name, path.read_text(encoding="utf-8"))
    status, output = language("check nl")
    assert (status, output.splitlines()[-1]) == (0, "nl: nothing unfit found"), output
    write(folder / "words.txt", (folder / "words.txt").read_text().replace("\nhij\n", "\n"))
    status, output = language("check nl")
    assert (status, "hij" in paragraph(output, "unfit: missing")) == (1, True)


def test_a_broken_file_is_a_finding_and_the_other_checks_go_on(language, folder):
    write(folder / "themes" / "eten.toml", "[fruit")
    status, output = language("check nl")
    assert status == 1
    assert all(text in output for text in ("has no word list", "eten.toml", "unfit: strings"))


def test_the_lemmas_to_read_come_commonest_first_and_without_the_judged_or_blocked(language, folder):
    write(folder / "words.txt", "tafel tafels huis huizen moord fiets stoel qxzzy")
    write(folder / "sensitive.txt", "moord")
    write(folder / "verdicts" / "known.txt", "fiets")
    write(folder / "verdicts" / "unknown.txt", "stoel")
    assert language("lemmas nl") == (0, "# Lemmas without a verdict: 2.\nhuis\ntafel\n")


def test_candidates_for_the_blocklists_come_from_three_places(language, folder):
    language("build nl")
    write(folder / "sensitive.txt", "moord")
    write(folder / "reviewed.txt", "huren")
    output = language("blocklist nl")[1]
    assert "slet" in paragraph(output, "# The dictionary")
    assert "shit" in paragraph(output, "# These are banned")
    assert "moordzaak" in paragraph(output, "# These start")
    assert not {"dát", "moord", "huren"} & set(output.split())


def test_forms_are_added_once_and_only_when_asked_and_never_those_of_a_harmless_word(language, folder):
    write(folder / "words.txt", "neger negers negeren negeert klootzak klootzakken klootzakje")
    write(folder / "reviewed.txt", "klootzakje")
    write(folder / "banned.txt", before := "# Ours\nklootzak # an insult\n\nneger\n")
    assert "negeert" in language("expand nl")[1].partition("left out")[2]
    assert (folder / "banned.txt").read_text() == before
    assert "banned.txt: forms added: 2" in language("expand nl --write")[1]
    assert "banned.txt: forms added: 0" in language("expand nl --write")[1]
    assert (
        folder / "banned.txt"
    ).read_text() == "# Ours\nklootzak klootzakken  # an insult\n\nneger negers\n"


def test_copied_strings_count_as_english_and_faulty_ones_are_named(language, folder):
    own = 'titel = "Spoor"\non_paper = "Zoek {aantal} woorden"\nwords = { one = "{count} woord" }\n'
    write(folder / "strings" / "boggle.toml", own)
    assert language("strings nl")[0] == 0
    gaps = gaps_in(read_language(folder))
    assert "site.toml: privacy" in gaps.english
    assert {key.partition(":")[0] for key in gaps.missing} == {"boggle.toml"}
    assert sorted(gaps.broken) == ["boggle.toml: on_paper", "boggle.toml: words"]
    assert gaps.unknown == ["boggle.toml: titel"]


@pytest.mark.parametrize("path", sorted(DATA.glob("*/language.toml")), ids=lambda path: path.parent.name)
def test_the_built_in_translations_have_no_gaps(path):
    assert gaps_in(read_language(path.parent)) == Gaps([], [], [], [])


@pytest.mark.parametrize(
    ("line", "message"),
    [("build sv", "built in"), ("expand sv --write", "built in"), ("check xx", "its own folder in")],
)
def test_a_language_that_is_not_the_publishers_own_is_refused(language, line, message):
    status, output = language(line)
    assert (status, message in output) == (2, True)


def test_a_build_does_not_stand_a_second_list_beside_a_plain_one(language, folder):
    write(folder / "words.txt", "huis")
    assert "exceptions/add.txt" in language("build nl")[1]
    assert not (folder / "words.xz").exists()


def test_boggle_deals_i_and_j_beside_ij(folder):
    write(folder / "words.txt", "hij ijs tijd fiets vis kip jas")
    stock = stock_of(fitness.read_vocabulary(read_language(folder)), 3)
    dealt = Counter(stock.tiles[tile] for tile in stock.bag.tolist())
    assert dealt["I"] == dealt["IJ"] > dealt["J"] > dealt["Q"] == 1

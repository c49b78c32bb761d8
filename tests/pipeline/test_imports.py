import datetime as dt
import io
import re
from pathlib import Path

import numpy as np
import pytest

from puzzles.editorial.review import ChangedError
from puzzles.errors import InputError
from puzzles.games.making import Recipe, make
from puzzles.importing import corpus, themes
from puzzles.importing.lists import export_list, preview_list
from puzzles.importing.preview import Source
from puzzles.importing.readers.corpusfile import CorpusReader
from puzzles.importing.readers.spelled_dates import SpelledDates
from puzzles.pipeline import batches
from puzzles.pipeline.runs import run_nightly
from puzzles.words.vocabulary import load_vocabulary
from tests.sites import MONDAY, stored_documents
from tests.spreadsheets import WAYS_TO_SAVE, as_text, as_workbook

POOL = "latte, mocha, espresso, barista, beans, grinder, foam, roast, filter, crème, decaf, muffin, brew"
FILES = {
    "themes": [
        ["clue", "spangrams", "words", "first day", "last day"],
        ["Café; society", "coffee shop, coffee break", POOL, "29 Dec", "01-02"],
        ['=1+1, "said" the sum', "coffee shop", POOL, "", ""],
    ],
    "words": [["word", "standing"], ["yeet", "Required"], ["thee", "bonus"], ["-café noir", ""]],
    "bans": [["word", "until"], ["café", "2027-03-14"], ["New York", ""], ["word", "2020-01-01"]],
}
POOL_CELL = f'"{POOL}"'


@pytest.fixture
def site(new_site):
    return new_site()


def preview(site, kind, content, name="file.csv", **options):
    data = content.encode() if isinstance(content, str) else content
    return preview_list(site, kind, Source(data, name, "en"), **options)


def save(site, kind, content, **options):
    preview(site, kind, content, **options).save(site, site.actor("editor"))


def preview_corpus(site, data):
    return corpus.preview_corpus(
        site, "en", corpus.count_corpus([(io.BytesIO(data), "ours.csv")], "en", CorpusReader())
    )


def featured_reversed(keep=lambda word: True):
    """Counts by which the shipped list's rarest featured word is the commonest."""
    shipped = load_vocabulary("en")
    featured = np.flatnonzero(shipped.featured)
    words = filter(keep, map(shipped.lexicon.word, featured[np.argsort(shipped.lexicon.rank[featured])]))
    return as_text([["word", "count"], *([word, 1000 + n] for n, word in enumerate(words))])


@pytest.mark.parametrize("kind", FILES)
def test_a_list_gives_the_same_preview_however_it_was_saved(site, kind):
    clean = preview(site, kind, as_text(FILES[kind])).entries
    assert len(clean) == len(FILES[kind]) - 1
    for way, saved in WAYS_TO_SAVE.items():
        assert preview(site, kind, saved(FILES[kind])).entries == clean, way


def test_an_export_has_no_formula_and_imports_again_to_the_same_data(new_site, database_url, tmp_path):
    first, second = new_site(database_url=database_url), new_site(tmp_path / "second")
    for kind, rows in FILES.items():
        assert preview(first, kind, export_list(first, kind, "en")).entries == []
        save(first, kind, as_text(rows))
        exported = export_list(first, kind, "en")
        assert preview(first, kind, exported).changes == []
        save(second, kind, exported)
    ours, theirs = first.newsroom("en"), second.newsroom("en")
    assert ours.amendments(MONDAY).model_dump() == {
        "banned": ("CAFE", "NEWYORK"),
        "required": ("YEET",),
        "bonus": ("CAFENOIR", "THEE"),
        "added": ("-café noir", "yeet"),
    }
    assert theirs.amendments(dt.date.min) == ours.amendments(dt.date.min)
    assert theirs.themes == ours.themes
    assert ours.themes["cafe-society"].season == ("12-29", "01-02")
    assert b"\"'=1+1, " in export_list(first, "themes", "en")
    assert b"\n'-caf" in export_list(first, "words", "en")


def test_the_manuals_examples_import(site):
    manual = (Path(__file__).parents[2] / "docs/files.md").read_text(encoding="utf-8")
    examples = zip(
        ("themes", "themes", "words", "bans"),
        re.findall(r"(?s)```(?:csv|text)\n(.*?)```", manual.partition("## Themes")[2]),
        strict=True,
    )
    assert [len(preview(site, kind, text).changes) for kind, text in examples] == [1, 1, 2, 2]


def test_every_shipped_theme_comes_back_unchanged(site):
    again = preview(site, "themes", export_list(site, "themes", "en", shipped=True))
    assert (len(again.entries), again.changes) == (len(site.newsroom("en").themes), [])


@pytest.mark.parametrize(
    "text",
    [
        f"Clue: Hot stuff\nSpangram: coffee shop\nWords: {POOL}",
        "Our themes\n\nTHEME: Hot stuff\nSpangram: coffee shop\nWords:\n- " + POOL.replace(", ", "\n- "),
        f"theme,spangram,words\nHot stuff,coffee shop,{POOL}",
        "clue;spangram;word\nHot stuff;coffee shop;" + POOL.replace(", ", "\n;;"),
        "clue;spangram;word\nHot stuff;coffee shop;" + POOL.replace(", ", "\nhot stuff;coffee shop;"),
        f"clue,spangram,{','.join(f'Word {n}' for n in range(20))}\nHot stuff,coffee shop,{POOL}",
    ],
    ids=["labels", "bullets", "running on", "merged cells", "a row a word", "a column a word"],
)
def test_a_theme_may_be_laid_out_in_several_ways(site, text):
    [entry] = preview(site, "themes", text, "file.txt").entries
    assert entry == ("hot-stuff", f"“Hot stuff” Spangrams: coffee shop. Words: {POOL}.", None)


def test_a_theme_replaces_a_shipped_one_by_its_id_but_not_by_its_clue(site):
    shipped = next(iter(site.newsroom("en").themes.values()))
    rows = [["id", "clue", "spangram", "words"], ["", shipped.clue, "coffee shop", POOL]]
    assert [entry.effect for entry in preview(site, "themes", as_text(rows)).entries] == ["new"]
    rows[1][0] = shipped.id.upper()
    assert preview(site, "themes", as_text(rows)).warnings == [
        f"{shipped.id}: It takes the place of a shipped theme."
    ]


def test_a_word_with_no_standing_is_added_if_new_and_otherwise_left_alone(site):
    blocked = min(word for word in load_vocabulary("en").blocklist.banned if len(word) > 3)
    seen = preview(site, "words", f"house\nyeet\n{blocked}", "file.txt")
    assert seen.warnings == [f"On the shipped blocklist, and left out: {blocked}."]
    seen.save(site, site.actor())
    vocabulary = site.newsroom("en").vocabulary(MONDAY)
    assert (vocabulary.features("HOUSE"), vocabulary.accepts("YEET")) == (True, True)
    save(site, "words", "house", standing="bonus")
    assert not site.newsroom("en").vocabulary(MONDAY).features("HOUSE")


@pytest.mark.parametrize(
    "text",
    [
        *("2027-03-14", "2027/3/14", "20270314", "2027-03-14 00:00:00", "14/03/2027", "3/14/27", "14.3.2027"),
        *("14 Mar 2027", "14-Mar-27", "Sunday, March 14th, 2027", "14. März 2027", "46460"),
    ],
)
def test_a_date_may_be_spelled_in_other_ways(text):
    assert SpelledDates([text], "de").date(text) == dt.date(2027, 3, 14)


@pytest.mark.parametrize("text", ["5 6 2027", "Mon 02/03/2027", "tomorrow", "in 3 days", "Monday", "Mar-45"])
def test_a_date_that_leaves_something_open_is_not_completed(text):
    with pytest.raises(InputError, match="cannot read the date"):
        SpelledDates([text], "en").date(text)


def test_a_short_year_is_in_this_century_and_a_leap_day_needs_no_year():
    dates = SpelledDates([], "xx")
    assert (dates.date("31 Dec 99"), dates.month_day("29 Feb")) == (dt.date(2099, 12, 31), "02-29")


@pytest.mark.parametrize("word", ["niño", "canción", "señor"])
@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("words", "{}"),
        ("bans", "storm\n{}"),
        ("themes", f"Clue: Hot\nSpangram: coffee shop\nWords: {POOL}, {{}}"),
    ],
    ids=["words", "bans", "themes"],
)
def test_a_mac_roman_list_is_refused_until_its_encoding_is_named(site, kind, text, word):
    data = text.replace("crème", "cream").format(word).encode("mac-roman")
    with pytest.raises(InputError, match=f"{word.encode('mac-roman').decode('cp1252')}.*--encoding"):
        preview(site, kind, data, "file.txt")
    assert word in repr(preview_list(site, kind, Source(data, "file.txt", "en", "mac-roman")).entries)


def test_a_clue_may_have_a_dash_but_no_misread_accent(site):
    text = f"Clue: Café—or tea\nSpangram: coffee shop\nWords: {POOL.replace('crème', 'cream')}"
    assert preview(site, "themes", text.encode("cp1252")).changes
    with pytest.raises(InputError, match=r"row 1: 'CafŽ.*--encoding"):
        preview(site, "themes", text.encode("mac-roman"))


def test_the_preview_counts_a_corpus_s_spoiled_words(site):
    data = b"house " * 50_000 + "café naïve".encode("cp1252")
    counted = corpus.count_corpus([(io.BytesIO(data), "ours.txt")], "en", CorpusReader())
    assert "another encoding: 2." in corpus.preview_corpus(site, "en", counted).warnings[-1]


def test_one_date_settles_the_order_of_day_and_month_for_the_file(site):
    def ends(content):
        return [entry.after[-10:] for entry in preview(site, "bans", content).entries]

    assert ends("storm,02/03/2027\nflood,25/01/2027") == ["2027-03-02", "2027-01-25"]
    assert ends("storm,02/03/2027\nflood,01/25/2027") == ["2027-02-03", "2027-01-25"]
    assert ends(as_workbook([["word", "until"], ["storm", dt.date(2027, 3, 2)]])) == ["2027-03-02"]


@pytest.mark.parametrize(
    ("kind", "text", "message"),
    [
        ("bans", "word,until\nflood,\nstorm,02/03/2027", "row 3: '02/03/2027' may have the day or the month"),
        ("bans", "word,until\nstorm,2027-02-30", "row 2: there is no date"),
        ("bans", "word,until\nstorm,March 2027", "row 2: cannot read the date"),
        ("bans", "word,until\nstorm,14 March", "row 2: the date '14 March' has no year"),
        ("bans", "word,until\nstorm,2027-03-14\nSTORM,", "row 3: 'STORM' is in row 2 too"),
        ("bans", "word,until\n,2027-03-14", "row 2: the word is missing"),
        ("bans", "storm\nox", "row 2: 'ox' must have 3 to 40 letters"),
        ("bans", "storm\n" * 50_001, "limit of 50,000 rows"),
        ("bans", "", "is empty"),
        ("words", "word,standing\nyeet,requird", "row 2: unknown standing .* Did you mean 'required'"),
        ("themes", "latte\nmocha", "no header row with `clue` and `words`"),
        ("themes", f"clue,words\nHot,{POOL_CELL}\n,{POOL_CELL}", "row 3: the clue is missing"),
        ("themes", "clue,word\nHot,latte\n,m0cha", "row 3: 'm0cha' has '0'"),
        ("themes", "clue,words\nHot,latte", "row 2: no game can use the theme 'Hot'"),
        ("themes", "id,clue,words\na,Hot,tea\na,Cold,ice", "row 3: the theme of row 2 already has the clue"),
        ("themes", "clue,words,season\nHot,tea,1 Dec", "row 2: a season needs a first and a last day"),
        ("themes", "Clue: Hot\ncoffee shop\nWords: tea", "row 2: 'coffee shop' has no label"),
    ],
    ids=lambda value: value[:24],
)
def test_a_faulty_list_is_refused_with_its_row_and_cause(site, kind, text, message):
    with pytest.raises(InputError, match=message):
        preview(site, kind, text)


def test_an_import_that_fails_half_way_saves_nothing(new_site, database_url, monkeypatch):
    site, save_theme = new_site(database_url=database_url), themes.save_theme

    def save_only_the_first(session, language, theme, actor):
        if theme.id != "cafe-society":
            raise ConnectionError
        save_theme(session, language, theme, actor)

    monkeypatch.setattr(themes, "save_theme", save_only_the_first)
    with pytest.raises(ConnectionError):
        save(site, "themes", as_text(FILES["themes"]))
    assert site.newsroom("en").own_themes == []


def test_a_preview_that_someone_elses_change_has_overtaken_is_not_saved(site):
    seen = preview(site, "bans", "storm,2027-03-14").fingerprint
    save(site, "bans", "storm")
    with pytest.raises(ChangedError):
        preview(site, "bans", "storm,2027-03-14").save(site, site.actor(), seen)
    assert site.newsroom("en").banned(dt.date.max) == {"STORM"}


def test_a_corpus_decides_rarity_until_it_is_removed_and_leaves_stored_puzzles_alone(new_site, database_url):
    site, shipped = new_site(database_url=database_url, days_ahead=0), load_vocabulary("en")
    run_nightly(site)
    stored = stored_documents(site)
    save(site, "words", "yeet", standing="required")
    ruled = site.newsroom("en").vocabulary(MONDAY).digest
    preview_corpus(site, b"word,count\nwalruses,900\nthe,2\nxyzzy,98").save(site, site.actor())
    own = site.newsroom("en").vocabulary(MONDAY)
    assert [own.features(word) for word in ("WALRUSES", "YEET", "THE", "HOUSE")] == [True, True, False, False]
    assert own.rarity("WALRUSES") < own.rarity("THE") < own.rarity("HOUSE")
    assert own.digest not in (ruled, shipped.digest)
    assert preview_corpus(site, export_list(site, "corpus", "en")).changes == []

    preview_corpus(site, b"word,count\nwalruses,901\nthe,2").save(site, site.actor())
    assert site.newsroom("en").vocabulary(MONDAY).digest != own.digest
    with site.store.writing() as session:
        corpus.remove_corpus(session, "en", site.actor())
    assert site.newsroom("en").vocabulary(MONDAY).digest == ruled
    assert stored_documents(site) == stored


def test_a_worker_process_makes_the_same_puzzle_from_a_recipe_with_a_corpus(new_site, monkeypatch):
    site = new_site(games="wordsearch")
    seen = preview_corpus(site, featured_reversed(lambda word: "E" not in word[1:3]))
    assert seen.warnings == []
    seen.save(site, site.actor())
    options, amendments = (
        site.settings.series("en", "wordsearch").options,
        site.newsroom("en").amendments(MONDAY),
    )
    recipe = Recipe("wordsearch", "en", "hard", 1, options, None, amendments)
    monkeypatch.setattr(batches, "PUZZLES_WORTH_A_PROCESS", 1)
    [[(_, made)]] = batches.on_processes(2)([[batches.Job(1, 0, recipe)]], 2)
    assert made == make(recipe)
    assert made.inputs.words == site.newsroom("en").vocabulary(MONDAY).digest
    assert not any("E" in answer.word[1:3] for answer in made.evidence.required)


def test_the_preview_warns_of_a_corpus_that_is_small_or_partial_or_fails_a_game(new_site):
    site = new_site(games="lexagons")
    assert "too small: it leaves 1 featured" in preview_corpus(site, b"word,count\nhouse,9").warnings[0]
    [partial] = preview_corpus(site, featured_reversed(lambda word: word[0] != "B")).warnings
    assert partial.startswith("No featured word starts with B.")
    [failing] = preview_corpus(site, featured_reversed(lambda word: len(word) < 9)).warnings
    assert "lexagons made no hard puzzle" in failing


def skipping(site, kind, text):
    return preview_list(site, kind, Source(text.encode(), "file.csv", "en", skip_bad=True))


def test_bad_rows_are_all_listed_and_the_good_ones_saved(site):
    text = "\n".join(["storm", *(f"g{n}me" for n in range(9)), "flood"])
    with pytest.raises(InputError, match="row 2"):
        preview(site, "bans", text)
    seen = skipping(site, "bans", text)
    assert [fault.split(":")[0] for fault in seen.skipped] == [f"row {n}" for n in range(2, 11)]
    assert seen.summary == "2 new, 0 changed, 0 unchanged, 9 skipped"
    seen.save(site, site.actor("editor"))
    assert {rule.word for rule in site.newsroom("en").rules} == {"STORM", "FLOOD"}
    words = skipping(site, "words", "word,standing\nyeet,sometimes\nthee,bonus\nrizz,bonus,stray")
    assert ([entry.name for entry in words.entries], len(words.skipped)) == (["thee"], 2)


def test_a_skipped_row_costs_its_theme_or_its_one_word(site):
    rows = [
        f"Good,coffee shop,{POOL_CELL}",
        f'Misspelt,coffee shop,"{POOL}, t3a"',
        'Thin,coffee shop,"tea, milk"',
        f"Long,coffee shop,{POOL_CELL}",
        ",,t3a",
        ",,chai",
    ]
    seen = skipping(site, "themes", "\n".join(["clue,spangrams,words", *rows]))
    assert [fault.split(":")[0] for fault in seen.skipped] == ["row 3", "row 4", "row 6"]
    seen.save(site, site.actor("editor"))
    saved = {theme.id: theme.words[-1].word for theme in site.newsroom("en").own_themes}
    assert saved == {"good": "BREW", "long": "CHAI"}


def test_a_corpus_may_skip_bad_rows_too():
    files = [(io.BytesIO(b"word,count\nhouse,5\nshell,many\nemu,3"), "ours.csv")]
    counted = corpus.count_corpus(files, "en", CorpusReader(), skip_bad=True)
    assert counted.corpus.counts() == (8, {"EMU": 3, "HOUSE": 5})
    assert counted.skipped == ("ours.csv, row 3: the count 'many' is not a whole number of times",)


def test_a_file_shortens_no_ban_unasked_even_one_made_since_its_preview(site):
    def ends():
        return {rule.word: rule.until for rule in site.newsroom("en").rules}

    save(site, "bans", "storm")
    seen = preview(site, "bans", dated := "word,until\nstorm,2040-01-01\nflood,2040-01-01")
    assert "kept so unless you ask to shorten bans (--shorten): storm" in seen.warnings[0]
    save(site, "bans", "flood")
    seen.save(site, site.actor("editor"))
    assert ends() == {"STORM": None, "FLOOD": None}
    save(site, "bans", dated, shorten=True)
    assert set(ends().values()) == {dt.date(2040, 1, 1)}


def test_bans_that_would_starve_a_game_are_warned_of(new_site):
    site, english = new_site(games=["boggle"]), load_vocabulary("en")
    featured = english.lexicon.words(np.flatnonzero(english.featured))
    short, long = ([word for word in featured if len(word) in lengths] for lengths in ((3, 4), (16,)))
    assert "would starve boggle" in preview(site, "bans", "\n".join(short)).warnings[-1]
    assert len(long) > 20
    assert preview(site, "bans", "\n".join(long)).warnings == []


def test_spanish_headings_give_spangrams_and_a_season(site):
    seen = preview(
        site, "themes", f"Pista;Spangramas;Palabras;desde;hasta\nCafé;coffee shop;{POOL};1 Dec;24 Dec"
    )
    assert re.search("Spangrams: coffee shop.*Season: 1 Dec to 24 Dec", seen.entries[0].after)


def test_a_rewritten_theme_keeps_its_childrens_words(site):
    old = next(theme for theme in site.newsroom("en").themes.values() if theme.children and not theme.season)
    spangrams, words = (",".join(word.display for word in part) for part in (old.spangrams, old.words))
    save(site, "themes", f"id;clue;spangrams;words\n{old.id};A new clue;{spangrams};{words}")
    assert site.newsroom("en").themes[old.id].children == old.children


@pytest.mark.soak
def test_an_export_of_5000_themes_imports_again(site):
    save(
        site,
        "themes",
        "\n".join(["clue,spangrams,words", *(f"Cup {n},coffee shop,{POOL_CELL}" for n in range(5000))]),
    )
    assert preview(site, "themes", export_list(site, "themes", "en")).summary.endswith("5,000 unchanged")

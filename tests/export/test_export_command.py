import os
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pypdfium2 as pdfium
import pytest

from puzzles.cli import run
from puzzles.editorial import review, words
from puzzles.pipeline.context import Pipeline
from puzzles.pipeline.runs import run_nightly
from puzzles.settings.load import load_settings
from puzzles.store.slots import find_slot, newest_revision
from tests.sites import Clock, bucket_files, decide, key, open_site, published

pytestmark = pytest.mark.xdist_group("export")

MONDAY, TUESDAY = "--date 2027-01-04", "--date 2027-01-05"


@pytest.fixture(scope="module")
def stocked(tmp_path_factory):
    home = tmp_path_factory.mktemp("stocked")
    with open_site(home, games="strands,wordsearch", days_ahead=1) as site:
        run_nightly(site)
    return home


@pytest.fixture
def site(stocked, new_site, tmp_path, monkeypatch):
    """Monday's strands and word search are published, and Tuesday's are drafts."""
    monkeypatch.chdir(tmp_path)
    Path("puzzles.toml").write_text('languages = ["en"]\ngames = ["strands", "wordsearch", "hex"]\n')
    return new_site(shutil.copytree(stocked, tmp_path / ".puzzles"))


@pytest.fixture
def export(site, capsys):
    def export(line):
        capsys.readouterr()
        status = run(["export", *line.split()])
        out, err = capsys.readouterr()
        return status, out.split(), err

    return export


def page_texts(name):
    return [page.get_textpage().get_text_range() for page in pdfium.PdfDocument(name)]


def test_an_approved_future_puzzle_is_written_locally_and_the_bucket_is_untouched(site, export):
    before = bucket_files(site)
    decide(site, review.approve, key(1))
    assert export(f"strands --lang en {TUESDAY} --format pdf") == (0, ["2027-01-05-en-strands.pdf"], "")
    assert "Tuesday, January 5, 2027" in page_texts("2027-01-05-en-strands.pdf")[0]
    assert bucket_files(site) == before


def test_with_no_game_named_those_with_no_print_form_are_skipped(export):
    status, files, err = export(f"{MONDAY} --format svg --out week/one")
    assert (status, err) == (0, "Skipped, with no print form: hex.\n")
    names = ["strands", "strands-answers", "wordsearch", "wordsearch-answers"]
    assert files == [f"week/one/2027-01-04-en-{name}.svg" for name in names]
    assert set(map(Path, files)) == set(Path("week/one").iterdir())


def test_one_pdf_holds_all_the_puzzles_and_then_all_the_answers(export):
    assert export(f"{MONDAY} --out all.pdf")[:2] == (0, ["all.pdf"])
    assert [": answers" in text for text in page_texts("all.pdf")] == [False, False, True, True]


def test_a_draft_does_not_hold_back_the_other_days(export):
    status, files, err = export(f"strands {MONDAY} --days 2 --format ipuz")
    assert (status, files) == (1, ["2027-01-04-en-strands.ipuz"])
    assert "strands en 2027-01-05 is a draft" in err
    assert "1 of 2 puzzles refused" in err


def test_a_correction_goes_to_print_with_its_note_even_before_it_is_released(site, export):
    with site.store.writing() as session:
        slot = review.claim(session, key(), None)
        content = newest_revision(session, slot).content()
        content = content.model_copy(update={"puzzle": content.puzzle | {"theme": "A better clue"}})
        review.correct(session, slot, content, site.actor("editor"), "The clue misled.")
    for live in 1, 2:
        assert published(site, key())["revision"] == live
        assert export(f"strands {MONDAY} --out s.pdf")[0] == 0
        for text in page_texts("s.pdf"):
            assert "A better clue" in text
            assert "Correction: The clue misled." in text
        run_nightly(site)


@pytest.mark.parametrize(
    ("decision", "offset", "reason"),
    [
        (review.withdraw, 0, "is withdrawn"),
        (review.withdraw, 1, "is withdrawn"),
        (review.reject, 1, "new draft"),
    ],
)
def test_a_withdrawn_or_rejected_puzzle_is_refused(site, export, decision, offset, reason):
    decide(site, decision, key(offset))
    status, files, err = export(f"strands --date {key(offset).date}")
    assert (status, files) == (2, [])
    assert reason in err


def test_a_puzzle_that_shows_a_word_banned_since_is_refused(site, export):
    word = published(site, key())["puzzle"]["words"][0]["word"]
    with site.store.writing() as session:
        words.ban(session, "en", [words.typed_word("en", word)], None, site.actor("editor"))
    status, files, err = export(f"strands {MONDAY}")
    assert (status, files) == (2, [])
    assert "banned" in err
    assert word in err


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        (f"hex {MONDAY}", "hex has no print form. Choose from strands, wordsearch, boggle"),
        (f"strnds {MONDAY}", "Did you mean 'strands'?"),
        (f"--lang sv {MONDAY}", "no game in sv"),
        (f"strands {TUESDAY}", "is a draft"),
        ("strands --date 2030-01-01", "there is no puzzle"),
        ("strands --date 2030-01-01 --days 40 --out all.pdf", "40 of 40 puzzles refused"),
        (f"strands {MONDAY} --days 0", "from 1 to 4,000"),
        (f"strands {MONDAY} --format gif", "pdf"),
        (f"strands {MONDAY} --format png --dpi 601", "from 72 to 600"),
        (f"strands {MONDAY} --size a9", "give a4, letter or a column's width"),
        (f"strands {MONDAY} --size 90x90mm", "a height is for --page"),
        (f"--page {MONDAY} --size big", "give a width and a height"),
        (f"--page {MONDAY} --size 260x9000mm", "from 40mm to 600mm"),
        (f"--page {MONDAY} --size 60x60mm", "too small to be read"),
        (f"--page {MONDAY} --format email", "choose pdf, svg or png"),
        (f"--page {MONDAY} --days 2 --format svg --out p.svg", "holds one page"),
        (f"--page {TUESDAY}", "2 of 2 puzzles refused"),
        (f"{MONDAY} --format email", "set site.url"),
        (f"{MONDAY} --format email --image-url pictures", "give a folder's address"),
        (f"{MONDAY} --image-url https://example.com/", "is for --format email"),
        (f"strands {MONDAY} --size 10mm", "from 40mm to 300mm"),
        (f"wordsearch {MONDAY} --size 40mm", "wordsearch en 2027-01-04: its letters would be too small"),
        (f"strands {MONDAY} --out s.svg", "make the two agree"),
        (f"{MONDAY} --format ipuz --out s.ipuz", "holds one puzzle"),
        (f"strands {MONDAY} --out puzzles.toml", "cannot write"),
        (f"strands {MONDAY} --out {'x' * 300}.pdf", "cannot write"),
        (f"strands {MONDAY} --out s3://bucket/print", "stay on this machine"),
        (f"strands {MONDAY} --out print/../.puzzles/site/print", "inside the published site"),
    ],
    ids=lambda value: value[:50],
)
def test_bad_input_is_refused_with_its_cause_and_nothing_is_written(export, line, reason):
    status, files, err = export(line)
    assert (status, files) == (2, [])
    assert reason in err.splitlines()[-1]
    assert {path.name for path in Path().iterdir()} == {".puzzles", "puzzles.toml"}


def approve_tuesday(site):
    for game in "strands", "wordsearch":
        decide(site, review.approve, key(1, game))


def puzzle_at(site, slot_key):
    with site.store.reading() as session:
        return newest_revision(session, find_slot(session, slot_key)).puzzle


def test_a_page_has_the_days_puzzles_and_the_solutions_of_the_day_before(site, export):
    approve_tuesday(site)
    status, files, err = export(f"--page {MONDAY} --days 2 --size 260x180")
    assert (status, files) == (0, ["2027-01-04-en-page.pdf", "2027-01-05-en-page.pdf"])
    assert "left out" not in err
    monday, tuesday = (" ".join(text.split()) for file in files for text in page_texts(file))
    key_words = [puzzle_at(site, key(n))["spangram"]["display"] + " (key word)" for n in (0, 1)]
    assert [word in tuesday for word in key_words] == [True, False]
    assert (monday.count(": answers"), tuesday.count(": answers")) == (0, 2)
    assert export(f"--page 260x180mm {MONDAY} --days 2 --out both.pdf")[:2] == (0, ["both.pdf"])
    assert page_texts("both.pdf") == [text for file in files for text in page_texts(file)]


@pytest.mark.parametrize("reason", ["withdrawn", "banned", "same grid"])
def test_a_previous_solution_that_may_not_be_printed_is_left_out(site, export, reason):
    approve_tuesday(site)
    monday, tuesday = (puzzle_at(site, key(n)) for n in (0, 1))
    with site.store.writing() as session:
        slot, editor = review.claim(session, key(), None), site.actor("editor")
        if reason == "withdrawn":
            review.withdraw(session, slot, editor)
        elif reason == "banned":
            words.ban(session, "en", [words.typed_word("en", monday["spangram"]["word"])], None, editor)
        else:
            content = newest_revision(session, slot).content().model_copy(update={"puzzle": tuesday})
            review.correct(session, slot, content, editor, "Replaced.")
    status, files, err = export(f"--page {TUESDAY}")
    assert (status, "left out: strands en 2027-01-04" in err, reason in err) == (0, True, True)
    [text] = page_texts(files[0])
    assert ("Common Thread: answers" in text, "Word Search: answers" in text) == (False, True)


def test_a_page_is_set_without_a_draft_and_the_status_says_so(site, export):
    decide(site, review.approve, key(1, "wordsearch"))
    status, files, err = export(f"--page {TUESDAY} --format svg")
    assert (status, files) == (1, ["2027-01-05-en-page.svg"])
    assert "strands en 2027-01-05 is a draft" in err
    labels = [part.get("aria-label") for part in ElementTree.parse(files[0]).getroot()]
    assert ("Common Thread" in labels, "Common Thread: answers" in labels) == (False, True)


@pytest.mark.parametrize("width", [320, 1280])
def test_an_email_shows_its_pictures_and_links_to_published_pages(site, export, browser, width):
    with Path("puzzles.toml").open("a") as settings:
        settings.write('site.url = "https://bugle.example/play"')
    status, files, err = export(f"{MONDAY} --format email --out mail/day.html")
    pictures = [f"mail/2027-01-04-en-{game}-board-r1.png" for game in ("strands", "wordsearch")]
    assert (status, files, "--image-url" in err) == (0, [*pictures, "mail/day.html"], True)
    with browser.new_page(viewport={"width": width, "height": 800}) as tab:
        tab.goto(Path(files[-1]).absolute().as_uri())
        sharp = tab.evaluate("[...document.images].map(image => image.naturalWidth >= 1.9 * image.width)")
        assert sharp == [True, True]
        assert tab.evaluate("document.documentElement.scrollWidth") <= width
        links = tab.evaluate("[...document.links].map(link => link.href)")
    pages = {link.removeprefix("https://bugle.example/play/") for link in links}
    assert len(pages) == 2
    assert pages <= bucket_files(site).keys()
    export(f"strands {MONDAY} --format email --image-url https://cdn.example/mail")
    block = Path("2027-01-04-en-strands.html").read_text()
    assert 'src="https://cdn.example/mail/2027-01-04-en-strands-board-r1.png"' in block


WEEKLY = """
languages = ["en"]
games = ["strands"]
days_ahead = 7
workers = 1
site.url = "https://bugle.example/"
game.strands = { candidates = 1, days_ahead = 0 }
[series.tough]
game = "wordsearch"
title = "Tough Search"
days = ["mon"]
first_number = 412
candidates = 1
"""


def test_a_weekly_series_prints_under_its_title_and_number_with_last_weeks_solution(
    tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    Path("puzzles.toml").write_text(WEEKLY)
    with Pipeline(load_settings(), Clock()) as weekly:
        run_nightly(weekly)
        decide(weekly, review.approve, key(7, "tough"))
    assert run(f"export tough {MONDAY} --days 8".split()) == 0
    assert capsys.readouterr().out.split() == ["2027-01-04-en-tough.pdf", "2027-01-11-en-tough.pdf"]
    for text in page_texts("2027-01-11-en-tough.pdf"):
        assert "Tough Search" in text
        assert "No. 413 · Monday, January 11, 2027" in text
    assert run(["export", "tough", "--page", "--date", "2027-01-11"]) == 0
    puzzle, solution = page_texts("2027-01-11-en-page.pdf")[0].split("Tough Search: answers")
    assert ("No. 413" in puzzle, "No. 412 · Monday, January 4, 2027" in solution) == (True, True)
    assert run(f"export tough {MONDAY} --format email".split()) == 0
    block = Path("2027-01-04-en-tough.html").read_text()
    for text in "Tough Search", "No. 412", "https://bugle.example/en/2027-01-04/tough/index.html":
        assert text in block
    assert run(f"export tough {TUESDAY}".split()) == 2
    assert "tough runs on mon" in capsys.readouterr().err


def test_the_solution_of_a_draft_is_left_out_and_no_older_one_takes_its_place(site, export):
    with open_site(site.settings.home, days_ahead=2) as later:
        run_nightly(later)
    decide(site, review.approve, key(2))
    status, files, err = export("strands --page --date 2027-01-06")
    assert (status, "left out: strands en 2027-01-05 is a draft" in err) == (0, True)
    assert ": answers" not in page_texts(files[0])[0]


FRESH_PROCESS = f"""
import sys, puzzles.cli, puzzles.pipeline.runs
assert not {{"reportlab", "fontTools", "pypdfium2"}} & sys.modules.keys()
for format in "pdf", "svg", "png", "ipuz":
    assert puzzles.cli.run(f"export {MONDAY} --format {{format}} --dpi 72 --out there".split()) == 0
"""


def test_another_process_loads_the_pdf_library_only_to_export_and_writes_the_same_bytes(export):
    for format in "pdf", "svg", "png", "ipuz":
        export(f"{MONDAY} --format {format} --dpi 72 --out here")
    environment = os.environ | {"TZ": "Asia/Tokyo", "PYTHONHASHSEED": "7"}
    subprocess.run([sys.executable, "-c", FRESH_PROCESS], env=environment, check=True)
    here, there = ({file.name: file.read_bytes() for file in Path(f).iterdir()} for f in ("here", "there"))
    assert len(here) == 12
    assert here == there

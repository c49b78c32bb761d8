"""What a page designer receives, read back with PDFium and a browser."""

import html
import json
import re
from ctypes import c_uint
from io import BytesIO
from xml.etree import ElementTree

import ipuz
import pypdfium2 as pdfium
import pytest
from PIL import Image, ImageChops, ImageFilter

from puzzles.errors import InputError
from puzzles.games.registry import GAME_IDS, load_part
from puzzles.library import generate
from puzzles.printing.blocks import LetterBlanks, Measure
from puzzles.printing.marks import MM
from puzzles.printing.paper import read_paper
from puzzles.printing.press import Press
from puzzles.printing.typeface import face, printable
from puzzles.rendering.pages import Pages
from puzzles.rendering.site_settings import SiteSettings
from puzzles.words.language import language_codes, load_language
from tests.samples import sample_document

pytestmark = pytest.mark.xdist_group("export")

GAMES = [game for game in GAME_IDS if load_part(game, "print_form")]
MARKUP = '<b>Œuvre</b> & "Straße" </svg> (Ñandú) \\ {title} Åsa'


def files_of(document, format="pdf", size="a4", **look):
    press = Press(SiteSettings(**look), format, read_paper(size))
    return press.files(press.proof(document))


def pages_of(document, size="a4", **look):
    return list(pdfium.PdfDocument(files_of(document, "pdf", size, **look)[""]))


def text_of(page):
    return " ".join(page.get_textpage().get_text_range().split())


def changed(document, **fields):
    return document.model_copy(update={"puzzle": document.puzzle | fields})


def answers_of(document):
    entries = [*document.puzzle["words"], *filter(None, [document.puzzle.get("spangram")])]
    return [entry for entry in entries if entry.get("required", True)]


def with_many_words(count):
    document = sample_document("boggle")
    spellings = ["".join("aeiomnprst"[int(digit)] for digit in f"{n:05}") for n in range(count)]
    entries = [
        document.puzzle["words"][0] | {"word": word.upper(), "display": word, "required": n % 3 == 0}
        for n, word in enumerate(spellings)
    ]
    return changed(document, words=entries), spellings


def assert_all_inside(page, margin=0):
    width, height = page.get_size()
    for thing in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_TEXT]):
        left, bottom, right, top = thing.get_bounds()
        assert min(left, bottom, width - right, height - top) >= margin


def test_the_games_that_the_site_prints_can_be_exported():
    site = Pages(SiteSettings())
    assert [game for game in GAME_IDS if site.has(f"games/{game}/print.html")] == GAMES


@pytest.mark.parametrize(
    ("size", "width", "height"),
    [("a4", 595.3, 841.9), ("Letter", 612, 792), ("45mm", 127.6, None), ("3.5in", 252, None)],
)
@pytest.mark.parametrize("game", GAMES)
def test_a_pdf_is_a_puzzle_and_its_answers_at_the_size_asked(game, size, width, height):
    document = sample_document(game)
    question, answer = pages_of(document, size)
    for page in question, answer:
        assert page.get_width() == pytest.approx(width, abs=0.1)
        assert page.get_height() == pytest.approx(height, abs=0.1) if height else page.get_height() < 520 * MM
        assert_all_inside(page, 15 * MM if height else 0)
        tiles = "".join(tile for row in document.puzzle["grid"] for tile in row)
        assert tiles in text_of(page).replace(" ", "").upper()
    assert all(entry["display"] in text_of(answer) for entry in answers_of(document))


@pytest.mark.parametrize("game", ["strands", "boggle"])
def test_the_puzzle_sheet_gives_no_answer_away(game):
    document = sample_document(game)
    longest = max((entry["display"] for entry in answers_of(document)), key=len)
    assert longest not in text_of(pages_of(document)[0])


@pytest.mark.parametrize("game", GAMES)
def test_a_pdf_is_vector_black_and_white_with_every_font_embedded(game):
    body = files_of(sample_document(game))[""]
    assert body.count(b"/BaseFont") == body.count(b"/FontFile2") == 2
    for thing in (thing for page in pdfium.PdfDocument(body) for thing in page.get_objects()):
        assert thing.type in (pdfium.raw.FPDF_PAGEOBJ_TEXT, pdfium.raw.FPDF_PAGEOBJ_PATH)
        for colour_of in pdfium.raw.FPDFPageObj_GetFillColor, pdfium.raw.FPDFPageObj_GetStrokeColor:
            channels = [c_uint() for _ in "rgba"]
            assert colour_of(thing, *channels)
            assert {channel.value for channel in channels[:3]} in ({0}, {255})


@pytest.mark.parametrize("language", language_codes())
def test_every_edition_prints_in_its_own_language_and_alphabet(language):
    letters = "".join(load_language(language).alphabet.letters)
    assert printable(letters + letters.lower()) == letters + letters.lower()
    for game in GAMES:
        document = sample_document(game).model_copy(update={"language": language})
        t = Pages(SiteSettings()).strings(language, game)
        question, answer = map(text_of, pages_of(document))
        for text in t("title"), t("name"), t.date(document.date), t("medium"):
            assert " ".join(text.split()) in question
        assert " ".join(t("answers_to", title=t("title")).split()) in answer
        assert "{" not in question + answer


def test_both_weights_of_the_font_have_the_same_signs():
    assert face(True).advances.keys() == face(False).advances.keys()


@pytest.mark.parametrize("size", ["a4", "40mm"])
def test_the_publishers_name_and_titles_are_used_however_long(size):
    name, title = "The Évora Courier and Evening Advertiser " * 2, "Tangle of the day " * 4
    page = pages_of(sample_document("strands"), size, name=name[:80], titles={"strands": title})[0]
    assert name[:80] in text_of(page)
    assert title in text_of(page)
    assert_all_inside(page)


def test_accented_letters_and_a_qu_tile_are_printed():
    grid = [["Å", "Ä", "Ö"], ["Ñ", "Œ", "ẞ"], ["QU", "É", "A"]]
    question, _ = pages_of(changed(sample_document("boggle"), grid=grid))
    assert "ÅÄÖÑŒẞQuÉA" in text_of(question).replace(" ", "")


def test_markup_in_a_clue_or_a_note_stays_text_in_every_format():
    document = changed(sample_document("strands"), theme=MARKUP).model_copy(update={"note": "<i>Sorry\0</i>"})
    for page in pages_of(document):
        assert MARKUP in text_of(page)
        assert "Correction: <i>Sorry</i>" in text_of(page)
    drawing = ElementTree.fromstring(files_of(document, "svg", name="A\x01 & <B>")[""])
    assert {MARKUP, "A & <B>"} <= {part.get("aria-label") for part in drawing}
    title = json.loads(files_of(document, "ipuz")[""])["title"]
    assert "<" not in title
    assert html.unescape(title).endswith(MARKUP)


@pytest.mark.parametrize("size", ["a4", "letter", "45mm"])
@pytest.mark.parametrize("clue", ["A rather long clue. " * 25, "W" * 500], ids=["words", "unbroken"])
@pytest.mark.parametrize("game", ["strands", "wordsearch"])
def test_the_longest_clue_fits_on_one_page(game, clue, size):
    question, answer = pages_of(changed(sample_document(game), theme=clue), size)
    for page in question, answer:
        assert clue.replace(" ", "") in text_of(page).replace(" ", "")
        assert_all_inside(page)


@pytest.mark.parametrize(
    ("count", "size", "runs_on"), [(900, "a4", False), (3000, "letter", True), (1400, "45mm", True)]
)
def test_hundreds_of_words_fit_one_sheet_and_more_run_on_with_none_lost(count, size, runs_on):
    document, spellings = with_many_words(count)
    _, *answers = pages_of(document, size)
    assert (len(answers) > 1) == runs_on
    assert set(spellings) <= set(re.findall(r"\w+", " ".join(map(text_of, answers))))
    for page in answers:
        assert_all_inside(page)
    assert list(files_of(document, "svg", size))[:3] == ["", "-answers", *["-answers-2"] * runs_on]


def test_a_grid_too_fine_for_the_column_is_refused_with_a_width_that_works():
    document = changed(sample_document("wordsearch"), grid=[["W"] * 40] * 40)
    with pytest.raises(InputError, match="too small to read") as refusal:
        pages_of(document, "90mm")
    for size in re.search(r"\d+mm", str(refusal.value))[0], "letter":
        assert len(pages_of(document, size)) == 2


def test_a_sign_that_the_font_lacks_is_refused_and_not_left_blank():
    document = changed(sample_document("strands"), theme="Birds 🦆")
    with pytest.raises(InputError, match=r"U\+1F986"):
        files_of(document)
    assert "🦆" in files_of(document, "ipuz")[""].decode()


@pytest.mark.parametrize("game", GAMES)
def test_the_svg_shows_what_the_pdf_shows_with_no_font_installed(game, browser):
    document = sample_document(game)
    drawing = files_of(document, "svg", "90mm")["-answers"]
    assert not re.search(rb"<(text|image|style)", drawing)
    with browser.new_page(device_scale_factor=1.5) as tab:
        tab.set_content(f"<body style='margin: 0'>{drawing.decode().partition('?>')[2]}")
        shown = Image.open(BytesIO(tab.locator("svg").screenshot())).convert("L")
    printed = pages_of(document, "90mm")[1].render(scale=1.5 * 96 / 72).to_pil().convert("L")
    assert shown.size == pytest.approx(printed.size, abs=2)
    for one, other in (shown, printed), (printed, shown):
        ink_elsewhere = ImageChops.subtract(other.filter(ImageFilter.MinFilter(5)), one)
        assert ink_elsewhere.getextrema()[1] < 160


@pytest.mark.parametrize(
    ("game", "zigzag", "useall", "showanswers"),
    [
        ("strands", True, True, "after"),
        ("wordsearch", False, False, "during"),
        ("boggle", True, False, "after"),
    ],
)
def test_ipuz_is_valid_and_its_cells_spell_the_answers(game, zigzag, useall, showanswers):
    document = sample_document(game)
    read = ipuz.read(files_of(document, "ipuz")[""].decode(), ["http://ipuz.org/wordsearch#1"])
    assert (read["zigzag"], read["useall"], read["showanswers"]) == (zigzag, useall, showanswers)
    assert (read["date"], read["puzzle"]) == ("01/04/2027", document.puzzle["grid"])
    assert read["dimensions"] == {"width": len(read["puzzle"][0]), "height": len(read["puzzle"])}
    assert set(read["solution"]) == {entry["word"] for entry in answers_of(document)}
    for word, place in read["solution"].items():
        assert "".join(read["puzzle"][row - 1][column - 1] for column, row in place["cells"]) == word


def shaped(**asked):
    words = ["balloon", "cake", "candle", "present", "music", "dance", "games", "friends"]
    return generate("wordsearch", words=words, shape="heart", message="Well done, <you>!", seed=1, **asked)


@pytest.mark.parametrize("size", ["a4", "45mm"])
def test_a_shape_is_printed_without_its_filler_and_the_message_only_with_the_answers(size):
    document = shaped()
    puzzle, (question, answer) = document.parsed(), pages_of(document, size)
    assert "".join(puzzle.grid[r][c] for r, c in puzzle.inside) in text_of(question).replace(" ", "")
    assert ("The unused letters" in text_of(question), "Well done" in text_of(question)) == (True, False)
    assert "Well done, <you>!" in text_of(answer)
    assert_all_inside(question)


def test_a_message_that_ends_early_says_where():
    assert "first 11 unused letters" in text_of(pages_of(shaped(rows=15, columns=15))[0])


def test_a_message_has_a_blank_for_each_letter_within_the_measure():
    strips = LetterBlanks([4, 30, 3]).strips(Measure(120, 8, roomy=False))
    ends = [mark.points[-1][0] for strip in strips for mark in strip.marks]
    assert (len(ends), max(ends) <= 120) == (37, True)


def test_ipuz_omits_the_cells_outside_a_shape_and_explains_the_message():
    document = shaped()
    read = ipuz.read(files_of(document, "ipuz")[""].decode())
    omitted = [[r, c] for r, row in enumerate(read["puzzle"]) for c, tile in enumerate(row) if tile is None]
    assert omitted == document.puzzle["outside"]
    assert read["explanation"] == "Hidden message: Well done, &lt;you&gt;!"

"""A day's page, read back with PDFium."""

import datetime as dt
import re
from ctypes import c_uint
from itertools import combinations

import pypdfium2 as pdfium
import pytest

from puzzles.errors import InputError
from puzzles.library import generate
from puzzles.printing.marks import MM, Text
from puzzles.printing.paper import read_page_size
from puzzles.printing.pdf import pdf
from puzzles.printing.press import Press
from puzzles.printing.typeface import CAP_HEIGHT, width_of
from puzzles.rendering.site_settings import SiteSettings
from tests.samples import sample_document

pytestmark = pytest.mark.xdist_group("export")

GAMES = ["strands", "wordsearch", "boggle"]


def page_of(size, games=GAMES, puzzles=None, solved=None, **look):
    press = Press(SiteSettings(**look), "pdf", read_page_size(size))
    puzzles = puzzles or [sample_document(game) for game in games]
    solved = solved or [sample_document(game, date=dt.date(2027, 1, 3), seed=2) for game in games]
    return press.page([*map(press.for_page, puzzles)], [press.for_page(each, True) for each in solved])


def lines_of(page):
    return [mark for mark in page.marks if isinstance(mark, Text)]


def assert_nothing_is_cut_off_or_overprinted(page):
    boxes = [
        (t.x, t.y - t.size * CAP_HEIGHT, t.x + width_of(t.text, t.size, t.bold), t.y) for t in lines_of(page)
    ]
    assert all(min(a, b, page.width - c, page.height - d) >= 0 for a, b, c, d in boxes)
    assert not any(
        a < g and e < c and b < h and f < d for (a, b, c, d), (e, f, g, h) in combinations(boxes, 2)
    )


@pytest.mark.parametrize(
    ("size", "width", "height", "games"),
    [
        ("a4", 210, 297, GAMES),
        ("260 × 180", 260, 180, GAMES),
        ("4x6in", 101.6, 152.4, GAMES[:1]),
        ("375mmx560mm", 375, 560, GAMES * 2),
        ("90mm", 90, None, GAMES),
    ],
)
def test_a_page_has_its_size_and_holds_every_board(size, width, height, games):
    page = page_of(size, games)
    assert (page.width / MM, page.height / MM) == pytest.approx((width, height or page.height / MM))
    assert_nothing_is_cut_off_or_overprinted(page)
    letters = "".join(line.text for line in lines_of(page)).upper()
    for game in games:
        for seed in 1, 2:
            assert "".join(map("".join, sample_document(game, seed=seed).puzzle["grid"])) in letters


def test_the_solutions_are_the_previous_ones_small_and_beneath():
    lines = lines_of(page_of("a4"))
    first = next(n for n, line in enumerate(lines) if line.text.endswith(": answers"))
    above, beneath = lines[:first], lines[first:]
    assert max(line.y for line in above) < min(line.y for line in beneath)
    cells_above, cells_beneath = ([t.size for t in part if len(t.text) == 1] for part in (above, beneath))
    assert max(cells_beneath) < min(cells_above)
    text = " ".join(line.text for line in lines)
    assert text.count("Sunday, January 3, 2027") == 3
    assert sample_document("strands").puzzle["spangram"]["display"] not in text
    for game in "strands", "boggle":
        todays, previous = (sample_document(game, seed=seed).puzzle["words"] for seed in (1, 2))
        assert max((entry["display"] for entry in todays), key=len) not in text.partition(": answers")[2]
        assert all(entry["display"] in text for entry in previous if entry.get("required", True))


def test_a_page_is_vector_black_and_white_with_every_font_embedded():
    body = pdf([page_of("260x180mm")], "en", "")
    assert body.count(b"/BaseFont") == body.count(b"/FontFile2") == 2
    [page] = pdfium.PdfDocument(body)
    for thing in page.get_objects():
        assert thing.type in (pdfium.raw.FPDF_PAGEOBJ_TEXT, pdfium.raw.FPDF_PAGEOBJ_PATH)
        for colour_of in pdfium.raw.FPDFPageObj_GetFillColor, pdfium.raw.FPDFPageObj_GetStrokeColor:
            channels = [c_uint() for _ in "rgba"]
            assert colour_of(thing, *channels)
            assert {channel.value for channel in channels[:3]} in ({0}, {255})


@pytest.mark.parametrize("size", ["40x40mm", "40x600mm", "100x100mm", "600x40mm", "45mm"])
def test_a_size_that_is_too_small_is_refused_with_one_that_works(size):
    name = "The Évora Courier and Evening Advertiser"
    with pytest.raises(InputError, match="too small to be read") as refusal:
        page_of(size, name=name)
    assert_nothing_is_cut_off_or_overprinted(
        page_of(re.search(r"\d+x\d+mm", str(refusal.value))[0], name=name)
    )


def test_a_height_past_the_limit_is_not_suggested():
    with pytest.raises(InputError, match="at any height"):
        page_of("60x100mm", GAMES * 3)


def test_a_hidden_message_is_told_only_by_the_previous_solution():
    words = ["balloon", "cake", "candle", "music", "dance", "games"]
    today, before = (
        generate("wordsearch", words=words, shape="heart", message=message, seed=1)
        for message in ("Well done", "Good luck")
    )
    page = page_of("120x200mm", puzzles=[today], solved=[before])
    text = " ".join(line.text for line in lines_of(page))
    assert ("unused letters" in text, "Well done" in text, "Good luck" in text) == (True, False, True)
    assert_nothing_is_cut_off_or_overprinted(page)


@pytest.mark.parametrize("as_solution", [False, True])
def test_a_sign_that_the_font_lacks_is_refused_before_the_page_is_set(as_solution):
    document = sample_document("strands")
    document = document.model_copy(update={"puzzle": document.puzzle | {"theme": "Birds 🦆"}})
    with pytest.raises(InputError, match=r"U\+1F986"):
        Press(SiteSettings(), "pdf", read_page_size("a4")).for_page(document, as_solution)

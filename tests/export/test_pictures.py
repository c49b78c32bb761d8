"""PNG and SVG, read back as ink."""

from io import BytesIO
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops, ImageFilter

from puzzles.library import generate
from puzzles.printing.marks import Line, Text
from puzzles.printing.paper import read_paper
from puzzles.printing.press import Press
from puzzles.rendering.site_settings import SiteSettings
from tests.samples import sample_document

pytestmark = pytest.mark.xdist_group("export")

DPI = 144
MESSAGE = "Well done"


def pictures(document, format, size="90mm", dpi=DPI):
    press = Press(SiteSettings(), format, read_paper(size), dpi=dpi)
    proof = press.proof(document)
    return proof, press.files(proof)


@pytest.fixture(scope="module", params=["heart", "star"])
def shaped(request):
    words = ["balloon", "cake", "candle", "music", "dance", "games"]
    return generate("wordsearch", words=words, shape=request.param, message=MESSAGE, seed=1)


@pytest.mark.parametrize(("size", "dpi", "width"), [("a4", 72, 596), ("2in", 300, 600)])
def test_a_png_is_opaque_and_states_the_resolution_that_gives_its_size(size, dpi, width):
    _, files = pictures(sample_document("strands"), "png", size, dpi)
    assert list(files) == ["", "-answers"]
    for body in files.values():
        picture = Image.open(BytesIO(body))
        assert (picture.format, picture.mode, picture.getextrema()) == ("PNG", "L", (0, 255))
        assert picture.width == pytest.approx(width, abs=1)
        assert picture.info["dpi"] == pytest.approx((dpi, dpi), abs=0.1)


def test_a_png_has_a_letter_in_each_cell_of_a_shape_and_none_outside(shaped):
    puzzle, (proof, files) = shaped.parsed(), pictures(shaped, "png")
    picture = Image.open(BytesIO(files[""]))
    marks = proof.question[0].marks
    first_letter = next(n for n, mark in enumerate(marks) if isinstance(mark, Text) and len(mark.text) == 1)
    outline = [point for mark in marks[:first_letter] if isinstance(mark, Line) for point in mark.points][2:]
    (left, right), (top, _) = ((min(axis), max(axis)) for axis in zip(*outline, strict=True))
    rows, columns = zip(*puzzle.inside, strict=True)
    side = (right - left) / (max(columns) - min(columns) + 1)

    def inked(row, column):
        x, y = left + (column - min(columns)) * side, top + (row - min(rows)) * side
        middle = (x + side / 4, y + side / 4, x + side * 3 / 4, y + side * 3 / 4)
        return picture.crop([edge * DPI / 72 for edge in middle]).getextrema()[0] < 128

    assert puzzle.outside
    assert all(inked(*cell) for cell in puzzle.inside)
    assert not any(inked(row, column) for row, column in puzzle.outside if min(rows) <= row <= max(rows))


def test_an_svg_has_the_shapes_letters_and_the_message_only_with_the_answers(shaped):
    puzzle, (_, files) = shaped.parsed(), pictures(shaped, "svg")
    question, answer = (
        [label for part in ElementTree.fromstring(body) if (label := part.get("aria-label"))]
        for body in files.values()
    )
    assert [text for text in question if len(text) == 1] == [puzzle.grid[r][c] for r, c in puzzle.inside]
    assert (MESSAGE in question, MESSAGE in answer) == (False, True)
    assert "unused letters" in " ".join(question)


@pytest.mark.parametrize("sheet", ["", "-answers"])
def test_the_png_and_the_svg_of_a_shape_with_a_message_show_the_same(shaped, sheet, browser):
    with browser.new_page(device_scale_factor=DPI / 96) as tab:
        drawing = pictures(shaped, "svg")[1][sheet].decode().partition("?>")[2]
        tab.set_content(f"<body style='margin: 0'>{drawing}")
        shown = Image.open(BytesIO(tab.locator("svg").screenshot())).convert("L")
    drawn = Image.open(BytesIO(pictures(shaped, "png")[1][sheet]))
    assert shown.size == pytest.approx(drawn.size, abs=2)
    for one, other in (shown, drawn), (drawn, shown):
        ink_elsewhere = ImageChops.subtract(other.filter(ImageFilter.MinFilter(5)), one)
        assert ink_elsewhere.getextrema()[1] < 160

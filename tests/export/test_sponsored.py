"""A sponsor on paper and in email."""

import html
from io import BytesIO

import pypdfium2 as pdfium
import pytest
from PIL import Image

from puzzles.printing.email import sponsor_logo
from puzzles.printing.marks import Picture
from puzzles.printing.paper import read_paper
from puzzles.printing.pdf import pdf
from puzzles.printing.press import Press
from puzzles.rendering.site_settings import SiteSettings
from tests.export.test_day_page import assert_nothing_is_cut_off_or_overprinted, lines_of, page_of
from tests.logos import SPONSOR
from tests.samples import sample_document

LABEL = f"Sponsored by {SPONSOR.name}"


def sponsored(game="strands", **fields):
    return sample_document(game).model_copy(update={"sponsor": SPONSOR} | fields)


def proof_of(format, size="a4"):
    press = Press(SiteSettings(url="https://bugle.example/"), format, read_paper(size))
    return press, press.proof(sponsored())


@pytest.mark.parametrize("size", ["a4", "45mm", "page"])
def test_print_has_the_label_the_address_and_the_logo_in_greys(size):
    if size == "page":
        page = page_of("260x180mm", puzzles=[sponsored(), sample_document("boggle")], games=["strands"])
    else:
        [page] = proof_of("pdf", size)[1].question
    text = " ".join(line.text for line in lines_of(page))
    assert (text.count(LABEL), "fizz.example" in text) == (1, True)
    assert_nothing_is_cut_off_or_overprinted(page)
    [logo] = (mark for mark in page.marks if isinstance(mark, Picture))
    body = pdf([page], "en", "")
    assert (b"/DeviceGray" in body, b"/DeviceRGB" in body) == (True, False)
    drawn = pdfium.PdfDocument(body)[0].render(scale=2).to_pil().convert("RGB")
    red, green, blue = drawn.getpixel((2 * (logo.x + logo.height / 2), 2 * (logo.y + logo.height / 2)))
    assert red == green == blue < 128


def test_svg_and_ipuz_have_it_too():
    for format, sign in ("svg", "<image "), ("ipuz", '"notes"'):
        press, proof = proof_of(format)
        body = html.unescape(press.files(proof)[""].decode())
        assert (LABEL in body, sign in body) == (True, True)


def test_an_email_links_to_the_sponsor_and_has_the_logo_beside_it():
    press, proof = proof_of("email")
    block, logo = press.email(proof)[0].decode(), sponsor_logo(proof.printed)
    assert f'href="{html.escape(SPONSOR.url)}" rel="sponsored noopener"' in block
    assert (html.escape(LABEL) in block, f'src="{logo.key}" width="144" height="48"' in block) == (True, True)
    assert Image.open(BytesIO(logo.body)).size == (480, 160)

"""The block for a newsletter."""

import html
import re
from io import BytesIO

import pytest
from PIL import Image

from puzzles.printing.marks import Text
from puzzles.printing.paper import read_paper
from puzzles.printing.press import Press
from puzzles.rendering.site_settings import SiteSettings
from tests.samples import sample_document

pytestmark = pytest.mark.xdist_group("export")


def email_of(document):
    press = Press(SiteSettings(url="https://bugle.example/"), "email", read_paper("a4"))
    proof = press.proof(document)
    block, picture = press.email(proof)
    return block.decode("ascii"), picture, proof.question[0]


@pytest.mark.parametrize("game", ["strands", "wordsearch", "boggle"])
def test_an_email_depends_on_the_grid_and_the_clue_and_never_on_the_answers(game):
    document = sample_document(game)
    block, picture, board = email_of(document)
    assert (document.puzzle.get("theme") or "") in html.unescape(block)
    letters = "".join(mark.text for mark in board.marks if isinstance(mark, Text))
    assert letters.upper() == "".join(map("".join, document.puzzle["grid"]))
    assert Image.open(BytesIO(picture.body)).getextrema() == (0, 255)
    shown = {name: value for name, value in document.puzzle.items() if name in ("grid", "theme")}
    other_answers = sample_document(game, seed=2).puzzle
    assert other_answers["words"] != document.puzzle["words"]
    assert email_of(document.model_copy(update={"puzzle": other_answers | shown}))[:2] == (block, picture)


def test_a_block_uses_only_what_mail_clients_keep_and_text_stays_text():
    document, clue = sample_document("strands"), '<script>"Åsa" & 🦆</script>'
    fields = {"puzzle": document.puzzle | {"theme": clue}, "note": "<i>Sorry\0</i>", "revision": 2}
    block, picture, _ = email_of(document.model_copy(update=fields | {"language": "sv"}))
    assert set(re.findall(r"<(\w+)", block)) == {"table", "tr", "td", "h2", "a", "img"}
    assert not re.search("class=|data:|flex|grid|position|var\\(", block)
    for text in clue, "<i>Sorry</i>", "Måndag 4 januari 2027", ">Spela<":
        assert text in html.unescape(block)
    assert picture.key == "2027-01-04-sv-strands-board-r2.png"

"""Tiles of two letters, wherever they are drawn."""

from playwright.sync_api import expect

from puzzles.printing.board import Board
from puzzles.printing.marks import Text
from tests.samples import sample_document


def test_qu_has_one_capital_and_ij_two(start, host):
    document = sample_document("boggle")
    grid = [["QU", "IJ", *document.puzzle["grid"][0][2:]], *document.puzzle["grid"][1:]]
    document = document.model_copy(update={"puzzle": document.puzzle | {"grid": grid}})
    page = start(document)
    expect(page.locator(".letters")).to_contain_text("QuIJ")
    page.goto(host.address(document, "print.html"))
    assert page.locator(".question svg text").all_text_contents()[:2] == ["Qu", "IJ"]
    marks = Board(grid, 20, 0.5).strip(100, 20).marks
    assert [mark.text for mark in marks if isinstance(mark, Text)][:2] == ["Qu", "IJ"]

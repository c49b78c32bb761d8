"""A ladder on paper: its two ends, and a row of boxes for each word between them."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from daily_ladder.model import Ladder
from puzzles.printing.blocks import Paragraph
from puzzles.printing.board import Board, Cells
from puzzles.printing.form import PrintForm, Sheet
from puzzles.printing.marks import MM, Box
from puzzles.rendering.strings import Strings


def print_form(puzzle: Ladder, t: Strings) -> PrintForm:
    rows = tuple(tuple(rung.word) for rung in puzzle.rungs)
    length = len(rows[0])

    def boxes(cells: Cells) -> Iterator[Box]:
        side = cells.side * 0.86
        for cell in product(range(len(rows)), range(length)):
            yield Box(*cells.centre(cell), side, side, side / 8, cells.weight(0.02))

    solved = Board(rows, 16 * MM, letter=0.55, under=boxes)
    blank = replace(solved, grid=(rows[0], *[(" ",) * length] * (puzzle.par - 1), rows[-1]))
    return PrintForm(
        Sheet([Paragraph(t("on_paper"))], blank, []), Sheet([Paragraph(t("one_answer"))], solved, [])
    )

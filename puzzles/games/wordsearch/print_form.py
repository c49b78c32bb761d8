"""A word search on paper. The answers are ringed, as a reader would ring them."""

from collections.abc import Iterator
from dataclasses import replace
from math import atan2, degrees, dist

from puzzles.games.wordsearch.model import WordSearch
from puzzles.printing.blocks import Columns, Paragraph, clue
from puzzles.printing.board import Board, Cells
from puzzles.printing.form import PrintForm, Sheet, WordsToFind
from puzzles.printing.marks import MM, Box
from puzzles.rendering.strings import Strings


def print_form(puzzle: WordSearch, t: Strings) -> PrintForm:
    instructions = t("on_paper", count=len(puzzle.words))
    words = Columns([entry.display for entry in puzzle.words])
    board = Board(puzzle.grid, 12 * MM, letter=0.68, bold=())
    used = {cell for entry in puzzle.words for cell in entry.path}
    solved = replace(board, letter=0.6, under=lambda cells: _rings(puzzle, cells), bold=used)
    return PrintForm(
        Sheet([Paragraph(instructions), clue(puzzle.theme)], board, [words]),
        Sheet([clue(puzzle.theme)], solved, [words]),
        WordsToFind(instructions, puzzle.theme, puzzle.words, listed=True),
    )


def _rings(puzzle: WordSearch, cells: Cells) -> Iterator[Box]:
    girth = cells.side * 0.72
    for entry in puzzle.words:
        (x, y), (to_x, to_y) = ends = cells.centre(entry.path[0]), cells.centre(entry.path[-1])
        length, turn = dist(*ends) + girth, degrees(atan2(to_y - y, to_x - x))
        yield Box((x + to_x) / 2, (y + to_y) / 2, length, girth, girth / 2, cells.weight(0.03), turn=turn)

"""Boggle on paper: how many words there are of each length, and then which."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, product

from puzzles.games.boggle.model import Puzzle
from puzzles.printing.blocks import Blanks, Columns, Paragraph, Passage
from puzzles.printing.board import Board, Cells
from puzzles.printing.form import PrintForm, Sheet, WordsToFind
from puzzles.printing.marks import MM, Box
from puzzles.rendering.strings import Strings

LINES_TO_WRITE_ON = 12


def print_form(puzzle: Puzzle, t: Strings) -> PrintForm:
    task = t("on_paper", count=len(puzzle.required), least=puzzle.min_length)
    instructions = f"{task} {t('may_cross' if puzzle.crossing else 'may_not_cross')}"
    in_order = sorted(puzzle.required, key=lambda entry: len(entry.word))
    by_length = {
        t("letters", count=length): [entry.display for entry in entries]
        for length, entries in groupby(in_order, lambda entry: len(entry.word))
    }
    counts = [f"{length}: {t('words', count=len(words))}" for length, words in by_length.items()]
    answers = [Passage(length, ", ".join(words)) for length, words in by_length.items()]
    afterword = ""
    if bonus := ", ".join(entry.display for entry in puzzle.words if not entry.required):
        answers.append(Passage(t("bonus_words"), bonus, scale=0.85))
        afterword = f"{t('bonus_words')}: {bonus}"
    board = Board(puzzle.grid, 24 * MM, letter=0.56, under=lambda cells: _tiles(puzzle, cells))
    return PrintForm(
        Sheet([Paragraph(instructions)], board, [Columns(counts), Blanks(LINES_TO_WRITE_ON)]),
        Sheet([], replace(board, largest_cell=10 * MM), answers),
        WordsToFind(instructions, None, in_order, winding=True, afterword=afterword),
        Sheet([], board, [Paragraph(", ".join(entry.display for entry in in_order))]),
    )


def _tiles(puzzle: Puzzle, cells: Cells) -> Iterator[Box]:
    side = cells.side * 0.88
    for cell in product(range(len(puzzle.grid)), range(len(puzzle.grid[0]))):
        yield Box(*cells.centre(cell), side, side, side / 7, cells.weight(0.015))

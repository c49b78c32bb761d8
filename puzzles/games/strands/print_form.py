"""Strands on paper. The answers are beads on threads, and the spangram's beads are black."""

from collections.abc import Iterator
from dataclasses import replace

from puzzles.games.strands.model import Puzzle
from puzzles.printing.blocks import Blanks, Columns, Paragraph, clue
from puzzles.printing.board import Board, Cells
from puzzles.printing.form import PrintForm, Sheet, WordsToFind
from puzzles.printing.marks import MM, Box, Line, Mark
from puzzles.rendering.strings import Strings


def print_form(puzzle: Puzzle, t: Strings) -> PrintForm:
    instructions = t("on_paper", count=len(puzzle.answers))
    key_word = f"{puzzle.spangram.display} ({t('key_word')})"
    others = ", ".join(entry.display for entry in puzzle.words)
    board = Board(puzzle.grid, 19 * MM, letter=0.52)
    solved = replace(board, letter=0.44, under=lambda c: _threads(puzzle, c), white=puzzle.spangram.path)
    return PrintForm(
        Sheet(
            [Paragraph(instructions), clue(puzzle.theme)],
            board,
            [Blanks(len(puzzle.answers), columns=3, label=t("key_word"))],
        ),
        Sheet(
            [clue(puzzle.theme)],
            solved,
            [Paragraph(key_word, bold=True), Columns([entry.display for entry in puzzle.words])],
        ),
        WordsToFind(
            instructions, puzzle.theme, puzzle.answers, winding=True, every_cell=True, afterword=key_word
        ),
        Sheet([Paragraph(puzzle.theme or "", bold=True)], solved, [Paragraph(f"{key_word}, {others}")]),
    )


def _threads(puzzle: Puzzle, cells: Cells) -> Iterator[Mark]:
    """A word's first bead is square."""
    bead = cells.side * 0.7
    for entry in puzzle.answers:
        centres = [cells.centre(cell) for cell in entry.path]
        is_key = entry is puzzle.spangram
        yield Line(centres, cells.weight(0.16 if is_key else 0.07))
        for place, (x, y) in enumerate(centres):
            radius = bead / 2 if place else bead / 7
            yield Box(x, y, bead, bead, radius, cells.weight(0.025), "black" if is_key else "white")

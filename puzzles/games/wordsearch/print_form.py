"""A word search on paper. The answers are ringed, as a reader would ring them."""

from collections.abc import Iterator
from dataclasses import replace
from math import atan2, degrees, dist

from puzzles.games.wordsearch.model import Message, WordSearch
from puzzles.printing.blocks import Columns, LetterBlanks, Paragraph, Passage, clue
from puzzles.printing.board import Board, Cells
from puzzles.printing.form import Block, PrintForm, Sheet, WordsToFind
from puzzles.printing.marks import MM, Box
from puzzles.rendering.strings import Strings


def print_form(puzzle: WordSearch, t: Strings) -> PrintForm:
    instructions = t("on_paper", count=len(puzzle.words))
    words = Columns([entry.display for entry in puzzle.words])
    board = Board(puzzle.grid, 12 * MM, letter=0.68, bold=(), blank=frozenset(puzzle.outside))
    used = {cell for entry in puzzle.words for cell in entry.path}
    solved = replace(board, letter=0.6, under=lambda cells: _rings(puzzle, cells), bold=used)
    asked: list[Block] = [words]
    revealed: list[Block] = []
    to_find = WordsToFind(instructions, puzzle.theme, puzzle.words, listed=True)
    if message := puzzle.message:
        length = len(message.letters)
        how = (
            t("message_on_paper")
            if length == len(puzzle.unused)
            else t("message_on_paper_first", count=length)
        )
        asked += [Paragraph(how), LetterBlanks(_word_lengths(message))]
        revealed.append(Passage(t("hidden_message"), message.text))
        afterword = f"{t('hidden_message')}: {message.text}"
        to_find = to_find._replace(instructions=f"{instructions} {how}", afterword=afterword)
    return PrintForm(
        Sheet([Paragraph(instructions), clue(puzzle.theme)], board, asked),
        Sheet([clue(puzzle.theme)], solved, [words, *revealed]),
        to_find,
        Sheet([Paragraph(puzzle.theme or "", bold=True)], solved, revealed),
    )


def _word_lengths(message: Message) -> list[int]:
    """One run of blanks, if some letter takes more cells than its capital has letters, as Œ may."""
    lengths = [sum(map(str.isalpha, word.upper())) for word in message.text.split()]
    return (
        [length for length in lengths if length]
        if sum(lengths) == len(message.letters)
        else [len(message.letters)]
    )


def _rings(puzzle: WordSearch, cells: Cells) -> Iterator[Box]:
    girth = cells.side * 0.72
    for entry in puzzle.words:
        (x, y), (to_x, to_y) = ends = cells.centre(entry.path[0]), cells.centre(entry.path[-1])
        length, turn = dist(*ends) + girth, degrees(atan2(to_y - y, to_x - x))
        yield Box((x + to_x) / 2, (y + to_y) / 2, length, girth, girth / 2, cells.weight(0.03), turn=turn)

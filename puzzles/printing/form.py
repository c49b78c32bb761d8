"""What a game gives to an export, and what the edition adds."""

from collections.abc import Sequence
from typing import NamedTuple

from puzzles.games.document import Document
from puzzles.games.grid import PlacedWord
from puzzles.printing.blocks import Blanks, Columns, LetterBlanks, Paragraph, Passage
from puzzles.printing.board import Board
from puzzles.printing.credit import Credit

Block = Paragraph | Passage | Columns | Blanks | LetterBlanks | Credit


class Sheet(NamedTuple):
    above: Sequence[Block]
    board: Board
    below: Sequence[Block]


class WordsToFind(NamedTuple):
    """The puzzle as words to find on a grid, which is how ipuz sees it."""

    instructions: str
    clue: str | None
    words: Sequence[PlacedWord]
    listed: bool = False
    """Whether the solver is told the words."""
    winding: bool = False
    every_cell: bool = False
    afterword: str = ""
    """For one who has finished."""


class PrintForm(NamedTuple):
    question: Sheet
    answer: Sheet
    to_find: WordsToFind | None = None
    """Without it there is no ipuz."""
    short_answer: Sheet | None = None
    """Printed small under the next day's puzzles. Without it, `answer` is."""


class PrintedPuzzle(NamedTuple):
    """One puzzle with all its text, in its edition's language."""

    document: Document
    form: PrintForm
    site: str
    title: str
    answer_title: str
    date: str
    difficulty: str
    correction: str
    number: str = ""
    sponsored: str = ""

    @property
    def notices(self) -> list[Block]:
        """What stands between the title and the puzzle."""
        return [Credit(self.sponsored, self.document.sponsor), Paragraph(self.correction, bold=True)]

    def numbered(self, *details: str) -> str:
        """A line of details, after the puzzle's number if it has one."""
        return " · ".join(filter(None, (self.number, *details)))


def file_stem(document: Document) -> str:
    return f"{document.date}-{document.language}-{document.series}"

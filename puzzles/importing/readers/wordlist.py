"""Someone's own list of words, for `--words FILE` and for imports."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path

from puzzles.errors import InputError, quoted
from puzzles.importing.readers.headings import Column
from puzzles.importing.readers.tables import Row, Table, read_table
from puzzles.textfile import name_of, read_limited
from puzzles.words.alphabet import Alphabet, Word
from puzzles.words.answers import SPELLED, read_answer
from puzzles.words.language import Language
from puzzles.words.misreading import require_well_read

MOST_MEGABYTES = 16
MOST_ROWS = 1_000_000
LONGEST_PHRASE = 7
SEPARATOR = re.compile(r"[,;|\t\n]")
BULLET = re.compile(r"^(?:[-–*•·]\s|\d+[.)])\s*|\s#.*")
SPACED_BULLET = re.compile(r"^(?:[-–*•·]|\d+[.)])\s+|\s#(?:\s.*|[^=]*$)")
"""For a line that may show an answer as `3.14` or `Route #66`."""
QUOTATION_MARKS = re.compile(r'^(?:["“”«» ]|„(?=.*["“”]))+|(?<!["“”«» ])["“”«» ]+$')
"""A „ that nothing closes is kept, since it is what Mac Roman's Ñ turns into."""
FIGURES = re.compile(r"[\W\d]*\d[\W\d]*|(?:\d+\w{0,2}\W+\w+|\w+\W+\d+\w{0,2})\W+\d+")
"""A number or a date."""


def read_word_list(path: Path, alphabet: Alphabet, encoding: str | None = None) -> list[Word]:
    return parse_word_list(read_limited(path, MOST_MEGABYTES), name_of(path), alphabet, encoding)


def parse_word_list(data: bytes, name: str, alphabet: Alphabet, encoding: str | None = None) -> list[Word]:
    """The words in their order, each once."""
    table = read_table(data, name, MOST_ROWS, encoding)

    def read(text: str) -> Word:
        if table.is_doubtful:
            alphabet.require_well_read(text)
        return read_answer(text, alphabet)

    return _words_of(table, read)


def read_own_words(
    path: Path, language: Language, encoding: str | None = None, may_have_title: bool = True
) -> tuple[list[Word], list[str]]:
    """As `read_word_list`, with notes on what was left out, and a language to tell misread words by."""
    table = read_table(read_limited(path, MOST_MEGABYTES), name_of(path), MOST_ROWS, encoding)
    table.starts_apart &= may_have_title

    def read(text: str) -> Word:
        if table.is_doubtful:
            require_well_read(text, language)
        return read_answer(text, language.alphabet)

    return _words_of(table, read), table.notes


def _words_of(table: Table, read: Callable[[str], Word]) -> list[Word]:
    name, words = table.name, dict[str, Word]()
    for row, text in listed(table):
        with table.reading(row.number):
            word = read(text)
            words.setdefault(word.word, word)
    table.require_sound()
    if not words:
        only = ", only a header" if table.header and not table.rows else ""
        raise InputError(f"{name} has no words{only}: put one on each line")
    if len(words) == 1 and word.display.count(" ") > 1:
        raise InputError(f"{name}, {_run_together(word.display)}")
    return list(words.values())


def listed(table: Table, figures: Column | None = None) -> Iterator[tuple[Row, str]]:
    """Each word as written: those headed `word`, or else every cell.

    With no header, one column of numbers or dates may stand beside the words. It is read as `figures`.
    """
    if not table.columns:
        _infer_columns(table, figures)
    for row in table.rows:
        if table.columns:
            cells = table.cells(row, Column.WORD)
            if len(cells) < len(row.cells):
                with table.reading(row.number):
                    table.require_headed(row)
                if row.number in table.bad_rows:
                    continue
        else:
            cells = list(_uncommented(row))
        for cell in cells:
            for text in split_words(cell):
                if text.count(" ") >= LONGEST_PHRASE:
                    table.blame(row.number, _run_together(text))
                else:
                    yield row, text


def split_words(cell: str) -> list[str]:
    if cell.isalpha():
        return [cell]
    return [text for part in SEPARATOR.split(cell) if (text := QUOTATION_MARKS.sub("", part.strip()))]


def unbulleted(line: str) -> str:
    return line if line.isalpha() else (SPACED_BULLET if SPELLED in line else BULLET).sub("", line).rstrip()


def _uncommented(row: Row) -> Iterator[str]:
    for cell in row.cells:
        if cell.startswith("# "):
            return
        yield unbulleted(cell)
        if " #" in cell and " #" not in unbulleted(cell):
            return


def _infer_columns(table: Table, figures: Column | None) -> None:
    if len(table.rows) > 1 and table.rows[0].filled[-1].endswith(":"):
        table.notes.append(f"Row {table.rows.pop(0).number} is a title, and is left out.")
    elif table.starts_apart and _is_title(table.rows[0], table.rows[1:]):
        title = table.rows.pop(0)
        table.notes.append(
            f"Row {title.number}, {quoted(', '.join(title.filled))}, is taken for a title, and is left out. "
            "If it is a word, remove the empty row below it."
        )
    wide = [row for row in table.rows if len(row.cells) > 1 and len(row.filled) > 1]
    if not wide:
        return
    used = sorted({at for row in table.rows for at, cell in enumerate(row.cells) if cell})
    wordy = [
        at for at in used[:3] if not all(FIGURES.fullmatch(row.cell(at)[:40] or "0") for row in table.rows)
    ]
    if len(used) == 2 and len(wordy) == 1:
        table.columns = [figures if at in used else None for at in range(used[-1] + 1)]
        table.columns[wordy[0]] = Column.WORD
    elif table.is_spreadsheet and len(table.rows) > 1:
        raise InputError(
            f"{table.name}, row {wide[0].number}: several columns are filled, and none is headed `word`. "
            "Add a header row"
        )


def _is_title(first: Row, others: list[Row]) -> bool:
    """Whether a row that stands apart is unlike the others, as it is not in a double-spaced list."""
    if not others or any(FIGURES.fullmatch(cell[:40]) for cell in first.filled):
        return False
    in_lines = any(len(split_words(",".join(row.filled))) > 1 for row in others)
    close = any(row.number + 1 == below.number for row, below in pairwise(others))
    return (close or in_lines) if len(first.filled) == 1 else (close and not in_lines)


def _run_together(text: str) -> InputError:
    return InputError(f"{quoted(text)} looks like several words: put commas or line breaks between them")

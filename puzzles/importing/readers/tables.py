"""A table from a text, CSV, TSV or xlsx file, as people save them."""

import csv
import io
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import NamedTuple

from puzzles.errors import InputError, quoted
from puzzles.importing.readers.formulas import unguarded
from puzzles.importing.readers.headings import Column, column_of
from puzzles.importing.readers.workbook import read_sheets, too_many_rows
from puzzles.textfile import ZIP, decoded

DELIMITERS = "\t;,|"
"""From the least likely to stand inside a cell."""
SPREADSHEETS = (".csv", ".tsv", ".xlsx")
HEADER_WITHIN = 20
MOST_PROBLEMS = 5
SPREADSHEET_ERROR = re.compile(r"#N/A|#[A-Z/0]+[!?]")
DECORATION = re.compile(r"```\w*|[-=_:|]{3,}")
INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\u00ad"))
NUMBERED = re.compile(r"#\d[^=]*=")
"""An answer that is shown as `#1`, which is no comment."""
EVERYDAY_HEADINGS = ("answer", "answers", "sponsor", "term", "token")


class BadRowsError(InputError):
    """Some rows cannot be read, and the others could be imported without them."""


class Row(NamedTuple):
    number: int
    """As an editor or a spreadsheet shows it."""
    cells: tuple[str, ...]

    def cell(self, position: int) -> str:
        return self.cells[position] if position < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def is_comment(self) -> bool:
        first = self.cells[0]
        return first.startswith("#") and not (SPREADSHEET_ERROR.fullmatch(first) or NUMBERED.match(first))


@dataclass
class Table:
    name: str
    rows: list[Row]
    """Those below the header."""
    is_spreadsheet: bool
    header: Row | None = None
    columns: list[Column | None] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """How the file was understood, for a preview."""
    problems: list[str] = field(default_factory=list)
    bad_rows: set[int] = field(default_factory=set)
    skips_bad: bool = False
    """Whether faults are only gathered, for the reader to leave out what they touch."""
    is_doubtful: bool = False
    """Whether its encoding is."""
    starts_apart: bool = False
    """Whether an empty row stands below the first."""

    def cells(self, row: Row, column: Column) -> list[str]:
        return [cell for cell, own in zip(row.cells, self.columns, strict=False) if own is column and cell]

    def cell(self, row: Row, column: Column) -> str:
        first, *others = self.cells(row, column) or [""]
        if others:
            raise InputError(f"two columns give the {column}, {quoted(first)} and {quoted(others[0])}")
        return first

    def unheaded(self, row: Row) -> list[str]:
        header = self.header
        return [cell for at, cell in enumerate(row.cells) if cell and header and not header.cell(at)]

    def require_headed(self, row: Row) -> None:
        if stray := self.unheaded(row):
            raise InputError(
                f"{quoted(stray[0])} is under no heading: give its column one, "
                "or put quotation marks around a cell that has a comma"
            )

    def note_unread(self, read: Collection[Column]) -> None:
        headings = zip(self.header.cells if self.header else (), self.columns, strict=False)
        if unread := [quoted(heading) for heading, column in headings if heading and column not in read]:
            self.notes.append(f"Columns left out: {', '.join(unread[:10])}.")

    @contextmanager
    def reading(self, number: int) -> Iterator[None]:
        """Hold back a row's fault until `require_sound`, so that several can be mended at once."""
        try:
            yield
        except InputError as error:
            self.blame(number, error)

    def blame(self, number: int, error: InputError) -> None:
        if self.skips_bad or number not in self.bad_rows:
            self.problems.append(f"row {number}: {error}")
        self.bad_rows.add(number)
        if len(self.problems) > MOST_PROBLEMS and not self.skips_bad:
            self.problems[-1] = "and more"
            self.require_sound()

    def require_sound(self) -> None:
        if self.problems and not self.skips_bad:
            raise BadRowsError(f"{self.name}, {'; '.join(self.problems)}") from None


def read_table(data: bytes, name: str, most_rows: int, encoding: str | None = None) -> Table:
    """The rows that hold something, with their cells stripped. A header is a row that names the words."""
    if data.startswith(ZIP):
        return _best_sheet(data, name, most_rows)
    text, is_doubtful = decoded(data, name, encoding)
    delimiter = delimiter_of(list(islice(filter(str.strip, io.StringIO(text)), 200)))
    if text.count("\n") > most_rows and sum(1 for _ in re.finditer(r"\w.*", text)) > most_rows:
        raise too_many_rows(name, most_rows)
    lines = text_lines(text, name, delimiter)
    table = table_of(name, lines, name.lower().endswith(SPREADSHEETS))
    table.is_doubtful = is_doubtful
    return table


def table_of(name: str, lines: Iterable[tuple[int, list[str]]], is_spreadsheet: bool) -> Table:
    tidied = (Row(number, tuple(map(tidy, cells))) for number, cells in lines)
    rows = [row for row in tidied if any(row.cells) and not is_decoration(row)]
    at = _header_position(rows, name, is_spreadsheet)
    if at is None:
        apart = len(rows) > 1 and not rows[0].is_comment and rows[0].number + 1 < rows[1].number
        return Table(name, [row for row in rows if not row.is_comment], is_spreadsheet, starts_apart=apart)
    header = rows[at]
    # Beside other cells, `#1 hits` is a value. A header comes again where two files were joined.
    body = [
        row
        for row in rows[at + 1 :]
        if not (row.is_comment and (row.cells[0].startswith("# ") or len(row.filled) == 1))
        and not (row.cells == header.cells and len(row.filled) > 1)
    ]
    notes = [f"Row {header.number} is the header, and what stands above it is left out."] if at else []
    if not body:
        notes.append(f"Row {header.number} is a header, and nothing stands below it.")
    return Table(name, body, is_spreadsheet, header, list(map(column_of, header.cells)), notes)


def delimiter_of(lines: Sequence[str]) -> str:
    """The one that Excel's hint names, or that splits a header, or else that stands on most lines.

    A sniffer goes by which mark is the most regular, and so takes the commas inside cells of words or dates.
    """
    if lines and (hint := re.fullmatch(r"(?i)\"?sep=([^\w\"])\"?\n?", lines[0])):
        return hint[1]

    def merit(mark: str) -> tuple[int, int]:
        headers = (line.split(mark, 500) for line in lines[:HEADER_WITHIN] if mark in line)
        return max(map(_headings, headers), default=0), sum(mark in line for line in lines if line[0] != "#")

    best = max(DELIMITERS, key=merit)
    return best if any(merit(best)) else ","


def _headings(cells: Sequence[str]) -> int:
    """How many kinds of column these cells name. None, unless the words are among them."""
    columns = set(map(column_of, cells)) - {None}
    if columns.isdisjoint((Column.CLUE, Column.THEME)):  # FIRST, END and the like are everyday words
        columns -= {Column.SEASON, Column.FIRST, Column.LAST}
    return len(columns) if Column.WORD in columns else 0


def _header_position(rows: Sequence[Row], name: str, is_spreadsheet: bool) -> int | None:
    scores = [_headings(row.cells[:500]) for row in rows[:HEADER_WITHIN]]
    if not any(scores):
        return None
    at = scores.index(max(scores))
    header, below = rows[at], rows[at + 1 :]
    mostly_headings = 2 * sum(map(bool, map(column_of, header.filled[:500]))) > len(header.filled)
    if scores[at] > 1 and (is_spreadsheet or (mostly_headings and (below or len(header.filled) == 2))):
        return at
    if not below and _is_lone_header(header, rows[:at], is_spreadsheet):
        return at
    # A title such as `Word list` may stand above the header.
    if below and scores[at + 1 : at + 2] == [1] and " " in header.cells[0] and len(header.filled) == 1:
        at, header, below = at + 1, below[0], below[1:]
    # In a plain list, WORD is a word like any other.
    has_numbers = len(header.filled) > 1 and any(re.search(r"\d", "".join(row.cells)) for row in below[:3])
    if not below or not (is_spreadsheet or has_numbers):
        return None
    above = [row for row in rows[:at] if not row.is_comment]
    if above and len(header.filled) == 1 and not _is_title(above, header):
        raise InputError(
            f"{name}, row {header.number}: {quoted(header.filled[0])} may be a word or the header. "
            "For a word, add a first row that says `word`; for the header, leave an empty row above it"
        )
    return at


def _is_lone_header(row: Row, above: Sequence[Row], is_spreadsheet: bool) -> bool:
    """Whether the last row is the header of an empty list, rather than a list's last word."""
    above = [each for each in above if not each.is_comment]
    if above and not (is_spreadsheet and len(above) == 1 and _is_title(above, row)):
        return False
    is_answer = row.filled == ["WORD"] or (
        len(row.filled) == 1 and row.filled[0].lower() in EVERYDAY_HEADINGS
    )
    return is_spreadsheet or (all(map(column_of, row.filled)) and not is_answer)


def _is_title(above: Sequence[Row], header: Row) -> bool:
    text = " ".join(above[0].filled)
    return above[-1].number + 1 < header.number or bool(re.search(r"[\d:]|(?i:list)\b|( \S+){2}", text))


def is_decoration(row: Row) -> bool:
    """A code fence, a ruled line or Excel's hint."""
    first = row.cells[0] or row.filled[0]
    if first[0].isalpha():
        return row.number == 1 and first.lower().startswith("sep=")
    return all(map(DECORATION.fullmatch, row.filled))


def tidy(cell: str) -> str:
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", cell.translate(INVISIBLE))
    return unguarded(cell.strip())


def text_lines(text: str, name: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    # An open quotation mark swallows the rest of the file, and this last line with it.
    lines = chain(io.StringIO(text), ["\0"])
    number, cells = 0, list[str]()
    with suppress(csv.Error):
        for cells in csv.reader(lines, delimiter=delimiter, skipinitialspace=True):
            if cells and "\0" in cells[-1]:
                break
            number += 1
            yield number, cells
    if cells != ["\0"]:
        raise InputError(f"{name}, row {number + 1}: a quotation mark is never closed, or a cell is too long")


def _best_sheet(data: bytes, name: str, most_rows: int) -> Table:
    sheets = read_sheets(data, name, most_rows)
    tables = {title: table_of(name, lines, True) for title, lines in sheets.items()}
    likely = [title for title, table in tables.items() if table.header] or list(tables)
    if len(likely) > 1:
        titles = ", ".join(map(quoted, likely[:5]))
        raise InputError(f"{name} has several sheets that may be meant ({titles}): keep only one")
    if not likely:
        return Table(name, [], True)
    table = tables[likely[0]]
    if len(tables) > 1:
        table.notes.insert(0, f"Only the sheet {quoted(likely[0])} is read.")
    return table

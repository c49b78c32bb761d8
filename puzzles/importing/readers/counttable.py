"""Tables of words and their counts, a row at a time."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from puzzles.errors import InputError, quoted
from puzzles.importing.readers.headings import Column, column_of
from puzzles.importing.readers.tables import HEADER_WITHIN, Row, delimiter_of
from puzzles.importing.readers.tally import HAS_LETTER

GROUPED = re.compile(r"[1-9]\d{0,2}([,. '’])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]0+)?")
DECIMAL = re.compile(r"\+?\d+(?:[.,]\d+)?(?:[eE]\+?\d{1,2})?")
NUMERIC = re.compile(r"[-+]?\d[\d\s.,'’]*(?:[eE][-+]?\d+)?")
SPACED = re.compile(r"\s*(?:(\S+)\s+(\d[\d\s.,'’]*)|(\d[\d.,]*)\s+(\S+)\s*)")
"""A word and its count with only spaces between, in either order."""
PART_OF_SPEECH = re.compile(r'_(?:NOUN|VERB|ADJ|ADV|PRON|DET|ADP|NUM|CONJ|PRT|X|\.|START|END|ROOT)_?"?$')
"""Google's tags. The untagged row has these counts already."""
TOTALS = {"total", "grand total", "sum", "summe", "gesamt", "summa", "totalt"}
LONGEST_ROW = 10_000


class Shape(NamedTuple):
    word: int
    count_at: int
    width: int
    after: int
    """The number of the last row above the counts."""


def whole_number(text: str) -> int:
    """A count is whole, so `1.234` and `1,234` can only have thousands separators."""
    if text.isascii() and text.isdigit() and len(text) < 30:
        return int(text)
    plain = unicodedata.normalize("NFKC", text[:40])
    if grouped := GROUPED.fullmatch(plain):
        plain = plain.replace(grouped[1], "")
    if DECIMAL.fullmatch(plain) and (value := Decimal(plain.replace(",", "."))) == int(value):
        return int(value)
    raise InputError(f"the count {quoted(text)} is not a whole number of times")


def delimiter_for(lines: Sequence[str]) -> str | None:
    """None where only spaces part a word from its count, which may then have commas of its own."""
    delimiter = delimiter_of(lines)
    spaced = sum(bool(SPACED.fullmatch(line)) and not line.split()[0].endswith(delimiter) for line in lines)
    headed = any(_header_shape(Row(0, split_line(line, delimiter))) for line in lines[:HEADER_WITHIN])
    first_cells = (line.split()[0] for line in lines)
    cut = sum(delimiter in cell and bool(HAS_LETTER.search(cell)) for cell in first_cells)
    return None if not headed and 2 * (spaced - cut) >= len(lines) and delimiter != "\t" else delimiter


def split_line(line: str, delimiter: str | None) -> tuple[str, ...]:
    if delimiter is None:
        match = SPACED.fullmatch(line)
        cells = list(filter(None, match.groups())) if match else line.split()
    elif '"' in line:  # one line at a time, since a quotation mark may itself be a counted token
        cells = next(csv.reader([line[: csv.field_size_limit()]], delimiter=delimiter, skipinitialspace=True))
    else:
        cells = line.split(delimiter)
    return tuple(map(str.strip, cells))


def headed_shape(sample: Sequence[Row]) -> Shape | None:
    return next(filter(None, map(_header_shape, sample[:HEADER_WITHIN])), None)


def shape_of(sample: Sequence[Row], name: str) -> Shape | None:
    """Where the words and the counts stand, or None when this is no table of counts."""
    if headed := headed_shape(sample):
        return headed
    rows = [row for row in sample if any(row.cells) and not row.is_comment]
    kinds = [_kinds(row) for row in rows]
    tabular = Counter(kind for kind in kinds if kind.count("w") == 1 and "n" in kind and "p" not in kind)
    if not rows or 2 * tabular.total() < len(rows):
        return None
    usual = tabular.most_common(1)[0][0]
    first = next(at for at, kind in enumerate(kinds) if kind in tabular)
    if usual.count("n") > 1:
        raise InputError(
            f"{name}, row {rows[kinds.index(usual)].number}: several columns have numbers. "
            "Add a header row with `word` and `count`"
        )
    return Shape(usual.index("w"), usual.index("n"), len(usual), rows[first].number - 1)


def table_counts(rows: Iterable[Row], shape: Shape, name: str) -> Iterator[tuple[str, int]]:
    so_far = 0
    for row in rows:
        token = row.cell(shape.word)
        if row.number <= shape.after or row.is_comment or token.startswith("```"):
            continue
        # A sign or a number may have upset the row's cells.
        if not HAS_LETTER.search(token) or ("_" in token and PART_OF_SPEECH.search(token)):
            continue
        try:
            if any(row.cells[shape.width :]):
                raise InputError("too many cells: put quotation marks around a count that has commas")
            count = whole_number(row.cell(shape.count_at))
        except InputError as error:
            if _header_shape(row):  # where two files were joined
                continue
            raise InputError(f"{name}, row {row.number}: {error}") from None
        if count != so_far or token.casefold().rstrip(":") not in TOTALS:
            so_far += count
            yield token, count


def _header_shape(row: Row) -> Shape | None:
    columns = list(map(column_of, row.cells[:500]))
    if Column.WORD not in columns or Column.COUNT not in columns or any(len(c) > 40 for c in row.cells):
        return None
    width = max(at for at, cell in enumerate(row.cells, 1) if cell)
    return Shape(columns.index(Column.WORD), columns.index(Column.COUNT), width, row.number)


def _kinds(row: Row) -> str:
    """A letter for each cell: a number, a word, prose, or a space for nothing."""
    return "".join(
        " " if not cell else "n" if NUMERIC.fullmatch(cell) else "p" if cell.count(" ") > 1 else "w"
        for cell in row.cells
    ).rstrip()

"""Tables of words and their counts, a row at a time."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from puzzles.errors import InputError, quoted
from puzzles.importing.readers.headings import Column, column_of
from puzzles.importing.readers.tables import HEADER_WITHIN, BadRowsError, Row, delimiter_of
from puzzles.importing.readers.tally import HAS_LETTER

GROUPED = re.compile(r"[1-9]\d{0,2}([,. '’])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]0+)?")
DECIMAL = re.compile(r"\+?\d+(?:[.,]\d+)?(?:[eE]\+?\d{1,2})?")
NUMERIC = re.compile(r"[-+]?\d[\d\s.,'’]*(?:[eE][-+]?\d+)?%?")
SPACED = re.compile(r"\s*(?:(\S+)\s+(\d[\d\s.,'’]*)|(\d[\d.,]*)\s+(\S+)\s*)")
"""A word and its count with only spaces between, in either order."""
PART_OF_SPEECH = re.compile(r'_(?:NOUN|VERB|ADJ|ADV|PRON|DET|ADP|NUM|CONJ|PRT|X|\.|START|END|ROOT)_?"?$')
"""Google's tags. The untagged row has these counts already."""
TOTALS = {"total", "grand total", "sum", "summe", "gesamt", "summa", "totalt"}
LONGEST_ROW = 10_000
SPACES = " "
"""As a delimiter: any white space parts three columns or more."""
FEWEST_ROWS = 3
"""With fewer, rows of words and numbers may as well be running text."""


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
    if not headed and delimiter != "\t" and _has_spaced_columns(lines, delimiter):
        return SPACES
    first_cells = (line.split()[0] for line in lines)
    cut = sum(delimiter in cell and bool(HAS_LETTER.search(cell)) for cell in first_cells)
    return None if not headed and 2 * (spaced - cut) >= len(lines) and delimiter != "\t" else delimiter


def _has_spaced_columns(lines: Sequence[str], delimiter: str) -> bool:
    """As in `1 house 250`, but not in `house 12 000` or `1, house, 250`."""
    rows = [Row(0, tuple(line.split())) for line in lines]
    if any(len(row.cells) > 2 and _header_shape(row) and _kinds(row).count("w") < 9 for row in rows[:1]):
        return True
    kinds = Counter(
        _kinds(row)
        for row in rows
        if not row.cells[0].endswith(delimiter) and not GROUPED.fullmatch(" ".join(row.cells[1:]))
    )
    usual, count = max(kinds.items(), key=lambda pair: pair[1], default=("", 0))
    is_table = len(usual) > 2 and "n" in usual and (usual.count("w") == 1 or count >= FEWEST_ROWS)
    return is_table and 2 * count >= len(lines)


def split_line(line: str, delimiter: str | None) -> tuple[str, ...]:
    if delimiter is None:
        match = SPACED.fullmatch(line)
        cells = list(filter(None, match.groups())) if match else line.split()
    elif delimiter == SPACES:
        cells = line.split()
    else:
        cells = _unquoted(line, delimiter) if '"' in line else line.split(delimiter)
    return tuple(map(str.strip, cells))


def _unquoted(line: str, delimiter: str) -> list[str]:
    """A quotation mark may itself be counted, or start a token. So marks that do not pair off are kept."""
    if delimiter != "\t":
        with suppress(csv.Error):
            return next(csv.reader([line.rstrip()], delimiter=delimiter, skipinitialspace=True, strict=True))
    cells = map(str.strip, line.split(delimiter))
    return [cell[1:-1] if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell for cell in cells]


def headed_shape(sample: Sequence[Row]) -> Shape | None:
    return next(filter(None, map(_header_shape, sample[:HEADER_WITHIN])), None)


def shape_of(sample: Sequence[Row], name: str) -> Shape | None:
    """Where the words and the counts stand, or None when this is no table of counts."""
    if headed := headed_shape(sample):
        return headed
    rows = [row for row in sample if any(row.cells) and not row.is_comment]
    kinds = [_kinds(row) for row in rows]
    tabular = Counter(kind for kind in kinds if kind.count("w") == 1 and "n" in kind and "p" not in kind)
    if not rows:
        return None
    if 2 * tabular.total() < len(rows):
        usual, count = Counter(kinds).most_common(1)[0]
        if "n" in usual and "w" in usual and "p" not in usual and count >= max(FEWEST_ROWS, len(rows) / 2):
            raise _needs_header(name, rows[kinds.index(usual)], "words")
        return None
    usual = tabular.most_common(1)[0][0]
    alike = [row for row, kind in zip(rows, kinds, strict=True) if kind == usual]
    count_at = _count_column(alike, [at for at, kind in enumerate(usual) if kind == "n"])
    if count_at is None:
        raise _needs_header(name, alike[0], "numbers")
    word_at = usual.index("w")
    first = next(  # a row with a faulty rank is still no title
        at
        for at, kind in enumerate(kinds)
        if kind in tabular or (len(kind) == len(usual) and kind[word_at] + kind[count_at] == "wn")
    )
    return Shape(word_at, count_at, len(usual), rows[first].number - 1)


def _count_column(rows: Sequence[Row], numeric: list[int]) -> int | None:
    """The one column of numbers that is no share, rank or id, or None."""
    if len(numeric) == 1:
        return numeric[0]
    steps = {}
    for at in numeric:
        with suppress(InputError):  # a share is not whole
            steps[at] = [b - a for a, b in pairwise([whole_number(row.cell(at)) for row in rows])]
    left = [at for at, own in steps.items() if 2 * own.count(1) <= len(own)]
    if len(left) > 1:  # ranks with ties or gaps, and running totals, rise where the counts fall
        falling = [at for at in left if max(steps[at], default=1) <= 0]
        left = falling if all(at in falling or min(steps[at], default=-1) >= 0 for at in left) else left
    return left[0] if len(left) == 1 else None


def _needs_header(name: str, row: Row, kind: str) -> InputError:
    return InputError(
        f"{name}, row {row.number}: several columns have {kind}. Add a header row with `word` and `count`"
    )


def refuse(error: InputError) -> None:
    raise BadRowsError(str(error)) from None


def table_counts(
    rows: Iterable[Row], shape: Shape, name: str, on_bad: Callable[[InputError], None] = refuse
) -> Iterator[tuple[str, int]]:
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
            if not _header_shape(row):  # one comes again where two files were joined
                on_bad(InputError(f"{name}, row {row.number}: {error}"))
            continue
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

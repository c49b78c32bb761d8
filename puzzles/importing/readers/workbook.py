"""The visible sheets of an xlsx workbook, with every cell as text."""

import datetime as dt
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import closing

from puzzles.errors import InputError
from puzzles.textfile import MEGABYTE

MOST_UNPACKED_MEGABYTES = 32
MOST_COLUMNS = 500
LAST_ROW = 1 << 20
# A formula that a script wrote has no value until a spreadsheet saves it, and would read as an empty cell.
UNCALCULATED = re.compile(rb'<c r="(\w+)"(?: s="\d+")?><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')

Lines = list[tuple[int, list[str]]]


def too_many_rows(name: str, most_rows: int) -> InputError:
    return InputError(f"{name} has more than the limit of {most_rows:,} rows: split it")


def read_sheets(data: bytes, name: str, most_rows: int) -> dict[str, Lines]:
    """The filled rows of each filled sheet, by its title."""
    import openpyxl

    try:
        _inspect(data, name)
        sheets = {}
        with (
            warnings.catch_warnings(action="ignore"),  # of styles and extensions, which are not read
            closing(openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as book,
        ):
            for sheet in book.worksheets:
                if sheet.sheet_state == "visible":
                    sheet.reset_dimensions()  # some programs write wrong ones
                    sheets[sheet.title] = list(_filled(sheet.iter_rows(values_only=True), name, most_rows))
    except InputError:
        raise
    except Exception:  # openpyxl lets out whatever its parsers raise
        raise InputError(f"{name} is not a readable xlsx workbook: save it as xlsx or CSV") from None
    return {title: lines for title, lines in sheets.items() if lines}


def _inspect(data: bytes, name: str) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_MEGABYTES * MEGABYTE:
            raise InputError(
                f"{name} unpacks to more than the limit of {MOST_UNPACKED_MEGABYTES} MB: save it as CSV"
            )
        for part in archive.namelist():
            if "worksheets/" in part and (cell := UNCALCULATED.search(archive.read(part))):
                raise InputError(
                    f"{name}, cell {cell[1].decode()}: the formula has no value. "
                    "Open the file in a spreadsheet and save it"
                )


def _filled(rows: Iterable[tuple[object, ...]], name: str, most_rows: int) -> Iterator[tuple[int, list[str]]]:
    filled = 0
    for number, row in enumerate(rows, 1):
        if row[MOST_COLUMNS:].count(None) < len(row) - MOST_COLUMNS:
            raise InputError(f"{name}, row {number}: more than the limit of {MOST_COLUMNS} columns")
        if row.count(None) < len(row):
            filled += 1
            yield number, list(map(_text, row[:MOST_COLUMNS]))
        if filled > most_rows or number > LAST_ROW:
            raise too_many_rows(name, most_rows)


def _text(value: object) -> str:
    if isinstance(value, dt.datetime):
        return value.date().isoformat()
    if isinstance(value, bool):  # what a spreadsheet makes of the words TRUE and FALSE
        return str(value).lower()
    return "" if value is None else str(value).replace("_x000D_", "")

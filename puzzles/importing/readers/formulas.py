"""Cells that stay text in a spreadsheet, and come back as they were."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

# Where the separator is a semicolon, a spreadsheet starts a new cell at one, even inside quotation marks.
_CELL_START = r"(^|;)"
_FORMULA = r"""(?=['"\s]*[=+\-@＝＋－＠])"""
_DANGER = re.compile(_CELL_START + _FORMULA)
_GUARDED = re.compile(_CELL_START + "'" + _FORMULA)


def guarded(cell: str) -> str:
    return _DANGER.sub(r"\1'", cell)


def unguarded(cell: str) -> str:
    return _GUARDED.sub(r"\1", cell) if "'" in cell else cell


def write_csv(header: Sequence[str], rows: Iterable[Sequence[str]]) -> bytes:
    """With a byte-order mark, without which Excel garbles the accents."""
    text = io.StringIO()
    csv.writer(text).writerows(map(guarded, row) for row in (header, *rows))
    return text.getvalue().encode("utf-8-sig")

"""The sizes that a puzzle can be set to."""

import re
from typing import NamedTuple

from puzzles.errors import InputError, quoted
from puzzles.printing.marks import MM

NARROWEST, WIDEST = 40, 300
TALLEST_COLUMN = 520 * MM  # a broadsheet's type area
OVERHANG = 0.5
"""A column's only margin: room for the tail of a j, which reaches past the start of its line."""
UNITS = {"mm": MM, "cm": 10 * MM, "in": 72, "pt": 1}


class Paper(NamedTuple):
    width: float
    height: float
    margin: float = 16 * MM
    type_sizes: tuple[float, ...] = (11, 10, 9, 8)
    """The first that fits is taken."""
    is_column: bool = False
    """Cut to the height of what is on it."""


SHEETS = {"a4": Paper(210 * MM, 297 * MM), "letter": Paper(612, 792)}


def read_paper(text: str) -> Paper:
    """`a4`, `letter`, or a column's width such as `90mm`."""
    name = text.strip().lower()
    if name in SHEETS:
        return SHEETS[name]
    if not (match := re.fullmatch(r"(\d{1,6}(?:[.,]\d{1,6})?) ?(mm|cm|in|pt)", name)):
        raise InputError(f"--size is {quoted(text)}: give a4, letter or a column's width, as 90mm or 3.5in")
    width = float(match[1].replace(",", ".")) * UNITS[match[2]]
    if not NARROWEST <= round(width / MM, 3) <= WIDEST:
        raise InputError(f"--size is {quoted(text)}: a column is from {NARROWEST}mm to {WIDEST}mm wide")
    largest = 7.5 if width < 60 * MM else 8.5 if width < 120 * MM else 10
    return Paper(width, TALLEST_COLUMN, margin=OVERHANG, type_sizes=(largest, 7), is_column=True)

"""The sizes that a puzzle can be set to."""

import re
from typing import NamedTuple

from puzzles.errors import InputError, quoted
from puzzles.printing.marks import MM

NARROWEST, WIDEST = 40, 300
TALLEST_COLUMN = 520 * MM  # a broadsheet's type area
OVERHANG = 0.5
"""A column's only margin: room for the tail of a j, which reaches past the start of its line."""
LARGEST_PAGE = 600
PAGE_MARGIN = 12 * MM
LENGTH = r"(\d{1,6}(?:[.,]\d{1,6})?)"
UNIT = "(mm|cm|in|pt)"
WIDTH_BY_HEIGHT = re.compile(rf"{LENGTH} ?{UNIT}? ?[x×] ?{LENGTH} ?{UNIT}?", re.IGNORECASE)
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
    if WIDTH_BY_HEIGHT.fullmatch(name):
        raise InputError(f"--size is {quoted(text)}: a height is for --page. Add that, or give just a width")
    if not (match := re.fullmatch(f"{LENGTH} ?{UNIT}", name)):
        raise InputError(f"--size is {quoted(text)}: give a4, letter or a column's width, as 90mm or 3.5in")
    width = _points(match[1], match[2])
    if not NARROWEST <= round(width / MM, 3) <= WIDEST:
        raise InputError(f"--size is {quoted(text)}: a column is from {NARROWEST}mm to {WIDEST}mm wide")
    largest = 7.5 if width < 60 * MM else 8.5 if width < 120 * MM else 10
    return Paper(width, TALLEST_COLUMN, margin=OVERHANG, type_sizes=(largest, 7), is_column=True)


def read_page_size(text: str) -> Paper:
    """For a day's page: as `read_paper`, or a space to fill to its edges, such as `260x180mm`."""
    name = text.strip().lower()
    if name in SHEETS:
        return SHEETS[name]._replace(margin=PAGE_MARGIN, type_sizes=(10, 9, 8, 7))
    if re.fullmatch(f"{LENGTH} ?{UNIT}", name):
        return read_paper(text)
    if not (match := WIDTH_BY_HEIGHT.fullmatch(name)):
        raise InputError(
            f"--size is {quoted(text)}: give a width and a height, as 260x180mm, or a4, letter or just 90mm"
        )
    unit = match[4] or match[2] or "mm"
    width, height = _points(match[1], match[2] or unit), _points(match[3], unit)
    if not all(NARROWEST <= round(length / MM, 3) <= LARGEST_PAGE for length in (width, height)):
        raise InputError(f"--size is {quoted(text)}: each side is from {NARROWEST}mm to {LARGEST_PAGE}mm")
    sizes = (12, 11, 10, 9, 8, 7) if width * height > 210 * 297 * MM**2 else (10, 9, 8, 7)
    return Paper(width, height, margin=OVERHANG, type_sizes=sizes)


def _points(number: str, unit: str) -> float:
    return float(number.replace(",", ".")) * UNITS[unit]

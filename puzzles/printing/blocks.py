"""The text on a sheet. Each block sets itself as strips, to a measure."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from puzzles.printing.marks import Mark, Strip, Text, rule, stacked
from puzzles.printing.typeface import printable, width_of, wrap

LEADING = 1.3
SMALLEST_TYPE = 6.5
HAIRLINE = 0.35
MOST_COLUMNS = 5


class Measure(NamedTuple):
    width: float
    size: float
    """Of the body type."""
    roomy: bool
    """Whether there is space to write in. A newspaper's column has none to spare."""


class Paragraph(NamedTuple):
    text: str
    scale: float = 1
    bold: bool = False
    centred: bool = False

    def strips(self, measure: Measure) -> list[Strip]:
        size = max(measure.size * self.scale, SMALLEST_TYPE)

        def line(text: str) -> Strip:
            left = (measure.width - width_of(text, size, self.bold)) / 2 if self.centred else 0
            return Strip(size * LEADING, [Text(left, size * 0.95, text, size, self.bold)])

        return [line(text) for text in wrap(self.text, measure.width, size, self.bold)]


class Passage(NamedTuple):
    """A paragraph under a bold heading."""

    heading: str
    text: str
    scale: float = 1

    def strips(self, measure: Measure) -> list[Strip]:
        heading = Paragraph(self.heading, bold=True).strips(measure)
        lines = Paragraph(self.text, self.scale).strips(measure)
        return [stacked(heading + lines[:1]), *lines[1:]]  # so that no page ends on a heading


class Columns(NamedTuple):
    """A list that reads downwards, in as many columns as its widest entry allows."""

    entries: Sequence[str]

    def strips(self, measure: Measure) -> list[Strip]:
        entries, size = [printable(entry) for entry in self.entries], measure.size
        widest = max((width_of(entry, size) for entry in entries), default=0)
        columns = min(int((measure.width + size) // (widest + size)), MOST_COLUMNS, len(entries))
        if columns <= 1:
            return [strip for entry in entries for strip in Paragraph(entry).strips(measure)]
        rows = ceil(len(entries) / columns)
        step = (measure.width + size) / ceil(len(entries) / rows)
        return [
            Strip(size * LEADING, [Text(n * step, size, e, size) for n, e in enumerate(entries[row::rows])])
            for row in range(rows)
        ]


class Blanks(NamedTuple):
    """Lines to write on, with a label under the first."""

    lines: int
    columns: int = 1
    label: str = ""

    def strips(self, measure: Measure) -> list[Strip]:
        if not measure.roomy:
            return []
        size, height = measure.size, measure.size * 2.2
        step = (measure.width + 2 * size) / self.columns
        strips = []
        for first in range(0, self.lines, self.columns):
            lefts = (column * step for column in range(min(self.columns, self.lines - first)))
            marks: list[Mark] = [rule(x, x + step - 2 * size, height - size * 0.8, HAIRLINE) for x in lefts]
            if self.label and not first:
                marks.append(Text(0, height, printable(self.label), max(size * 0.7, SMALLEST_TYPE)))
            strips.append(Strip(height, marks))
        return strips


class LetterBlanks(NamedTuple):
    """A short line for each letter of some words. A word is split only if it is wider than the page."""

    lengths: Sequence[int]

    def strips(self, measure: Measure) -> list[Strip]:
        step, height = measure.size * (1.6 if measure.roomy else 1.3), measure.size * 2
        fit, place = max(int(measure.width // step), 1), 0
        rows: list[list[Mark]] = [[]]
        for length in self.lengths:
            for letter in range(length):
                if place and place + (1 if letter else min(length, fit)) > fit:
                    rows.append([])
                    place = 0
                rows[-1].append(rule(place * step, (place + 0.8) * step, height - 1, 2 * HAIRLINE))
                place += 1
            place += 1
        return [Strip(height, marks) for marks in rows if marks]


def clue(text: str | None) -> Paragraph:
    """A short clue is a headline, and a long one is closer to the body's size."""
    return Paragraph(text or "", 1.5 if len(text or "") <= 60 else 1.1, bold=True, centred=True)

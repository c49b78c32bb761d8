"""Fits a sheet to the paper: first the board shrinks, then the type, and only then is a page added."""

from collections.abc import Iterator, Sequence
from math import ceil

from puzzles.errors import InputError
from puzzles.printing.blocks import Measure, Paragraph
from puzzles.printing.board import SMALLEST_CELL
from puzzles.printing.form import Block, PrintedPuzzle, Sheet
from puzzles.printing.marks import MM, Page, Strip, moved, rule, stacked
from puzzles.printing.paper import OVERHANG, Paper
from puzzles.printing.typeface import printable, width_of

LEAST_SHARE = 0.7
"""How far a board shrinks before the type does."""
ROUNDING = 0.01


def lay_out(printed: PrintedPuzzle, title: str, sheet: Sheet, paper: Paper) -> list[Page]:
    board, width, height = sheet.board, paper.width - 2 * paper.margin, paper.height - 2 * paper.margin
    full = min(board.largest_cell, width / board.across, 0.8 * height / board.down)
    if full < SMALLEST_CELL:
        least = ceil((SMALLEST_CELL * board.across + 2 * OVERHANG) / MM)
        raise InputError(f"its letters would be too small to read: give a --size of {least}mm or more")
    least_side = max(full * LEAST_SHARE, SMALLEST_CELL)
    for size in paper.type_sizes:
        measure, gap = Measure(width, size, not paper.is_column), Strip(size * 0.9)
        head = [*_masthead(printed, title, measure), gap]
        above = set_blocks([*printed.notices, *sheet.above], measure)
        above, below = above and [*above, gap], set_blocks(sheet.below, measure)
        below = below and [gap, *below]
        side = min(full, (height - _height([*head, *above, *below])) / board.down)
        if side >= least_side:
            break
    body = [*above, board.strip(width, max(side, least_side)), *below]
    name = printable(f"{title} · {printed.date} · {printed.site}")
    return [_page(name, head + strips, paper) for strips in _pageful(body, height - _height(head))]


def _masthead(printed: PrintedPuzzle, title: str, measure: Measure) -> list[Strip]:
    """The title and the date, with the site's name at the right where there is room, or else above."""
    size, scale = measure.size, 2.2 if measure.roomy else 1.6
    heading = Paragraph(title, scale, bold=True).strips(measure)
    site = Paragraph(printed.site, bold=True).strips(measure)
    site_width = width_of(printable(printed.site), size, bold=True)
    if width_of(printable(title), size * scale, bold=True) + 2 * size + site_width <= measure.width:
        right, down = measure.width - site_width, (scale - 1) * size * 0.95
        site = [Strip(0, [moved(mark, right, down) for mark in strip.marks]) for strip in site]
    dateline = Paragraph(printed.numbered(printed.date, printed.difficulty)).strips(measure)
    return [*site, *heading, *dateline, Strip(size * 0.5, [rule(0, measure.width, size * 0.4, size * 0.1)])]


def set_blocks(blocks: Sequence[Block], measure: Measure) -> list[Strip]:
    """With a gap between any two that print something."""
    strips: list[Strip] = []
    for block in blocks:
        if own := block.strips(measure):
            strips += [Strip(measure.size * (0.9 if measure.roomy else 0.6)), *own] if strips else own
    return strips


def _height(strips: Sequence[Strip]) -> float:
    return sum(strip.height for strip in strips)


def _pageful(strips: Sequence[Strip], room: float) -> Iterator[list[Strip]]:
    page: list[Strip] = []
    for strip in strips:
        if page and _height(page) + strip.height > room + ROUNDING:
            yield page
            page = []
        if page or strip.marks:
            page.append(strip)
    if page:
        yield page


def _page(title: str, strips: Sequence[Strip], paper: Paper) -> Page:
    used, marks = stacked(strips)
    height = used + 2 * paper.margin if paper.is_column else paper.height
    return Page(title, paper.width, height, [moved(mark, paper.margin, paper.margin) for mark in marks])

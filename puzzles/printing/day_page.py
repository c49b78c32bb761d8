"""One page of a day's puzzles, with the previous solutions small beneath them."""

from collections.abc import Sequence
from math import ceil

from puzzles.errors import InputError
from puzzles.printing.arrangement import GUTTER, LARGEST_SCALE, Panel, arrangements, side_by_side
from puzzles.printing.blocks import SMALLEST_TYPE, Measure, Paragraph
from puzzles.printing.board import SMALLEST_CELL
from puzzles.printing.form import PrintedPuzzle, Sheet
from puzzles.printing.layout import set_blocks
from puzzles.printing.marks import MM, Page, Strip, moved, rule, stacked
from puzzles.printing.paper import LARGEST_PAGE, Paper
from puzzles.printing.typeface import printable, width_of

SOLUTION_LETTER = 5
"""In points: the least that newsprint holds."""
NARROWEST_SOLUTION = 38 * MM
NARROWEST_TEXT = 24 * MM
"""Beside a solution's board. With less room, the text goes below."""


def day_page(puzzles: Sequence[PrintedPuzzle], solved: Sequence[PrintedPuzzle], paper: Paper) -> Page:
    """Raises InputError when they do not fit legibly, with a size at which they do."""
    panels, first, margins = [Panel(each) for each in puzzles], puzzles[0], 2 * paper.margin
    least_width = max([*(panel.least_width for panel in panels), *map(_least_width, solved)])
    width = max(paper.width - margins, least_width)
    head = _masthead(first, Measure(width, min(7 + width // (60 * MM), 12), roomy=False))
    foot = _solutions(solved, width)
    room = paper.height - margins - head.height - foot.height
    tried = list(arrangements(panels, width, paper.type_sizes))
    fitting = [each for each in tried if each.height(0) <= room]
    if not fitting or least_width > paper.width - margins:
        least_height = head.height + min(each.height(0) for each in tried) + foot.height
        raise _too_small(paper, width + margins, least_height + margins)
    best = max(fitting, key=lambda each: each.merit(room))
    room = min(room, best.height(LARGEST_SCALE)) if paper.is_column else room
    used, marks = stacked([head, best.strip(room), foot])
    marks = [moved(mark, paper.margin, paper.margin) for mark in marks]
    return Page(printable(f"{first.site} · {first.date}"), paper.width, used + margins, marks)


def require_printable(printed: PrintedPuzzle, as_solution: bool) -> None:
    """Raises InputError for a sign that the font lacks, so that one puzzle need not spoil the page."""
    if as_solution:
        _solution(printed, _least_width(printed))
    else:
        Panel(printed).text(Measure(NARROWEST_SOLUTION, SMALLEST_TYPE, roomy=False))


def _too_small(paper: Paper, width: float, height: float) -> InputError:
    height = height if paper.is_column else max(height, paper.height)
    wide, high = (ceil(round(length / MM, 3)) for length in (width, height))
    if max(wide, high) > LARGEST_PAGE:
        return InputError("the page is too small to be read at any height: make it wider, or name one game")
    return InputError(
        f"the page is too small to be read: --size {wide}x{high}mm would do. "
        "A wider page can be less high, and a page of one game smaller still"
    )


def _masthead(printed: PrintedPuzzle, measure: Measure) -> Strip:
    """The site's name, with the date at the right where there is room, or else below."""
    size, scale = measure.size, 2
    name = Paragraph(printed.site, scale, bold=True).strips(measure)
    date = Paragraph(printed.date).strips(measure)
    right = measure.width - width_of(printable(printed.date), size)
    if width_of(printable(printed.site), size * scale, bold=True) + 2 * size <= right:
        date = [Strip(0, [moved(mark, right, -size * 1.65) for mark in date[0].marks])]
    return stacked([*name, *date, Strip(size, [rule(0, measure.width, size * 0.2, size * 0.12)])])


def _solutions(solved: Sequence[PrintedPuzzle], width: float) -> Strip:
    """As many to a row as there is room for."""
    rows: list[list[PrintedPuzzle]] = []
    for printed in solved:
        if rows and _spare([*rows[-1], printed], width) >= 0:
            rows[-1].append(printed)
        else:
            rows.append([printed])
    strips: list[Strip] = []
    for row in rows:
        widths = [_least_width(printed) + _spare(row, width) / len(row) for printed in row]
        strips.append(Strip(GUTTER, [rule(0, width, GUTTER * 0.6, 0.35 if strips else 1)]))
        strips.append(side_by_side([(_solution(p, wide), wide) for p, wide in zip(row, widths, strict=True)]))
    return stacked(strips)


def _spare(row: Sequence[PrintedPuzzle], width: float) -> float:
    return width - sum(map(_least_width, row)) - GUTTER * (len(row) - 1)


def _sheet(printed: PrintedPuzzle) -> Sheet:
    return printed.form.short_answer or printed.form.answer


def _side(sheet: Sheet) -> float:
    return max(SMALLEST_CELL, SOLUTION_LETTER / sheet.board.letter)


def _least_width(printed: PrintedPuzzle) -> float:
    sheet = _sheet(printed)
    return max(NARROWEST_SOLUTION, _side(sheet) * sheet.board.across)


def _solution(printed: PrintedPuzzle, width: float) -> Strip:
    sheet, measure, gap = _sheet(printed), Measure(width, SMALLEST_TYPE, roomy=False), GUTTER / 2
    head = Paragraph(printed.answer_title, 1.2, bold=True).strips(measure)
    head += [*Paragraph(printed.numbered(printed.date)).strips(measure), Strip(gap / 2)]
    blocks = [
        Paragraph(printed.sponsored),
        Paragraph(printed.correction, bold=True),
        *sheet.above,
        *sheet.below,
    ]
    wide = _side(sheet) * sheet.board.across
    board = sheet.board.strip(wide, _side(sheet))
    if width - wide - gap < NARROWEST_TEXT:
        text = set_blocks(blocks, measure)
        return stacked([*head, board, *(text and [Strip(gap / 2), *text])])
    beside = stacked(set_blocks(blocks, measure._replace(width=width - wide - gap)))
    marks = [*board.marks, *(moved(mark, wide + gap, 0) for mark in beside.marks)]
    return stacked([*head, Strip(max(board.height, beside.height), marks)])

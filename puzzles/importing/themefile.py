"""Themes as a file has them: a row for each theme, a row for each word, or labelled lines of text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from puzzles.errors import InputError, quoted
from puzzles.importing.preview import Source
from puzzles.importing.readers.headings import Column, column_of
from puzzles.importing.readers.tables import DECORATION, NUMBERED, Row, Table
from puzzles.importing.readers.wordlist import split_words, unbulleted
from puzzles.textfile import ZIP, decoded

MOST_THEMES = 20_000
MOST_THEME_MEGABYTES = 32
WHEN = (Column.SEASON, Column.FIRST, Column.LAST, Column.OCCASION, Column.YEAR, Column.PIN_ONLY)
SPONSOR = (Column.SPONSOR, Column.SPONSOR_LINK, Column.SPONSOR_LOGO)
SINGLE = (Column.ID, Column.CLUE, *WHEN, *SPONSOR)
LISTS = (Column.SPANGRAM, Column.WORD)
CLUE_LABELS = (Column.CLUE, Column.THEME)


@dataclass
class Draft:
    """One theme's cells, not yet checked."""

    row: int
    single: dict[Column, str] = field(default_factory=dict)
    lists: dict[Column, list[tuple[int, str]]] = field(default_factory=lambda: {each: [] for each in LISTS})
    """Each word with its row."""
    rows: set[int] = field(default_factory=set)

    def take(self, column: Column, text: str, row: int) -> None:
        self.rows.add(row)
        if column in LISTS:
            self.lists[column] += [(row, unbulleted(word)) for word in split_words(text)]
        elif text and (earlier := self.single.setdefault(column, text)).casefold() != text.casefold():
            raise InputError(f"the theme of row {self.row} already has the {column} {quoted(earlier)}")


def read_drafts(source: Source) -> tuple[Table, list[Draft]]:
    """The table is where faults and notes are gathered."""
    is_workbook = source.data.startswith(ZIP)
    text, is_doubtful = ("", False) if is_workbook else decoded(source.data, source.name, source.encoding)
    lines = text.split("\n")
    labels = {_labelled(line)[0] for line in lines[:100]}
    if labels.intersection(CLUE_LABELS) and labels.intersection(LISTS):
        table = Table(
            source.name, [], is_spreadsheet=False, skips_bad=source.skip_bad, is_doubtful=is_doubtful
        )
        found = _from_lines(table, lines)
    else:
        table = source.table()
        found = _from_rows(table)
    drafts = []
    for draft in found:
        drafts.append(draft)
        if len(drafts) > MOST_THEMES:
            raise InputError(f"{source.name} has more than the limit of {MOST_THEMES:,} themes: split it")
    return table, drafts


def _from_rows(table: Table) -> Iterator[Draft]:
    table.columns = list(map(_in_themes, table.columns))
    if Column.CLUE not in table.columns:
        table.columns = [Column.CLUE if each is Column.THEME else each for each in table.columns]
    if not table.header or Column.CLUE not in table.columns:
        raise InputError(
            f"{table.name} has no header row with `clue` and `words`: add one, "
            "or start each theme's lines with `Clue:`, `Spangrams:` and `Words:`"
        )
    table.note_unread((*SINGLE, *LISTS))
    drafts: dict[str, Draft] = {}
    draft = None
    for row in table.rows:
        with table.reading(row.number):
            words = table.cells(row, Column.WORD) + table.unheaded(row)
            if key := (table.cell(row, Column.ID) or table.cell(row, Column.CLUE)).casefold():
                draft = drafts.setdefault(key, Draft(row.number))
            elif draft is None or any(len(split_words(cell)) > 1 for cell in words) or len(words) > 1:
                raise InputError("the clue is missing")
            draft.rows.add(row.number)
            _require_headed(table, row)
            for column in SINGLE:
                draft.take(column, " ".join(table.cell(row, column).split()), row.number)
            draft.take(Column.SPANGRAM, ",".join(table.cells(row, Column.SPANGRAM)), row.number)
            draft.take(Column.WORD, ",".join(words), row.number)
    yield from drafts.values()


def _require_headed(table: Table, row: Row) -> None:
    """Words may run on into the cells after the last heading, when that is theirs."""
    assert table.header
    if column_of(table.header.filled[-1]) is not Column.WORD:
        table.require_headed(row)


def _in_themes(column: Column | None) -> Column | None:
    """`hasta` and `bis` head the end of a ban, and here that of a season."""
    return Column.LAST if column is Column.UNTIL else column


def _from_lines(table: Table, lines: list[str]) -> Iterator[Draft]:
    draft, running, after_gap = None, None, False
    has_clues = any(_labelled(line)[0] is Column.CLUE for line in lines)
    for number, line in enumerate(map(str.strip, lines), 1):
        if not line or (line.startswith("#") and not NUMBERED.match(line)) or DECORATION.fullmatch(line):
            after_gap = after_gap or not line
            continue
        column, text = _labelled(line)
        column = Column.CLUE if column is Column.THEME and not has_clues else column
        if column in (Column.ID, Column.CLUE) and _opens_theme(draft, column, after_gap):
            yield (draft := Draft(number))
        with table.reading(number):
            if draft and column in (*SINGLE, *LISTS):
                draft.take(column, text, number)
            elif draft and column is None and running and running in LISTS:
                draft.take(running, unbulleted(line), number)
            elif column in (*SINGLE, *LISTS):
                raise InputError("a theme starts with its `Clue:` line")
            elif draft and column is None:
                raise InputError(f"{quoted(line)} has no label, such as `Words:`")
        running, after_gap = column or running, False


def _opens_theme(draft: Draft | None, column: Column, after_gap: bool) -> bool:
    return draft is None or column in draft.single or (after_gap and bool(draft.lists[Column.WORD]))


def _labelled(line: str) -> tuple[Column | None, str]:
    match = re.match(r"\s*([\w ]{1,20}):\s*(?![,;\t])(.*)", line)
    return (_in_themes(column_of(match[1])), match[2].strip()) if match else (None, line)

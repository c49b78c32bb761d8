"""Grids with their words, as people type them in text or in a spreadsheet."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from puzzles.errors import quoted
from puzzles.games.handmade import BLANKS
from puzzles.importing.readers.headings import Column, column_of
from puzzles.importing.readers.tables import (
    DELIMITERS,
    EVERYDAY_HEADINGS,
    HEADER_WITHIN,
    Row,
    is_decoration,
    text_lines,
    tidy,
)
from puzzles.importing.readers.wordlist import split_words, unbulleted
from puzzles.importing.readers.workbook import Lines, too_many_rows

LEAST_SIDE = 3
_SHARED = {Column.WORD: "words", Column.CLUE: "theme", Column.THEME: "title", Column.SPANGRAM: "spangram"}
SPONSOR = {Column.SPONSOR: "name", Column.SPONSOR_LINK: "url", Column.SPONSOR_LOGO: "logo"}
_SHARED |= {column: column.value for column in SPONSOR}
_OWN = {
    "grid": "grid board letters gitter raster rutnät grille cuadrícula tablero",
    "date": "date datum fecha",
    "game": "game spiel spel juego jeu",
    "series": "series serie série",
    "language": "language lang",
    "difficulty": "difficulty",
    "number": "number no",
    "message": "message",
    "bonus": "bonus",
}
_LABELS = {name: label for label, names in _OWN.items() for name in names.split()}
LISTS = ("words", "bonus")
LABELLED = re.compile(r"([^\W\d_][^:,;|\t]{0,30}):(.*)")
LONE_DATE = re.compile(r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}")


class Unchecked(NamedTuple):
    where: str
    fields: dict[str, Any]
    """Those of a document."""
    winding: bool | None = None
    every_cell: bool | None = None
    """What the file shows of the game, in case it names none."""
    problem: str = ""
    notes: Sequence[str] = ()


def label_of(cell: str) -> str | None:
    column = column_of(cell)
    return _SHARED.get(column) if column else _LABELS.get(cell.rstrip(":. ").casefold())


def typed_in_text(text: str, name: str, most_rows: int) -> Iterator[Unchecked]:
    raw = text.split("\n")
    if len(raw) > most_rows:
        raise too_many_rows(name, most_rows)
    for mark in DELIMITERS:
        if any(_is_header(line.replace('"', "").split(mark, 50)) for line in raw[:HEADER_WITHIN]):
            return typed_in_sheet(list(text_lines(text, name, mark)))
    unlabelled = [line for line in raw[:200] if not LABELLED.match(line)]
    mark = max(DELIMITERS, key=lambda mark: sum(mark in line for line in unlabelled))
    lines = []
    for number, line in enumerate(raw, 1):
        if (match := LABELLED.fullmatch(tidy(line))) and label_of(match[1]) and not match[2].startswith(mark):
            cells = [f"{match[1]}:", match[2].rstrip(DELIMITERS)]
        elif line.count('"') % 2:
            cells = line.split(mark)
        else:
            cells = next(text_lines(line, name, mark), (0, list[str]()))[1]
        lines.append((number, cells))
    return typed_in_sheet(lines)


def typed_in_sheet(lines: Lines) -> Iterator[Unchecked]:
    rows = [Row(number, tuple(map(tidy, cells))) for number, cells in lines]
    rows = [row for row in rows if row.filled and (_tiles(row) or _run(row, "#.") or not _is_aside(row))]
    for at, row in enumerate(rows[:HEADER_WITHIN]):
        if _is_header(row.cells):
            return _one_a_row(row, rows[at + 1 :])
    return (each.unchecked() for each in _drawn(rows) if each.grid or each.labels)


def _is_aside(row: Row) -> bool:
    return row.is_comment or is_decoration(row)


def _is_header(cells: Sequence[str]) -> bool:
    labels = {label_of(cell) for cell in cells[:50] if ":" not in cell.rstrip(": ")}
    return "grid" in labels and not labels.isdisjoint(("date", "theme", "title"))


@dataclass
class _Typed:
    row: int
    labels: dict[str, list[str]] = field(default_factory=dict)
    grid: list[str | dict[int, str]] = field(default_factory=list)
    """A row is a string, or its tiles by column."""
    above: list[str] = field(default_factory=list)
    """The lines above the grid that have no label."""
    problem: str = ""
    has_columns: bool = True
    """Spaces do not show in which column a short row starts."""

    def add(self, label: str, cells: Sequence[str]) -> None:
        if label in LISTS:
            cells = [word for cell in cells for word in split_words(unbulleted(cell)) if not word.isdigit()]
        self.labels.setdefault(label, []).extend(cells)

    def unchecked(self) -> Unchecked:
        if not self.labels.get("words") and self.above[1:]:
            self.add("words", self.above)
            self.above = []
        texts = {label: ", ".join(cells) for label, cells in self.labels.items() if cells}
        clue = texts.get("theme") or texts.get("title") or (self.above.pop(0) if self.above else "")
        puzzle: dict[str, Any] = {"grid": self._rows(), "theme": clue}
        puzzle |= {label: self.labels.get(label, []) for label in LISTS}
        puzzle |= {label: texts[label] for label in ("spangram", "message") if label in texts}
        named = ("game", "series", "language", "difficulty", "date", "number")
        fields: dict[str, Any] = {label: texts[label].lower() for label in named if label in texts}
        missing = "" if self.grid else "it has no grid: type its rows one below the other, under `Grid:`"
        notes = [f"The line {quoted(line)} is left out." for line in self.above]
        fields["puzzle"] = puzzle
        if sponsor := {name: texts[column] for column, name in SPONSOR.items() if column in texts}:
            fields["sponsor"] = sponsor
        return Unchecked(f"row {self.row}", fields, problem=self.problem or missing, notes=notes)

    def _rows(self) -> list[str | list[str]]:
        """An empty cell is outside the shape, but a lone short row is left for the check to name."""
        placed = [row for row in self.grid if isinstance(row, dict)]
        columns = range(min(map(min, placed), default=0), max(map(max, placed), default=0) + 1)
        is_shaped = (
            self.has_columns
            and 4 * sum(len(row) < len(columns) for row in placed) > len(placed)
            and (max(map(len, placed)) - min(map(len, placed)) > 1)
        )
        return [
            row if isinstance(row, str) else [row.get(at, "") for at in (columns if is_shaped else row)]
            for row in self.grid
        ]


def _one_a_row(header: Row, rows: Sequence[Row]) -> Iterator[Unchecked]:
    labels = list(map(label_of, header.cells))
    for row in rows:
        if row.cells == header.cells:  # where two files were joined
            continue
        typed = _Typed(row.number)
        for at, cell in enumerate(row.cells):
            if cell and not header.cell(at):
                typed.problem = f"{quoted(cell)} is under no heading: put quotation marks around a list"
            elif cell and labels[at] == "grid":
                typed.grid += _rows_in(cell)
            elif cell and (label := labels[at]):
                typed.add(label, [cell])
        yield typed.unchecked()


def _rows_in(cell: str) -> list[str]:
    rows = [row for row in re.split(r"[/|;\n]", cell) if row.strip()]
    return rows if rows[1:] else re.findall(r"[^\s,]+", cell)


def _drawn(rows: Sequence[Row]) -> Iterator[_Typed]:
    """A label that comes again, or another grid, starts the next puzzle."""
    typed, section = _Typed(rows[0].number if rows else 0), ""
    heading: list[str] = []  # the labels since an empty row, which go along to the next puzzle

    def turn(row: Row) -> Iterator[_Typed]:
        nonlocal typed
        done, typed = typed, _Typed(row.number)
        typed.labels = {label: done.labels.pop(label) for label in heading if done.grid}
        heading.clear()
        yield done

    for at, row in enumerate(rows):
        gap = row.number - rows[at - 1].number - 1 if at else 1
        if label := _label(row, typed, section, gap):
            first, _, rest = row.filled[0].partition(":")
            cells = [cell for cell in (rest.strip(), *row.filled[1:]) if cell]
            if typed.grid if label == "grid" else label in typed.labels and label not in LISTS:
                yield from turn(row)
            if label == "grid":
                typed.grid += [part for cell in cells if not label_of(cell) for part in _rows_in(cell)]
            else:
                typed.add(label, [first] if LONE_DATE.fullmatch(first) else cells)
            if label in ("grid", *LISTS):
                heading.clear()
            elif gap or heading:
                heading.append(label)
            section = label if label in ("grid", *LISTS) or not cells else ""
            continue
        tiles, before = _tiles(row), rows[max(at - 1, 0)]
        if not tiles and section == "grid" and typed.grid and isinstance(typed.grid[-1], dict):
            tiles = _tiles(row, least=1)
        if tiles:
            if typed.grid and section != "grid":
                yield from turn(row)
            section = "grid"
            typed.grid.append(tiles[0])
            typed.has_columns &= " " not in row.filled[0]
            if beside := [cell for cell in tiles[1] if label_of(cell) != "words" or cell.isupper()]:
                typed.add("words", beside)
        elif _run(row) and (
            _goes_on(typed, row, gap, before.number - rows[max(at - 2, 0)].number - 1)
            if section == "grid"
            else not typed.grid and (gap or section not in LISTS) and _starts_grid(rows[at : at + LEAST_SIDE])
        ):
            section = "grid"
            typed.grid.append(row.filled[0])
        elif section not in ("", "grid", *LISTS):  # a value below its label
            typed.add(section, row.filled)
            section = ""
        elif typed.grid or section in LISTS:
            section = section if section in LISTS else "words"
            typed.add(section, row.filled)
        else:
            typed.above.append(", ".join(row.filled))
        heading.clear()
    yield typed


def _label(row: Row, typed: _Typed, section: str, gap: int) -> str | None:
    """Among the words, `date` and `game` are words too, unless a colon follows."""
    first, colon, _ = row.filled[0].partition(":")
    if LONE_DATE.fullmatch(first) and len(row.filled) == 1:
        return "date"
    label = label_of(first)
    if colon or label is None:
        return label
    if len(row.filled) == 1:
        is_word = first.lower() in EVERYDAY_HEADINGS or first == "WORD" or bool(typed.labels.get("words"))
        is_heading = (label == "words" and not is_word) or (label == "grid" and not first.isupper())
        return label if is_heading and not (label == "grid" and typed.grid) else None
    if label == "date":
        return label if re.search(r"\d", row.filled[1]) else None
    among_words = section in LISTS and not (gap and len(row.filled) == 2)
    is_word = first.lower() in EVERYDAY_HEADINGS or (among_words and label != "spangram")
    return None if is_word or _tiles(row) else label


def _tiles(row: Row, least: int = LEAST_SIDE) -> tuple[dict[int, str], list[str]] | None:
    """Letters that stand apart, by column, and the words beside them."""

    def is_tile(at: int) -> bool:
        """Two letters are one, as QU is, beside a single letter."""
        near = cells[max(at - 1, 0) : at + 2]
        return len(cells[at]) == 1 or (len(cells[at]) == 2 and cells[at].isalpha() and 1 in map(len, near))

    cells, beside = list(row.cells), list[str]()
    first, *others = row.filled
    spaced = first.split()
    if len(spaced) >= LEAST_SIDE and max(map(len, spaced[:LEAST_SIDE])) <= 2:
        drawn, *apart = re.split(r"(?<=\S)\s{2,}(?=\S{3})", first)
        cells, beside = drawn.split(), [*apart, *others]
    tiles = {at: cell for at, cell in enumerate(cells) if is_tile(at)}
    if len(tiles) < least or not any(tile.isalpha() or tile in BLANKS for tile in tiles.values()):
        return None
    inside = range(min(tiles), max(tiles) + 1)
    if 2 * len(tiles) <= sum(bool(cells[at]) for at in inside):
        return None
    beside += [cell for at, cell in enumerate(cells) if cell and at not in inside]
    return {at: cells[at] for at in inside if cells[at]}, beside


def _run(row: Row, marks: str = "") -> bool:
    """Whether it may be a row of a grid with its letters run together. `marks` are what must start it."""
    text = row.filled[0]
    is_run = len(row.filled) == 1 and re.fullmatch(r"[\w.#·?*-]{2,}", text) is not None
    return is_run and (not marks or (text[0] in marks and not text[1:].islower() and text[0] != "-"))


def _starts_grid(rows: Sequence[Row]) -> bool:
    """A title is in mixed case or of another length. One mistyped row must not hide the grid."""
    widths = [len(row.filled[0]) for row in rows if _run(row)]
    same_case = len({row.filled[0][1:].isupper() for row in rows}) == 1 and not rows[0].filled[0].istitle()
    return len(widths) == LEAST_SIDE and same_case and max(widths) - min(widths) <= 1


def _goes_on(typed: _Typed, row: Row, gap: int, gap_before: int) -> bool:
    """An empty row ends a grid, unless one follows each of its rows."""
    if not typed.grid:
        return True
    last = typed.grid[-1]
    if not isinstance(last, str):
        return False
    return not gap or (len(last) == len(row.filled[0]) and (len(typed.grid) == 1 or gap == gap_before))

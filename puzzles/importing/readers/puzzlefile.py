"""Hand-made puzzles from a file of any kind, each as a document that may leave things out."""

import html
import re
from collections.abc import Iterator
from typing import Any

from puzzles.errors import InputError, quoted
from puzzles.games.protocol import DIFFICULTIES
from puzzles.importing.readers.documents import json_values
from puzzles.importing.readers.grids import Unchecked, typed_in_sheet, typed_in_text
from puzzles.importing.readers.workbook import read_sheets
from puzzles.textfile import ZIP, decoded

MOST_PUZZLES = 20_000
MOST_ROWS = 500_000
WRAPPED = re.compile(r"\s*ipuz\s*\((.*)\)\s*;?\s*", re.DOTALL)
OUR_ID = re.compile(r"\d{4}-\d\d-\d\d-.+-r\d+")
"""The `uniqueid` of our own exports, whose title has the game's name before the clue."""


def read_puzzles(data: bytes, name: str, encoding: str | None = None) -> tuple[list[Unchecked], bool]:
    """Also whether the file's encoding is doubtful."""
    is_doubtful = False
    if data.startswith(ZIP):
        sheets = read_sheets(data, name, MOST_ROWS)
        each = {title: list(typed_in_sheet(lines)) for title, lines in sheets.items()}
        found = [
            puzzle._replace(where=f"sheet {quoted(title)}, {puzzle.where}") if len(each) > 1 else puzzle
            for title, puzzles in each.items()
            for puzzle in puzzles
        ]
    else:
        text, is_doubtful = decoded(data, name, encoding)
        if wrapped := WRAPPED.fullmatch(text):
            text = wrapped[1]
        is_json = re.match(r'\s*(\{|\[\s*[{\]"])', text)
        found = list(_in_json(text, name) if is_json else typed_in_text(text, name, MOST_ROWS))
    if not found:
        raise InputError(
            f"{name} has no puzzle: give documents, ipuz, or the rows of a grid with its words below them"
        )
    if len(found) > MOST_PUZZLES:
        raise InputError(f"{name} has more than the limit of {MOST_PUZZLES:,} puzzles: split it")
    return found, is_doubtful


def _in_json(text: str, name: str) -> Iterator[Unchecked]:
    for line, value in json_values(text, name):
        for position, item in enumerate(value, 1) if isinstance(value, list) else [(0, value)]:
            where = f"item {position}" if position else f"line {line}"
            if not isinstance(item, dict):
                yield Unchecked(where, {}, problem=f"{quoted(item)} is no puzzle document")
            elif "kind" not in item or "game" in item:
                yield Unchecked(where, item)
            else:
                try:
                    yield _from_ipuz(where, item)
                except InputError as error:
                    yield Unchecked(where, {}, problem=str(error))


def _from_ipuz(where: str, ipuz: dict[str, Any]) -> Unchecked:
    """The solution's cells are not read: programs count them differently, and a word has only one place."""
    if "ipuz.org/wordsearch" not in str(ipuz["kind"]):
        raise InputError(f"of ipuz, only word searches are read, and this is {quoted(ipuz['kind'])}")
    rows, blanks = ipuz.get("puzzle"), (None, ipuz.get("block", "#"), ipuz.get("empty", 0), "0")
    if not isinstance(rows, list) or not all(isinstance(row, list | str) for row in rows):
        raise InputError("its `puzzle` must be the rows of the grid")

    def tile(cell: object) -> object:
        letter = cell.get("value", cell.get("cell")) if isinstance(cell, dict) else cell
        return None if letter in blanks else letter

    grid = [row if isinstance(row, str) else list(map(tile, row)) for row in rows]
    size = ipuz.get("dimensions")
    if isinstance(size, dict) and str(size.get("height", len(grid))) != str(len(grid)):
        raise InputError(f"its `dimensions` give {quoted(size['height'])} rows, but the grid has {len(grid)}")
    clue = _plain(ipuz.get("title"))
    if OUR_ID.fullmatch(str(ipuz.get("uniqueid"))):
        clue = clue.partition(": ")[2]
    solution = ipuz.get("solution") or []
    words = [
        word
        for part in (solution if isinstance(solution, list) else [solution])
        for word in (part if isinstance(part, dict) else [part])
    ]
    fields: dict[str, Any] = {"puzzle": {"grid": grid, "theme": clue, "words": words}}
    if date := ipuz.get("date"):
        fields["date"] = re.sub(r"^(0?\d|1[0-2])/(\d\d?)/(\d{4})$", r"\3-\1-\2", str(date))
    if (difficulty := _plain(ipuz.get("difficulty")).lower()) in DIFFICULTIES:
        fields["difficulty"] = difficulty
    winding = bool(ipuz.get("zigzag"))
    return Unchecked(where, fields, winding, winding and bool(ipuz.get("useall")))


def _plain(markup: object) -> str:
    """ipuz's texts are HTML."""
    return html.unescape(re.sub(r"</?[a-zA-Z][^<>]*>", "", str(markup or "")))

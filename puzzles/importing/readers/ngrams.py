"""Google Books Ngram files of single words.

Version 2 has a row for each year: `house 1990 120 4`, with the count before the number of volumes.
Version 3 has a row for each word, and a cell for each year: `house 1990,120,4 1991,130,5`.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from puzzles.errors import InputError, quoted
from puzzles.importing.readers.counttable import PART_OF_SPEECH, refuse, split_line, whole_number
from puzzles.importing.readers.tables import DECORATION, DELIMITERS, HEADER_WITHIN

YEARS = range(1000, 3000)
YEAR_CELL = re.compile(r"\s*[12]\d{3},\d+,\d+\s*")


class Start(NamedTuple):
    """The first row of counts. A spreadsheet may have added a title and changed the separator."""

    number: int
    delimiter: str


def ngram_start(sample: Sequence[tuple[int, str]]) -> Start | None:
    for delimiter in DELIMITERS:
        fitting = [number for number, line in sample[:HEADER_WITHIN] if _is_ngram_row(line, delimiter)]
        if fitting and 2 * len(fitting) >= sum(n >= fitting[0] for n, _ in sample[:HEADER_WITHIN]):
            return Start(fitting[0], delimiter)
    return None


def ngram_counts(
    lines: Iterable[tuple[int, str]],
    start: Start,
    since: int,
    name: str,
    on_bad: Callable[[InputError], None] = refuse,
) -> Iterator[tuple[str, int]]:
    for number, line in lines:
        token = line.partition(start.delimiter)[0]
        if "_" in token and PART_OF_SPEECH.search(token):
            continue
        try:
            token, count = _parsed(line, start.delimiter, since)
        except ValueError:
            is_title = number < start.number and not re.search(r"\d\W+\d+\W*$", line[len(token) :])
            if is_title or line[0] == "#" or DECORATION.fullmatch(line) or not re.search(r"\w", line):
                continue
            on_bad(InputError(f"{name}, row {number}: {quoted(line)} is not a row of an Ngram file"))
            continue
        if " " in token:
            on_bad(InputError(f"{name}, row {number}: {quoted(token)} is a phrase. Give the 1-gram files"))
        else:
            yield token, count


def _parsed(line: str, delimiter: str, since: int) -> tuple[str, int]:
    """The token and its count over the years. A row of another kind raises ValueError."""
    token, *cells = split_line(line, delimiter) if '"' in line else line.split(delimiter)
    while cells and not cells[-1].strip():
        cells.pop()
    if cells and YEAR_CELL.fullmatch(cells[0]):
        triples = (cell.split(",") for cell in cells)
        count = sum([int(times) for year, times, _ in triples if not since or int(year) >= since])
    elif 3 <= len(cells) <= 4 and (year := whole_number(cells[0].strip())) in YEARS:
        count = whole_number(cells[1].strip()) if year >= since else 0
    else:
        raise ValueError(line)
    if count < 0:
        raise ValueError(line)
    return token.strip(), count


def _is_ngram_row(line: str, delimiter: str) -> bool:
    try:
        _parsed(line, delimiter, 0)
    except ValueError:
        return False
    return True

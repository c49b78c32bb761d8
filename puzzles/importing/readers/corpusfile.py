"""The files of a corpus: Google Books Ngrams, tables of counts, or plain text."""

import io
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import IO, Literal

from puzzles.errors import InputError
from puzzles.importing.readers.counttable import (
    LONGEST_ROW,
    delimiter_for,
    headed_shape,
    refuse,
    shape_of,
    split_line,
    table_counts,
)
from puzzles.importing.readers.ngrams import Start, ngram_counts, ngram_start
from puzzles.importing.readers.tables import SPREADSHEETS, Row, read_table
from puzzles.importing.readers.tally import LONGEST_TOKEN, TOKEN
from puzzles.importing.readers.textstream import PIECE, Resumed, numbered_lines, text_pieces
from puzzles.importing.readers.wordlist import MOST_MEGABYTES, MOST_ROWS
from puzzles.textfile import ZIP, read_within

Layout = Literal["ngrams", "counts", "text"]
Counted = Iterator[tuple[str, int]]
DESCRIPTIONS: dict[Layout, str] = {
    "ngrams": "Google Books Ngrams",
    "counts": "a table of words and counts",
    "text": "plain text",
}
SAMPLE_LINES = 200


@dataclass(frozen=True)
class CorpusReader:
    layout: Layout | None = None
    """Told from each file's first lines unless given."""
    since: int = 0
    """The first year of Ngram counts."""
    most_megabytes: int | None = None
    """Of one file, unpacked."""
    on_read: Callable[[int], None] = lambda size: None
    encoding: str | None = None
    on_bad: Callable[[InputError], None] = refuse
    """Told of each row that cannot be read. If it returns, the row is left out."""

    def read(self, file: IO[bytes], name: str) -> tuple[Layout, Counted]:
        """The layout, and each token with its count. A token may come many times."""
        start = file.read(len(ZIP))
        whole = io.BufferedReader(Resumed(start, file, self.on_read), PIECE)
        if start == ZIP:
            return "counts", _workbook_counts(read_within(whole, name, MOST_MEGABYTES), name, self.on_bad)
        pieces = text_pieces(whole, name, self.most_megabytes, self.encoding)
        first = "".join(islice(pieces, 2))
        if not first:
            raise InputError(f"{name} is empty")
        layout, counted = self._read_text(first, chain([first], pieces), name)
        if self.since and layout != "ngrams":
            raise InputError(f"{name} is {DESCRIPTIONS[layout]}, which has no years: leave out --since")
        return layout, counted

    def _read_text(self, first: str, pieces: Iterable[str], name: str) -> tuple[Layout, Counted]:
        if self.layout == "text":
            return "text", _text_counts(pieces)
        sample = list(islice(numbered_lines([first], name), SAMPLE_LINES))
        lines = numbered_lines(pieces, name)
        delimiter = delimiter_for([line[:LONGEST_ROW] for _, line in sample])
        first_rows = [Row(number, split_line(line[:LONGEST_ROW], delimiter)) for number, line in sample]
        start = None if self.layout == "counts" else ngram_start(sample)
        if self.layout == "ngrams" or (start and not headed_shape(first_rows)):
            return "ngrams", ngram_counts(lines, start or Start(1, "\t"), self.since, name, self.on_bad)
        if shape := shape_of(first_rows, name):
            rows = (Row(number, split_line(line, delimiter)) for number, line in lines)
            return "counts", table_counts(rows, shape, name, self.on_bad)
        if self.layout == "counts" or name.lower().removesuffix(".gz").endswith(SPREADSHEETS):
            raise _no_counts(name)
        return "text", _text_counts(pieces)


def _text_counts(pieces: Iterable[str]) -> Counted:
    unfinished = ""
    for piece in chain(pieces, [" "]):
        text = unfinished + piece.replace("\u00ad", "")
        cut = max(text.rfind(" ") + 1, text.rfind("\n") + 1, len(text) - LONGEST_TOKEN)
        unfinished = text[cut:]
        yield from Counter(TOKEN.findall(text, 0, cut)).items()


def _workbook_counts(data: bytes, name: str, on_bad: Callable[[InputError], None]) -> Counted:
    table = read_table(data, name, MOST_ROWS)
    rows = [table.header, *table.rows] if table.header else table.rows
    if not (shape := shape_of(rows[:SAMPLE_LINES], name)):
        raise _no_counts(name)
    return table_counts(rows, shape, name, on_bad)


def _no_counts(name: str) -> InputError:
    return InputError(
        f"{name} has no columns headed `word` and `count`: add them. For running text, give a .txt file"
    )

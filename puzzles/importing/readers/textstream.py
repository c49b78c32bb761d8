"""Text of any length from a file that may be gzipped, a piece at a time."""

import codecs
import gzip
import io
import zlib
from collections.abc import Callable, Iterable, Iterator
from typing import IO, Any

from puzzles.errors import InputError
from puzzles.textfile import END_OF_FILE, GZIP, MEGABYTE, encoding_of, fitting, require_no_other_format

PIECE = MEGABYTE // 4
LONGEST_LINE = MEGABYTE


class Resumed(io.RawIOBase):
    """A file whose start has been read already. Standard input cannot be rewound."""

    def __init__(self, start: bytes, rest: IO[bytes] | gzip.GzipFile, on_read: Callable[[int], None]) -> None:
        self._start, self._rest, self._on_read = io.BytesIO(start), rest, on_read

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._start.read(len(buffer)) or self._rest.read(len(buffer))
        buffer[: len(data)] = data
        self._on_read(len(data))
        return len(data)


def text_pieces(
    file: "io.BufferedReader[Resumed]", name: str, most_megabytes: int | None, encoding: str | None = None
) -> Iterator[str]:
    """The first piece gives the encoding, and must fit it. Later bytes that do not fit become U+FFFD."""
    source = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(GZIP) else file
    try:
        data = source.read(PIECE)
        require_no_other_format(data, name)
        encoding = encoding or encoding_of(data, name)
        with fitting(data, name, encoding):
            codecs.getincrementaldecoder(encoding)().decode(data, final=len(data) < PIECE)
        decoder = codecs.getincrementaldecoder(encoding)("replace")
        lines, size = io.IncrementalNewlineDecoder(decoder, translate=True), 0
        while data:
            size += len(data)
            if most_megabytes and size > most_megabytes * MEGABYTE:
                raise InputError(f"{name} unpacks to more than the limit of {most_megabytes} MB")
            if "\0" in (text := lines.decode(data)):
                raise InputError(f"{name} has a zero byte, so it is not text: save it as UTF-8")
            yield text.replace("\ufeff", "").replace(END_OF_FILE, "")
            data = source.read(PIECE)
        yield lines.decode(b"", final=True)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise InputError(f"{name} is a damaged or unfinished gzip file: fetch it again") from None


def numbered_lines(pieces: Iterable[str], name: str) -> Iterator[tuple[int, str]]:
    """The lines that hold something."""
    number, unfinished = 0, ""
    for piece in pieces:
        *lines, unfinished = (unfinished + piece).split("\n")
        yield from ((at, line) for at, line in enumerate(lines, number + 1) if line.strip())
        number += len(lines)
        if len(unfinished) > LONGEST_LINE:
            raise InputError(
                f"{name}, row {number + 1}: longer than the limit of {LONGEST_LINE:,} characters"
            )
    if unfinished.strip():
        yield number + 1, unfinished

"""The dump's format: JSON Lines, in ASCII, that any later release can read.

    {"format": "daily-puzzles dump", "version": 1, "schema": "0001"}
    {"table": "starts", "columns": ["language", "game", "date"]}
    ["en", "strands", "2027-01-04"]
    {"sha256": "…"}

The last line proves that the file is whole. It covers the values, so line endings and encoding may change.
"""

import gzip
import hashlib
import io
import json
import zlib
from collections.abc import Iterable, Iterator
from typing import IO, Any, Literal, NamedTuple

from pydantic import BaseModel, ValidationError

from puzzles.errors import InputError
from puzzles.textfile import END_OF_FILE, GZIP, MEGABYTE, encoding_of

VERSION = 1
LONGEST_LINE = 256 * MEGABYTE
"""Well past the largest row, which is a publisher's corpus."""


class Heading(BaseModel):
    """The rows that follow are this table's."""

    table: str
    columns: list[str]


class _Opening(BaseModel):
    format: Literal["daily-puzzles dump"]
    version: int


Line = Heading | list[Any]


class Dump(NamedTuple):
    schema: str
    """The migration that the database had reached."""
    lines: Iterable[Line]


def write_dump(dump: Dump, file: IO[bytes] | gzip.GzipFile) -> int:
    """Returns the number of rows."""
    opening = {"format": "daily-puzzles dump", "version": VERSION, "schema": dump.schema}
    file.write(_encoded(opening))
    digest, rows = hashlib.sha256(_encoded(opening)), 0
    for line in dump.lines:
        file.write(encoded := _encoded(line.model_dump() if isinstance(line, Heading) else line))
        digest.update(encoded)
        rows += isinstance(line, list)
    file.write(_encoded({"sha256": digest.hexdigest()}))
    return rows


def read_dump(file: io.BufferedReader, name: str) -> Dump:
    """Plain or gzipped. Its lines raise InputError at the end when the file is not whole."""
    values = _values(file, name)
    try:
        opening = next(values, None)
        version = _Opening.model_validate(opening).version
    except (ValidationError, InputError):
        raise InputError(f"{name} is not a dump: give a file that `puzzles dump` wrote") from None
    if version > VERSION:
        raise InputError(f"{name} was written by a later release: upgrade daily-puzzles")
    assert isinstance(opening, dict)
    return Dump(str(opening.get("schema")), _lines(opening, values, name))


def damaged(name: str, how: str) -> InputError:
    return InputError(f"{name} is damaged, so nothing was restored: {how}. Use another copy")


def _lines(opening: object, values: Iterator[Any], name: str) -> Iterator[Line]:
    digest = hashlib.sha256(_encoded(opening))
    for value in values:
        if isinstance(value, dict) and "sha256" in value:
            if value["sha256"] != digest.hexdigest():
                raise damaged(name, "it does not match its checksum")
            if any(True for _ in values):
                raise damaged(name, "it goes on after its last line")
            return
        digest.update(_encoded(value))
        try:
            yield value if isinstance(value, list) else Heading.model_validate(value)
        except ValidationError:
            raise damaged(name, "a line is neither a table nor a row") from None
    raise damaged(name, "it is cut short")


def _values(file: io.BufferedReader, name: str) -> Iterator[Any]:
    number = 0
    try:
        source = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(GZIP) else file
        text = io.TextIOWrapper(source, encoding_of(source.peek(200), name))
        for number, line in enumerate(iter(lambda: text.readline(LONGEST_LINE), ""), 1):  # noqa: B007
            if line := line.strip().strip(END_OF_FILE):
                yield json.loads(line)
    except (ValueError, RecursionError, EOFError, OSError, zlib.error):
        raise damaged(name, f"it cannot be read at line {number:,}") from None


def _encoded(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":"), sort_keys=True).encode() + b"\n"

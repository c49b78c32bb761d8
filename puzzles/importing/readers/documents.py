"""Documents from a user's file: one JSON value, a list of them, or JSON Lines."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from puzzles.errors import InputError
from puzzles.games.document import Document, parse_document
from puzzles.textfile import decode, name_of, read_limited
from puzzles.words.language import load_language

MOST_MEGABYTES = 128
NEXT_VALUE = re.compile(r"[^\s\ufeff]")  # files joined with `cat` keep their byte-order marks


class Found(NamedTuple):
    where: str
    document: Document
    puzzle: Any


def read_documents(path: Path, encoding: str | None = None) -> Iterator[Found]:
    name, found = name_of(path), False
    for line, value in json_values(decode(read_limited(path, MOST_MEGABYTES), name, encoding), name):
        items = enumerate(value, 1) if isinstance(value, list) else [(0, value)]
        for position, item in items:
            where = f"{name}, item {position}" if position else f"{name}, line {line}"
            try:
                document = parse_document(item)
                load_language(document.language)
                puzzle = document.parsed()
            except InputError as error:
                raise InputError(f"{where} is no puzzle document: {error}") from None
            found = True
            yield Found(where, document, puzzle)
    if not found:
        raise InputError(f"{name} has no documents")


def json_values(text: str, name: str) -> Iterator[tuple[int, object]]:
    decoder, line, start, end = json.JSONDecoder(), 1, 0, 0
    while match := NEXT_VALUE.search(text, end):
        line, start = line + text.count("\n", start, match.start()), match.start()
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise InputError(
                f"{name}, line {error.lineno}, column {error.colno}: not JSON: {error.msg}"
            ) from None
        except (RecursionError, ValueError):
            raise InputError(
                f"{name}, line {line}: the JSON is nested too deeply, or has a huge number"
            ) from None
        yield line, value

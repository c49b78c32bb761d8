"""`dump` and `restore`."""

import gzip
import io
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from os import fsync
from pathlib import Path
from typing import IO, Annotated, cast

from cyclopts import Parameter

from puzzles.errors import InputError, OutageError
from puzzles.settings import load_settings
from puzzles.store import transfer
from puzzles.store.addresses import parse_address, public_name
from puzzles.store.database import connect, connect_to_read
from puzzles.store.dumpfile import read_dump, write_dump
from puzzles.store.transfer import snapshot

STANDARD = Path("-")
File = Annotated[Path, Parameter(allow_leading_hyphen=True)]


def dump(file: File = STANDARD, /) -> None:
    """Write the whole database to one file, for a backup or a move.

    It is safe while the site runs. The file holds tomorrow's answers and any secret that the
    database made, so keep it private.

    **Examples**

    ```
    puzzles dump backup.jsonl.gz
    puzzles dump | PUZZLES_DATABASE_URL=postgresql://puzzles@db/puzzles puzzles restore -
    ```

    Parameters
    ----------
    file
        Where to write, with gzip if the name ends in .gz. Standard output by default.
    """
    settings = load_settings()
    if file != STANDARD:
        settings.require_private(file)
    with connect_to_read(settings.database) as store, snapshot(store) as whole:
        try:
            with _output(file) as output, _packed(output, file) as packed:
                rows = write_dump(whole, packed)
        except BrokenPipeError:
            raise
        except OSError as error:
            raise OutageError(f"cannot write the dump to {file}: {error.strerror}") from None
    print(f"Dumped {rows:,} rows of {public_name(parse_address(settings.database))}.", file=sys.stderr)


def restore(file: File, /) -> None:
    """Fill an empty database from a dump of this or any earlier release. It restores all or nothing.

    **Examples**

    ```
    PUZZLES_DATABASE_URL=postgresql://puzzles@db/puzzles puzzles restore backup.jsonl.gz
    ```

    Parameters
    ----------
    file
        What `puzzles dump` wrote, or - for standard input.
    """
    settings, name = load_settings(restoring=True), "standard input" if file == STANDARD else str(file)
    with _input(file) as source:
        whole = read_dump(source, name)
        with closing(connect(settings.database)) as store:
            rows = transfer.restore(store, whole, name)
    print(f"Restored {rows:,} rows into {store.name}. Next, run `puzzles verify --repair`.")


def _input(file: Path) -> io.BufferedReader:
    try:
        return cast(io.BufferedReader, sys.stdin.buffer) if file == STANDARD else file.open("rb")
    except OSError as error:
        raise InputError(f"cannot read {file}: {error.strerror}") from None


def _packed(output: IO[bytes], file: Path) -> gzip.GzipFile | nullcontext[IO[bytes]]:
    return gzip.GzipFile("", "wb", 6, output, mtime=0) if file.suffix == ".gz" else nullcontext(output)


@contextmanager
def _output(file: Path) -> Iterator[IO[bytes]]:
    """A private file, which takes the place of an earlier dump only once it is whole."""
    if file == STANDARD:
        yield sys.stdout.buffer
        sys.stdout.flush()
        return
    if not file.parent.is_dir():
        raise InputError(f"there is no folder {file.parent}: create it, or choose another file")
    if file.exists() and not _is_replaceable(file):
        raise InputError(f"{file} exists and is not a dump: choose another name")
    target = file.resolve()
    with tempfile.NamedTemporaryFile(dir=target.parent, prefix=".dump-", delete=False) as unfinished:
        try:
            yield unfinished
            unfinished.flush()
            fsync(unfinished.fileno())
            Path(unfinished.name).replace(target)
        finally:
            Path(unfinished.name).unlink(missing_ok=True)


def _is_replaceable(file: Path) -> bool:
    if not file.is_file():
        return False
    with file.open("rb") as source:
        try:
            return not source.peek(1) or bool(read_dump(source, str(file)))
        except InputError:
            return False

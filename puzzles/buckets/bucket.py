"""Where the site is published: a folder or S3, behind one interface."""

import datetime as dt
import os
import re
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Protocol

from puzzles.buckets.files import BOOKKEEPING, File
from puzzles.errors import InputError, OutageError, quoted

UNFINISHED = ".uploading"


class Bucket(Protocol):
    """Each method raises OutageError when the bucket fails."""

    @property
    def url(self) -> str: ...

    def put(self, file: File) -> None:
        """A reader sees the old file or the new one, never a part."""

    def create(self, file: File) -> None:
        """Put the file, unless its key is taken."""

    def get(self, key: str) -> bytes | None: ...

    def delete(self, key: str) -> None:
        """A key that is not there is no error."""

    def listing(self) -> Iterator[tuple[str, str]]:
        """Every key but the bookkeeping, with a tag. One that equals a `File.digest` proves the content."""

    def time(self) -> dt.datetime | None:
        """The time by the store's own clock, if it has one."""

    def is_away(self) -> bool:
        """It is a folder that is missing or bare, as is the path of a share that is not mounted."""


def open_bucket(
    url: str, setting: str = "publish_url", watched: bool = False, aws_profile: str | None = None
) -> Bucket:
    """A `watched` one is among several, and soon gives up when it gets no answer."""
    if watched:
        from puzzles.buckets.watched import WatchedBucket

        return WatchedBucket(_open(url, setting, aws_profile, quick=True))
    return _open(url, setting, aws_profile, quick=False)


def _open(url: str, setting: str, aws_profile: str | None, quick: bool) -> Bucket:
    if url.startswith("s3://"):
        from puzzles.buckets.s3 import S3Bucket

        return S3Bucket(url, setting, quick, aws_profile)
    if scheme := re.match(r"\w\w+:", url):
        raise InputError(f"{setting} starts with {quoted(scheme[0])}: give a folder or s3://bucket/prefix")
    return FolderBucket(Path(url))


class FolderBucket:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.url = str(folder)

    def put(self, file: File) -> None:
        self._write(file, os.replace)

    def create(self, file: File) -> None:
        self._write(file, _link)

    def time(self) -> None:
        return None

    def is_away(self) -> bool:
        with self._outages("read", ""), suppress(FileNotFoundError, NotADirectoryError):
            return not any(self.folder.iterdir())
        return True

    def _write(self, file: File, move: Callable[[Path, Path], None]) -> None:
        path = self.folder / file.key
        unfinished = path.with_name(f".{secrets.token_hex(4)}{UNFINISHED}")
        with self._outages("write", file.key):
            path.parent.mkdir(parents=True, exist_ok=True)
            try:
                unfinished.write_bytes(file.body)
                move(unfinished, path)
            finally:
                unfinished.unlink(missing_ok=True)

    def get(self, key: str) -> bytes | None:
        with self._outages("read", key), suppress(FileNotFoundError, NotADirectoryError):
            return (self.folder / key).read_bytes()
        return None

    def delete(self, key: str) -> None:
        with self._outages("delete", key):
            (self.folder / key).unlink(missing_ok=True)
        with suppress(OSError):  # the first folder that still holds something
            for parent in Path(key).parents[:-1]:
                (self.folder / parent).rmdir()

    def listing(self) -> Iterator[tuple[str, str]]:
        for folder, _, names in os.walk(self.folder):
            within = Path(folder).relative_to(self.folder).as_posix()
            for name in names:
                key = name if within == "." else f"{within}/{name}"
                hidden = name.endswith(UNFINISHED) or key in BOOKKEEPING
                if not hidden and (body := self.get(key)) is not None:
                    yield key, File(key, body).digest

    @contextmanager
    def _outages(self, verb: str, key: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise OutageError(f"cannot {verb} {self.folder / key}: {error.strerror}") from None


def _link(source: Path, target: Path) -> None:
    try:
        os.link(source, target)
    except OSError:  # the name is taken, or the file system has no hard links
        if not target.exists():
            source.replace(target)

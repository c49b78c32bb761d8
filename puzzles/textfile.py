"""Users' files as text, however they were saved."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import IO, NamedTuple

from puzzles.errors import InputError, quoted

MEGABYTE = 1 << 20
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252")
"""Those that need not be named. A short list has too few accents to tell any more of them apart."""
UNMARKED = ("utf-16-le", "utf-16-be")
"""These too, but any few bytes are some Chinese text in them. Our alphabets and line ends have zero bytes."""
NAME_THE_ENCODING = "save the file as UTF-8, or name its encoding, as in --encoding mac-roman"
GZIP, ZIP = b"\x1f\x8b", b"PK\x03\x04"
END_OF_FILE = "\x1a"  # DOS tools still append it
OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text",
    GZIP: "compressed with gzip",
    ZIP: "an Office file or a zip archive",
}


class Decoded(NamedTuple):
    text: str
    is_doubtful: bool
    """It was taken for Windows-1252 unasked, which nearly any bytes can be."""


def name_of(path: Path) -> str:
    return "standard input" if str(path) == "-" else str(path)


@contextmanager
def opened(path: Path) -> Iterator[IO[bytes]]:
    """A file, or standard input for `-`."""
    try:
        with nullcontext(sys.stdin.buffer) if str(path) == "-" else path.open("rb") as file:
            yield file
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None


def read_limited(path: Path, most_megabytes: int) -> bytes:
    with opened(path) as file:
        return read_within(file, name_of(path), most_megabytes)


def read_within(file: IO[bytes], name: str, most_megabytes: int) -> bytes:
    data = file.read(most_megabytes * MEGABYTE + 1)
    if len(data) > most_megabytes * MEGABYTE:
        raise InputError(f"{name} is larger than the limit of {most_megabytes} MB: split it")
    return data


def own_encoding(path: Path) -> str | None:
    """That of a file which the package ships. Anyone else's is unknown."""
    return "utf-8" if path.is_relative_to(Path(__file__).parent) else None


def encoding_of(data: bytes, name: str) -> str:
    """The only guess at an encoding. `data` may be a file's start, cut inside a character."""
    import chardet

    sample = data.replace(END_OF_FILE.encode(), b" ")  # or a short file would pass for binary
    among = ENCODINGS + UNMARKED if b"\0" in data else ENCODINGS
    guess = chardet.detect(sample, include_encodings=among, max_bytes=len(data) + 1, compat_names=False)
    if not guess["encoding"]:
        raise InputError(f"{name} is not text in UTF-8, UTF-16 or Windows-1252: {NAME_THE_ENCODING}")
    return guess["encoding"]


def exact_text(data: bytes, name: str, encoding: str | None = None) -> str:
    """Without a byte-order mark, and otherwise as it was saved."""
    encoding = encoding or encoding_of(data, name)
    with fitting(data, name, encoding):
        return data.decode(encoding).lstrip("\ufeff")


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """With every line ending as a newline."""
    return decoded(data, name, encoding).text


def decoded(data: bytes, name: str, encoding: str | None = None) -> Decoded:
    """As `decode`, for a reader that looks out for misread words."""
    require_no_other_format(data, name)
    used = encoding or encoding_of(data, name)
    text = exact_text(data, name, used).replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if (zero := text.find("\0")) >= 0:
        line = text.count("\n", 0, zero) + 1
        raise InputError(f"{name}, line {line}: a zero byte, so this is not text: {NAME_THE_ENCODING}")
    return Decoded(_unfenced(text.rstrip(END_OF_FILE)), not encoding and used == "cp1252")


@contextmanager
def fitting(data: bytes, name: str, encoding: str) -> Iterator[None]:
    """Explains a failure to decode `data`."""
    try:
        b" ".decode(encoding, "replace")  # Python also has codecs that give no text, such as `hex`
        yield
    except UnicodeDecodeError as error:
        before = data[: error.start].decode(encoding, "replace")
        line, rest = before.count("\n") + 1, data[error.start :][:40].decode(encoding, "replace")
        word = re.split(r"[\s,;]", before[-40:])[-1] + re.split(r"[\s,;]", rest)[0]
        raise InputError(
            f"{name}, line {line}: {quoted(word)} is not {encoding}: {NAME_THE_ENCODING}"
        ) from None
    except (LookupError, ValueError):
        raise InputError(
            f"{name} cannot be read as {quoted(encoding)}: give --encoding a name such as utf-8 or mac-roman"
        ) from None


def require_no_other_format(start: bytes, name: str) -> None:
    for mark, what in OTHER_FORMATS.items():
        if start.startswith(mark):
            raise InputError(f"{name} is {what}: save it as plain text or CSV")


def _unfenced(text: str) -> str:
    """Without the code fence that comes along from a README or a chat. Lines keep their numbers."""
    if text.startswith("```") and text.rstrip().endswith("\n```"):
        return text[text.index("\n") :].rstrip().removesuffix("```")
    return text

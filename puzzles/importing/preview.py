"""What a file would change."""

import hashlib
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, get_args

from puzzles.editorial.audit import Actor
from puzzles.editorial.review import ChangedError
from puzzles.editorial.words import typed_word
from puzzles.errors import InputError
from puzzles.importing.readers.tables import Table, read_table
from puzzles.pipeline.context import Pipeline
from puzzles.store.database import Session
from puzzles.text import plain_text
from puzzles.words.alphabet import Word
from puzzles.words.language import load_language
from puzzles.words.misreading import require_well_read

MOST_MEGABYTES = 4
MOST_ROWS = 50_000
MOST_NAMED = 12
Effect = Literal["new", "changed", "unchanged"]


class Source(NamedTuple):
    """A list's file, and the language that it is for."""

    data: bytes
    name: str
    language: str
    encoding: str | None = None
    skip_bad: bool = False
    """Leave out the rows that cannot be read, rather than refuse the file."""

    def table(self) -> Table:
        table = read_table(self.data, self.name, MOST_ROWS, self.encoding)
        if not table.rows and not table.header:
            raise InputError(f"{self.name} is empty")
        table.skips_bad = self.skip_bad
        return table


class Entry(NamedTuple):
    name: str
    after: str
    before: str | None = None

    @property
    def effect(self) -> Effect:
        return "new" if self.before is None else "unchanged" if self.before == self.after else "changed"


@dataclass
class Preview:
    entries: list[Entry]
    write: Callable[[Session, Actor], None]
    notes: list[str] = field(default_factory=list)
    """How the file was understood."""
    warnings: list[str] = field(default_factory=list)
    outcome: list[str] = field(default_factory=list)
    """What would follow from the change."""
    skipped: list[str] = field(default_factory=list)
    """What was left out as bad, each with its row and its fault."""
    unlisted_skips: int = 0
    """How many more there are, in a corpus."""
    boards: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The rows of each puzzle's grid as they were read, by its entry's name."""

    @property
    def changes(self) -> list[Entry]:
        """First those that overwrite something."""
        return sorted((e for e in self.entries if e.effect != "unchanged"), key=lambda e: e.effect == "new")

    @property
    def summary(self) -> str:
        effects = Counter(entry.effect for entry in self.entries)
        counts = [f"{effects[effect]:,} {effect}" for effect in get_args(Effect)]
        skips = len(self.skipped) + self.unlisted_skips
        return ", ".join([*counts, f"{skips:,} skipped"] if skips else counts)

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(repr(self.changes).encode()).hexdigest()[:16]

    def save(self, pipeline: Pipeline, actor: Actor, seen: str | None = None) -> None:
        """`seen` is the fingerprint of the preview that the editor agreed to."""
        if seen is not None and seen != self.fingerprint:
            raise ChangedError("the list has changed since the preview, so nothing was saved: upload again")
        if self.changes:
            with pipeline.store.writing() as session:
                self.write(session, actor)


def read_word(language: str, text: str, is_doubtful: bool = True) -> Word:
    """As a typed word, unless it shows that its file was read in the wrong encoding."""
    if is_doubtful:
        require_well_read(text, load_language(language))
    return typed_word(language, text)


def some_of(names: list[str]) -> str:
    more = len(names) - MOST_NAMED
    return ", ".join(names[:MOST_NAMED]) + (f" and {more:,} more" if more > 0 else "")


def short_name(name: str) -> str:
    """A file's name, fit for a page and for the log."""
    return plain_text(name.replace("\\", "/").rpartition("/")[2][-100:], "file's name") or "the file"

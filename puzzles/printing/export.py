"""Which revision may go to print, and where its files are written."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from os.path import realpath
from pathlib import Path

from puzzles.buckets.bucket import FolderBucket
from puzzles.buckets.files import File
from puzzles.dates import Days
from puzzles.editorial.newsroom import Newsroom
from puzzles.editorial.review import RefusedError, existing
from puzzles.errors import InputError, OutageError, quoted
from puzzles.games.document import Document
from puzzles.pipeline.context import Pipeline
from puzzles.printing.email import sponsor_logo
from puzzles.printing.form import file_stem
from puzzles.printing.press import Format, Press, Proof, booklet
from puzzles.settings import Series
from puzzles.store.slots import find_slot, find_slots, in_language
from puzzles.store.tables import Revision, SlotKey, State

SUFFIXES = {"pdf": ".pdf", "svg": ".svg", "png": ".png", "ipuz": ".ipuz", "email": ".html"}
REASONS = {
    State.DRAFT: "is a draft: approve it first, in the editor or with `puzzles approve`",
    State.WITHDRAWN: "is withdrawn, so it may not go to print",
}
AWAITS_DRAFT = "awaits a new draft: run `puzzles nightly`, and approve that"


def keys_to_print(pipeline: Pipeline, language: str, series: Sequence[Series], days: Days) -> list[SlotKey]:
    """In order of date. A day on which a series does not run is passed over, unless it has a puzzle."""
    with pipeline.store.reading() as session:
        made = {slot.key for slot in find_slots(session, in_language(language, days)) if slot.revision}
    asked = ((SlotKey(day, language, each.id), each.runs_on(day)) for day in days for each in series)
    if keys := [key for key, runs in asked if runs or key in made]:
        return keys
    when = "; ".join(f"{each.id} runs on {', '.join(each.days)}" for each in series)
    raise InputError(f"there is no puzzle for {days}: {when}")


def cleared_for_print(pipeline: Pipeline, newsroom: Newsroom, key: SlotKey) -> Document:
    """The approved revision, which may be a correction that is not out yet, or else the live one."""
    with pipeline.store.reading() as session:
        slot = existing(find_slot(session, key), key)
        number = slot.revision if slot.state is State.APPROVED else slot.live
        if number is None:
            raise RefusedError(f"{key} {REASONS.get(slot.state, AWAITS_DRAFT)}")
        revision = session.get_one(Revision, (slot.id, number))
        document = pipeline.document(session, slot, revision)
    if faults := newsroom.bans_broken(slot, revision):
        raise RefusedError(f"{key} shows a word banned since it was made ({faults[0].detail}): replace it")
    return document


@contextmanager
def noting_refusal(key: SlotKey, refusals: list[str]) -> Iterator[None]:
    try:
        yield
    except RefusedError as error:
        refusals.append(str(error))
    except InputError as error:
        refusals.append(f"{key}: {error}")


@dataclass(frozen=True)
class Destination:
    folder: Path
    stem: str | None
    """Set when a file was named. Otherwise each puzzle names its own."""

    @classmethod
    def read(cls, out: str, format: Format, puzzles: int, bucket: str, of: str = "puzzle") -> "Destination":
        if "://" in out:
            raise InputError(f"--out is {quoted(out)}: exports stay on this machine, so give a folder")
        path = Path(out)
        # Whatever lies in the bucket is public, and an export may hold next week's answers.
        if Path(realpath(path)).is_relative_to(realpath(bucket)):
            raise InputError(f"{quoted(out)} is inside the published site: give --out another folder")
        if path.suffix.lower() not in SUFFIXES.values() or out.endswith("/"):
            return cls(path, None)
        if path.suffix != SUFFIXES[format]:
            raise InputError(f"--out ends in {path.suffix}, but --format is {format}: make the two agree")
        if puzzles > 1 and format not in ("pdf", "email"):
            raise InputError(f"each {format} file holds one {of}, not {puzzles:,}: give --out a folder")
        return cls(path.parent, path.stem)

    def write(self, name: str, body: bytes) -> Path:
        """Whole or not at all, since a layout program may be watching the file."""
        try:
            FolderBucket(self.folder).put(File(name, body))
        except OutageError as error:
            raise InputError(f"{error}. Give --out a folder that you can write to") from None
        return self.folder / name


@dataclass
class Export:
    pipeline: Pipeline
    press: Press
    destination: Destination
    refusals: list[str] = field(default_factory=list)

    def write(self, language: str, keys: Sequence[SlotKey]) -> Iterator[Path]:
        """Each file as it is written. A puzzle that is refused does not hold back the others."""
        proofs, stem, format = self._proofs(language, keys), self.destination.stem, self.press.format
        if format == "email":
            yield from self._emails(proofs)
            return
        if stem and format == "pdf":
            if together := list(proofs):
                yield self.destination.write(f"{stem}.pdf", booklet(together))
            return
        for proof in proofs:
            name = stem or file_stem(proof.printed.document)
            for ending, body in self.press.files(proof).items():
                yield self.destination.write(f"{name}{ending}.{format}", body)

    def _emails(self, proofs: Iterator[Proof]) -> Iterator[Path]:
        """A picture is written before the block that shows it."""
        stem, blocks = self.destination.stem, []
        for proof in proofs:
            block, picture = self.press.email(proof)
            yield self.destination.write(*picture)
            if logo := sponsor_logo(proof.printed):
                yield self.destination.write(*logo)
            if stem:
                blocks.append(block)
            else:
                yield self.destination.write(f"{file_stem(proof.printed.document)}.html", block)
        if blocks:
            yield self.destination.write(f"{stem}.html", b"".join(blocks))

    def _proofs(self, language: str, keys: Sequence[SlotKey]) -> Iterator[Proof]:
        newsroom = self.pipeline.newsroom(language)
        for done, key in enumerate(keys, 1):
            with noting_refusal(key, self.refusals):
                yield self.press.proof(cleared_for_print(self.pipeline, newsroom, key))
            self.pipeline.progress("Exporting", done, len(keys))

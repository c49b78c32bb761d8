"""Which revision may go to print, and where its files are written."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from os.path import realpath
from pathlib import Path

from puzzles.buckets.bucket import FolderBucket
from puzzles.buckets.files import File
from puzzles.editorial.newsroom import Newsroom
from puzzles.editorial.review import RefusedError, existing
from puzzles.errors import InputError, OutageError, quoted
from puzzles.games.document import Document
from puzzles.pipeline.context import Pipeline
from puzzles.printing.press import Format, Press, Proof, booklet
from puzzles.store.slots import find_slot
from puzzles.store.tables import Revision, SlotKey, State

SUFFIXES = (".pdf", ".svg", ".png", ".ipuz")
REASONS = {
    State.DRAFT: "is a draft: approve it first, in the editor or with `puzzles approve`",
    State.WITHDRAWN: "is withdrawn, so it may not go to print",
}
AWAITS_DRAFT = "awaits a new draft: run `puzzles nightly`, and approve that"


def cleared_for_print(pipeline: Pipeline, newsroom: Newsroom, key: SlotKey) -> Document:
    """The approved revision, which may be a correction that is not out yet, or else the live one."""
    with pipeline.store.reading() as session:
        slot = existing(find_slot(session, key), key)
        number = slot.revision if slot.state is State.APPROVED else slot.live
        if number is None:
            raise RefusedError(f"{key} {REASONS.get(slot.state, AWAITS_DRAFT)}")
        revision = session.get_one(Revision, (slot.id, number))
    if faults := newsroom.bans_broken(slot, revision):
        raise RefusedError(f"{key} shows a word banned since it was made ({faults[0].detail}): replace it")
    return revision.document(slot)


@dataclass(frozen=True)
class Destination:
    folder: Path
    stem: str | None
    """Set when a file was named. Otherwise each puzzle names its own."""

    @classmethod
    def read(cls, out: str, format: Format, puzzles: int, bucket: str) -> "Destination":
        if "://" in out:
            raise InputError(f"--out is {quoted(out)}: exports stay on this machine, so give a folder")
        path = Path(out)
        # Whatever lies in the bucket is public, and an export may hold next week's answers.
        if Path(realpath(path)).is_relative_to(realpath(bucket)):
            raise InputError(f"{quoted(out)} is inside the published site: give --out another folder")
        if path.suffix.lower() not in SUFFIXES or out.endswith("/"):
            return cls(path, None)
        if path.suffix != f".{format}":
            raise InputError(f"--out ends in {path.suffix}, but --format is {format}: make the two agree")
        if puzzles > 1 and format != "pdf":
            raise InputError(f"each {format} file holds one puzzle, not {puzzles:,}: give --out a folder")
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
        if stem and format == "pdf":
            if together := list(proofs):
                yield self.destination.write(f"{stem}.pdf", booklet(together))
            return
        for proof in proofs:
            document = proof.printed.document
            name = stem or f"{document.date}-{document.language}-{document.game}"
            for ending, body in self.press.files(proof).items():
                yield self.destination.write(f"{name}{ending}.{format}", body)

    def _proofs(self, language: str, keys: Sequence[SlotKey]) -> Iterator[Proof]:
        newsroom = self.pipeline.newsroom(language)
        for done, key in enumerate(keys, 1):
            try:
                yield self.press.proof(cleared_for_print(self.pipeline, newsroom, key))
            except RefusedError as error:
                self.refusals.append(str(error))
            except InputError as error:
                self.refusals.append(f"{key}: {error}")
            self.pipeline.progress("Exporting", done, len(keys))

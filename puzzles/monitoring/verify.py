"""Compare the bucket with the database, and mend it."""

import re
from typing import Literal, NamedTuple

from puzzles.buckets.files import MARKER, File
from puzzles.pipeline.catching_up import record_strays, slot_of, taken_down
from puzzles.pipeline.context import Pipeline
from puzzles.pipeline.mirror import RETIRED
from puzzles.pipeline.ownership import Standing, check_site
from puzzles.pipeline.summary import Summary
from puzzles.pipeline.upload import render_again
from puzzles.store.queries import remove
from puzzles.store.slots import find_slots
from puzzles.store.tables import WrittenFile
from puzzles.store.uploads import IS_QUEUED, update_files, written_files

PUZZLE_KEY = re.compile(r"v1/[\w-]+/\d{4}-\d\d-\d\d/[\w-]+\.json")
PAGE = 500

Kind = Literal[
    "missing", "changed", "not uploaded", "not removed", "unexpected", "early", "ahead of the database"
]


class Difference(NamedTuple):
    kind: Kind
    key: str

    def __str__(self) -> str:
        return f"{self.kind}: {self.key}"


def verify(pipeline: Pipeline) -> list[Difference]:
    """Every difference. A key that the pipeline did not write counts only if it poses as a puzzle."""
    bucket = pipeline.bucket
    with pipeline.store.exclusive("publish") as store:
        with store.reading() as session:
            written = {row.key: row for row in written_files(session)}
            differences = [
                Difference("not uploaded", str(slot.key)) for slot in find_slots(session, IS_QUEUED)
            ]
            down = taken_down(session)
        if Standing.read(pipeline, store).has_news:
            differences.append(Difference("ahead of the database", MARKER))
        total = len(written)
        for key, tag in bucket.listing():
            slot = slot_of(key)
            if slot and PUZZLE_KEY.fullmatch(key) and slot.date > pipeline.today(slot.language):
                differences.append(Difference("early", key))
            if (row := written.pop(key, None)) is None:
                if slot in down:
                    differences.append(Difference("not removed", key))
                elif PUZZLE_KEY.fullmatch(key):
                    differences.append(Difference("unexpected", key))
            elif row.part.startswith(RETIRED):
                differences.append(Difference("not removed", key))
            # Under some kinds of encryption a tag is no MD5, so a mismatch needs a second look.
            elif tag != row.digest and File(key, bucket.get(key) or b"").digest != row.digest:
                differences.append(Difference("changed", key))
            pipeline.progress("Comparing", total - len(written), total)
    missing = [Difference("missing", key) for key, row in written.items() if not row.part.startswith(RETIRED)]
    return sorted(differences + missing)


def repair(pipeline: Pipeline, differences: list[Difference], summary: Summary) -> None:
    """Write again what is missing or changed. An unexpected key is not ours to touch, and stays."""
    check_site(
        pipeline, summary, rebuild=True
    )  # first, so that nothing that players have seen is written over
    if any(kind == "not removed" for kind, _ in differences):
        with pipeline.store.exclusive("publish") as store:
            record_strays(pipeline, store)
    keys = [key for kind, key in differences if kind in ("missing", "changed")]
    with pipeline.store.exclusive("publish") as store, store.writing() as session:
        for start in range(0, len(keys), PAGE):
            update_files(session, WrittenFile.key.in_(keys[start : start + PAGE]), digest=None)
    render_again(pipeline, summary)
    with pipeline.store.exclusive("publish") as store, store.writing() as session:
        # An asset of an earlier release cannot be made again, and no page needs it now.
        remove(session, WrittenFile, WrittenFile.part == "assets", WrittenFile.digest.is_(None))

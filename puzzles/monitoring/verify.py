"""Compare the bucket with the database, and mend it."""

import re
from array import array
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any, Literal, NamedTuple, Self

from puzzles.buckets.files import MARKER, File
from puzzles.pipeline.catching_up import record_strays, slot_of, stray_slot, taken_down
from puzzles.pipeline.context import Pipeline
from puzzles.pipeline.lanes import Lanes
from puzzles.pipeline.mirror import RETIRED
from puzzles.pipeline.outlets import Outlet
from puzzles.pipeline.ownership import Standing, check_site, check_sites
from puzzles.pipeline.summary import Summary
from puzzles.pipeline.upload import render_to, upload_along
from puzzles.store.sites import in_pairs
from puzzles.store.slots import find_slots
from puzzles.store.tables import Slot, WrittenFile
from puzzles.store.uploads import (
    count_files,
    forget_files,
    pending_slots,
    update_files,
    written_files,
    written_keys,
)

PUZZLE_KEY = re.compile(r"v1/[\w-]+/\d{4}-\d\d-\d\d/[\w-]+\.json")
PAGE = 500

Kind = Literal[
    "missing", "changed", "not uploaded", "not removed", "unexpected", "early", "ahead of the database",
    "not checked",
]  # fmt: skip


class _Finding(NamedTuple):
    kind: Kind
    key: str
    """For one of several sites that is "not checked", the reason."""


class Difference(_Finding):
    publication = ""

    def of(self, publication: str) -> Self:
        self.publication = publication
        return self

    def __str__(self) -> str:
        return f"{self.publication}{': ' if self.publication else ''}{self.kind}: {self.key}"


def verify(pipeline: Pipeline, publication: str | None = None) -> list[Difference]:
    """Of every site, or of one. A key that the pipeline did not write counts if it poses as a puzzle."""
    found: list[Difference] = []
    lanes = Lanes(pipeline, Summary("verify"))
    only = pipeline.settings.publication(publication).name if publication else None
    lanes.start(
        lambda outlet, _: found.extend([Difference(*each).of(outlet.name) for each in _compare(outlet)]),
        [outlet for outlet in lanes.outlets if only in (None, outlet.name)],
    )
    lanes.wait()
    if not lanes.are_several:
        lanes.raise_failures()
    found += [Difference("not checked", str(error)).of(name) for name, error in lanes.failures.items()]
    return sorted(found, key=lambda each: (each.publication, each))


def _compare(outlet: Outlet) -> Iterator[tuple[Kind, str]]:
    """A page of keys at a time, and eight bytes a key beyond that, so a large site needs little memory."""
    with outlet.exclusive() as store:
        with store.reading() as session:
            owed = pending_slots(session, outlet.waiting)
            owed += find_slots(session, in_pairs(outlet.gained), Slot.live.is_not(None))
            down, total = taken_down(session), count_files(session, outlet.key)
        yield from (("not uploaded", name) for name in {str(slot.key) for slot in owed})
        if Standing.read(outlet, store).has_news:
            yield "ahead of the database", MARKER
        listing, seen = outlet.bucket.listing(), array("q")
        while tags := dict(islice(listing, PAGE)):
            with store.reading() as session:
                written = {
                    row.key: row for row in written_files(session, outlet.key, WrittenFile.key.in_(tags))
                }
                strays = {
                    key for key in tags.keys() - written.keys() if stray_slot(session, outlet, down, key)
                }
            seen.extend(map(hash, written))
            yield from _differences(outlet, tags, written, strays)
            outlet.pipeline.progress(f"Comparing {outlet.name}".strip(), len(seen), total)
        if len(seen) < total:
            there = set(seen)
            with store.reading() as session:
                keys = written_keys(session, outlet.key, ~WrittenFile.part.startswith(RETIRED))
                yield from (("missing", key) for key in keys if hash(key) not in there)


def _differences(
    outlet: Outlet, tags: dict[str, str], written: dict[str, Any], strays: set[str]
) -> Iterator[tuple[Kind, str]]:
    today, dropped = cache(outlet.pipeline.today), outlet.dropped
    for key, tag in tags.items():
        slot = slot_of(key)
        if slot and PUZZLE_KEY.fullmatch(key) and slot.date > today(slot.language):
            yield "early", key
        if (row := written.get(key)) is None:
            if key in strays:
                yield "not removed", key
            elif PUZZLE_KEY.fullmatch(key):
                yield "unexpected", key
        elif row.part.startswith(RETIRED) or (slot and slot[1:] in dropped):
            yield "not removed", key
        # Under some kinds of encryption a tag is no MD5, so a mismatch needs a second look.
        elif tag != row.digest and File(key, outlet.bucket.get(key) or b"").digest != row.digest:
            yield "changed", key


def repair(pipeline: Pipeline, differences: list[Difference], summary: Summary) -> None:
    """Write again what is missing or changed. An unexpected key is not ours to touch, and stays."""
    lanes = Lanes(pipeline, summary)
    amiss = {each.publication for each in differences if each.kind != "not checked"}
    if lanes.are_several:  # what one site is ahead by, all must get
        check_sites(lanes)
    lanes.start(
        lambda outlet, own: _repair(outlet, [d for d in differences if d.publication == outlet.name], own),
        [outlet for outlet in lanes.outlets if outlet.name in amiss or not lanes.are_several],
    )
    lanes.wait()
    if lanes.are_several:
        with pipeline.store.reading() as session:
            owed = [outlet for outlet in lanes.outlets if outlet.has_waiting(session)]
        upload_along(lanes, owed if summary.taken else [])
    lanes.raise_failures()


def _repair(outlet: Outlet, differences: list[Difference], summary: Summary) -> None:
    check_site(outlet, summary, rebuild=True)  # first, so that nothing that players have seen is written over
    if any(each.kind == "not removed" for each in differences):
        with outlet.exclusive() as store:
            record_strays(outlet, store)
    keys = [each.key for each in differences if each.kind in ("missing", "changed")]
    with outlet.exclusive() as store, store.writing() as session:
        for start in range(0, len(keys), PAGE):
            update_files(session, outlet.key, WrittenFile.key.in_(keys[start : start + PAGE]), digest=None)
    render_to(outlet, summary)
    with outlet.exclusive() as store, store.writing() as session:
        # An asset of an earlier release cannot be made again, and no page needs it now.
        forget_files(session, outlet.key, WrittenFile.part == "assets", WrittenFile.digest.is_(None))

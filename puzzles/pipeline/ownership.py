"""Before anything is written to the bucket: is it our site, and is it as the database remembers it?"""

import os
import secrets
from dataclasses import dataclass
from typing import Self

from puzzles.buckets.bucket import Bucket
from puzzles.buckets.files import MARKER, File
from puzzles.buckets.standby_copy import veiled
from puzzles.errors import InputError, OutageError
from puzzles.pipeline.catching_up import UNDONE, CatchingUp, record_strays
from puzzles.pipeline.context import Pipeline
from puzzles.pipeline.marker import Claim, Marker, Receipt, name_of, read_claim, read_marker, read_receipt
from puzzles.pipeline.summary import Summary
from puzzles.store.database import Session, Store
from puzzles.store.identity import database_id, site_id
from puzzles.store.queries import recall, remember, remove, upsert
from puzzles.store.slots import find_slots, last_reason
from puzzles.store.tables import Slot, State, WrittenFile
from puzzles.store.uploads import (
    mark_nothing_uploaded,
    part_starts,
    queue_published,
    update_files,
    written_files,
)

ROOT_INDEX = "v1/index.json"
IS_UNDONE = last_reason() == UNDONE


@dataclass
class Standing:
    """How the bucket and the database stand to each other. Only for the holder of the `publish` lock."""

    pipeline: Pipeline
    store: Store
    has_site: bool
    marker: Marker | None
    receipt: Receipt
    claim: Claim | None
    site: str | None
    database: str
    root: WrittenFile | None
    moved: bool

    @classmethod
    def read(cls, pipeline: Pipeline, store: Store) -> Self:
        """Raises InputError when the site is another's."""
        bucket = pipeline.bucket
        found = bucket.get(ROOT_INDEX) is not None, read_marker(bucket), read_receipt(bucket)
        with store.writing() as session:
            known = read_claim(session), site_id(session), database_id(session)
            root, moved = session.get(WrittenFile, ROOT_INDEX), recall(session, "bucket") != bucket.url
        standing = cls(pipeline, store, *found, *known, root, moved)
        standing._require_ours()
        return standing

    @property
    def is_ahead(self) -> bool:
        """The site may show what the database has never heard of."""
        if not self._is_this_site:
            return False
        return self._standby_wrote or self._has_moved_on or (self.marker is None and self.claim is None)

    @property
    def has_news(self) -> bool:
        """It is known to be ahead, where `is_ahead` also covers a site that cannot tell."""
        return self.is_ahead and self.marker is not None

    def settle(self, summary: Summary, rebuild: bool = False) -> None:
        """Claim the site, take in what it shows, and queue what it lacks."""
        if not rebuild:
            self._require_present()
        found = 0
        if self.is_ahead:
            catching_up = CatchingUp(self.pipeline, self.store, self.marker)
            found = catching_up.run(summary, self._has_moved_on, self._standby_wrote)
        older = self._is_older
        if older:
            summary.notice("The site was older than the database remembers it, and is written again")
        emptied = not self.has_site and self.root is not None and self.root.digest is not None
        if self.moved or emptied or older:
            self._start_afresh()
        self._claim(overtaken=bool(found) and self._has_moved_on)

    def mark(self, changing: bool) -> None:
        """Bring the marker up to date. `changing` says that files are about to be written."""
        assert self.claim is not None
        with self.store.reading() as session:
            indexes = written_files(session, part_starts("edition ") | (WrittenFile.part == "root"))
            marker = Marker(
                site=self.site,
                owner=self.claim.owner,
                serial=self.claim.serial,
                whole=self.has_site,
                withdrawn=self._withdrawn(session),
                pages={row.key: row.part for row in indexes},
            )
        in_use = self.marker or self.has_site or self.pipeline.settings.standby_url
        if changing or (in_use and marker != self.marker):
            marker.serial += 1
            self.pipeline.bucket.put(File(MARKER, marker.model_dump_json().encode()))
            self.marker, self.claim.serial, self.claim.replaces = marker, marker.serial, None
            with self.store.writing() as session:
                self.claim.save(session)

    @property
    def _is_claimed(self) -> bool:
        return bool(self.marker and self.claim and self.claim.covers(self.marker))

    @property
    def _is_restored(self) -> bool:
        """The database is a new copy, which takes over from the one that it was copied from."""
        return self.claim is None or self.claim.database != self.database

    @property
    def _is_this_site(self) -> bool:
        if self.marker is None:
            return self.has_site
        if self.root is not None and self.marker.site == self.site:
            return True
        return bool(self.claim and self.claim.owner == self.marker.owner)

    @property
    def _standby_wrote(self) -> bool:
        return self.receipt.token not in ("", self.claim and self.claim.receipt)

    @property
    def _has_moved_on(self) -> bool:
        """Another copy of the database has published since this one did."""
        if not (self.marker and self.claim and self._is_claimed):
            return self.marker is not None
        return self.marker.serial > self.claim.serial

    @property
    def _is_older(self) -> bool:
        if self.moved or not (self.has_site and self.claim and self.claim.serial):
            return False
        return self.marker is None or (self._is_claimed and self.marker.serial < self.claim.serial)

    def _require_ours(self) -> None:
        bucket, marker = self.pipeline.bucket, self.marker
        if self._is_claimed or (marker and self._is_this_site and self._is_restored):
            return
        # Deleting the index hands the site to whoever comes, but a new owner may not have written it yet.
        if marker and self.root and not self.moved and (self.has_site or not marker.whole):
            raise InputError(
                f"another installation has taken over the site at {bucket.url}, so this one publishes "
                f"nothing: stop it or, to take the site back, delete {ROOT_INDEX} and {MARKER} there"
            )
        if self.has_site and (marker or not self.root or (self.moved and not _is_a_copy(self.store, bucket))):
            raise InputError(
                f"{bucket.url} holds a site that this database did not publish: "
                f"use that site's database, choose another publish_url, or delete {ROOT_INDEX} to replace it"
            )

    def _require_present(self) -> None:
        """The home's own `site` is no share, and is simply made again when it has been deleted."""
        bucket = self.pipeline.bucket
        if self.moved or not self.root or not bucket.is_away():
            return
        if self.pipeline.settings.publish_url or os.path.lexists(bucket.url):
            raise OutageError(
                f"the site's folder {bucket.url} is missing or empty: mount it again or, "
                "if the site is lost, write it again with `puzzles verify --repair`"
            )

    def _start_afresh(self) -> None:
        with self.store.writing() as session:
            if self.moved and not self.has_site:  # what is there is not ours
                remove(session, WrittenFile)
        if self._is_this_site:
            record_strays(self.pipeline, self.store)
        with self.store.writing() as session:
            remember(session, "bucket", self.pipeline.bucket.url)
            update_files(session, digest=None)
            mark_nothing_uploaded(session)
            queue_published(session)

    def _claim(self, overtaken: bool) -> None:
        marker, claim = self.marker, self.claim
        if claim is None or self._is_restored or overtaken or (marker and not self._is_claimed):
            replaces = marker.owner if marker else None
            claim = Claim(owner=secrets.token_hex(8), database=self.database, replaces=replaces)
        serial = max(each.serial for each in (marker, self.claim, claim) if each)
        news = {"serial": serial, "receipt": self.receipt.token}
        if (claim := claim.model_copy(update=news)) != self.claim:
            pages = (marker.pages if marker else {}) | self.receipt.pages
            with self.store.reading() as session:
                unknown = pages.keys() - {
                    row.key for row in written_files(session, WrittenFile.key.in_(pages))
                }
            there = [key for key in sorted(unknown) if self.pipeline.bucket.get(key) is not None]
            with self.store.writing() as session:
                upsert(
                    session, WrittenFile, ({"key": key, "part": pages[key], "digest": None} for key in there)
                )
                claim.save(session)
        self.claim = claim

    def _withdrawn(self, session: Session) -> list[str]:
        slots = find_slots(session, Slot.state == State.WITHDRAWN, ~IS_UNDONE)
        return sorted(
            name_of(slot.key)
            if slot.date <= self.pipeline.today(slot.language)
            else veiled(name_of(slot.key))
            for slot in slots
        )


def check_site(pipeline: Pipeline, summary: Summary, rebuild: bool = False) -> None:
    """`rebuild` says that a folder that is missing is lost, rather than away."""
    with pipeline.store.exclusive("publish") as store:
        standing = Standing.read(pipeline, store)
        standing.settle(summary, rebuild)
        standing.mark(changing=rebuild)


def _is_a_copy(store: Store, bucket: Bucket) -> bool:
    """For a site with no marker. Two can have the same indexes, so only a puzzle proves which it is."""
    with store.reading() as session:
        oldest = written_files(session, part_starts("puzzle "), WrittenFile.key.like("v1/%"), most=5)
    return any(File(ours.key, bucket.get(ours.key) or b"").digest == ours.digest for ours in oldest)

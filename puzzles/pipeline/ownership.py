"""Before anything is written to the bucket: is it our site, and is it as the database remembers it?"""

import os
import secrets
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from puzzles.buckets.files import MARKER, File
from puzzles.buckets.standby_copy import veiled
from puzzles.errors import InputError, OutageError, PuzzlesError
from puzzles.pipeline.carrying import carry
from puzzles.pipeline.catching_up import UNDONE, CatchingUp, listed_puzzles, record_strays
from puzzles.pipeline.lanes import Lanes
from puzzles.pipeline.marker import Claim, Marker, Receipt, name_of, read_claims, read_marker, read_receipt
from puzzles.pipeline.outlets import Outlet
from puzzles.pipeline.summary import Summary
from puzzles.store.database import Session, Store
from puzzles.store.identity import database_id, site_id
from puzzles.store.queries import recall, remember
from puzzles.store.sites import ADDRESS, in_pairs
from puzzles.store.slots import find_slots, last_reason
from puzzles.store.tables import Slot, State, WrittenFile
from puzzles.store.uploads import (
    forget_files,
    mark_nothing_uploaded,
    part_starts,
    queue_published,
    record_files,
    update_files,
    written_files,
)

ROOT_INDEX = "v1/index.json"
IS_UNDONE = last_reason() == UNDONE


@dataclass
class Standing:
    """How the bucket and the database stand to each other. Only for the holder of the `publish` lock."""

    outlet: Outlet
    store: Store
    has_site: bool
    marker: Marker | None
    receipt: Receipt
    claim: Claim | None
    site: str | None
    database: str
    root: WrittenFile | None
    moved: bool
    siblings: list[Claim]
    """This database's claims to its other sites."""

    @classmethod
    def read(cls, outlet: Outlet, store: Store) -> Self:
        """Raises InputError when the site is another's."""
        bucket = outlet.bucket
        found = bucket.get(ROOT_INDEX) is not None, read_marker(bucket), read_receipt(bucket)
        with store.writing() as session:
            claims = read_claims(session)
            known = claims.pop(outlet.key, None), site_id(session), database_id(session)
            root = session.get(WrittenFile, (outlet.key, ROOT_INDEX))
            moved = recall(session, outlet.fact(ADDRESS)) != bucket.url
        standing = cls(outlet, store, *found, *known, root, moved, list(claims.values()))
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
        outlet, found, is_ahead, lacking = self.outlet, 0, self.is_ahead, False
        try:
            if is_ahead:
                outlet.catching_up.set()
            listed = listed_puzzles(outlet.bucket) if is_ahead or (self.moved and self.has_site) else {}
            shown = {(key.language, key.series) for key in listed}
            is_new = self.moved and (not self.has_site or (is_ahead and self._has_moved_on))
            carry(outlet, self.store, summary, shown, self.moved, is_new)
            if is_ahead:
                catching_up = CatchingUp(outlet, self.store, self.marker, self._has_moved_on, self.moved)
                found = catching_up.run(summary, listed, self._standby_wrote)
                lacking = catching_up.lacks_puzzles
        finally:
            outlet.catching_up.clear()
        older = self._is_older
        if older:
            summary.notice(
                outlet.told("The site was older than the database remembers it, and is written again")
            )
        emptied = not self.has_site and self.root is not None and self.root.digest is not None
        if self.moved or emptied or older or lacking:
            self._start_afresh()
        elif shown - outlet.carried:
            record_strays(outlet, self.store)
        self._claim(overtaken=bool(found) and self._has_moved_on)

    def mark(self, changing: bool) -> None:
        """Bring the marker up to date. `changing` says that files are about to be written."""
        assert self.claim is not None
        with self.store.reading() as session:
            indexes = written_files(
                session, self.outlet.key, part_starts("edition ") | (WrittenFile.part == "root")
            )
            marker = Marker(
                site=self.site,
                owner=self.claim.owner,
                serial=self.claim.serial,
                whole=self.has_site,
                withdrawn=self._withdrawn(session),
                pages={row.key: row.part for row in sorted(indexes)},
            )
        in_use = self.marker or self.has_site or self.outlet.publication.standby_url
        if changing or (in_use and marker != self.marker):
            marker.serial += 1
            self.outlet.bucket.put(File(MARKER, marker.model_dump_json().encode()))
            self.marker, self.claim.serial, self.claim.replaces = marker, marker.serial, None
            with self.store.writing() as session:
                self.claim.save(session, self.outlet.key)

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
        if (self.root is not None or self.siblings) and self.marker.site == self.site:
            return True
        return bool(self.claim and self.claim.owner == self.marker.owner)

    @property
    def _standby_wrote(self) -> bool:
        return self.receipt.token not in ("", self.claim and self.claim.receipt)

    @property
    def _has_moved_on(self) -> bool:
        """Another copy of the database has published since this one did."""
        if not (self.marker and self.claim and self._is_claimed):
            return self.marker is not None and not self._is_a_siblings_copy
        return self.marker.serial > self.claim.serial

    @property
    def _is_a_siblings_copy(self) -> bool:
        """It began as a copy of another of this database's sites, and so has nothing new to tell."""
        return (marker := self.marker) is not None and any(
            claim.database == self.database and claim.covers(marker) and claim.serial >= marker.serial
            for claim in self.siblings
        )

    @property
    def _is_older(self) -> bool:
        if self.moved or not (self.has_site and self.claim and self.claim.serial):
            return False
        return self.marker is None or (self._is_claimed and self.marker.serial < self.claim.serial)

    def _require_ours(self) -> None:
        bucket, marker = self.outlet.bucket, self.marker
        if (
            self._is_claimed
            or self._is_a_siblings_copy
            or (marker and self._is_this_site and self._is_restored)
        ):
            return
        # Deleting the index hands the site to whoever comes, but a new owner may not have written it yet.
        if marker and self.root and not self.moved and (self.has_site or not marker.whole):
            raise InputError(
                f"another installation has taken over the site at {bucket.url}, so this one publishes "
                f"nothing: stop it or, to take the site back, delete {ROOT_INDEX} and {MARKER} there"
            )
        if self.has_site and (
            marker or not self.root or (self.moved and not _is_a_copy(self.outlet, self.store))
        ):
            raise InputError(
                f"{bucket.url} holds a site that this database did not publish: "
                f"use that site's database, choose another publish_url, or delete {ROOT_INDEX} to replace it"
            )

    def _require_present(self) -> None:
        """The home's own `site` is no share, and is simply made again when it has been deleted."""
        bucket = self.outlet.bucket
        if self.moved or not self.root or not bucket.is_away():
            return
        is_default = self.outlet.publication.is_main and not self.outlet.pipeline.settings.publish_url
        if not is_default or os.path.lexists(bucket.url):
            raise OutageError(
                f"the site's folder {bucket.url} is missing or empty: mount it again or, "
                "if the site is lost, write it again with `puzzles verify --repair`"
            )

    def _start_afresh(self) -> None:
        with self.store.writing() as session:
            if self.moved and not self.has_site:  # what is there is not ours
                forget_files(session, self.outlet.key)
        if self._is_this_site:
            record_strays(self.outlet, self.store)
        with self.store.writing() as session:
            remember(session, self.outlet.fact(ADDRESS), self.outlet.bucket.url)
            update_files(session, self.outlet.key, digest=None)
            mark_nothing_uploaded(session, self.outlet.key)
            queue_published(session, self.outlet.key, in_pairs(self.outlet.carried))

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
                    row.key for row in written_files(session, self.outlet.key, WrittenFile.key.in_(pages))
                }
            there = [key for key in sorted(unknown) if self.outlet.bucket.get(key) is not None]
            with self.store.writing() as session:
                record_files(session, self.outlet.key, ((key, pages[key], None) for key in there))
                claim.save(session, self.outlet.key)
        self.claim = claim

    def _withdrawn(self, session: Session) -> list[str]:
        slots = find_slots(session, Slot.state == State.WITHDRAWN, in_pairs(self.outlet.carried), ~IS_UNDONE)
        return sorted(
            name_of(slot.key)
            if slot.date <= self.outlet.pipeline.today(slot.language)
            else veiled(name_of(slot.key))
            for slot in slots
        )


def check_site(outlet: Outlet, summary: Summary, rebuild: bool = False) -> None:
    """`rebuild` says that a folder that is missing is lost, rather than away."""
    with outlet.exclusive() as store:
        standing = Standing.read(outlet, store)
        standing.settle(summary, rebuild)
        standing.mark(changing=rebuild)


def check_sites(lanes: Lanes, outlets: Iterable[Outlet] | None = None) -> None:
    """Before a release decides anything. It goes on without a site that fails, whose upload checks again."""
    passing = PuzzlesError if lanes.are_several else OutageError

    def check(outlet: Outlet, summary: Summary) -> None:
        with suppress(passing):
            check_site(outlet, summary)

    lanes.start(check, outlets)
    lanes.wait_briefly()


def _is_a_copy(outlet: Outlet, store: Store) -> bool:
    """For a site with no marker. Two can have the same indexes, so only a puzzle proves which it is."""
    with store.reading() as session:
        oldest = written_files(
            session, outlet.key, part_starts("puzzle "), WrittenFile.key.like("v1/%"), most=5
        )
    return any(File(ours.key, outlet.bucket.get(ours.key) or b"").digest == ours.digest for ours in oldest)

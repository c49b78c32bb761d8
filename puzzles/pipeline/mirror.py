"""The bucket, with the database's record of what the pipeline wrote there.

The record lets a run skip what is unchanged, and keeps it off keys that are someone else's. A key
is recorded as in doubt before it is written, so a run may stop anywhere.
"""

from collections.abc import Collection, Mapping
from concurrent.futures import ThreadPoolExecutor

from puzzles.buckets.files import File
from puzzles.pipeline.outlets import Outlet
from puzzles.pipeline.summary import Summary
from puzzles.store.database import Store
from puzzles.store.tables import WrittenFile
from puzzles.store.uploads import forget_files, part_starts, record_files, update_files, written_files

RETIRED = "retired "
"""Put before the part of a key that the site no longer has, until no index names it."""
REMOVAL_ORDER = ("root", "edition", "month", "puzzle", "assets")
"""The kinds of part, each before those that it links to."""
CONNECTIONS = 8

Parts = Mapping[str, list[File]]


class Mirror:
    """Only for the holder of the site's `publish` lock."""

    def __init__(self, outlet: Outlet, store: Store, summary: Summary) -> None:
        self._store, self._bucket, self._summary = store, outlet.bucket, summary
        self._site, self._told = outlet.key, outlet.told
        self.unconfirmed: Parts = {}
        """What was being written when a write failed."""

    def write(self, parts: Parts, shared_names: bool = False) -> None:
        """Upload what differs: the parts side by side, and each part's files in order.

        With `shared_names`, the keys are ones that the bucket's owner may be using, like `index.html`.
        """
        digests = {file.key: file.digest for files in parts.values() for file in files}
        with self._store.reading() as session:
            known = {
                key: (part, digest)
                for key, part, digest in written_files(session, self._site, WrittenFile.key.in_(digests))
            }
        changed = {
            part: [
                file
                for file in files
                if known.get(file.key) != (part, digests[file.key])
                and not (shared_names and file.key not in known and self._is_taken(file))
            ]
            for part, files in parts.items()
        }
        if not any(changed.values()):
            return
        self.doubt(changed)
        self.unconfirmed = changed
        threads = ThreadPoolExecutor(CONNECTIONS)
        try:
            self._summary.uploaded += sum(threads.map(self._put, changed.values()))
        finally:
            threads.shutdown(cancel_futures=True)
        self._record(changed, digests)
        self.unconfirmed = {}

    def doubt(self, parts: Parts) -> None:
        self._record(parts, {})

    def retire_others(self, parts: Parts) -> None:
        """Mark for removal the keys that these parts once had, and now lack."""
        keys = {file.key for files in parts.values() for file in files}
        with self._store.reading() as session:
            rows = written_files(session, self._site, WrittenFile.part.in_(parts))
        if others := [row.key for row in rows if row.key not in keys]:
            with self._store.writing() as session:
                update_files(
                    session, self._site, WrittenFile.key.in_(others), part=RETIRED + WrittenFile.part
                )

    def retire_assets(self, folder: str) -> None:
        """Mark for removal the assets in a folder that the site no longer has."""
        within = WrittenFile.part == "assets", WrittenFile.key.startswith(folder)
        with self._store.writing() as session:
            update_files(session, self._site, *within, part=RETIRED + "assets")

    def remove_retired(self) -> None:
        with self._store.reading() as session:
            rows = written_files(session, self._site, part_starts(RETIRED))
        for key, _, _ in sorted(rows, key=lambda row: (REMOVAL_ORDER.index(row.part.split()[1]), row.key)):
            self._bucket.delete(key)
            with self._store.writing() as session:
                forget_files(session, self._site, WrittenFile.key == key)
            self._summary.removed += 1

    def has(self, part: str) -> bool:
        with self._store.reading() as session:
            return any(row.digest for row in written_files(session, self._site, WrittenFile.part == part))

    def parts_like(self, prefix: str) -> Collection[str]:
        """The parts with this prefix that are whole in the bucket."""
        with self._store.reading() as session:
            rows = written_files(session, self._site, part_starts(prefix))
        return {row.part for row in rows} - {row.part for row in rows if row.digest is None}

    def _is_taken(self, file: File) -> bool:
        if file.key.startswith("v1/") or self._bucket.get(file.key) in (None, file.body):
            return False
        self._summary.notice(
            self._told(f"Left {file.key} alone, as this site did not write it. Remove it to get ours")
        )
        return True

    def _put(self, files: list[File]) -> int:
        for file in files:
            self._bucket.put(file)
        return len(files)

    def _record(self, parts: Parts, digests: Mapping[str, str]) -> None:
        """A file with no digest is in doubt."""
        rows = ((file.key, part, digests.get(file.key)) for part, files in parts.items() for file in files)
        with self._store.writing() as session:
            record_files(session, self._site, rows)

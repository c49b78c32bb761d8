"""Make the bucket show what the database says is published.

Assets go first, then puzzles, then indexes, and removals come last. So wherever a run stops, no
index names a missing puzzle, and no puzzle a missing asset.
"""

import datetime as dt
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from typing import Any

from puzzles.buckets.bucket import Bucket
from puzzles.buckets.files import File
from puzzles.dates import DAY, Days
from puzzles.errors import InputError, OutageError, PuzzlesError
from puzzles.games.registry import BrokenGameError, in_order, players_order
from puzzles.pipeline.context import Pipeline
from puzzles.pipeline.mirror import Mirror, Parts
from puzzles.pipeline.summary import Summary
from puzzles.rendering.indexes import RECENT_DAYS, Edition, Listing
from puzzles.rendering.site import Site
from puzzles.store.database import Session, Store
from puzzles.store.queries import recall, remember, remove, upsert
from puzzles.store.slots import NEWEST, UPLOADED, Condition, in_language, last_date, with_revision
from puzzles.store.tables import PendingUpload, Revision, Slot, WrittenFile
from puzzles.store.uploads import (
    count_pending,
    mark_nothing_uploaded,
    mark_uploaded,
    next_pending,
    part_starts,
    queue_published,
    update_files,
    written_files,
)
from puzzles.words.language import language_codes

ROOT_INDEX = "v1/index.json"
LOOK = "look"
"""The fact that holds the digest of the templates and settings with which all days were rendered."""
ROUND = 300
"""Slots uploaded under one hold of the lock, so that a long backfill does not keep today waiting."""


def upload(pipeline: Pipeline, summary: Summary, site: Site | None = None) -> None:
    site = site or pipeline.site()
    with pipeline.store.exclusive("publish") as store:
        _check_bucket(pipeline, store, site)
        with store.writing() as session:
            remember(session, LOOK, site.digest, replace=False)
            if recall(session, LOOK) != site.digest:
                summary.notice("The pages' look has changed. `puzzles render` gives it to earlier days too")
    done, unrendered = 0, dict[str, PuzzlesError]()
    while True:
        with pipeline.store.reading() as session:
            left = count_pending(session, _renderable(unrendered))
        if not left:
            break
        pipeline.progress("Publishing", done, done + left)
        done += _upload_next(pipeline, summary, site, unrendered)
        pipeline.progress("Publishing", done, done + max(left - ROUND, 0))
    for game, error in unrendered.items():
        if not isinstance(error, BrokenGameError):
            raise error
        if game in pipeline.settings.named_games:
            summary.blame(game, str(error))
        else:
            summary.notice(f"Some archived puzzles wait to be uploaded, because {error}")


def _renderable(unrendered: Collection[str]) -> Condition:
    """A game whose pages fail stays in the queue, and holds back no other. Withdrawing needs no pages."""
    return Slot.game.not_in(list(unrendered)) | Slot.live.is_(None)


def render_again(pipeline: Pipeline, summary: Summary) -> None:
    """Render every published puzzle with today's templates and settings. No puzzle is generated."""
    site = pipeline.site()
    with pipeline.store.writing() as session:
        queue_published(session, _renderable(site.broken))
        remember(session, LOOK, site.digest)
    upload(pipeline, summary, site)


def _check_bucket(pipeline: Pipeline, store: Store, site: Site) -> None:
    """Start afresh in a new or emptied bucket, and keep out of one that holds another database's site."""
    bucket = pipeline.bucket
    has_site = bucket.get(ROOT_INDEX) is not None
    with store.writing() as session:
        written = session.get(WrittenFile, ROOT_INDEX)
        moved = recall(session, "bucket") != bucket.url
        if has_site and (written is None or (moved and not _is_a_copy(session, bucket))):
            raise InputError(
                f"{bucket.url} holds a site that this database did not publish: "
                f"use that site's database, choose another publish_url, or delete {ROOT_INDEX} to replace it"
            )
        emptied = not has_site and written is not None and written.digest is not None
        if moved and not has_site:  # what is there is not ours
            remove(session, WrittenFile)
        elif moved:
            _adopt_withdrawn(session, site)
        if moved or emptied:
            remember(session, "bucket", bucket.url)
            update_files(session, digest=None)
            mark_nothing_uploaded(session)
            queue_published(session)


def _is_a_copy(session: Session, bucket: Bucket) -> bool:
    """Two sites can have the same indexes, so only a puzzle proves that a bucket holds this one."""
    oldest = written_files(session, part_starts("puzzle "), WrittenFile.key.like("v1/%"), most=5)
    return any(File(ours.key, bucket.get(ours.key) or b"").digest == ours.digest for ours in oldest)


def _adopt_withdrawn(session: Session, site: Site) -> None:
    """A copy may be older than a withdrawal. Its files go on record again, so that they are removed."""
    withdrawn = Slot.published_at.is_not(None), Slot.live.is_(None), Slot.game.not_in(list(site.broken))
    rows = [
        {"key": file.key, "part": f"puzzle {slot.key}", "digest": None}
        for slot, revision in with_revision(session, NEWEST, *withdrawn)
        for file in site.puzzle(revision.document(slot))
    ]
    upsert(session, WrittenFile, rows)


def _upload_next(
    pipeline: Pipeline, summary: Summary, site: Site, unrendered: dict[str, PuzzlesError]
) -> int:
    mirror = None
    try:
        with pipeline.store.exclusive("publish") as store:
            with store.reading() as session:
                pending = next_pending(session, ROUND, _renderable(unrendered))
            mirror = Mirror(store, pipeline.bucket, summary)
            return _upload_round(store, mirror, site, pending, unrendered)
    except OutageError:
        # A restart of PostgreSQL takes the lock away while files are on their way. Another run may
        # have published meanwhile, and have had its newer files overwritten by ours.
        if mirror and mirror.unconfirmed:
            with suppress(OutageError), pipeline.store.exclusive("publish") as store:
                Mirror(store, pipeline.bucket, summary).doubt(mirror.unconfirmed)
                with store.writing() as session:
                    queue_published(session, Slot.id.in_([slot.id for _, slot, _ in pending]))
        raise


def _upload_round(
    store: Store, mirror: Mirror, site: Site, pending: Sequence[Any], unrendered: dict[str, PuzzlesError]
) -> int:
    puzzles = {}
    for _, slot, revision in pending:
        try:
            puzzles[f"puzzle {slot.key}"] = site.puzzle(revision.document(slot)) if revision else []
        except PuzzlesError as error:
            unrendered[slot.game] = error
    if not (pending := [row for row in pending if f"puzzle {row.Slot.key}" in puzzles]):
        return 0
    slots = {slot.id: slot for _, slot, _ in pending}.values()
    # Old assets stay, for pages that are cached or not rendered again.
    mirror.write({"assets": site.assets()})
    mirror.write(puzzles)
    with store.writing() as session:
        mark_uploaded(session, slots)
    _write_indexes(store, mirror, site, {(slot.language, slot.date.replace(day=1)) for slot in slots})
    mirror.retire_others(puzzles)
    mirror.remove_retired()
    with store.writing() as session:
        remove(session, PendingUpload, PendingUpload.id.in_([row[0] for row in pending]))
    return len(pending)


def _write_indexes(store: Store, mirror: Mirror, site: Site, touched: Iterable[tuple[str, dt.date]]) -> None:
    def replace(parts: Parts, shared_names: bool = True) -> None:
        mirror.write(parts, shared_names)
        mirror.retire_others(parts)

    months = {}
    for language, month in sorted(touched):
        listings = _listings(store, language, Days.month_of(month))
        months[f"month {language} {month}"] = site.month(language, month, listings) if listings else []
    replace(months, shared_names=False)  # a restored backup does not know the months written since
    editions = {language: _edition(store, mirror, language) for language in language_codes()}
    replace(
        {f"edition {code}": site.edition(edition) if edition else [] for code, edition in editions.items()}
    )
    replace({"root": site.root([edition for edition in editions.values() if edition])})


def _edition(store: Store, mirror: Mirror, language: str) -> Edition | None:
    with store.reading() as session:
        latest = last_date(session, Slot.language == language, Slot.uploaded.is_not(None))
    if latest is None:
        return None
    recent = _listings(store, language, Days(latest - (RECENT_DAYS - 1) * DAY, latest))
    months = sorted(dt.date.fromisoformat(part[-10:]) for part in mirror.parts_like(f"month {language} "))
    return Edition(language, in_order(listing.game for listing in recent), months, recent)


def _listings(store: Store, language: str, days: Days) -> Sequence[Listing]:
    with store.reading() as session:
        rows = with_revision(session, UPLOADED, in_language(language, days), parts=[Revision.difficulty])
        listings = [Listing(s.date, s.game, s.uploaded, difficulty, s.published_at) for s, difficulty in rows]
    return sorted(listings, key=lambda listing: (listing.date, players_order(listing.game)))

"""Make the bucket show what the database says is published.

Assets go first, then puzzles, then indexes, and removals come last. So wherever a run stops, no
index names a missing puzzle, and no puzzle a missing asset.
"""

import datetime as dt
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from puzzles.dates import DAY, Days
from puzzles.errors import InputError, OutageError, PuzzlesError
from puzzles.games.registry import BrokenGameError, in_order, players_order
from puzzles.pipeline.context import Pipeline
from puzzles.pipeline.late_bans import hold_back_banned
from puzzles.pipeline.mirror import Mirror, Parts
from puzzles.pipeline.ownership import Standing
from puzzles.pipeline.summary import Summary
from puzzles.rendering.indexes import RECENT_DAYS, Edition, Listing
from puzzles.rendering.site import Site
from puzzles.settings.outside_languages import broken_line, outside_codes
from puzzles.store.database import Session, Store
from puzzles.store.queries import recall, remember, remove
from puzzles.store.slots import UPLOADED, Condition, any_of, in_language, last_date, with_revision
from puzzles.store.tables import PendingUpload, Revision, Slot
from puzzles.store.uploads import IS_IN_BUCKET, count_pending, mark_uploaded, next_pending, queue_published
from puzzles.words.language import language_codes, load_language

LOOK = "look"
"""The fact that holds the digest of the templates and settings with which all days were rendered."""
ROUND = 300
"""Slots uploaded under one hold of the lock, so that a long backfill does not keep today waiting."""


def upload(pipeline: Pipeline, summary: Summary, site: Site | None = None) -> None:
    site = site or pipeline.site()
    done, unrendered = 0, dict[str, PuzzlesError]()
    mute = unreadable_languages(site)
    while True:
        may_go = _renderable(unrendered) & _is_open(pipeline) & Slot.language.not_in(list(mute))
        site, count, left = _upload_next(pipeline, summary, site, may_go, unrendered)
        if not left:
            break
        done += count
        pipeline.progress("Publishing", done, done + left - count)
    with pipeline.store.writing() as session:
        remember(session, LOOK, site.digest, replace=False)
        if recall(session, LOOK) != site.digest:
            summary.notice("The pages' look has changed. `puzzles render` gives it to earlier days too")
        waiting = [code for code in mute if count_pending(session, Slot.language == code)]
    for game, error in unrendered.items():
        if not isinstance(error, BrokenGameError):
            raise error
        if game in pipeline.settings.named_games:
            summary.blame(game, str(error))
        else:
            summary.notice(f"Some archived puzzles wait to be uploaded, because {error}")
    if waiting:
        summary.blame(waiting[0], mute[waiting[0]])
        if not summary.is_run:  # its caller must not report that the site has changed
            raise InputError(mute[waiting[0]])


def render_again(pipeline: Pipeline, summary: Summary) -> None:
    """Render every published puzzle with today's templates and settings. No puzzle is generated."""
    site = pipeline.site()
    with pipeline.store.writing() as session:
        queue_published(session, _renderable(site.broken))
        remember(session, LOOK, site.digest)
    upload(pipeline, summary, site)


def unreadable_languages(site: Site) -> dict[str, str]:
    """The outside languages in which no page can be rendered, and why."""
    problems = {}
    for code in outside_codes():
        try:
            load_language(code)
            site.title(site.games[0], code)
        except InputError as error:
            problems[code] = broken_line(code, error)
    return problems


def _renderable(unrendered: Iterable[str]) -> Condition:
    """A game whose pages fail stays in the queue, and holds back no other. Withdrawing needs no pages."""
    return Slot.game.not_in(list(unrendered)) | Slot.live.is_(None)


def _is_open(pipeline: Pipeline) -> Condition:
    """A first upload waits for its day, which a wrong clock may have skipped, and for its word lists."""
    early = (in_language(code, Days(pipeline.today(code) + DAY, dt.date.max)) for code in language_codes())
    unchecked = Slot.language.in_(list(pipeline.settings.broken_languages))
    return ~((any_of(early) | unchecked) & Slot.live.is_not(None) & Slot.uploaded.is_(None))


def _upload_next(
    pipeline: Pipeline, summary: Summary, site: Site, may_go: Condition, unrendered: dict[str, PuzzlesError]
) -> tuple[Site, int, int]:
    """One round. Returns the site to go on with, the slots that are done, and those that were waiting."""
    mirror = None
    try:
        with pipeline.store.exclusive("publish") as store:
            standing = Standing.read(pipeline, store)
            was_ahead = standing.is_ahead
            standing.settle(summary)
            site = pipeline.site() if was_ahead else site  # it may have shown a game that we did not know of
            with store.reading() as session:
                left, pending = count_pending(session, may_go), next_pending(session, ROUND, may_go)
            if hold_back_banned(pipeline, store, pending, summary, unrendered):
                return site, 0, left
            standing.mark(changing=bool(pending))
            mirror = Mirror(store, pipeline.bucket, summary)
            return site, _upload_round(store, mirror, site, pending, unrendered), left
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
    if not site.settings.maker:
        mirror.retire_assets("assets/maker/")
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
        with store.reading() as session:
            listings = uploaded_listings(session, language, Days.month_of(month))
        months[f"month {language} {month}"] = site.month(language, month, listings) if listings else []
    replace(months, shared_names=False)  # a restored backup does not know the months written since
    editions = {language: _edition(store, mirror, language) for language in language_codes()}
    mute = [code for code in unreadable_languages(site) if editions.pop(code)]
    replace(
        {f"edition {code}": site.edition(edition) if edition else [] for code, edition in editions.items()}
    )
    if not (mute and mirror.has("root")):  # it names every edition, and must not lose one that is only broken
        replace({"root": site.root([edition for edition in editions.values() if edition])})


def _edition(store: Store, mirror: Mirror, language: str) -> Edition | None:
    with store.reading() as session:
        latest = last_date(session, Slot.language == language, IS_IN_BUCKET)
        if latest is None:
            return None
        recent = uploaded_listings(session, language, Days(latest - (RECENT_DAYS - 1) * DAY, latest))
    months = sorted(dt.date.fromisoformat(part[-10:]) for part in mirror.parts_like(f"month {language} "))
    return Edition(language, in_order(listing.game for listing in recent), months, recent)


def uploaded_listings(session: Session, language: str, days: Days) -> list[Listing]:
    rows = with_revision(session, UPLOADED, in_language(language, days), parts=[Revision.difficulty])
    return in_index_order(
        Listing(s.date, s.series, s.uploaded, level, s.published_at, s.number) for s, level in rows
    )


def in_index_order(listings: Iterable[Listing]) -> list[Listing]:
    return sorted(listings, key=lambda listing: (listing.date, players_order(listing.game)))

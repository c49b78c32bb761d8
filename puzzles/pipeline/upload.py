"""Make the bucket show what the database says is published.

Assets go first, then puzzles, then indexes, and removals come last. So wherever a run stops, no
index names a missing puzzle, and no puzzle a missing asset.
"""

import datetime as dt
from collections.abc import Iterable, Sequence
from contextlib import suppress

from puzzles.buckets.files import File
from puzzles.dates import DAY, Days
from puzzles.errors import InputError, OutageError, PuzzlesError
from puzzles.games.registry import BrokenGameError, in_order
from puzzles.pipeline.context import Pipeline, Progress, no_progress
from puzzles.pipeline.lanes import Lanes, on_each_site
from puzzles.pipeline.late_bans import hold_back_banned
from puzzles.pipeline.listings import latest_uploaded, recent_listings, uploaded_listings
from puzzles.pipeline.mirror import Mirror, Parts
from puzzles.pipeline.outlets import Outlet
from puzzles.pipeline.ownership import Standing
from puzzles.pipeline.summary import FAILURE, REACHED, Summary
from puzzles.rendering.indexes import Edition
from puzzles.rendering.site import Site
from puzzles.settings.outside_languages import broken_line, outside_codes
from puzzles.store.database import Store
from puzzles.store.queries import recall, remember, remove
from puzzles.store.sites import in_pairs
from puzzles.store.slots import Condition, any_of, in_language
from puzzles.store.tables import PendingUpload, Slot, SlotKey
from puzzles.store.uploads import (
    Pending,
    count_pending,
    deal_pending,
    has_undealt,
    mark_uploaded,
    next_pending,
    queue_published,
    was_uploaded,
)
from puzzles.words.language import language_codes, load_language

LOOK = "look"
"""The fact that holds the digest of the templates and settings with which all days were rendered."""
ROUND = 300
"""Slots uploaded under one hold of the lock, so that a long backfill does not keep today waiting."""


def upload(pipeline: Pipeline, summary: Summary, about: SlotKey | None = None) -> None:
    """To every site, or to those that carry one slot. A failure is raised once the others are done."""
    lanes = Lanes(pipeline, summary)
    upload_along(lanes, concerned(lanes, [about]) if about else lanes.outlets)
    lanes.raise_failures()


def concerned(lanes: Lanes, keys: Sequence[SlotKey]) -> list[Outlet]:
    """The sites that carry any of these slots."""
    return [
        o for o in lanes.outlets if not o.name or any(o.carries(key.language, key.series) for key in keys)
    ]


def upload_along(lanes: Lanes, outlets: Sequence[Outlet]) -> None:
    """What one site's upload takes in or holds back concerns the others, which may be done by then."""
    summary, changes = lanes.summary, None
    while changes != (changes := (summary.taken, summary.held_back.total())):
        lanes.start(upload_to, outlets)
        lanes.wait()
        if not lanes.are_several:
            return


def upload_to(outlet: Outlet, summary: Summary, quietly: bool = False) -> None:
    try:
        _upload_to(outlet, summary, no_progress if quietly else outlet.pipeline.progress)
    except PuzzlesError as error:
        if outlet.name:
            with suppress(OutageError), outlet.pipeline.store.writing() as session:
                remember(session, outlet.fact(FAILURE), str(error))
        raise


def _upload_to(outlet: Outlet, summary: Summary, progress: Progress) -> None:
    pipeline, done, unrendered = outlet.pipeline, 0, dict[str, PuzzlesError]()
    mute = unreadable_languages(outlet.site())
    while True:
        may_go = _renderable(unrendered) & _is_open(outlet) & Slot.language.not_in(list(mute))
        count, left = _upload_next(outlet, summary, may_go, unrendered)
        if not left:
            break
        done += count
        progress(f"Publishing {outlet.name}".strip(), done, done + left - count)
    digest = outlet.site().digest
    with pipeline.store.writing() as session:
        remember(session, outlet.fact(LOOK), digest, replace=False)
        if recall(session, outlet.fact(LOOK)) != digest:
            summary.notice(
                outlet.told("The pages' look has changed. `puzzles render` gives it to earlier days too")
            )
        if outlet.name:
            remember(session, outlet.fact(FAILURE), "")
            remember(session, outlet.fact(REACHED), pipeline.clock().isoformat())
        waiting = [code for code in mute if outlet.has_waiting(session, Slot.language == code)]
    for game, error in unrendered.items():
        if not isinstance(error, BrokenGameError):
            raise error
        if game in pipeline.settings.named_games:
            summary.blame(game, str(error))
        else:
            summary.notice(outlet.told(f"Some archived puzzles wait to be uploaded, because {error}"))
    if waiting:
        summary.blame(waiting[0], mute[waiting[0]])
        if not summary.is_run:  # its caller must not report that the site has changed
            raise InputError(mute[waiting[0]])


def render_again(pipeline: Pipeline, summary: Summary) -> None:
    """Render every published puzzle with today's templates and settings. No puzzle is generated."""
    on_each_site(pipeline, summary, render_to)


def render_to(outlet: Outlet, summary: Summary) -> None:
    site = outlet.site()
    with outlet.pipeline.store.writing() as session:
        queue_published(session, outlet.key, _renderable(site.broken), in_pairs(outlet.carried))
        remember(session, outlet.fact(LOOK), site.digest)
    upload_to(outlet, summary)
    if outlet.site() is not site:  # it has dropped a series
        with outlet.pipeline.store.writing() as session:
            remember(session, outlet.fact(LOOK), outlet.site().digest)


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


def _is_open(outlet: Outlet) -> Condition:
    """A first upload waits for its day, which a wrong clock may have skipped, and for its word lists."""
    pipeline = outlet.pipeline
    early = (in_language(code, Days(pipeline.today(code) + DAY, dt.date.max)) for code in language_codes())
    unchecked = Slot.language.in_(list(pipeline.settings.broken_languages)) & Slot.uploaded.is_(None)
    return ~(((any_of(early) & ~was_uploaded(outlet.key)) | unchecked) & Slot.live.is_not(None))


def _upload_next(
    outlet: Outlet, summary: Summary, may_go: Condition, unrendered: dict[str, PuzzlesError]
) -> tuple[int, int]:
    """One round. Returns the number of slots that are done, and of those that were waiting."""
    mirror = None
    try:
        with outlet.exclusive() as store:
            standing = Standing.read(outlet, store)
            standing.settle(summary)
            left, pending = _waiting(outlet, store, may_go)
            if hold_back_banned(outlet, store, pending, summary, unrendered):
                return 0, left
            standing.mark(changing=bool(pending))
            mirror = Mirror(outlet, store, summary)
            return _upload_round(outlet, store, mirror, pending, unrendered), left
    except OutageError:
        # A restart of PostgreSQL takes the lock away while files are on their way. Another run may
        # have published meanwhile, and have had its newer files overwritten by ours.
        if mirror and mirror.unconfirmed:
            with suppress(OutageError), outlet.exclusive() as store:
                Mirror(outlet, store, summary).doubt(mirror.unconfirmed)
                with store.writing() as session:
                    queue_published(session, outlet.key, Slot.id.in_([each.slot.id for each in pending]))
        raise


def _waiting(outlet: Outlet, store: Store, may_go: Condition) -> tuple[int, list[Pending]]:
    with store.reading() as session:
        undealt = has_undealt(session)
    if undealt:
        with store.writing() as session:
            deal_pending(session)
    with store.reading() as session:
        pending = next_pending(session, outlet.key, outlet.carried, ROUND, may_go)
        if len(pending) < ROUND:
            return len({each.slot.id for each in pending}), pending
        return count_pending(session, PendingUpload.site == outlet.key, may_go), pending


def _upload_round(
    outlet: Outlet, store: Store, mirror: Mirror, pending: list[Pending], unrendered: dict[str, PuzzlesError]
) -> int:
    site, puzzles = outlet.site(), {}
    for _, slot, revision, _ in pending:
        try:
            puzzles[f"puzzle {slot.key}"] = site.puzzle(revision.document(slot)) if revision else []
        except PuzzlesError as error:
            unrendered[slot.game] = error
    if not (pending := [each for each in pending if f"puzzle {each.slot.key}" in puzzles]):
        return 0
    # Old assets stay, for pages that are cached or not rendered again.
    mirror.write({"assets": assets_of(outlet)})
    mirror.write(puzzles)
    with store.writing() as session:
        mark_uploaded(session, outlet.key, pending)
    _write_indexes(outlet, store, mirror, {(p.slot.language, p.slot.date.replace(day=1)) for p in pending})
    mirror.retire_others(puzzles)
    if not site.settings.maker:
        mirror.retire_assets("assets/maker/")
    mirror.remove_retired()
    with store.writing() as session:
        remove(session, PendingUpload, PendingUpload.id.in_([each.id for each in pending]))
    return len(puzzles)


def assets_of(outlet: Outlet) -> list[File]:
    """A declared publication has the schemas of its own games only."""
    site = outlet.site()
    games = {outlet.pipeline.settings.game_of(series) for _, series in outlet.carried}
    return site.assets(in_order(games) if outlet.name and games <= {*site.games} else ())


def _write_indexes(
    outlet: Outlet, store: Store, mirror: Mirror, touched: Iterable[tuple[str, dt.date]]
) -> None:
    def replace(parts: Parts, shared_names: bool = True) -> None:
        mirror.write(parts, shared_names)
        mirror.retire_others(parts)

    site, months = outlet.site(), {}
    for language, month in sorted(touched):
        with store.reading() as session:
            listings = uploaded_listings(session, outlet, language, Days.month_of(month))
        months[f"month {language} {month}"] = site.month(language, month, listings) if listings else []
    replace(months, shared_names=False)  # a restored backup does not know the months written since
    editions = {language: _edition(outlet, store, mirror, language) for language in language_codes()}
    mute = [code for code in unreadable_languages(site) if editions.pop(code)]
    replace(
        {f"edition {code}": site.edition(edition) if edition else [] for code, edition in editions.items()}
    )
    if not (mute and mirror.has("root")):  # it names every edition, and must not lose one that is only broken
        replace({"root": site.root([edition for edition in editions.values() if edition])})


def _edition(outlet: Outlet, store: Store, mirror: Mirror, language: str) -> Edition | None:
    with store.reading() as session:
        if (latest := latest_uploaded(session, outlet, language)) is None:
            return None
        recent = recent_listings(session, outlet, language, latest)
    months = sorted(dt.date.fromisoformat(part[-10:]) for part in mirror.parts_like(f"month {language} "))
    return Edition(language, in_order(listing.game for listing in recent), months, recent)

"""Keep the next days in a private place, rendered, so that they can go out without the pipeline.

`puzzles.buckets.standby_copy` is the other half, which reads what this writes.
"""

import datetime as dt
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from puzzles.buckets.bucket import Bucket
from puzzles.buckets.files import File
from puzzles.buckets.standby_copy import PLAN, WAIT, stored_key
from puzzles.dates import DAY, Days
from puzzles.editorial.states import vacate
from puzzles.errors import InputError, OutageError, PuzzlesError
from puzzles.games.document import Document, compact_json
from puzzles.games.registry import BrokenGameError, in_order
from puzzles.pipeline.context import Pipeline
from puzzles.pipeline.fill import fill
from puzzles.pipeline.forecast import coming_documents
from puzzles.pipeline.lanes import Lanes
from puzzles.pipeline.listings import (
    in_index_order,
    latest_uploaded,
    recent_days,
    recent_listings,
    uploaded_listings,
)
from puzzles.pipeline.marker import read_claims, read_marker, read_receipt
from puzzles.pipeline.mirror import CONNECTIONS
from puzzles.pipeline.outlets import Outlet
from puzzles.pipeline.ownership import check_site
from puzzles.pipeline.summary import Summary
from puzzles.pipeline.upload import (
    assets_of,
    unreadable_languages,
)
from puzzles.rendering.indexes import Edition, Listing
from puzzles.rendering.trailers import trailer_of
from puzzles.store.database import Session
from puzzles.store.identity import site_id
from puzzles.store.queries import recall, remember
from puzzles.store.slots import NEWEST, Span, find_slots, in_spans, is_untouched, with_revision
from puzzles.store.tables import Slot, State, WrittenFile
from puzzles.store.uploads import part_starts, written_files
from puzzles.text import counted
from puzzles.words.language import language_codes

STOCKED = "standby"
"""The fact that holds the address of the standby that was written last."""
STORED = re.compile(r"files/[0-9a-f]{32}/.+")


def refresh_standby(pipeline: Pipeline) -> str | None:
    """Make each standby match the database. Returns a warning if one could not be, or came too late."""
    summary = Summary("standby")
    if any(each.standby_url for each in pipeline.settings.every_publication):
        try:
            _refresh_all(Lanes(pipeline, summary))
        except OutageError as error:  # the database's
            summary.broken.append(_not_updated(error))
    if summary.taken:
        summary.notices = [
            f"The standby had already put out {counted(summary.taken, 'puzzle')}. Players keep what they "
            "have seen, so a change to one of those takes a correction or a withdrawal."
        ]
    return " ".join(summary.broken + summary.notices) or None


def stock_standby(lanes: Lanes) -> None:
    """A run's last step. Drafts that a release would replace are replaced now, to have those days."""
    with suppress(OutageError):  # the refresh says so
        fill(lanes.pipeline, _vacate_banned(lanes.pipeline, lanes.summary), lanes.summary)
    _refresh_all(lanes)


def _refresh_all(lanes: Lanes) -> None:
    stocked = [outlet for outlet in lanes.outlets if outlet.publication.standby_url]
    lanes.start(_try_refresh, stocked, even_if_failed=True)
    lanes.wait()


def _try_refresh(outlet: Outlet, summary: Summary) -> None:
    try:
        with outlet.pipeline.store.reading() as session:
            claim, stocked = read_claims(session).get(outlet.key), recall(session, outlet.fact(STOCKED))
        with suppress(OutageError):
            if claim and read_receipt(outlet.bucket).token not in ("", claim.receipt):
                check_site(outlet, summary)
        standby = outlet.standby
        assert standby is not None
        was_away = stocked == standby.url and standby.is_away()
        with outlet.exclusive("standby") as store:
            _refresh(outlet, standby)
            with store.writing() as session:
                remember(session, outlet.fact(STOCKED), standby.url)
    except (PuzzlesError, OSError) as error:
        summary.broken.append(outlet.told(_not_updated(error)))
        return
    if was_away:
        summary.notice(
            outlet.told(
                f"The standby's folder {standby.url} was missing or empty, and has been written again. "
                "If it is a share that is not mounted, mount it and run `puzzles release`."
            )
        )


def _not_updated(error: Exception) -> str:
    return (
        f"The standby could not be updated, and may put out an earlier version: {error}. "
        "The next release tries again."
    )


def _vacate_banned(pipeline: Pipeline, summary: Summary) -> list[Span]:
    struck = []
    for series in pipeline.settings.scheduled:
        today, newsroom = pipeline.today(series.language), pipeline.newsroom(series.language)
        days = Days(today + DAY, today + pipeline.settings.standby_days * DAY)
        drafts = in_spans([Span(series, days)]), Slot.state == State.DRAFT, is_untouched()
        with suppress(BrokenGameError), pipeline.store.reading() as session:
            rows = list(with_revision(session, NEWEST, *drafts))
            struck += [(slot, fault) for slot, row in rows for fault in newsroom.bans_broken(slot, row)[:1]]
    spans = []
    for seen, fault in struck:
        with pipeline.store.writing() as session:
            same = Slot.id == seen.id, Slot.revision == seen.revision, Slot.state == State.DRAFT
            for slot in find_slots(session, *same, lock=True):
                vacate(session, slot, pipeline.actor(), str(fault)[:200])
                summary.notice(f"Held back {slot.key}: {fault}")
                spans.append(pipeline.span_of(*slot.key))
    return spans


def _refresh(outlet: Outlet, standby: Bucket) -> None:
    pipeline = outlet.pipeline
    own = [each for each in pipeline.settings.scheduled if outlet.publication.carries(each.language, each.id)]
    newsrooms = {code: pipeline.newsroom(code) for code in {series.language for series in own}}
    with pipeline.store.reading() as session:
        claim = read_claims(session).get(outlet.key)
    if claim is None:
        raise InputError("no run has reached the site since it was set up or upgraded")
    is_reached = False
    with suppress(OutageError):  # the standby matters most when the site cannot be reached
        if (marker := read_marker(outlet.bucket)) and not claim.covers(marker):
            raise InputError("another installation publishes the site")
        is_reached = True
    outlet.site()
    with pipeline.store.reading() as session:
        days: defaultdict[tuple[str, dt.date], list[Document]] = defaultdict(list)
        for series in own:
            with suppress(BrokenGameError):
                newsroom, ahead = newsrooms[series.language], pipeline.settings.standby_days
                for document in coming_documents(outlet, session, series, newsroom, ahead):
                    days[document.language, document.date].append(document)
        rendering = _Rendering(outlet, session, is_reached)
        plan: dict[str, Any] = {"owner": claim.owner, "site": site_id(session), "for": outlet.bucket.url}
        plan["assets"] = rendering.keep(assets_of(outlet))
        in_turn = sorted(days, key=lambda day: (pipeline.settings.opening(day[1], day[0]), day))
        plan["days"] = [entry for day in in_turn if (entry := rendering.day(*day, days[day]))]
        plan["pages"] = rendering.pages
    _write(standby, plan, rendering.files)


class _Rendering:
    """The site as it will be, one day of one language after another."""

    def __init__(self, outlet: Outlet, session: Session, is_reached: bool) -> None:
        self._outlet, self._session, self._site, self._is_reached = outlet, session, outlet.site(), is_reached
        self._coming: defaultdict[str, list[Listing]] = defaultdict(list)
        self._mute = unreadable_languages(self._site)
        self._editions = {code: self._edition(code) for code in language_codes()}
        indexes = part_starts("edition ") | (WrittenFile.part == "root")
        self._is_ours = {row.key: True for row in written_files(session, outlet.key, indexes)}
        self.files: dict[str, File] = {}
        """By their keys in the standby."""
        self.pages: dict[str, str] = {}

    def keep(self, files: Iterable[File]) -> dict[str, str]:
        """Returns each file's digest, by its key on the site."""
        digests = {}
        for file in files:
            digests[file.key] = digest = file.digest
            self.files[stored_key(file.key, digest)] = File(stored_key(file.key, digest), file.body)
        return digests

    def day(self, language: str, date: dt.date, documents: list[Document]) -> dict[str, Any] | None:
        opens, puzzles = self._outlet.pipeline.settings.opening(date, language), {}
        for each in documents:
            with suppress(BrokenGameError):
                puzzles[each.series] = self.keep(self._site.puzzle(each))
                listing = Listing(
                    date, each.series, each.revision, each.difficulty, opens + WAIT, each.number
                )
                self._coming[language].append(
                    listing._replace(trailer=trailer_of(each, puzzles[each.series]))
                )
        if not puzzles:
            return None
        listings = self._listings(language, Days.month_of(date))
        self._editions[language] = edition = self._edition(language)
        assert edition is not None
        indexes = self._site.month(language, date.replace(day=1), listings)
        indexes += self._unless_taken(f"edition {language}", self._site.edition(edition))
        if not any(self._editions[code] for code in self._mute):
            editions = [each for each in self._editions.values() if each]
            indexes += self._unless_taken("root", self._site.root(editions))
        return {
            "language": language,
            "date": str(date),
            "opens": opens.isoformat(),
            "order": [listing.game for listing in listings if listing.date == date],
            "puzzles": puzzles,
            "indexes": self.keep(indexes),
        }

    def _unless_taken(self, part: str, files: list[File]) -> Iterator[File]:
        """As the upload does, it leaves alone an index page that someone else wrote."""
        for file in files:
            if file.key not in self._is_ours:
                self._is_ours[file.key] = file.key.startswith("v1/")
                with suppress(OutageError):
                    self._is_ours[file.key] |= self._is_reached and self._outlet.bucket.get(file.key) is None
            if self._is_ours[file.key]:
                self.pages[file.key] = part
                yield file

    def _edition(self, language: str) -> Edition | None:
        out = latest_uploaded(self._session, self._outlet, language)
        dates = [listing.date for listing in self._coming[language]] + ([out] if out else [])
        if not dates:
            return None
        coming = [listing for listing in self._coming[language] if listing.date in recent_days(max(dates))]
        recent = in_index_order(recent_listings(self._session, self._outlet, language, max(dates)) + coming)
        parts = {
            row.part
            for row in written_files(self._session, self._outlet.key, part_starts(f"month {language} "))
        }
        months = {dt.date.fromisoformat(part[-10:]) for part in parts} | {
            date.replace(day=1) for date in dates
        }
        return Edition(language, in_order(listing.game for listing in recent), sorted(months), recent)

    def _listings(self, language: str, days: Days) -> list[Listing]:
        coming = [listing for listing in self._coming[language] if listing.date in days]
        return in_index_order(uploaded_listings(self._session, self._outlet, language, days) + coming)


def _write(standby: Bucket, plan: dict[str, Any], files: dict[str, File]) -> None:
    """New files, then the plan that names them, and then the removal of the old."""
    written, earlier = standby.get(PLAN), dict[str, Any]()
    with suppress(ValueError, TypeError):
        earlier = dict(json.loads(written or b"{}"))
    if earlier.get("site") not in (None, plan["site"]) and earlier.get("for") != plan["for"]:
        raise InputError(f"{standby.url} is another site's standby: choose another standby_url")
    there = dict(standby.listing())

    def put(file: File) -> None:
        # Under some kinds of encryption a tag is no MD5, so a mismatch needs a second look.
        if file.key not in there or (there[file.key] != file.digest and standby.get(file.key) != file.body):
            standby.put(file)

    with ThreadPoolExecutor(CONNECTIONS) as threads:
        list(threads.map(put, files.values()))
        if (body := compact_json(plan).encode()) != written:
            standby.put(File(PLAN, body))
    for key in filter(STORED.fullmatch, there.keys() - files.keys()):
        standby.delete(key)

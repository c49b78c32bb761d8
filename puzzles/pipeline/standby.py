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
from puzzles.pipeline.marker import read_claim, read_marker, read_receipt
from puzzles.pipeline.mirror import CONNECTIONS
from puzzles.pipeline.ownership import check_site
from puzzles.pipeline.summary import Summary
from puzzles.pipeline.upload import in_index_order, unreadable_languages, uploaded_listings
from puzzles.rendering.indexes import RECENT_DAYS, Edition, Listing
from puzzles.rendering.site import Site
from puzzles.store.database import Session
from puzzles.store.identity import site_id
from puzzles.store.queries import recall, remember
from puzzles.store.slots import NEWEST, Span, find_slots, in_spans, is_untouched, last_date, with_revision
from puzzles.store.tables import Slot, State, WrittenFile
from puzzles.store.uploads import IS_IN_BUCKET, part_starts, written_files
from puzzles.text import counted
from puzzles.words.language import language_codes

STOCKED = "standby"
"""The fact that holds the address of the standby that was written last."""
STORED = re.compile(r"files/[0-9a-f]{32}/.+")


def refresh_standby(pipeline: Pipeline) -> str | None:
    """Make the standby match the database. Returns a warning if it could not, or came too late."""
    summary = Summary("standby")
    if pipeline.settings.standby_url:
        _try_refresh(pipeline, summary)
    if summary.taken:
        summary.notices = [
            f"The standby had already put out {counted(summary.taken, 'puzzle')}. Players keep what they "
            "have seen, so a change to one of those takes a correction or a withdrawal."
        ]
    return " ".join(summary.broken + summary.notices) or None


def stock_standby(pipeline: Pipeline, summary: Summary) -> None:
    """A run's last step. Drafts that a release would replace are replaced now, to have those days."""
    with suppress(OutageError):  # the refresh says so
        fill(pipeline, _vacate_banned(pipeline, summary), summary)
    _try_refresh(pipeline, summary)


def _try_refresh(pipeline: Pipeline, summary: Summary) -> None:
    try:
        with pipeline.store.reading() as session:
            claim, stocked = read_claim(session), recall(session, STOCKED)
        with suppress(OutageError):
            if claim and read_receipt(pipeline.bucket).token not in ("", claim.receipt):
                check_site(pipeline, summary)
        standby = pipeline.standby
        assert standby is not None
        was_away = stocked == standby.url and standby.is_away()
        with pipeline.store.exclusive("standby") as store:
            _refresh(pipeline, standby)
            with store.writing() as session:
                remember(session, STOCKED, standby.url)
    except (PuzzlesError, OSError) as error:
        summary.broken.append(
            f"The standby could not be updated, and may put out an earlier version: {error}. "
            "The next release tries again."
        )
        return
    if was_away:
        summary.notice(
            f"The standby's folder {standby.url} was missing or empty, and has been written again. "
            "If it is a share that is not mounted, mount it and run `puzzles release`."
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


def _refresh(pipeline: Pipeline, standby: Bucket) -> None:
    site = pipeline.site()
    newsrooms = {
        series.language: pipeline.newsroom(series.language) for series in pipeline.settings.scheduled
    }
    with pipeline.store.reading() as session:
        if (claim := read_claim(session)) is None:
            raise InputError("no run has reached the site since it was set up or upgraded")
        with suppress(OutageError):  # the standby matters most when the site cannot be reached
            if (marker := read_marker(pipeline.bucket)) and not claim.covers(marker):
                raise InputError("another installation publishes the site")
        days: defaultdict[tuple[str, dt.date], list[Document]] = defaultdict(list)
        for series in pipeline.settings.scheduled:
            with suppress(BrokenGameError):
                newsroom, ahead = newsrooms[series.language], pipeline.settings.standby_days
                for document in coming_documents(pipeline, session, series, newsroom, ahead):
                    days[document.language, document.date].append(document)
        rendering = _Rendering(pipeline, session, site)
        plan: dict[str, Any] = {"owner": claim.owner, "site": site_id(session), "for": pipeline.bucket.url}
        plan["assets"] = rendering.keep(site.assets())
        in_turn = sorted(days, key=lambda day: (pipeline.settings.opening(day[1], day[0]), day))
        plan["days"] = [entry for day in in_turn if (entry := rendering.day(*day, days[day]))]
        plan["pages"] = rendering.pages
    _write(standby, plan, rendering.files)


class _Rendering:
    """The site as it will be, one day of one language after another."""

    def __init__(self, pipeline: Pipeline, session: Session, site: Site) -> None:
        self._pipeline, self._session, self._site = pipeline, session, site
        self._coming: defaultdict[str, list[Listing]] = defaultdict(list)
        self._mute = unreadable_languages(site)
        self._editions = {code: self._edition(code) for code in language_codes()}
        indexes = part_starts("edition ") | (WrittenFile.part == "root")
        self._is_ours = {row.key: True for row in written_files(session, indexes)}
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
        opens, puzzles = self._pipeline.settings.opening(date, language), {}
        for each in documents:
            with suppress(BrokenGameError):
                puzzles[each.series] = self.keep(self._site.puzzle(each))
                self._coming[language].append(
                    Listing(date, each.series, each.revision, each.difficulty, opens + WAIT, each.number)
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
                    self._is_ours[file.key] |= self._pipeline.bucket.get(file.key) is None
            if self._is_ours[file.key]:
                self.pages[file.key] = part
                yield file

    def _edition(self, language: str) -> Edition | None:
        out = last_date(self._session, Slot.language == language, IS_IN_BUCKET)
        dates = [listing.date for listing in self._coming[language]] + ([out] if out else [])
        if not dates:
            return None
        recent = self._listings(language, Days(max(dates) - (RECENT_DAYS - 1) * DAY, max(dates)))
        parts = {row.part for row in written_files(self._session, part_starts(f"month {language} "))}
        months = {dt.date.fromisoformat(part[-10:]) for part in parts} | {
            date.replace(day=1) for date in dates
        }
        return Edition(language, in_order(listing.game for listing in recent), sorted(months), recent)

    def _listings(self, language: str, days: Days) -> list[Listing]:
        coming = [listing for listing in self._coming[language] if listing.date in days]
        return in_index_order(uploaded_listings(self._session, language, days) + coming)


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

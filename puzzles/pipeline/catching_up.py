"""What players have seen is a fact. Take into the database what the site shows and it does not know.

That is so after a backup was restored, and after the standby has put a day out.
"""

import datetime as dt
import json
import re
from contextlib import suppress

from pydantic import ValidationError

from puzzles.buckets.bucket import Bucket
from puzzles.buckets.standby_copy import WAIT, is_withdrawn
from puzzles.dates import DAY, Days
from puzzles.editorial.audit import log_revision
from puzzles.editorial.review import withdraw
from puzzles.editorial.states import enter, vacate
from puzzles.errors import InputError
from puzzles.games.document import Document, parse_document
from puzzles.games.editing import load_editing
from puzzles.games.making import Checked, Inputs
from puzzles.games.protocol import Evidence
from puzzles.games.registry import BrokenGameError, load_game
from puzzles.pipeline.marker import Marker, document_key, name_of
from puzzles.pipeline.outlets import Outlet
from puzzles.pipeline.summary import Summary
from puzzles.rendering.indexes import Month, Months
from puzzles.rendering.trailers import PUZZLE_FILES
from puzzles.store.database import Session, Store
from puzzles.store.queries import upsert
from puzzles.store.sites import in_pairs
from puzzles.store.slots import (
    NEWEST,
    find_slot,
    find_slots,
    has_entry,
    in_series,
    last_date,
    last_reason,
    newest_revision,
    next_number,
    stored_revisions,
    with_revision,
)
from puzzles.store.starts import first_dates
from puzzles.store.tables import (
    WAITING,
    AuditEntry,
    PendingUpload,
    Revision,
    Slot,
    SlotKey,
    State,
    WrittenFile,
)
from puzzles.store.uploads import (
    last_shown,
    note_shown,
    part_starts,
    pending_slots,
    queue_published,
    record_files,
    shown_by,
    update_files,
)
from puzzles.text import counted
from puzzles.words.language import language_codes
from puzzles.words.themes import Theme

FOUND = "found on the site"
UNDONE = "its backfill was undone"
RECENT = 31 * DAY
"""How far back a stopped copy may have left a puzzle that no index lists."""
PUZZLE_FILE = re.compile(
    r"(?:v1/)?([\w-]+)/(\d{4}-\d\d-\d\d)/([\w-]+)"
    rf"(?:\.json|/(?:{'|'.join(map(re.escape, PUZZLE_FILES))}))"
)
MONTH_FILE = re.compile(r"(?:v1/)?([\w-]+)/(?:sitemap-)?(\d{4}-\d\d)(?:\.json|/index\.html|\.xml)")


def listed_puzzles(bucket: Bucket) -> dict[SlotKey, int]:
    """Each puzzle in the site's indexes, with its revision."""
    listed: dict[SlotKey, int] = {}
    for language in language_codes():
        months: list[str] = []
        with suppress(ValidationError):
            months += Months.model_validate_json(bucket.get(f"v1/{language}/months.json") or b"").months
        for month in months:
            with suppress(ValidationError):
                days = Month.model_validate_json(bucket.get(f"v1/{language}/{month}.json") or b"").days
                for date, games in days.items():
                    listed |= {SlotKey(date, language, game): games[game].revision for game in games}
    return listed


class CatchingUp:
    """Only for the holder of the site's `publish` lock. What it takes in goes on to the other sites."""

    def __init__(
        self, outlet: Outlet, store: Store, marker: Marker | None, moved_on: bool, moved: bool
    ) -> None:
        """`moved_on` says that another copy of the database has published.

        `moved` says that the database's record is of another address.
        """
        self._outlet, self._pipeline, self._store, self._bucket = (
            outlet,
            outlet.pipeline,
            store,
            outlet.bucket,
        )
        self._withdrawn = set(marker.withdrawn if marker else ())
        self._has_marker, self._moved_on, self._actor = marker is not None, moved_on, outlet.pipeline.actor()
        self._shown: dict[int, int] = {}
        """By the slot's id, the revision that the database believes this site to show."""
        self._has_differed = False
        # A publication may have dropped a series, or be half given one, and its marker names its withdrawals.
        self._absence_tells = marker is None or not (moved or outlet.name)
        self.lacks_puzzles = False
        """The site has lost some that the database believes to be there, and that nobody withdrew."""

    def run(self, summary: Summary, listed: dict[SlotKey, int], by_standby: bool) -> int:
        """Returns the number of changes."""
        pairs = self._outlet.carried | {(key.language, key.series) for key in listed}
        with self._store.reading() as session:
            slots = {slot.key: slot for slot in find_slots(session, in_pairs(pairs))}
            self._shown = {key: abs(number) for key, number in shown_by(session, self._outlet.key).items()}
        unsure = {key for key in listed if key not in slots or self._shown.get(slots[key].id) != listed[key]}
        unsure |= {key for key, slot in slots.items() if slot.id not in self._shown and self._is_recent(key)}
        taken = sum(self._take(key, key in listed) for key in sorted(unsure))
        gone = 0
        if self._moved_on or (taken and not self._has_marker):
            gone = sum(self._take_withdrawal(key) for key in self._absent(slots, listed))
        if taken or gone or by_standby or self._has_differed:
            self._doubt_indexes()
        if taken or gone:
            who = (
                "The standby had put out days" if by_standby and not self._moved_on else "The site was ahead"
            )
            what = f"{counted(taken, 'published puzzle')} and {counted(gone, 'withdrawal')}"
            summary.notice(self._outlet.told(f"{who}: took {what} from the site into the database"))
        summary.taken += taken + gone
        return taken + gone

    def _take(self, key: SlotKey, is_listed: bool) -> bool:
        document = self._document(key)
        if document is None or is_withdrawn(name_of(key), self._withdrawn):
            if document:
                with self._store.writing() as session:
                    self._queue_removal(session, key)
            return False
        fallback = self._content(document)  # outside the transaction, since it may load a word list
        beside = [f"{name_of(key)}/{name}" for name in PUZZLE_FILES]
        files = [document_key(key), *(name for name in beside if self._bucket.get(name) is not None)]
        with self._store.writing() as session:
            slot = _claim_slot(session, key, document.game, document.difficulty)
            stored = {revision.number: revision for revision in stored_revisions(session, slot)}
            same = (known := stored.get(document.revision)) is not None and _same_puzzle(
                known.document(slot), document
            )
            if self._database_wins(session, slot, stored, document, same):
                if slot.live is None:
                    self._queue_removal(session, key)
                elif self._shown.get(slot.id) != document.revision:  # another site was first to tell
                    self._has_differed = True
                    _queue_files(session, self._outlet, slot, files)
                    if is_listed and same and slot.live == document.revision:
                        note_shown(session, self._outlet.key, slot, document.revision)
                return False
            # Where the number has been given to another puzzle since, only the number changes on the site.
            number = next_number(session, slot) if known and not same else document.revision
            if not same:
                content = self._lent(session, slot, document) or fallback
                if content.sponsor != document.sponsor:
                    content = content.sponsored_by(document.sponsor)
                fields = content.model_dump(mode="json")
                session.add(Revision(slot_id=slot.id, number=number, note=document.note, **fields))
            theme = (stored[number].content() if same else content).theme
            self._make_live(session, slot, number)
            _queue_files(session, self._outlet, slot, files)  # on record, for a withdrawal to remove
            slot.difficulty, slot.theme_id = document.difficulty, theme.id if theme else None
            if document.number is not None:
                self._take_number(session, slot, document.number)
            if is_listed:
                note_shown(session, self._outlet.key, slot, number)
        return True

    def _database_wins(
        self, session: Session, slot: Slot, stored: dict[int, Revision], document: Document, same: bool
    ) -> bool:
        """It knows this puzzle, or has since withdrawn, corrected or taken it back."""
        if slot.state is State.WITHDRAWN:
            by_a_sibling = len(self._pipeline.settings.publications) > 1 and bool(
                find_slots(session, Slot.id == slot.id, last_reason() == FOUND)
            )
            return same or document.note is None or by_a_sibling
        if slot.live is None:
            return same and self._shown.get(slot.id) == document.revision
        if same and slot.live == document.revision:
            return True
        is_out_elsewhere = last_shown(slot) == slot.live != self._shown.get(slot.id)
        # A loan that a standby foresaw has a later number too, but the database never made it.
        is_later = same and document.revision > slot.live
        if not self._moved_on and is_out_elsewhere and not is_later:
            return True  # other sites' players have the editor's version, and this standby was out of date
        return stored[slot.live].note is not None and slot.live > document.revision

    def _take_number(self, session: Session, slot: Slot, number: int) -> None:
        """Later days count on from it, unless it is from before the start, as an imported one is."""
        start = first_dates(session).get((slot.language, slot.series), dt.date.min)
        schedule = self._pipeline.settings.schedule_of(slot.language, slot.series)
        slot.number, slot.counted_from = (
            number,
            schedule.get("first_number", 1) if slot.date >= start else None,
        )

    def _make_live(self, session: Session, slot: Slot, number: int) -> None:
        if slot.revision not in (0, number) and slot.state in (*WAITING, State.PUBLISHED):
            log_revision(session, slot, slot.revision, State.SUPERSEDED, self._actor, "superseded", FOUND)
        slot.revision = slot.live = number
        slot.needs_editor = False
        slot.published_at = min(
            self._actor.now, self._pipeline.settings.opening(slot.date, slot.language) + WAIT
        )
        enter(session, slot, State.PUBLISHED, self._actor, FOUND)
        session.add(PendingUpload(slot_id=slot.id))

    def _lent(self, session: Session, slot: Slot, document: Document) -> Checked | None:
        """If the puzzle was borrowed or moved, the day that it came from must not show it again."""
        waiting = Slot.state.in_(WAITING), Slot.published_at.is_(None), Slot.id != slot.id
        later = in_series(slot.language, slot.series, Days(slot.date, dt.date.max))
        for lender, revision in list(with_revision(session, NEWEST, later, *waiting)):
            if revision.puzzle == document.puzzle and find_slots(
                session, Slot.id == lender.id, *waiting, lock=True
            ):
                lender.pinned = False
                vacate(session, lender, self._actor, f"its puzzle went out on {slot.date}")
                content: Checked = revision.content()
                return content
        return None

    def _content(self, document: Document) -> Checked:
        """A document holds neither the seed nor the theme's other words, so those are lost."""
        evidence = Evidence(measure=0, quality=0, measurements={}, required=(), warnings=())
        with suppress(InputError, BrokenGameError):
            vocabulary = self._pipeline.newsroom(document.language).vocabulary(document.date)
            evidence = load_game(document.game).assess(document.parsed(), vocabulary)
        inputs = Inputs(generator=0, seed="0" * 16, options={}, words="")
        return Checked(
            puzzle=document.puzzle,
            difficulty=document.difficulty,
            theme=self._occasions_theme(document),
            evidence=evidence,
            inputs=inputs,
        )

    def _occasions_theme(self, document: Document) -> Theme | None:
        """A document names its occasion by way of its theme: the one with its clue, or else another."""
        if not document.occasion:
            return None
        themes, clue = self._pipeline.newsroom(document.language).themes_for(document.occasion), None
        with suppress(InputError, BrokenGameError):
            clue = load_editing(document.game).clue(document.parsed())
        return min(themes, key=lambda theme: theme.clue != clue, default=None)

    def _absent(self, slots: dict[SlotKey, Slot], listed: dict[SlotKey, int]) -> list[SlotKey]:
        """The slots that the site says are withdrawn, and those that it once showed and has let go."""
        named = {key for name in self._withdrawn if (key := slot_of(f"v1/{name}.json"))}
        named |= {key for key in slots if is_withdrawn(name_of(key), self._withdrawn)}
        months = {(key.language, key.date.replace(day=1)) for key in listed}
        for key, slot in slots.items():
            if key in listed or key in named or not (slot.live and slot.id in self._shown):
                continue
            if not self._absence_tells:
                is_owed = (key.language, key.series) in self._outlet.carried
                self.lacks_puzzles = self.lacks_puzzles or (is_owed and not self._get(document_key(key)))
                continue
            # An index that is lost is damage. One that leaves a puzzle out was written so.
            told = not self._has_marker or (key.language, key.date.replace(day=1)) in months
            if told and not self._get(document_key(key)):
                named.add(key)
        return sorted(named)

    def _take_withdrawal(self, key: SlotKey) -> bool:
        with self._store.writing() as session:
            slot = _claim_slot(session, key, self._pipeline.settings.game_of(key.series), "medium")
            revived = slot.live and slot.uploaded is None and newest_revision(session, slot).note
            if slot.state is State.WITHDRAWN or revived:
                return False
            withdraw(session, slot, self._actor, FOUND)
        return True

    def _queue_removal(self, session: Session, key: SlotKey) -> None:
        if (slot := find_slot(session, key)) and not (
            slot.live and self._outlet.carries(key.language, key.series)
        ):
            pages = [f"{name_of(key)}/{name}" for name in PUZZLE_FILES]
            _queue_files(session, self._outlet, slot, [document_key(key), *pages])

    def _doubt_indexes(self) -> None:
        """Whoever wrote the puzzles wrote indexes too, so the record of those cannot be trusted."""
        site, carried = self._outlet.key, in_pairs(self._outlet.carried)
        with self._store.writing() as session:
            if newest := last_date(session, Slot.live.is_not(None), carried):
                since = newest - self._pipeline.settings.standby_days * DAY
                queue_published(session, site, Slot.date >= since, carried)
            queued = pending_slots(session, self._outlet.waiting)
            if months := {f"month {slot.language} {slot.date.replace(day=1)}" for slot in queued}:
                parts = WrittenFile.part.in_([*months, "root"]) | part_starts("edition ")
                update_files(session, site, parts, digest=None)

    def _document(self, key: SlotKey) -> Document | None:
        """None for a damaged one too, which is then written over."""
        with suppress(ValueError, RecursionError):
            document = parse_document(json.loads(self._get(document_key(key))))
            if (document.date, document.language, document.series) == key:
                return document
        return None

    def _is_recent(self, key: SlotKey) -> bool:
        today = self._pipeline.today(key.language)
        return today - RECENT <= key.date <= today

    def _get(self, key: str) -> bytes:
        return self._bucket.get(key) or b""


def _same_puzzle(ours: Document, shown: Document) -> bool:
    """Ours has no number until it is released, and an earlier release published neither of these fields."""
    return ours.model_copy(update={"number": shown.number, "occasion": shown.occasion}) == shown


def slot_of(key: str) -> SlotKey | None:
    """The slot that a file in the bucket belongs to."""
    with suppress(ValueError):
        if match := PUZZLE_FILE.fullmatch(key):
            return SlotKey(dt.date.fromisoformat(match[2]), match[1], match[3])
    return None


def taken_down(session: Session) -> dict[SlotKey, Slot]:
    """The slots that have been out, or were kept from it, and of which the site must show nothing."""
    down = (Slot.state == State.WITHDRAWN) | has_entry(AuditEntry.action == "published")
    return {slot.key: slot for slot in find_slots(session, Slot.live.is_(None), down)}


def stray_slot(session: Session, outlet: Outlet, down: dict[SlotKey, Slot], key: str) -> Slot | None:
    """That of a file which must not be on this site: it was taken down, or is of another's series."""
    if (owner := slot_of(key)) is None:
        return None
    return down.get(owner) if outlet.carries(owner.language, owner.series) else find_slot(session, owner)


def record_strays(outlet: Outlet, store: Store) -> None:
    """An older copy of the site has what was withdrawn or dropped since. It goes on record, to be removed."""
    with store.reading() as session:
        down = taken_down(session)
    keys = [key for key, _ in outlet.bucket.listing()] if down or outlet.name else []
    with store.writing() as session:
        months = {(key.language, f"{key.date:%Y-%m}"): slot for key, slot in down.items()}
        for key in keys:
            if slot := stray_slot(session, outlet, down, key):
                months[slot.language, f"{slot.date:%Y-%m}"] = slot
                _queue_files(session, outlet, slot, [key])
        for key in keys:
            if (month := MONTH_FILE.fullmatch(key)) and (slot := months.get((month[1], month[2]))):
                _queue_files(session, outlet, slot, [key], f"month {month[1]} {month[2]}-01")


def _queue_files(session: Session, outlet: Outlet, slot: Slot, keys: list[str], part: str = "") -> None:
    record_files(session, outlet.key, ((key, part or f"puzzle {slot.key}", None) for key in keys))
    session.add(PendingUpload(slot_id=slot.id, site=outlet.key))


def _claim_slot(session: Session, key: SlotKey, game: str, difficulty: str) -> Slot:
    upsert(session, Slot, [key._asdict() | {"game": game, "difficulty": difficulty}], replace=False)
    slot = find_slot(session, key, lock=True)
    assert slot is not None
    return slot

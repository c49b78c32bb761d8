"""The published puzzles, as the collector judges events by them."""

import asyncio
import logging
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache

from puzzles.errors import OutageError, PuzzlesError
from puzzles.games.editing import load_editing
from puzzles.games.registry import blamed_on
from puzzles.pipeline.context import Pipeline
from puzzles.store.plays import RevisionId, published_revisions
from puzzles.store.slots import find_slot
from puzzles.store.tables import Revision, Slot, SlotKey
from puzzles.words.language import load_language

MOST_SLOTS = 256
FRESH_SECONDS = 2.0
"""How long a release, a correction or a withdrawal may go unnoticed."""
PATIENCE, FIRST_PATIENCE = 2.0, 30.0
"""The longest that an event waits for the database: with an earlier answer to go by, and with none."""
MOST_TRIED = 100
"""Of one event's refused words."""
LONGEST_WORD = 40

log = logging.getLogger(__name__)


class Board:
    """One revision. Only words that belong to it pass, so that no free text is stored."""

    def __init__(self, slot: Slot, revision: Revision) -> None:
        self.id = RevisionId(slot.id, revision.number)
        self._required = frozenset(answer["word"] for answer in revision.evidence["required"])
        self._game, self._judges = slot.game, True
        try:
            with blamed_on(slot.game):
                self._alphabet = load_language(slot.language).alphabet
                self._editing, self._puzzle = load_editing(slot.game), revision.document(slot).parsed()
                self._accepted = self._required.union(self._editing.extra_words(self._puzzle))
        except PuzzlesError as error:
            self._stop_judging(error)

    def found(self, words: Iterable[str]) -> frozenset[str]:
        """Those that the puzzle requires."""
        return self._required.intersection(map(str.upper, words))

    def refused(self, words: tuple[str, ...]) -> list[str]:
        """Those that can be traced on the board, and that the puzzle does not accept."""
        if not (words and self._judges):
            return []
        tried = {word.upper() for word in words[:MOST_TRIED] if len(word) <= LONGEST_WORD} - self._accepted
        try:
            with blamed_on(self._game):
                return [
                    w for w in tried if self._alphabet.spells(w) and self._editing.can_trace(self._puzzle, w)
                ]
        except PuzzlesError as error:
            self._stop_judging(error)
            return []

    def _stop_judging(self, error: PuzzlesError) -> None:
        self._judges = False
        log.warning("Plays of %s are counted without their refused words: %s", self._game, error)


@dataclass
class _Known:
    boards: dict[int, Board] | None = None
    """By revision. None until the database has answered."""
    asked_at: float = float("-inf")
    asking: asyncio.Future[None] | None = field(default=None, repr=False)


class Published:
    """The slots that were lately played. While the database is down, it goes by what it last heard."""

    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline = pipeline
        self._known = lru_cache(MOST_SLOTS)(lambda _key: _Known())

    async def board(self, key: SlotKey, revision: int) -> Board | None:
        """None for what is not published. Raises OutageError when that cannot be told."""
        if key.date > self._pipeline.today(key.language):
            return None
        known, now = self._known(key), time.monotonic()
        if not known.asking and now - known.asked_at > FRESH_SECONDS:
            known.asked_at = now
            known.asking = asyncio.ensure_future(self._refresh(key, known))
        patience = known.asked_at + (FIRST_PATIENCE if known.boards is None else PATIENCE) - now
        if known.asking and patience > 0:
            await asyncio.wait([known.asking], timeout=patience)
        if known.boards is None:
            raise OutageError("the database does not answer")
        return known.boards.get(revision)

    async def _refresh(self, key: SlotKey, known: _Known) -> None:
        try:
            with suppress(OutageError):
                known.boards = await asyncio.to_thread(self._read, key, known.boards or {})
        finally:
            known.asking = None

    def _read(self, key: SlotKey, earlier: dict[int, Board]) -> dict[int, Board]:
        with self._pipeline.store.reading() as session:
            if (slot := find_slot(session, key)) is None:
                return {}
            return {
                number: earlier.get(number) or Board(slot, session.get_one(Revision, (slot.id, number)))
                for number in published_revisions(session, slot)
            }

"""What an editor should know of a puzzle beyond its own evidence: repeats, and rulings made since."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from puzzles.dates import DAY, Days
from puzzles.editorial.changes import own_rulings, puzzle_of
from puzzles.editorial.newsroom import Newsroom
from puzzles.games.bans import shown_bans
from puzzles.games.editing import Sighting
from puzzles.games.making import Checked
from puzzles.store.database import Session
from puzzles.store.slots import SHOWN, any_of, in_language, with_revision
from puzzles.store.tables import WAITING, Revision, Slot, SlotKey

RECENT = 14 * DAY


class Earlier(NamedTuple):
    key: SlotKey
    theme_id: str | None
    words: frozenset[str]


class Repeat(NamedTuple):
    key: SlotKey
    words: list[str]
    same_theme: bool


class Findings(NamedTuple):
    repeats: list[Repeat]
    """Newest first."""
    sightings: list[Sighting]
    warnings: list[str]
    """The solver's own, and those that follow from the rest."""


class Recent:
    """The puzzles of the fortnight before each of some slots, read in one query."""

    def __init__(self, session: Session, keys: Iterable[SlotKey]) -> None:
        self._by_day: defaultdict[tuple[str, dt.date], list[Earlier]] = defaultdict(list)
        near = any_of(in_language(language, days) for language, days in _stretches(keys))
        standing = Slot.live.is_not(None) | Slot.state.in_(WAITING)
        for slot, evidence in with_revision(session, SHOWN, near, standing, parts=[Revision.evidence]):
            words = frozenset(answer["word"] for answer in evidence["required"])
            self._by_day[slot.language, slot.date].append(Earlier(slot.key, slot.theme_id, words))

    def repeats(self, key: SlotKey, content: Checked) -> Iterator[Repeat]:
        """Within the series and, for a theme, across those that have one."""
        words = {answer.word for answer in content.evidence.required}
        for date in reversed(list(Days(key.date - RECENT, key.date))):
            for other in sorted(self._by_day[key.language, date]):
                if other.key != key and (
                    other.key.series == key.series or (content.theme and other.theme_id)
                ):
                    same_theme = content.theme is not None and content.theme.id == other.theme_id
                    if same_theme or words & other.words:
                        yield Repeat(other.key, sorted(words & other.words), same_theme)


def findings(slot: Slot, content: Checked, newsroom: Newsroom, recent: Recent) -> Findings:
    repeats = list(recent.repeats(slot.key, content))
    seen = shown_bans(slot.game, puzzle_of(slot.game, content), newsroom.vocabulary(slot.date))
    warnings = [
        *(f"The banned word {sighting}." for sighting in seen),
        *_repeat_warnings(repeats, len(content.evidence.required)),
        *_ruling_warnings(slot, content, newsroom),
        *content.evidence.warnings,
    ]
    return Findings(repeats, seen, warnings)


def _repeat_warnings(repeats: list[Repeat], answers: int) -> Iterator[str]:
    for other, words, same_theme in repeats:
        if same_theme:
            yield f"The same theme is in {other}."
        elif 2 * len(words) > answers:
            yield f"{len(words)} of the {answers} answers are also in {other}."


def _ruling_warnings(slot: Slot, content: Checked, newsroom: Newsroom) -> Iterator[str]:
    chosen = (*own_rulings(content).required, *(word.word for word in content.inputs.added))
    bonus = set(newsroom.amendments(slot.date).bonus).difference(chosen)
    for answer in content.evidence.required:
        if answer.word in bonus:
            yield f"{answer.word} is needed to finish, but editors have made it a bonus word."


def _stretches(keys: Iterable[SlotKey]) -> list[tuple[str, Days]]:
    """The days to read in each language, joined where they meet."""
    stretches: list[tuple[str, Days]] = []
    for language, date in sorted({(key.language, key.date) for key in keys}):
        first = date - RECENT
        if stretches and stretches[-1][0] == language and first <= stretches[-1][1].last:
            first = stretches.pop()[1].first
        stretches.append((language, Days(first, date)))
    return stretches

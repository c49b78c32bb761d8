"""A newsroom's own words, bans, themes and occasions, as they apply to one language."""

import datetime as dt
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from puzzles.games.bans import shown_bans
from puzzles.games.editing import Editing, Sighting, load_editing
from puzzles.games.protocol import BANNED, Fault
from puzzles.games.registry import BrokenGameError, blamed_on
from puzzles.words.amendments import Amendments, amended_vocabulary
from puzzles.words.corpus import Corpus
from puzzles.words.language import load_language
from puzzles.words.occasions import Occasion, OwnOccasions, load_occasions, occasions_on
from puzzles.words.themes import Theme, load_themes
from puzzles.words.vocabulary import Vocabulary

if TYPE_CHECKING:  # the library has no database, and must not wait for SQLAlchemy
    from puzzles.store.database import Session
    from puzzles.store.tables import Revision, Slot, WordRule


@dataclass(frozen=True)
class Newsroom:
    """With only a language, it is the shipped data as it stands."""

    language: str
    rules: Sequence["WordRule"] = ()
    own_themes: Sequence[Theme] = ()
    corpus: Corpus | None = None
    own_occasions: OwnOccasions = field(default_factory=OwnOccasions)
    _amendments: dict[frozenset[dt.date], Amendments] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def themes(self) -> Mapping[str, Theme]:
        return {theme.id: theme for theme in (*load_themes(load_language(self.language)), *self.own_themes)}

    @cached_property
    def occasions(self) -> Mapping[str, Occasion]:
        """Those that are turned off too. Where two share a day the earlier wins, so its own come first."""
        own = {occasion.id: occasion for occasion in self.own_occasions.added}
        shipped = load_occasions(load_language(self.language))
        return own | {occasion.id: occasion for occasion in shipped if occasion.id not in own}

    def occasions_on(self, date: dt.date, country: str | None = None) -> list[Occasion]:
        kept = (each for each in self.occasions.values() if each.id not in self.own_occasions.off)
        return occasions_on(date, kept, country)

    def themes_for(self, occasion_id: str) -> list[Theme]:
        return [
            theme for theme in self.themes.values() if theme.occasion == occasion_id and not theme.pin_only
        ]

    def theme_on(self, theme: Theme, date: dt.date, country: str | None = None) -> Theme:
        """The theme as a puzzle of this date has it: pinned to another day, it marks no occasion."""
        if theme.occasion and all(each.id != theme.occasion for each in self.occasions_on(date, country)):
            return theme.model_copy(update={"occasion": None})
        return theme

    def amendments(self, date: dt.date) -> Amendments:
        """The rulings that hold for a puzzle of this date."""
        lapsed = frozenset(end for end in self._ends if end < date)
        if lapsed not in self._amendments:
            held = [rule for rule in self.rules if rule.until not in lapsed]
            self._amendments[lapsed] = Amendments.model_validate(
                {
                    kind: sorted(r.display if kind == "added" else r.word for r in held if r.kind == kind)
                    for kind in ("banned", "required", "bonus", "added")
                }
                | {"corpus": self.corpus}
            )
        return self._amendments[lapsed]

    def vocabulary(self, date: dt.date) -> Vocabulary:
        return amended_vocabulary(self.language, self.amendments(date))

    def bans_broken(self, slot: "Slot", revision: "Revision") -> list[Fault]:
        return [Fault(BANNED, str(sighting)) for sighting in self.sightings(slot, revision)]

    def sightings(self, slot: "Slot", revision: "Revision") -> list[Sighting]:
        """Where a stored puzzle, or its note, shows a word that is blocked on the slot's date."""
        vocabulary = self.vocabulary(slot.date)
        seen = [Sighting(word, "is in the note") for word in vocabulary.blocked_in(revision.note or "")]
        # A board that passed under these very lists need not be searched. Earlier releases passed any clue.
        has_passed = revision.inputs["words"] == vocabulary.digest and not self.banned(slot.date)
        if has_passed and not _has_clue(slot.game):
            return seen
        puzzle = revision.document(slot).parsed()
        with blamed_on(slot.game):
            clue = load_editing(slot.game).clue(puzzle) or ""
        if not has_passed or vocabulary.blocked_in(clue):
            seen += shown_bans(slot.game, puzzle, vocabulary)
        return seen

    def reads_puzzle_of(self, slot: "Slot") -> bool:
        """Whether `sightings` is sure to."""
        with suppress(BrokenGameError):  # which `sightings` raises in its turn
            return bool(self.banned(slot.date)) or _has_clue(slot.game)
        return False

    def banned(self, date: dt.date) -> frozenset[str]:
        """The newsroom's own bans, without the shipped ones."""
        return frozenset(self.amendments(date).banned)

    def allows_clue(self, clue: str, date: dt.date) -> bool:
        return not self.vocabulary(date).blocked_in(clue)

    @cached_property
    def _ends(self) -> frozenset[dt.date]:
        return frozenset(rule.until for rule in self.rules if rule.until)


def _has_clue(game: str) -> bool:
    with blamed_on(game):
        return type(load_editing(game)).clue is not Editing.clue


def load_newsroom(session: "Session", language: str) -> Newsroom:
    from puzzles.store.lists import own_corpus, own_occasions, own_themes, word_rules

    rules, themes = word_rules(session, language), own_themes(session, language)
    corpus, occasions = own_corpus(session, language), own_occasions(session, language)
    return Newsroom(language, rules, themes, Corpus(corpus.packed) if corpus else None, occasions)

"""The words on which players' counts call for an editor's ruling."""

from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from puzzles.errors import PuzzlesError
from puzzles.games.editing import load_editing
from puzzles.games.registry import blamed_on
from puzzles.store.database import Session
from puzzles.store.plays import RevisionId, finders, most_refused, played_revisions
from puzzles.store.slots import Condition
from puzzles.store.tables import Revision, Slot
from puzzles.words.alphabet import Word
from puzzles.words.vocabulary import Vocabulary

LEAST_PLAYERS = 3
"""Fewer say nothing about a word."""
LISTED = 30
MOST_READ = 5_000


class Wanted(NamedTuple):
    word: str
    players: int
    puzzles: int


class Missed(NamedTuple):
    word: Word
    found: int
    players: int
    """Those who played a puzzle that required it to an end."""


def wanted_words(session: Session, vocabulary: Vocabulary, *where: Condition) -> list[Wanted]:
    """The most tried of the refused words that are still neither accepted nor blocked."""
    return [
        Wanted(word, int(players), puzzles)
        for word, players, puzzles in most_refused(session, LEAST_PLAYERS, MOST_READ, *where)
        if not vocabulary.accepts(word) and word not in vocabulary.blocklist
    ][:LISTED]


def missed_words(session: Session, vocabulary: Vocabulary, *where: Condition) -> list[Missed]:
    """Required words that were found under half as often as the average word of their puzzles."""
    found: Counter[str] = Counter()
    players: Counter[str] = Counter()
    usual: dict[str, float] = {}
    spelling: dict[str, str] = {}
    for slot, plays, revision in played_revisions(session, *where, whole=True):
        if plays.ends and (asked := _open_to_ruling(slot, revision)):
            counts = finders(session, RevisionId(slot.id, plays.revision))
            average = sum(counts.values()) / len(revision.evidence["required"])
            for word, display in asked:
                found[word] += counts.get(word, 0)
                players[word] += plays.ends
                usual[word], spelling[word] = usual.get(word, 0) + average, display
    missed = [
        Missed(Word(word, spelling[word]), found[word], players[word])
        for word in players
        if players[word] >= LEAST_PLAYERS
        and found[word] < usual[word] / 2
        and word not in vocabulary.ruled_bonus
        and word not in vocabulary.blocklist
    ]
    return sorted(missed, key=lambda each: (each.found / each.players, -each.players, each.word))[:LISTED]


def _open_to_ruling(slot: Slot, revision: Revision) -> list[Word]:
    """The required words, but for those that the puzzle is built on, such as a spangram."""
    with suppress(PuzzlesError), blamed_on(slot.game):
        editing = load_editing(slot.game)
        # In other games a required word is only one way to win, so missing it says nothing.
        if editing.takes_rulings or editing.game.takes_words:
            hidden = editing.hidden_words(revision.document(slot).parsed()) if editing.fixed_words else ()
            required = (Word(answer["word"], answer["display"]) for answer in revision.evidence["required"])
            return [word for word in required if word not in hidden[: editing.fixed_words]]
    return []

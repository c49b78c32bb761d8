"""Turn an editor's `Change` into a checked puzzle. Nothing here is stored."""

import dataclasses
import hashlib
from collections.abc import Iterator, Sequence
from functools import lru_cache

from puzzles.dates import Days
from puzzles.editorial.changes import Change, own_rulings, puzzle_of
from puzzles.editorial.newsroom import load_newsroom
from puzzles.editorial.review import RefusedError
from puzzles.editorial.sightings import sightings
from puzzles.editorial.themes import LONGEST_CLUE
from puzzles.editorial.words import Standing, typed_word
from puzzles.errors import InputError, quoted
from puzzles.games.editing import Wish, load_editing
from puzzles.games.making import BrokenPuzzleError, Checked, Recipe, checked, make
from puzzles.games.rng import day_seed
from puzzles.pipeline.context import Pipeline
from puzzles.pipeline.plan import note_uses
from puzzles.pipeline.recipes import recipe_for
from puzzles.pipeline.rotation import Rotation
from puzzles.pipeline.secret import site_secret
from puzzles.store.slots import find_slot, themes_tried, unplanned_slot
from puzzles.store.tables import Revision, Slot, SlotKey, State
from puzzles.text import plain_text
from puzzles.words.alphabet import Word
from puzzles.words.amendments import Amendments
from puzzles.words.vocabulary import load_vocabulary

FARTHEST_ATTEMPT = 1_000
"""How far a change may skip ahead. A slot that had used up its attempts could never be re-rolled."""

made = lru_cache(maxsize=64)(make)
"""An editor looks at a board, plays it and saves it, and should wait for it only once."""


def fingerprint(content: Checked) -> str:
    return hashlib.sha256(content.model_dump_json(include={"puzzle"}).encode()).hexdigest()[:16]


class Workbench:
    """One slot, at the revision that its editor saw: 0 for a slot with no puzzle yet."""

    def __init__(self, pipeline: Pipeline, key: SlotKey, seen: int | None = None) -> None:
        self.pipeline, self.key, self.series = (
            pipeline,
            key,
            pipeline.settings.series(key.language, key.series),
        )
        self.game, self.editing = self.series.game, load_editing(self.series.game)
        with pipeline.store.reading() as session:
            self.newsroom = load_newsroom(session, key.language)
            self.slot = find_slot(session, key) or self._unplanned()
        self.seen = self.slot.revision if seen is None else seen
        self.current = self.stored(self.seen) if self.seen else None

    def stored(self, number: int) -> Checked:
        with self.pipeline.store.reading() as session:
            if self.slot.id and (revision := session.get(Revision, (self.slot.id, number))):
                return revision.content()
        raise RefusedError(f"{self.key} has no revision {number}")

    def result(self, change: Change) -> Checked:
        content = self._start(change)
        if change.words is not None:
            content = self._laid_out(content, [self._word(text) for text in change.words])
        if change.but(restore=None, attempt=None, theme=None, pin=False, words=None):
            content = self._amended(content, change)
        return content

    def require_no_ban(self, content: Checked) -> None:
        puzzle, banned = puzzle_of(self.game, content), self.newsroom.banned(self.key.date)
        if seen := sightings(self.game, puzzle, self.key.language, banned):
            raise RefusedError(f"the banned word {seen[0]}: choose another puzzle, or lift the ban")
        unstored = Revision(number=1, **content.model_dump(mode="json"))
        if faults := self.newsroom.bans_broken(self.slot, unstored):  # the shipped blocklist may have grown
            raise RefusedError(f"{faults[0].detail}, and is blocked: choose another puzzle")

    def alternatives(self, skip: int = 0, same_theme: bool = False) -> Iterator[Change]:
        """New boards, each for a later attempt and, unless it is to stay, another theme."""
        rotation, tried = Rotation(site_secret(self.pipeline), self.newsroom), set[str]()
        own = self.newsroom.themes.get(self.slot.theme_id or "")
        keep = own and (same_theme or self.slot.pinned) and rotation.suits(self.series, self.key.date, own)
        themed = self.editing.game.wants_theme(self.slot.difficulty, self.series.options)
        if themed and not keep:
            with self.pipeline.store.reading() as session:
                note_uses(session, rotation, self.key.language, Days(self.key.date, self.key.date))
                tried = themes_tried(session, self.slot)
        for number in range(skip + 100):
            theme = (own if keep else rotation.choose(self.series, self.key.date, tried)) if themed else None
            tried.update([theme.id] if theme else [])
            if number >= skip:
                yield Change(attempt=self.slot.attempt + 1 + number, theme=theme.id if theme else None)

    def reworded(self, change: Change, clue: str) -> Change:
        """The change with this clue, unless the clue is empty or is what it has already."""
        shown = self.editing.clue(puzzle_of(self.game, self.result(change)))
        return change if clue.strip() in ("", shown) else change.but(clue=clue)

    def exchanging(self, change: Change, out: str, new: str) -> Change:
        """The change with one hidden word dropped, one added, or both."""
        content = self.result(change)
        words = list(self.editing.hidden_words(puzzle_of(self.game, content)))
        leaving, joining = (self._word(text) if text.strip() else None for text in (out, new))
        folded, vocabulary = [word.word for word in words], self.newsroom.vocabulary(self.key.date)
        if not words or not (leaving or joining):
            raise InputError("name a word to add or drop" if words else f"{self.game} has no theme words")
        if leaving and leaving.word not in folded:
            raise InputError(f"{leaving.word} is not one of this puzzle's words")
        if joining and (joining.word in folded or joining.word in vocabulary.blocklist):
            cause = "is already in the puzzle" if joining.word in folded else "is a blocked word"
            raise InputError(f"{joining.word} {cause}: choose another")
        place = folded.index(leaving.word) if leaving else len(words)
        if place < self.editing.fixed_words and not joining:
            raise InputError(f"the puzzle is built around {folded[place]}: swap it for another word instead")
        words[place : place + 1] = [joining] if joining else []
        gone = {*folded, *(word.word for word in words), *self._dropped(change)}
        spare = [word for word in (content.theme.words if content.theme else ()) if word.word not in gone]
        chosen = self.editing.completed(Wish(words, joining, spare), vocabulary, self.series.options)
        return change.but(words=tuple(word.display for word in chosen))

    def ruling(self, change: Change, text: str, standing: Standing, whole_language: bool) -> Change:
        """The change with one more word made required or bonus."""
        word = self._word(text)
        if not self.editing.takes_rulings:
            raise InputError(f"in {self.game} a ruling needs a new board: make it on the Words page")
        fields = {
            name: tuple(other for other in getattr(change, name) if self._word(other).word != word.word)
            for name in ("required", "bonus", "language_required", "language_bonus")
        }
        fields[f"language_{standing}" if whole_language else standing] += (word.display,)
        content = self.result(change := change.but(**fields))
        listed = {answer.word for answer in content.evidence.required}
        if word.word not in listed.union(self.editing.extra_words(puzzle_of(self.game, content))):
            raise InputError(f"{word.word} is blocked, or cannot be found on this board")
        return change

    def _start(self, change: Change) -> Checked:
        if change.attempt is None:
            if change.restore is None and self.current:
                return self.current
            return self.stored(change.restore or self.seen)
        if change.attempt > self.slot.attempt + FARTHEST_ATTEMPT:
            raise InputError(f"{self.key} has no such alternative: open the puzzle and start again")
        theme = self.newsroom.themes.get(change.theme or "")
        if change.theme and theme is None:
            raise InputError(f"there is no theme {quoted(change.theme)} in {self.key.language}")
        difficulty = self.slot.difficulty
        if theme and (themed := self.editing.themed_difficulty(difficulty, self.series.options)):
            difficulty = themed
        elif theme:
            raise InputError(f"{self.game} takes no theme")
        date, language, series = self.key
        seed = day_seed(site_secret(self.pipeline), series, language, date, change.attempt)
        return made(recipe_for(self.series, self.newsroom, date, difficulty, seed, theme))

    def _laid_out(self, content: Checked, words: Sequence[Word]) -> Checked:
        puzzle = puzzle_of(self.game, content)
        if not self.editing.hidden_words(puzzle):
            raise InputError(f"{self.game} has no theme words")
        recipe = self._recipe(content, tuple(words), Amendments())
        return made(dataclasses.replace(recipe, clue=self.editing.clue(puzzle)))

    def _amended(self, content: Checked, change: Change) -> Checked:
        """The same board, checked afresh with its own rulings."""
        puzzle = puzzle_of(self.game, content)
        if change.clue is not None:
            puzzle = self.editing.with_clue(puzzle, plain_text(change.clue, "clue", LONGEST_CLUE))
        required = [self._word(text) for text in (*change.required, *change.language_required)]
        bonus = [self._word(text) for text in (*change.bonus, *change.language_bonus)]
        shipped = load_vocabulary(self.key.language).lexicon
        new = Amendments(
            required=tuple(word.word for word in required),
            bonus=tuple(word.word for word in bonus),
            added=tuple(word.display for word in (*required, *bonus) if word.word not in shipped),
        )
        own = own_rulings(content).overlaid(new)
        recipe = self._recipe(content, self.editing.hidden_words(puzzle), own)
        try:
            amended = checked(self.editing.relisted(puzzle, recipe.vocabulary), recipe)
        except BrokenPuzzleError as faults:
            raise RefusedError(f"this board would break a rule ({faults}): try an alternative") from None
        inputs = {"words": amended.inputs.words, "rulings": own if own != Amendments() else None}
        return amended.model_copy(update={"inputs": content.inputs.model_copy(update=inputs)})

    def _recipe(self, content: Checked, words: tuple[Word, ...], own: Amendments) -> Recipe:
        seed = int(content.inputs.seed, 16)
        recipe = recipe_for(
            self.series, self.newsroom, self.key.date, content.difficulty, seed, content.theme
        )
        return dataclasses.replace(recipe, amendments=recipe.amendments.overlaid(own), words=words)

    def _dropped(self, change: Change) -> set[str]:
        """A word that the editor took out must not come back to fill the room that another leaves."""
        return {answer.word for answer in self._start(change).evidence.required}

    def _word(self, text: str) -> Word:
        return typed_word(self.key.language, text)

    def _unplanned(self) -> Slot:
        row = unplanned_slot(self.series, self.key.date)
        return Slot(**row, attempt=0, revision=0, state=State.EMPTY, pinned=False)

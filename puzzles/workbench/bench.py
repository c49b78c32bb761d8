"""Turn an editor's `Change` into a checked puzzle. Nothing here is stored."""

import hashlib
from collections.abc import Iterator, Sequence

from puzzles.dates import Days
from puzzles.editorial.changes import (
    LONGEST_SHAPE,
    MOST_LISTED,
    RULINGS,
    Change,
    Step,
    differences,
    puzzle_of,
    sponsor_change,
)
from puzzles.editorial.newsroom import load_newsroom
from puzzles.editorial.review import RefusedError
from puzzles.editorial.themes import LONGEST_CLUE, typed_answer
from puzzles.editorial.words import Standing, typed_word
from puzzles.errors import InputError, quoted
from puzzles.games.bans import shown_bans
from puzzles.games.editing import load_editing
from puzzles.games.handmade import refuse
from puzzles.games.making import Checked
from puzzles.games.protocol import Difficulty
from puzzles.games.rng import day_seed
from puzzles.pipeline.context import Pipeline
from puzzles.pipeline.plan import note_uses
from puzzles.pipeline.rotation import Rotation
from puzzles.pipeline.secret import site_secret
from puzzles.store.slots import find_slot, themes_tried, unplanned_slot
from puzzles.store.tables import Revision, Slot, SlotKey, State
from puzzles.text import plain_text
from puzzles.words.alphabet import Word
from puzzles.words.answers import as_typed
from puzzles.words.language import load_language
from puzzles.words.themes import Theme
from puzzles.workbench.reworking import Reworking, made

__all__ = ["Workbench", "fingerprint", "made"]

FARTHEST_ATTEMPT = 1_000
"""How far a change may skip ahead. A slot that had used up its attempts could never be re-rolled."""


def fingerprint(content: Checked) -> str:
    return hashlib.sha256(content.model_dump_json(include={"puzzle"}).encode()).hexdigest()[:16]


class Workbench:
    """One slot, at the revision that its editor saw: 0 for a slot with no puzzle yet."""

    def __init__(self, pipeline: Pipeline, key: SlotKey, seen: int | None = None) -> None:
        self.pipeline, self.key = pipeline, key
        self.series = pipeline.series(key.language, key.series)
        self.game, self.editing = self.series.game, load_editing(self.series.game)
        self.alphabet = load_language(key.language).alphabet
        with pipeline.store.reading() as session:
            self.newsroom = load_newsroom(session, key.language)
            self.slot = find_slot(session, key) or self._unplanned()
        self.seen = self.slot.revision if seen is None else seen
        self.current = self.stored(self.seen) if self.seen else None
        self.rework = Reworking(self.series, self.newsroom, key.date, site_secret(pipeline))
        self._results: dict[Change, Checked] = {}

    def stored(self, number: int) -> Checked:
        with self.pipeline.store.reading() as session:
            if self.slot.id and (revision := session.get(Revision, (self.slot.id, number))):
                return revision.content()
        raise RefusedError(f"{self.key} has no revision {number}")

    def result(self, change: Change) -> Checked:
        if change not in self._results:
            content = self._applied(change)
            self._results[change] = content.in_place_of(self.current) if self.current else content
        return self._results[change]

    def differences(self, content: Checked) -> list[str]:
        """From the puzzle that the editor saw or, where there is none, from what the day would get."""
        if self.current:
            return list(differences(self.game, self.current, content))
        usual = self.series.difficulty_on(self.key.date)
        lines = [f"Difficulty: {usual} became {content.difficulty}"] if content.difficulty != usual else []
        return lines + ([sponsor_change(None, content.sponsor)] if content.sponsor else [])

    def loses_pin(self, change: Change) -> bool:
        theme = self.result(change).theme
        return self.slot.pinned and not change.pin and (theme and theme.id) != self.slot.theme_id

    def overruled(self, change: Change) -> list[str]:
        """The generator's standards that the editor's own changes make the puzzle miss."""
        if not (change.steps or change.rulings):
            return []
        before = self.rework.shortfalls(self.result(change.start))
        return [line for line in self.rework.shortfalls(self.result(change)) if line not in before]

    def require_no_ban(self, content: Checked) -> None:
        if seen := shown_bans(self.game, puzzle_of(self.game, content), self.rework.vocabulary):
            raise RefusedError(f"the banned word {seen[0]}: take it out, or choose another puzzle")

    def alternatives(self, skip: int = 0, same_theme: bool = False) -> Iterator[Change]:
        """New boards, each for a later attempt and, unless it is to stay, another theme."""
        if same_theme and self.current and self.current.inputs.typed:
            yield from (
                Change(attempt=self.slot.attempt + 1 + n, again=True) for n in range(skip, skip + 100)
            )
            return
        rotation, tried = Rotation(self.rework.secret, self.newsroom), set[str]()
        own = self._theme(self.slot.theme_id or "") if same_theme or self.slot.pinned else None
        keep = own and rotation.suits(self.series, self.key.date, self.rework.as_edited(own, self.current))
        date, usual = self.key.date, self._difficulty(None)
        if not keep and rotation.theme_for(self.series, date, usual):
            with self.pipeline.store.reading() as session:
                note_uses(session, rotation, self.key.language, Days(self.key.date, self.key.date))
                tried = themes_tried(session, self.slot)
        for number in range(skip + 100):
            theme = own if keep else rotation.theme_for(self.series, date, usual, tried)
            tried.update([theme.id] if theme else [])
            if number >= skip:
                yield Change(attempt=self.slot.attempt + 1 + number, theme=theme.id if theme else None)

    def listing(self, fixed: Sequence[str], others: Sequence[str], clue: str) -> Change:
        """A new board from someone's own words. Every word that cannot be read is named at once."""
        if not self.editing.game.takes_words:
            raise RefusedError(f"{self.key} is of a game that takes no list of words")
        if len(fixed) != self.editing.fixed_words:
            raise InputError("give one spangram" if self.editing.fixed_words else "this game has no spangram")
        if not 0 < len(others) <= (most := MOST_LISTED - len(fixed)):
            raise InputError(f"give 1 to {most} words, not {len(others):,}")
        words, problems = dict[str, Word](), []
        for text in (*fixed, *others):
            try:
                word = self._answer(text)
                words.setdefault(word.word, word)
            except InputError as error:
                problems.append(str(error))
        refuse(problems)
        clue = plain_text(clue, "clue", LONGEST_CLUE)
        own = tuple(as_typed(word, self.alphabet) for word in words.values())
        self.result(change := Change(attempt=self.slot.attempt + 1, own=own, clue=clue or None))
        return change

    def left_out(self, change: Change) -> list[Word]:
        """The words of a new list that are not on its board."""
        hidden = self.rework.hidden(self.result(change.start))
        return [word for word in map(self._answer, change.own) if word not in hidden]

    def shaping(self, change: Change, shape: str) -> Change:
        """The change with the board laid out again in this outline: a name, a drawing, or none."""
        if len(shape) > LONGEST_SHAPE:
            raise InputError(f"the drawing has {len(shape):,} characters, and the limit is {LONGEST_SHAPE:,}")
        named = shape.strip().lower()
        return self._with_step(change, Step(shape=shape if named and not named.isalpha() else named))

    def reworded(self, change: Change, clue: str | None) -> Change:
        """The change with this clue, unless none was sent or it is what the puzzle has already."""
        shown = self.editing.clue(puzzle_of(self.game, self.result(change)))
        return change if clue is None or clue.strip() == (shown or "") else change.but(clue=clue)

    def exchanging(self, change: Change, out: str, new: str) -> Change:
        """The change with one word dropped, one added, or both."""
        return self._with_step(change, Step(out=self._spelling(out), new=self._spelling(new)))

    def replacing(self, change: Change, part: str) -> Change:
        """The change with another level in place of this one."""
        return self._with_step(change, Step(part=plain_text(part, "level")))

    def ruling(self, change: Change, text: str, standing: Standing, whole_language: bool) -> Change:
        """The change with one more word made required or bonus."""
        word = self._word(text)
        if not self.editing.takes_rulings:
            raise InputError("in this game a ruling needs a new board: make it on the Words page")
        fields = self._rulings_without(change, word)
        fields[f"language_{standing}" if whole_language else standing] += (word.display,)
        content = self.result(change := change.but(**fields))
        listed = {answer.word for answer in content.evidence.required}
        if word.word not in listed.union(self.editing.extra_words(puzzle_of(self.game, content))):
            raise InputError(f"{word.word} is blocked, or cannot be found on this board")
        return change

    def _with_step(self, change: Change, step: Step) -> Change:
        rulings = self._rulings_without(change, self._answer(step.out)) if step.out else {}
        self.result(change := change.with_step(step).but(**rulings))
        return change

    def _rulings_without(self, change: Change, word: Word) -> dict[str, tuple[str, ...]]:
        return {
            name: tuple(other for other in getattr(change, name) if self._word(other).word != word.word)
            for name in RULINGS
        }

    def _applied(self, change: Change) -> Checked:
        """A new clue goes on first, since no board can be laid out under a clue that is blocked."""
        if change.rulings:
            content = self.result(change.but(**dict.fromkeys(RULINGS, ())))
            required = [self._word(text) for text in (*change.required, *change.language_required)]
            bonus = [self._word(text) for text in (*change.bonus, *change.language_bonus)]
            return self.rework.with_rulings(content, required, bonus)
        if change.steps:
            return self._stepped(self.result(change.but(steps=change.steps[:-1])), change.steps[-1])
        if change.words is not None:
            words = [self._answer(text) for text in change.words]
            return self.rework.laid_out(self.result(change.but(words=None)), words)
        if change.clue is not None:
            clue = plain_text(change.clue, "clue", LONGEST_CLUE)
            return self.rework.with_clue(self.result(change.but(clue=None)), clue)
        return self._start(change)

    def _stepped(self, content: Checked, step: Step) -> Checked:
        if step.part:
            return self.rework.with_new_part(content, step.part)
        if step.message is not None:
            return self.rework.with_message(content, step.message)
        if step.shape is not None:
            return self.rework.with_shape(content, step.shape)
        leaving, joining = (self._answer(text) if text else None for text in (step.out, step.new))
        return self.rework.exchanged(content, leaving, joining)

    def _start(self, change: Change) -> Checked:
        theme = self._theme(change.theme or "")
        if change.theme and theme is None:
            raise InputError(f"there is no theme {quoted(change.theme)} in {self.key.language}")
        if change.attempt is not None:
            if change.attempt > self.slot.attempt + FARTHEST_ATTEMPT:
                raise InputError(f"{self.key} has no such alternative: open the puzzle and start again")
            date, language, series = self.key
            seed = day_seed(self.rework.secret, series, language, date, change.attempt)
            if change.own:
                words = tuple(map(self._answer, change.own))
                return self.rework.from_list(self._difficulty(None), seed, words, self.current)
            if change.again:
                if not (self.current and self.current.inputs.typed):
                    raise RefusedError(f"{self.key} no longer has a list of its own: look at it again")
                return self.rework.again(seed, self.current)
            return self.rework.new_board(self._difficulty(theme), seed, theme, self.current)
        is_current = change.restore is None and self.current
        content = self.current if is_current and self.current else self.stored(change.restore or self.seen)
        if theme and not (content.theme and content.theme.id == theme.id):
            raise RefusedError(f"{self.key} is on another theme now: look at it again")
        content = self.rework.with_theme(content, theme) if theme else content
        if change.mend and (mended := self.rework.without_bans(content)) is not None:
            return mended
        if change.mend:
            raise RefusedError("this puzzle has no levels to replace: take the word out, or re-roll it")
        return content

    def _theme(self, theme_id: str) -> Theme | None:
        """A theme that has been deleted lives on in the puzzle that has it."""
        own = self.current.theme if self.current else None
        theme = self.newsroom.themes.get(theme_id) or (own if own and own.id == theme_id else None)
        return theme and self.newsroom.theme_on(theme, self.key.date, self.series.country)

    def _difficulty(self, theme: Theme | None) -> Difficulty:
        """The day's own, wherever the present puzzle came from, unless the theme rules it out."""
        usual = self.series.difficulty_on(self.key.date)
        if theme is None:
            return usual
        options = self.editing.themed_options(self.series.options) if theme.occasion else self.series.options
        if themed := self.editing.themed_difficulty(usual, options):
            return themed
        raise InputError("this game takes no theme")

    def _word(self, text: str) -> Word:
        return typed_word(self.key.language, text)

    def _spelling(self, text: str) -> str:
        return as_typed(self._answer(text), self.alphabet) if text.strip() else ""

    def _answer(self, text: str) -> Word:
        return typed_answer(self.key.language, text)

    def _unplanned(self) -> Slot:
        row = unplanned_slot(self.series, self.key.date)
        return Slot(**row, attempt=0, revision=0, state=State.EMPTY, pinned=False)

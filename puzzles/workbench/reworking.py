"""Each thing that an editor can do to a puzzle, as a function from one checked puzzle to the next."""

import dataclasses
import datetime as dt
from collections.abc import Sequence
from functools import lru_cache

from puzzles.editorial.changes import own_clue, own_rulings, puzzle_of
from puzzles.editorial.newsroom import Newsroom
from puzzles.editorial.review import RefusedError
from puzzles.errors import InputError
from puzzles.games.bans import shown_bans
from puzzles.games.editing import Wish, load_editing
from puzzles.games.making import BrokenPuzzleError, Checked, Recipe, checked, make, shortfalls
from puzzles.games.protocol import Difficulty, Model
from puzzles.pipeline.recipes import recipe_for
from puzzles.settings import Series
from puzzles.words.alphabet import Word
from puzzles.words.amendments import Amendments
from puzzles.words.themes import Theme
from puzzles.words.vocabulary import Vocabulary, load_vocabulary

KEPT_EDITS = ("rulings", "dropped", "typed", "shape", "sponsor", "unsponsored")
"""The inputs that outlast a new layout."""

made = lru_cache(maxsize=64)(make)
"""An editor looks at a board, plays it and saves it, and should wait for it only once."""


class Reworking:
    """For one series on one date. A result remembers what was dropped and added, for the edits to come."""

    def __init__(self, series: Series, newsroom: Newsroom, date: dt.date, secret: str) -> None:
        self.series, self.newsroom, self.date, self.secret = series, newsroom, date, secret
        self.editing = load_editing(series.game)

    @property
    def vocabulary(self) -> Vocabulary:
        """The day's words, for the series' audience."""
        return recipe_for(self.series, self.newsroom, self.date, "medium", 0).vocabulary

    def hidden(self, content: Checked) -> tuple[Word, ...]:
        return self.editing.hidden_words(self._puzzle(content))

    def removable(self, content: Checked) -> set[str]:
        return set(self.editing.removable_words(self._puzzle(content)))

    def shortfalls(self, content: Checked) -> list[str]:
        return shortfalls(self._puzzle(content), self._recipe(content))

    def new_board(
        self, difficulty: Difficulty, seed: int, theme: Theme | None, earlier: Checked | None
    ) -> Checked:
        """Words dropped from `earlier` stay out. On the same theme, its own clue and added words stay too."""
        edited = self.as_edited(theme, earlier) if theme else None
        shape = earlier.inputs.shape if earlier else None
        content = made(self._fresh_recipe(difficulty, seed, edited, shape))
        content = content.model_copy(update={"theme": theme}).noting(shape=shape)
        if earlier is None:
            return content
        content = self._without_dropped(content.noting(dropped=earlier.inputs.dropped))
        return self._with_edits(content, earlier) if _on_theme(earlier, theme) else content

    def from_list(
        self, difficulty: Difficulty, seed: int, words: tuple[Word, ...], earlier: Checked | None
    ) -> Checked:
        """A board with someone's own words and no theme. Of `earlier` it keeps only the shape."""
        shape = earlier.inputs.shape if earlier else None
        recipe = dataclasses.replace(self._fresh_recipe(difficulty, seed, None, shape), words=words)
        return made(recipe).noting(typed=words, shape=shape)

    def again(self, seed: int, earlier: Checked) -> Checked:
        """Another board from the list that `earlier` was made of, with the edits since."""
        for word in self.hidden(earlier)[: self.editing.fixed_words]:
            if not self._usable(word):
                raise RefusedError(
                    f"the puzzle is built around {word.word}, which is blocked: swap that word"
                )
        words = tuple(filter(self._usable, self.own_list(earlier)))
        content = self.from_list(earlier.difficulty, seed, words, earlier)
        return self._with_edits(
            self._without_dropped(content.noting(dropped=earlier.inputs.dropped)), earlier
        )

    def own_list(self, content: Checked) -> list[Word]:
        """The typed words, with those added since and without those dropped."""
        inputs, fixed = content.inputs, self.hidden(content)[: self.editing.fixed_words]
        words = {word.word: word for word in (*fixed, *inputs.typed[len(fixed) :], *inputs.added)}
        return [word for word in words.values() if word.word not in inputs.dropped]

    def _with_edits(self, content: Checked, earlier: Checked) -> Checked:
        wanted = [word for word in earlier.inputs.added if self._usable(word)]
        content = content.noting(added=tuple(wanted))
        for word in wanted:
            if word.word not in {each.word for each in self.hidden(content)}:
                content = self.exchanged(content, None, word)
        if (clue := self._kept_clue(earlier)) and not content.theme:
            content = self.with_clue(content, clue)
        if message := self._own_message(earlier):
            content = self.with_message(content, message)
        return content

    def as_edited(self, theme: Theme, earlier: Checked | None) -> Theme:
        """The theme as a new board for this day may use it."""
        if earlier is None:
            return theme
        spangrams, words = (
            tuple(word for word in part if word.word not in earlier.inputs.dropped)
            for part in (theme.spangrams, theme.words)
        )
        clue = None
        if _on_theme(earlier, theme):
            fixed = self.hidden(earlier)[: self.editing.fixed_words]
            spangrams = tuple(w for w in fixed if w in earlier.inputs.added and self._usable(w)) or spangrams
            clue = self._kept_clue(earlier)
        return theme.model_copy(update={"spangrams": spangrams, "words": words, "clue": clue or theme.clue})

    def exchanged(self, content: Checked, leaving: Word | None, joining: Word | None) -> Checked:
        """One word out, one in, or both. The board stays if the game can take the word out of it."""
        if leaving and not joining and leaving.word in self.removable(content):
            return self._without(content, leaving.word)
        words = list(self.hidden(content))
        folded = [word.word for word in words]
        if leaving and leaving.word not in folded:
            raise InputError(f"{leaving.word} is not one of this puzzle's words")
        if not words or not (leaving or joining):
            raise InputError("name a word to add or drop" if words else "this game has no theme words")
        if joining and (joining.word in folded or not self._usable(joining)):
            cause = (
                "is already in the puzzle" if joining.word in folded else "is a blocked word, or holds one"
            )
            raise InputError(f"{joining.word} {cause}: choose another")
        place, fixed = folded.index(leaving.word) if leaving else len(words), self.editing.fixed_words
        if place < fixed and not joining:
            raise InputError(f"the puzzle is built around {folded[place]}: swap it for another word instead")
        words[place : place + 1] = [joining] if joining else []
        content = _exchange_noted(content, leaving and leaving.word, joining)
        # Where others must give way, the first do: so the editor's own words go last.
        words[fixed:] = sorted(filter(self._usable, words[fixed:]), key=lambda w: w in content.inputs.added)
        gone = {*folded, *(w.word for w in words), *content.inputs.dropped, *self.vocabulary.ruled_bonus}
        pool = content.theme.words if content.theme else content.inputs.typed[fixed:]
        spare = [word for word in pool if word.word not in gone and self._usable(word)]
        chosen = self.editing.completed(Wish(words, joining, spare), self.vocabulary, self.series.options)
        return self.laid_out(content, chosen)

    def laid_out(self, content: Checked, words: Sequence[Word]) -> Checked:
        puzzle = self._puzzle(content)
        if not self.editing.hidden_words(puzzle):
            raise InputError("this game has no theme words")
        clue, message = self.editing.clue(puzzle), self.editing.message(puzzle) or None
        recipe = dataclasses.replace(self._recipe(content), words=tuple(words), clue=clue, message=message)
        added = tuple(word for word in content.inputs.added if word in words)
        edits = {name: getattr(content.inputs, name) for name in KEPT_EDITS}
        return self._without_dropped(made(recipe).noting(added=added, **edits))

    def with_shape(self, content: Checked, shape: str) -> Checked:
        """The same words, laid out again."""
        self.editing.shaped(self.series.options, shape)
        return self.laid_out(content.noting(shape=shape), self.hidden(content))

    def with_new_part(self, content: Checked, part: str) -> Checked:
        puzzle = self._puzzle(content)
        if part not in self.editing.parts(puzzle):
            raise InputError("this puzzle has no such level: open it and start again")
        replaced = self.editing.with_new_part(puzzle, part, self._recipe(content).request)
        return self._without_dropped(self._checked(content, replaced))

    def without_bans(self, content: Checked) -> Checked | None:
        """With only those parts replaced that show a banned word, if the game has parts."""
        mended = self.editing.without_bans(self._puzzle(content), self._recipe(content).request)
        return None if mended is None else self._without_dropped(self._checked(content, mended))

    def with_clue(self, content: Checked, clue: str) -> Checked:
        if not clue:
            raise InputError("the clue cannot be empty: write one, or put the old one back")
        self.require_allowed(clue, "clue")
        return self._checked(content, self.editing.with_clue(self._puzzle(content), clue))

    def with_message(self, content: Checked, message: str) -> Checked:
        self.require_allowed(message, "hidden message")
        request = self._recipe(content).request
        return self._checked(content, self.editing.with_message(self._puzzle(content), message, request))

    def with_theme(self, content: Checked, theme: Theme) -> Checked:
        """The same board under a later version of its theme. A clue written for the day stays."""
        own = own_clue(self.series.game, content)
        content = content.model_copy(update={"theme": theme})
        return content if own else self.with_clue(content, theme.clue)

    def with_rulings(self, content: Checked, required: Sequence[Word], bonus: Sequence[Word]) -> Checked:
        ruled, shipped = (*required, *bonus), load_vocabulary(self.series.language).lexicon
        new = Amendments(
            required=tuple(word.word for word in required),
            bonus=tuple(word.word for word in bonus),
            added=tuple(word.display for word in ruled if word.word not in shipped),
        )
        folded = [word.word for word in ruled]
        dropped = tuple(word for word in content.inputs.dropped if word not in folded)
        content = content.noting(rulings=own_rulings(content).overlaid(new), dropped=dropped)
        vocabulary = self._recipe(content).vocabulary
        return self._checked(content, self.editing.with_rulings(self._puzzle(content), folded, vocabulary))

    def require_allowed(self, text: str, what: str) -> None:
        if blocked := self.vocabulary.blocked_in(text):
            raise RefusedError(f"the {what} has the blocked word {blocked[0]}: reword it")

    def _without(self, content: Checked, word: str) -> Checked:
        puzzle = self.editing.without_word(self._puzzle(content), word, self._recipe(content).request)
        return self._checked(_exchange_noted(content, word, None), puzzle)

    def _without_dropped(self, content: Checked) -> Checked:
        for word in content.inputs.dropped:
            if word in self.removable(content):
                content = self._without(content, word)
        return content

    def _checked(self, content: Checked, puzzle: Model) -> Checked:
        """While a banned word still shows, the editor may work on, but no such puzzle can be saved."""
        recipe = dataclasses.replace(self._recipe(content), words=self.editing.hidden_words(puzzle))
        if shown_bans(self.series.game, puzzle, self.vocabulary):
            evidence = self.editing.game.assess(puzzle, recipe.vocabulary)
            unsaved = content.model_copy(
                update={"puzzle": puzzle.model_dump(mode="json"), "evidence": evidence}
            )
            return unsaved.noting(words="")
        try:
            result = checked(puzzle, recipe, overrule=True)
        except BrokenPuzzleError as faults:
            raise RefusedError(f"players could not finish that puzzle fairly ({faults})") from None
        return result.model_copy(update={"inputs": content.inputs}).noting(words=result.inputs.words)

    def _recipe(self, content: Checked) -> Recipe:
        seed, difficulty = int(content.inputs.seed, 16), content.difficulty
        recipe = self._fresh_recipe(difficulty, seed, content.theme, content.inputs.shape)
        amendments = recipe.amendments.overlaid(own_rulings(content))
        return dataclasses.replace(recipe, amendments=amendments, words=self.hidden(content))

    def _fresh_recipe(
        self, difficulty: Difficulty, seed: int, theme: Theme | None, shape: str | None
    ) -> Recipe:
        recipe = recipe_for(self.series, self.newsroom, self.date, difficulty, seed, theme, self.secret)
        options = recipe.options if shape is None else self.editing.shaped(recipe.options, shape)
        return dataclasses.replace(recipe, options=options)

    def _kept_clue(self, content: Checked) -> str | None:
        clue = own_clue(self.series.game, content)
        return clue if clue and not self.vocabulary.blocked_in(clue) else None

    def _own_message(self, content: Checked) -> str | None:
        message = self.editing.message(self._puzzle(content))
        inherited = content.theme and message == content.theme.message
        return None if inherited or self.vocabulary.blocked_in(message) else message

    def _usable(self, word: Word) -> bool:
        return word.word not in self.vocabulary.blocklist and not self.vocabulary.blocked_in(word.display)

    def _puzzle(self, content: Checked) -> Model:
        return puzzle_of(self.series.game, content)


def _on_theme(content: Checked, theme: Theme | None) -> bool:
    return not content.inputs.typed and (content.theme and content.theme.id) == (theme and theme.id)


def _exchange_noted(content: Checked, leaving: str | None, joining: Word | None) -> Checked:
    dropped = {*content.inputs.dropped, *([leaving] if leaving else [])} - {joining and joining.word}
    added = [word for word in content.inputs.added if word.word != leaving] + ([joining] if joining else [])
    return content.noting(dropped=tuple(sorted(dropped)), added=tuple(dict.fromkeys(added)))

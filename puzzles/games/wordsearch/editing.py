"""What an editor can change in a word search."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from pydantic import ValidationError

from puzzles.errors import InputError
from puzzles.games.editing import BY_ACCIDENT, Editing, Sighting, Teaser, Wish, blanked
from puzzles.games.protocol import DIFFICULTIES, Request
from puzzles.games.rng import Rng
from puzzles.games.wordsearch.board import SHAPES
from puzzles.games.wordsearch.erasing import erased
from puzzles.games.wordsearch.game import GAME, wording_problem
from puzzles.games.wordsearch.model import SHORTEST_WORD, WordSearch, WordSearchOptions
from puzzles.games.wordsearch.reading import Answers, Lines
from puzzles.games.wordsearch.wordlist import LEAST_THEME_WORDS, nested_pairs, refuse_nested
from puzzles.words.alphabet import Word
from puzzles.words.themes import Theme
from puzzles.words.vocabulary import Vocabulary

_lines_of = lru_cache(64)(Lines)
"""The collector of plays asks about the same few boards many times a second."""


class WordSearchEditing(Editing[WordSearch, WordSearchOptions]):
    sights_sensitive = True
    takes_message = True
    shapes = tuple(SHAPES)

    def themed_options(self, options: WordSearchOptions) -> WordSearchOptions:
        return options.model_copy(update={"mode": "themed"}) if options.mode == "mixed" else options

    def clue(self, puzzle: WordSearch) -> str:
        return puzzle.theme or ""

    def teaser(self, fields: Mapping[str, Any]) -> Teaser:
        return Teaser(fields["theme"], blanked(fields["grid"], fields.get("outside", ())))

    def shaped(self, options: WordSearchOptions, shape: str) -> WordSearchOptions:
        """A size that the settings give stays, and one that they leave free may grow."""
        try:
            return WordSearchOptions(**options.model_dump(exclude_unset=True) | {"shape": shape or None})
        except ValidationError as error:
            raise InputError(error.errors()[0]["msg"].removeprefix("Value error, ")) from None

    def with_clue(self, puzzle: WordSearch, clue: str) -> WordSearch:
        return puzzle.model_copy(update={"theme": clue})

    def hidden_words(self, puzzle: WordSearch) -> tuple[Word, ...]:
        return tuple(Word(entry.word, entry.display) for entry in puzzle.words)

    def completed(self, wish: Wish, vocabulary: Vocabulary, options: WordSearchOptions) -> tuple[Word, ...]:
        if len(wish.wanted) < LEAST_THEME_WORDS:
            raise InputError(f"a word search needs {LEAST_THEME_WORDS} words or more: add one first")
        refuse_nested([pair for pair in nested_pairs(wish.wanted) if wish.new in pair])
        return tuple(sorted(wish.wanted, key=lambda word: vocabulary.alphabet.encode(word.word)))

    def removable_words(self, puzzle: WordSearch) -> list[str]:
        return [entry.word for entry in puzzle.words]

    def without_word(self, puzzle: WordSearch, word: str, request: Request[WordSearchOptions]) -> WordSearch:
        if word not in self.removable_words(puzzle):
            raise InputError(f"{word} is not one of this puzzle's words")
        if len(puzzle.words) == 1:
            raise InputError(f"{word} is the last word: add another first")
        if puzzle.message:  # the cells that the word leaves would break the message
            rest = tuple(entry for entry in puzzle.words if entry.word != word)
            return self.with_message(puzzle.model_copy(update={"words": rest}), puzzle.message.text, request)
        return erased(puzzle, word, request.vocabulary, Rng(request.seed))

    def message(self, puzzle: WordSearch) -> str:
        return puzzle.message.text if puzzle.message else ""

    def with_message(self, puzzle: WordSearch, text: str, request: Request[WordSearchOptions]) -> WordSearch:
        """The same words are laid out again."""
        words = self.hidden_words(puzzle)
        return self.game.generate(replace(request, words=words, clue=puzzle.theme, message=text.strip()))

    def can_trace(self, puzzle: WordSearch, word: str) -> bool:
        places = _lines_of(puzzle.grid).places(word)
        return len(word) >= SHORTEST_WORD and any(map(set(puzzle.outside).isdisjoint, places))

    def objection(self, theme: Theme, vocabulary: Vocabulary, options: WordSearchOptions) -> str | None:
        if self.game.suits(theme, vocabulary, options):
            return None
        if problem := wording_problem(theme, vocabulary):
            return problem
        longest = min(map(options.longest_word, DIFFICULTIES))
        return (
            f"it needs {LEAST_THEME_WORDS} words of {SHORTEST_WORD} to {longest} letters, "
            "none of them blocked, inside another or a form of another: add words"
        )

    def sightings(self, puzzle: WordSearch, vocabulary: Vocabulary) -> Iterator[Sighting]:
        banned = vocabulary.blocklist.blocked
        yield from (Sighting(e.word, "is an answer", e.path) for e in puzzle.words if e.word in banned)
        lines, answers = Lines(puzzle.grid), Answers(puzzle)
        for word in lines.among(banned):
            for path in lines.places(word):
                if not answers.enclose(path):
                    yield Sighting(word, f"can be read {BY_ACCIDENT}", path)


EDITING = WordSearchEditing(GAME)

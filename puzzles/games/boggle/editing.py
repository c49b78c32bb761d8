"""What an editor can change in boggle."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from puzzles.errors import InputError
from puzzles.games.boggle.game import GAME
from puzzles.games.boggle.listing import list_words
from puzzles.games.boggle.model import Options, Puzzle
from puzzles.games.boggle.rules import LONG_WORD
from puzzles.games.editing import BY_ACCIDENT, Editing, Sighting, Teaser
from puzzles.games.protocol import Request
from puzzles.games.standards import not_removed, removal_mark
from puzzles.games.tracing import MOST_STEPS, can_spell, spelled, trace_all
from puzzles.words.vocabulary import Vocabulary


class BoggleEditing(Editing[Puzzle, Options]):
    takes_rulings = True
    sights_sensitive = True

    def teaser(self, fields: Mapping[str, Any]) -> Teaser:
        return Teaser(tiles=fields["grid"])

    def extra_words(self, puzzle: Puzzle) -> list[str]:
        return [entry.word for entry in puzzle.words if not entry.required]

    def relisted(self, puzzle: Puzzle, vocabulary: Vocabulary) -> Puzzle:
        words = list_words(puzzle.grid, vocabulary, puzzle.min_length, puzzle.crossing)
        kept = not_removed((entry.word for entry in words), puzzle.removed)
        return puzzle.model_copy(update={"words": tuple(entry for entry in words if entry.word in kept)})

    def with_rulings(self, puzzle: Puzzle, words: Iterable[str], vocabulary: Vocabulary) -> Puzzle:
        """A ruling on a word that was taken out brings it back."""
        ruled = set(words)
        fresh = list_words(puzzle.grid, vocabulary, puzzle.min_length, puzzle.crossing)
        entries = {e.word: e for e in puzzle.words if e.word not in vocabulary.blocklist}
        entries |= {entry.word: entry for entry in fresh if entry.word in ruled}
        listed = tuple(entries[word] for word in sorted(entries, key=vocabulary.alphabet.encode))
        removed = tuple(sorted(set(puzzle.removed).difference(map(removal_mark, ruled))))
        return puzzle.model_copy(update={"words": listed, "removed": removed})

    def removable_words(self, puzzle: Puzzle) -> list[str]:
        return [entry.word for entry in puzzle.words]

    def without_word(self, puzzle: Puzzle, word: str, request: Request[Options]) -> Puzzle:
        if word not in self.removable_words(puzzle):
            raise InputError(f"{word} is not one of this puzzle's words")
        blocklist = request.vocabulary.blocklist
        words = tuple(entry for entry in puzzle.words if entry.word != word and entry.word not in blocklist)
        if not any(entry.required for entry in words):
            raise InputError(f"{word} is the last required word: make another one required first")
        removed = tuple(sorted({*puzzle.removed, removal_mark(word)}))
        return puzzle.model_copy(update={"words": words, "removed": removed})

    def landmarks(self, puzzle: Puzzle) -> dict[str, list[str]]:
        return {"Long words": [entry.word for entry in puzzle.required if len(entry.word) >= LONG_WORD]}

    def can_trace(self, puzzle: Puzzle, word: str) -> bool:
        return len(word) >= puzzle.min_length and can_spell(puzzle.grid, word, puzzle.crossing)

    def sightings(self, puzzle: Puzzle, vocabulary: Vocabulary) -> Iterator[Sighting]:
        listed = {entry.word: entry for entry in puzzle.words}
        for word in sorted(vocabulary.blocklist.blocked.intersection(listed)):
            how = "is an answer" if listed[word].required else "is a bonus word"
            yield Sighting(word, how, listed[word].path)
        for trace in trace_all(puzzle.grid, vocabulary.banned_trie, vocabulary.alphabet, MOST_STEPS):
            if (word := spelled(puzzle.grid, trace)) not in listed:
                yield Sighting(word, f"can be traced {BY_ACCIDENT}", trace)


EDITING = BoggleEditing(GAME)

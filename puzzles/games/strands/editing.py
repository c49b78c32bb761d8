"""What an editor can change in strands."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import combinations
from typing import Any

from puzzles.errors import InputError
from puzzles.games.editing import BY_ACCIDENT, Editing, Sighting, Teaser, Wish
from puzzles.games.protocol import Request
from puzzles.games.standards import removal_mark
from puzzles.games.strands.game import GAME
from puzzles.games.strands.generate import theme_pool
from puzzles.games.strands.model import SHORTEST_WORD, Options, Puzzle
from puzzles.games.strands.pool import exact_set
from puzzles.games.strands.reading import bonus_words
from puzzles.games.strands.wordset import nested
from puzzles.games.theme_words import requirable
from puzzles.games.tracing import MOST_STEPS, can_spell, spelled, trace_all
from puzzles.games.wording import why_blocked
from puzzles.words.alphabet import Word
from puzzles.words.themes import Theme
from puzzles.words.vocabulary import Vocabulary

MOST_EXCHANGED = 3
"""Of the words that leave, and of those that join, so that a list fills the board again."""
MOST_SPARE = 40


class StrandsEditing(Editing[Puzzle, Options]):
    fixed_words = 1
    sights_sensitive = True

    def clue(self, puzzle: Puzzle) -> str:
        return puzzle.theme

    def teaser(self, fields: Mapping[str, Any]) -> Teaser:
        return Teaser(fields["theme"], fields["grid"])

    def with_clue(self, puzzle: Puzzle, clue: str) -> Puzzle:
        return puzzle.model_copy(update={"theme": clue})

    def hidden_words(self, puzzle: Puzzle) -> tuple[Word, ...]:
        return tuple(Word(entry.word, entry.display) for entry in puzzle.answers)

    def completed(self, wish: Wish, vocabulary: Vocabulary, options: Options) -> tuple[Word, ...]:
        """The letters must fill the board exactly, so other words of the theme may have to come and go."""
        wanted, new, spare = wish
        if new and len(new.word) < SHORTEST_WORD:
            raise InputError(f"{new.word} has under {SHORTEST_WORD} letters: choose a longer word")
        if new and new != wanted[0] and nested(new.word, wanted[0].word):
            raise InputError(f"{new.word} could be traced twice beside {wanted[0].word}: choose another word")
        if new and (why := why_blocked(new, vocabulary)):
            raise InputError(f"{new.display} {why}: choose another")
        cells = options.rows * options.columns
        spare = requirable(spare, vocabulary)
        usable = [w for w in spare if len(w.word) >= SHORTEST_WORD and not why_blocked(w, vocabulary)]
        for words in _exchanges(wanted, new, usable[:MOST_SPARE], cells):
            with suppress(InputError):
                if len({vocabulary.lemma(word.word) for word in words}) == len(words) and exact_set(
                    words, vocabulary, options
                ):
                    return words
        letters = sum(len(word.word) for word in wanted)
        raise InputError(
            f"these words have {letters} letters for {cells} cells, and no exchange with the rest of the "
            "theme evens that out: swap for a word of the same length, or add words to the theme"
        )

    def extra_words(self, puzzle: Puzzle) -> Sequence[str]:
        return puzzle.bonus

    def relisted(self, puzzle: Puzzle, vocabulary: Vocabulary) -> Puzzle:
        return puzzle.model_copy(update={"bonus": tuple(sorted(bonus_words(puzzle, vocabulary)))})

    def with_rulings(self, puzzle: Puzzle, words: Iterable[str], vocabulary: Vocabulary) -> Puzzle:
        ruled = set(words)
        removed = tuple(sorted(set(puzzle.removed).difference(map(removal_mark, ruled))))
        puzzle = puzzle.model_copy(update={"removed": removed})
        bonus = {*puzzle.bonus, *ruled & bonus_words(puzzle, vocabulary)} - vocabulary.blocklist.blocked
        return puzzle.model_copy(update={"bonus": tuple(sorted(bonus))})

    def removable_words(self, puzzle: Puzzle) -> Sequence[str]:
        return puzzle.bonus

    def without_word(self, puzzle: Puzzle, word: str, request: Request[Options]) -> Puzzle:
        if any(entry.word == word for entry in puzzle.answers):
            raise InputError(f"{word} is an answer, whose cells need another word: drop or swap it instead")
        if word not in puzzle.bonus:
            raise InputError(f"{word} is not one of this puzzle's words")
        bonus = tuple(w for w in puzzle.bonus if w != word and w not in request.vocabulary.blocklist)
        removed = tuple(sorted({*puzzle.removed, removal_mark(word)}))
        return puzzle.model_copy(update={"bonus": bonus, "removed": removed})

    def landmarks(self, puzzle: Puzzle) -> dict[str, list[str]]:
        return {"Spangrams": [puzzle.spangram.word]}

    def can_trace(self, puzzle: Puzzle, word: str) -> bool:
        return len(word) >= SHORTEST_WORD and can_spell(puzzle.grid, word)

    def objection(self, theme: Theme, vocabulary: Vocabulary, options: Options) -> str | None:
        try:
            theme_pool(theme, vocabulary, options)
        except InputError as refusal:
            return str(refusal)
        return None

    def sightings(self, puzzle: Puzzle, vocabulary: Vocabulary) -> Iterator[Sighting]:
        for entry in puzzle.answers:
            if entry.word in vocabulary.blocklist:
                yield Sighting(entry.word, "is an answer", entry.path)
        for word in sorted(vocabulary.blocklist.sensitive.intersection(puzzle.bonus)):
            yield Sighting(word, "is a bonus word")
        stretches = [path for entry in puzzle.answers for path in (entry.path, entry.path[::-1])]
        for trace in trace_all(puzzle.grid, vocabulary.banned_trie, vocabulary.alphabet, MOST_STEPS):
            word = spelled(puzzle.grid, trace)
            if word in puzzle.bonus:
                yield Sighting(word, "is a bonus word", trace)
            elif not any(p[at : at + len(trace)] == trace for p in stretches for at in range(len(p))):
                yield Sighting(word, f"can be traced {BY_ACCIDENT}", trace)


def _exchanges(
    wanted: Sequence[Word], new: Word | None, spare: Sequence[Word], cells: int
) -> Iterator[tuple[Word, ...]]:
    """Lists with one letter for each cell, those that lose the fewest words first. The spangram stays."""
    joining: dict[int, list[tuple[Word, ...]]] = {}
    for count in range(MOST_EXCHANGED + 1):
        for words in combinations(spare, count):
            joining.setdefault(sum(len(word.word) for word in words), []).append(words)
    for count in range(MOST_EXCHANGED + 1):
        for leaving in combinations([word for word in wanted[1:] if word != new], count):
            kept = [word for word in wanted if word not in leaving]
            room = cells - sum(len(word.word) for word in kept)
            yield from ((*kept, *words) for words in joining.get(room, [])[:MOST_SPARE])


EDITING = StrandsEditing(GAME)

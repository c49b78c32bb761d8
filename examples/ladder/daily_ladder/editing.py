"""What an editor can take out of a ladder, and where a banned word shows in it."""

from collections.abc import Iterator

from daily_ladder.game import GAME
from daily_ladder.model import Ladder, LadderOptions
from puzzles.errors import InputError
from puzzles.games.editing import Editing, Sighting
from puzzles.games.protocol import Request
from puzzles.words.vocabulary import Vocabulary


class LadderEditing(Editing[Ladder, LadderOptions]):
    sights_sensitive = True

    def removable_words(self, puzzle: Ladder) -> list[str]:
        return sorted(set(puzzle.words).difference(rung.word for rung in puzzle.rungs))

    def without_word(self, puzzle: Ladder, word: str, request: Request[LadderOptions]) -> Ladder:
        if word not in self.removable_words(puzzle):
            raise InputError(f"{word} is a rung, or not in this puzzle: re-roll it to change a rung")
        return puzzle.model_copy(update={"words": tuple(other for other in puzzle.words if other != word)})

    def can_trace(self, puzzle: Ladder, word: str) -> bool:
        steps = (step for step in puzzle.words if len(step) == len(word))
        return any(sum(a != b for a, b in zip(step, word, strict=True)) == 1 for step in steps)

    def sightings(self, puzzle: Ladder, vocabulary: Vocabulary) -> Iterator[Sighting]:
        rows = {rung.word: row for row, rung in enumerate(puzzle.rungs)}
        for word in sorted(vocabulary.blocklist.blocked.intersection(puzzle.words)):
            if word in rows:
                yield Sighting(word, "is a rung", [(rows[word], column) for column in range(len(word))])
            else:
                yield Sighting(word, "is accepted as a step")


EDITING = LadderEditing(GAME)

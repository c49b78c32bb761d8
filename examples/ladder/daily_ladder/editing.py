"""Where a banned word shows in a ladder."""

from collections.abc import Iterator

from daily_ladder.game import GAME
from daily_ladder.model import Ladder, LadderOptions
from puzzles.games.editing import Editing, Sighting
from puzzles.words.vocabulary import Vocabulary


class LadderEditing(Editing[Ladder, LadderOptions]):
    def sightings(self, puzzle: Ladder, vocabulary: Vocabulary) -> Iterator[Sighting]:
        rows = {rung.word: row for row, rung in enumerate(puzzle.rungs)}
        for word in sorted(vocabulary.blocklist.banned.intersection(puzzle.words)):
            if word in rows:
                yield Sighting(word, "is a rung", [(rows[word], column) for column in range(len(word))])
            else:
                yield Sighting(word, "is accepted as a step")


EDITING = LadderEditing(GAME)

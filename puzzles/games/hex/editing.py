"""Hex has no words, so a ban has nothing to look for in it."""

from collections.abc import Iterator

from puzzles.games.editing import Editing, Sighting
from puzzles.games.hex.game import GAME
from puzzles.games.hex.model import HexOptions, HexPuzzle
from puzzles.words.vocabulary import Vocabulary


class HexEditing(Editing[HexPuzzle, HexOptions]):
    sights_sensitive = True

    def sightings(self, puzzle: HexPuzzle, vocabulary: Vocabulary) -> Iterator[Sighting]:
        return iter(())


EDITING = HexEditing(GAME)

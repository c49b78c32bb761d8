"""Hex, as the pipeline sees it."""

from puzzles.games.hex.assess import assess
from puzzles.games.hex.check import check
from puzzles.games.hex.generate import generate
from puzzles.games.hex.levels import level_of
from puzzles.games.hex.model import HexOptions, HexPuzzle
from puzzles.games.protocol import Band, Difficulty, Game, Themeless
from puzzles.words.vocabulary import Vocabulary


class HexGame(Themeless):
    id = "hex"
    version = 3
    puzzle_model = HexPuzzle
    options_model = HexOptions
    measure_name = "solving effort"

    generate = staticmethod(generate)
    check = staticmethod(check)
    assess = staticmethod(assess)

    def band(self, difficulty: Difficulty, vocabulary: Vocabulary, options: HexOptions) -> Band:
        return level_of(difficulty, options).band


GAME: Game[HexPuzzle, HexOptions] = HexGame()

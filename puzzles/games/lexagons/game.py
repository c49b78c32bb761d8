"""Lexagons behind the `Game` protocol."""

from puzzles.games.lexagons.assess import assess
from puzzles.games.lexagons.check import check
from puzzles.games.lexagons.generate import generate
from puzzles.games.lexagons.model import Options, Puzzle
from puzzles.games.lexagons.ramp import BANDS
from puzzles.games.protocol import Band, Difficulty, Game, Themeless
from puzzles.words.vocabulary import Vocabulary


class Lexagons(Themeless):
    id = "lexagons"
    version = 4
    puzzle_model = Puzzle
    options_model = Options
    measure_name = "wrong guesses"
    generate = staticmethod(generate)
    check = staticmethod(check)
    assess = staticmethod(assess)

    def band(self, difficulty: Difficulty, vocabulary: Vocabulary, options: Options) -> Band:
        return BANDS[difficulty]


GAME: Game[Puzzle, Options] = Lexagons()

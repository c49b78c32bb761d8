"""Strands behind the `Game` protocol."""

from puzzles.games.protocol import Band, Difficulty, Game
from puzzles.games.strands.assess import assess
from puzzles.games.strands.check import check
from puzzles.games.strands.generate import generate, suits
from puzzles.games.strands.measures import BANDS
from puzzles.games.strands.model import Options, Puzzle
from puzzles.words.vocabulary import Vocabulary


class Strands:
    id = "strands"
    version = 3
    takes_words = True
    puzzle_model = Puzzle
    options_model = Options
    measure_name = "awkward steps (%)"

    suits = staticmethod(suits)
    generate = staticmethod(generate)
    check = staticmethod(check)
    assess = staticmethod(assess)

    def wants_theme(self, difficulty: Difficulty, options: Options) -> bool:
        return True

    def band(self, difficulty: Difficulty, vocabulary: Vocabulary, options: Options) -> Band:
        return BANDS[difficulty]


GAME: Game[Puzzle, Options] = Strands()

"""Boggle as the pipeline sees it."""

from puzzles.games.boggle.assess import assess, band
from puzzles.games.boggle.check import check
from puzzles.games.boggle.generate import generate
from puzzles.games.boggle.model import Options, Puzzle
from puzzles.games.protocol import Band, Difficulty, Game, Themeless
from puzzles.words.vocabulary import Vocabulary


class Boggle(Themeless):
    id = "boggle"
    version = 4
    puzzle_model = Puzzle
    options_model = Options
    measure_name = "required words"
    generate = staticmethod(generate)
    check = staticmethod(check)
    assess = staticmethod(assess)

    def band(self, difficulty: Difficulty, vocabulary: Vocabulary, options: Options) -> Band:
        return band(difficulty, options)


GAME: Game[Puzzle, Options] = Boggle()

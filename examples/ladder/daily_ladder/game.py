"""The ladder, as the pipeline sees it."""

from daily_ladder.assess import assess
from daily_ladder.check import check
from daily_ladder.generate import generate
from daily_ladder.model import STEPS, Ladder, LadderOptions
from puzzles.games.protocol import Band, Difficulty, Game, Themeless
from puzzles.words.vocabulary import Vocabulary


class LadderGame(Themeless):
    id = "ladder"
    version = 1
    puzzle_model = Ladder
    options_model = LadderOptions
    measure_name = "steps"

    generate = staticmethod(generate)
    check = staticmethod(check)
    assess = staticmethod(assess)

    def band(self, difficulty: Difficulty, vocabulary: Vocabulary, options: LadderOptions) -> Band:
        return STEPS[difficulty]


GAME: Game[Ladder, LadderOptions] = LadderGame()

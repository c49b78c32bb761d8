"""The evidence that an editor sees beside a puzzle."""

from collections.abc import Iterator
from itertools import combinations

from puzzles.games.evidence import rarest_first
from puzzles.games.protocol import Evidence
from puzzles.games.strands import measures
from puzzles.games.strands.model import SHORTEST_WORD, Puzzle
from puzzles.words.vocabulary import Vocabulary

LEAST_DIVISION = 0.25
LEAST_WINDING = 0.5


def assess(puzzle: Puzzle, vocabulary: Vocabulary) -> Evidence:
    paths = [entry.path for entry in puzzle.answers]
    rows, columns = len(puzzle.grid), len(puzzle.grid[0])
    awkward, winds = measures.awkward_steps(paths), measures.winding(paths)
    divides = measures.division(puzzle.spangram.path, rows, columns)
    common = vocabulary.count_featured(puzzle.bonus)
    return Evidence(
        measure=awkward,
        quality=measures.quality(winds, divides, measures.hint_supply(common, rows * columns)),
        measurements={
            "Awkward steps (%)": awkward,
            "Theme words": len(puzzle.words),
            "Spangram letters": len(puzzle.spangram.word),
            "Winding": round(winds, 2),
            "Division": round(divides, 2),
            "Bonus words": len(puzzle.bonus),
            "Common bonus words": common,
        },
        required=rarest_first(puzzle.answers, vocabulary),
        warnings=(*_board_warnings(puzzle, winds, divides, common), *_word_warnings(puzzle, vocabulary)),
    )


def _board_warnings(puzzle: Puzzle, winds: float, divides: float, common: int) -> Iterator[str]:
    if common < measures.BONUS_PER_HINT * len(puzzle.answers):
        yield f"Only {common} bonus words are common, too few to earn a hint for every answer."
    if divides < LEAST_DIVISION:
        yield "The spangram hardly divides the board."
    if winds < LEAST_WINDING:
        yield "The paths mostly run straight."


def _word_warnings(puzzle: Puzzle, vocabulary: Vocabulary) -> Iterator[str]:
    if not puzzle.theme.strip():
        yield "The puzzle has no clue."
    for entry in puzzle.words:
        if len(entry.word) < SHORTEST_WORD:
            yield f"{entry.word} has under {SHORTEST_WORD} letters, which players will not expect."
    lemmas = [(entry.word, vocabulary.lemma(entry.word)) for entry in puzzle.answers]
    for (one, its_lemma), (other, lemma) in combinations(lemmas, 2):
        if its_lemma == lemma:
            yield f"{one} and {other} are forms of one word."

"""Take a word out of a finished grid, and leave every other word where it is."""

from puzzles.errors import InputError
from puzzles.games.grid import Cell
from puzzles.games.rng import Rng
from puzzles.games.wordsearch.model import WordSearch
from puzzles.games.wordsearch.reading import Answers, Lines
from puzzles.words.vocabulary import Vocabulary

MOST_TRIES = 200


def erased(puzzle: WordSearch, word: str, vocabulary: Vocabulary, rng: Rng) -> WordSearch:
    """The word's own cells get filler, so that it can no longer be read. So do those of any blocked word."""
    [gone] = (entry for entry in puzzle.words if entry.word == word)
    rest = puzzle.model_copy(update={"words": tuple(entry for entry in puzzle.words if entry is not gone)})
    answers, grid = Answers(rest), [list(row) for row in puzzle.grid]
    unwanted = vocabulary.blocklist.blocked | {entry.word for entry in puzzle.words}
    fixed, loose = answers.cells, set(gone.path)
    for _ in range(MOST_TRIES):
        for row, column in sorted(loose - fixed):
            counts = (count + 1 for count in vocabulary.letter_counts)
            grid[row][column] = rng.weighted(vocabulary.alphabet.letters, counts)
        loose = _strays(Lines(grid), unwanted, answers) - fixed
        if not loose:
            return rest.model_copy(update={"grid": tuple(map(tuple, grid))})
    raise InputError(f"found no letters to put in place of {word}: lay the grid out again without it")


def _strays(lines: Lines, words: frozenset[str], answers: Answers) -> set[Cell]:
    paths = (path for word in lines.among(words) for path in lines.places(word))
    return {cell for path in paths if not answers.enclose(path) for cell in path}

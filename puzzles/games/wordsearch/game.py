"""Word search, as the pipeline sees it."""

from puzzles.errors import InputError
from puzzles.games.protocol import DIFFICULTIES, Band, Difficulty, Game
from puzzles.games.wording import require_unblocked
from puzzles.games.wordsearch.assess import assess, band
from puzzles.games.wordsearch.check import check
from puzzles.games.wordsearch.generate import generate, wants_theme
from puzzles.games.wordsearch.message import read_message
from puzzles.games.wordsearch.model import WordSearch, WordSearchOptions
from puzzles.games.wordsearch.wordlist import LEAST_THEME_WORDS, choose_from_pool, pool_of
from puzzles.words.themes import Theme
from puzzles.words.vocabulary import Vocabulary


def wording_problem(theme: Theme, vocabulary: Vocabulary) -> str | None:
    """Why the theme's clue or message cannot be used, if one cannot."""
    try:
        require_unblocked(theme.clue, "clue", vocabulary)
        if theme.message:
            read_message(theme.message, vocabulary)
    except InputError as refusal:
        return str(refusal)
    return None


class WordSearchGame:
    id = "wordsearch"
    version = 3
    takes_words = True
    puzzle_model = WordSearch
    options_model = WordSearchOptions
    measure_name = "effort per word"

    wants_theme = staticmethod(wants_theme)
    generate = staticmethod(generate)
    check = staticmethod(check)
    assess = staticmethod(assess)

    def suits(self, theme: Theme, vocabulary: Vocabulary, options: WordSearchOptions) -> bool:
        if wording_problem(theme, vocabulary):
            return False
        pool = sorted(pool_of(theme, vocabulary), key=lambda word: len(word.word))
        tightest = min(DIFFICULTIES, key=options.longest_word)
        return len(choose_from_pool(pool, vocabulary, options, tightest)) >= LEAST_THEME_WORDS

    def band(self, difficulty: Difficulty, vocabulary: Vocabulary, options: WordSearchOptions) -> Band:
        return band(difficulty, options)


GAME: Game[WordSearch, WordSearchOptions] = WordSearchGame()

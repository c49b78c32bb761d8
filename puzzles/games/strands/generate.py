"""Make a puzzle: draw a set of words, then keep the best of its layouts."""

from typing import TYPE_CHECKING

from puzzles.errors import InputError, quoted
from puzzles.games.grid import PlacedWord
from puzzles.games.protocol import MANY_BANS, Difficulty, NoPuzzleError, Request, TooManyBansError
from puzzles.games.rng import Rng
from puzzles.games.strands.layout import FREE_STYLE, Style, shape_of
from puzzles.games.strands.measures import awkward_range
from puzzles.games.strands.model import LONGEST_CLUE, Options, Puzzle
from puzzles.games.strands.pool import Pool, WordSet, exact_set
from puzzles.games.theme_words import obscurity, requirable
from puzzles.games.wording import require_unblocked
from puzzles.words.themes import Theme
from puzzles.words.vocabulary import Vocabulary

if TYPE_CHECKING:
    from puzzles.games.strands.candidates import Candidate

TWIST: dict[Difficulty, int] = {"easy": 3, "medium": 14, "hard": 26}
"""At these, most layouts fall in the band by themselves."""
THEME_SETS = 400
"""How many sets to try. The first nearly always serves, but a theme with only one vowel takes dozens."""
OWN_SETS = 100
"""Fewer, since someone is waiting. The second half may miss the band."""
ROUNDS_PER_SET = 60_000
ROUNDS_PER_CANDIDATE = 50
MOST_SPOILED = 15_000
"""Layouts with a banned word, over all the sets, before the bans are taken to leave no board."""
KNOWN_SETS = 20
"""After so many sets, an easy day no longer prefers the well-known words."""


def generate(request: Request[Options]) -> Puzzle:
    clue, source = _source(request)
    from puzzles.games.strands.candidates import Contest  # after the refusals, which need not wait for numba

    options, rng = request.options, Rng(request.seed)
    shape = shape_of(options.rows, options.columns)
    rounds = ROUNDS_PER_SET + ROUNDS_PER_CANDIDATE * options.candidates
    pool = [word.word for word in source.words] if isinstance(source, Pool) else []
    obscurities, spoiled = _obscurities(request), 0
    many_bans = len(request.vocabulary.ruled_banned) >= MANY_BANS
    # The seed alone picks the set. If quality did, a theme would come back with the same best words.
    for attempt in range(THEME_SETS if request.words is None else OWN_SETS):
        lateness = obscurities if attempt < KNOWN_SETS else None
        words = source.draw(rng, lateness) if isinstance(source, Pool) else source
        style = Style(
            TWIST[request.difficulty], *awkward_range(request.difficulty, len(shape.cells) - len(words))
        )
        if request.words is not None and attempt >= OWN_SETS // 2:
            style = FREE_STYLE
        contest = Contest([word.word for word in words], pool, request.vocabulary, shape)
        if best := contest.best(style, options.candidates, rounds, rng):
            return _puzzle(clue, words, best, request)
        spoiled += contest.spoiled
        if spoiled >= MOST_SPOILED or (many_bans and attempt >= OWN_SETS):
            break
    if many_bans and spoiled:
        raise TooManyBansError.of("strands board", request.vocabulary)
    raise NoPuzzleError(
        f"found no {request.difficulty} layout for {quoted(words[0].word)} in which each word can be traced "
        "only once and no banned word can: replace words that are much alike, or try another seed"
    )


def suits(theme: Theme, vocabulary: Vocabulary, options: Options) -> bool:
    try:
        theme_pool(theme, vocabulary, options)
    except InputError:
        return False
    return True


def theme_pool(theme: Theme, vocabulary: Vocabulary, options: Options) -> Pool:
    """What a puzzle may take from the theme."""
    _printable(theme.clue, vocabulary)
    spangrams, words = requirable(theme.spangrams, vocabulary), requirable(theme.words, vocabulary)
    if theme.spangrams and not spangrams:
        raise InputError(
            f"editors have made the spangram {quoted(theme.spangrams[0].word)} a bonus word: add another"
        )
    return Pool(spangrams, words, vocabulary, options)


def _obscurities(request: Request[Options]) -> dict[str, int]:
    """Empty unless the day prefers well-known words."""
    theme = request.theme
    if request.difficulty != "easy" or request.words is not None or theme is None:
        return {}
    return {
        word.word: obscurity(word, theme, request.vocabulary) for word in (*theme.spangrams, *theme.words)
    }


def _source(request: Request[Options]) -> tuple[str, Pool | WordSet]:
    """The clue, and either the one set to use or the pool to draw from."""
    vocabulary, options = request.vocabulary, request.options
    if (own := request.words) is not None:
        source = exact_set(own, vocabulary, options) or Pool(own[:1], own[1:], vocabulary, options)
        return _printable(request.clue or "", vocabulary), source
    if (theme := request.theme) is None:
        raise InputError("strands needs a theme, or a list of words with the spangram first")
    return theme.clue, theme_pool(theme, vocabulary, options)


def _printable(clue: str, vocabulary: Vocabulary) -> str:
    if len(clue) > LONGEST_CLUE:
        raise InputError(f"the clue has {len(clue)} characters: shorten it to {LONGEST_CLUE} or fewer")
    require_unblocked(clue, "clue", vocabulary)
    return clue


def _puzzle(clue: str, words: WordSet, best: "Candidate", request: Request[Options]) -> Puzzle:
    spangram, *others = placed = [
        PlacedWord(word=word.word, display=word.display, path=tuple(path))
        for word, path in zip(words, best.paths, strict=True)
    ]
    tiles = {cell: tile for entry in placed for cell, tile in zip(entry.path, entry.word, strict=True)}
    rows, columns = range(request.options.rows), range(request.options.columns)
    return Puzzle(
        grid=tuple(tuple(tiles[row, column] for column in columns) for row in rows),
        theme=clue,
        spangram=spangram,
        words=tuple(sorted(others, key=lambda entry: entry.word)),
        bonus=tuple(sorted(request.vocabulary.lexicon.words(best.bonus))),
    )

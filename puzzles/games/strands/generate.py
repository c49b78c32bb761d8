"""Make a puzzle: draw a set of words, then keep the best of its layouts."""

from contextlib import suppress
from typing import TYPE_CHECKING

from puzzles.errors import InputError, quoted
from puzzles.games.grid import PlacedWord
from puzzles.games.protocol import MANY_BANS, Difficulty, NoPuzzleError, Request, TooManyBansError
from puzzles.games.rng import Rng
from puzzles.games.strands.layout import FREE_STYLE, Style, shape_of
from puzzles.games.strands.measures import awkward_range
from puzzles.games.strands.model import LONGEST_CLUE, Options, Puzzle
from puzzles.games.strands.pool import Pool, WordSet, exact_set
from puzzles.games.theme_words import KNOWN_TO_ADULTS, KNOWN_TO_CHILDREN, obscurity, requirable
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
ROUNDS_PER_SET = 10_000
ROUNDS_PER_CANDIDATE = 20
MOST_SPOILED = 15_000
"""Layouts with a banned word, over all the sets, before the bans are taken to leave no board."""
ENOUGH_KNOWN = 16
"""An easy day keeps to a theme's better-known words if there are this many, so that its sets still vary."""
KNOWN_SETS = 20
"""After so many sets of those, it draws on the whole theme."""


def generate(request: Request[Options]) -> Puzzle:
    clue, source = _source(request)
    from puzzles.games.strands.candidates import Contest  # after the refusals, which need not wait for numba

    options, rng = request.options, Rng(request.seed)
    shape = shape_of(options.rows, options.columns)
    rounds = ROUNDS_PER_SET + ROUNDS_PER_CANDIDATE * options.candidates
    pool = [word.word for word in source.words] if isinstance(source, Pool) else []
    preferred, spoiled = _well_known(request) or source, 0
    # The seed alone picks the set. If quality did, a theme would come back with the same best words.
    for attempt in range(THEME_SETS if request.words is None else OWN_SETS):
        drawn_on = preferred if attempt < KNOWN_SETS else source
        words = drawn_on.draw(rng) if isinstance(drawn_on, Pool) else drawn_on
        style = Style(
            TWIST[request.difficulty], *awkward_range(request.difficulty, len(shape.cells) - len(words))
        )
        if request.words is not None and attempt >= OWN_SETS // 2:
            style = FREE_STYLE
        contest = Contest([word.word for word in words], pool, request.vocabulary, shape)
        if best := contest.best(style, options.candidates, rounds, rng):
            return _puzzle(clue, words, best, request)
        if (spoiled := spoiled + contest.spoiled) >= MOST_SPOILED:
            if len(request.vocabulary.ruled_banned) >= MANY_BANS:
                raise TooManyBansError.of("strands board", request.vocabulary)
            break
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


def theme_pool(theme: Theme, vocabulary: Vocabulary, options: Options, most: int | None = None) -> Pool:
    """What a puzzle may take from the theme: with `most`, only words of that obscurity or less."""
    _printable(theme.clue, vocabulary)
    spangrams, words = requirable(theme.spangrams, vocabulary), requirable(theme.words, vocabulary)
    if theme.spangrams and not spangrams:
        raise InputError(
            f"editors have made the spangram {quoted(theme.spangrams[0].word)} a bonus word: add another"
        )
    if most is not None:
        spangrams = [word for word in spangrams if obscurity(word, theme, vocabulary) <= most] or spangrams
        words = [word for word in words if obscurity(word, theme, vocabulary) <= most]
    return Pool(spangrams, words, vocabulary, options)


def _well_known(request: Request[Options]) -> Pool | None:
    if request.difficulty == "easy" and request.words is None and request.theme:
        for most in KNOWN_TO_CHILDREN, KNOWN_TO_ADULTS:
            with suppress(InputError):
                pool = theme_pool(request.theme, request.vocabulary, request.options, most)
                if len(pool.words) >= ENOUGH_KNOWN:
                    return pool
    return None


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

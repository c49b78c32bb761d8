"""Lay out many candidates, and fill the best."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from puzzles.errors import InputError, quoted
from puzzles.games.grid import MOST_SIDE
from puzzles.games.protocol import MANY_BANS, Band, Difficulty, NoPuzzleError, Request, TooManyBansError
from puzzles.games.rng import Rng
from puzzles.games.theme_words import well_known_first
from puzzles.games.wording import require_unblocked
from puzzles.games.wordsearch.assess import Shape, band, effort_per_word
from puzzles.games.wordsearch.index import word_index
from puzzles.games.wordsearch.message import MOST_SHARED, exactly_filled, read_message
from puzzles.games.wordsearch.model import (
    LEAST_COVER,
    LEAST_CROSSING,
    LONGEST_CLUE,
    WordSearch,
    WordSearchOptions,
)
from puzzles.games.wordsearch.wordlist import (
    LEAST_THEME_WORDS,
    choose_from_pool,
    pool_of,
    usual_room,
    vet_list,
)
from puzzles.words.alphabet import Word
from puzzles.words.themes import Theme

if TYPE_CHECKING:
    from puzzles.games.wordsearch.layout import Layout

_SPARE_CELLS = 300_000
"""Bounds the search: layouts beyond the candidates asked for may have this many cells in all."""
_LOOSE_TRIES = 100
"""After this many layouts with no room for a given list, they are packed tight."""
_EVEN_TRIES = 100
_EASILY_COVERED = 70
"""The percentage of a grid that the words can be relied on to find room in."""
_USUAL_LETTERS = 60
"""What a message should leave for words that are still to be chosen."""
_LONGEST_PACKED = 8


class _Candidate(NamedTuple):
    shape: Shape
    seed: int
    tight: bool


def wants_theme(difficulty: Difficulty, options: WordSearchOptions) -> bool:
    return options.mode == "themed" or (options.mode == "mixed" and difficulty != "hard")


def generate(request: Request[WordSearchOptions]) -> WordSearch:
    rng, message = Rng(request.seed), _message(request)
    clue, pool = _clue(request), _pool(request, rng)
    options = _roomy(request, len(message.word) if message else 0)
    grown = request if options is request.options else replace(request, options=options)
    words = _words(grown, pool, message)
    if message:
        offered = words if request.words else pool or _dictionary_pool(request, rng)
        if offered and (exact := exactly_filled(request, clue, offered, message, rng)):
            return exact
    return _searched(grown, clue, words, message, rng)


def _searched(
    request: Request[WordSearchOptions],
    clue: str | None,
    words: list[Word] | None,
    message: Word | None,
    rng: Rng,
) -> WordSearch:
    from puzzles.games.wordsearch.layout import Layout

    layout, aim = Layout(request, words), band(request.difficulty, request.options)
    for candidate in _best_first(request, layout, words, rng):
        layout.lay(candidate.seed, candidate.tight)
        puzzle = layout.finish(rng.bits(), clue, words if request.words else None, message)
        if puzzle and (request.words or message or aim.holds(effort_per_word(puzzle))):
            return puzzle
    size = f"{request.options.rows}×{request.options.columns}"
    if message:
        raise NoPuzzleError(
            f"found no {size} grid that leaves room for the message {quoted(message.display)} without its "
            "letters spelling a listed or a blocked word: reword or shorten it, or raise `rows` and `columns`"
        )
    if len(request.vocabulary.ruled_banned) >= MANY_BANS:
        raise TooManyBansError.of("word search", request.vocabulary)
    remedy = "try a larger one" + (", or a fuller shape" if request.options.shape else "")
    raise NoPuzzleError(f"found no {request.difficulty} word search on a {size} grid: {remedy}")


def _theme(request: Request[WordSearchOptions]) -> Theme | None:
    """None for a typed list, and in dictionary mode."""
    if request.words is not None or not wants_theme(request.difficulty, request.options):
        return None
    if request.theme is None:
        raise InputError(
            'a themed word search needs a theme or a word list: give one, or set mode = "dictionary"'
        )
    return request.theme


def _clue(request: Request[WordSearchOptions]) -> str | None:
    theme = _theme(request)
    clue = theme.clue if theme else None if request.words is None else request.clue or ""
    if clue and len(clue) > LONGEST_CLUE:
        raise InputError(f"the clue {quoted(clue)} has more than {LONGEST_CLUE} characters: shorten it")
    if clue:
        require_unblocked(clue, "clue", request.vocabulary)
    return clue


def _message(request: Request[WordSearchOptions]) -> Word | None:
    theme = _theme(request)
    text = theme.message if theme and request.message is None else request.message
    return read_message(text, request.vocabulary) if text else None


def _pool(request: Request[WordSearchOptions], rng: Rng) -> list[Word]:
    """The theme's words, in the order to try them."""
    if (theme := _theme(request)) is None:
        return []
    pool = rng.shuffled(pool_of(theme, request.vocabulary))
    return well_known_first(pool, theme, request.vocabulary) if request.difficulty == "easy" else pool


def _dictionary_pool(request: Request[WordSearchOptions], rng: Rng) -> list[Word]:
    """A message's grid is packed from a pool, so dictionary mode draws one."""
    lexicon = request.vocabulary.lexicon
    entries = word_index(request.vocabulary, request.difficulty, _LONGEST_PACKED).entries
    drawn = (int(entries[rng.below(len(entries))]) for _ in range(2 * request.options.theme_words))
    return [Word(lexicon.word(index), lexicon.display(index)) for index in drawn]


def _roomy(request: Request[WordSearchOptions], reserved: int) -> WordSearchOptions:
    """The options, on a larger grid if a shape or a message needs one and nobody has set the size."""
    options = request.options
    if not (options.shape or reserved) or not options.size_is_free:
        return options
    lengths = [len(word.word) for word in request.words or ()]
    letters = sum(lengths) if lengths else _USUAL_LETTERS * bool(reserved)
    for side in range(options.rows, MOST_SIDE + 1):
        options = options.resized(side, side)
        fits = max(lengths, default=0) <= options.longest_word(request.difficulty)
        if fits and 100 * letters <= _EASILY_COVERED * options.cells and letters + reserved <= options.cells:
            break
    return options


def _words(request: Request[WordSearchOptions], pool: list[Word], message: Word | None) -> list[Word] | None:
    """None in dictionary mode."""
    options, reserved = request.options, len(message.word) if message else 0
    setting, free = (request.vocabulary, options, request.difficulty), options.cells - reserved
    words, least = None, options.cells * LEAST_COVER // 100
    if request.words is not None:
        words = vet_list(request.words, *setting)
        if message:
            least = sum(len(word.word) for word in words) * (100 - MOST_SHARED) // 100
    elif theme := _theme(request):
        room, least = min(usual_room(options), free) if message else None, _USUAL_LETTERS // 3
        words = choose_from_pool(pool, *setting, room)
        if len(words) < LEAST_THEME_WORDS:  # an unlucky order must not fail a theme that suits
            shortest_first = sorted(pool_of(theme, request.vocabulary), key=lambda word: len(word.word))
            words = choose_from_pool(shortest_first, *setting, room)
        if len(words) < LEAST_THEME_WORDS and not (message and free < least):
            raise InputError(
                f"the theme {quoted(theme.id)} has fewer than {LEAST_THEME_WORDS} words that can"
                " share this grid: add shorter words, or raise `rows` and `columns`"
            )
    if message and free < least:
        raise InputError(
            f"the message has {reserved} letters, and the words would leave at most "
            f"{max(options.cells - least, 0)} of the {options.cells} cells: shorten it, "
            "or raise `rows` and `columns`"
        )
    return words


def _best_first(
    request: Request[WordSearchOptions], layout: "Layout", words: list[Word] | None, rng: Rng
) -> Iterator[_Candidate]:
    """Batches of sound layouts, each in order of merit, until the steps run out."""
    options, aim = request.options, band(request.difficulty, request.options)
    batch: list[_Candidate] = []
    unplaced: list[Word] = []
    any_sound = False
    tries = options.candidates + _SPARE_CELLS // options.cells
    for attempt in range(1, tries + 1):
        seed, tight = rng.bits(), bool(request.words) and not any_sound and attempt > _LOOSE_TRIES
        layout.lay(seed, tight)
        shape = layout.shape()
        if words and request.words and shape.words < len(words):
            left_out = layout.left_out()
            unplaced = min(unplaced or left_out, left_out, key=len)
        elif words or _suits_dictionary_mode(shape):
            batch.append(_Candidate(shape, seed, tight))
            any_sound = True
        if attempt == tries or (attempt % options.candidates == 0 and _will_do(batch, request, attempt)):
            if len(batch) > 1:
                batch.sort(key=lambda candidate: _merit(candidate.shape, aim, words), reverse=True)
            yield from batch
            batch.clear()
    if unplaced and not any_sound:
        names = ", ".join(quoted(word.display) for word in unplaced[:5]) + (
            " and more" if unplaced[5:] else ""
        )
        raise NoPuzzleError(
            f"too many letters: found no room for {names} among the other words on a"
            f" {options.rows}×{options.columns} grid. Remove some words, or raise `rows` and `columns`"
        )


def _will_do(batch: list[_Candidate], request: Request[WordSearchOptions], attempt: int) -> bool:
    """A theme's words get some more tries while no layout has even directions."""
    return bool(request.words) or attempt >= _EVEN_TRIES or any(candidate.shape.even for candidate in batch)


def _suits_dictionary_mode(shape: Shape) -> bool:
    covers = 100 * shape.covered >= LEAST_COVER * shape.cells
    return covers and shape.even and 100 * shape.crossing >= LEAST_CROSSING * shape.words


def _merit(shape: Shape, aim: Band, words: list[Word] | None) -> tuple[bool, bool, int, float]:
    # Near misses only add effort, so a layout whose directions are above the band cannot end inside it.
    in_reach = shape.direction_effort / shape.words <= aim.high
    return shape.even, in_reach, shape.words if words else 0, shape.quality

"""Lay out many candidates, and fill the best."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from puzzles.errors import InputError, quoted
from puzzles.games.protocol import MANY_BANS, Band, Difficulty, NoPuzzleError, Request, TooManyBansError
from puzzles.games.rng import Rng
from puzzles.games.theme_words import well_known_first
from puzzles.games.wording import require_unblocked
from puzzles.games.wordsearch.assess import Shape, assess, band
from puzzles.games.wordsearch.model import (
    LEAST_COVER,
    LEAST_CROSSING,
    LONGEST_CLUE,
    WordSearch,
    WordSearchOptions,
)
from puzzles.games.wordsearch.wordlist import LEAST_THEME_WORDS, choose_from_pool, pool_of, vet_list
from puzzles.words.alphabet import Word

if TYPE_CHECKING:
    from puzzles.games.wordsearch.layout import Layout

_SPARE_CELLS = 300_000
"""Bounds the search: layouts beyond the candidates asked for may have this many cells in all."""
_LOOSE_TRIES = 100
"""After this many layouts with no room for a given list, they are packed tight."""


class _Candidate(NamedTuple):
    shape: Shape
    seed: int
    tight: bool


def wants_theme(difficulty: Difficulty, options: WordSearchOptions) -> bool:
    return options.mode == "themed" or (options.mode == "mixed" and difficulty != "hard")


def generate(request: Request[WordSearchOptions]) -> WordSearch:
    rng = Rng(request.seed)
    clue, words = _clue_and_words(request, rng)
    if clue and len(clue) > LONGEST_CLUE:
        raise InputError(f"the clue {quoted(clue)} has more than {LONGEST_CLUE} characters: shorten it")
    require_unblocked(clue or "", "clue", request.vocabulary)

    from puzzles.games.wordsearch.layout import Layout

    layout, aim = Layout(request, words), band(request.difficulty, request.options)
    for candidate in _best_first(request, layout, words, rng):
        layout.lay(candidate.seed, candidate.tight)
        puzzle = layout.finish(rng.bits(), clue, words if request.words else None)
        if puzzle and (request.words or aim.holds(assess(puzzle, request.vocabulary).measure)):
            return puzzle
    if len(request.vocabulary.ruled_banned) >= MANY_BANS:
        raise TooManyBansError.of("word search", request.vocabulary)
    size = f"{request.options.rows}×{request.options.columns}"
    raise NoPuzzleError(f"found no {request.difficulty} word search on a {size} grid: try a larger one")


def _clue_and_words(request: Request[WordSearchOptions], rng: Rng) -> tuple[str | None, list[Word] | None]:
    """Both are None in dictionary mode."""
    setting = request.vocabulary, request.options, request.difficulty
    if request.words is not None:
        return request.clue or "", vet_list(request.words, *setting)
    if not wants_theme(request.difficulty, request.options):
        return None, None
    if request.theme is None:
        raise InputError(
            'a themed word search needs a theme or a word list: give one, or set mode = "dictionary"'
        )
    theme, pool = request.theme, rng.shuffled(pool_of(request.theme, request.vocabulary))
    if request.difficulty == "easy":
        pool = well_known_first(pool, theme, request.vocabulary)
    words = choose_from_pool(pool, *setting)
    if len(words) < LEAST_THEME_WORDS:  # an unlucky order must not fail a theme that suits
        words = choose_from_pool(sorted(pool, key=lambda word: len(word.word)), *setting)
    if len(words) < LEAST_THEME_WORDS:
        raise InputError(
            f"the theme {quoted(request.theme.id)} has fewer than {LEAST_THEME_WORDS} words that can"
            " share this grid: add shorter words, or raise `rows` and `columns`"
        )
    return request.theme.clue, words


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
        if request.words and (left_out := layout.left_out()):
            unplaced = min(unplaced or left_out, left_out, key=len)
        elif words or _suits_dictionary_mode(shape):
            batch.append(_Candidate(shape, seed, tight))
            any_sound = True
        if attempt % options.candidates == 0 or attempt == tries:
            yield from sorted(batch, key=lambda candidate: _merit(candidate.shape, aim, words), reverse=True)
            batch.clear()
    if unplaced and not any_sound:
        names = ", ".join(quoted(word.display) for word in unplaced[:5]) + (
            " and more" if unplaced[5:] else ""
        )
        raise NoPuzzleError(
            f"too many letters: found no room for {names} among the other words on a"
            f" {options.rows}×{options.columns} grid. Remove some words, or raise `rows` and `columns`"
        )


def _suits_dictionary_mode(shape: Shape) -> bool:
    covers = 100 * shape.covered >= LEAST_COVER * shape.cells
    return covers and shape.even and 100 * shape.crossing >= LEAST_CROSSING * shape.words


def _merit(shape: Shape, aim: Band, words: list[Word] | None) -> tuple[bool, bool, int, float]:
    # Near misses only add effort, so a layout whose directions are above the band cannot end inside it.
    in_reach = shape.direction_effort / shape.words <= aim.high
    return shape.even, in_reach, shape.words if words else 0, shape.quality

"""A hidden message, and the search for a grid whose unused cells it fills exactly."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from puzzles.errors import InputError, quoted
from puzzles.games.grid import MOST_SIDE
from puzzles.games.protocol import Request
from puzzles.games.rng import Rng
from puzzles.games.wording import require_unblocked
from puzzles.games.wordsearch.model import (
    LEAST_SIDE,
    LONGEST_MESSAGE,
    MOST_WORDS,
    WordSearch,
    WordSearchOptions,
)
from puzzles.games.wordsearch.reading import letters_of
from puzzles.games.wordsearch.wordlist import LEAST_THEME_WORDS, choose_from_pool
from puzzles.text import plain_text
from puzzles.words.alphabet import Word
from puzzles.words.vocabulary import Vocabulary

MOST_SHARED = 25
"""The percentage of a list's letters that crossings can be hoped to save."""
LEAST_SPARE = 10
"""A pool needs this percentage of letters to spare, since some words find no place."""
MOST_SIZES = 24
NEARLY_SQUARE = 3
LEAST_SHAPED_SIDE = 8
"""On a smaller grid nobody could tell what the shape is."""
CELLS_PER_SIZE = 60_000
"""Bounds the search: the layouts tried at one size may have this many cells in all."""


def read_message(text: str, vocabulary: Vocabulary) -> Word:
    """Its letters and its tidied text, or an InputError that says what to change."""
    text = plain_text(text, "message", LONGEST_MESSAGE)
    for sign in filter(str.isalnum, text):
        if not vocabulary.alphabet.try_fold(sign):
            raise InputError(
                f"the message {quoted(text)} has {quoted(sign)}, which is not in the alphabet "
                f"{vocabulary.alphabet.letters}: spell it out, or leave it out"
            )
    if len(letters := letters_of(text, vocabulary.alphabet)) < 2:
        raise InputError(f"the message {quoted(text)} needs two or more letters")
    require_unblocked(text, "message", vocabulary)
    return Word(letters, text)


def exactly_filled(
    request: Request[WordSearchOptions], clue: str | None, words: Sequence[Word], message: Word, rng: Rng
) -> WordSearch | None:
    """A grid on which the message takes every unused cell, if the search finds one.

    It hides all of a typed list. Any other `words` are a pool, of which it hides all that it can.
    """
    from puzzles.games.wordsearch.layout import Layout

    typed = request.words is not None
    if not request.options.size_is_free and "theme_words" not in request.options.model_fields_set:
        request = replace(request, options=request.options.model_copy(update={"theme_words": MOST_WORDS}))
    for options, chosen in _grids(request, words, len(message.word)):
        layout, room = Layout(replace(request, options=options), chosen), options.cells - len(message.word)
        shares = _letters(chosen) - room if typed else _letters(chosen)
        found = []
        for _ in range(CELLS_PER_SIZE // options.cells * (1 if request.options.size_is_free else 10)):
            if layout.pack(rng.bits(), room, shares) and not (typed and layout.left_out()):
                shape = layout.shape()
                enough = typed or shape.words >= LEAST_THEME_WORDS
                if enough and (puzzle := layout.finish(rng.bits(), clue, request.words and chosen, message)):
                    found.append(((shape.even, shape.words, shape.quality), puzzle))
                if len(found) == min(options.candidates, 10):
                    break
        if found:
            return max(found, key=lambda pair: pair[0])[1]
    return None


def _grids(
    request: Request[WordSearchOptions], words: Sequence[Word], length: int
) -> Iterator[tuple[WordSearchOptions, Sequence[Word]]]:
    """The sizes at which the words might leave so many cells, largest first, each with its words."""
    difficulty, tried, longest_first = request.difficulty, 0, sorted(words, key=lambda word: -len(word.word))
    most = _letters(words if request.words else longest_first[: request.options.theme_words])
    for options in _sizes(request.options, most + length):
        room = options.cells - length
        if not 0 < room <= most or tried == MOST_SIZES:
            continue
        if request.words is None:
            chosen: Sequence[Word] = choose_from_pool(words, request.vocabulary, options, difficulty, most)
            possible = 100 * _letters(chosen) >= (100 + LEAST_SPARE * request.options.size_is_free) * room
        else:
            chosen = words
            fits = len(longest_first[0].word) <= options.longest_word(difficulty)
            possible = fits and 100 * (most - room) <= MOST_SHARED * most
        if possible:
            tried += 1
            yield options, chosen


def _sizes(options: WordSearchOptions, most_cells: int) -> list[WordSearchOptions]:
    """The grids that are nearly square, largest first, then the taller ones that a long word may need."""
    if not options.size_is_free:
        return [options]
    sides = range(LEAST_SHAPED_SIDE if options.shape else LEAST_SIDE, MOST_SIDE + 1)
    sizes = [
        options.resized(rows, columns)
        for columns in takewhile(lambda side: options.resized(side - 1, side - 1).cells <= most_cells, sides)
        for rows in (range(columns - 1, columns + 2) if options.shape else range(columns, 2 * columns + 1))
        if rows in sides
    ]
    return sorted(sizes, key=lambda size: (size.rows - size.columns > NEARLY_SQUARE, -size.cells))


def _letters(words: Sequence[Word]) -> int:
    return sum(len(word.word) for word in words)

"""The rules of a word search, judged from the finished grid alone."""

from collections.abc import Iterator
from itertools import combinations

from puzzles.errors import quoted
from puzzles.games.grid import PlacedWord, on_board
from puzzles.games.protocol import BANNED, Fault
from puzzles.games.standards import Outdated, Shortfall, not_overruled, traced_ban
from puzzles.games.tracing import spelled
from puzzles.games.wording import blocked_wording
from puzzles.games.wordsearch.model import LEAST_COVER, LEAST_CROSSING, MOST_COVER, SHORTEST_WORD, WordSearch
from puzzles.games.wordsearch.reading import Answers, Lines, direction_counts, direction_of, letters_of
from puzzles.words.themes import Theme
from puzzles.words.vocabulary import Vocabulary


def check(puzzle: WordSearch, vocabulary: Vocabulary, theme: Theme | None = None) -> list[Fault]:
    unreadable = [*_foreign_tiles(puzzle, vocabulary), *_broken_paths(puzzle), *_outline(puzzle)]
    if unreadable:
        return unreadable  # the other rules speak of words that are on the grid
    lines, answers = Lines(puzzle.grid), Answers(puzzle)
    faults = [fault for entry in puzzle.words for fault in _entry_faults(entry, puzzle, vocabulary)]
    faults += _nested(puzzle, typed=puzzle.nesting and puzzle.theme is not None and theme is None)
    faults += _doubled(puzzle, lines, answers)
    faults += _blocked(lines, answers, vocabulary)
    faults += _message_faults(puzzle, vocabulary)
    wording = puzzle.theme, puzzle.words, puzzle.message.text if puzzle.message else ""
    faults += (Fault(BANNED, f"{w} {how}") for w, how in blocked_wording(vocabulary, *wording))
    if puzzle.theme is None:
        faults += _dictionary_faults(puzzle, answers, vocabulary)
    elif theme is not None:
        faults += _off_theme(puzzle, theme)
    return not_overruled(faults, puzzle.overruled)


def _foreign_tiles(puzzle: WordSearch, vocabulary: Vocabulary) -> Iterator[Fault]:
    for tile in sorted({tile for row in puzzle.grid for tile in row} - set(vocabulary.alphabet.letters)):
        yield Fault("tile", f"{quoted(tile)} is not one letter of the alphabet")


def _broken_paths(puzzle: WordSearch) -> Iterator[Fault]:
    for entry in puzzle.words:
        if not all(on_board(cell, puzzle.grid) for cell in entry.path):
            yield Fault("path", f"{quoted(entry.word)} leaves the grid")
        elif direction_of(entry.path) is None:
            yield Fault("path", f"{quoted(entry.word)} does not run in a straight line")
        elif (letters := spelled(puzzle.grid, entry.path)) != entry.word:
            yield Fault("spelling", f"the path of {quoted(entry.word)} spells {quoted(letters)}")


def _outline(puzzle: WordSearch) -> Iterator[Fault]:
    outside = set(puzzle.outside)
    if len(outside) < len(puzzle.outside) or not all(on_board(cell, puzzle.grid) for cell in outside):
        yield Fault("outside", "each cell outside the shape must be on the grid, and listed once")
    for entry in puzzle.words:
        if not outside.isdisjoint(entry.path):
            yield Fault("outside", f"{quoted(entry.word)} leaves the shape")


def _message_faults(puzzle: WordSearch, vocabulary: Vocabulary) -> Iterator[Fault]:
    if (message := puzzle.message) is None:
        return
    first = puzzle.unused[: len(message.letters)]
    if letters_of(message.text, vocabulary.alphabet) != message.letters:
        yield Fault("message", f"{quoted(message.letters)} are not the letters of {quoted(message.text)}")
    if (read := spelled(puzzle.grid, first)) != message.letters:
        yield Fault("message", f"the unused letters spell {quoted(read)}, not {quoted(message.letters)}")
    if list(message.cells) != first:
        yield Fault("message", "its cells are not the first unused ones, in reading order")


def _entry_faults(entry: PlacedWord, puzzle: WordSearch, vocabulary: Vocabulary) -> Iterator[Fault]:
    if len(entry.word) < SHORTEST_WORD:
        yield Shortfall("length", f"{entry.word} has fewer than {SHORTEST_WORD} letters.")
    if (direction := direction_of(entry.path)) not in puzzle.directions:
        yield Fault("direction", f"{entry.word} runs {direction}, which the puzzle does not allow")
    if entry.word in vocabulary.blocklist:
        yield Fault(BANNED, f"{entry.word} is listed")
    try:
        shown = vocabulary.alphabet.fold(entry.display)
    except ValueError:
        shown = ""
    if shown != entry.word and entry.word not in puzzle.respelled:
        yield Fault("display", f"{entry.word} is shown as {quoted(entry.display)}")


def _nested(puzzle: WordSearch, typed: bool) -> Iterator[Fault]:
    """In a typed list a word may read inside a longer one, if it is hidden in a place of its own."""
    for short, long in combinations(sorted(puzzle.words, key=lambda entry: len(entry.word)), 2):
        if short.word in long.word or short.word[::-1] in long.word:
            apart = len(short.word) < len(long.word) and len(set(short.path) & set(long.path)) <= 1
            if not (typed and apart):
                yield Fault("nested", f"{short.word} lies inside {long.word}")


def _doubled(puzzle: WordSearch, lines: Lines, answers: Answers) -> Iterator[Fault]:
    for entry in puzzle.words:
        # A place inside a listed word is the word's own, or is judged as nested.
        if other := next((path for path in lines.places(entry.word) if not answers.enclose(path)), None):
            yield Fault("twice", f"{entry.word} also reads from {list(other[0])} to {list(other[-1])}")


def _blocked(lines: Lines, answers: Answers, vocabulary: Vocabulary) -> list[Fault]:
    return sorted(
        traced_ban(word, f"{word} reads from {list(path[0])} to {list(path[-1])}", vocabulary)
        for word in lines.among(vocabulary.blocklist.blocked)
        for path in lines.places(word)
        if not answers.enclose(path)
    )


def _dictionary_faults(puzzle: WordSearch, answers: Answers, vocabulary: Vocabulary) -> Iterator[Fault]:
    for entry in puzzle.words:
        if not vocabulary.features(entry.word) and entry.word not in vocabulary.blocklist:
            yield Outdated("featured", f"{entry.word} is not a word that a puzzle may require")
    if puzzle.message:
        return  # the words are packed to leave room for it alone
    covered, cells = len(answers.cells), len(puzzle.inside)
    if not LEAST_COVER * cells <= 100 * covered <= MOST_COVER * cells:
        yield Shortfall(
            "cover",
            f"The words cover {covered} of the {cells} cells, where {LEAST_COVER} to {MOST_COVER}% is usual.",
        )
    if 100 * answers.crossing < LEAST_CROSSING * len(puzzle.words):
        yield Shortfall(
            "crossing", f"Only {answers.crossing} of the {len(puzzle.words)} words cross another."
        )
    counts = direction_counts(puzzle).values()
    if max(counts) - min(counts) > 1:
        yield Shortfall("uneven", "The directions are unevenly used.")


def _off_theme(puzzle: WordSearch, theme: Theme) -> Iterator[Fault]:
    pool = {word.word for word in (*theme.words, *theme.spangrams)}
    for entry in puzzle.words:
        if entry.word not in pool:
            yield Fault("theme", f"{entry.word} is not in the theme {quoted(theme.id)}")

"""Judge a puzzle by the rules alone."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from puzzles.errors import InputError, quoted
from puzzles.games.grid import Cell, PlacedWord, on_board
from puzzles.games.protocol import BANNED, Fault
from puzzles.games.standards import Outdated, Shortfall, not_overruled, traced_ban
from puzzles.games.strands.model import Puzzle
from puzzles.games.strands.reading import Reader, TooManyTracesError, bonus_words
from puzzles.games.tracing import MOST_STEPS, TooManyStepsError, diagonal_blocks, is_chain, spelled, trace_all
from puzzles.games.wording import blocked_wording
from puzzles.words.alphabet import Alphabet
from puzzles.words.themes import Theme
from puzzles.words.vocabulary import Vocabulary

MOST_NAMED = 5


def check(puzzle: Puzzle, vocabulary: Vocabulary, theme: Theme | None = None) -> list[Fault]:
    foreign = list(_foreign_tiles(puzzle, vocabulary.alphabet))
    faults = [*foreign, *check_layout(puzzle), *_names(puzzle, vocabulary.alphabet, theme)]
    faults += _blocked_entries(puzzle, vocabulary)
    if not foreign:
        faults += [*_banned_traces(puzzle, vocabulary), *_bonus(puzzle, vocabulary)]
    return not_overruled(faults, puzzle.overruled)


def check_layout(puzzle: Puzzle) -> list[Fault]:
    """C1 to C5, as far as they need no language or theme."""
    return [*_cover(puzzle), *_spelling(puzzle), *_crossings(puzzle), *_second_traces(puzzle), *_span(puzzle)]


def _cover(puzzle: Puzzle) -> Iterator[Fault]:
    for entry in puzzle.answers:
        if not _stays_on_board(entry, puzzle):
            yield Fault("C1", f"the path of {quoted(entry.word)} leaves the board")
        elif not is_chain(entry.path):
            yield Fault("C1", f"the path of {quoted(entry.word)} jumps, or uses a cell twice")
    uses = Counter(cell for entry in puzzle.answers for cell in set(entry.path))
    cells = [(r, c) for r, row in enumerate(puzzle.grid) for c in range(len(row))]
    if bare := [cell for cell in cells if not uses[cell]]:
        yield Fault("C1", f"no path covers {_cells(bare)}")
    if shared := [cell for cell in cells if uses[cell] > 1]:
        yield Fault("C1", f"more than one path covers {_cells(shared)}")


def _foreign_tiles(puzzle: Puzzle, alphabet: Alphabet) -> Iterator[Fault]:
    if tiles := {tile for row in puzzle.grid for tile in row if len(tile) > 1 or not alphabet.spells(tile)}:
        yield Fault("C2", f"tiles that are not one letter of the alphabet: {_words(tiles)}")


def _spelling(puzzle: Puzzle) -> Iterator[Fault]:
    for entry in puzzle.answers:
        if _stays_on_board(entry, puzzle) and (letters := spelled(puzzle.grid, entry.path)) != entry.word:
            yield Fault("C2", f"the path of {quoted(entry.word)} spells {quoted(letters)}")
    counts = Counter(entry.word for entry in puzzle.answers)
    if repeated := [word for word, count in counts.items() if count > 1]:
        yield Fault("C2", f"placed more than once: {_words(repeated)}")


def _names(puzzle: Puzzle, alphabet: Alphabet, theme: Theme | None) -> Iterator[Fault]:
    for entry in puzzle.answers:
        if entry.word not in puzzle.respelled and _folded(entry.display, alphabet) != entry.word:
            yield Fault("C2", f"{quoted(entry.word)} is displayed as another word, {quoted(entry.display)}")
    if theme is None:
        return
    if puzzle.spangram.word not in {spangram.word for spangram in theme.spangrams}:
        yield Fault("C2", f"{quoted(puzzle.spangram.word)} is not a spangram of the theme {quoted(theme.id)}")
    if strangers := {entry.word for entry in puzzle.words} - {word.word for word in theme.words}:
        yield Fault("C2", f"not in the pool of the theme {quoted(theme.id)}: {_words(strangers)}")


def _crossings(puzzle: Puzzle) -> Iterator[Fault]:
    blocks = Counter(block for e in puzzle.answers if is_chain(e.path) for block in diagonal_blocks(e.path))
    if crossed := [block for block, count in blocks.items() if count > 1]:
        yield Shortfall("C3", f"Diagonal steps cross below and to the right of {_cells(crossed)}.")


def _second_traces(puzzle: Puzzle) -> Iterator[Fault]:
    reader = Reader(puzzle.grid)
    for entry in puzzle.answers:
        if not _stays_on_board(entry, puzzle) or spelled(puzzle.grid, entry.path) != entry.word:
            continue  # it has no cells of its own, which C1 or C2 reports
        try:
            if other := reader.trace_elsewhere(entry.word, set(entry.path)):
                yield Fault("C4", f"{quoted(entry.word)} can also be traced on {_cells(other, len(other))}")
        except TooManyTracesError:
            yield Fault(
                "C4", f"{quoted(entry.word)} has too many partial traces to show that it has one place"
            )


def _span(puzzle: Puzzle) -> Iterator[Fault]:
    rows, columns = map(set, zip(*puzzle.spangram.path, strict=True))
    if not ({0, len(puzzle.grid) - 1} <= rows or {0, len(puzzle.grid[0]) - 1} <= columns):
        yield Fault("C5", f"the spangram {quoted(puzzle.spangram.word)} does not touch two opposite edges")


def _blocked_entries(puzzle: Puzzle, vocabulary: Vocabulary) -> Iterator[Fault]:
    if blocked := vocabulary.blocklist.blocked & {*puzzle.bonus, *(entry.word for entry in puzzle.answers)}:
        yield Fault(BANNED, f"blocked, but listed: {_words(blocked)}")
    for word, how in blocked_wording(vocabulary, puzzle.theme, puzzle.answers):
        yield Fault(BANNED, f"{word} {how}")


def _banned_traces(puzzle: Puzzle, vocabulary: Vocabulary) -> Iterator[Fault]:
    exposed = {}
    try:
        for trace in trace_all(puzzle.grid, vocabulary.banned_trie, vocabulary.alphabet, MOST_STEPS):
            word = spelled(puzzle.grid, trace)
            if word not in exposed and not any(_runs_along(trace, entry.path) for entry in puzzle.answers):
                exposed[word] = trace
    except TooManyStepsError:
        yield Fault(BANNED, "the board has too many traces to show that none is a banned word")
    for word, trace in sorted(exposed.items()):
        yield traced_ban(word, f"{quoted(word)} can be traced on {_cells(trace, len(trace))}", vocabulary)


def _bonus(puzzle: Puzzle, vocabulary: Vocabulary) -> Iterator[Fault]:
    try:
        due = bonus_words(puzzle, vocabulary)
    except TooManyTracesError:
        yield Fault("bonus", "the board has too many traces to list its bonus words")
        return
    listed = set(puzzle.bonus)
    undue = listed - due - vocabulary.blocklist.blocked
    unlisted = {word for word in undue if word not in vocabulary.lexicon}
    if wrong := undue - unlisted:
        yield Fault("bonus", f"too short, taken out, an answer, or not on the board: {_words(wrong)}")
    if unlisted:
        yield Outdated("bonus", f"not accepted: {_words(unlisted)}")
    if len(listed) < len(puzzle.bonus):
        repeated = [word for word, count in Counter(puzzle.bonus).items() if count > 1]
        yield Fault("bonus", f"listed more than once: {_words(repeated)}")
    if missing := due - listed:
        yield Outdated("bonus-missing", f"can be traced, but not listed: {_words(missing)}")


def _stays_on_board(entry: PlacedWord, puzzle: Puzzle) -> bool:
    return all(on_board(cell, puzzle.grid) for cell in entry.path)


def _runs_along(trace: tuple[Cell, ...], path: tuple[Cell, ...]) -> bool:
    """Whether the trace is a stretch of the path, in either direction."""
    return any(path[start : start + len(trace)] in (trace, trace[::-1]) for start in range(len(path)))


def _folded(display: str, alphabet: Alphabet) -> str | None:
    try:
        return alphabet.fold(display)
    except InputError:
        return None


def _words(words: Iterable[str]) -> str:
    return _listed([quoted(word) for word in sorted(words)], MOST_NAMED)


def _cells(cells: Sequence[Cell], most: int = MOST_NAMED) -> str:
    return _listed([f"[{row}, {column}]" for row, column in cells], most)


def _listed(names: Sequence[str], most: int) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")

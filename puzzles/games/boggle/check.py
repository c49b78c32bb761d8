"""The checker. It solves the board again in plain Python, sharing no search with the generator."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from puzzles.errors import InputError, quoted
from puzzles.games.boggle.model import Entry, Puzzle
from puzzles.games.boggle.rules import LONG_WORD, points, tiles_of
from puzzles.games.grid import Cell, neighbours, on_board
from puzzles.games.protocol import BANNED, Fault
from puzzles.games.standards import Outdated, Shortfall, not_overruled, not_removed, traced_ban
from puzzles.games.tracing import diagonal_blocks, is_chain, spelled
from puzzles.words.alphabet import Alphabet
from puzzles.words.themes import Theme
from puzzles.words.trie import NOWHERE, ROOT, Trie
from puzzles.words.vocabulary import Vocabulary

MOST_STEPS = 200_000

Path = tuple[Cell, ...]
Solution = dict[str, list[Path]]


class _TooManyPathsError(Exception):
    pass


def check(puzzle: Puzzle, vocabulary: Vocabulary, theme: Theme | None = None) -> list[Fault]:
    foreign = sorted({tile for row in puzzle.grid for tile in row} - set(tiles_of(vocabulary.language)))
    if not all(map(vocabulary.alphabet.spells, foreign)):
        return [
            Fault("tile", f"{quoted(tile)} is not a tile in {vocabulary.language.name}") for tile in foreign
        ]
    try:
        solution = solve(puzzle, vocabulary)
        blocked = _trace(puzzle, vocabulary.banned_trie, vocabulary.alphabet)
    except _TooManyPathsError:
        return [Fault("too-many-paths", f"solving the board takes over {MOST_STEPS:,} steps")]
    faults = [
        *(
            Shortfall("tile", f"{tile} is not a usual tile in {vocabulary.language.name}.")
            for tile in foreign
        ),
        *(traced_ban(w, f"{w} can be traced", vocabulary) for w in sorted(blocked)),
        *(fault for entry in puzzle.words for fault in _entry_faults(entry, puzzle, solution, vocabulary)),
        *_list_faults(puzzle, solution),
        *_board_faults(puzzle, solution),
    ]
    return not_overruled(faults, puzzle.overruled)


def _trace(puzzle: Puzzle, trie: Trie, alphabet: Alphabet) -> Solution:
    """Every word of the trie with all its paths, crossing or not. Unlike `trace_all`, it counts its steps."""
    codes = {(r, c): alphabet.encode(tile) for r, row in enumerate(puzzle.grid) for c, tile in enumerate(row)}
    anywhere = [(cell, 1 << tile[0]) for cell, tile in codes.items()]
    near = {cell: [(n, 1 << codes[n][0]) for n in neighbours(cell, puzzle.grid)] for cell in codes}
    found: Solution = defaultdict(list)
    stack: list[tuple[Path, int]] = [((), ROOT)]
    for _ in range(MOST_STEPS):
        if not stack:
            return found
        path, node = stack.pop()
        if trie.word.item(node) != NOWHERE:
            found[spelled(puzzle.grid, path)].append(path)
        letters = trie.children.item(node)
        for cell, letter in near[path[-1]] if path else anywhere:
            if letters & letter and cell not in path and (onward := trie.walk(codes[cell], node)) != NOWHERE:
                stack.append(((*path, cell), onward))
    raise _TooManyPathsError


def solve(puzzle: Puzzle, vocabulary: Vocabulary) -> Solution:
    """The words that the puzzle should list, with the paths that its rules allow."""
    solution = {}
    for word, paths in _trace(puzzle, vocabulary.lexicon.trie, vocabulary.alphabet).items():
        allowed = [path for path in paths if puzzle.crossing or not _crosses(path)]
        if allowed and len(word) >= puzzle.min_length and vocabulary.accepts(word):
            solution[word] = allowed
    return solution


def _crosses(path: Path) -> bool:
    blocks = diagonal_blocks(path)
    return len(set(blocks)) < len(blocks)


def _entry_faults(
    entry: Entry, puzzle: Puzzle, solution: Solution, vocabulary: Vocabulary
) -> Iterator[Fault]:
    word, name = entry.word, quoted(entry.word)
    if word in vocabulary.blocklist:
        yield Fault(BANNED, f"{name} is blocked, but listed")
        return
    if len(word) < puzzle.min_length:
        yield Fault("too-short", f"{name} has fewer than {puzzle.min_length} letters")
        return
    if word not in solution and not vocabulary.accepts(word):
        yield Outdated("unknown-word", f"{name} is not an accepted word")
        return
    paths = solution.get(word, [])
    if entry.path not in paths:
        yield _path_fault(entry, puzzle)
    if paths and entry.paths != len(paths):
        yield Fault("path-count", f"{name} has {len(paths)} paths, not {entry.paths}")
    if entry.points != points(word):
        yield Fault("points", f"{name} scores {points(word)}, not {entry.points}")
    if entry.required != vocabulary.features(word):
        problem = "required, but not featured" if entry.required else "featured, but not required"
        yield Outdated("required", f"{name} is {problem}")
    if not _folds_to(entry.display, word, vocabulary.alphabet):
        yield Fault("display", f"{quoted(entry.display)} is not a spelling of {name}")


def _path_fault(entry: Entry, puzzle: Puzzle) -> Fault:
    walkable = all(on_board(cell, puzzle.grid) for cell in entry.path) and is_chain(entry.path)
    if walkable and spelled(puzzle.grid, entry.path) == entry.word:
        return Fault("crossing", f"the path of {quoted(entry.word)} crosses itself")
    return Fault("path", f"the path of {quoted(entry.word)} does not spell it on touching cells, each once")


def _folds_to(display: str, word: str, alphabet: Alphabet) -> bool:
    try:
        return alphabet.fold(display) == word
    except InputError:
        return False


def _list_faults(puzzle: Puzzle, solution: Solution) -> Iterator[Fault]:
    listed = Counter(entry.word for entry in puzzle.words)
    for word, times in listed.items():
        if times > 1:
            yield Fault("duplicate", f"{quoted(word)} is listed {times} times")
    for word in sorted(not_removed(solution.keys() - listed.keys(), puzzle.removed)):
        yield Outdated("missing-word", f"{word} is on the board, but not listed")


def _board_faults(puzzle: Puzzle, solution: Solution) -> Iterator[Fault]:
    required = puzzle.required
    if not required:
        yield Fault("no-words", "no word is required, so there is nothing to find")
    if all(len(entry.word) < LONG_WORD for entry in required):
        yield Shortfall("long-word", f"No required word has {LONG_WORD} or more letters.")
    used = {cell for entry in required for path in solution.get(entry.word, [entry.path]) for cell in path}
    for r, row in enumerate(puzzle.grid):
        for c, tile in enumerate(row):
            if (r, c) not in used:
                yield Shortfall(
                    "idle-tile", f"No required word uses the {tile} in row {r + 1}, column {c + 1}."
                )

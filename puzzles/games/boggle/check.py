"""The checker. It solves the board again in plain Python, sharing no search with the generator."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import Any

from puzzles.errors import quoted
from puzzles.games.boggle.model import Entry, Puzzle
from puzzles.games.boggle.rules import LONG_WORD, MOST_SIDE, points, tiles_of
from puzzles.games.grid import Cell, neighbours, on_board
from puzzles.games.protocol import BANNED, Fault
from puzzles.games.standards import Outdated, Shortfall, not_overruled, not_removed, traced_ban
from puzzles.games.tracing import diagonal_blocks, is_chain, spelled
from puzzles.words.alphabet import Alphabet
from puzzles.words.themes import Theme
from puzzles.words.trie import NOWHERE, ROOT, Trie
from puzzles.words.vocabulary import Vocabulary

MOST_STEPS = 200_000
_BLOCKS = MOST_SIDE * MOST_SIDE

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
        solution, featured = _solve(puzzle, vocabulary)
        traced = _trace(puzzle, vocabulary.banned_trie, vocabulary.alphabet, crossing=True)
        blocked = [spelled(puzzle.grid, paths[0]) for paths in traced.values()]
    except _TooManyPathsError:
        return [Fault("too-many-paths", f"solving the board takes over {MOST_STEPS:,} steps")]
    faults = [
        *(
            Shortfall("tile", f"{tile} is not a usual tile in {vocabulary.language.name}.")
            for tile in foreign
        ),
        *(traced_ban(w, f"{w} can be traced", vocabulary) for w in sorted(blocked)),
        *_entry_faults(puzzle, solution, featured, vocabulary),
        *_list_faults(puzzle, solution),
        *_board_faults(puzzle, solution),
    ]
    return not_overruled(faults, puzzle.overruled)


@lru_cache(maxsize=64)
def _steps(height: int, width: int, crossing: bool) -> dict[Cell, list[tuple[Cell, int]]]:
    """From each cell: its neighbours, each with a bit for the cell and one for any 2×2 block it uses up."""
    grid, steps = [[""] * width] * height, {}
    for cell in product(range(height), range(width)):
        steps[cell] = [
            (
                near,
                _bit(near)
                | sum(_bit(block) << _BLOCKS for block in diagonal_blocks((cell, near)) if not crossing),
            )
            for near in neighbours(cell, grid)
        ]
    return steps


def _bit(cell: Cell) -> int:
    return 1 << cell[0] * MOST_SIDE + cell[1]


def _trace(puzzle: Puzzle, trie: Trie, alphabet: Alphabet, crossing: bool) -> dict[int, list[Path]]:
    """Every word of the trie, by its position, with all its paths."""
    codes = {(r, c): alphabet.encode(tile) for r, row in enumerate(puzzle.grid) for c, tile in enumerate(row)}
    children, first_child, words = trie.children.data, trie.first_child.data, trie.word.data
    near: dict[Cell, list[Any]] = {cell: [] for cell in codes}
    tiles = {cell: ((cell,), tile[1:], near[cell]) for cell, tile in codes.items()}
    for cell, steps in _steps(len(puzzle.grid), len(puzzle.grid[0]), crossing).items():
        near[cell] += [(1 << codes[to][0], used, tiles[to]) for to, used in steps]
    found: dict[int, list[Path]] = {}
    stack: list[tuple[Path, int, int, list[Any]]] = []
    stack.append(((), ROOT, 0, [(1 << codes[cell][0], _bit(cell), tiles[cell]) for cell in codes]))
    for _ in range(MOST_STEPS):
        if not stack:
            for steps in near.values():
                steps.clear()  # they refer to each other, and would wait for the garbage collector
            return found
        path, node, used, choices = stack.pop()
        if words[node] != NOWHERE:
            found.setdefault(words[node], []).append(path)
        letters = children[node]
        for letter, uses, tile in choices:
            if letters & letter and not used & uses:
                step, more_letters, onward = tile
                child = first_child[node] + (letters & letter - 1).bit_count()
                if not more_letters or (child := trie.walk(more_letters, child)) != NOWHERE:
                    stack.append((path + step, child, used | uses, onward))
    raise _TooManyPathsError


def solve(puzzle: Puzzle, vocabulary: Vocabulary) -> Solution:
    """The words that the puzzle should list, with the paths that its rules allow."""
    return _solve(puzzle, vocabulary)[0]


def _solve(puzzle: Puzzle, vocabulary: Vocabulary) -> tuple[Solution, set[str]]:
    """With those of the words that are featured."""
    tiles = {(r, c): tile for r, row in enumerate(puzzle.grid) for c, tile in enumerate(row)}
    solution, featured, blocked = {}, set(), vocabulary.blocklist.blocked
    for index, paths in _trace(puzzle, vocabulary.lexicon.trie, vocabulary.alphabet, puzzle.crossing).items():
        word = "".join(map(tiles.__getitem__, paths[0]))
        if len(word) >= puzzle.min_length and word not in blocked:
            solution[word] = paths
            if vocabulary.featured[index]:
                featured.add(word)
    return solution, featured


def _entry_faults(
    puzzle: Puzzle, solution: Solution, featured: set[str], vocabulary: Vocabulary
) -> Iterator[Fault]:
    for entry in puzzle.words:
        word = entry.word
        paths = solution.get(word, ())
        if word in vocabulary.blocklist.blocked:
            yield Fault(BANNED, f"{quoted(word)} is blocked, but listed")
        elif len(word) < puzzle.min_length:
            yield Fault("too-short", f"{quoted(word)} has fewer than {puzzle.min_length} letters")
        elif not paths and not vocabulary.accepts(word):
            yield Outdated("unknown-word", f"{quoted(word)} is not an accepted word")
        else:
            if entry.path not in paths:
                yield _path_fault(entry, puzzle)
            if paths and entry.paths != len(paths):
                yield Fault("path-count", f"{quoted(word)} has {len(paths)} paths, not {entry.paths}")
            if entry.points != points(word):
                yield Fault("points", f"{quoted(word)} scores {points(word)}, not {entry.points}")
            if entry.required != (word in featured if paths else vocabulary.features(word)):
                problem = "required, but not featured" if entry.required else "featured, but not required"
                yield Outdated("required", f"{quoted(word)} is {problem}")
            if vocabulary.alphabet.try_fold(entry.display) != word:
                yield Fault("display", f"{quoted(entry.display)} is not a spelling of {quoted(word)}")


def _path_fault(entry: Entry, puzzle: Puzzle) -> Fault:
    walkable = all(on_board(cell, puzzle.grid) for cell in entry.path) and is_chain(entry.path)
    if walkable and spelled(puzzle.grid, entry.path) == entry.word:
        return Fault("crossing", f"the path of {quoted(entry.word)} crosses itself")
    return Fault("path", f"the path of {quoted(entry.word)} does not spell it on touching cells, each once")


def _list_faults(puzzle: Puzzle, solution: Solution) -> Iterator[Fault]:
    listed = Counter([entry.word for entry in puzzle.words])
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

"""Plain tracing through neighbouring cells, for checkers. Generators have their own searches."""

from collections.abc import Iterator, Sequence
from itertools import count, pairwise

from puzzles.errors import InputError
from puzzles.games.grid import Cell, neighbours
from puzzles.words.alphabet import Alphabet
from puzzles.words.trie import NOWHERE, ROOT, Trie

MOST_STEPS = 200_000
"""An ordinary board takes a few thousand, with a whole lexicon."""
STEPS_PER_WORD = 10_000


class TooManyStepsError(InputError):
    """The board is so repetitive that its paths cannot all be followed."""


def trace_all(
    grid: Sequence[Sequence[str]], trie: Trie, alphabet: Alphabet, most_steps: int | None = None
) -> Iterator[tuple[Cell, ...]]:
    """Every path that uses no cell twice and spells a word of the trie, crossing itself or not."""
    codes = {(r, c): alphabet.encode(tile) for r, row in enumerate(grid) for c, tile in enumerate(row)}
    stack: list[tuple[tuple[Cell, ...], int]] = [((), ROOT)]
    for _ in count() if most_steps is None else range(most_steps):
        if not stack:
            return
        path, node = stack.pop()
        if trie.word.item(node) != NOWHERE:
            yield path
        letters = trie.children.item(node)
        for cell in neighbours(path[-1], grid) if path else codes:
            tile = codes[cell]
            if letters >> tile[0] & 1 and cell not in path and (onward := trie.walk(tile, node)) != NOWHERE:
                stack.append(((*path, cell), onward))
    raise TooManyStepsError(f"the board has too many paths to follow in {most_steps:,} steps")


def can_spell(grid: Sequence[Sequence[str]], word: str, crossing: bool = True) -> bool:
    """Whether some path spells the word. A search that runs out of steps counts as no."""
    cells = [(r, c) for r, row in enumerate(grid) for c in range(len(row))]
    stack: list[tuple[tuple[Cell, ...], int]] = [((), 0)]
    for _ in range(STEPS_PER_WORD):
        if not stack:
            break
        path, done = stack.pop()
        if not crossing and len(set(blocks := diagonal_blocks(path))) < len(blocks):
            continue
        if path and done == len(word):
            return True
        for row, column in neighbours(path[-1], grid) if path else cells:
            if word.startswith(tile := grid[row][column], done) and (row, column) not in path:
                stack.append(((*path, (row, column)), done + len(tile)))
    return False


def spelled(grid: Sequence[Sequence[str]], path: Sequence[Cell]) -> str:
    return "".join(grid[row][column] for row, column in path)


def is_chain(path: Sequence[Cell]) -> bool:
    """Whether each step goes to a neighbour, and no cell comes twice."""
    steps = (max(abs(a[0] - b[0]), abs(a[1] - b[1])) for a, b in pairwise(path))
    return len(set(path)) == len(path) and all(step == 1 for step in steps)


def diagonal_blocks(path: Sequence[Cell]) -> list[Cell]:
    """The top left cell of the 2×2 block under each diagonal step. A block used twice is a crossing."""
    return [(min(a[0], b[0]), min(a[1], b[1])) for a, b in pairwise(path) if a[0] != b[0] and a[1] != b[1]]

"""Plain tracing through neighbouring cells, for checkers. Generators have their own searches."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, count, pairwise, product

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
    cells, near = _numbered_cells(len(grid), len(grid[0]))
    tiles = alphabet.encode("\x7f".join(chain.from_iterable(grid))).split(
        b"\x7f"
    )  # which is no letter's code
    initials = [1 << tile[0] for tile in tiles]
    children, first_child, word = (array.data for array in trie)
    stack: list[tuple[tuple[Cell, ...], Iterable[int], int]] = [((), range(len(cells)), ROOT)]
    for _ in count() if most_steps is None else range(most_steps):
        if not stack:
            return
        path, options, node = stack.pop()
        if word[node] != NOWHERE:
            yield path
        letters = children[node]
        for cell in options:
            if letters & initials[cell] and cells[cell] not in path:
                onward = first_child[node] + (letters & initials[cell] - 1).bit_count()
                if len(tiles[cell]) == 1 or (onward := trie.walk(tiles[cell][1:], onward)) != NOWHERE:
                    stack.append(((*path, cells[cell]), near[cell], onward))
    raise TooManyStepsError(f"the board has too many paths to follow in {most_steps:,} steps")


@lru_cache(maxsize=32)
def _numbered_cells(rows: int, columns: int) -> tuple[list[Cell], list[list[int]]]:
    """The cells in reading order, and the numbers of each one's neighbours."""
    cells, grid = list(product(range(rows), range(columns))), [" " * columns] * rows
    return cells, [[r * columns + c for r, c in neighbours(cell, grid)] for cell in cells]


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

"""The words on a board with their spellings, points and paths, as a puzzle lists them."""

from collections.abc import Sequence

from puzzles.errors import InputError
from puzzles.games.boggle.board import Rows, moves, shape
from puzzles.games.boggle.model import Entry, Found
from puzzles.games.boggle.paths import Pathfinder
from puzzles.games.boggle.rules import points
from puzzles.words.alphabet import Word
from puzzles.words.trie import NOWHERE, ROOT
from puzzles.words.vocabulary import Vocabulary

MOST_STEPS = 2_000_000
"""Ten times what the checker follows."""


def list_words(rows: Rows, vocabulary: Vocabulary, min_length: int, crossing: bool) -> tuple[Entry, ...]:
    """Every accepted word on a board of folded tiles, in the alphabet's order."""
    lexicon, width, accepted = vocabulary.lexicon, shape(rows)[1], vocabulary.accepted.data
    places = [divmod(cell, width) for cell in range(len(rows) * width)]
    tiles, entries = [tile for row in rows for tile in row], []
    for index, paths in sorted(_paths(rows, vocabulary, crossing).items()):
        word = "".join(map(tiles.__getitem__, paths[0]))
        if len(word) >= min_length and accepted[index]:
            entry = Entry(
                word=word,
                display=lexicon.display(index),
                path=tuple(map(places.__getitem__, min(paths))),
                points=points(word),
                paths=len(paths),
                rarity=lexicon.rarity(index),
                required=vocabulary.featured.item(index),
            )
            entries.append(entry)
    return tuple(entries)


def _paths(rows: Rows, vocabulary: Vocabulary, crossing: bool) -> dict[int, list[bytes]]:
    """The cells of every path, by word. One board is too little work to be worth loading a kernel for."""
    trie, allowed = vocabulary.lexicon.trie, moves(*shape(rows), crossing)
    children, first_child, words = trie.children.data, trie.first_child.data, trie.word.data
    tiles = [vocabulary.alphabet.encode(tile) for row in rows for tile in row]
    starts = [(1 << tile[0], 1 << cell, bytes([cell])) for cell, tile in enumerate(tiles)]
    steps = [
        [(starts[to][0], claim, starts[to][2]) for claim, to in zip(*sides, strict=True) if to < len(tiles)]
        for sides in allowed.steps.reshape(len(tiles), 2, -1).tolist()
    ]
    found: dict[int, list[bytes]] = {}
    stack, later_letters = [(ROOT, 0, b"")], [tile[1:] for tile in tiles]
    for _ in range(MOST_STEPS):
        if not stack:
            return found
        node, claims, path = stack.pop()
        if path and later_letters[path[-1]] and (node := trie.walk(later_letters[path[-1]], node)) == NOWHERE:
            continue
        if words[node] != NOWHERE:
            found.setdefault(words[node], []).append(path)
        onward = children[node]
        for letter, claim, cell in steps[path[-1]] if path else starts:
            if onward & letter and not claims & claim:
                stack.append(
                    (first_child[node] + (onward & letter - 1).bit_count(), claims | claim, path + cell)
                )
    raise InputError("the board has too many paths to follow: use fewer copies of its letters")


def list_own_words(rows: Rows, words: Sequence[Word], crossing: bool) -> list[Found]:
    """Those of someone's own words that are on the board. No blocklist applies to them."""
    from puzzles.games.boggle.solver import Solver

    by_letters = {word.word: word for word in words}
    pathfinder = Pathfinder(rows, crossing)
    return [_found(by_letters[word], pathfinder) for word in Solver(by_letters, crossing).words(rows)]


def _found(word: Word, pathfinder: Pathfinder) -> Found:
    number, path = pathfinder.paths(word.word)
    return Found(word=word.word, display=word.display, path=path, points=points(word.word), paths=number)

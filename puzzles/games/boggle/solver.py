"""The solver for anyone's word list."""

import sys
from collections.abc import Iterable, Sequence
from itertools import chain, groupby, islice, product

import numpy as np
from numpy.typing import NDArray

from puzzles.errors import InputError, quoted
from puzzles.games.boggle.board import (
    POINT_BITS,
    Rows,
    flat_trie,
    is_letter,
    moves,
    pack_tile,
    read_board,
    read_tile,
    shape,
    upper,
)
from puzzles.games.boggle.kernel import BOARDS_AT_ONCE, GAVE_UP, score_boards, workspace
from puzzles.games.boggle.paths import Pathfinder
from puzzles.games.boggle.rules import SHORTEST_WORD, points
from puzzles.words.alphabet import MOST_LETTERS
from puzzles.words.trie import build_trie

MOST_TILES_KEPT = 100_000
_INT64 = np.dtype(np.int64)


class Solver:
    """Finds the words of a list, in any alphabet, on boards of up to 6×6. Threads may share one.

    >>> Solver(["WORD", "ROW"], crossing=True).words(["WR", "DO"])
    ['ROW', 'WORD']
    """

    def __init__(self, words: Iterable[str], crossing: bool = False) -> None:
        self._crossing = bool(crossing)
        self._words = _read_words(words)
        self._tiles = _PackedTiles(_letter_codes(self._words))
        trie = build_trie([self._tiles.encode(word) for word in self._words])
        self._trie = flat_trie(trie, np.fromiter(map(points, self._words), np.uint8, len(self._words)))
        self._steps = _Steps(self._crossing)

    def __reduce__(self) -> tuple[type["Solver"], tuple[list[str], bool]]:
        return type(self), (self._words, self._crossing)

    def words(self, rows: Rows) -> list[str]:
        """Every word on the board, once each, sorted."""
        rows, work = _rows(rows), workspace(len(self._words))
        steps = self._steps[tuple(map(len, rows))]
        count = score_boards(self._trie, self._tiles.of(rows), steps, work.memory)
        if count == GAVE_UP:
            # Too many paths to follow them all, but one path is enough to find a word.
            return list(filter(Pathfinder(rows, self._crossing).has, self._words))
        return [self._words[(tag >> POINT_BITS) - 1] for tag in sorted(work.found[:count].tolist())]

    def score(self, rows: Rows) -> int:
        """The points of every word on the board."""
        rows, work = _rows(rows), workspace(len(self._words))
        steps = self._steps[tuple(map(len, rows))]
        if score_boards(self._trie, self._tiles.of(rows), steps, work.memory) == GAVE_UP:
            return sum(map(points, self.words(rows)))
        return work.scores.item(0)

    def score_many(self, boards: Iterable[Rows]) -> list[int]:
        """The score of each board, faster than one by one. Their shapes may differ."""
        scores, unread = [], map(_rows, boards)
        while batch := list(islice(unread, BOARDS_AT_ONCE)):
            rows = list(chain.from_iterable(batch))
            if len(set(map(len, batch))) == len(set(map(len, rows))) == 1:
                scores += self._scores(batch, rows)
            else:
                for _, group in groupby(batch, shape):
                    alike = list(group)
                    scores += self._scores(alike, chain.from_iterable(alike))
        return scores

    def count(self, rows: Rows, word: str) -> int:
        """How many paths spell the word, whether or not it is in the list."""
        return Pathfinder(_rows(rows), self._crossing).paths(upper(word)).number

    def _scores(self, boards: Sequence[Rows], rows: Iterable[Sequence[str]]) -> list[int]:
        """For boards of one shape, and all their rows."""
        steps, work = self._steps[tuple(map(len, boards[0]))], workspace(len(self._words))
        score_boards(self._trie, self._tiles.of(rows), steps, work.memory)
        scores: list[int] = work.scores[: len(boards)].tolist()
        if GAVE_UP in scores:
            return [self.score(board) if s == GAVE_UP else s for board, s in zip(boards, scores, strict=True)]
        return scores


class _Steps(dict[tuple[int, ...], NDArray[np.int64]]):
    """By the lengths of a board's rows, which are checked when they are first met."""

    def __init__(self, crossing: bool) -> None:
        self._crossing = crossing

    def __missing__(self, lengths: tuple[int, ...]) -> NDArray[np.int64]:
        self[lengths] = moves(*shape(list(map(range, lengths))), self._crossing).steps
        return self[lengths]


class _PackedTiles(dict[str, bytes]):
    """Each tile is checked and packed when it is first met."""

    def __init__(self, codes: dict[int, str]) -> None:
        self._codes = codes

    def __missing__(self, tile: str) -> bytes:
        letters = read_tile(tile)
        number = pack_tile(self.encode(letters)) if all(ord(c) in self._codes for c in letters) else 0
        packed = number.to_bytes(8, sys.byteorder)
        if len(self) < MOST_TILES_KEPT:
            self[tile] = packed
        return packed

    def encode(self, word: str) -> bytes:
        return word.translate(self._codes).encode("latin-1")

    def of(self, rows: Iterable[Sequence[str]]) -> NDArray[np.int64]:
        try:
            return np.frombuffer(b"".join(map(self.__getitem__, chain.from_iterable(rows))), _INT64)
        except TypeError:
            raise InputError("a tile is a string: give a board as a list of rows of them") from None


def _rows(board: Rows) -> Rows:
    return read_board(board) if isinstance(board, str) else board


def _read_words(words: Iterable[str]) -> list[str]:
    if isinstance(words, str):
        raise InputError(f"give a list of words, not the one string {quoted(words)}")
    return sorted(word for word in dict.fromkeys(map(upper, words)) if len(word) >= SHORTEST_WORD)


def _letter_codes(words: Sequence[str]) -> dict[int, str]:
    """Codes in the letters' order. An alphabet too large for a trie node gets several codes a letter."""
    letters = sorted(set("".join(words)))
    for letter in letters:
        if not is_letter(letter):
            word = next(word for word in words if letter in word)
            raise InputError(f"the word {quoted(word)} has {letter!r}, which is not a letter: leave it out")
    width = 1
    while MOST_LETTERS**width < len(letters):
        width += 1
    codes = product(map(chr, range(MOST_LETTERS)), repeat=width)
    return {ord(letter): "".join(code) for letter, code in zip(letters, codes, strict=False)}

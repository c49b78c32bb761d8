"""One request's board: lay words on it from a seed, then finish it as a puzzle. Imports numba."""

from collections.abc import Sequence

import numpy as np

from puzzles.games.grid import PlacedWord
from puzzles.games.jit import rng_state
from puzzles.games.protocol import Request
from puzzles.games.wordsearch import kernel
from puzzles.games.wordsearch.assess import EFFORT, Shape, near_miss
from puzzles.games.wordsearch.index import word_index
from puzzles.games.wordsearch.model import (
    COMPASS,
    LEAST_COVER,
    MOST_COVER,
    MOST_WORDS,
    STEPS,
    Message,
    WordSearch,
    WordSearchOptions,
)
from puzzles.games.wordsearch.wordlist import nested_pairs
from puzzles.words.alphabet import Word


class Layout:
    """Holds one layout at a time. The same seed lays the same one again."""

    def __init__(self, request: Request[WordSearchOptions], words: Sequence[Word] | None) -> None:
        """Without `words`, they are drawn from the dictionary."""
        self._request, self._options = request, request.options
        self._directions = request.options.directions(request.difficulty)
        self._allowed = sum(1 << COMPASS.index(direction) for direction in self._directions)
        self._blocked = request.vocabulary.blocked_trie
        self._longest = request.options.longest_word(request.difficulty)
        # Long words go first, while there is room for them.
        self._given = None if words is None else sorted(words, key=lambda word: -len(word.word))
        self._nesting = bool(request.words and nested_pairs(request.words))
        self._board = self._new_board()
        width = self._options.columns + 2 * kernel.MARGIN
        self._outside = [(r + kernel.MARGIN) * width + c + kernel.MARGIN for r, c in self._options.outside]
        self._seed: tuple[int, bool] | None = None

    def lay(self, seed: int, tight: bool) -> None:
        if self._seed == (seed, tight):
            return
        self._seed = seed, tight
        self._board.letters[self._outside] = kernel.WALL
        if self._given is not None:
            kernel.lay_list(self._board, self._blocked, self._allowed, tight, rng_state(seed))
            return
        index = word_index(self._request.vocabulary, self._request.difficulty, self._longest)
        least, most = -(-self._options.cells * LEAST_COVER // 100), self._options.cells * MOST_COVER // 100
        aim = (least + most) // 2
        kernel.lay_dictionary(self._board, self._blocked, index, self._allowed, aim, most, rng_state(seed))

    def pack(self, seed: int, room: int, shares: int) -> bool:
        """Lay given words close together, and say whether they take exactly `room` cells."""
        self._seed = None
        self._board.letters[self._outside] = kernel.WALL
        return not kernel.pack_list(self._board, self._blocked, self._allowed, room, shares, rng_state(seed))

    def shape(self) -> Shape:
        crossing, covered, reached = kernel.survey(self._board)
        used = dict(zip(COMPASS, self._board.used.tolist(), strict=True))
        counts = [used[direction] for direction in self._directions]
        effort = sum(EFFORT[direction] * count for direction, count in used.items())
        imbalance = max(counts) - min(counts)
        return Shape(sum(counts), crossing, covered, reached, self._options.cells, imbalance, effort)

    def left_out(self) -> list[Word]:
        """The given words that found no place."""
        starts = self._board.starts.tolist()
        return [
            word for word, start in zip(self._given or (), starts, strict=False) if start == kernel.NOBODY
        ]

    def finish(
        self, seed: int, theme: str | None, order: Sequence[Word] | None, message: Word | None = None
    ) -> WordSearch | None:
        """Fill the grid, and list the words in `order` or A to Z. None if some cell can take no letter."""
        self._seed = None
        state, vocabulary = rng_state(seed), self._request.vocabulary
        placed = {number: self._entry(number) for number in np.flatnonzero(self._board.starts >= 0).tolist()}
        if message:
            codes = np.array(list(vocabulary.alphabet.encode(message.word)), np.int8)
            if not kernel.spell_out(self._board, self._blocked, codes):
                return None
        if self._request.difficulty == "hard":
            for number, entry in placed.items():
                if miss := near_miss(entry.word):
                    kernel.plant_miss(self._board, self._blocked, number, len(miss), self._allowed, state)
        self._board.letters[self._outside] = kernel.EMPTY
        # One more of each, so that a letter in no featured word does not give a theme word away for certain.
        totals = np.cumsum(np.array(vocabulary.letter_counts, np.int64) + 1)
        if not kernel.fill(self._board, self._blocked, totals, state):
            return None
        by_word = {entry.word: entry for entry in placed.values()}
        listed = [word.word for word in order] if order else sorted(by_word, key=vocabulary.alphabet.encode)
        words = tuple(by_word[word] for word in listed)
        puzzle = WordSearch(
            grid=self._grid(),
            theme=theme,
            words=words,
            directions=self._directions,
            outside=tuple(sorted(self._options.outside)),
            nesting=self._nesting,
        )
        if message is None:
            return puzzle
        cells = tuple(puzzle.unused[: len(message.word)])
        return puzzle.model_copy(
            update={"message": Message(text=message.display, letters=message.word, cells=cells)}
        )

    def _new_board(self) -> kernel.Board:
        if self._given is None:
            lengths = np.zeros(min(self._options.cells // 6, MOST_WORDS), np.int64)
            words = np.zeros((len(lengths), self._longest), np.int8)
        else:
            lengths = np.array([len(word.word) for word in self._given], np.int64)
            encode = self._request.vocabulary.alphabet.encode
            padded = bytearray().join(encode(word.word).ljust(self._longest) for word in self._given)
            words = np.frombuffer(padded, np.int8).reshape(len(lengths), self._longest)
        return kernel.new_board(self._options.rows, self._options.columns, words, lengths, self._nesting)

    def _entry(self, number: int) -> PlacedWord:
        if self._given is None:
            lexicon, index = self._request.vocabulary.lexicon, self._board.entries.item(number)
            word, display = lexicon.word(index), lexicon.display(index)
        else:
            word, display = self._given[number]
        row, column = divmod(self._board.starts.item(number), self._options.columns + 2 * kernel.MARGIN)
        row, column = row - kernel.MARGIN, column - kernel.MARGIN
        down, across = STEPS[COMPASS[self._board.headings.item(number)]]
        path = tuple([(row + n * down, column + n * across) for n in range(len(word))])
        return PlacedWord(word=word, display=display, path=path)

    def _grid(self) -> tuple[tuple[str, ...], ...]:
        letters, columns = self._board.letters, self._options.columns
        text = self._request.vocabulary.alphabet.decode(letters[letters != kernel.WALL].tobytes())
        return tuple(tuple(text[start : start + columns]) for start in range(0, len(text), columns))

"""One request's board: lay words on it from a seed, then finish it as a puzzle. Imports numba."""

from collections.abc import Sequence
from functools import lru_cache
from operator import mul
from typing import Any

import numpy as np
from numpy.typing import NDArray

from puzzles.games.grid import MOST_SIDE
from puzzles.games.protocol import Request
from puzzles.games.rng import MASK
from puzzles.games.wordsearch import filler_kernel, kernel
from puzzles.games.wordsearch.assess import EFFORT, Shape
from puzzles.games.wordsearch.index import NO_WORDS, word_index
from puzzles.games.wordsearch.model import (
    COMPASS,
    LEAST_COVER,
    MOST_COVER,
    MOST_WORDS,
    Direction,
    Message,
    WordSearch,
    WordSearchOptions,
)
from puzzles.games.wordsearch.wordlist import nested_pairs
from puzzles.games.wordsearch.workspace import BOARD, CELLS, NOBODY, blocked_openings, frame_of
from puzzles.words.alphabet import Word
from puzzles.words.vocabulary import Vocabulary

_EFFORTS = [EFFORT[direction] for direction in COMPASS]
_SEED_BITS = MASK >> 1
"""With the top bit, a seed would be another type to numba, and need another compile."""
_ANY_NUMBER = MOST_WORDS * MOST_SIDE + CELLS


class Layout:
    """Holds one layout at a time. The same seed lays the same one again."""

    def __init__(self, request: Request[WordSearchOptions], words: Sequence[Word] | None) -> None:
        """Without `words`, they are drawn from the dictionary."""
        options, vocabulary = request.options, request.vocabulary
        self._request, self._cells = request, options.cells
        self._directions = options.directions(request.difficulty)
        self._allowed, allowed_bits = _numbered(self._directions)
        self._blocked = *vocabulary.blocked_trie, blocked_openings(vocabulary)
        self._nesting = bool(request.words and nested_pairs(request.words))
        self._frame = frame_of(options.rows, options.columns, options.outside)
        self._memory = self._frame.new_board()
        self._board = board = np.ndarray((), BOARD, self._memory)
        board["directions"], board["nesting"] = allowed_bits, self._nesting
        # Long words go first, while there is room for them.
        self._given = None if words is None else sorted(words, key=lambda word: len(word[0]), reverse=True)
        if self._given is None:
            count = min(self._cells // 6, MOST_WORDS)
            self._index = word_index(vocabulary, request.difficulty, options.longest_word(request.difficulty))
        else:
            count, self._index = len(self._given), NO_WORDS
            codes = vocabulary.alphabet.encode("\x7f".join([word.word for word in self._given]))
            rows = codes.split(b"\x7f")  # which is no letter's code
            board["words"].view(f"S{MOST_SIDE}")[:count] = rows
            board["lengths"].data[:count] = memoryview(bytes(map(len, rows))).cast("b")
        board["count"] = count
        self._starts, self._used = board["starts"][:count], board["used"]
        self._seed: tuple[int, bool] | None = None
        self._survey = 0, 0, 0

    def lay(self, seed: int, tight: bool) -> None:
        if self._seed == (seed, tight):
            return
        if self._given is None:
            least, most = -(-self._cells * LEAST_COVER // 100), self._cells * MOST_COVER // 100
            self._lay(seed, kernel.DRAWN, most, (least + most) // 2)
        else:
            self._lay(seed, kernel.TIGHT if tight else kernel.LOOSE, _ANY_NUMBER, _ANY_NUMBER)
        self._seed = seed, tight

    def pack(self, seed: int, room: int, shares: int) -> bool:
        """Lay given words close together, and say whether they take exactly `room` cells."""
        self._seed = None
        self._lay(seed, kernel.PACKED, room, shares)
        return self._survey[1] == room

    def shape(self) -> Shape:
        used = self._used.tolist()
        counts = [used[way] for way in self._allowed]
        effort = sum(map(mul, used, _EFFORTS))
        return Shape(sum(counts), *self._survey, self._cells, max(counts) - min(counts), effort)

    def left_out(self) -> list[Word]:
        """The given words that found no place."""
        starts = self._starts.tolist()
        return [word for word, start in zip(self._given or (), starts, strict=False) if start == NOBODY]

    def finish(
        self, seed: int, theme: str | None, order: Sequence[Word] | None, message: Word | None = None
    ) -> WordSearch | None:
        """Fill the grid, and list the words in `order` or A to Z. None if some cell can take no letter."""
        self._seed = None
        vocabulary, options = self._request.vocabulary, self._request.options
        codes, hard = (
            vocabulary.alphabet.encode(message.word if message else ""),
            self._request.difficulty == "hard",
        )
        if not filler_kernel.finish(
            self._memory, seed & _SEED_BITS, codes, hard, *self._blocked, _totals(vocabulary)
        ):
            return None
        entries = self._entries()
        listed = [word.word for word in order] if order else sorted(entries, key=vocabulary.alphabet.encode)
        text = vocabulary.alphabet.decode(self._board["letters"].take(self._frame.grid).tobytes())
        puzzle = WordSearch.model_validate(
            {
                "grid": tuple(zip(*[iter(text)] * options.columns, strict=True)),
                "theme": theme,
                "words": tuple(map(entries.__getitem__, listed)),
                "directions": self._directions,
                "outside": tuple(sorted(options.outside)),
                "nesting": self._nesting,
            }
        )
        if message is None:
            return puzzle
        cells = tuple(puzzle.unused[: len(message.word)])
        return puzzle.model_copy(
            update={"message": Message(text=message.display, letters=message.word, cells=cells)}
        )

    def _lay(self, seed: int, way: int, room: int, limit: int) -> None:
        self._survey = kernel.lay(
            self._memory, seed & _SEED_BITS, way, room, limit, *self._blocked, *self._index
        )

    def _entries(self) -> dict[str, dict[str, Any]]:
        """The fields of each placed word."""
        starts, words = self._starts.tolist(), self._given
        if words is None:
            lexicon, drawn = (
                self._request.vocabulary.lexicon,
                self._board["entries"][: self._used.sum()].tolist(),
            )
            words = [Word(lexicon.word(index), lexicon.display(index)) for index in drawn]
        cells, steps = self._frame.cells, self._frame.steps
        return {
            word: {
                "word": word,
                "display": display,
                "path": cells[start : start + len(word) * steps[way] : steps[way]],
            }
            for (word, display), start, way in zip(words, starts, self._board["headings"].data, strict=False)
            if start != NOBODY
        }


@lru_cache(maxsize=64)
def _numbered(directions: tuple[Direction, ...]) -> tuple[list[int], int]:
    """Their numbers, as a list and as bits."""
    numbers = [COMPASS.index(direction) for direction in directions]
    return numbers, sum(1 << number for number in numbers)


@lru_cache(maxsize=16)
def _totals(vocabulary: Vocabulary) -> NDArray[np.int64]:
    """One more of each, so that a letter in no featured word does not give a theme word away for certain."""
    counts = np.array(vocabulary.letter_counts, np.int64) + 1
    return np.cumsum(np.pad(counts, (0, 64 - len(counts))))

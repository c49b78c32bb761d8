"""The words that levels are grown from, and the letter sequences that tricks are cut from."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzles.games.lexagons.ramp import LEAST_CENTIZIPFS, SPARE_LETTERS, START_LENGTH, Demands
from puzzles.games.lexagons.reading import WordSpotter, reader_of
from puzzles.games.lexagons.sequels import (
    SHORTEST_LAST_PART,
    SHORTEST_STEM,
    SLOT,
    Sequels,
    build_sequels,
    sequel_key,
)
from puzzles.games.lexagons.tables import (
    WIDTH,
    Facts,
    Tables,
    banned_starts,
    build_tables,
    shunned,
    vowels_of,
)
from puzzles.games.tables import kept_tables
from puzzles.words.trie import NOWHERE, ROOT
from puzzles.words.vocabulary import Vocabulary

FEWEST_FAMILIES, RICH_FAMILIES = 3, 4
"""A start needs featured words of this many lemmas, and is drawn more often with more, up to a point."""

Trail = tuple[int, int, tuple[int, ...]]
"""Of some letters: their nodes in the lexicon and the corpus, and the cuts: the places
at which a compound's last part could begin."""


class Goal(NamedTuple):
    """A word that a level leads to."""

    rank: int
    place: int
    """Its index in the lexicon."""
    word: str


class Shape(NamedTuple):
    """What a player can see in a chunk without knowing a word. All the chunks of an offer share it."""

    length: int
    vowel_first: bool
    ends_word: bool


_FACTS = Facts(*(slice(WIDTH * number, WIDTH * (number + 1)) for number in range(len(Facts._fields))))
_ALLOWED = {least: number for number, least in enumerate(LEAST_CENTIZIPFS)}


class Start:
    """The goals with one start, in the lexicon's order. A set of them is an integer, with a bit for each.

    The lists of sets are those of `Facts`.
    """

    def __init__(self, tables: Tables, text: str, number: int) -> None:
        (first, row), (stop, end) = tables.firsts[number : number + 2].tolist()
        self.words = text[WIDTH * first : WIDTH * stop].split()
        self.places, self.risky = tables.places[first:stop].data, tables.risky[first:stop].data
        self.sixteenths = tables.sixteenths[first:stop].tobytes()
        columns = np.frombuffer(tables.facts[row:end][::-1].tobytes("F"), f"V{end - row}")
        sets = tuple(map(int.from_bytes, columns.tolist()))
        self.vowel, self.within, self.decent = sets[_FACTS.vowel], sets[_FACTS.within], sets[_FACTS.decent]
        self.last, self.not_last = sets[_FACTS.last], sets[_FACTS.not_last]
        self.unfinished, self.commoner = sets[_FACTS.unfinished], sets[_FACTS.commoner]
        self.lots, kinds = sets[_FACTS.lots], sets[_FACTS.kinds]
        self.featured, self.headwords, self.for_children = kinds[:3]
        self.rivalled, self._allowed = (0, *kinds[3:6]), kinds[6:]
        """By the length of a last chunk."""

    def goals(self, asked: Demands) -> int:
        """Those that are of the right length, and not too rare."""
        shortest, within = asked.min_length, self.within
        longest = shortest + SPARE_LETTERS if shortest + SPARE_LETTERS < WIDTH else WIDTH - 1
        if shortest > longest:
            return 0
        return self._allowed[_ALLOWED[asked.least_centizipf]] & (within[shortest - 1] ^ within[longest])

    def commonest(self, goals: int) -> int:
        """Those of them in the commonest sixteenth that has any."""
        for commoner in self.commoner:
            if goals & commoner:
                return goals & commoner
        return goals


class Stock:
    """The tables of one vocabulary. Starts go by number, and each is unpacked when it is first drawn."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary, self.reader = vocabulary, reader_of(vocabulary)
        self.vowels = vowels_of(vocabulary.alphabet)
        self._tables = tables = kept_tables(Tables, build_tables, vocabulary)
        self._goal_text = text = str(tables.goal_text.data, "utf-8")
        self.start_letters = [text[at : at + START_LENGTH] for at in (WIDTH * tables.firsts[:-1, 0]).tolist()]
        sequels = kept_tables(Sequels, build_sequels, vocabulary)
        self.sequel_text, self._first_sequels = str(sequels.text.data, "utf-8"), sequels.firsts.data
        self.endings = sequels.endings.data
        self._last_parts = frozenset(str(sequels.last_parts.data, "utf-8").split())
        self._codes = {letter: code for code, letter in enumerate(vocabulary.alphabet.letters)}
        self.shunned, self._banned_starts = WordSpotter(shunned(vocabulary)), banned_starts(vocabulary)
        self._copies: dict[range, NDArray[np.intp]] = {}
        self._starts: dict[int, Start] = {}

    def copies(self, lengths: range) -> NDArray[np.intp]:
        """By start: how often it goes into the draw for words of these lengths."""
        if lengths not in self._copies:
            tables, wanted = self._tables, sum(1 << length for length in lengths if length < WIDTH)
            starts = tables.family_starts[tables.family_lengths & wanted != 0]
            families = np.bincount(starts, minlength=len(self.start_letters))
            self._copies[lengths] = families.clip(FEWEST_FAMILIES - 1, RICH_FAMILIES) - (FEWEST_FAMILIES - 1)
        return self._copies[lengths]

    def start(self, number: int) -> Start:
        if number not in self._starts:
            self._starts[number] = Start(self._tables, self._goal_text, number)
        return self._starts[number]

    def sequels(self, letters: str, shape: Shape) -> tuple[int, int]:
        """The stretch of `sequel_text` with the chunks of this shape that follow the last letters."""
        key = sequel_key(self._codes[letters[-2]], self._codes[letters[-1]], *shape)
        return SLOT * self._first_sequels[key], SLOT * self._first_sequels[key + 1]

    def decent(self, letters: str, chunk: str) -> bool:
        """Whether adding the chunk neither completes a blocked word nor leaves the start of a banned one."""
        grown = letters + chunk
        return grown not in self._banned_starts and not self.shunned.inside(grown, len(letters))

    def decent_lines(self, lines: list[str]) -> bool:
        """As `decent`, for whole lines."""
        return self._banned_starts.isdisjoint(lines) and not self.shunned.any_inside(" ".join(lines))

    def trail(self, letters: str, known: int = 0, so_far: Trail = (ROOT, ROOT, ())) -> Trail:
        """`so_far` is the trail of the first `known` letters."""
        lexicon, corpus = self.reader.lexicon, self.reader.corpus
        children, first_child, word, bits = lexicon.children, lexicon.first_child, lexicon.word, lexicon.bits
        listed, heard, cuts = so_far
        for length, letter in enumerate(letters[known:], known + 1):
            bit = bits[letter]
            if listed != NOWHERE:
                onward = children[listed]
                listed = first_child[listed] + (onward & bit - 1).bit_count() if onward & bit else NOWHERE
            if heard != NOWHERE:
                onward = corpus.children[heard]
                heard = (
                    corpus.first_child[heard] + (onward & bit - 1).bit_count() if onward & bit else NOWHERE
                )
            if length >= SHORTEST_STEM - 1 and (
                (listed != NOWHERE and word[listed] != NOWHERE)
                or (heard != NOWHERE and corpus.word[heard] != NOWHERE)
            ):
                cuts += (length + 1,) if length < SHORTEST_STEM or length in cuts else (length, length + 1)
        return listed, heard, cuts

    def is_compound(self, letters: str, cuts: tuple[int, ...] | None = None) -> bool:
        """Whether the letters are a word, perhaps a linking letter, and then a featured word.

        `cuts` are from the trail of all but the last three letters, or of more.
        """
        for cut in self.trail(letters)[-1] if cuts is None else cuts:
            if cut + SHORTEST_LAST_PART > len(letters):
                break
            if letters[cut:] in self._last_parts:
                return True
        return False


@lru_cache(maxsize=16)
def stock_of(vocabulary: Vocabulary) -> Stock:
    return Stock(vocabulary)

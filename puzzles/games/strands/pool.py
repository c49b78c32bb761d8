"""Choose from a theme, or from someone's list, words that fill the board."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import islice

from puzzles.errors import InputError, quoted
from puzzles.games.rng import Rng
from puzzles.games.strands.model import SHORTEST_WORD, Options
from puzzles.games.strands.wordset import nested, require_span, require_workable
from puzzles.games.wording import why_blocked
from puzzles.words.alphabet import Word
from puzzles.words.vocabulary import Vocabulary

MOST_WORDS = 2_000
STEPS = 20_000
"""Words tried in one search for a set."""
DRAWS = 12
PER_LATENESS = 40
"""How far back one step of lateness moves a word, among random places from 0 to 99."""
LONGEST_DISPLAY = 200

WordSet = tuple[Word, ...]
"""Words that fill the board exactly, the spangram first."""


class Pool:
    """The usable spangrams and words. Raises InputError unless some of them fill the board."""

    def __init__(
        self, spangrams: Sequence[Word], words: Sequence[Word], vocabulary: Vocabulary, options: Options
    ) -> None:
        if len(words) > MOST_WORDS:
            raise InputError(
                f"strands chooses from at most {MOST_WORDS} words, not {len(words)}: shorten the list"
            )
        _require_spelled((*spangrams, *words), vocabulary)
        self._cells = options.rows * options.columns
        self._spangrams = _usable_spangrams(spangrams, vocabulary, options)
        distinct = {word.word: word for word in reversed(words)}
        self.words = [
            word
            for letters, word in sorted(distinct.items())
            if len(letters) >= SHORTEST_WORD and not why_blocked(word, vocabulary)
        ]
        self._lemma = cache(vocabulary.lemma)
        known = next(self._sets(Rng(0)), None)
        if known is None:
            raise InputError(self._why_not(left_out=len(distinct) - len(self.words)))
        self._known = known

    def draw(self, rng: Rng, lateness: Mapping[str, int] | None = None) -> WordSet:
        """A random set. One of the usual size, 4 to 8 words on 48 cells, is preferred.

        The higher a word's `lateness`, the later it tends to be tried.
        """
        drawn = self._known
        for _ in range(DRAWS):
            drawn = next(self._sets(rng, lateness), drawn)
            if self._cells // 12 <= len(drawn) - 1 <= self._cells // 6:
                break
        return drawn

    def _sets(self, rng: Rng, lateness: Mapping[str, int] | None = None) -> Iterator[WordSet]:
        """One set for each spangram that has any, in random order."""
        for spangram in _ordered(self._spangrams, rng, lateness):
            words = [word for word in _ordered(self.words, rng, lateness) if not self._clash(word, spangram)]
            tries = self._extend((spangram,), words, self._cells - len(spangram.word))
            yield from islice(filter(None, islice(tries, STEPS)), 1)

    def _extend(self, chosen: WordSet, words: list[Word], room: int) -> Iterator[WordSet | None]:
        """Each way to fill the room, with a None for every word tried so that the caller can count steps."""
        if room == 0:
            yield chosen
            return
        sums = _sums_after(words, room)
        for position, word in enumerate(words):
            yield None
            left = room - len(word.word)
            if left >= 0 and sums[position] >> left & 1 and not any(self._clash(word, c) for c in chosen):
                yield from self._extend((*chosen, word), words[position + 1 :], left)

    def _clash(self, one: Word, other: Word) -> bool:
        return nested(one.word, other.word) or self._lemma(one.word) == self._lemma(other.word)

    def _why_not(self, left_out: int) -> str:
        spangram = max(self._spangrams, key=lambda word: len(word.word)).word
        room, letters = self._cells - len(spangram), sum(len(word.word) for word in self.words)
        if letters < room:
            cause = f"the words have {letters} letters in all, too few for"
        elif not _sums_after([self._spangrams[0], *self.words], room)[0] >> room & 1:
            cause = "no choice of the words adds up to"
        else:
            cause = "without a word inside another or two forms of one word, no choice was found that fills"
        note = f" ({left_out} left out as blocked or under {SHORTEST_WORD} letters)" if left_out else ""
        return f"{cause} the {room} cells beside {quoted(spangram)}{note}: add words of other lengths"


def exact_set(words: WordSet, vocabulary: Vocabulary, options: Options) -> WordSet | None:
    """Someone's list if it fills the board to the letter, since then they mean every word."""
    if len(words) < 2 or sum(len(word.word) for word in words) != options.rows * options.columns:
        return None
    _require_spelled(words, vocabulary)
    require_workable([word.word for word in words], options.rows, options.columns)
    for word in words:
        if why := why_blocked(word, vocabulary):
            raise InputError(f"{quoted(word.word)} {why}: replace it")
    return words


def _ordered(words: Sequence[Word], rng: Rng, lateness: Mapping[str, int] | None) -> list[Word]:
    if not lateness:
        return rng.shuffled(words)
    return sorted(words, key=lambda word: rng.below(100) + PER_LATENESS * lateness[word.word])


def _sums_after(words: Sequence[Word], most: int) -> list[int]:
    """For each word, bit n is set when some of the words after it have n letters in all."""
    sums, limit = [1], (2 << most) - 1
    for word in words[:0:-1]:
        sums.append((sums[-1] | sums[-1] << len(word.word)) & limit)
    return sums[::-1]


def _require_spelled(words: Iterable[Word], vocabulary: Vocabulary) -> None:
    for word in words:
        if len(word.display) > LONGEST_DISPLAY:
            raise InputError(f"{quoted(word.display)} is over {LONGEST_DISPLAY} characters long: shorten it")
        if not vocabulary.alphabet.spells(word.word):
            raise InputError(
                f"{quoted(word.display)} does not fold to {quoted(word.word)}: check its language"
            )


def _usable_spangrams(spangrams: Sequence[Word], vocabulary: Vocabulary, options: Options) -> list[Word]:
    usable, refusals = [], []
    for spangram in spangrams:
        try:
            _require_usable(spangram, vocabulary, options)
            usable.append(spangram)
        except InputError as refusal:
            refusals.append(refusal)
    if not usable:
        raise (
            refusals[0] if refusals else InputError("strands needs a spangram: give it first, then the words")
        )
    return usable


def _require_usable(word: Word, vocabulary: Vocabulary, options: Options) -> None:
    spangram = word.word
    require_span(spangram, options.rows, options.columns)
    if why := why_blocked(word, vocabulary):
        raise InputError(f"the spangram {quoted(spangram)} {why}: replace it")
    if len(spangram) + SHORTEST_WORD > options.rows * options.columns:
        raise InputError(
            f"the spangram {quoted(spangram)} has {len(spangram)} letters, which leaves no room for a word "
            f"on the {options.rows}×{options.columns} board: shorten it"
        )

"""Walk every route of a day as a player could, and name each rule that it breaks."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzles.errors import quoted
from puzzles.games.lexagons.model import (
    MODES,
    TOP_POINTS,
    Level,
    Mode,
    Offer,
    Puzzle,
    ScoredWord,
    level_name,
    trick_share,
)
from puzzles.games.lexagons.reading import Lines, reader_of
from puzzles.games.protocol import BANNED, Fault
from puzzles.games.standards import Outdated, Shortfall, not_overruled
from puzzles.games.tables import kept_tables
from puzzles.words.themes import Theme
from puzzles.words.trie import BLANK, NOWHERE
from puzzles.words.vocabulary import Vocabulary

GENTLE_LEVELS = 5
"""In any mode, this many levels can be won with a featured word."""
FIRST_REGULAR_LENGTH = 6
RARITY_TOLERANCE = 0.001


def check(puzzle: Puzzle, vocabulary: Vocabulary, theme: Theme | None = None) -> list[Fault]:
    faults, asked = [], {}
    levels = [(mode, number, level, level.offers()) for mode, number, level in puzzle.levels()]
    doubtful = _doubtful_tricks([offers for *_, offers in levels], vocabulary)
    for mode, number, level, offers in levels:
        gentle = mode == "chilled" or number <= GENTLE_LEVELS
        asked[mode, number] = level.min_length, trick_share(offers)
        for fault in _level_faults(level, offers, doubtful, vocabulary, gentle, mode == "fiendish"):
            where = level_name(mode, number) if isinstance(fault, Shortfall) else f"{mode} {number}:"
            faults.append(fault._replace(detail=f"{where} {fault.detail}"))
    return not_overruled([*_repeated_starts(puzzle), *_ramp_faults(asked), *faults], puzzle.overruled)


def check_level(level: Level, vocabulary: Vocabulary, *, gentle: bool, fiendish: bool) -> list[Fault]:
    """A gentle level needs a featured word, and only a fiendish one may give 10 points for an obscure one."""
    offers = level.offers()
    return _level_faults(level, offers, _doubtful_tricks([offers], vocabulary), vocabulary, gentle, fiendish)


def _level_faults(
    level: Level,
    offers: dict[str, Offer],
    doubtful: set[str],
    vocabulary: Vocabulary,
    gentle: bool,
    fiendish: bool,
) -> list[Fault]:
    alphabet, wins, find = vocabulary.alphabet, level.wins, reader_of(vocabulary).lexicon.find
    texts = (level.start, *level.choices, *chain.from_iterable(level.choices.values()), *wins)
    if not (all(texts) and alphabet.spells("".join(texts))):
        text = next(text for text in texts if not alphabet.spells(text))
        return [Fault("letters", f"{quoted(text)} is not in the alphabet {alphabet.letters}")]
    indices = dict(zip(wins, map(find, wins), strict=True))
    listed = [index for index in indices.values() if index != NOWHERE]
    faults = [*_route_faults(level, offers, wins, vocabulary), *_offer_faults(offers, doubtful, vocabulary)]
    faults += _word_faults(level, indices, vocabulary)
    if len(wins) < max(len(level.words), 1):
        faults.append(Fault("words", "a level needs words, each listed once"))
    elif len(level.words) == 1:
        faults.append(Shortfall("words", "has only one word."))
    if gentle and not any(map(vocabulary.featured.item, listed)):
        faults.append(Shortfall("featured", "cannot be won with a well-known word."))
    if wins and len(listed) == len(wins):
        faults += _score_faults(dict(zip(listed, wins.values(), strict=True)), vocabulary, fiendish)
    return faults


def _repeated_starts(puzzle: Puzzle) -> Iterator[Fault]:
    for start, count in Counter(level.start for _, _, level in puzzle.levels()).items():
        if count > 1:
            yield Fault("start", f"{quoted(start)} starts {count} levels")


def _ramp_faults(asked: dict[tuple[Mode, int], tuple[int, Fraction]]) -> Iterator[Fault]:
    """From each level's `min_length` and share of tricks."""
    if asked["regular", 1][0] != FIRST_REGULAR_LENGTH:
        yield Fault("ramp", f"regular 1 must ask for {FIRST_REGULAR_LENGTH} letters")
    easier_mode = {harder: easier for easier, harder in pairwise(MODES)}
    for (mode, number), (length, share) in asked.items():
        earlier = [(mode, number - 1)] if number > 1 else []
        earlier += [(easier_mode[mode], number)] if mode in easier_mode else []
        for before in earlier:
            if length < asked[before][0] or share < asked[before][1]:
                lack = "shorter words" if length < asked[before][0] else "a smaller share of tricks"
                name, other = level_name(mode, number), level_name(*before).lower()
                yield Shortfall("ramp", f"{name} has {lack} than {other}, so it may be easier.")


def _route_faults(
    level: Level, offers: dict[str, Offer], wins: dict[str, ScoredWord], vocabulary: Vocabulary
) -> Iterator[Fault]:
    if level.start not in offers:
        yield Fault("dead-end", f"nothing is offered after {level.start}")
    reached, min_length = {level.start}, level.min_length
    for letters, offer in offers.items():
        if letters in reached:
            for chunk in offer.true:
                reached.add(letters + chunk)
        if not offer.true:
            yield Fault("dead-end", f"only tricks are offered after {letters}")
        if letters in wins or (len(letters) >= min_length and vocabulary.accepts(letters)):
            yield (Fault if letters in wins else Outdated)("overrun", f"{letters} wins, yet more is offered")
    for letters in (*offers, *wins):
        if letters not in reached:
            yield Fault("unreachable", f"no route leads to {letters}")


def _offer_faults(offers: dict[str, Offer], doubtful: set[str], vocabulary: Vocabulary) -> Iterator[Fault]:
    blocked = vocabulary.blocklist.blocked
    for letters, (true, tricks) in offers.items():
        if len({*true, *tricks}) < len(true) + len(tricks):
            yield Fault("offer", f"a chunk is offered twice after {letters}")
        if letters in blocked or not blocked.isdisjoint(true):
            yield Fault(BANNED, f"{min(blocked.intersection((letters, *true)))} is shown, and is blocked")
        for chunk in tricks:
            if true and len(chunk) != len(true[0]) and len(chunk) not in map(len, true):
                yield Fault("length", f"the trick {letters}+{chunk} is as long as no true choice beside it")
            if doubtful and letters + chunk in doubtful:
                yield from _trick_faults(letters, chunk, vocabulary)


def _doubtful_tricks(levels: list[dict[str, Offer]], vocabulary: Vocabulary) -> set[str]:
    """All those in which `_trick_faults` could find one, picked out in bulk."""
    alphabet, lexicon = vocabulary.alphabet, vocabulary.lexicon
    tricks = [so_far + chunk for offers in levels for so_far, o in offers.items() for chunk in o.tricks]
    if not alphabet.spells("".join(tricks)):
        return set(tricks)
    lines = Lines(tricks, alphabet)
    numbers = lines.holding(vocabulary.blocked_trie) + lines.starting(lexicon.trie)
    numbers += lines.starting(lexicon.corpus) + lines.at(_strange_triples(lines, vocabulary))
    return set(map(tricks.__getitem__, numbers))


def _trick_faults(letters: str, chunk: str, vocabulary: Vocabulary) -> Iterator[Fault]:
    reader, trick = reader_of(vocabulary), letters + chunk
    # A blocked word may lie inside an innocent one, but a trick is not a word.
    if spelled := reader.blocked.inside(letters) or reader.blocked.inside(trick):
        yield Fault(BANNED, f"the trick {letters}+{chunk} spells {min(spelled)}")
    elif reader.corpus.walk(trick) != NOWHERE or (
        reader.lexicon.walk(trick) != NOWHERE
        and vocabulary.accepted[vocabulary.lexicon.starting(trick)].any()
    ):
        yield Outdated("trick", f"the trick {letters}+{chunk} starts a word")
    elif len(_strange_triples(Lines([letters[-2:] + chunk], vocabulary.alphabet), vocabulary)):
        yield Outdated(
            "believable", f"the trick {letters}+{chunk} has three letters in a row that no word has"
        )


def _strange_triples(lines: Lines, vocabulary: Vocabulary) -> NDArray[np.intp]:
    """Where a run of three letters begins that is in no word that is featured or occurs in the corpus."""
    return np.flatnonzero(_triples(vocabulary).strange[lines.codes[:-2], lines.codes[1:-1], lines.codes[2:]])


class _Triples(NamedTuple):
    strange: NDArray[np.bool_]
    """By three codes. None with a BLANK is."""


@lru_cache(maxsize=16)
def _triples(vocabulary: Vocabulary) -> _Triples:
    return kept_tables(_Triples, _find_triples, vocabulary)


def _find_triples(vocabulary: Vocabulary) -> _Triples:
    words, size = vocabulary.lexicon.codes, len(vocabulary.alphabet.letters)
    begins = np.repeat(vocabulary.featured | (vocabulary.lexicon.centizipf > 0), np.diff(words.offsets))
    begins[words.offsets[1:] - 1] = begins[words.offsets[1:] - 2] = False
    places = np.flatnonzero(begins)
    strange = np.zeros((BLANK + 1,) * 3, np.bool_)
    strange[:size, :size, :size] = True
    strange[words.data[places], words.data[places + 1], words.data[places + 2]] = False
    return _Triples(strange)


def _word_faults(level: Level, indices: dict[str, int], vocabulary: Vocabulary) -> Iterator[Fault]:
    for entry in level.words:
        word = entry.word
        if word in vocabulary.blocklist.blocked:
            yield Fault(BANNED, f"{word} is blocked")
        elif indices[word] == NOWHERE or not vocabulary.accepted[indices[word]]:
            yield Outdated("word", f"{word} is not an accepted word")
        elif abs(entry.rarity - (rarity := vocabulary.lexicon.rarity(indices[word]))) > RARITY_TOLERANCE:
            yield Outdated("rarity", f"{word} has rarity {rarity}, not {entry.rarity}")
        if len(word) < level.min_length:
            yield Fault("short", f"{word} has fewer than {level.min_length} letters")
        if vocabulary.alphabet.try_fold(entry.display) != word:
            yield Fault("display", f"{quoted(entry.display)} does not spell {word}")


def _score_faults(entries: dict[int, ScoredWord], vocabulary: Vocabulary, fiendish: bool) -> Iterator[Fault]:
    """The entries are by their index in the lexicon."""
    lexicon, featured = vocabulary.lexicon, vocabulary.featured
    index, *commoner = sorted(entries, key=lexicon.rank.item, reverse=True)
    rarest, points = entries[index], [entries[other].points for other in commoner]
    if rarest.points != TOP_POINTS or TOP_POINTS in points or points != sorted(points, reverse=True):
        kind = Outdated if [rarest.points, *points].count(TOP_POINTS) == 1 else Fault
        yield kind("points", f"{rarest.word} alone must score {TOP_POINTS}, and commoner words ever less")
    if not (
        fiendish or lexicon.centizipf.item(index) > 0 or featured[index] or featured[lexicon.lemma[index]]
    ):
        yield Outdated("obscure", f"{rarest.word} is neither in the corpus nor a form of a featured word")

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
from puzzles.games.lexagons.reading import reader_of
from puzzles.games.protocol import BANNED, Fault
from puzzles.games.standards import Outdated, Shortfall, not_overruled
from puzzles.games.tables import kept_tables
from puzzles.words.themes import Theme
from puzzles.words.trie import NOWHERE
from puzzles.words.vocabulary import Vocabulary

GENTLE_LEVELS = 5
"""In any mode, this many levels can be won with a featured word."""
FIRST_REGULAR_LENGTH = 6
RARITY_TOLERANCE = 0.001


def check(puzzle: Puzzle, vocabulary: Vocabulary, theme: Theme | None = None) -> list[Fault]:
    faults, asked = [], {}
    for mode, number, level in puzzle.levels():
        offers, gentle = level.offers(), mode == "chilled" or number <= GENTLE_LEVELS
        asked[mode, number] = level.min_length, trick_share(offers)
        for fault in _level_faults(level, offers, vocabulary, gentle, mode == "fiendish"):
            where = level_name(mode, number) if isinstance(fault, Shortfall) else f"{mode} {number}:"
            faults.append(fault._replace(detail=f"{where} {fault.detail}"))
    return not_overruled([*_repeated_starts(puzzle), *_ramp_faults(asked), *faults], puzzle.overruled)


def check_level(level: Level, vocabulary: Vocabulary, *, gentle: bool, fiendish: bool) -> list[Fault]:
    """A gentle level needs a featured word, and only a fiendish one may give 10 points for an obscure one."""
    return _level_faults(level, level.offers(), vocabulary, gentle, fiendish)


def _level_faults(
    level: Level, offers: dict[str, Offer], vocabulary: Vocabulary, gentle: bool, fiendish: bool
) -> list[Fault]:
    alphabet, wins, find = vocabulary.alphabet, level.wins, reader_of(vocabulary).lexicon.find
    texts = (level.start, *level.choices, *chain.from_iterable(level.choices.values()), *wins)
    if not (all(texts) and alphabet.spells("".join(texts))):
        text = next(text for text in texts if not alphabet.spells(text))
        return [Fault("letters", f"{quoted(text)} is not in the alphabet {alphabet.letters}")]
    indices = dict(zip(wins, map(find, wins), strict=True))
    listed = [index for index in indices.values() if index != NOWHERE]
    faults = [*_route_faults(level, offers, wins, vocabulary), *_offer_faults(offers, vocabulary)]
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
    reached = {level.start}
    for letters, offer in offers.items():
        if letters in reached:
            reached.update(map(letters.__add__, offer.true))
        if not offer.true:
            yield Fault("dead-end", f"only tricks are offered after {letters}")
        if letters in wins or (len(letters) >= level.min_length and vocabulary.accepts(letters)):
            yield (Fault if letters in wins else Outdated)("overrun", f"{letters} wins, yet more is offered")
    for letters in (*offers, *wins):
        if letters not in reached:
            yield Fault("unreachable", f"no route leads to {letters}")


def _offer_faults(offers: dict[str, Offer], vocabulary: Vocabulary) -> Iterator[Fault]:
    reader, blocked, triples = reader_of(vocabulary), vocabulary.blocklist.blocked, _known_triples(vocabulary)
    for letters, (true, tricks) in offers.items():
        if len({*true, *tricks}) < len(true) + len(tricks):
            yield Fault("offer", f"a chunk is offered twice after {letters}")
        if letters in blocked or not blocked.isdisjoint(true):
            yield Fault(BANNED, f"{min(blocked.intersection((letters, *true)))} is shown, and is blocked")
        true_lengths, here = set(map(len, true)), len(letters)
        listed, heard = reader.lexicon.walk(letters), reader.corpus.walk(letters)
        # A blocked word may lie inside an innocent one, but a trick is not a word.
        spelled_so_far = reader.blocked_inside(letters)
        for chunk in tricks:
            trick = letters + chunk
            if true_lengths and len(chunk) not in true_lengths:
                yield Fault("length", f"the trick {letters}+{chunk} is as long as no true choice beside it")
            if spelled := spelled_so_far or reader.blocked_inside(trick, here):
                yield Fault(BANNED, f"the trick {letters}+{chunk} spells {min(spelled)}")
            elif (heard != NOWHERE and reader.corpus.walk(chunk, heard) != NOWHERE) or (
                listed != NOWHERE
                and reader.lexicon.walk(chunk, listed) != NOWHERE
                and vocabulary.accepted[vocabulary.lexicon.starting(trick)].any()
            ):
                yield Outdated("trick", f"the trick {letters}+{chunk} starts a word")
            else:
                for end in range(here + 1 if here > 2 else 3, len(trick) + 1):
                    if trick[end - 3 : end] not in triples:
                        lack = "has three letters in a row that no word has"
                        yield Outdated("believable", f"the trick {letters}+{chunk} {lack}")
                        break


class _Triples(NamedTuple):
    codes: NDArray[np.uint8]


@lru_cache(maxsize=16)
def _known_triples(vocabulary: Vocabulary) -> frozenset[str]:
    """Each run of three letters in a word that is featured or occurs in the corpus."""
    text = vocabulary.alphabet.decode(kept_tables(_Triples, _find_triples, vocabulary).codes.tobytes())
    return frozenset(text[first : first + 3] for first in range(0, len(text), 3))


def _find_triples(vocabulary: Vocabulary) -> _Triples:
    words, size = vocabulary.lexicon.codes, len(vocabulary.alphabet.letters)
    begins = np.repeat(vocabulary.featured | (vocabulary.lexicon.centizipf > 0), np.diff(words.offsets))
    begins[words.offsets[1:] - 1] = begins[words.offsets[1:] - 2] = False
    places = np.flatnonzero(begins)
    triples = np.zeros((size, size, size), np.bool_)
    triples[words.data[places], words.data[places + 1], words.data[places + 2]] = True
    return _Triples(np.argwhere(triples).astype(np.uint8))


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

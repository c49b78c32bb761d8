"""Walk every route of a day as a player could, and name each rule that it breaks."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

import numpy as np

from puzzles.errors import quoted
from puzzles.games.lexagons.model import (
    MODES,
    TOP_POINTS,
    Level,
    Offer,
    Puzzle,
    ScoredWord,
    level_name,
    pieces,
)
from puzzles.games.protocol import BANNED, Fault
from puzzles.games.standards import Outdated, Shortfall, not_overruled
from puzzles.words.themes import Theme
from puzzles.words.trie import NOWHERE
from puzzles.words.vocabulary import Vocabulary

GENTLE_LEVELS = 5
"""In any mode, this many levels can be won with a featured word."""
FIRST_REGULAR_LENGTH = 6
RARITY_TOLERANCE = 0.001


def check(puzzle: Puzzle, vocabulary: Vocabulary, theme: Theme | None = None) -> list[Fault]:
    faults = [*_repeated_starts(puzzle), *_ramp_faults(puzzle)]
    for mode, number, level in puzzle.levels():
        gentle = mode == "chilled" or number <= GENTLE_LEVELS
        found = check_level(level, vocabulary, gentle=gentle, fiendish=mode == "fiendish")
        for fault in found:
            where = level_name(mode, number) if isinstance(fault, Shortfall) else f"{mode} {number}:"
            faults.append(fault._replace(detail=f"{where} {fault.detail}"))
    return not_overruled(faults, puzzle.overruled)


def check_level(level: Level, vocabulary: Vocabulary, *, gentle: bool, fiendish: bool) -> list[Fault]:
    """A gentle level needs a featured word, and only a fiendish one may give 10 points for an obscure one."""
    chunks = (chunk for offer in level.choices.values() for chunk in offer)
    for text in (level.start, *level.choices, *chunks, *level.wins):
        if not vocabulary.alphabet.spells(text):
            return [Fault("letters", f"{quoted(text)} is not in the alphabet {vocabulary.alphabet.letters}")]
    offers = level.offers()
    faults = list(_route_faults(level, offers, vocabulary))
    for letters, offer in offers.items():
        faults += _offer_faults(letters, offer, vocabulary)
    for entry in level.words:
        faults += _word_faults(entry, level.min_length, vocabulary)
    if len(level.wins) < max(len(level.words), 1):
        faults.append(Fault("words", "a level needs words, each listed once"))
    elif len(level.words) == 1:
        faults.append(Shortfall("words", "has only one word."))
    if gentle and not any(map(vocabulary.features, level.wins)):
        faults.append(Shortfall("featured", "cannot be won with a well-known word."))
    if level.words and all(word in vocabulary.lexicon for word in level.wins):
        faults += _score_faults(level, vocabulary, fiendish)
    return faults


def _repeated_starts(puzzle: Puzzle) -> Iterator[Fault]:
    for start, count in Counter(level.start for _, _, level in puzzle.levels()).items():
        if count > 1:
            yield Fault("start", f"{quoted(start)} starts {count} levels")


def _ramp_faults(puzzle: Puzzle) -> Iterator[Fault]:
    if puzzle.modes["regular"][0].min_length != FIRST_REGULAR_LENGTH:
        yield Fault("ramp", f"regular 1 must ask for {FIRST_REGULAR_LENGTH} letters")
    asked = {
        (mode, number): (level.min_length, level.trick_share()) for mode, number, level in puzzle.levels()
    }
    easier_mode = {harder: easier for easier, harder in pairwise(MODES)}
    for (mode, number), (length, share) in asked.items():
        earlier = [(mode, number - 1)] if number > 1 else []
        earlier += [(easier_mode[mode], number)] if mode in easier_mode else []
        for before in earlier:
            if length < asked[before][0] or share < asked[before][1]:
                lack = "shorter words" if length < asked[before][0] else "a smaller share of tricks"
                name, other = level_name(mode, number), level_name(*before).lower()
                yield Shortfall("ramp", f"{name} has {lack} than {other}, so it may be easier.")


def _route_faults(level: Level, offers: dict[str, Offer], vocabulary: Vocabulary) -> Iterator[Fault]:
    if level.start not in offers:
        yield Fault("dead-end", f"nothing is offered after {level.start}")
    reached, wins = {level.start}, level.wins
    for letters, offer in offers.items():
        if letters in reached:
            reached.update(letters + chunk for chunk in offer.true)
        if not offer.true:
            yield Fault("dead-end", f"only tricks are offered after {letters}")
        if letters in wins or (len(letters) >= level.min_length and vocabulary.accepts(letters)):
            yield (Fault if letters in wins else Outdated)("overrun", f"{letters} wins, yet more is offered")
    for letters in (*offers, *wins):
        if letters not in reached:
            yield Fault("unreachable", f"no route leads to {letters}")


def _offer_faults(letters: str, offer: Offer, vocabulary: Vocabulary) -> Iterator[Fault]:
    chunks, blocked = offer.true + offer.tricks, vocabulary.blocklist.blocked
    if len(set(chunks)) < len(chunks):
        yield Fault("offer", f"a chunk is offered twice after {letters}")
    if shown := blocked.intersection((letters, *offer.true)):
        yield Fault(BANNED, f"{min(shown)} is shown, and is blocked")
    true_lengths = set(map(len, offer.true))
    # A blocked word may lie inside an innocent one, but a trick is not a word.
    spelled_so_far = blocked.intersection(pieces(letters, 0))
    for chunk in offer.tricks:
        if true_lengths and len(chunk) not in true_lengths:
            yield Fault("length", f"the trick {letters}+{chunk} is as long as no true choice beside it")
        if spelled := spelled_so_far or blocked.intersection(pieces(letters + chunk, len(letters))):
            yield Fault(BANNED, f"the trick {letters}+{chunk} spells {min(spelled)}")
        else:
            yield from _trick_faults(letters, chunk, vocabulary)


def _trick_faults(letters: str, chunk: str, vocabulary: Vocabulary) -> Iterator[Fault]:
    lexicon, trick = vocabulary.lexicon, letters + chunk
    codes, triples = lexicon.alphabet.encode(trick), _known_triples(vocabulary)
    if lexicon.corpus.walk(codes) != NOWHERE or (
        lexicon.trie.walk(codes) != NOWHERE and vocabulary.accepted[lexicon.starting(trick)].any()
    ):
        yield Outdated("trick", f"the trick {letters}+{chunk} starts a word")
    elif any(codes[end - 3 : end] not in triples for end in range(max(len(letters), 2) + 1, len(codes) + 1)):
        yield Outdated(
            "believable", f"the trick {letters}+{chunk} has three letters in a row that no word has"
        )


@lru_cache(maxsize=8)
def _known_triples(vocabulary: Vocabulary) -> frozenset[bytes]:
    """The codes of each run of three letters in a word that is featured or occurs in the corpus."""
    words, size = vocabulary.lexicon.codes, len(vocabulary.alphabet.letters)
    begins = np.repeat(vocabulary.featured | (vocabulary.lexicon.centizipf > 0), np.diff(words.offsets))
    begins[words.offsets[1:] - 1] = begins[words.offsets[1:] - 2] = False
    places = np.flatnonzero(begins)
    triples = np.zeros((size, size, size), np.bool_)
    triples[words.data[places], words.data[places + 1], words.data[places + 2]] = True
    return frozenset(map(bytes, np.argwhere(triples).tolist()))


def _word_faults(entry: ScoredWord, min_length: int, vocabulary: Vocabulary) -> Iterator[Fault]:
    index = vocabulary.lexicon.find(entry.word)
    if entry.word in vocabulary.blocklist:
        yield Fault(BANNED, f"{entry.word} is blocked")
    elif index == NOWHERE or not vocabulary.accepted[index]:
        yield Outdated("word", f"{entry.word} is not an accepted word")
    elif abs(entry.rarity - vocabulary.lexicon.rarity(index)) > RARITY_TOLERANCE:
        yield Outdated(
            "rarity", f"{entry.word} has rarity {vocabulary.lexicon.rarity(index)}, not {entry.rarity}"
        )
    if len(entry.word) < min_length:
        yield Fault("short", f"{entry.word} has fewer than {min_length} letters")
    if vocabulary.alphabet.try_fold(entry.display) != entry.word:
        yield Fault("display", f"{quoted(entry.display)} does not spell {entry.word}")


def _score_faults(level: Level, vocabulary: Vocabulary, fiendish: bool) -> Iterator[Fault]:
    lexicon = vocabulary.lexicon
    rarest, *commoner = sorted(level.wins.values(), key=lambda e: -lexicon.rank.item(lexicon.find(e.word)))
    points = [entry.points for entry in commoner]
    if rarest.points != TOP_POINTS or TOP_POINTS in points or points != sorted(points, reverse=True):
        kind = Outdated if [rarest.points, *points].count(TOP_POINTS) == 1 else Fault
        yield kind("points", f"{rarest.word} alone must score {TOP_POINTS}, and commoner words ever less")
    index = lexicon.find(rarest.word)
    known = lexicon.centizipf[index] > 0 or vocabulary.featured[[index, lexicon.lemma[index]]].any()
    if not known and not fiendish:
        yield Outdated("obscure", f"{rarest.word} is neither in the corpus nor a form of a featured word")

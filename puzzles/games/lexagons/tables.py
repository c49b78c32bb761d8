"""What the generator needs to know of every word, worked out in bulk once for a vocabulary."""

import unicodedata
from collections.abc import Iterable
from functools import reduce
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from puzzles.games.lexagons.model import LONGEST_CHUNK
from puzzles.games.lexagons.ramp import LEAST_CENTIZIPFS, START_LENGTH
from puzzles.games.rng import MIX_1, MIX_2
from puzzles.words.alphabet import Alphabet
from puzzles.words.trie import BLANK, Trie, build_trie
from puzzles.words.vocabulary import FEATURED_CENTIZIPF, Vocabulary

T = TypeVar("T")

WIDTH = 16
"""Four picks reach 15 letters at most, so a word has 16 lengths, from none of its letters to all."""
CODES = BLANK + 1
LONG_BLOCKED = 7
FEWEST_RIVALS = 8


class Facts(NamedTuple, Generic[T]):
    """Each is WIDTH sets of goals. In the first six, set n is about a goal's first n letters."""

    vowel: T
    """A vowel comes next."""
    within: T
    """They are all that it has."""
    decent: T
    """They do not start a banned word."""
    unfinished: T
    """They are no word of the lexicon."""
    last: T
    """It is the last goal to start with them."""
    not_last: T
    commoner: T
    """Set n has the commonest n sixteenths of the start's goals."""
    lots: T
    """Set n has about half of the goals, by bit n of a hash of their letters."""
    kinds: T
    """Featured goals, dictionary forms and children's words. Then those whose last one, two and three letters
    are a chunk with rivals, and those allowed at each LEAST_CENTIZIPFS."""


class Tables(NamedTuple):
    """The goals are the words that a level may lead to, in the lexicon's order."""

    goal_text: NDArray[np.uint8]
    """In UTF-8, each padded to WIDTH."""
    places: NDArray[np.int32]
    """By goal: its index in the lexicon."""
    sixteenths: NDArray[np.uint8]
    """By goal: the last of `Facts.commoner` that lacks it."""
    risky: NDArray[np.uint16]
    """By goal: bit n is set if three or more letters that end at the nth start a shunned word."""
    facts: NDArray[np.uint8]
    """A column for each set of `Facts`, and a row for each eight goals of a start."""
    firsts: NDArray[np.int32]
    """By start, and once more for the end: its first goal, and its first row of `facts`."""
    family_starts: NDArray[np.int32]
    """A family is the featured goals of one start and one lemma."""
    family_lengths: NDArray[np.uint16]


def vowels_of(alphabet: Alphabet) -> frozenset[str]:
    return frozenset(c for c in alphabet.letters if unicodedata.normalize("NFD", c)[0] in "AEIOUY")


def vowel_codes(alphabet: Alphabet) -> NDArray[np.bool_]:
    return np.array(list(map(vowels_of(alphabet).__contains__, alphabet.letters.ljust(CODES))))


def shunned(vocabulary: Vocabulary) -> frozenset[str]:
    """What may lie inside no word and no trick.

    Without its last letter, a long word also catches the derivatives that the lists have missed.
    An editor's ban means just what it says: one on STORM must not cost the start STO.
    """
    shipped = vocabulary.blocklist.blocked - vocabulary.ruled_banned
    return vocabulary.ruled_banned | {w[:-1] if len(w) >= LONG_BLOCKED else w for w in shipped}


def banned_starts(vocabulary: Vocabulary) -> frozenset[str]:
    banned = vocabulary.blocklist.banned - vocabulary.ruled_banned
    return frozenset(word[:end] for word in banned for end in range(START_LENGTH, len(word)))


def build_tables(vocabulary: Vocabulary) -> Tables:
    lexicon, alphabet = vocabulary.lexicon, vocabulary.alphabet
    lengths = np.diff(lexicon.codes.offsets)
    printable = (vocabulary.featured | _unjudged_rare(vocabulary)) & vocabulary.accepted
    printable &= vocabulary.accepted[lexicon.lemma]
    places = np.flatnonzero(printable & (lengths > START_LENGTH) & (lengths < WIDTH))
    letters = np.full((len(places), WIDTH), BLANK, np.uint8)
    letters[np.arange(WIDTH) < lengths[places, None]] = letters_of(vocabulary, places)

    spoiled, risky = shunned_inside(vocabulary, letters)
    indecent = _words_at_start(_trie(banned_starts(vocabulary), alphabet), letters)
    fit = ~indecent[:, START_LENGTH] & ~spoiled
    places, letters, indecent, risky = places[fit], letters[fit], indecent[fit], risky[fit]

    last = np.ones(letters.shape, np.bool_)
    last[:-1, 1:] = np.logical_or.accumulate(letters[:-1, :-1] != letters[1:, :-1], axis=1)
    first_goals = np.append(0, np.flatnonzero(last[:, START_LENGTH]) + 1)
    sizes = np.diff(first_goals)
    starts = np.repeat(np.arange(len(sizes)), sizes)
    within_start = np.arange(len(places)) - first_goals[starts]
    sixteenths = np.empty(len(places), np.uint8)
    sixteenths[np.argsort(starts << 32 | lexicon.rank[places])] = WIDTH * within_start // sizes[starts]
    facts = Facts(
        vowel=vowel_codes(alphabet)[letters],
        within=letters == BLANK,
        decent=~indecent,
        unfinished=~_words_at_start(lexicon.trie, letters),
        last=last,
        not_last=~last,
        commoner=sixteenths[:, None] < np.arange(WIDTH, dtype=np.uint8),
        lots=_lots(letters),
        kinds=_kinds(vocabulary, places, letters),
    )
    first_rows = np.append(0, np.cumsum((sizes + 7) // 8))
    return Tables(
        as_text(letters, alphabet),
        places.astype(np.int32),
        sixteenths,
        np.packbits(risky, bitorder="little").view("<u2"),
        _packed(facts, 8 * first_rows[starts] + within_start, first_rows[-1]),
        np.stack([first_goals, first_rows], axis=1).astype(np.int32),
        *_families(vocabulary, places, starts, lengths[places]),
    )


def _unjudged_rare(vocabulary: Vocabulary) -> NDArray[np.bool_]:
    """The rare words of a list that goes by frequency alone. One with verdicts has turned its others down."""
    lexicon = vocabulary.lexicon
    # A frequent word that is not featured is a name in disguise, or one that an editor demoted.
    rare = lexicon.featurable & (lexicon.centizipf > 0) & (lexicon.centizipf < FEATURED_CENTIZIPF)
    return np.zeros_like(rare) if (rare & vocabulary.featured).any() else rare


def _lots(letters: NDArray[np.uint8]) -> NDArray[np.bool_]:
    first, second = letters.view("<u8").T
    mixed = first * np.uint64(MIX_1) + second
    mixed = (mixed ^ mixed >> np.uint64(31)) * np.uint64(MIX_2)
    top = (mixed >> np.uint64(64 - WIDTH)).astype("<u2")
    return np.unpackbits(top.view(np.uint8)).reshape(-1, WIDTH).view(np.bool_)


def _has_rivals(letters: NDArray[np.uint8], length: int, alphabet: Alphabet) -> NDArray[np.bool_]:
    """Whether enough endings of this length and shape follow the same two letters for one to be a trick."""
    rows, ends = np.arange(len(letters)), np.argmax(letters == BLANK, axis=1)
    tail = [letters[rows, ends - back].astype(np.int64) for back in range(length + 2, 0, -1)]
    context = (tail[0] * CODES + tail[1]) * 2 + vowel_codes(alphabet)[tail[2]]
    endings = np.unique(reduce(lambda key, code: key * CODES + code, tail[2:], context))
    rivals: NDArray[np.intp] = np.bincount(endings // CODES**length)[context]
    return rivals >= FEWEST_RIVALS


def _kinds(vocabulary: Vocabulary, places: NDArray[np.intp], letters: NDArray[np.uint8]) -> NDArray[np.bool_]:
    headwords, for_children = vocabulary.lexicon.lemma[places] == places, vocabulary.for_children[places]
    centizipf = vocabulary.lexicon.centizipf[places]
    allowed = [(centizipf >= least) | headwords & for_children for least in LEAST_CENTIZIPFS]
    rivalled = [_has_rivals(letters, n, vocabulary.alphabet) for n in range(1, LONGEST_CHUNK + 1)]
    return np.stack([vocabulary.featured[places], headwords, for_children, *rivalled, *allowed], axis=1)


def _packed(facts: Facts[NDArray[np.bool_]], bits: NDArray[np.intp], rows: int) -> NDArray[np.uint8]:
    """Each goal's facts go to its bit, counted through the rows."""
    spread = np.zeros((8 * rows, len(facts) * WIDTH), np.bool_)
    for number, fact in enumerate(facts):
        spread[bits, number * WIDTH : number * WIDTH + fact.shape[1]] = fact
    eights, packed = spread.view(np.uint64), np.zeros((rows, len(facts) * WIDTH), np.uint8)
    for bit in range(8):
        packed |= (eights[bit::8] << np.uint64(bit)).view(np.uint8)
    return packed


def _families(
    vocabulary: Vocabulary, places: NDArray[np.intp], starts: NDArray[np.intp], lengths: NDArray[np.int32]
) -> tuple[NDArray[np.int32], NDArray[np.uint16]]:
    featured = vocabulary.featured[places]
    keys = starts[featured] << 32 | vocabulary.lexicon.lemma[places[featured]]
    families, family = np.unique(keys, return_inverse=True)
    family_lengths = np.zeros(len(families), np.uint16)
    np.bitwise_or.at(family_lengths, family, (1 << lengths[featured]).astype(np.uint16))
    return (families >> 32).astype(np.int32), family_lengths


def letters_of(vocabulary: Vocabulary, places: NDArray[np.intp]) -> NDArray[np.uint8]:
    """The codes of these words, end to end."""
    data, offsets = vocabulary.lexicon.codes
    lengths = offsets[places + 1] - offsets[places]
    return data[np.repeat(offsets[places + 1] - np.cumsum(lengths), lengths) + np.arange(lengths.sum())]


def as_text(codes: NDArray[np.integer], alphabet: Alphabet) -> NDArray[np.uint8]:
    """In UTF-8, with a space for each BLANK."""
    points = np.frombuffer(alphabet.letters.ljust(CODES).encode("utf-32-le"), np.uint32)
    return np.frombuffer(str(points.take(codes.ravel()).data, "utf-32-le").encode(), np.uint8)


def shunned_inside(
    vocabulary: Vocabulary, letters: NDArray[np.uint8]
) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """Which rows hold a shunned word, and after which letters three or more of one have been read."""
    trie = _trie(shunned(vocabulary), vocabulary.alphabet)
    spoiled, risky = np.zeros(len(letters), np.bool_), np.zeros(letters.shape, np.bool_)
    for depth, (stops, ends_word) in enumerate(
        trie.walks(letters.ravel(), np.flatnonzero(letters != BLANK)), 1
    ):
        spoiled[stops[ends_word] // letters.shape[1]] = True
        risky.ravel()[stops] |= depth >= START_LENGTH
    return spoiled, risky


def _trie(words: Iterable[str], alphabet: Alphabet) -> Trie:
    return build_trie(sorted(map(alphabet.encode, filter(alphabet.spells, words))))


def _words_at_start(trie: Trie, letters: NDArray[np.uint8]) -> NDArray[np.bool_]:
    """By row and number of letters: whether they are a word."""
    whole = np.zeros(letters.shape, np.bool_)
    for stops, ends_word in trie.walks(letters.ravel(), np.arange(0, letters.size, WIDTH)):
        whole.ravel()[stops] = ends_word
    return whole

"""How hard and how good a day is, worked out over every route."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from operator import attrgetter

from puzzles.games.evidence import rarest_first
from puzzles.games.lexagons.model import LEVELS, MODES, Offer, Puzzle, trick_share
from puzzles.games.lexagons.reading import reader_of
from puzzles.games.protocol import Evidence
from puzzles.words.lexicon import Lexicon
from puzzles.words.trie import NOWHERE
from puzzles.words.vocabulary import Vocabulary

ENOUGH_FAMILIES = 6
ENOUGH_SPREAD = 200
"""In hundredths of a Zipf: one word a hundred times as frequent as another."""


def wrong_guesses(puzzle: Puzzle) -> float:
    """The tricks that a player would expect to hit in a day by guessing, and guessing again after each."""
    return _wrong_guesses((level.start, level.offers()) for _, _, level in puzzle.levels())


def level_guesses(start: str, offers: Iterable[tuple[str, Sequence[str], int]]) -> float:
    """From the letters, true chunks and number of tricks of each offer, after those that it leads to."""
    ahead: dict[str, float] = {}
    for letters, true, tricks in offers:
        guesses = tricks / (len(true) + 1)
        for chunk in true:
            guesses += ahead.get(letters + chunk, 0.0) / len(true)
        ahead[letters] = guesses
    return ahead[start]


def _wrong_guesses(levels: Iterable[tuple[str, dict[str, Offer]]]) -> float:
    total = 0.0
    for start, offers in levels:
        total += level_guesses(
            start, [(so_far, o.true, len(o.tricks)) for so_far, o in reversed(offers.items())]
        )
    return round(total, 1)


def tree_judge(lexicon: Lexicon) -> Callable[[Sequence[int], Sequence[int]], float]:
    lemma, centizipf = lexicon.lemma.data, lexicon.centizipf.data

    def quality(branches: Sequence[int], words: Sequence[int]) -> float:
        """From 0 to 1, given the number of true chunks in each offer and the indices of the words."""
        lemmas, headwords = set(), 0
        rarest = commonest = centizipf[words[0]]
        for word in words:
            lemmas.add(own := lemma[word])
            headwords += own == word
            if (frequency := centizipf[word]) < rarest:
                rarest = frequency
            elif frequency > commonest:
                commonest = frequency
        families = len(lemmas) / ENOUGH_FAMILIES if len(lemmas) < ENOUGH_FAMILIES else 1.0
        forks = (len(branches) - branches.count(1) - branches.count(0)) / len(branches)
        spread = (commonest - rarest) / ENOUGH_SPREAD if commonest - rarest < ENOUGH_SPREAD else 1.0
        return (3 * families + 3 * forks + 2 * spread + 2 * (headwords / len(words))) / 10

    return quality


def assess(puzzle: Puzzle, vocabulary: Vocabulary) -> Evidence:
    lexicon, find = vocabulary.lexicon, reader_of(vocabulary).lexicon.find
    featured, lemma, quality = vocabulary.featured.data, lexicon.lemma.data, tree_judge(lexicon)
    levels, routes, thousandths, warnings = [], [], 0, []
    shares = dict.fromkeys(MODES, Fraction(0))
    for mode, number, level in puzzle.levels():
        offers, words = level.offers(), list(map(find, level.wins))
        levels.append(level)
        routes.append((level.start, offers))
        shares[mode] += trick_share(offers)
        if listed := [word for word in words if word != NOWHERE]:
            thousandths += round(1000 * quality([len(true) for true, _ in offers.values()], listed))
        if not any(map(featured.__getitem__, listed)):
            warnings.append(f"Level {number} of {mode} cannot be won with a well-known word.")
        if len(words) == len(listed) > 1 and len(set(map(lemma.__getitem__, listed))) == 1:
            warnings.append(f"Level {number} of {mode} has only forms of one word.")
    return Evidence(
        measure=_wrong_guesses(routes),
        quality=round(thousandths / len(levels)) / 1000,
        measurements={
            "Words": sum(len(level.words) for level in levels),
            "Offers": sum(len(level.choices) for level in levels),
            **{f"Tricks in {mode} (%)": round(100 * share / LEVELS) for mode, share in shares.items()},
        },
        required=rarest_first((min(level.words, key=attrgetter("points")) for level in levels), vocabulary),
        warnings=tuple(warnings),
    )

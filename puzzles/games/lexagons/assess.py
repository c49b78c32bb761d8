"""How hard and how good a day is, worked out over every route."""

from collections.abc import Iterator, Sequence

from puzzles.games.evidence import rarest_first
from puzzles.games.lexagons.model import LEVELS, MODES, Level, Puzzle
from puzzles.games.protocol import Evidence
from puzzles.words.lexicon import Lexicon
from puzzles.words.vocabulary import Vocabulary

ENOUGH_FAMILIES = 6
ENOUGH_SPREAD = 200
"""In hundredths of a Zipf: one word a hundred times as frequent as another."""


def wrong_guesses(puzzle: Puzzle) -> float:
    """The tricks that a player would expect to hit in a day by guessing, and guessing again after each."""
    total = 0.0
    for _, _, level in puzzle.levels():
        ahead: dict[str, float] = {}
        for letters, (true, tricks) in reversed(level.offers().items()):
            ahead[letters] = len(tricks) / (len(true) + 1)
            for chunk in true:
                ahead[letters] += ahead.get(letters + chunk, 0.0) / len(true)
        total += ahead[level.start]
    return round(total, 1)


def tree_quality(branches: Sequence[int], words: Sequence[int], lexicon: Lexicon) -> float:
    """From 0 to 1, given the number of true chunks in each offer and the indices of the words."""
    lemmas = [lexicon.lemma.item(word) for word in words]
    frequencies = [lexicon.centizipf.item(word) for word in words]
    families = min(len(set(lemmas)), ENOUGH_FAMILIES) / ENOUGH_FAMILIES
    forks = sum(count > 1 for count in branches) / len(branches)
    spread = min(max(frequencies) - min(frequencies), ENOUGH_SPREAD) / ENOUGH_SPREAD
    headwords = sum(lemma == word for lemma, word in zip(lemmas, words, strict=True)) / len(words)
    return float(3 * families + 3 * forks + 2 * spread + 2 * headwords) / 10


def assess(puzzle: Puzzle, vocabulary: Vocabulary) -> Evidence:
    levels = [level for _, _, level in puzzle.levels()]
    shares = {mode: sum(level.trick_share() for level in puzzle.modes[mode]) / LEVELS for mode in MODES}
    thousandths = [round(1000 * _quality(level, vocabulary.lexicon)) for level in levels]
    return Evidence(
        measure=wrong_guesses(puzzle),
        quality=round(sum(thousandths) / len(levels)) / 1000,
        measurements={
            "Words": sum(len(level.words) for level in levels),
            "Offers": sum(len(level.choices) for level in levels),
            **{f"Tricks in {mode} (%)": round(100 * share) for mode, share in shares.items()},
        },
        required=rarest_first((min(level.words, key=lambda e: e.points) for level in levels), vocabulary),
        warnings=tuple(_warnings(puzzle, vocabulary)),
    )


def _quality(level: Level, lexicon: Lexicon) -> float:
    branches = [len(offer.true) for offer in level.offers().values()]
    listed = [lexicon.find(word) for word in level.wins if word in lexicon]
    return tree_quality(branches, listed, lexicon) if listed else 0


def _warnings(puzzle: Puzzle, vocabulary: Vocabulary) -> Iterator[str]:
    for mode, number, level in puzzle.levels():
        if not any(map(vocabulary.features, level.wins)):
            yield f"Level {number} of {mode} cannot be won with a well-known word."
        if len(level.wins) > 1 and len(set(map(vocabulary.lemma, level.wins))) == 1:
            yield f"Level {number} of {mode} has only forms of one word."

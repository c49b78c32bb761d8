"""What an editor is told about a ladder."""

from collections.abc import Sequence

from daily_ladder.model import Ladder
from puzzles.games.evidence import rarest_first
from puzzles.games.protocol import Evidence
from puzzles.words.vocabulary import Vocabulary

EVERYDAY = 450
"""A frequency, in hundredths of a Zipf, above which a word is no better known."""


def quality(words: Sequence[str], vocabulary: Vocabulary) -> float:
    """A good ladder has no obscure rung, and its ends look nothing alike."""
    lexicon = vocabulary.lexicon
    rarest = min(int(lexicon.centizipf[lexicon.find(word)]) for word in words)
    return min(rarest, EVERYDAY) / EVERYDAY * _changed(words) / len(words[0])


def assess(puzzle: Ladder, vocabulary: Vocabulary) -> Evidence:
    words = [rung.word for rung in puzzle.rungs]
    same_lemma = vocabulary.lemma(words[0]) == vocabulary.lemma(words[-1])
    return Evidence(
        measure=puzzle.par,
        quality=quality(words, vocabulary),
        measurements={"Steps": puzzle.par, "Detours": puzzle.par - _changed(words)},
        required=rarest_first(puzzle.rungs, vocabulary),
        warnings=("The start and the goal are forms of one word.",) if same_lemma else (),
    )


def _changed(words: Sequence[str]) -> int:
    return sum(first != last for first, last in zip(words[0], words[-1], strict=True))

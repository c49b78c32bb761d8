"""Difficulty bands, the quality score, and the evidence for editors."""

from collections import Counter
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from puzzles.games.boggle.model import Options, Puzzle
from puzzles.games.boggle.rules import LONG_WORD
from puzzles.games.evidence import rarest_first
from puzzles.games.protocol import Band, Difficulty, Evidence
from puzzles.games.tracing import MOST_STEPS, spelled, trace_all
from puzzles.words.lexicon import Lexicon
from puzzles.words.trie import NOWHERE
from puzzles.words.vocabulary import FEATURED_CENTIZIPF, Vocabulary

BANDS: dict[Difficulty, tuple[int, int]] = {"easy": (30, 45), "medium": (55, 75), "hard": (85, 110)}
"""Required words on a 4×4 board, from three letters up."""

PERFECT = 10_000
FAMILIARITY, LENGTH, LEMMAS, TILES = 3500, 3500, 2000, 1000
"""The parts of a PERFECT score. They are whole numbers, so that every platform picks the same board."""
FAMILIAR_CENTIZIPF = 450
EXTRA_LETTERS = 3
VARIED_TILES = 20

UNFAMILIAR_CENTIZIPF = 330


def band(difficulty: Difficulty, options: Options) -> Band:
    """Words grow with the pairs of touching cells. Leaving out those of three letters loses about a third."""
    scale = _touching_pairs(options.rows, options.columns) * 2 ** (options.min_length - 3)
    usual = _touching_pairs(4, 4) * 3 ** (options.min_length - 3)
    low, high = BANDS[difficulty]
    return Band(low * scale // usual, high * scale // usual)


def _touching_pairs(rows: int, columns: int) -> int:
    return rows * (columns - 1) + columns * (rows - 1) + 2 * (rows - 1) * (columns - 1)


def merits(indices: NDArray[np.int64], lexicon: Lexicon, min_length: int) -> NDArray[np.int64]:
    """What each word is worth as a required one: more when it is familiar, and more when it is long."""
    span = FAMILIAR_CENTIZIPF - FEATURED_CENTIZIPF
    familiarity = np.clip(lexicon.centizipf[indices].astype(np.int64) - FEATURED_CENTIZIPF, 0, span)
    lengths = lexicon.codes.offsets[indices + 1] - lexicon.codes.offsets[indices]
    extra = np.clip(lengths - min_length, 0, EXTRA_LETTERS)
    merit: NDArray[np.int64] = FAMILIARITY * familiarity // span + LENGTH * extra // EXTRA_LETTERS
    return merit


def assess(puzzle: Puzzle, vocabulary: Vocabulary) -> Evidence:
    required, lexicon = puzzle.required, vocabulary.lexicon
    indices = np.array([i for entry in required if (i := lexicon.find(entry.word)) != NOWHERE], np.int64)
    lemmas = len(set(lexicon.lemma[indices].tolist()))
    tiles = [tile for row in puzzle.grid for tile in row]
    varied = min(len(tiles), VARIED_TILES)
    worth = int(merits(indices, lexicon, puzzle.min_length).sum()) + LEMMAS * lemmas
    quality = worth // max(len(required), 1) + TILES * min(len(set(tiles)), varied) // varied
    unfamiliar = int(
        ((lexicon.centizipf[indices] < UNFAMILIAR_CENTIZIPF) & ~vocabulary.for_children[indices]).sum()
    )
    return Evidence(
        measure=len(required),
        quality=quality / PERFECT,
        measurements={
            "Required words": len(required),
            "Bonus words": len(puzzle.words) - len(required),
            "Points for required words": sum(entry.points for entry in required),
            "Points in all": sum(entry.points for entry in puzzle.words),
            "Letters in the longest required word": max((len(entry.word) for entry in required), default=0),
            f"Required words of {LONG_WORD} or more letters": sum(len(e.word) >= LONG_WORD for e in required),
            "Different lemmas among required words": lemmas,
            "Less familiar required words": unfamiliar,
        },
        required=rarest_first(required, vocabulary),
        warnings=tuple(_warnings(puzzle, vocabulary, unfamiliar, lemmas)),
    )


def _warnings(puzzle: Puzzle, vocabulary: Vocabulary, unfamiliar: int, lemmas: int) -> Iterator[str]:
    required = len(puzzle.required)
    if unfamiliar * 3 > required:
        yield f"{unfamiliar} of the {required} required words are less familiar ones."
    if lemmas * 2 < required:
        yield f"{required - lemmas} of the {required} required words are only further forms of another."
    tiles = Counter(tile for row in puzzle.grid for tile in row)
    [(tile, copies)] = tiles.most_common(1)
    if copies * 3 > tiles.total():
        yield f"{copies} of the {tiles.total()} tiles are {tile}."
    paths = trace_all(puzzle.grid, vocabulary.blocked_trie, vocabulary.alphabet, MOST_STEPS)
    for word in sorted({spelled(puzzle.grid, path) for path in paths}):
        yield f"The blocked word {word} can be traced, though it is not listed."

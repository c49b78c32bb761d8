"""How fast a corpus is counted, in how much memory, and how small one may be.

The corpora are drawn from the shipped frequencies. Run `python -m benchmarks.corpus`.
"""

import argparse
import resource
import tempfile
import time
from collections.abc import Iterator

import numpy as np

from puzzles.errors import PuzzlesError
from puzzles.games.making import Recipe, make
from puzzles.games.protocol import DIFFICULTIES
from puzzles.games.registry import GAME_IDS, load_game
from puzzles.importing.corpus import count_corpus
from puzzles.importing.readers.corpusfile import CorpusReader
from puzzles.textfile import MEGABYTE
from puzzles.words.amendments import Amendments, amended_vocabulary
from puzzles.words.corpus import Corpus
from puzzles.words.vocabulary import load_vocabulary


def frequencies(language: str) -> dict[str, float]:
    lexicon = load_vocabulary(language).lexicon
    seen = np.flatnonzero(lexicon.centizipf).tolist()
    weights = 10 ** (lexicon.centizipf[seen] / 100)
    return dict(zip(map(lexicon.word, seen), (weights / weights.sum()).tolist(), strict=True))


def pieces(layout: str, shares: dict[str, float]) -> Iterator[str]:
    """Without end, and with ever more tokens that no lexicon lists."""
    random, words, weights = np.random.default_rng(0), list(shares), list(shares.values())
    while True:
        listed = [words[index].lower() for index in random.choice(len(words), 9_000, p=weights).tolist()]
        tokens = listed + [bytes(row).decode() for row in random.integers(97, 123, (1_000, 9), np.uint8)]
        ending = {
            "text": " ",
            "counts": "\t1234\n",
            "ngrams v2": "\t1990\t1234\t56\n",
            "ngrams v3": "".join(f"\t{year},1234,56" for year in range(1960, 2020)) + "\n",
        }[layout]
        yield ending.join(tokens) + ending


def time_counting(language: str, layout: str, megabytes: int) -> None:
    with tempfile.TemporaryFile() as file:
        source = pieces(layout, frequencies(language))
        while file.tell() < megabytes * MEGABYTE:
            file.write(next(source).encode())
        size, _, start = file.tell() / MEGABYTE, file.seek(0), time.process_time()
        corpus = count_corpus([(file, "corpus")], language, CorpusReader()).corpus
    speed, peak = size / (time.process_time() - start), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    kept = len(corpus.packed) // 1024
    print(f"{layout:10}{size:5.0f} MB {speed:5.1f} MB/s  peak so far {peak // 1024} MB  kept {kept} kB")


def try_games(language: str, total: int) -> None:
    shares = frequencies(language)
    counts = np.random.default_rng(0).multinomial(total, list(shares.values())).tolist()
    amendments = Amendments(corpus=Corpus.of(total, dict(zip(shares, counts, strict=True))))
    failed = []
    for game in map(load_game, GAME_IDS):
        options = game.options_model()
        for difficulty in (each for each in DIFFICULTIES if not game.wants_theme(each, options)):
            try:
                make(Recipe(game.id, language, difficulty, 0, options, None, amendments))
            except PuzzlesError:
                failed.append(f"{difficulty} {game.id}")
    featured = amended_vocabulary(language, amendments).featured.sum()
    print(f"{total:>10,} words {featured:>7,} featured  failed: {', '.join(failed) or 'none'}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--language", default="en")
    parser.add_argument("--megabytes", type=int, default=10)
    arguments = parser.parse_args()
    for layout in "text", "counts", "ngrams v2", "ngrams v3":
        time_counting(arguments.language, layout, arguments.megabytes)
    time_counting(arguments.language, "text", 5 * arguments.megabytes)
    for total in 30_000, 100_000, 300_000, 1_000_000, 10_000_000:
        try_games(arguments.language, total)


if __name__ == "__main__":
    main()

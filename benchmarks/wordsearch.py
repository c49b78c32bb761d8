"""Word search beside `word-search-generator`."""

import argparse
import json
import os
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

from puzzles.errors import InputError
from puzzles.games.protocol import BANNED, Request
from puzzles.games.rng import Rng
from puzzles.games.wordsearch import GAME, WordSearch, WordSearchOptions
from puzzles.games.wordsearch.index import word_index
from puzzles.games.wordsearch.reading import Answers
from puzzles.games.wordsearch.wordlist import vet_list
from puzzles.words.alphabet import Word
from puzzles.words.vocabulary import Vocabulary, load_vocabulary

WORDS, LONGEST = 20, 10
ONE_CANDIDATE = WordSearchOptions(candidates=1)
ROUNDS = 5
"""The two take turns, so that a change in the machine's load falls on both."""


class Timed(NamedTuple):
    seconds: float
    puzzle: WordSearch


def word_lists(vocabulary: Vocabulary, count: int) -> list[tuple[Word, ...]]:
    """Lists of featured words that both generators take whole. The peer refuses palindromes."""
    words = map(vocabulary.lexicon.word, word_index(vocabulary, "hard", LONGEST).entries.tolist())
    pool, rng = [Word(word, word) for word in words if word != word[::-1]], Rng(1)
    lists: list[tuple[Word, ...]] = []
    while len(lists) < count:
        try:
            drawn = vet_list([rng.choice(pool) for _ in range(WORDS)], vocabulary, ONE_CANDIDATE, "hard")
        except InputError:
            continue
        if len(drawn) == WORDS:
            lists.append(tuple(drawn))
    return lists


def ours(request: Request[WordSearchOptions]) -> Timed:
    began = time.process_time()
    puzzle = GAME.generate(request)
    return Timed(time.process_time() - began, puzzle)


def theirs(python: str, path: str | None, lists: Sequence[Sequence[Word]]) -> list[Timed]:
    """Nothing if the peer cannot run, after saying why."""
    script = Path(__file__).with_name("wordsearch_peer.py")
    environment = os.environ | ({"PYTHONPATH": path} if path else {})
    given = json.dumps([[word.word for word in words] for words in lists])
    try:
        # -P keeps this folder's modules from shadowing the peer's.
        done = subprocess.run(
            [python, "-P", script], input=given, capture_output=True, text=True, env=environment
        )
    except OSError as error:
        print(f"The peer is absent: {error}\n")
        return []
    if done.returncode:
        print(f"The peer is absent: {done.stderr.strip().splitlines()[-1]}. See --peer-python.\n")
        return []
    return [Timed(row["seconds"], WordSearch(**row["puzzle"])) for row in json.loads(done.stdout)]


def row(name: str, results: Sequence[Timed], vocabulary: Vocabulary) -> str:
    puzzles = [result.puzzle for result in results]
    broken = [{fault.rule for fault in GAME.check(puzzle, vocabulary)} for puzzle in puzzles]
    shares = (
        mean(len(puzzle.words) < WORDS for puzzle in puzzles),
        mean("twice" in rules for rules in broken),
        mean(BANNED in rules for rules in broken),
        mean(bool(rules - {"twice", BANNED}) for rules in broken),
        mean(Answers(puzzle).crossing / len(puzzle.words) for puzzle in puzzles),
    )
    seconds = [result.seconds for result in results]
    times = f"{1000 * median(seconds):.2f} | {1000 * mean(seconds):.2f}"
    return f"| {name} | {times} | {' | '.join(f'{share:.1%}' for share in shares)} |"


def compare(vocabulary: Vocabulary, count: int, python: str, path: str | None) -> None:
    lists = word_lists(vocabulary, count)
    requests = [
        Request(seed, "hard", vocabulary, ONE_CANDIDATE, words=words) for seed, words in enumerate(lists)
    ]
    ours(requests[0])
    own: list[Timed] = []
    peer: list[Timed] = []
    for turn in range(ROUNDS):
        own += map(ours, requests[turn::ROUNDS])
        if peer or not turn:
            peer += theirs(python, path, lists[turn::ROUNDS])
    print(
        f"| 15×15, {WORDS} words, {count} lists | Median ms | Mean ms | Drop a word | Double one |", end=" "
    )
    print("Spell a blocked word | Other faults | Words that cross |\n" + "| --- " * 8 + "|")
    print(row("Ours, one candidate", own, vocabulary))
    if peer:
        print(row("word-search-generator", peer, vocabulary))
        ratios = [
            average(result.seconds for result in peer) / average(result.seconds for result in own)
            for average in (median, mean)
        ]
        print(f"| Ratio (target 60×) | {ratios[0]:.1f}× | {ratios[1]:.1f}× | | | | | |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--peer-python", default=sys.executable, help="a Python 3.12 or later that has the peer"
    )
    parser.add_argument("--peer-path", help="a folder that the peer was installed into with --target")
    parser.add_argument("--lists", type=int, default=500, help="word lists for the comparison")
    arguments = parser.parse_args()
    vocabulary = load_vocabulary("en")
    compare(vocabulary, arguments.lists, arguments.peer_python, arguments.peer_path)


if __name__ == "__main__":
    main()

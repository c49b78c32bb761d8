"""`python -m tools.lexicons.survey LANG`: the figures of a word list, and the words to read to judge it."""

import argparse
import random
import textwrap
from pathlib import Path
from typing import NamedTuple

import numpy as np

from puzzles.words.families import family_of
from puzzles.words.language import language_codes
from puzzles.words.rarity import corpus_zipfs
from puzzles.words.vocabulary import Vocabulary, load_vocabulary
from puzzles.words.wordfile import SHORTEST

SAMPLE = 2000
COMMONEST = 30_000


class Recall(NamedTuple):
    """Counts of folded forms, without the lemmas themselves."""

    listed: int
    found: int
    extra: int


def figures(vocabulary: Vocabulary) -> str:
    unseen = np.mean(vocabulary.lexicon.centizipf[vocabulary.accepted] == 0)
    return (
        f"{vocabulary.accepted.sum():,} accepted ({unseen:.0%} unseen), "
        f"{vocabulary.featured.sum():,} featured, "
        f"{vocabulary.for_children.sum():,} for children, "
        f"{(vocabulary.grim & vocabulary.accepted).sum():,} grim, "
        f"{len(vocabulary.blocklist.banned):,} banned, {len(vocabulary.blocklist.sensitive):,} sensitive"
    )


def featured_words(vocabulary: Vocabulary) -> list[str]:
    return [vocabulary.lexicon.display(index) for index in np.flatnonzero(vocabulary.featured).tolist()]


def unlisted_tokens(vocabulary: Vocabulary, listed: int) -> list[str]:
    """The corpus tokens that the list lacks, from the commonest down to its `listed`th accepted word.

    Most are names, abbreviations or foreign. The real words among them are the ones a player would miss.
    """
    lacking = []
    for token in corpus_zipfs(vocabulary.language.code):
        word = vocabulary.alphabet.try_fold(token) if token.isalpha() else ""
        if len(word) < SHORTEST or word in vocabulary.blocklist:
            continue
        if word not in vocabulary.lexicon:
            lacking.append(token)
        elif (listed := listed - 1) == 0:
            break
    return lacking


def family_recall(vocabulary: Vocabulary, path: Path) -> Recall:
    """How many of the listed forms a ban catches, in a file with a lemma and its forms on each line."""
    listed = found = extra = 0
    for line in path.read_text(encoding="utf-8").splitlines():
        if words := [vocabulary.alphabet.word(text) for text in line.partition("#")[0].split()]:
            wanted = {form.word for form in words if form.word in vocabulary.lexicon} - {words[0].word}
            family = {form.word for form in family_of(vocabulary.language.code, words[0])[1:]}
            listed, found, extra = (
                listed + len(wanted),
                found + len(family & wanted),
                extra + len(family - wanted),
            )
    return Recall(listed, found, extra)


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m tools.lexicons.survey", description="Survey a word list."
    )
    parser.add_argument("language", choices=language_codes())
    parser.add_argument("--short", action="store_true", help="list the featured words of 3 and 4 letters")
    parser.add_argument("--sample", type=int, metavar="SEED", help=f"list {SAMPLE} random featured words")
    parser.add_argument(
        "--missing", action="store_true", help="list the common tokens that are not words here"
    )
    parser.add_argument(
        "--families", type=Path, metavar="FILE", help="measure how much of these a ban catches"
    )
    arguments = parser.parse_args()
    vocabulary = load_vocabulary(arguments.language)
    print(f"{arguments.language}: {figures(vocabulary)}")

    def show(title: str, words: list[str]) -> None:
        print(f"\n{title} ({len(words)}):\n{textwrap.fill(' '.join(words), 110)}")

    if arguments.short:
        show("Short featured words", [word for word in featured_words(vocabulary) if len(word) <= 4])
    if arguments.sample is not None:
        show(
            "Random featured words",
            random.Random(arguments.sample).sample(featured_words(vocabulary), SAMPLE),
        )
    if arguments.families:
        listed, found, extra = family_recall(vocabulary, arguments.families)
        print(f"A ban catches {found:,} of {listed:,} forms ({found / listed:.1%}) and {extra:,} others")
    if arguments.missing:
        show(f"Unlisted, among the {COMMONEST:,} commonest words", unlisted_tokens(vocabulary, COMMONEST))


if __name__ == "__main__":
    main()

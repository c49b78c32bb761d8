"""`python -m tools.lexicons.survey LANG`: the figures of a word list, and the words to read to judge it."""

import argparse
import random
import textwrap
from pathlib import Path

from puzzles.language_builder.survey import family_recall, featured_words, figures, unlisted_tokens
from puzzles.words.language import language_codes
from puzzles.words.vocabulary import load_vocabulary

SAMPLE = 2000
COMMONEST = 30_000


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

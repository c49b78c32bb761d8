"""`python -m tools.lexicons [LANG...]`: rebuild the built-in word lists."""

import argparse
import sys
from pathlib import Path

from puzzles.errors import PuzzlesError
from puzzles.language_builder.build import build
from puzzles.language_builder.recipe import RECIPE_FILE
from puzzles.words.language import DATA


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.lexicons", description="Rebuild the word lists.")
    parser.add_argument("languages", nargs="*", metavar="LANG", help="default: every language with a recipe")
    parser.add_argument("--data", type=Path, default=DATA, help="the folder of language folders")
    parser.add_argument("--downloads", type=Path, help="where sources are kept")
    arguments = parser.parse_args()
    known = sorted(recipe.parent.name for recipe in arguments.data.glob(f"*/{RECIPE_FILE}"))
    if unknown := set(arguments.languages).difference(known):
        parser.error(f"no recipe for {', '.join(sorted(unknown))}; there are: {', '.join(known)}")
    for language in arguments.languages or known:
        try:
            print(f"{language}: {build(arguments.data / language, arguments.downloads):,} spellings")
        except PuzzlesError as error:
            sys.exit(f"{language}: {error}")


if __name__ == "__main__":
    main()

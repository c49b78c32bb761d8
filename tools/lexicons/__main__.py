"""`python -m tools.lexicons [LANG...]`: rebuild the word lists."""

import argparse
import sys
from pathlib import Path

from platformdirs import user_cache_path

from puzzles.words.familyfile import FAMILY_FILE, write_families
from puzzles.words.language import DATA, read_language
from puzzles.words.wordfile import write_words
from tools.lexicons.grammar import grammar_of
from tools.lexicons.packages import package_files
from tools.lexicons.recipe import RECIPE_FILE, BuildError, read_recipe
from tools.lexicons.sources import read_sources
from tools.lexicons.tiers import apply_exceptions, drop_matching, drop_unplayable, unfeature_borrowed
from tools.lexicons.verdicts import judged


def build(folder: Path, downloads: Path) -> int:
    """Write the folder's `words.xz` and `families.xz` from its recipe, and return the number of spellings."""
    recipe = read_recipe(folder)
    packages = {package.name: package_files(package, downloads) for package in recipe.packages}
    draft = read_sources(recipe, packages, folder.name)
    drop_unplayable(draft, read_language(folder).alphabet)
    drop_matching(draft, recipe.drop)
    unfeature_borrowed(draft, recipe.borrowed, folder.name)
    apply_exceptions(draft, folder)
    grammar = grammar_of(draft, folder)
    write_words(folder / "words.xz", judged(draft, grammar, folder))
    write_families(folder / FAMILY_FILE, read_language(folder).alphabet, grammar.families())
    return len(draft.levels)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.lexicons", description="Rebuild the word lists.")
    parser.add_argument("languages", nargs="*", metavar="LANG", help="default: every language with a recipe")
    parser.add_argument("--data", type=Path, default=DATA, help="the folder of language folders")
    parser.add_argument(
        "--downloads",
        type=Path,
        default=user_cache_path("daily-puzzles") / "sources",
        help="where sources are kept",
    )
    arguments = parser.parse_args()
    known = sorted(recipe.parent.name for recipe in arguments.data.glob(f"*/{RECIPE_FILE}"))
    if unknown := set(arguments.languages).difference(known):
        parser.error(f"no recipe for {', '.join(sorted(unknown))}; there are: {', '.join(known)}")
    for language in arguments.languages or known:
        try:
            print(f"{language}: {build(arguments.data / language, arguments.downloads):,} spellings")
        except BuildError as error:
            sys.exit(f"{language}: {error}")


if __name__ == "__main__":
    main()

"""From a language's `sources.toml` to its `words.xz` and `families.xz`."""

import tempfile
from pathlib import Path

from puzzles.language_builder.compounds import require_hunspell
from puzzles.language_builder.grammar import grammar_of
from puzzles.language_builder.packages import recipe_files
from puzzles.language_builder.recipe import RECIPE_FILE, BuildError, read_recipe
from puzzles.language_builder.sources import read_sources
from puzzles.language_builder.tiers import (
    apply_exceptions,
    drop_matching,
    drop_unplayable,
    unfeature_borrowed,
)
from puzzles.language_builder.verdicts import judged
from puzzles.words.familyfile import FAMILY_FILE, write_families
from puzzles.words.language import read_language
from puzzles.words.wordfile import write_words

WORD_FILE = "words.xz"


def build(folder: Path, downloads: Path | None = None) -> int:
    """Write both files, and return the number of spellings. A build that fails leaves the old ones."""
    alphabet, recipe = read_language(folder).alphabet, read_recipe(folder)
    if (folder / "words.txt").exists():
        raise BuildError(
            f"{folder} has a words.txt, and a language has one list. "
            "Move the words that you want to keep to exceptions/add.txt, and remove it."
        )
    if recipe.compounds or recipe.nouns:
        require_hunspell()
    draft = read_sources(recipe, recipe_files(recipe, downloads), folder.name)
    drop_unplayable(draft, alphabet)
    drop_matching(draft, recipe.drop)
    unfeature_borrowed(draft, recipe.borrowed, folder.name)
    apply_exceptions(draft, folder)
    if not draft.levels:
        raise BuildError(f"{folder / RECIPE_FILE} gives no words: it needs [hunspell] or [[lists]] with some")
    grammar = grammar_of(draft, folder)
    with tempfile.TemporaryDirectory(dir=folder, prefix=".building-") as scratch:
        write_words(Path(scratch, WORD_FILE), judged(draft, grammar, folder))
        write_families(Path(scratch, FAMILY_FILE), alphabet, grammar.families())
        for name in FAMILY_FILE, WORD_FILE:
            Path(scratch, name).replace(folder / name)
    return len(draft.levels)

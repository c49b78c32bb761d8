"""Decide which words stay, and which of them may be featured: first by rule, then by exception."""

import logging
import re
from pathlib import Path

from puzzles.language_builder.draft import Draft
from puzzles.language_builder.recipe import Borrowed, BuildError, Drop
from puzzles.words.alphabet import Alphabet
from puzzles.words.blocklist import words_in
from puzzles.words.rarity import corpus_zipfs

CHECKED_FROM_ZIPF = 2.5
"""Rarer words are far from being featured, so marking them would only make the file larger."""
TELLING_SHARE = 0.005
"""Any dictionary has a few words with a foreign letter. More than this means that the alphabet lacks one."""

log = logging.getLogger(__name__)


def drop_unplayable(draft: Draft, alphabet: Alphabet) -> None:
    """Drop the words that have a letter which no board can show."""
    foreign = {letter for letter in set("".join(draft.levels)) if not alphabet.try_fold(letter)}
    unplayable = {spelling for spelling in draft.levels if not foreign.isdisjoint(spelling)}
    if len(unplayable) > TELLING_SHARE * len(draft.levels):
        log.warning(
            "Words left out for letters that language.toml lacks (%s): %d, such as %s.",
            " ".join(sorted(foreign)),
            len(unplayable),
            min(unplayable),
        )
    draft.drop(unplayable)


def drop_matching(draft: Draft, rules: list[Drop]) -> None:
    for rule in rules:
        unwanted = re.compile("|".join(rule.patterns))
        found = (spelling for spelling in draft.levels if unwanted.search(spelling.lower()))
        draft.drop({word for word in found if not any(re.search(kept, word.lower()) for kept in rule.unless)})


def unfeature_borrowed(draft: Draft, rules: list[Borrowed], language: str) -> None:
    for rule in rules:
        own, other = corpus_zipfs(language), corpus_zipfs(rule.language)
        borrowed = {
            token
            for token, zipf in own.items()
            if zipf >= CHECKED_FROM_ZIPF and round(other.get(token, 0) - zipf, 2) >= rule.margin
        }
        # Not casefold: the German Maß is not the English mass.
        draft.featurable -= {spelling for spelling in draft.featurable if spelling.lower() in borrowed}


def apply_exceptions(draft: Draft, folder: Path) -> None:
    """Apply the files in `exceptions/`. They hold exact spellings, and one that is not listed is an error."""

    def read(name: str) -> set[str]:
        path = folder / "exceptions" / name
        return set(words_in(path)) if path.exists() else set()

    def listed(name: str) -> set[str]:
        words = read(name)
        if unknown := words - draft.levels.keys():
            raise BuildError(f"exceptions/{name} has words that are not listed: {' '.join(sorted(unknown))}")
        return words

    for spelling in read("add.txt"):
        draft.add(spelling)
    draft.drop(listed("drop.txt"))
    draft.featurable |= listed("feature.txt")
    # Spellings that differ only in case share one frequency, so none of them may carry it.
    draft.barred = {spelling.lower() for spelling in listed("unfeature.txt")}
    draft.featurable = {spelling for spelling in draft.featurable if spelling.lower() not in draft.barred}

"""Read each kind of source into a draft."""

import logging
import re
from collections.abc import Container

from puzzles.language_builder.affix_options import dictionary_warnings
from puzzles.language_builder.affixes import Dictionary, Stem, read_dictionary
from puzzles.language_builder.attested import add_attested
from puzzles.language_builder.compounds import likely_compounds, spelled_right
from puzzles.language_builder.draft import Draft
from puzzles.language_builder.nouns import Nouns, read_nouns
from puzzles.language_builder.packages import Files, file_of
from puzzles.language_builder.recipe import BuildError, HunspellSource, PlainLists, Recipe
from puzzles.textfile import exact_text
from puzzles.words.rarity import corpus_zipfs

LISTED, DERIVED = 0, 1
"""Levels: the spelling dictionary lists the word, or the word comes from a noun table or by compounding."""

log = logging.getLogger(__name__)


def read_sources(recipe: Recipe, packages: dict[str, Files], language: str) -> Draft:
    draft = Draft()
    for lists in recipe.lists:
        add_lists(draft, lists, packages[lists.package])
    if not (source := recipe.hunspell):
        return draft
    affixes, stems = hunspell_files(source, packages)
    table = recipe.nouns
    nouns = read_nouns(table, file_of(packages, table.package, table.file).decode()) if table else None
    dictionary = read_dictionary(affixes, stems)
    dictionary.skip(source.skipped_flags)
    for warning in dictionary_warnings(dictionary, source, finds_compounds=recipe.compounds is not None):
        log.warning("%s: %s", source.package, warning)
    if source.attested_only:
        add_attested(draft, dictionary, source, language)
    else:
        add_stems(draft, dictionary, source, nouns, corpus_zipfs(language) if source.corpus_only else ())
    if nouns:
        add_nouns(draft, nouns, spelled_right(nouns.common - draft.levels.keys(), affixes, stems))
    if recipe.compounds:
        for compound in spelled_right(likely_compounds(draft, recipe.compounds, language), affixes, stems):
            draft.add(compound, level=DERIVED)
    return draft


def hunspell_files(source: HunspellSource, packages: dict[str, Files]) -> tuple[bytes, bytes]:
    return file_of(packages, source.package, source.affixes), file_of(packages, source.package, source.stems)


def add_lists(draft: Draft, lists: PlainLists, files: Files) -> None:
    matches = [match for path in files if (match := re.fullmatch(lists.files, path))]
    if not matches:
        raise BuildError(f"no file of {lists.package} matches {lists.files}")
    for match in matches:
        level = lists.levels.get(match.groupdict().get("size", "")) if lists.levels else LISTED
        if level is None:
            raise BuildError(f"`levels` has no entry for the `size` of {match.string}")
        for spelling in exact_text(files[match.string], match.string, lists.encoding).split():
            if spelling.islower():
                draft.add(spelling, level=level, featurable=lists.featurable)


def add_stems(
    draft: Draft,
    dictionary: Dictionary,
    source: HunspellSource,
    nouns: Nouns | None,
    corpus: Container[str] = (),
) -> None:
    """Every form of the lower-case stems. Capitalised ones are names, unless a noun table says otherwise."""
    unfeatured, deriving = set(source.unfeatured_flags), set(source.deriving_flags)
    endless = {
        (affix.flag, affix.add)
        for affix in dictionary.affixes()
        if any(re.search(pattern, f"{affix.flag} {affix.add}") for pattern in source.corpus_only)
    }

    def add(stem: Stem) -> None:
        for spelling, affixes in dictionary.forms(stem):
            if spelling.casefold() not in corpus and any(
                (each.flag, each.add) in endless for each in affixes
            ):
                continue
            if not any(affix.flag in deriving or (affix.is_prefix and affix.add) for affix in affixes):
                draft.inflections.setdefault(dictionary.written(stem.spelling), set()).add(spelling)
            if spelling.islower() or (nouns and nouns.has_form(spelling, draft)):
                # A flag of the stem counts only if it is no affix, whose forms are judged one by one.
                flags = (stem.flags - dictionary.affix_flags).union(affix.flag for affix in affixes)
                draft.add(spelling, featurable=unfeatured.isdisjoint(flags))

    for stem in dictionary.stems:
        if stem.spelling.islower():
            add(stem)
    for stem in dictionary.stems:
        if not stem.spelling.islower():
            if nouns and nouns.has_stem(dictionary.written(stem.spelling), draft):
                add(stem)
            else:
                draft.names.update(form.spelling.casefold() for form in dictionary.forms(stem))


def add_nouns(draft: Draft, nouns: Nouns, confirmed: set[str]) -> None:
    """The table's nouns are all accepted, but featured only where the spelling dictionary agrees."""
    draft.names.update(name.casefold() for name in nouns.proper)
    draft.plurals = nouns.plurals
    for lemma, forms in nouns.forms.items():
        draft.inflections.setdefault(lemma, set()).update(forms)
    for noun in nouns.common - draft.levels.keys():
        if noun.istitle():
            draft.add(noun, level=DERIVED, featurable=noun in confirmed)

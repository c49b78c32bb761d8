"""Read each kind of source into a draft."""

import re

from tools.lexicons.affixes import Dictionary, Stem, encoding_of
from tools.lexicons.compounds import likely_compounds, spelled_right
from tools.lexicons.draft import Draft
from tools.lexicons.nouns import Nouns, read_nouns
from tools.lexicons.packages import Files
from tools.lexicons.recipe import BuildError, HunspellSource, PlainLists, Recipe

LISTED, DERIVED = 0, 1
"""Levels: the spelling dictionary lists the word, or the word comes from a noun table or by compounding."""


def read_sources(recipe: Recipe, packages: dict[str, Files], language: str) -> Draft:
    draft = Draft()
    for lists in recipe.lists:
        add_lists(draft, lists, packages[lists.package])
    if not (source := recipe.hunspell):
        return draft
    affixes, stems = packages[source.package][source.affixes], packages[source.package][source.stems]
    table = recipe.nouns
    nouns = read_nouns(table, packages[table.package][table.file].decode()) if table else None
    encoding = encoding_of(affixes)
    add_stems(draft, Dictionary(affixes.decode(encoding), stems.decode(encoding)), source, nouns)
    if nouns:
        add_nouns(draft, nouns, spelled_right(nouns.common - draft.levels.keys(), affixes, stems))
    if recipe.compounds:
        for compound in spelled_right(likely_compounds(draft, recipe.compounds, language), affixes, stems):
            draft.add(compound, level=DERIVED)
    return draft


def add_lists(draft: Draft, lists: PlainLists, files: Files) -> None:
    matches = [match for path in files if (match := re.fullmatch(lists.files, path))]
    if not matches:
        raise BuildError(f"no file of {lists.package} matches {lists.files}")
    for match in matches:
        level = lists.levels[match["size"]] if lists.levels else LISTED
        for spelling in files[match.string].decode(lists.encoding).split():
            if spelling.islower():
                draft.add(spelling, level=level, featurable=lists.featurable)


def add_stems(draft: Draft, dictionary: Dictionary, source: HunspellSource, nouns: Nouns | None) -> None:
    """Every form of the lower-case stems. Capitalised ones are names, unless a noun table says otherwise."""
    unfeatured, deriving = set(source.unfeatured_flags), set(source.deriving_flags)

    def add(stem: Stem) -> None:
        for spelling, affixes in dictionary.forms(stem):
            if not any(affix.flag in deriving or (affix.is_prefix and affix.add) for affix in affixes):
                draft.inflections.setdefault(stem.spelling, set()).add(spelling)
            if spelling.islower() or (nouns and nouns.has_form(spelling, draft)):
                # A flag of the stem counts only if it is no affix, whose forms are judged one by one.
                flags = (stem.flags - dictionary.affix_flags).union(affix.flag for affix in affixes)
                draft.add(spelling, featurable=unfeatured.isdisjoint(flags))

    for stem in dictionary.stems:
        if stem.spelling.islower():
            add(stem)
    for stem in dictionary.stems:
        if not stem.spelling.islower():
            if nouns and nouns.has_stem(stem.spelling, draft):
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

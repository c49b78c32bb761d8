"""Read a dictionary that would expand to millions of forms: take only the words that the corpus shows.

One stem gives several words: its own, and one for each prefix and each deriving suffix. A word comes with
all its forms if the corpus has any one of them.
"""

import re
from collections import defaultdict
from collections.abc import Iterator

from puzzles.language_builder.affixes import Dictionary, Form, Stem
from puzzles.language_builder.draft import Draft
from puzzles.language_builder.recipe import HunspellSource
from puzzles.words.rarity import corpus_zipfs


def add_attested(draft: Draft, dictionary: Dictionary, source: HunspellSource, language: str) -> None:
    corpus = corpus_zipfs(language).keys()
    unfeatured, deriving = set(source.unfeatured_flags), set(source.deriving_flags)
    fragments = {
        (rule.flag, rule.strip, rule.add)
        for rule in dictionary.affixes()
        if any(re.search(pattern, f"{rule.flag} {rule.strip} {rule.add}") for pattern in source.fragments)
    }

    def whole_forms(stem: Stem) -> Iterator[Form]:
        for form in dictionary.forms(stem):
            if fragments.isdisjoint((rule.flag, rule.strip, rule.add) for rule in form.affixes):
                yield form

    for stem in dictionary.stems:
        if not stem.spelling.islower():
            draft.names.add(dictionary.written(stem.spelling).casefold())
            continue
        marks = stem.flags - dictionary.affix_flags
        for (lemma, derived), forms in _by_word(stem, whole_forms(stem), deriving).items():
            if corpus.isdisjoint(form.spelling.casefold() for form in forms):
                continue
            for spelling, rules in forms:
                flags = marks.union(rule.flag for rule in rules)
                draft.add(spelling, featurable=unfeatured.isdisjoint(flags))
                if not derived:
                    draft.inflections.setdefault(dictionary.written(lemma), set()).add(spelling)


def _by_word(stem: Stem, forms: Iterator[Form], deriving: set[str]) -> dict[tuple[str, str], list[Form]]:
    """The forms by their stem with its prefix, and by the flag that derives them, if any."""
    words = defaultdict(list)
    for form in forms:
        lemma, derived = stem.spelling, ""
        for rule in form.affixes:
            if rule.is_prefix:
                lemma = rule.add + stem.spelling.removeprefix(rule.strip)
            elif rule.flag in deriving:
                derived = rule.flag
        words[lemma, derived].append(form)
    return words

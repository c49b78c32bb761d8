"""Carry the verdicts on lemmas, in `verdicts/`, over to their forms."""

from collections.abc import Iterator
from pathlib import Path

from puzzles.language_builder.draft import Draft
from puzzles.language_builder.grammar.common import Grammar
from puzzles.words.blocklist import load_blocklist, words_in
from puzzles.words.language import read_language
from puzzles.words.lexicon import FEATURED_CENTIZIPF
from puzzles.words.wordfile import Listed

CHILDREN_ZIPF = 2.5
"""A child knows the plain forms of its words, and the other ordinary ones from here up."""


def lemmas_judged(folder: Path, verdict: str) -> set[str]:
    path = folder / "verdicts" / f"{verdict}.txt"
    return set(words_in(path)) if path.exists() else set()


def judged(draft: Draft, grammar: Grammar, folder: Path) -> Iterator[Listed]:
    """The draft's words with their verdicts, or as they are in a language that has none."""
    if not (lemmas := lemmas_judged(folder, "known")):
        yield from draft.listed()
        return
    language = read_language(folder)
    blocklist = load_blocklist(language)
    lemmas -= {lemma for lemma in lemmas if language.alphabet.try_fold(lemma) in blocklist}
    known = lemmas.union(*map(grammar.ordinary, lemmas))
    known -= {word for word in known if word.lower() in draft.barred}
    children = lemmas_judged(folder, "children") & known
    for lemma in list(children):
        common = {form for form in grammar.ordinary(lemma) if grammar.zipf(form) >= CHILDREN_ZIPF}
        children |= known & (common | grammar.plain(lemma))
    grim = lemmas_judged(folder, "grim")
    grim = grim.union(*map(grammar.family, grim))
    for word, level, featurable, *_ in draft.listed():
        # A common word that was read and turned down is a name or the like, in a publisher's corpus too.
        fit = word in known or (featurable and grammar.zipf(word) < FEATURED_CENTIZIPF / 100)
        yield Listed(word, level, fit, word in known, word in children, word in grim)

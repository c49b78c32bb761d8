"""Help to write the blocklists: words to consider, and the forms of those that are chosen."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from puzzles.language_builder.affixes import read_dictionary
from puzzles.language_builder.packages import recipe_files
from puzzles.language_builder.recipe import RECIPE_FILE, read_recipe
from puzzles.language_builder.sources import hunspell_files
from puzzles.language_builder.suspects import reviewed_words
from puzzles.textfile import decode
from puzzles.words.alphabet import Word
from puzzles.words.blocklist import words_in
from puzzles.words.families import Forms
from puzzles.words.language import DATA
from puzzles.words.rarity import corpus_zipfs
from puzzles.words.vocabulary import Vocabulary

TIERS = ("banned", "sensitive")
IN_USE_ZIPF = 3.0
SHORTEST_ROOT = 4
"""A shorter word stands by chance in too many others."""


class Addition(NamedTuple):
    """What one line of a blocklist lacks."""

    line: int
    """From 0."""
    word: str
    forms: list[str]
    shared: list[str]
    """Forms that may belong to a harmless word, and are left for a person to decide."""


class Drafter:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary, self._forms = vocabulary, Forms(vocabulary)
        self._settled = vocabulary.blocklist.blocked | reviewed_words(vocabulary.language)

    def candidates(self) -> Iterator[tuple[str, list[str]]]:
        """Groups of words to consider, each under its reason. None is blocked, reviewed or given twice."""
        seen = set(self._settled)
        for reason, spellings in self._groups():
            fresh = []
            for spelling in spellings:
                if (word := self._vocabulary.alphabet.try_fold(spelling)) and word not in seen:
                    seen.update(form.word for form in self._forms.family(Word(word, spelling)))
                    fresh.append(spelling)
            if fresh:
                yield reason, fresh

    def additions(self, path: Path) -> list[Addition]:
        """A word that an earlier one on its line brought along brings none, so a second run adds nothing."""
        settled, additions = set(self._settled), []
        for number, line in enumerate(_lines(path)):
            covered: set[str] = set()
            for word in map(self._vocabulary.alphabet.word, line.partition("#")[0].split()):
                if word.word in covered:
                    continue
                own = self._own_forms(word.word)
                covered |= own
                lacking = [form for form in self._forms.family(word) if form.word not in settled]
                harmless = {form for form in lacking if self._is_shared(form.word, own)}
                forms = [form for form in lacking if form not in harmless]
                settled.update(form.word for form in forms)
                if lacking:
                    shared = sorted(form.display for form in harmless)
                    additions.append(Addition(number, word.display, [form.display for form in forms], shared))
        return additions

    def expand(self, path: Path, additions: Iterable[Addition]) -> None:
        """Put the forms on their words' lines. Comments stay, and the file is saved in UTF-8."""
        lines = _lines(path)
        for number, _, forms, _ in additions:
            if forms:
                words, mark, comment = lines[number].partition("#")
                lines[number] = " ".join([words.rstrip(), *forms]) + (f"  #{comment}" if mark else "")
        if lines != _lines(path):
            unfinished = path.with_suffix(".part")
            unfinished.write_text("\n".join(lines) + "\n", encoding="utf-8")
            unfinished.replace(path)

    def _own_forms(self, word: str) -> set[str]:
        """A headword brings its own forms, and not those of a word of which it happens to be a form."""
        headwords = self._forms.headwords(word)
        lemma = word if len(self._forms.of(word)) > 1 or len(headwords) > 1 else min(headwords)
        return {word, *map(self._vocabulary.lexicon.word, self._forms.of(lemma))}

    def _is_shared(self, form: str, own: set[str]) -> bool:
        others = self._forms.headwords(form) - own
        return form not in own or any(other not in self._vocabulary.blocklist for other in others)

    def _groups(self) -> Iterator[tuple[str, Iterable[str]]]:
        yield "The dictionary never suggests these, often because they are coarse", self._never_suggested()
        zipfs = corpus_zipfs(self._vocabulary.language.code)
        for tier in TIERS:
            foreign = {word.lower() for path in DATA.glob(f"*/{tier}.txt") for word in words_in(path)}
            in_use = [word for word, zipf in zipfs.items() if zipf >= IN_USE_ZIPF and word in foreign]
            yield f"These are {tier} in a built-in language, and in use here, perhaps harmlessly", in_use
        yield "These start or end with a blocked word", self._compounds()

    def _never_suggested(self) -> list[str]:
        folder = self._vocabulary.language.folder
        if not (folder / RECIPE_FILE).exists() or not (source := (recipe := read_recipe(folder)).hunspell):
            return []
        dictionary = read_dictionary(*hunspell_files(source, recipe_files(recipe)))
        flag = dictionary.options.get("NOSUGGEST")
        marked = (dictionary.written(stem.spelling) for stem in dictionary.stems if flag in stem.flags)
        # Not a spelling such as the stressed Dutch *dát*: blocking it would block the everyday *dat*.
        lexicon, fold = self._vocabulary.lexicon, self._vocabulary.alphabet.try_fold
        return [
            word
            for word in marked
            if fold(word) in lexicon and lexicon.display(lexicon.find(fold(word))) == word
        ]

    def _compounds(self) -> Iterator[str]:
        """Among the featured words: the rest of each is a word too, or has a linking letter before one."""
        vocabulary, lexicon = self._vocabulary, self._vocabulary.lexicon
        roots = {word for word in vocabulary.blocklist.blocked if len(word) >= SHORTEST_ROOT}
        indices = vocabulary.featured.nonzero()[0]
        for index, word in zip(indices.tolist(), lexicon.words(indices), strict=True):
            cuts = ((word[:at], word[at:]) for at in range(1, len(word)))
            if any(
                (first in roots and (last in lexicon or last[1:] in lexicon))
                or (last in roots and (first in lexicon or first[:-1] in lexicon))
                for first, last in cuts
            ):
                yield lexicon.display(index)


def _lines(path: Path) -> list[str]:
    return decode(path.read_bytes(), str(path)).splitlines()

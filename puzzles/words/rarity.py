"""Rate a language's spellings against the corpus (wordfreq), with lemmas from simplemma."""

from collections.abc import Iterator, Mapping

import wordfreq
from simplemma.strategies import DefaultDictionaryFactory
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from puzzles.errors import InputError
from puzzles.words.language import Language
from puzzles.words.lexicon import Lexicon, Rated, build_lexicon
from puzzles.words.wordfile import listed_words

COMMON_ZIPF = 2.5
"""Corpus words from here up, listed or not, are ones that players know."""


def compile_lexicon(language: Language) -> Lexicon:
    zipfs = corpus_zipfs(language.code)
    common = (token for token, zipf in zipfs.items() if zipf >= COMMON_ZIPF)
    return build_lexicon(language.alphabet, _rate(language, zipfs), common)


def corpus_zipfs(code: str, size: str = "best") -> dict[str, float]:
    """Each token's Zipf frequency, commonest first. Tokens keep their accents, but ß is case-folded to ss.

    The size `small` stops at Zipf 3.
    """
    path = wordfreq.available_languages(size).get(_without_region(code))
    if path is None:
        known = ", ".join(sorted(wordfreq.available_languages()))
        raise InputError(f"wordfreq has no frequencies for the language {code!r}. It has {known}.")
    # Read past wordfreq's own cache, which would hold it for the life of the process.
    # Band n of its file has the tokens that are n hundredths below Zipf 9.
    bands = wordfreq.read_cBpack(path)
    return {token: (900 - below) / 100 for below, band in enumerate(bands) for token in band}


def _without_region(code: str) -> str:
    """A regional edition, such as `pt-br`, takes the frequencies and lemmas of its language."""
    return code.partition("-")[0]


def _rate(language: Language, zipfs: dict[str, float]) -> Iterator[Rated]:
    lemmas = lemma_table(language.code)
    for spelling, level, featurable, known, children, grim in listed_words(language):
        lemma = lemmas.get(spelling, "")
        zipf, lemma_zipf = zipfs.get(spelling.casefold(), 0.0), zipfs.get(lemma.casefold(), 0.0)
        yield Rated(spelling, zipf, lemma, lemma_zipf, level, featurable, known, children, grim)


def lemma_table(code: str) -> Mapping[str, str]:
    """simplemma's table of forms, from a factory of our own so that it is freed afterwards."""
    code = _without_region(code)
    return (
        DefaultDictionaryFactory(cache_max_size=0).get_dictionary(code) if code in SUPPORTED_LANGUAGES else {}
    )

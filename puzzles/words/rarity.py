"""Rate a language's spellings against the corpus (wordfreq), with lemmas from simplemma."""

from collections.abc import Mapping
from itertools import chain, repeat
from typing import Any

import numpy as np
import wordfreq
from numpy.typing import NDArray
from simplemma.strategies import DefaultDictionaryFactory
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from puzzles.errors import InputError
from puzzles.words.language import Language
from puzzles.words.lexicon import Lexicon, Ratings, numbered, rank_words
from puzzles.words.wordfile import listed_columns

COMMON_ZIPF = 2.5
"""Corpus words from here up, listed or not, are ones that players know."""


def compile_lexicon(language: Language) -> Lexicon:
    zipfs = corpus_zipfs(language.code)
    common = (token for token, zipf in zipfs.items() if zipf >= COMMON_ZIPF)
    return rank_words(language.alphabet, _rate(language, zipfs), common)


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
    zipfs = chain.from_iterable(repeat((900 - below) / 100, len(band)) for below, band in enumerate(bands))
    return dict(zip(chain.from_iterable(bands), zipfs, strict=True))


def _without_region(code: str) -> str:
    """A regional edition, such as `pt-br`, takes the frequencies and lemmas of its language."""
    return code.partition("-")[0]


def _rate(language: Language, zipfs: dict[str, float]) -> Ratings:
    def looked_up(spellings: list[str]) -> NDArray[np.float64]:
        return np.fromiter(map(zipfs.get, map(str.casefold, spellings), repeat(0.0)), np.float64)

    spellings, standings, standing = listed_columns(language)
    # simplemma's own table, of bytes: its wrapper would double the cost of a million look-ups.
    wrapper: Any = lemma_table(language.code)
    table = wrapper._dict if wrapper else {}
    encoded, lemma = numbered(map(table.get, map(str.encode, spellings), repeat(b"")))
    lemmas = [each.decode() for each in encoded]
    lemma_zipf = looked_up(lemmas)[lemma]
    return Ratings(spellings, looked_up(spellings), lemmas, lemma, lemma_zipf, standings, standing)


def lemma_table(code: str) -> Mapping[str, str]:
    """simplemma's table of forms, from a factory of our own so that it is freed afterwards."""
    code = _without_region(code)
    return (
        DefaultDictionaryFactory(cache_max_size=0).get_dictionary(code) if code in SUPPORTED_LANGUAGES else {}
    )

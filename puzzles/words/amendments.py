"""Editors' changes to a language's words, laid over the shipped data."""

import dataclasses
import hashlib
from functools import lru_cache

from pydantic import BaseModel, Field

from puzzles.words.additions import with_words
from puzzles.words.blocklist import Blocklist
from puzzles.words.corpus import Corpus, rated_by
from puzzles.words.lexicon import Lexicon
from puzzles.words.vocabulary import FEATURED_CENTIZIPF, Vocabulary, load_vocabulary


class Amendments(BaseModel, frozen=True):
    """Folded words, sorted."""

    banned: tuple[str, ...] = ()
    required: tuple[str, ...] = ()
    """Featured, however rare."""
    bonus: tuple[str, ...] = ()
    """Accepted, but never featured."""
    added: tuple[str, ...] = ()
    """Proper spellings, not folded, of words that the lexicon lacks. They are bonus unless also required."""
    corpus: Corpus | None = Field(default=None, exclude=True)
    """The publisher's own counts, in place of the shipped frequencies."""
    for_children: bool = Field(default=False, exclude_if=lambda for_children: not for_children)
    """Only the words that children know are featured. The others are still accepted."""

    def overlaid(self, own: "Amendments") -> "Amendments":
        """With one puzzle's own rulings, which win."""
        return Amendments(
            banned=tuple(sorted({*self.banned, *own.banned})),
            required=tuple(sorted({*self.required, *own.required}.difference(own.bonus))),
            bonus=tuple(sorted({*self.bonus, *own.bonus}.difference(own.required))),
            added=tuple(sorted({*self.added, *own.added})),
            corpus=self.corpus,
            for_children=self.for_children,
        )


@lru_cache(maxsize=16)
def amended_vocabulary(code: str, amendments: Amendments) -> Vocabulary:
    shipped = load_vocabulary(code)
    if amendments == Amendments():
        return shipped
    lexicon = _extended(code, amendments.added, amendments.corpus)
    sources = shipped.lexicon_digest + (amendments.corpus.digest if amendments.corpus else "")
    required, bonus = lexicon.find_listed(amendments.required), lexicon.find_listed(amendments.bonus)
    featurable, known, centizipf = lexicon.featurable.copy(), lexicon.known.copy(), lexicon.centizipf.copy()
    if amendments.for_children:
        known &= lexicon.children & ~lexicon.grim
    known[required] = True
    featurable[required], featurable[bonus] = True, False
    centizipf[required] = centizipf[required].clip(min=FEATURED_CENTIZIPF)
    return Vocabulary(
        shipped.language,
        dataclasses.replace(lexicon, featurable=featurable, known=known, centizipf=centizipf),
        Blocklist(shipped.blocklist.banned.union(amendments.banned), shipped.blocklist.sensitive),
        hashlib.sha256((sources + amendments.model_dump_json()).encode()).hexdigest(),
        ruled_bonus=frozenset(amendments.bonus),
        ruled_banned=frozenset(amendments.banned),
    )


@lru_cache(maxsize=6)
def _extended(code: str, spellings: tuple[str, ...], corpus: Corpus | None) -> Lexicon:
    return with_words(_rated(code, corpus), spellings)


@lru_cache(maxsize=6)
def _rated(code: str, corpus: Corpus | None) -> Lexicon:
    shipped = load_vocabulary(code).lexicon
    return rated_by(corpus, shipped) if corpus else shipped

"""A newsroom's rulings on words, for a whole language: banned, required or bonus."""

import datetime as dt
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

import numpy as np

from puzzles.editorial.audit import Actor, log
from puzzles.errors import InputError, quoted
from puzzles.store.database import Session
from puzzles.store.lists import erase_rules, word_rules
from puzzles.store.queries import upsert
from puzzles.store.tables import WordRule
from puzzles.text import LONGEST_TEXT, plain_text
from puzzles.words.alphabet import Word
from puzzles.words.language import load_language
from puzzles.words.trie import NOWHERE
from puzzles.words.vocabulary import load_vocabulary

Standing = Literal["required", "bonus"]
SHORTEST_WORD, LONGEST_WORD = 3, 40
"""No board can keep clear of a shorter one."""
WORD_KINDS = ("required", "bonus", "added")


class Ruling(NamedTuple):
    word: Word
    standing: str
    is_new: bool
    """The shipped list lacks the word."""


def typed_word(language: str, text: str) -> Word:
    word = load_language(language).alphabet.word(plain_text(text, "word", 2 * LONGEST_WORD))
    if not SHORTEST_WORD <= len(word.word) <= LONGEST_WORD:
        raise InputError(f"{quoted(text)} must have {SHORTEST_WORD} to {LONGEST_WORD} letters")
    return word


def forms_of(language: str, word: Word) -> list[Word]:
    """The word, and then every listed form that shares its dictionary form."""
    lexicon = load_vocabulary(language).lexicon
    if (index := lexicon.find(word.word)) == NOWHERE:
        return [word]
    family = np.flatnonzero(np.isin(lexicon.lemma, (index, lexicon.lemma[index]))).tolist()
    others = (Word(lexicon.word(other), lexicon.display(other)) for other in family if other != index)
    return [word, *(other for other in others if SHORTEST_WORD <= len(other.word) <= LONGEST_WORD)]


def require_to_come(until: dt.date | None, today: dt.date) -> None:
    if until is not None and until < today:
        raise InputError(f"a ban until {until} would be over already: give a later date, or none")


def ban(
    session: Session,
    language: str,
    words: Sequence[Word],
    until: dt.date | None,
    actor: Actor,
    reason: str = "",
) -> None:
    """Keep the words out of every puzzle dated up to `until`, or for good. It replaces an earlier ban."""
    _write(session, language, "banned", words, until)
    span = f"until {until}" if until else "for good"
    _log(session, actor, f"banned {span}", language, words, plain_text(reason, "reason"))


def without_longer_bans(
    session: Session, language: str, forms: Sequence[Word], until: dt.date | None
) -> list[Word]:
    """The typed word, and those of its other forms whose own ban a ban up to `until` would not cut short."""
    end = until or dt.date.max
    longer = {each.word for each in bans(session, language) if (each.until or dt.date.max) > end}
    return [forms[0], *(form for form in forms[1:] if form.word not in longer)]


def lift_ban(session: Session, language: str, words: Sequence[Word], actor: Actor) -> None:
    if not erase_rules(session, language, ("banned",), words):
        shipped = words[0].word in load_vocabulary(language).blocklist
        cause = "is on the shipped blocklist, which stays" if shipped else f"is not banned in {language}"
        raise InputError(f"{words[0].word} {cause}")
    _log(session, actor, "lifted a ban", language, words)


def rule(session: Session, language: str, words: Sequence[Word], standing: Standing, actor: Actor) -> None:
    """Make the words required or bonus in later puzzles. Those that the word list lacks are added to it."""
    shipped = load_vocabulary(language)
    if blocked := next((word for word in words if word.word in shipped.blocklist), None):
        raise InputError(f"{blocked.word} is on the shipped blocklist, so no puzzle may list it")
    erase_rules(session, language, WORD_KINDS, words)
    _write(session, language, standing, words)
    _write(session, language, "added", [word for word in words if word.word not in shipped.lexicon])
    _log(session, actor, f"made {standing}", language, words)


def forget(session: Session, language: str, words: Sequence[Word], actor: Actor) -> None:
    """Leave the words as the shipped list has them."""
    if not erase_rules(session, language, WORD_KINDS, words):
        raise InputError(f"there is no ruling on {words[0].word} in {language}")
    _log(session, actor, "forgot a ruling", language, words)


def bans(session: Session, language: str) -> list[WordRule]:
    return word_rules(session, language, "banned")


def rulings(session: Session, language: str) -> list[Ruling]:
    rules = word_rules(session, language, *WORD_KINDS)
    added = {each.word for each in rules if each.kind == "added"}
    return [Ruling(Word(r.word, r.display), r.kind, r.word in added) for r in rules if r.kind != "added"]


def _write(
    session: Session, language: str, kind: str, words: Iterable[Word], until: dt.date | None = None
) -> None:
    common = {"language": language, "kind": kind, "until": until}
    upsert(session, WordRule, ({"word": w, "display": d, **common} for w, d in sorted(dict(words).items())))


def _log(
    session: Session, actor: Actor, action: str, language: str, words: Sequence[Word], reason: str = ""
) -> None:
    named = ", ".join(word.word for word in words[:5]) + (
        f" and {len(words) - 5:,} more" if words[5:] else ""
    )
    log(session, actor, action, f"{language}: {named}{reason and f'. {reason}'}"[:LONGEST_TEXT])

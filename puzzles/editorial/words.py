"""A newsroom's rulings on words, for a whole language: banned, required or bonus."""

import datetime as dt
import re
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from puzzles.editorial.audit import Actor, log
from puzzles.editorial.newsroom import Newsroom
from puzzles.errors import InputError, quoted
from puzzles.store.database import Session
from puzzles.store.lists import erase_rules, word_rules
from puzzles.store.queries import upsert
from puzzles.store.tables import WordRule
from puzzles.text import LONGEST_TEXT, plain_text
from puzzles.words.alphabet import Word
from puzzles.words.families import family_of
from puzzles.words.language import load_language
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


def typed_words(language: str, text: str, most: int, whose: str) -> tuple[Word, ...]:
    """With commas or line breaks between. Each comes once."""
    typed = [part.strip() for part in re.split(r"[,;\t\r\n]", text) if part.strip()]
    if len(typed) > most:
        raise InputError(f"{whose} takes at most {most:,} words, not {len(typed):,}: split it")
    distinct: dict[str, Word] = {}
    for word in (typed_word(language, part) for part in typed):
        distinct.setdefault(word.word, word)
    return tuple(distinct.values())


def forms_of(language: str, word: Word) -> list[Word]:
    """The word, and then the rest of its family that can be banned."""
    others = (form for form in family_of(language, word) if form.word != word.word)
    return [word, *(form for form in others if SHORTEST_WORD <= len(form.word) <= LONGEST_WORD)]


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
    """Ban each word by itself, as a list does, in place of any earlier ban. An editor's go by `bans.py`."""
    _write(session, language, "banned", words, until)
    span = f"until {until}" if until else "for good"
    log_words(session, actor, f"banned {span}", language, words, plain_text(reason, "reason"))


def rule(session: Session, language: str, words: Sequence[Word], standing: Standing, actor: Actor) -> None:
    """Make the words required or bonus in later puzzles. Those that the word list lacks are added to it."""
    shipped = load_vocabulary(language)
    if blocked := next((word for word in words if word.word in shipped.blocklist), None):
        raise InputError(f"{blocked.word} is on the shipped blocklist, so no puzzle may list it")
    erase_rules(session, language, WORD_KINDS, words)
    _write(session, language, standing, words)
    _write(session, language, "added", [word for word in words if word.word not in shipped.lexicon])
    log_words(session, actor, f"made {standing}", language, words)


def forget(session: Session, language: str, words: Sequence[Word], actor: Actor) -> None:
    """Leave the words as the shipped list has them."""
    if not erase_rules(session, language, WORD_KINDS, words):
        raise InputError(f"there is no ruling on {words[0].word} in {language}")
    log_words(session, actor, "forgot a ruling", language, words)


def as_ruled(newsroom: Newsroom, word: Word, today: dt.date) -> str:
    """What the rulings now make of a word."""
    amendments = newsroom.amendments(today)
    standing = "a required word" if word.word in amendments.required else "as the shipped list has it"
    standing = "a bonus word" if word.word in amendments.bonus else standing
    if word.word in amendments.banned:
        return f"{word.word} is banned, and will be {standing} once the ban is over"
    return f"{word.word} is {standing} in puzzles made from now on"


def bans(session: Session, language: str) -> list[WordRule]:
    return word_rules(session, language, "banned")


def rulings(session: Session, language: str) -> list[Ruling]:
    rules = word_rules(session, language, *WORD_KINDS)
    added = {each.word for each in rules if each.kind == "added"}
    return [Ruling(Word(r.word, r.display), r.kind, r.word in added) for r in rules if r.kind != "added"]


def _write(
    session: Session, language: str, kind: str, words: Iterable[Word], until: dt.date | None = None
) -> None:
    common = {"language": language, "kind": kind, "until": until, "families": None}
    upsert(session, WordRule, ({"word": w, "display": d, **common} for w, d in sorted(dict(words).items())))


def log_words(
    session: Session, actor: Actor, action: str, language: str, words: Sequence[Word], reason: str = ""
) -> None:
    named = ", ".join(word.word for word in words[:5]) + (
        f" and {len(words) - 5:,} more" if words[5:] else ""
    )
    log(session, actor, action, f"{language}: {named}{reason and f'. {reason}'}"[:LONGEST_TEXT])

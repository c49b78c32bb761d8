"""Bans as editors make them: a word with its family of forms, listed and lifted as one.

The database keeps a row for each form. A form may be in two families, as LEAVES is, and then stays
banned until the later one ends.
"""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from puzzles.editorial.audit import Actor
from puzzles.editorial.words import forms_of, log_words
from puzzles.errors import InputError
from puzzles.store.database import Session
from puzzles.store.lists import erase_rules, hold_bans, word_rules
from puzzles.store.queries import upsert
from puzzles.store.tables import WordRule
from puzzles.text import plain_text
from puzzles.words.alphabet import Word
from puzzles.words.vocabulary import load_vocabulary

End = dt.date | None
"""The last puzzle date that a ban covers. None is for good."""


class Form(NamedTuple):
    word: Word
    until: End


class Ban(NamedTuple):
    name: str
    """The folded word that it is listed under."""
    forms: dict[str, Form]

    @property
    def by_end(self) -> dict[End, list[str]]:
        """Its folded forms, those that last longest first."""
        ends = defaultdict[End, list[str]](list)
        for word, form in sorted(self.forms.items()):
            ends[form.until].append(word)
        return {end: ends[end] for end in sorted(ends, key=_length, reverse=True)}


class Banned(NamedTuple):
    """What came of banning a family."""

    words: list[str]
    until: End
    longer: dict[str, End]
    """The forms that keep a longer ban."""

    def __str__(self) -> str:
        kept = Ban("", {word: Form(Word(word, word), end) for word, end in self.longer.items()})
        lines = [f"Banned {', '.join(self.words)} {span(self.until)}"] if self.words else []
        lines += [f"The ban on {', '.join(words)} still holds {span(e)}" for e, words in kept.by_end.items()]
        return ". ".join(lines)


class Lifted(NamedTuple):
    words: list[str]
    kept: list[str]
    """Forms of the word that are still banned."""

    def __str__(self) -> str:
        lines = [f"Lifted the ban on {', '.join(self.words)}"] if self.words else []
        return ". ".join([*lines, f"Still banned: {', '.join(self.kept)}"] if self.kept else lines)


def span(until: End) -> str:
    return f"until {until}" if until else "for good"


def every_ban(session: Session, language: str) -> list[Ban]:
    """By name. Rows that name no family, as imported and older ones, join their forms that end with them."""
    bans, loose = defaultdict[str, dict[str, Form]](dict), {}
    for rule in word_rules(session, language, "banned"):
        word = Word(rule.word, rule.display)
        if rule.families is None:
            loose[rule.word] = Form(word, rule.until)
        for name, end in (rule.families or {}).items():
            bans[name][rule.word] = Form(word, dt.date.fromisoformat(end) if end else None)
    for name, forms in _grouped(language, loose):
        bans[name] |= forms
    return [Ban(name, bans[name]) for name in sorted(bans)]


def longest_ends(bans: Iterable[Ban]) -> dict[str, End]:
    ends: dict[str, End] = {}
    for ban in bans:
        for word, form in ban.forms.items():
            ends[word] = max(form.until, ends.get(word, form.until), key=_length)
    return ends


def ban_family(
    session: Session,
    language: str,
    forms: Sequence[Word],
    until: End,
    actor: Actor,
    reason: str = "",
    shorten: bool = False,
) -> Banned:
    """Ban a word, which comes first, and these forms of it. Only `shorten` cuts a longer ban short."""
    hold_bans(session, language)
    bans, wanted = every_ban(session, language), {word.word: word for word in forms}
    joined = next((ban for ban in bans if ban.name == forms[0].word), None)
    joined = joined or next((b for b in bans if forms[0].word in b.forms and b.name in wanted), None)
    if joined is None:
        bans.append(joined := Ban(forms[0].word, {}))
    touched = [ban for ban in bans if ban is joined or not wanted.keys().isdisjoint(ban.forms)]
    for folded, word in wanted.items():
        before = joined.forms.get(folded, Form(word, until)).until
        joined.forms[folded] = Form(word, max(before, until, key=_length))
        for ban in touched if shorten else ():
            if folded in ban.forms and _length(ban.forms[folded].until) > _length(until):
                ban.forms[folded] = Form(word, until)
    _store(session, language, bans, {word for ban in touched for word in ban.forms})
    ends = longest_ends(touched)
    longer = {word: ends[word] for word in wanted if ends[word] != until}
    if now := [word for word in wanted.values() if word.word not in longer]:
        log_words(session, actor, f"banned {span(until)}", language, now, plain_text(reason, "reason"))
    return Banned([word.word for word in now], until, longer)


def lift_family(session: Session, language: str, word: Word, actor: Actor) -> Lifted:
    """Lift the ban that is listed under this word or, if there is none, those that hold it."""
    hold_bans(session, language)
    bans = every_ban(session, language)
    lifted = [ban for ban in bans if ban.name == word.word] or [b for b in bans if word.word in b.forms]
    if not lifted:  # the word itself may have been left out of its family's ban
        family = {form.word for form in forms_of(language, word)}
        lifted = [ban for ban in bans if ban.name in family]
    forms = {folded: form.word for ban in lifted for folded, form in sorted(ban.forms.items())}
    rest = [ban for ban in bans if not any(ban is each for each in lifted)]
    return _lift(session, language, word, forms, rest, actor)


def lift_form(session: Session, language: str, word: Word, actor: Actor) -> Lifted:
    """Take one form out of every ban that holds it."""
    hold_bans(session, language)
    bans = every_ban(session, language)
    holding = [ban for ban in bans if ban.forms.pop(word.word, None)]
    forms = {word.word: word} if holding else {}
    forms |= {folded: form.word for ban in holding for folded, form in sorted(ban.forms.items())}
    return _lift(session, language, word, forms, bans, actor)


def _lift(
    session: Session, language: str, asked: Word, forms: dict[str, Word], rest: list[Ban], actor: Actor
) -> Lifted:
    shipped = load_vocabulary(language).blocklist
    if not forms:
        stays = asked.word in shipped
        cause = "is on the shipped blocklist, which stays" if stays else f"is not banned in {language}"
        raise InputError(f"{asked.word} {cause}")
    sharing = (ban for ban in rest if not forms.keys().isdisjoint(ban.forms))
    _store(session, language, rest, {*forms, *(word for ban in sharing for word in ban.forms)})
    held = longest_ends(rest)
    gone = [word for word in forms.values() if word.word not in held]
    log_words(session, actor, "lifted a ban", language, gone or [asked])
    kept = [word for word in forms if word in held or word in shipped]
    return Lifted([word for word in forms if word not in kept], kept)


def _store(session: Session, language: str, bans: Sequence[Ban], words: set[str]) -> None:
    """Make the rows of these folded words say what the bans do."""
    holders = defaultdict[str, dict[str, Form]](dict)
    for ban in bans:
        for word in words.intersection(ban.forms):
            holders[word][ban.name] = ban.forms[word]
    erase_rules(session, language, ("banned",), [Word(word, word) for word in sorted(words - set(holders))])
    rows = []
    for word, forms in sorted(holders.items()):
        longest = max(forms.values(), key=lambda form: _length(form.until))
        families = {name: form.until and str(form.until) for name, form in forms.items()}
        place = {"language": language, "kind": "banned", "word": word, "display": longest.word.display}
        rows.append(place | {"until": longest.until, "families": families})
    upsert(session, WordRule, rows)


def _grouped(language: str, loose: dict[str, Form]) -> Iterator[tuple[str, dict[str, Form]]]:
    """The dictionary form of the most rows goes first, so that QUEMAR names the family and not QUEMA."""
    lemma = load_vocabulary(language).lemma
    forms = Counter(map(lemma, loose))
    for name in sorted(loose, key=lambda word: (-forms[word], len(word), word)):
        if head := loose.get(name):
            family = (form.word for form in forms_of(language, head.word))
            alike = [word for word in family if word in loose and loose[word].until == head.until]
            yield name, {word: loose.pop(word) for word in dict.fromkeys([name, *alike])}


def _length(until: End) -> dt.date:
    return until or dt.date.max

"""Word lists and ban lists: each word once, with its standing or the end of its ban."""

import dataclasses
import datetime as dt
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar, get_args

from puzzles.editorial import words
from puzzles.editorial.audit import Actor
from puzzles.editorial.newsroom import Newsroom
from puzzles.editorial.words import Standing
from puzzles.errors import InputError, quoted, unknown
from puzzles.importing.preview import MOST_ROWS, Entry, Preview, Source, read_word, short_name, some_of
from puzzles.importing.readers.formulas import write_csv
from puzzles.importing.readers.headings import Column
from puzzles.importing.readers.spelled_dates import SpelledDates
from puzzles.importing.readers.tables import Row, Table
from puzzles.importing.readers.wordlist import listed
from puzzles.importing.starving import starved_games
from puzzles.pipeline.context import Pipeline
from puzzles.store.database import Session
from puzzles.store.lists import hold_bans
from puzzles.store.tables import WordRule
from puzzles.text import counted
from puzzles.words.alphabet import Word
from puzzles.words.vocabulary import load_vocabulary
from puzzles.workbench.ban_search import unpublished_hits

V = TypeVar("V")
FOR_GOOD = {
    "",
    "-",
    "–",
    "for good",
    "forever",
    "never",
    "always",
    "permanent",
    "permanently",
    "indefinitely",
}
SHORTEN = "ask to shorten bans (--shorten)"
STANDINGS: dict[str, Standing] = {name: name for name in get_args(Standing)} | {"featured": "required"}


def preview_words(pipeline: Pipeline, source: Source, standing: Standing | None = None) -> Preview:
    """A word with no standing is added as a bonus if it is new, and is otherwise left as it is."""
    language, table = source.language, source.table()
    with pipeline.store.reading() as session:
        ruled = {ruling.word.word: ruling.standing for ruling in words.rulings(session, language)}
    shipped = load_vocabulary(language)
    given = _read(table, language, Column.STANDING, lambda text: _standing(text) or standing)
    entries, changes = [], defaultdict[Standing, list[Word]](list)
    for word, wanted in given.items():
        before = ruled.get(word.word) or ("in the word list" if word.word in shipped.lexicon else None)
        if word.word not in shipped.blocklist:
            entries.append(entry := Entry(word.display, wanted or before or "bonus", before))
            if entry.effect != "unchanged":
                changes[wanted or "bonus"].append(word)

    def write(session: Session, actor: Actor) -> None:
        for standing, alike in changes.items():
            words.rule(session, language, alike, standing, actor)

    warnings = list(_doubts(table, given))
    if blocked := [word.display for word in given if word.word in shipped.blocklist]:
        warnings.append(f"On the shipped blocklist, and left out: {some_of(blocked)}.")
    return Preview(entries, write, table.notes, warnings, skipped=table.problems)


def preview_bans(pipeline: Pipeline, source: Source, shorten: bool = False, tried: bool = True) -> Preview:
    """Only `shorten` cuts a longer ban short. Unless `tried`, no game is tried against the bans."""
    language, table, newsroom = source.language, source.table(), pipeline.newsroom(source.language)
    dates = SpelledDates((cell for row in table.rows for cell in row.cells), language)
    given = _read(table, language, Column.UNTIL, lambda t: None if t.lower() in FOR_GOOD else dates.date(t))
    held = {rule.word: rule.until for rule in newsroom.rules if rule.kind == "banned"}
    ends = given if shorten else _longer(given, held)
    entries = [
        Entry(word.display, _span(until), _span(held[word.word]) if word.word in held else None)
        for word, until in ends.items()
    ]

    def write(session: Session, actor: Actor) -> None:
        hold_bans(session, language)  # someone may have banned a word for longer since the preview
        now = {rule.word: rule.until for rule in words.bans(session, language)}
        changes = defaultdict[dt.date | None, list[Word]](list)
        for word, until in (given if shorten else _longer(given, now)).items():
            if word.word not in now or now[word.word] != until:
                changes[until].append(word)
        for until, alike in changes.items():
            words.ban(session, language, alike, until, actor, f"from {short_name(source.name)}")

    warnings, today = list(_doubts(table, given)), pipeline.today(language)
    if kept := [word.display for word, until in given.items() if ends[word] != until]:
        warnings.append(f"Banned for longer already, and kept so unless you {SHORTEN}: {some_of(kept)}.")
    if over := [word.display for word, until in ends.items() if until and until < today]:
        warnings.append(f"Over already, so only puzzles of past dates avoid them: {some_of(over)}.")
    if hits := unpublished_hits(pipeline, language, _banning(newsroom, ends)):
        named = some_of([f"{hit.slot.series} {hit.slot.date}" for hit in hits])
        warnings.append(f"These words are in {counted(len(hits), 'unpublished puzzle')}: {named}.")
    if tried and any(entry.effect != "unchanged" for entry in entries):
        named_here = {word.word for word in ends}
        others = [rule for rule in newsroom.rules if rule.kind != "banned" or rule.word not in named_here]
        warnings += starved_games(pipeline, _banning(newsroom, ends, others))
    return Preview(entries, write, table.notes, warnings, skipped=table.problems)


def export_words(session: Session, language: str) -> bytes:
    rows = ((ruling.word.display, ruling.standing) for ruling in words.rulings(session, language))
    return write_csv((Column.WORD, Column.STANDING), rows)


def export_bans(session: Session, language: str) -> bytes:
    rows = ((ban.display, str(ban.until or "")) for ban in words.bans(session, language))
    return write_csv((Column.WORD, Column.UNTIL), rows)


def _read(table: Table, language: str, column: Column, value_of: Callable[[str], V]) -> dict[Word, V]:
    found: dict[str, tuple[Word, V, Row]] = {}
    for number, (row, text) in enumerate(listed(table, column if column is Column.UNTIL else None), 1):
        if number > MOST_ROWS:
            raise InputError(f"{table.name} has more than the limit of {MOST_ROWS:,} words: split it")
        with table.reading(row.number):
            word, value = read_word(language, text, table.is_doubtful), value_of(table.cell(row, column))
            _, earlier, first = found.setdefault(word.word, (word, value, row))
            if earlier != value:
                raise InputError(f"{quoted(text)} is in row {first.number} too, with another {column}")
    for row in table.rows:
        if table.cells(row, column) and not table.cells(row, Column.WORD):
            table.blame(row.number, InputError("the word is missing"))
    table.require_sound()
    table.note_unread((Column.WORD, column))
    return {word: value for word, value, _ in found.values()}


def _doubts(table: Table, given: dict[Word, V]) -> Iterator[str]:
    if phrases := [quoted(word.display) for word in given if " " in word.display]:
        yield f"Each of these is one phrase, not a title or several words: {some_of(phrases)}."
    if table.starts_apart and not any("title" in note for note in table.notes) and not table.columns:
        yield f"Row {table.rows[0].number} is read as a word. If it is a title, start it with #."


def _standing(text: str) -> Standing | None:
    name = unicodedata.normalize("NFKC", text).lower().rstrip(".")
    if name and name not in STANDINGS:
        raise unknown("standing", text, get_args(Standing))
    return STANDINGS.get(name)


def _span(until: dt.date | None) -> str:
    return f"banned until {until}" if until else "banned for good"


def _longer(given: dict[Word, dt.date | None], held: dict[str, dt.date | None]) -> dict[Word, dt.date | None]:
    return {
        word: max(until, held.get(word.word, until), key=lambda end: end or dt.date.max)
        for word, until in given.items()
    }


def _banning(
    newsroom: Newsroom, bans: dict[Word, dt.date | None], others: Sequence[WordRule] = ()
) -> Newsroom:
    rules = [WordRule(kind="banned", word=w.word, display=w.display, until=end) for w, end in bans.items()]
    return dataclasses.replace(newsroom, rules=[*others, *rules])

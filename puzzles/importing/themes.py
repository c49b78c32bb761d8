"""Themes from a file, and back out."""

import calendar
import re
from collections import Counter
from collections.abc import Iterator

from puzzles.editorial.audit import Actor
from puzzles.editorial.newsroom import Newsroom, load_newsroom
from puzzles.editorial.themes import (
    LONGEST_CLUE,
    MOST_WORDS,
    Writing,
    new_id,
    remarks,
    save_theme,
    typed_answer,
)
from puzzles.errors import InputError, quoted
from puzzles.importing.preview import Entry, Preview, Source
from puzzles.importing.readers.formulas import write_csv
from puzzles.importing.readers.headings import Column
from puzzles.importing.readers.spelled_dates import SpelledDates
from puzzles.importing.readers.tables import Table
from puzzles.importing.themefile import SPONSOR, Draft, read_drafts
from puzzles.pipeline.context import Pipeline
from puzzles.sponsors import TypedSponsor
from puzzles.store.database import Session
from puzzles.text import plain_text
from puzzles.words.language import load_language
from puzzles.words.misreading import require_well_read
from puzzles.words.themes import Theme
from puzzles.workbench.theme_trials import trials

HEADER = ("id", "clue", "spangrams", "words", "first day", "last day")
ID = re.compile(r"\w[\w-]{0,59}")
YES_OR_NO = {"yes": True, "true": True, "x": True, "1": True, "no": False, "false": False, "0": False}
YEARS_DROPPED = "Seasons return every year, whatever year is written. For one year, add `only in year`."
BETWEEN_DAYS = re.compile(r"\s+(?:-|to|bis|till|al?|au)\s+|\s*(?:[–—]|\.\.+)\s*", re.IGNORECASE)


def preview_themes(pipeline: Pipeline, source: Source) -> Preview:
    """A theme replaces the one with its id or, when it has none, the newsroom's own with its clue."""
    newsroom, (table, drafts) = pipeline.newsroom(source.language), read_drafts(source)
    entries, changed, warnings = [], [], []
    for row, theme in _themes(table, drafts, newsroom):
        old = newsroom.themes.get(theme.id)
        entry = Entry(
            theme.id, _described(theme, source.language), _described(old, source.language) if old else None
        )
        with table.reading(row):
            if entry.effect != "unchanged":
                warnings += [f"{theme.id}: {doubt}" for doubt in _doubts(pipeline, newsroom, theme)]
                changed.append(theme)
            entries.append(entry)
    table.require_sound()

    def write(session: Session, actor: Actor) -> None:
        for theme in changed:
            save_theme(session, source.language, theme, actor)

    return Preview(entries, write, table.notes, warnings, skipped=table.problems)


def export_themes(session: Session, language: str, shipped: bool = False) -> bytes:
    newsroom = load_newsroom(session, language)
    themes = newsroom.themes.values() if shipped else newsroom.own_themes
    written = sorted((theme.id, Writing.of(theme, language)) for theme in themes)
    rows = ((name, w.clue, w.spangrams, w.words, _named(w.first), _named(w.last)) for name, w in written)
    sponsors = {theme.id: theme.sponsor for theme in themes if theme.sponsor}
    optional = {
        Column.OCCASION: {theme.id: theme.occasion for theme in themes if theme.occasion},
        Column.YEAR: {theme.id: str(theme.year) for theme in themes if theme.year},
        Column.PIN_ONLY: {theme.id: "yes" for theme in themes if theme.pin_only},
        Column.SPONSOR: {name: sponsor.name for name, sponsor in sponsors.items()},
        Column.SPONSOR_LINK: {name: sponsor.url for name, sponsor in sponsors.items() if sponsor.url},
        Column.SPONSOR_LOGO: {name: sponsor.logo for name, sponsor in sponsors.items() if sponsor.logo},
    }
    used = {column.value: cells for column, cells in optional.items() if cells}
    whole = ((*row, *(cells.get(row[0], "") for cells in used.values())) for row in rows)
    return write_csv((*HEADER, *used), whole)


def _themes(table: Table, drafts: list[Draft], newsroom: Newsroom) -> Iterator[tuple[int, Theme]]:
    dates = SpelledDates((day for draft in drafts for day in _days(draft)), newsroom.language)
    by_clue = {theme.clue.casefold(): theme.id for theme in newsroom.own_themes}
    by_id = {name.casefold(): name for name in newsroom.themes}
    taken = {*by_id, *(draft.single.get(Column.ID, "").casefold() for draft in drafts)}
    rows: dict[str, int] = {}
    for draft in drafts:
        if not _is_usable(draft, table, newsroom.language):
            continue
        theme = None
        with table.reading(draft.row):
            writing, given = _writing(draft, dates), draft.single.get(Column.ID, "").casefold()
            if table.is_doubtful:  # in a clue, a dash may stand between two words
                require_well_read(re.sub("[–—]", "-", writing.clue), load_language(newsroom.language))
            if given and given not in by_id and not ID.fullmatch(given):
                raise InputError(
                    f"the id {quoted(given)} may have only letters, digits and hyphens, up to 60"
                )
            name = by_id.get(given, given) or by_clue.get(writing.clue.casefold())
            taken.add(name := name or new_id(writing.clue, taken))
            by_clue.setdefault(writing.clue.casefold(), name)
            if rows.setdefault(name, draft.row) != draft.row:
                raise InputError(f"the theme {quoted(name)} is in row {rows[name]} too")
            if writing.first and not writing.year and (earlier := newsroom.themes.get(name)):
                writing.year = "" if Column.YEAR in table.columns else str(earlier.year or "")
            theme = writing.in_place_of(newsroom.themes.get(name), newsroom, name)
            if not theme.year and YEARS_DROPPED not in table.notes and any(map(dates.has_year, _days(draft))):
                table.notes.append(YEARS_DROPPED)
        if theme:
            yield draft.row, theme


def _is_usable(draft: Draft, table: Table, language: str) -> bool:
    """Each word is blamed on its own row. A bad row of one word costs that word, and any other the theme."""
    for words in draft.lists.values():
        for row, text in words[:MOST_WORDS]:
            with table.reading(row):
                if table.is_doubtful:
                    require_well_read(text, load_language(language))
                typed_answer(language, text)
    if not (bad := draft.rows & table.bad_rows):
        return True
    if not table.skips_bad or bad == draft.rows == {draft.row}:
        return False
    in_row = Counter(row for words in draft.lists.values() for row, _ in words)
    if any(in_row[row] != 1 for row in bad):
        table.blame(draft.row, InputError(f"its whole theme is left out, for the fault in row {min(bad)}"))
        return False
    for words in draft.lists.values():
        words[:] = [(row, text) for row, text in words if row not in bad]
    return True


def _writing(draft: Draft, dates: SpelledDates) -> Writing:
    clue, days = plain_text(draft.single.get(Column.CLUE, ""), "clue", LONGEST_CLUE), _days(draft)
    spangrams, words = (",".join(text for _, text in each) for each in draft.lists.values())
    if not clue or not words:
        raise InputError(f"the theme has no {'words' if clue else 'clue'}")
    if len(days) not in (0, 2):
        raise InputError("a season needs a first and a last day, as in `1 Dec to 24 Dec`")
    first, last = map(dates.month_day, days) if days else ("", "")
    occasion, year, pin_only = (
        draft.single.get(each, "") for each in (Column.OCCASION, Column.YEAR, Column.PIN_ONLY)
    )
    if pin_only and pin_only.casefold() not in YES_OR_NO:
        raise InputError(f"`pin only` is yes or no, not {quoted(pin_only)}")
    return Writing(
        clue=clue,
        spangrams=spangrams,
        words=words,
        first=first,
        last=last,
        occasion=occasion,
        year=year,
        pin_only=YES_OR_NO.get(pin_only.casefold()),
        sponsor=TypedSponsor(*(draft.single.get(each, "") for each in SPONSOR)),
    )


def _days(draft: Draft) -> list[str]:
    season, first, last = (draft.single.get(each, "") for each in (Column.SEASON, Column.FIRST, Column.LAST))
    return [day for day in (*BETWEEN_DAYS.split(season[:200]), first, last) if day]


def _doubts(pipeline: Pipeline, newsroom: Newsroom, theme: Theme) -> Iterator[str]:
    tried = trials(pipeline, newsroom, theme)
    if tried and all(trial.objection for trial in tried):
        raise InputError(f"no game can use the theme {quoted(theme.clue)} yet: {tried[0].objection}")
    if theme.id in newsroom.themes and all(own.id != theme.id for own in newsroom.own_themes):
        yield "It takes the place of a shipped theme."
    yield from (f"Not for {trial.game}: {trial.objection}." for trial in tried if trial.objection)
    yield from remarks(theme, newsroom, pipeline.today(newsroom.language))


def _described(theme: Theme, language: str) -> str:
    written = Writing.of(theme, language)
    season = f" Season: {_named(written.first)} to {_named(written.last)}." if theme.season else ""
    season += f" Only in {theme.year}." if theme.year else ""
    season += " Only where pinned." if theme.pin_only else ""
    season += f" Occasion: {theme.occasion}." if theme.occasion else ""
    season += f" Sponsored by {theme.sponsor}." if theme.sponsor else ""
    return f"“{written.clue}” Spangrams: {written.spangrams or 'none'}. Words: {written.words}.{season}"


def _named(month_day: str) -> str:
    """`2 Jan`, since a spreadsheet may take `01-02` for the first of February."""
    return f"{int(month_day[3:])} {calendar.month_abbr[int(month_day[:2])]}" if month_day else ""

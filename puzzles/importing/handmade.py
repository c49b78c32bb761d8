"""Hand-made puzzles: which slot each is for, what it would replace, and storing it as approved."""

import datetime as dt
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from pydantic import AliasChoices, Field, ValidationError

from puzzles.dates import DAY, LAST_YEAR, Days
from puzzles.editorial.audit import Actor
from puzzles.editorial.newsroom import Newsroom
from puzzles.editorial.review import ChangedError, approve, correct
from puzzles.editorial.states import add_draft
from puzzles.errors import InputError, quoted, unknown
from puzzles.games.editing import load_editing
from puzzles.games.handmade import load_handmade, taken
from puzzles.games.making import Checked, stored_sponsor
from puzzles.games.protocol import Difficulty, Model
from puzzles.games.registry import load_game
from puzzles.importing.preview import Entry, Preview, Source, short_name
from puzzles.importing.readers.grids import Unchecked
from puzzles.importing.readers.puzzlefile import read_puzzles
from puzzles.importing.readers.spelled_dates import SpelledDates
from puzzles.importing.readers.tables import MOST_PROBLEMS, BadRowsError
from puzzles.pipeline.context import Pipeline
from puzzles.pipeline.recipes import recipe_for
from puzzles.settings import Series
from puzzles.settings.model import known_game, known_language
from puzzles.sponsors import TypedSponsor
from puzzles.store.database import Session
from puzzles.store.queries import upsert
from puzzles.store.slots import (
    NEWEST,
    Condition,
    any_of,
    find_slots,
    in_series,
    unplanned_slot,
    with_revision,
)
from puzzles.store.tables import WAITING, Revision, Slot, SlotKey, State
from puzzles.text import counted, plain_text
from puzzles.words.answers import SPELLED
from puzzles.words.language import load_language
from puzzles.words.misreading import require_well_read

MOST_PUZZLE_MEGABYTES = 128


class Wishes(NamedTuple):
    """What the importer says beside the file."""

    series: str | None = None
    first_date: dt.date | None = None
    """Puzzles without a date take the series' days from this one on."""
    replace: bool = False
    """Whether days that an editor has decided, or that are published, may be overwritten."""
    note: str = ""
    """For the players of a published puzzle that is replaced."""


class GivenSponsor(Model, extra="forbid"):
    name: str = ""
    url: str | None = Field(None, validation_alias=AliasChoices("url", "link"))
    logo: str | None = None


class Envelope(Model):
    game: str | None = None
    series: str | None = None
    language: str | None = None
    date: str | None = None
    number: int | None = Field(None, ge=0, le=10**9)
    difficulty: Difficulty | None = None
    sponsor: GivenSponsor | str | None = None
    puzzle: dict[str, Any]

    @property
    def typed_sponsor(self) -> TypedSponsor:
        if isinstance(given := self.sponsor or "", str):
            return TypedSponsor(given)
        return TypedSponsor(given.name, given.url or "", given.logo or "")


class Placed(NamedTuple):
    where: str
    series: Series
    date: dt.date
    envelope: Envelope

    @property
    def key(self) -> SlotKey:
        return SlotKey(self.date, self.series.language, self.series.id)


class Arrival(NamedTuple):
    placed: Placed
    content: Checked
    seen: tuple[State, int] | None
    """The slot's state and revision in the preview."""


class Problems:
    def __init__(self, source: Source) -> None:
        self._source, self.lines = source, list[str]()

    def add(self, where: str, error: InputError) -> None:
        self.lines.append(f"{where}: {error}")
        if len(self.lines) > MOST_PROBLEMS and not self._source.skip_bad:
            self.lines[-1] = "and more"
            self.require_none()

    def require_none(self) -> None:
        if self.lines and not self._source.skip_bad:
            raise BadRowsError(f"{self._source.name}, {'; '.join(self.lines)}")


def preview_puzzles(pipeline: Pipeline, source: Source, wishes: Wishes) -> Preview:
    found, is_doubtful = read_puzzles(source.data, source.name, source.encoding)
    newsroom, problems = pipeline.newsroom(source.language), Problems(source)
    wishes = wishes._replace(note=plain_text(wishes.note, "note"))
    placed = _placed(pipeline, source.language, found, wishes, problems)
    with pipeline.store.reading() as session:
        rows = with_revision(session, NEWEST, _around(placed), parts=[Revision.puzzle, Revision.inputs])
        stored = {slot.key: (puzzle, stored_sponsor(None, inputs)) for slot, puzzle, inputs in rows}
        slots = {slot.key: slot for slot in find_slots(session, _around(placed))}
    arrivals: list[Arrival] = []
    name = short_name(source.name)
    preview = Preview([], lambda session, actor: _store(session, arrivals, actor, name, wishes.note))
    preview.notes += dict.fromkeys(note for each in found for note in each.notes)
    for done, each in enumerate(placed, 1):
        slot, number = slots.get(each.key), each.envelope.number
        try:
            recipe = recipe_for(each.series, newsroom, each.date, each.series.difficulty_on(each.date), 0)
            content = taken(each.envelope.puzzle, recipe, each.envelope.difficulty)
            puzzle, sponsor = stored.get(each.key, (None, None))
            content = content.sponsored_by(each.envelope.typed_sponsor.in_place_of(sponsor))
            after = _described(each, content, is_doubtful)
            is_there = (
                slot is not None
                and slot.state in (State.APPROVED, State.PUBLISHED)
                and (puzzle, slot.difficulty, sponsor)
                == (content.puzzle, content.difficulty, content.sponsor)
                and number in (None, slot.number)
            )
            if slot and not is_there:
                _require_replaceable(slot, number, wishes, newsroom)
        except InputError as error:
            problems.add(f"{each.where} ({each.date})", error)
        else:
            label = f"{each.series.id} {each.date}"
            before = after if is_there else _held(slot) if slot else None
            preview.entries.append(Entry(label, after, before))
            preview.boards[label] = _board(content)
            if not is_there:
                arrivals.append(Arrival(each, content, (slot.state, slot.revision) if slot else None))
                preview.warnings += (f"{label}: {warning}" for warning in _warnings(each, content))
        pipeline.progress("Puzzles checked", done, len(placed))
    problems.require_none()
    preview.skipped = problems.lines
    due = sum(arrival.placed.date <= pipeline.today(source.language) for arrival in arrivals)
    for count, when in (due, "at the next run"), (len(arrivals) - due, "on the day"):
        if count:
            preview.outcome.append(
                f"Once saved as approved by you, {counted(count, 'puzzle')} will go out {when}."
            )
    return preview


def _placed(
    pipeline: Pipeline, language: str, found: Sequence[Unchecked], wishes: Wishes, problems: Problems
) -> list[Placed]:
    edition = {series.id: series for series in pipeline.settings.scheduled_in(language)}
    if not edition:
        raise InputError(f"this site publishes nothing in {language}: see `languages`")
    asked = _named(pipeline, edition, wishes.series) if wishes.series else None
    dates = SpelledDates((str(each.fields.get("date")) for each in found), language)
    placed, next_day = dict[SlotKey, Placed](), dict[str, dt.date]()
    for each in found:
        try:
            envelope = _envelope(each, language)
            series = asked or _series_for(pipeline, edition, each, envelope)
            if envelope.game and known_game(envelope.game) != series.game:
                raise InputError(f"it is a puzzle of {envelope.game}, and {series.id} is {series.game}")
            if envelope.date:
                date = dates.date(envelope.date)
            elif wishes.first_date:
                start = next_day.get(series.id, wishes.first_date)
                date = next(filter(series.runs_on, Days(start, start + 6 * DAY)))
                next_day[series.id] = date + DAY
            else:
                raise InputError("it has no date: add one, or give the first date (--date)")
            if date.year > LAST_YEAR:
                raise InputError(f"its date, {date}, is after the year {LAST_YEAR}")
            new = Placed(each.where, series, date, envelope)
            if (earlier := placed.setdefault(new.key, new)) is not new:
                raise InputError(f"{earlier.where} is for {new.key} too")
        except InputError as error:
            problems.add(each.where, error)
    return list(placed.values())


def _envelope(found: Unchecked, language: str) -> Envelope:
    if found.problem:
        raise InputError(found.problem)
    try:
        envelope = Envelope.model_validate(found.fields)
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"{'.'.join(map(str, first['loc'][::2]))}: {first['msg']}") from None
    if found.fields.get("schema", 1) != 1:
        raise InputError(f"its schema is {quoted(found.fields['schema'])}, and only 1 is read")
    if envelope.language and known_language(envelope.language) != language:
        raise InputError(f"its language is {envelope.language}, not {language}")
    return envelope


def _named(pipeline: Pipeline, edition: dict[str, Series], name: str) -> Series:
    """One that the site does not publish would never go out."""
    if (series := edition.get(name.lower())) is None:
        raise unknown("series", name, edition)
    return pipeline.settings.series(series.language, series.id)


def _series_for(
    pipeline: Pipeline, edition: dict[str, Series], found: Unchecked, envelope: Envelope
) -> Series:
    if envelope.series and envelope.series != envelope.game:
        return _named(pipeline, edition, envelope.series)
    if envelope.game:
        fitting = [series for series in edition.values() if series.game == known_game(envelope.game)]
    else:
        kind = _kind(found, envelope, next(iter(edition.values())).language)
        fitting = [s for s in edition.values() if (way := load_handmade(s.game)) and way[1:] == kind]
    own = [series for series in fitting if series.id == series.game] or fitting
    if len(own) == 1:
        return own[0]
    if envelope.game and not own:
        raise InputError(f"this site does not publish {envelope.game} in this language: see `games`")
    choices = ", ".join(series.id for series in own or edition.values())
    raise InputError(f"name its series (--series), one of {choices}")


def _kind(found: Unchecked, envelope: Envelope, language: str) -> tuple[bool, bool | None]:
    """Whether its words wind, and whether they take every cell. A grid without words is one to trace in."""
    if found.winding is not None:
        return found.winding, found.every_cell
    puzzle, fold = envelope.puzzle, load_language(language).alphabet.try_fold
    with suppress(TypeError, KeyError, AttributeError):  # the game says what is malformed
        words = [word["word"] if isinstance(word, dict) else word for word in puzzle.get("words", ())]
        cells = sum(cell not in (" ", ",") for row in puzzle["grid"] for cell in row)
        if puzzle.get("spangram") or cells == sum(len(fold(word.rpartition(SPELLED)[2])) for word in words):
            return True, True
        return not words, False
    return False, False


def _around(placed: Sequence[Placed]) -> Condition:
    dates: dict[tuple[str, str], list[dt.date]] = {}
    for each in placed:
        dates.setdefault(each.key[1:], []).append(each.date)
    return any_of(in_series(*series, Days(min(days), max(days))) for series, days in dates.items())


def _described(placed: Placed, content: Checked, is_doubtful: bool) -> str:
    editing, series = load_editing(placed.series.game), placed.series
    puzzle = load_game(series.game).puzzle_model.model_validate(content.puzzle)
    clue, words = editing.clue(puzzle), [word.display for word in editing.hidden_words(puzzle)]
    for word in words if is_doubtful else ():
        require_well_read(word, load_language(series.language))
    grid, required = content.puzzle.get("grid"), content.evidence.required
    parts = [
        placed.envelope.number is not None and f"no. {placed.envelope.number}",
        clue and f"“{clue}”",
        grid and f"{len(grid)}×{len(grid[0])}",
        content.difficulty,
        content.sponsor and f"sponsored by {content.sponsor}",
        required and counted(len(required), "word") + (f": {', '.join(words)}" if words else ""),
    ]
    return ", ".join(str(part) for part in parts if part)


def _board(content: Checked) -> tuple[str, ...]:
    outside = set(map(tuple, content.puzzle.get("outside", ())))
    return tuple(
        " ".join("·" if (r, c) in outside else str(tile) for c, tile in enumerate(row))
        for r, row in enumerate(content.puzzle.get("grid", ()))
    )


def _warnings(placed: Placed, content: Checked) -> list[str]:
    off = (
        []
        if placed.series.runs_on(placed.date)
        else [f"The series has no {placed.date:%A}s, yet it goes out."]
    )
    return [*off, *content.evidence.warnings]


def _decided(slot: Slot) -> str | None:
    """Why the slot is not overwritten unasked."""
    if slot.state is State.WITHDRAWN:
        return "withdrawn"
    if slot.published_at is not None:
        return "published"
    return "approved" if slot.state is State.APPROVED else "pinned" if slot.pinned else None


def _held(slot: Slot) -> str | None:
    if why := _decided(slot):
        return f"{why}, revision {slot.revision}" if slot.revision else why
    return f"a draft, revision {slot.revision}" if slot.state in WAITING else None


def _require_replaceable(slot: Slot, number: int | None, wishes: Wishes, newsroom: Newsroom) -> None:
    if (why := _decided(slot)) and not wishes.replace:
        raise InputError(f"that day of {slot.series} is already {why}: ask to replace it (--replace)")
    if slot.published_at is None:
        return
    if number not in (None, slot.number):
        had = "with no number" if slot.number is None else f"as no. {slot.number}"
        raise InputError(f"that day was published {had}, which never changes: leave out its number")
    if not wishes.note:
        raise InputError("that day was published, so players need a note on what changed (--note)")
    if blocked := newsroom.vocabulary(slot.date).blocked_in(wishes.note):
        raise InputError(f"the note has the blocked word {blocked[0]} in it: reword it")


def _store(session: Session, arrivals: Sequence[Arrival], actor: Actor, name: str, note: str) -> None:
    placed = [arrival.placed for arrival in arrivals]
    rows = [unplanned_slot(each.series, each.date) for each in sorted(placed, key=lambda each: each.key)]
    upsert(session, Slot, rows, replace=False)
    slots = {slot.key: slot for slot in find_slots(session, _around(placed), lock=True)}
    for each, content, seen in arrivals:
        slot = slots[each.key]
        if (why := _decided(slot)) and seen != (slot.state, slot.revision):
            raise ChangedError(f"{slot.key} was {why} meanwhile, so nothing was saved: import the file again")
        slot.pinned = slot.needs_editor = False
        if slot.published_at is not None:
            correct(session, slot, content, actor, note, details=f"Imported from {name}")
            continue
        if each.envelope.number is not None:
            slot.number = each.envelope.number
        add_draft(session, slot, content, actor, "imported", f"from {name}")
        approve(session, slot, actor)

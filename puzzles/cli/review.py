"""`approve`, `reject`, `withdraw` and `show`: review from the terminal."""

import getpass
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated

from cyclopts import Parameter

from puzzles.cli.reporting import report
from puzzles.cli.terminal import print_table
from puzzles.cli.wiring import open_pipeline, print_summary
from puzzles.dates import parse_date
from puzzles.editorial import review
from puzzles.editorial.audit import Actor
from puzzles.editorial.changes import own_clue
from puzzles.editorial.review import claim, existing
from puzzles.errors import PuzzlesError
from puzzles.pipeline.context import Pipeline
from puzzles.pipeline.fill import fill
from puzzles.pipeline.reach import listed
from puzzles.pipeline.summary import BehindError, RunFailedError, Summary
from puzzles.pipeline.upload import upload
from puzzles.settings.model import known_language
from puzzles.store.database import Session
from puzzles.store.logs import history
from puzzles.store.slots import find_slot, newest_revision
from puzzles.store.tables import Slot, SlotKey, State
from puzzles.workbench import saving
from puzzles.workbench.following import as_it_stands, put_out, told_of

Game = Annotated[str, Parameter(help="The id of a game or a series, such as strands.")]


@Parameter(name="*")
@dataclass(kw_only=True)
class Where:
    lang: str
    """The language's code, such as en."""
    date: str
    """YYYY-MM-DD, `today` or `tomorrow`."""

    def key(self, pipeline: Pipeline, game: str) -> SlotKey:
        language = known_language(self.lang)
        return SlotKey(parse_date(self.date, pipeline.today(language)), language, pipeline.known_series(game))


@Parameter(name="*")
@dataclass(kw_only=True)
class Decision(Where):
    revision: int | None = None
    """The revision that you looked at. If the slot has another by now, nothing is done."""
    reason: str = ""
    """For the audit log."""
    by: str | None = None
    """The name for the audit log. Your login name by default."""

    def actor(self, pipeline: Pipeline) -> Actor:
        return pipeline.actor((self.by or "").strip() or login_name())


def approve(game: Game, /, *, decision: Decision) -> None:
    """Approve a draft. One that is due goes out at once, and any other on its date.

    **Examples**

    ```
    puzzles approve strands --lang en --date tomorrow
    puzzles approve wordsearch --lang sv --date 2027-01-04 --revision 2
    ```
    """
    with open_pipeline() as pipeline:
        key, actor = decision.key(pipeline, game), decision.actor(pipeline)
        slot, changed = saving.approve(pipeline, key, decision.revision, actor, decision.reason)
        outcomes, what = put_out(pipeline, [slot]), f"{slot.key}, revision {slot.revision}"
        told = f"Approved {what}" if changed else f"Already {slot.state}: {what}"
        report(pipeline, f"{told}{told_of(outcomes)}.")
    is_carried = not pipeline.settings.publications or pipeline.settings.publications_of(*key[1:])
    if any(outcomes.values()) and is_carried:
        raise PuzzlesError(f"{key} is approved, and waits for a `puzzles release` that succeeds")


def reject(game: Game, /, *, decision: Decision) -> None:
    """Reject an unpublished puzzle, and make a fresh draft in its place.

    **Examples**

    ```
    puzzles reject strands --lang en --date 2027-01-04 --reason "Too close to the news"
    ```
    """
    summary = Summary("reject")
    with open_pipeline() as pipeline:
        with _deciding(pipeline, game, decision) as (session, slot, actor):
            review.reject(session, slot, actor, decision.reason)
        lines = [f"Rejected {slot.key}, revision {slot.revision}."]
        try:
            fill(pipeline, [pipeline.span_of(*slot.key)], summary)
            if (slot := as_it_stands(pipeline, slot.key)).state is State.DRAFT:
                held = ", and needs approval to go out" if slot.needs_editor else ""
                lines.append(f"Revision {slot.revision} is a fresh draft{held}.")
        finally:
            report(pipeline, *lines, *summary.notices)
    if not summary.ok:
        raise RunFailedError(summary)


def withdraw(game: Game, /, *, decision: Decision) -> None:
    """Take a puzzle off the site, or keep it from going out. The slot is not refilled.

    **Examples**

    ```
    puzzles withdraw boggle --lang de --date today --reason "Reader's complaint"
    ```
    """
    summary = Summary("withdraw")
    with open_pipeline() as pipeline:
        with _deciding(pipeline, game, decision) as (session, slot, actor):
            review.withdraw(session, slot, actor, decision.reason)
        try:
            upload(pipeline, summary, about=slot.key)
        except PuzzlesError as error:
            where = listed([*error.behind]) if isinstance(error, BehindError) else "the site"
            report(
                pipeline,
                f"{slot.key} is marked withdrawn, but stays on {where} until `puzzles release` succeeds.",
            )
            raise
        report(pipeline, f"Withdrew {slot.key}.")
    print_summary(summary)


def show(game: Game, /, *, where: Where, json: bool = False) -> None:
    """Show a slot's newest revision, with its evidence and its history.

    **Examples**

    ```
    puzzles show strands --lang en --date tomorrow
    puzzles show hex --lang es --date 2027-01-04 --json | puzzles check -
    ```

    Parameters
    ----------
    json
        Print the document instead.
    """
    with open_pipeline() as pipeline, pipeline.store.reading() as session:
        key = where.key(pipeline, game)
        slot = existing(find_slot(session, key), key)
        revision, entries = newest_revision(session, slot), history(session, slot)
        document = pipeline.document(session, slot, revision)
    if json:
        print(document.to_json())
        return
    content = revision.content()
    print(f"{key}, revision {slot.revision}: {slot.state}, {content.difficulty}")
    if content.theme:
        print(f"Theme: {own_clue(slot.game, content) or content.theme.clue} ({content.theme.id})")
    if content.sponsor:
        print(f"Sponsored by {content.sponsor}")
    for row in content.puzzle.get("grid", ()):
        print("  ", *(tile.ljust(2) for tile in row))
    if content.evidence.required:
        print("Words, rarest first:", ", ".join(answer.display for answer in content.evidence.required))
    for name, value in {"Quality": content.evidence.quality, **content.evidence.measurements}.items():
        print(f"{name}: {value:g}")
    for warning in content.evidence.warnings:
        print(f"Warning: {warning}")
    print()
    rows = ((f"{e.at:%Y-%m-%d %H:%M}", e.revision, e.action, e.who, e.reason) for e in entries)
    print_table(("When (UTC)", "Revision", "What", "Who", "Why"), rows)


@contextmanager
def _deciding(pipeline: Pipeline, game: str, decision: Decision) -> Iterator[tuple[Session, Slot, Actor]]:
    key = decision.key(pipeline, game)
    with pipeline.store.writing() as session:
        yield session, claim(session, key, decision.revision), decision.actor(pipeline)


def login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        return "terminal"

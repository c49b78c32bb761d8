"""Catch a clock that runs ahead, before it publishes the stock."""

import datetime as dt
from collections.abc import Iterator
from concurrent.futures import wait
from contextlib import suppress

from puzzles.buckets.watched import SILENT, apart
from puzzles.dates import utc_now
from puzzles.errors import OutageError, PuzzlesError
from puzzles.pipeline.context import Pipeline
from puzzles.store.identity import server_time
from puzzles.store.logs import last_runs
from puzzles.store.queries import recall, remember

MOST_AHEAD = dt.timedelta(minutes=5)
LONGEST_JUMP = dt.timedelta(days=60)
LAST_SEEN = "clock"
"""The fact that holds the time of the last run whose clock was believed."""


class WrongClockError(PuzzlesError):
    pass


def check_clock(pipeline: Pipeline, catch_up: bool = False) -> None:
    """Raises WrongClockError, or notes the time for the next run. `catch_up` vouches for a long jump."""
    machine, now, others = utc_now(), pipeline.clock(), dict(other_clocks(pipeline))
    for name, theirs in others.items():
        if machine - theirs > MOST_AHEAD:
            raise WrongClockError(
                f"this machine's clock says {_told(machine)}, and that of {name} says {_told(theirs)}. "
                "Nothing was released: set the wrong one right"
            )
    # A program may bring a clock of its own, for which the others cannot vouch.
    vouched = catch_up or any(now - theirs <= MOST_AHEAD for theirs in others.values())
    with pipeline.store.writing() as session:
        if noted := recall(session, LAST_SEEN):
            last = dt.datetime.fromisoformat(noted)
        else:
            last = max((run.finished_at for run in last_runs(session)), default=now)
        believed = vouched or now - last <= LONGEST_JUMP
        remember(session, LAST_SEEN, (now if believed else last).isoformat())
    if not believed:
        raise WrongClockError(
            f"the clock says {_told(now)}, which is {(now - last).days:,} days after the last run. "
            "Nothing was released: set the clock right or, if it is right, run again with --catch-up"
        )


def require_not_behind(pipeline: Pipeline) -> None:
    """To a clock that is behind, days that have opened look early."""
    for name, theirs in other_clocks(pipeline):
        if theirs - utc_now() > MOST_AHEAD:
            raise WrongClockError(
                f"this machine's clock is behind that of {name}, which says {_told(theirs)}: "
                "set the wrong one right first"
            )


def other_clocks(pipeline: Pipeline) -> Iterator[tuple[str, dt.datetime]]:
    with pipeline.store.reading() as session:
        database = server_time(session)
    if database:
        yield "the database", database
    asked = {
        f"the bucket of {each.name}" if each.name else "the bucket": pipeline.bucket_of(each).time
        for each in pipeline.settings.every_publication
    }
    if len(asked) > 1:  # one that is slow to answer has no say
        answers = {name: apart(ask) for name, ask in asked.items()}
        wait(answers.values(), 2 * SILENT)
        asked = {name: answer.result for name, answer in answers.items() if answer.done()}
    for name, ask in asked.items():
        with suppress(OutageError):  # the upload will report it
            if theirs := ask():
                yield name, theirs


def _told(moment: dt.datetime) -> str:
    return f"{moment.astimezone(dt.UTC):%Y-%m-%d %H:%M} UTC"

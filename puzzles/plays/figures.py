"""What the counts say of each puzzle."""

import datetime as dt
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, groupby

from pydantic import BaseModel

from puzzles.games.protocol import Difficulty
from puzzles.store.database import Session
from puzzles.store.plays import Kind, histograms, played_revisions
from puzzles.store.slots import Condition


class PuzzlePlays(BaseModel):
    """Over all of a slot's published revisions."""

    date: dt.date
    language: str
    series: str
    difficulty: Difficulty
    starts: int
    ends: int
    wins: int
    median_seconds: int | float | None
    """Of the wins."""
    hints: dict[int, int]
    """For each number of hints, how many players ended with it."""
    refused: dict[str, int]
    """The most tried first."""

    @property
    def players(self) -> int:
        """A start can be lost on its way, and its end arrive."""
        return max(self.starts, self.ends)


def read_plays(session: Session, *where: Condition, words: bool = True) -> Iterator[PuzzlePlays]:
    """The puzzles that have been played, by date. Without `words`, `refused` is left empty."""
    kinds: tuple[Kind, ...] = ("seconds", "hints", "refused") if words else ("seconds", "hints")
    for slot, group in groupby(played_revisions(session, *where), key=lambda row: row.Slot):
        rows, counts = list(group), histograms(session, slot.id, kinds)
        yield PuzzlePlays(
            date=slot.date,
            language=slot.language,
            series=slot.series,
            difficulty=rows[-1].difficulty,
            starts=sum(row.Plays.starts for row in rows),
            ends=sum(row.Plays.ends for row in rows),
            wins=sum(row.Plays.wins for row in rows),
            median_seconds=median(_by_number(counts["seconds"])),
            hints=_by_number(counts["hints"]),
            refused=dict(sorted(counts.get("refused", {}).items(), key=lambda item: (-item[1], item[0]))),
        )


def median(histogram: dict[int, int]) -> int | float | None:
    """Its values must be in order."""
    if not histogram:
        return None
    values, reached = list(histogram), list(accumulate(histogram.values()))
    twice = sum(
        values[bisect_right(reached, middle)] for middle in ((reached[-1] - 1) // 2, reached[-1] // 2)
    )
    return twice / 2 if twice % 2 else twice // 2


def minutes(seconds: float | None) -> str:
    return "–" if seconds is None else "{}:{:02}".format(*divmod(round(seconds), 60))


def _by_number(counts: Counter[str]) -> dict[int, int]:
    return dict(sorted((int(value), total) for value, total in counts.items()))

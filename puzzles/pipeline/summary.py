"""What a run did, for the terminal, the Prefect artifact and `puzzles status`."""

from collections import Counter
from dataclasses import dataclass, field

from puzzles.errors import OutageError, PuzzlesError
from puzzles.redaction import redacted
from puzzles.store.tables import SlotKey
from puzzles.text import counted

MOST_LISTED = 20
RELEASED = "released at"
"""The fact that holds the end of the last release that reached the site."""
REACHED = "reached at"
"""A declared publication's fact: when its site was last found or brought up to date."""
FAILURE = "failure"
"""Another: why its last upload failed, if it did."""
STOPPED = "Stopped before the end. What was made is kept: start it again to go on, or undo its range"


@dataclass
class Summary:
    kind: str
    stored: Counter[tuple[str, str]] = field(default_factory=Counter)
    """By language and series, as is `published`."""
    published: Counter[tuple[str, str]] = field(default_factory=Counter)
    uploaded: int = 0
    removed: int = 0
    notices: list[str] = field(default_factory=list)
    failures: dict[SlotKey, str] = field(default_factory=dict)
    gaps: list[SlotKey] = field(default_factory=list)
    outage: str = ""
    broken: list[str] = field(default_factory=list)
    """A line for each game or language that is named and does not work, and for a standby that fails."""
    crashed: set[str] = field(default_factory=set)
    """The games among them that broke during the run. Their one line stands for their failures and gaps."""
    taken: int = 0
    """Puzzles and withdrawals that were found on the site."""
    emptied: set[SlotKey] = field(default_factory=set)
    """The slots whose puzzle was lent or gave way to a ban, and that the run has yet to fill."""
    stopped: bool = False
    """Someone stopped the backfill."""
    behind: dict[str, str] = field(default_factory=dict)
    """A line for each of several publications whose site could not be brought up to date."""
    held_back: Counter[tuple[str, str]] = field(default_factory=Counter)
    """Released, and then stopped by a ban before any site had them."""

    @property
    def is_run(self) -> bool:
        """A run goes on past what is broken, and reports it at the end."""
        return self.kind in ("nightly", "release", "backfill")

    @property
    def ok(self) -> bool:
        return not (self.failures or self.gaps or self.outage or self.behind or self.broken or self.stopped)

    def notice(self, text: str) -> None:
        if text not in self.notices:
            self.notices.append(text)

    def blame(self, game: str, line: str) -> None:
        """`game` may be a language too."""
        if game not in self.crashed and line not in self.broken:
            self.broken.append(line)
        self.crashed.add(game)

    def absorb(self, part: "Summary") -> None:
        """Add what was done for one site."""
        self.uploaded += part.uploaded
        self.removed += part.removed
        self.taken += part.taken
        self.published -= part.held_back
        self.held_back += part.held_back
        self.emptied |= part.emptied
        self.crashed |= part.crashed
        self.broken += [line for line in part.broken if line not in self.broken]
        for line in part.notices:
            self.notice(line)

    def headline(self) -> str:
        removed = f", removed {self.removed:,}" if self.removed else ""
        return (
            f"Stored {counted(self.stored.total(), 'puzzle')}, published {self.published.total():,}, "
            f"uploaded {counted(self.uploaded, 'file')}{removed}."
        )

    def problems(self) -> list[str]:
        lines = [*filter(None, [self.outage]), *self.behind.values(), *self.broken]
        lines += [STOPPED] if self.stopped else []
        lines += [f"Gap: {key} has nothing approved to publish or to borrow" for key in self.gaps]
        lines += [f"Failed: {key}: {why}" for key, why in sorted(self.failures.items())[:MOST_LISTED]]
        if len(self.failures) > MOST_LISTED:
            lines.append(f"Failed: {len(self.failures) - MOST_LISTED:,} more, each named in the log")
        return [redacted(line) for line in lines]


class BehindError(OutageError):
    """Some of several sites could not be brought up to date. The others were."""

    def __init__(self, behind: dict[str, str]) -> None:
        super().__init__(behind)
        self.behind = behind

    def __str__(self) -> str:
        return redacted("\n".join(self.behind.values()))


class RunFailedError(PuzzlesError):
    """A run did what it could, and its summary has problems."""

    def __init__(self, summary: Summary) -> None:
        super().__init__(summary)
        self.summary = summary

    def __str__(self) -> str:
        return "\n".join(self.summary.problems())

"""Which sites show a slot as it stands."""

from collections.abc import Collection
from typing import NamedTuple

from puzzles.pipeline.context import Pipeline
from puzzles.pipeline.outlets import outlets_of
from puzzles.store.tables import Slot
from puzzles.store.uploads import shown_by


class Reach(NamedTuple):
    """Publications by name. The one that stands in when none is declared has the empty name."""

    current: list[str]
    behind: list[str]

    @property
    def is_whole(self) -> bool:
        return bool(self.current) and not self.behind

    def why_not(self, cause: str, failed: Collection[str] = ()) -> str:
        """What to tell an editor whose change has not reached every site.

        A site whose upload `failed` midway may have the puzzle, and not yet the indexes that name it.
        """
        if not (self.current or self.behind):
            return "no publication carries this series"
        waiting = f"its upload to {listed(self.behind)} is waiting" if any(self.behind) else ""
        why = "; ".join(cause.splitlines()) or waiting or "its upload is waiting"
        if not (reached := [name for name in self.current if name and name not in failed]):
            return why
        return f"{why.rstrip('.')}. It has reached {listed(reached)}"


def reach_of(pipeline: Pipeline, slot: Slot) -> Reach:
    reach, outlets = Reach([], []), outlets_of(pipeline)
    with pipeline.store.reading() as session:
        for outlet in outlets:
            if not outlet.name or outlet.carries(slot.language, slot.series):
                shown = shown_by(session, outlet.key, Slot.id == slot.id).get(slot.id)
                (reach.current if shown == slot.live else reach.behind).append(outlet.name)
    return reach


def listed(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))

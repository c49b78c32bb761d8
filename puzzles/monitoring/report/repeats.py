"""How soon things come back in a run of one game."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from puzzles.games.document import compact_json
from puzzles.games.editing import load_editing
from puzzles.games.making import Checked
from puzzles.games.registry import blamed_on, load_game

BOARDS = "Boards"


class Repeats(NamedTuple):
    """Of one kind of thing, such as starts."""

    label: str
    uses: int
    gaps: list[int]
    """For each use of a thing that has come before, the days since."""
    commonest: tuple[str, int] | None
    """The thing that came most often, with its count, if it came twice and has a name."""

    def within(self, days: int) -> float:
        """The percentage of uses that came so soon after an earlier one."""
        return 100 * sum(gap <= days for gap in self.gaps) / self.uses


def repeats_in(game_id: str, puzzles: Mapping[dt.date, Checked]) -> list[Repeats]:
    uses: defaultdict[str, list[tuple[dt.date, str]]] = defaultdict(list)
    for date, content in sorted(puzzles.items()):
        with blamed_on(game_id):
            puzzle = load_game(game_id).puzzle_model.model_validate(content.puzzle)
            own = load_editing(game_id).landmarks(puzzle)
        things = {
            BOARDS: [board_of(content)],
            "Themes": [content.theme.id] if content.theme else [],
            "Required words": [answer.word for answer in content.evidence.required],
        }
        for label, names in (things | own).items():
            uses[label] += ((date, name) for name in dict.fromkeys(names))
    return [_repeats(label, dated) for label, dated in uses.items() if dated]


def board_of(content: Checked) -> str:
    """The same board counts as a repeat whatever else differs."""
    return compact_json(content.puzzle.get("grid", content.puzzle))


def gaps_between(uses: Iterable[tuple[dt.date, str]]) -> list[int]:
    last: dict[str, dt.date] = {}
    gaps = []
    for date, name in uses:
        if name in last:
            gaps.append((date - last[name]).days)
        last[name] = date
    return gaps


def _repeats(label: str, uses: list[tuple[dt.date, str]]) -> Repeats:
    [commonest] = Counter(name for _, name in uses).most_common(1)
    named = commonest[1] > 1 and label != BOARDS
    return Repeats(label, len(uses), gaps_between(uses), commonest if named else None)

"""What a run of one game in one language measures."""

import datetime as dt
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from statistics import median

from puzzles.games.making import Checked
from puzzles.games.protocol import DIFFICULTIES, Answer, Band, Difficulty
from puzzles.monitoring.report.repeats import board_of, gaps_between


@dataclass(frozen=True)
class Point:
    date: dt.date
    difficulty: Difficulty
    measure: float


@dataclass(frozen=True)
class Figures:
    points: list[Point]
    bands: Mapping[Difficulty, Band]
    qualities: list[float]
    word_counts: list[int]
    rarities: list[float]
    rarest: list[Answer]
    commonest: list[tuple[str, int]]
    """The required words that come most often, with their counts."""
    word_returns: list[int]
    """For each required word that has come before, the days since."""
    theme_returns: list[int]
    repeated_boards: int
    warned: int

    @property
    def outside_band(self) -> int:
        return sum(not self.bands[point.difficulty].holds(point.measure) for point in self.points)

    def medians(self) -> dict[Difficulty, float]:
        measures = {d: [p.measure for p in self.points if p.difficulty == d] for d in DIFFICULTIES}
        return {difficulty: median(values) for difficulty, values in measures.items() if values}


def measure_days(puzzles: Mapping[dt.date, Checked], bands: Mapping[Difficulty, Band]) -> Figures:
    days = sorted(puzzles.items())
    evidence = [puzzle.evidence for _, puzzle in days]
    answers = [answer for each in evidence for answer in each.required]
    boards = {board_of(puzzle) for _, puzzle in days}
    listed = [answer for answer in answers if answer.rarity < 1]  # phrases and names have no rarity
    distinct = {answer.word: answer for answer in listed}.values()
    return Figures(
        points=[Point(date, puzzle.difficulty, puzzle.evidence.measure) for date, puzzle in days],
        bands=bands,
        qualities=[each.quality for each in evidence],
        word_counts=[len(each.required) for each in evidence if each.required],
        rarities=[answer.rarity for answer in listed],
        rarest=sorted(distinct, key=lambda answer: -answer.rarity)[:8],
        commonest=[item for item in Counter(a.display for a in answers).most_common(8) if item[1] > 1],
        word_returns=gaps_between((date, a.word) for date, puzzle in days for a in puzzle.evidence.required),
        theme_returns=gaps_between((date, puzzle.theme.id) for date, puzzle in days if puzzle.theme),
        repeated_boards=len(days) - len(boards),
        warned=sum(bool(each.warnings) for each in evidence),
    )

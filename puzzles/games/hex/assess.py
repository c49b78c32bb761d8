"""How hard and how good a hex board is."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from puzzles.games.hex.board import Board
from puzzles.games.hex.geometry import cells_of
from puzzles.games.hex.model import HexPuzzle
from puzzles.games.hex.players import careless, wins, worst_need
from puzzles.games.protocol import Evidence
from puzzles.words.vocabulary import Vocabulary

_CARELESS_GAMES = 20


class Route(NamedTuple):
    """What a solution asks of a player."""

    moves: int
    close_calls: int
    """Moves to a hex beside one that reads 1 for danger, so that the proof must come from elsewhere."""
    subtle: int
    """Moves that no single reading proves safe."""
    dangers_met: float
    """The share of the dangers that touch a revealed hex."""
    spread: float
    """The mean distance between goals, as a share of the board's width."""

    @property
    def effort(self) -> int:
        return self.moves + self.close_calls + 2 * self.subtle

    @property
    def quality(self) -> float:
        return (4 * self.close_calls / self.moves + 3 * self.dangers_met + 3 * self.spread) / 10


def follow(board: Board, solution: Sequence[int]) -> Route:
    """Measure a solution, which reveals no danger, so that its danger readings never change."""
    geometry, revealed, readings = board.geometry, board.start, board.distances(board.dangers)
    clear = suspect = close_calls = subtle = 0
    for last, cell in zip((*cells_of(board.start), *solution), solution, strict=False):
        reading, discs = readings[last], geometry.within[last]
        if reading == 1:
            suspect |= discs[1]
        clear |= discs[reading - 1]  # with no danger at all, the last disc: the whole board
        close_calls += suspect >> cell & 1
        subtle += not clear >> cell & 1
        revealed |= 1 << cell
    met = (geometry.around(revealed) & board.dangers).bit_count() / max(board.dangers.bit_count(), 1)
    gaps = [geometry.goal_readings(1 << a)[b] for a, b in combinations(cells_of(board.goals), 2)]
    return Route(len(solution), close_calls, subtle, met, sum(gaps) / max(2 * geometry.radius * len(gaps), 1))


def assess(puzzle: HexPuzzle, vocabulary: Vocabulary) -> Evidence:
    board = Board.of(puzzle)
    route = follow(board, [board.geometry.cell(place) for place in puzzle.solution])
    need = worst_need(board, puzzle.energy)
    careless_wins = wins(puzzle, careless, _CARELESS_GAMES)
    solved = board.start | board.geometry.mask(puzzle.solution)
    measurements = {
        "Par": route.moves,
        "Close calls": route.close_calls,
        "Subtle proofs": route.subtle,
        "Goals": len(puzzle.goals),
        "Dangers": len(puzzle.dangers),
        "Score at par": puzzle.energy.start - board.spent(solved, puzzle.energy),
        "Wins when ignoring dangers (%)": 100 * careless_wins / _CARELESS_GAMES,
    }
    return Evidence(
        measure=route.effort,
        quality=route.quality,
        measurements=measurements,
        required=(),
        warnings=tuple(_warnings(puzzle, route, need, careless_wins)),
    )


def _warnings(puzzle: HexPuzzle, route: Route, need: int | None, careless_wins: int) -> Iterator[str]:
    if need is None or need > puzzle.energy.start:
        yield "The energy is not proved to cover every way in which the solver may break its ties."
    if 2 * careless_wins >= _CARELESS_GAMES:
        yield "A player who ignores the dangers often wins."
    if not route.close_calls:
        yield "No move passes close to a danger."

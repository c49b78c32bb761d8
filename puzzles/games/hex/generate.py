"""Scatter boards, solve them, and give the best one its energy."""

from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

from puzzles.games.hex.assess import Route, follow
from puzzles.games.hex.board import Board
from puzzles.games.hex.check import punishes_carelessness
from puzzles.games.hex.levels import Level, level_of
from puzzles.games.hex.model import LEAST_MOVES, MOST_ENERGY, Energy, HexOptions, HexPuzzle
from puzzles.games.hex.players import Player, aimless, careless, casual, play_by, worst_need
from puzzles.games.hex.scatter import scatter, with_goal_moved
from puzzles.games.hex.solver import best_moves
from puzzles.games.protocol import NoPuzzleError, Request
from puzzles.games.rng import Draw, draws

_ONE_LIFE = Energy(start=MOST_ENERGY, move=1, danger=MOST_ENERGY, goal=0)
_FRESH_SHARE = 0.3
_MOST_MISSES = 6
"""After so many moved goals that gave no candidate, the next is a fresh board."""
_TRIAL_GAMES = 2
_CASUAL_GAMES = 8
_CARELESS_GAMES, _MOST_CARELESS_WINS = 20, 4
_RANDOM_GAMES = 20
_SPARE_SCATTERS, _SCATTERS_A_CANDIDATE = 20_000, 200


class _Candidate(NamedTuple):
    board: Board
    solution: list[int]
    route: Route


_quality = attrgetter("route.quality")


def generate(request: Request[HexOptions]) -> HexPuzzle:
    level, draw = level_of(request.difficulty, request.options), draws(request.seed)
    wanted = request.options.candidates
    boards = scatter(level, _SPARE_SCATTERS + _SCATTERS_A_CANDIDATE * wanted, draw)
    while batch := _candidates(boards, wanted, level, draw):
        for candidate in sorted(batch, key=_quality, reverse=True):
            if puzzle := _finish(candidate, level, draw):
                return puzzle
    raise NoPuzzleError(
        f"found no {request.difficulty} hex board of radius {level.radius}: try another radius"
    )


def _candidates(boards: Iterator[Board], wanted: int, level: Level, draw: Draw) -> list[_Candidate]:
    """All different: fresh boards, and then the best so far with a goal moved, which fails less often."""
    found: list[_Candidate] = []
    tried, unlimited, misses = set(), level.energy(MOST_ENERGY), 0
    while len(found) < wanted:
        if len(found) >= _FRESH_SHARE * wanted and misses < _MOST_MISSES:
            board, misses = with_goal_moved(max(found, key=_quality).board, level, draw), misses + 1
        elif not (board := next(boards, None)):
            break
        if board and board not in tried:
            tried.add(board)
            if candidate := _solved(board, level, unlimited, draw):
                found.append(candidate)
                misses = 0
    return found


def _solved(board: Board, level: Level, unlimited: Energy, draw: Draw) -> _Candidate | None:
    """The board, if the solver wins it without a guess and with an effort inside the band."""
    # The cheapest test that most boards fail: the straight way to the goals must run into a danger.
    if _wins_more(board, careless, _ONE_LIFE, 0, _TRIAL_GAMES, draw):
        return None
    run = play_by(board, best_moves, unlimited, draw)
    if not run.won or len(run.cells) < LEAST_MOVES:
        return None
    route = follow(board, run.cells)
    return _Candidate(board, run.cells, route) if level.band.holds(route.effort) else None


def _finish(candidate: _Candidate, level: Level, draw: Draw) -> HexPuzzle | None:
    """Give the board the energy that sound play needs, unless unsound play would then win too."""
    board, unlimited = candidate.board, level.energy(MOST_ENERGY)
    if (need := worst_need(board, unlimited)) is None:
        return None
    need = max(need, *(play_by(board, casual, unlimited, draw).need for _ in range(_CASUAL_GAMES)))
    energy = level.energy(need + level.spare_moves * unlimited.move)
    if _wins_more(board, careless, energy, _MOST_CARELESS_WINS, _CARELESS_GAMES, draw):
        return None
    if _wins_more(board, aimless, energy, 0, _RANDOM_GAMES, draw):
        return None
    geometry = board.geometry
    puzzle = HexPuzzle(
        radius=geometry.radius,
        start=geometry.hexes(board.start)[0],
        goals=geometry.hexes(board.goals),
        dangers=geometry.hexes(board.dangers),
        energy=energy,
        solution=tuple(map(geometry.hex, candidate.solution)),
        par=len(candidate.solution),
    )
    # The checker samples games of its own, and on a rare board two samples disagree.
    return puzzle if punishes_carelessness(puzzle) else None


def _wins_more(board: Board, player: Player, energy: Energy, most: int, games: int, draw: Draw) -> bool:
    """Whether the player wins more than `most` of so many games. It stops as soon as that is settled."""
    while 0 <= most < games:
        most, games = most - play_by(board, player, energy, draw).won, games - 1
    return most < 0

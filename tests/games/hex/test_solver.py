"""The solver proves only what is true, from what a player sees."""

from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzles.games.hex import Energy
from puzzles.games.hex.board import Board
from puzzles.games.hex.check import distance
from puzzles.games.hex.geometry import Geometry, any_cell, cells_of, geometry_of
from puzzles.games.hex.players import PLAYERS, play, worst_need
from puzzles.games.hex.solver import View, best_moves, deduce
from puzzles.games.rng import Rng

PLENTY = Energy(start=1000, move=1, danger=5, goal=2)


def board_of(radius, start, goals, dangers):
    geometry = geometry_of(radius)
    return Board(geometry, geometry.mask([start]), geometry.mask(goals), geometry.mask(dangers))


def random_board(rng, radius, goals, dangers):
    geometry = geometry_of(radius)
    start, *others = rng.shuffled(geometry.hexes(geometry.everywhere))
    return board_of(radius, start, others[:goals], others[goals : goals + dangers])


def wander(board, rng, moves):
    """A position that a lucky player might reach: no danger is revealed, and a goal is still hidden."""
    revealed, last_goal = board.start, board.goals & -board.goals
    for _ in range(moves):
        if open_hexes := board.view(revealed).frontier & ~board.dangers & ~last_goal:
            revealed |= 1 << any_cell(open_hexes, rng)
    return revealed


def lookalikes(board, revealed):
    """Every board that shows the same readings and counts, by brute force."""
    view = board.view(revealed)

    def placements(things, shows):
        hidden = [1 << cell for cell in cells_of(view.hidden)]
        masks = (
            sum(bits) | things & revealed for bits in combinations(hidden, (things & ~revealed).bit_count())
        )
        return [
            mask for mask in masks if shows(Board(board.geometry, board.start, mask, mask).view(revealed))
        ]

    goals = placements(board.goals, lambda other: other.goal_readings == view.goal_readings)
    dangers = placements(board.dangers, lambda other: other.danger_readings == view.danger_readings)
    return [Board(board.geometry, board.start, g, d) for g in goals for d in dangers if not g & d]


def test_bits_agree_with_the_distance_formula():
    for radius in (1, 3, 7):
        geometry = geometry_of(radius)
        assert len(geometry.within) == 3 * radius * (radius + 1) + 1
        for a, b in combinations(geometry.within, 2):
            assert geometry.nearest(a, 1 << b) == distance(geometry.hex(a), geometry.hex(b))


def test_a_reading_is_the_distance_to_the_nearest_that_is_still_hidden():
    board = board_of(3, (0, 0), goals=[(1, 0), (-3, 0)], dangers=[(0, 1)])
    centre = board.geometry.cell((0, 0))
    before = board.view(board.start)
    after = board.view(board.geometry.mask([(0, 0), (1, 0), (0, 1)]))
    assert (before.goal_readings, before.danger_readings) == (((centre, 1),), ((centre, 1),))
    assert (dict(after.goal_readings)[centre], after.danger_readings, after.hidden_dangers) == (3, (), 0)


def test_the_solver_works_from_readings_with_no_board_at_all():
    geometry = Geometry(2)
    centre = geometry.cell((0, 0))
    ring = geometry.within[centre][1] ^ 1 << centre
    assert best_moves(View(geometry, 1 << centre, ((centre, 2),), ((centre, 2),), 3)) == ring
    assert best_moves(View(geometry, 1 << centre, ((centre, 1),), ((centre, 2),), 3)) == 0


@settings(max_examples=60)
@given(st.integers(0, 2**32), st.integers(0, 9))
def test_the_solver_cannot_peek_since_boards_that_look_alike_give_it_the_same_view(seed, moves):
    rng = Rng(seed)
    board = random_board(rng, radius=2, goals=2, dangers=2)
    revealed = wander(board, rng, moves)
    known, twins = deduce(board.view(revealed)), lookalikes(board, revealed)
    assert board in twins
    for twin in twins:
        assert twin.view(revealed) == board.view(revealed)
        assert not known.safe & twin.dangers
        assert not known.dangers & ~twin.dangers


def test_a_hex_that_must_be_a_goal_is_safe():
    board = board_of(2, (2, 0), goals=[(2, -1)], dangers=[(1, -1), (0, 0), (0, 2), (-2, 0)])
    view = board.view(board.geometry.mask([(2, 0), (1, 0), (1, 1)]))
    assert deduce(view).safe & board.goals


def test_when_every_danger_is_pinned_down_the_rest_is_safe():
    seen = [(2, 0), (1, 0), (1, 1)]
    alone = board_of(2, (2, 0), goals=[(-2, 2)], dangers=[(2, -1)])
    with_another = board_of(2, (2, 0), goals=[(-2, 2)], dangers=[(2, -1), (-2, 0)])
    revealed, far = alone.geometry.mask(seen), alone.geometry.mask([(-2, 1)])
    assert deduce(alone.view(revealed)).safe & far
    assert not deduce(with_another.view(revealed)).safe & far


def test_the_logical_player_stops_rather_than_guess():
    outcomes = set()
    for seed in range(150):
        board = random_board(Rng(seed), radius=3, goals=3, dangers=5)
        run = play(board, PLAYERS["logical"], PLENTY, Rng(seed))
        assert not any(board.dangers >> cell & 1 for cell in run.cells)
        outcomes.add(run.won)
    assert outcomes == {True, False}


def test_the_worst_need_is_what_the_unluckiest_tie_breaks_need():
    uneven = 0
    for seed in range(40):
        board = random_board(Rng(seed), radius=3, goals=2, dangers=2)
        if need := worst_need(board, PLENTY):
            needs = {play(board, best_moves, PLENTY, Rng(game)).need for game in range(60)}
            assert max(needs) == need
            uneven += len(needs) > 1
    assert uneven


def test_a_move_is_paid_for_before_its_goal_gives_anything():
    board = board_of(1, (0, 0), goals=geometry_of(1).hexes(geometry_of(1).everywhere)[:3], dangers=[])

    def first_goal(view):
        return view.hidden & -view.hidden

    assert play(board, first_goal, Energy(start=2, move=2, danger=0, goal=2), Rng(0)).won
    assert not play(board, first_goal, Energy(start=1, move=2, danger=0, goal=9), Rng(0)).won


@pytest.mark.parametrize("name", PLAYERS)
def test_a_player_who_keeps_notes_plays_as_one_who_reads_each_view_afresh(name):
    for seed in range(40):
        board = random_board(Rng(seed), radius=2 + seed % 5, goals=3, dangers=seed % 7)
        energy = PLENTY.model_copy(update={"start": 8 + seed})
        afresh = play(board, lambda view: PLAYERS[name](view), energy, Rng(seed))
        assert play(board, PLAYERS[name], energy, Rng(seed)) == afresh


@pytest.mark.parametrize("radius", [1, 4, 7])
def test_all_the_readings_at_once_are_those_of_each_cell(radius):
    for seed in range(6):
        board = random_board(Rng(seed), radius, goals=1 + seed // 2, dangers=0)
        readings, geometry = board.distances(board.goals), board.geometry
        assert all(readings[cell] == geometry.nearest(cell, board.goals) for cell in geometry.within)

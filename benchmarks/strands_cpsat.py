"""A peer for strands: the geometry as an OR-Tools CP-SAT model, followed by our own assignment stage.

It is given every advantage that was found to help: routes as a circuit, which beat a Boolean for each letter
and cell; no presolve, probing or linear relaxation; and many geometries from each solve.
"""

import time
from collections.abc import Sequence
from importlib import import_module
from itertools import accumulate, pairwise
from typing import Any

from puzzles.games.grid import Cell
from puzzles.games.strands.board import blank_board
from puzzles.games.strands.model import COLUMNS, ROWS
from puzzles.games.strands.reading import Reader

CELLS = ROWS * COLUMNS
GEOMETRIES_PER_SOLVE = 200
BLANK = blank_board(ROWS, COLUMNS)

cp_model: Any = import_module("ortools.sat.python.cp_model")


def lay_out(words: Sequence[str], seed: int, patience: float) -> tuple[dict[str, list[Cell]] | None, float]:
    """The paths, or None after `patience` seconds, and the CPU time. Assignment is not charged."""
    started, assigning = time.process_time(), 0.0
    starts = list(accumulate(map(len, words), initial=0))
    found: list[dict[str, list[Cell]]] = []

    def spent() -> float:
        return time.process_time() - started - assigning

    class Assigner(cp_model.CpSolverSolutionCallback):  # type: ignore[misc]
        seen = 0

        def on_solution_callback(self) -> None:
            nonlocal assigning
            paused = time.process_time()
            if paths := assign(words, [self.value(cell) for cell in cell_at]):
                found.append(paths)
            assigning += time.process_time() - paused
            self.seen += 1
            if found or self.seen == GEOMETRIES_PER_SOLVE:
                self.stop_search()

    while not found and spent() < patience:
        seed += 1
        model, cell_at = geometry(starts, downwards=len(words[0]) >= ROWS and seed % 2 == 0)
        solver = cp_model.CpSolver()
        settings = solver.parameters
        settings.num_workers, settings.random_seed = 1, seed
        settings.enumerate_all_solutions = settings.permute_variable_randomly = True
        settings.cp_model_presolve = False
        settings.linearization_level = settings.cp_model_probing_level = settings.symmetry_level = 0
        settings.max_time_in_seconds = patience
        solver.solve(model, Assigner())
    return (found[0] if found else None), spent()


def geometry(starts: Sequence[int], downwards: bool) -> tuple[Any, list[Any]]:
    """A model of C1, C3 and C5, and its variables for the cell of each letter, with the words end to end."""
    model, cells = cp_model.CpModel(), range(CELLS)
    place = [model.new_int_var(0, CELLS - 1, "") for _ in cells]
    cell_at = [model.new_int_var(0, CELLS - 1, "") for _ in cells]
    model.add_inverse(place, cell_at)

    step = {(a, b): model.new_bool_var("") for a in cells for b in cells if BLANK["near"][0, a] >> b & 1}
    for (a, b), taken in step.items():
        model.add(place[b] == place[a] + 1).only_enforce_if(taken)
    arcs = [(a + 1, b + 1, taken) for (a, b), taken in step.items()]
    for cell in cells:
        arcs.append((0, cell + 1, _is_among(model, place[cell], starts[:-1])))
        arcs.append((cell + 1, 0, _is_among(model, place[cell], [start - 1 for start in starts[1:]])))
    model.add_multiple_circuit(arcs)

    for corner in (cell for cell in cells[:-COLUMNS] if cell % COLUMNS < COLUMNS - 1):
        diagonals = (corner, corner + COLUMNS + 1), (corner + 1, corner + COLUMNS)
        model.add_at_most_one(taken for a, b in diagonals for taken in (step[a, b], step[b, a]))

    edges = (
        (cells[:COLUMNS], cells[-COLUMNS:])
        if downwards
        else (cells[::COLUMNS], cells[COLUMNS - 1 :: COLUMNS])
    )
    for end, edge in zip((0, starts[1] - 1), edges, strict=True):
        model.add_linear_expression_in_domain(cell_at[end], cp_model.Domain.from_values(list(edge)))
    return model, cell_at


def _is_among(model: Any, variable: Any, values: Sequence[int]) -> Any:
    holds, domain = model.new_bool_var(""), cp_model.Domain.from_values(values)
    model.add_linear_expression_in_domain(variable, domain).only_enforce_if(holds)
    model.add_linear_expression_in_domain(variable, domain.complement()).only_enforce_if(~holds)
    return holds


def assign(words: Sequence[str], sketch: Sequence[int]) -> dict[str, list[Cell]] | None:
    """Put the words on these paths in any order and direction that keeps C4, the spangram on the first."""
    cells = [divmod(cell, COLUMNS) for cell in sketch]
    paths = [cells[a:b] for a, b in pairwise(accumulate(map(len, words), initial=0))]

    def sound(placed: dict[str, list[Cell]]) -> bool:
        tiles = {cell: tile for word, path in placed.items() for cell, tile in zip(path, word, strict=True)}
        reader = Reader([[tiles.get((r, c), " ") for c in range(COLUMNS)] for r in range(ROWS)])
        return not any(reader.trace_elsewhere(word, set(path)) for word, path in placed.items())

    def extend(placed: dict[str, list[Cell]]) -> dict[str, list[Cell]] | None:
        if len(placed) == len(words):
            return placed
        path = paths[len(placed)]
        fitting = [w for w in (words if placed else words[:1]) if len(w) == len(path) and w not in placed]
        tries = (placed | {word: way} for word in fitting for way in (path, path[::-1]))
        return next(filter(None, map(extend, filter(sound, tries))), None)

    return extend({})

"""Among the optimal learners, one whose risk stays well below the value away from the atoms.

A solver's learner may touch the value at points that carry no weight, and the cells need room
there. So a linear program maximises the *margin* s in ``R_f(q, P) <= v - s d(P)`` on a grid, over
the Bayes responses q that have a peak at each atom. Here d is the squared distance to the nearest
atom, plus the chance of the outcomes that this atom never draws.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from minimax.base.arrays import Array, Floats
from minimax.base.numbers import orderings
from minimax.checking.histograms import each_histogram
from minimax.numerics.linear.highs import FloatProgram
from minimax.statistical.algebraic import saddles
from minimax.statistical.algebraic.system import System

_GRID = 300  # points for each comparator, at most
_STRIDES = (1e-4, 0.01, 0.05, 0.2)  # further points lie so far from each atom towards each vertex
_NEAR = 1e-6  # a point with a smaller d is the atom itself
_NUDGE = 1e-30  # as in `saddles`
_LEAST_CHANCE = 1e-6  # a smaller one is the program's rounding


def centred(system: System, cuts: Sequence[tuple[int, Floats]]) -> tuple[System, float] | None:
    """The saddle with a central learner, and its margin. `cuts` are further (comparator, point)."""
    game, rough = system.game, saddles.rough_of(system)
    regrets = saddles.conditions_of(system)
    tied = [pair for pair, place in system.scores.items() if regrets[place] < saddles.ZERO]
    # A slope out of an atom's face may have to equal the value, and then only distance counts.
    for off_face in (1, 0):
        found = _widest_margin(system, tied, cuts, off_face)
        if found is None or found[1] < _NEAR:
            continue
        chances, margin = found
        # The program sees only its grid, so at first the solver's learner gets half of the say.
        share = 1.0 if cuts else 0.5
        learner = {h: (1 - share) * play for h, play in rough.learner.items()}
        for (h, a), chance in zip(tied, chances):
            learner[h][a] += share * chance
        learner = {h: play * (play > _LEAST_CHANCE) for h, play in learner.items()}
        mixed = saddles.system_of(game, system.n, replace(rough, learner=learner), system.budget)
        if solved := saddles.newton(mixed):
            return solved, share * margin
    return None


def _widest_margin(
    system: System,
    tied: Sequence[tuple[tuple[int, ...], int]],
    cuts: Sequence[tuple[int, Floats]],
    off_face: int,
) -> tuple[Floats, float] | None:
    """The chance of each tied pair of a histogram and an action, and the margin."""
    game, n, rough = system.game, system.n, saddles.rough_of(system)
    loss, reference = saddles.shares(game, game.loss), saddles.shares(game, game.reference)
    counts = np.array([h for h, _ in tied])
    ways = np.array([float(orderings(h)) for h, _ in tied])
    actions = [a for _, a in tied]

    def risks(points: Array, f: int) -> tuple[Array, Array]:
        """The learner's loss as a row for each point, and the comparator's, as forms in P."""
        chances = ways * math.prod(
            points[:, [z]] ** counts[:, z] for z in range(game.outcome_count)
        )
        return chances * (points @ loss[actions].T), points.sum(1) ** n * (points @ reference[f])

    program = FloatProgram(system.budget)
    program.add_columns(np.append(np.zeros(len(tied)), -1.0))
    program.limit_columns(len(tied) + 1, 1)
    program.bound_columns(0, np.ones(len(tied) + 1))

    def add(rows: Floats, margin: float, lower: Floats | float, upper: Floats | float) -> None:
        program.add_rows(np.column_stack([rows, np.full(len(rows), margin)]), lower, upper)

    plays = [(h, game.action_context[a]) for h, a in tied]
    add(np.array([[float(own == other) for other in plays] for own in set(plays)]), 0, 1, 1)
    for atom, f in zip(rough.atoms, system.saddle.comparators):
        rows, comparators = risks(atom + 1j * _NUDGE * np.eye(game.outcome_count)[atom > 0], f)
        slopes = rough.value + comparators.imag / _NUDGE / (n + 1)
        add(rows.imag / _NUDGE / (n + 1), 0, slopes, slopes)
    for f in system.budget.watch(range(len(reference))):
        # The risk against f has a peak at each atom where f is as good as any comparator.
        peaks = [p for p in rough.atoms if p @ reference[f] < (reference @ p).min() + saddles.ZERO]
        peaks = [p for p in peaks if not np.delete(p, game.face(f)).any()]
        points = np.vstack([_grid(system, f, peaks), *(p for g, p in cuts if g == f)])
        distances = np.ones(len(points))
        for peak in peaks:
            own = ((points - peak) ** 2).sum(axis=1) + off_face * (points @ (peak == 0))
            distances = np.minimum(distances, own)
        points, distances = points[distances > _NEAR], distances[distances > _NEAR]
        rows, comparators = risks(points, f)
        add(rows / distances[:, None], 1, -np.inf, (rough.value + comparators) / distances)
    solution = program.solve()
    return None if solution is None else (solution[0][:-1], solution[0][-1])


def _grid(system: System, f: int, peaks: Sequence[Floats]) -> Floats:
    """Points on the comparator's face: an even grid, and some near each peak."""
    vertices = np.eye(system.game.outcome_count)[list(system.game.face(f))]
    k = len(vertices)
    steps = max(
        steps for steps in range(1, 60) if steps == 1 or math.comb(steps + k - 1, steps) <= _GRID
    )
    even = np.array(list(each_histogram(k, steps))) / steps @ vertices
    return np.vstack([even, *(p + t * (vertices - p) for p in peaks for t in _STRIDES)])

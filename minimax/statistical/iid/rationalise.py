"""An attempt to prove that V^iid is a rational number.

The atoms are moved to simple points nearby, and the exact game against those gives a prior and its
value v. A learner that attains v must have a peak at each of that prior's atoms, which is a linear
condition, so the float learner is rounded and then moved as little as possible to meet it. Branch
and bound with no slack then proves that its risk is at most v, or finds a point to add to the
conditions.
"""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction

import numpy as np

from minimax.base.arrays import Array
from minimax.numerics.bernstein.simplex.polynomials import simple_points
from minimax.numerics.bernstein.simplex.tree import Point
from minimax.numerics.double_oracle import ProvedBound
from minimax.numerics.linear import exact_lp
from minimax.numerics.rounding import simplest
from minimax.statistical.iid.restricted_game import Faces, Guarantee, Sides, as_arrays
from minimax.statistical.iid.risk import Coordinates
from minimax.statistical.iid.slopes import slopes

NEAR_THE_TOP = 1e-7  # a point whose risk in floats is this close to the value may be a peak
# These only trade the chance of success against the time that a failure wastes.
_MOST_CANDIDATES = 150
_REPAIRS = 4  # points that may be added to the conditions, for each rounding of the learner
_COARSE = 1e-2  # a rounding that finds entries such as 1/2, where optimal learners are many


def snap(
    arena: Faces,
    learner: Array,
    atoms: Iterable[tuple[int, Coordinates]],
    least: Fraction,
    radius: float,
    work: float,
) -> Sides | None:
    """Equal lower and upper bounds, or ``None``.

    The `atoms` are good to `radius`, and the value is at least `least`. `work` caps each proof.
    """
    candidates = _candidates(arena, learner, atoms, least, radius)
    if not candidates:
        return None
    cuts = [arena.exact_cut(*point) for point in candidates]
    _, weights, value = arena.exact_game(cuts)
    if value < least:
        return None
    peaks = [point for point, weight in zip(candidates, weights) if weight]

    for margin in (radius, _COARSE, radius / 1000):
        target = [_simplest_near(Fraction(x), Fraction(margin)) for x in learner]
        bounded = list(candidates)
        for _ in range(_REPAIRS):
            exact = _nearest(arena, target, value, peaks, bounded)
            if exact is None:
                return None  # the conditions cannot be met, whatever the target
            risk = arena.risk.exact(exact[arena.space.variable], arena.budget)
            touching = [point for point in bounded if risk.at(*point, arena.budget) == value]
            # A split costs about as many steps for each coefficient as the degree, and a few more.
            proof = risk.at_most(value, touching, arena.budget, work / (arena.space.n + 4))
            if proof.upper is not None:
                return Sides(
                    arena.bayes(weights, cuts), ProvedBound(value, Guarantee(exact, proof.tree))
                )
            if proof.peak is None:
                break  # the work ran out
            bounded.append(proof.peak)
    return None


def _candidates(
    arena: Faces,
    learner: Array,
    atoms: Iterable[tuple[int, Coordinates]],
    least: Fraction,
    radius: float,
) -> list[Point]:
    """Simple points near the atoms at which the learner's risk is near the top, simplest first."""
    nearby: dict[Point, None] = {}  # a set that keeps its order
    for piece, point in arena.budget.watch(atoms):
        for near in simple_points(point, radius):
            nearby[piece, near] = None
    coefficients = arena.coefficients(learner.astype(float))
    heights = arena.climber.values(coefficients, *as_arrays(list(nearby)))
    high = [point for point, height in zip(nearby, heights) if height > least - NEAR_THE_TOP]
    high.sort(key=_largest_denominator)
    return high[:_MOST_CANDIDATES]


def _largest_denominator(point: Point) -> int:
    _, coordinates = point
    return max(x.denominator for x in coordinates)


def _simplest_near(chance: Fraction, margin: Fraction) -> Fraction:
    return simplest(max(Fraction(0), chance - margin), chance + margin)


def _nearest(
    arena: Faces, target: list[Fraction], value: Fraction, peaks: list[Point], bounded: list[Point]
) -> Array | None:
    """The learner nearest to `target` that has these peaks, and at most `value` at `bounded`."""
    size = arena.space.size
    program = arena.space.program([arena.exact_cut(*point) for point in bounded], arena.budget)
    program.add({size: 1}, value, equal=True)
    for piece, point in peaks:
        at_peak = slopes(arena, piece, np.array(point, dtype=object))
        for row, constant in zip(at_peak.rows, at_peak.constants):
            program.add(dict(enumerate(-row)), -value - constant)  # the slope is at most the value

    # Each variable gets another, its shortfall below the target, and their sum is minimised.
    shortfalls = range(size + 1, 2 * size + 1)
    program.size = shortfalls.stop
    program.cost = dict.fromkeys(shortfalls, 1)
    for variable, shortfall in enumerate(shortfalls):
        program.add({shortfall: 1, variable: 1}, target[variable])
    solution = exact_lp.solve(program, arena.budget)
    if solution is None:
        return None
    x, _ = solution
    return np.array(x[:size], dtype=object)

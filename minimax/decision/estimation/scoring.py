"""The worst risk of a user's estimator: its risk at the worst point found, and a bound above."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from minimax.base.arrays import Exacts
from minimax.base.budget import Budget
from minimax.base.numbers import Distribution
from minimax.core.decisions.counts import Runs, plays_of
from minimax.core.estimation import EstimationProblem
from minimax.core.proof import Cells, Proved
from minimax.decision.estimation import upper_bounds
from minimax.decision.estimation.proof import Estimator
from minimax.decision.estimation.space import Space
from minimax.numerics.bernstein.simplex.polynomials import simple_points

# These numbers steer the search. None bears on whether a bound is true.
_ROUNDING_FITS = Fraction(1, 2**100)  # a width, in local units, far above the check's rounding
_COARSEST = Fraction(1, 10**7)  # the slack, in local units: fine enough to recognise a simple peak
_RADII = (1e-3, 1e-5)  # within which such a peak is looked for
_GUESSES = 3  # the simple points that are tried
_SIMPLE = 1000  # the largest denominator of a point that counts as simple
_BRIEF = 5000  # an exact try is quick if the terms have no more coefficients than this
_MOST_CELLS = 2000
_WORK = 2e5  # coefficients that an exact bound for a polynomial may compute

Found = tuple[Distribution, Fraction, Cells]  # the worst point, an upper bound, and its cells


def score(
    problem: EstimationProblem, n: int, rule: Runs, tol: Fraction, budget: Budget
) -> Iterator[Proved]:
    table = np.array(list(plays_of(rule)), dtype=object)
    space = Space(problem, n, False, budget)
    if space.power == 1 and space.k > 2:
        space = _with_symmetry(problem, space, table)

    def proved(worst: Distribution, upper: Fraction, cells: Cells) -> Proved:
        lower = upper_bounds.risk_at(space, table, worst)
        exact = upper - lower <= _ROUNDING_FITS * space.unit
        return Proved(
            lower, upper, Estimator(rule, cells, ((Fraction(1), worst),), space.symmetric, exact)
        )

    if not space.unit:  # the rate is known
        only = tuple(space.range.vertices[0])
        yield proved(only, upper_bounds.risk_at(space, table, only), (None,))
        return
    bounds = _absolute_bounds if space.power == 1 else _square_bounds
    for worst, upper, cells in bounds(space, table, tol):
        yield proved(worst, upper, cells)


def _with_symmetry(problem: EstimationProblem, plain: Space, table: Exacts) -> Space:
    """The symmetric space if the rule commutes with renaming, and otherwise the `plain` one."""
    space = Space(problem, plain.n, True, plain.budget)
    shared = np.empty(space.group_count, dtype=object)
    shared[space.groups] = table
    return space if (shared[space.groups] == table).all() else plain


def _square_bounds(space: Space, table: Exacts, tol: Fraction) -> Iterator[Found]:
    budget = space.budget
    risk = upper_bounds.square_risk(space, table)
    coarse = _COARSEST * space.unit
    (_, point), value, found = risk.maximum(coarse, budget)
    yield space.range.distribution(point), found.proved, found.tree.cells(budget)[0]
    if found.proved - value <= tol:
        return

    # `maximum` gives up on an exact value sooner than is right when so narrow a width is asked.
    if max(x.denominator for x in point) <= _SIMPLE:
        found = risk.at_most(value, [(0, point)], budget, _WORK)
        if found.upper is not None:
            yield space.range.distribution(point), value, found.tree.cells(budget)[0]
            return
    if tol:
        (_, point), _, found = risk.maximum(tol, budget)
        yield space.range.distribution(point), found.proved, found.tree.cells(budget)[0]


def _absolute_bounds(space: Space, table: Exacts, tol: Fraction) -> Iterator[Found]:
    slack = min(tol / 2, _COARSEST * space.unit)
    found = upper_bounds.absolute_bound(space, table, known_value=Fraction(-1), slack=slack)
    assert found.peak is not None  # no risk is negative, so every vertex beats the known value
    _, vertex = found.peak
    peak = space.covered.distribution(vertex)

    # A peak is often a simple point, and a coin's often has a mirror image.
    guesses = [peak]
    for radius in _RADII:
        for point in simple_points(space.range.point(peak), radius)[:_GUESSES]:
            guesses.append(space.range.distribution(point))
    if space.k == 2:
        guesses += [distribution[::-1] for distribution in guesses[1:]]
    allowed = [p for p in dict.fromkeys(guesses) if _is_covered(space, p)]
    risks = {p: upper_bounds.risk_at(space, table, p) for p in allowed}
    value = max(risks.values())
    touching = [p for p, risk in risks.items() if risk == value]
    yield touching[0], found.proved, found.tree.cells(space.budget)[0]

    is_simple = touching != [peak] or guesses.count(peak) > 1
    if is_simple and (found.proved - value > tol or table.size * space.size <= _BRIEF):
        cells = upper_bounds.absolute_at_most(space, table, value, touching, _MOST_CELLS)
        if cells is not None:
            yield touching[0], value, cells


def _is_covered(space: Space, distribution: Distribution) -> bool:
    return min(space.covered.point(distribution)) >= 0

"""A try for an exact value: the rule and the prior are moved to simple fractions nearby."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from minimax.base.arrays import Exacts, Floats
from minimax.core.decisions.counts import runs_of
from minimax.core.proof import Cells, Prior, Proved
from minimax.decision.estimation import bayes, upper_bounds
from minimax.decision.estimation.bayes import Atoms
from minimax.decision.estimation.proof import Estimator
from minimax.decision.estimation.space import Space, as_runs
from minimax.numerics.linear import exact_lp
from minimax.numerics.rounding import simplest

# These numbers steer the try. None bears on whether its result is true.
_MOST_GROUPS = 12  # with more estimates than this, a rational value would be a wonder
_MARGINS = (Fraction(1, 10**3), Fraction(1, 10**5), Fraction(1, 10**7))  # in local terms
_FEW_GROUPS = 2  # with so few estimates, a grid around the rule is tried too
_STEPS_PER_SYMBOL = 4
_SHIFTS = (0, 1, -1, 2, -2)
_MOST_TOSSES = 25  # beyond this floats give the exact program no good start, and it is slow
_RATES_PER_TOSS = 4  # in its grid
_END_GRID = 1000  # the range is narrowed to multiples of 1 / this, so that the rates are short
_MOST_CELLS = 400
_WORK = 1e5  # coefficients that an exact bound for a polynomial may compute


def worth_trying(space: Space) -> bool:
    return space.group_count <= _MOST_GROUPS


def simple_equilibrium(space: Space, learner: Floats, atoms: Atoms) -> Proved | None:
    """An exact value, if a simple rule and a simple prior near these prove the same one."""
    for prior in dict.fromkeys(_simple_prior(space, atoms, margin) for margin in _MARGINS):
        value = bayes.proved_risk(space, prior, exact=True)
        for local in _simple_tables(space, learner):
            table = space.estimates(local)
            cells = _cells(space, table, prior, value)
            if cells is not None:
                proof = Estimator(as_runs(table), cells, prior, space.symmetric, exact=True)
                return Proved(value, value, proof)
    return None


def unhelpful_range(space: Space, lower: Fraction, upper: Fraction) -> Proved | None:
    """The exact square risk of a coin whose range is too wide to help, if n is a square.

    The rule of constant risk is then still minimax, and many priors are least favourable. That it
    is their posterior mean is linear in their weights, so an exact program finds one on a grid.
    """
    n, root = space.n, math.isqrt(space.n)
    value = Fraction(1, 4 * (1 + root) ** 2)
    if space.power != 2 or root**2 != n or not 0 < n <= _MOST_TOSSES or not lower <= value <= upper:
        return None
    estimates = [Fraction(2 * x + root, 2 * (n + root)) for x in range(n + 1)]
    steps = _RATES_PER_TOSS * (n + 1)
    low = Fraction(math.ceil(space.low * _END_GRID), _END_GRID)
    high = Fraction(math.floor(space.high * _END_GRID), _END_GRID)
    if low >= high:
        return None
    rates = [low + (high - low) * Fraction(j, steps) for j in range(steps + 1)]

    program = exact_lp.ExactProgram(len(rates), cost={})
    program.add(dict.fromkeys(range(len(rates)), 1), 1, equal=True)
    for x, estimate in space.budget.watch(enumerate(estimates)):
        errors = [p**x * (1 - p) ** (n - x) * (p - estimate) for p in rates]
        program.add(dict(enumerate(errors)), 0, equal=True)
    solved = exact_lp.solve(program, space.budget)
    if solved is None:
        return None
    prior = tuple((weight, (1 - p, p)) for weight, p in zip(solved[0], rates) if weight)
    rule = runs_of((estimate,) for estimate in estimates)
    return Proved(value, value, Estimator(rule, (None,), prior, symmetric=False, exact=True))


def _simple_prior(space: Space, atoms: Atoms, margin: Fraction) -> Prior:
    weights = _simple(atoms.weights, margin)
    prior = [
        (weight / weights.sum(), space.range.distribution(point / point.sum()))
        for weight, point in zip(weights, _simple(atoms.points, margin))
        if weight
    ]
    return tuple(sorted(prior, key=lambda atom: atom[1], reverse=True))


def _simple_tables(space: Space, learner: Floats) -> Iterator[Exacts]:
    for margin in _MARGINS:
        yield _simple(learner, margin)
    # Where many rules are minimax, the search ends at any of them, and a simple one is further off.
    if space.group_count <= _FEW_GROUPS:
        steps = _STEPS_PER_SYMBOL * space.k
        nearest = np.rint(learner * steps).astype(int)
        for shifts in itertools.product(_SHIFTS, repeat=space.group_count):
            shifted = np.clip(nearest + np.array(shifts)[space.groups], 0, steps)
            yield shifted.astype(object) * Fraction(1, steps)


def _cells(space: Space, table: Exacts, prior: Prior, value: Fraction) -> Cells | None:
    """Cells which prove that the rule's risk never passes the prior's Bayes risk."""
    touching = [distribution for _, distribution in prior]
    if any(upper_bounds.risk_at(space, table, distribution) != value for distribution in touching):
        return None
    if space.power == 1:
        return upper_bounds.absolute_at_most(space, table, value, touching, _MOST_CELLS)
    points = [(0, space.range.point(distribution)) for distribution in touching]
    found = upper_bounds.square_risk(space, table).at_most(value, points, space.budget, _WORK)
    if found.upper is None:
        return None
    return found.tree.cells(space.budget)[0]


def _simple(numbers: Floats, margin: Fraction) -> Exacts:
    exact = map(Fraction, np.clip(numbers, 0, 1).ravel().tolist())
    simple = [simplest(x - margin, x + margin) for x in exact]
    return np.array(simple, dtype=object).reshape(numbers.shape)

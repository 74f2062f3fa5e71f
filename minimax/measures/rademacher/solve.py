"""Finds the worst sample by visiting them all, and the worst distribution by branch and bound."""

from __future__ import annotations

import math
from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from minimax.base.arrays import Exacts
from minimax.base.budget import Budget
from minimax.base.numbers import Distribution, point_mass
from minimax.core.method import Solver
from minimax.core.proof import Cells, Proved, spread
from minimax.measures.functions import Columns
from minimax.measures.questions import RademacherQuestion
from minimax.measures.rademacher import sums
from minimax.measures.rademacher.check import on_given_data
from minimax.measures.rademacher.proof import GivenData, WorstDistribution, WorstSample
from minimax.numerics import histograms as hist
from minimax.numerics.bernstein.simplex import branch
from minimax.numerics.integers import over_common

# These widths are shares of the largest coefficient.
_FIRST_SLACK = Fraction(1, 100)
_FLOAT_SLACK = Fraction(1, 10**11)  # below this, the rounding of floats would fill the width
_EXACT_SLACK = Fraction(1, 10**12)  # how far the search goes when an exact value is asked for
_NARROWING = 16  # each search aims this much lower, so the earlier ones add little to the cost
_CLIMBS = 200  # steps of the local search, which are cheap beside one branch and bound
_SIMPLE = 60  # a worst distribution is tried with chances whose denominators are at most this


def solve(question: RademacherQuestion, tol: Fraction, budget: Budget) -> Iterator[Proved]:
    columns, n = Columns.of(question.functions, budget), question.n
    if question.has_given_data:
        value = on_given_data(question, columns, budget) * columns.unit / n
        yield Proved(value, value, GivenData())
        return

    total_of = sums.on_every_sample(columns.vectors, n, budget)
    unit = columns.unit / n / 2**n
    points, size = columns.first_points, len(question.points)
    if question.over == "worst":
        worst = max(total_of, key=total_of.__getitem__)
        counts = tuple(map(int, spread(list(map(Fraction, worst)), points, size)))
        yield Proved(total_of[worst] * unit, total_of[worst] * unit, WorstSample(counts))
        return

    k = len(columns.vectors)
    in_order = hist.histograms(k, n, budget=budget).tolist()
    coefficients = np.array([total_of[tuple(h)] for h in in_order], dtype=object)
    for lower, upper, point, cells in _maximum(coefficients, k, n, tol / unit, budget):
        proof = WorstDistribution(spread(point, points, size), cells)
        yield Proved(lower * unit, upper * unit, proof)


def _maximum(
    coefficients: Exacts, k: int, n: int, width: Fraction, budget: Budget
) -> Iterator[tuple[Fraction, Fraction, Distribution, Cells]]:
    """Ever narrower bounds on a polynomial's maximum, with the point and the cells behind them."""

    def with_value(point: Distribution) -> tuple[Fraction, Distribution]:
        numerators, common = over_common(point)
        total = hist.exact_probabilities(numerators, n, budget) @ coefficients
        return Fraction(total, common**n), point

    top = max(coefficients)
    best_column = int(np.argmax(coefficients[hist.rank(n * np.eye(k, dtype=np.int64))]))
    lower, point = with_value(point_mass(best_column, k))
    upper = Fraction(top)
    cells: Cells = (None,)
    yield lower, upper, point, cells
    if lower == upper:
        return

    goal = width / top or _EXACT_SLACK
    slack = _FIRST_SLACK * _NARROWING
    peak = (Fraction(1, k),) * k
    while True:
        for candidate in [peak, *_climbed(coefficients, top, peak, n, budget)]:
            value, candidate = with_value(candidate)
            if value > lower:
                lower, point = value, candidate
        yield lower, upper, point, cells
        if upper - lower <= goal * top or slack <= goal / 2:
            return
        slack = max(slack / _NARROWING, goal / 2)
        proved, found = _bound(coefficients, top, k, n, lower / top, slack, budget)
        if proved < upper:
            upper, (cells,) = proved, found.tree.cells(budget)
        peak = found.peak[1] if found.peak else point


def _bound(
    coefficients: Exacts, top: int, k: int, n: int, known: Fraction, slack: Fraction, budget: Budget
) -> tuple[Fraction, branch.Bound]:
    """An upper bound that is about `slack` times `top` above the maximum, and its search."""
    # The coefficients are rounded down to a grid. Whole numbers up to 2^53 are floats.
    in_floats = slack >= _FLOAT_SLACK
    grid = 2**52 if in_floats else 2**20 * math.ceil(1 / slack)
    rounded = coefficients * grid // top
    found = branch.bound(
        rounded.astype(float if in_floats else object)[:, None],
        k,
        n,
        budget,
        known_value=math.floor(known * grid),
        slack=math.floor(slack * grid),
    )
    # Each coefficient, and so each mean of them, lost less than one step of the grid.
    return (found.proved + 1) * top / grid, found


def _climbed(
    coefficients: Exacts, top: int, start: Distribution, n: int, budget: Budget
) -> list[Distribution]:
    """A local maximum in simple fractions, and then in fine ones.

    A step weights each sample by its coefficient, and moves to the mean frequencies. This is the
    EM algorithm, so no step goes down.
    """
    counts = hist.histograms(len(start), n)
    heights = (coefficients / top).astype(float)
    point = np.array(start, dtype=float)
    for _ in budget.watch(range(_CLIMBS)):
        point = (hist.probabilities(point[None], n)[0] * heights) @ counts
        point /= point.sum()
    simple = [Fraction(chance).limit_denominator(_SIMPLE) for chance in point.tolist()]
    fine = [Fraction(round(chance * 2**30)) for chance in point.tolist()]
    return [tuple(w / sum(weights) for w in weights) for weights in (simple, fine) if any(weights)]


SOLVER = Solver(solve)

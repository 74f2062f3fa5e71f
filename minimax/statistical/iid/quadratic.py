"""Bounds the risk after a single draw by completing squares, in exact arithmetic.

The risk is then a quadratic form, and it is common for its maximum to be a whole line of
distributions. Cells close in on such a ridge only slowly, and never with no slack. But
``level - risk`` is ``P' M P`` for a matrix M. Each step of elimination takes one square out of M,
and once no entry is negative, the risk plus those squares has no coefficient above the level.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from minimax.base.arrays import Exacts, Integers
from minimax.base.budget import Budget
from minimax.numerics import histograms as hist
from minimax.numerics.integers import over_common
from minimax.statistical.iid.proof import Cover, Squares
from minimax.statistical.iid.risk import Risk

Square = tuple[Fraction, Exacts]  # a weight times the square of a linear form

_MOST_TRIES = 400  # orders of elimination for one comparator: all that four outcomes can have


def covers_by_squares(
    risk: Risk, plays: Exacts, level: Fraction, budget: Budget
) -> tuple[Cover, ...] | None:
    """Proofs that a learner's risk is at most `level` times the table's largest entry, if found."""
    if risk.n != 1:
        return None
    polynomials = risk.exact(plays, budget)
    pairs = hist.up(risk.k, 1)  # [i, j]: the position of e_i + e_j
    covers = []
    for comparator, numerators in zip(risk.comparators, polynomials.numerators.T):
        excess = level - numerators[pairs] * Fraction(1, polynomials.denominator)
        tries = itertools.islice(_eliminations(excess * risk.table.largest), _MOST_TRIES)
        found = next((squares for squares in budget.watch(tries) if squares is not None), None)
        if found is None:
            return None
        covers.append(Cover(comparator, (None,), _in_integers(found, risk.k) if found else None))
    return tuple(covers)


def _eliminations(matrix: Exacts) -> Iterator[list[Square] | None]:
    """For each order of pivots, squares that leave no negative entry, or else ``None``."""
    if matrix.min() >= 0:
        yield []
        return
    pivots = [i for i, row in enumerate(matrix) if row[i] > 0 and row.min() < 0]
    if not pivots or matrix.diagonal().min() < 0:
        yield None
        return
    for i in sorted(pivots, key=lambda i: -matrix[i, i]):
        row, weight = matrix[i], 1 / matrix[i, i]
        # The square may also leave the row's positive entries alone, since they do no harm.
        clipped = np.where(np.arange(len(row)) == i, row, np.minimum(row, 0))
        for form in [row] if (clipped == row).all() else [row, clipped]:
            for rest in _eliminations(matrix - weight * np.outer(form, form)):
                yield None if rest is None else [(weight, form), *rest]


def _in_integers(squares: list[Square], k: int) -> Squares:
    """The same sum as one scale times squares of whole forms, as a weight is a sum of squares."""
    forms = [over_common(form) for _, form in squares]
    weights, common = over_common(w / below**2 for (w, _), (_, below) in zip(squares, forms))
    columns = []
    for weight, (form, _) in zip(weights, forms):
        while root := math.isqrt(weight):
            columns.append([root * entry for entry in form])
            weight -= root**2
    return Squares(2, ((0,) * k,), Integers([list(zip(*columns))]), Fraction(1, common), ())

"""The checks' own proof that a program is log loss or Brier's loss, in exact arithmetic.

The set must be a simplex with a *corner* for each of the k outcomes: the unit vectors and, if there
are only k - 1 of those, the origin. A point is a mixture p of the corners, and an affine function
is that same mixture of its values at them.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable
from fractions import Fraction

from flint import fmpq_mat

from minimax.base.budget import Budget
from minimax.base.numbers import Indices
from minimax.checking.basics import require
from minimax.convex.sets.formulas import rational
from minimax.core.expressions import ZERO, ConvexProgram, Expression, Term

Reading = tuple[int, Fraction]  # a loss's corner, and its scale


def check_family(
    program: ConvexProgram, read: Callable[[Expression, int], Reading], budget: Budget
) -> tuple[Indices, Fraction]:
    """Each outcome's corner, and the scale of all the losses. `read` is one of the two below."""
    k = len(program.losses)
    _check_simplex(program, k, budget)
    corners, scales = zip(*(read(loss, k) for loss in budget.watch(program.losses)))
    require(len(set(corners)) == k, "Claim", "two outcomes have the same corner")
    require(len(set(scales)) == 1, "Claim", "the losses differ in scale")
    return corners, scales[0]


def _at_corners(function: Expression, k: int) -> list[Fraction]:
    """The affine part's value at each corner."""
    rates = [*function.linear, ZERO][:k]
    if function.constant:
        return [function.constant + rate for rate in rates]
    return rates


def _support(function: Expression, k: int) -> dict[int, Fraction]:
    """An affine function's values at the corners where it is not 0."""
    require(not function.terms, "Claim", "a constraint or an argument is not affine")
    values = enumerate(_at_corners(function, k))
    return {corner: value for corner, value in values if value is not ZERO and value}


def _check_simplex(program: ConvexProgram, k: int, budget: Budget) -> None:
    """Check that the set holds every corner, and only mixtures of them."""
    has_origin = k == program.dimension + 1
    require(k > 1, "Claim", "there is only one outcome")
    require(
        has_origin or k == program.dimension, "Claim", "the dimension does not fit the outcomes"
    )
    for equality in budget.watch(program.equalities):
        require(not _support(equality, k), "Claim", "a corner breaks an equality")
    # What is 0 at every unit vector is its constant times 1 - sum(w).
    sums_to_one = any(equality.constant for equality in program.equalities)
    require(has_origin or sums_to_one, "Claim", "the coordinates need not sum to 1")

    never_negative: set[int] = set()
    for inequality in budget.watch(program.inequalities):
        values = _support(inequality, k)
        require(all(v < 0 for v in values.values()), "Claim", "a corner breaks an inequality")
        if len(values) == 1:  # so it says that this corner's share is at least 0
            never_negative.update(values)
    require(len(never_negative) == k, "Claim", "the set is larger than the simplex")


def log_loss(loss: Expression, k: int) -> Reading:
    """Read a loss as a constant less ``scale * ln p_corner``."""
    require([term.atom for term in loss.terms] == ["log"], "Claim", "a loss is not one logarithm")
    rest = _at_corners(loss, k)
    require(rest == [rest[0]] * k, "Claim", "a loss has a linear part")
    (term,) = loss.terms
    values = _support(term.arguments[0], k)
    require(len(values) == 1, "Claim", "a logarithm is not of one outcome's chance")
    ((corner, value),) = values.items()
    require(value > 0, "Claim", "a logarithm is of a negative number")
    # The program is convex, so the logarithm of anything but a constant is subtracted.
    return corner, -term.weight


def brier_loss(loss: Expression, k: int) -> Reading:
    """Read a loss as a constant plus ``scale * |p - e_corner|^2``.

    On the simplex, a quadratic is ``sum_i p_i height_i - sum_(i < j) p_i p_j bend_ij``. For Brier's
    loss every bend is twice the scale, and so is each other corner's height above the outcome's.
    """
    squares = [square for term in loss.terms for square in _squares(term)]
    values = fmpq_mat(len(squares), k)  # [square, corner]
    weighted = fmpq_mat(k, len(squares))
    for row, (weight, part) in enumerate(squares):
        for corner, value in _support(part, k).items():
            values[row, corner] = rational(value)
            weighted[corner, row] = rational(weight * value)
    form = (weighted * values).tolist()  # the squares add up to p · form · p

    edges = itertools.combinations(range(k), 2)
    bends = {form[i][i] + form[j][j] - 2 * form[i][j] for i, j in edges}
    require(len(bends) == 1, "Claim", "a loss bends more in one direction than in another")
    bend = min(bends)
    require(bend > 0, "Claim", "a loss does not bend")
    heights = [rational(value) + form[i][i] for i, value in enumerate(_at_corners(loss, k))]
    rises = [height - min(heights) for height in heights]
    require(rises.count(bend) == k - 1, "Claim", "a loss is not the squared distance to a corner")
    return rises.index(0), Fraction(int(bend.p), 2 * int(bend.q))


def _squares(term: Term) -> list[tuple[Fraction, Expression]]:
    """A term as a weighted sum of squares."""
    require(term.atom == "square", "Claim", "a loss has a term that is not a square")
    (part,) = term.arguments
    only_a_norm = [inner.atom for inner in part.terms] == ["norm"]
    if only_a_norm and not any((part.constant, *part.linear)):
        (norm,) = part.terms
        return [(term.weight * norm.weight**2, argument) for argument in norm.arguments]
    return [(term.weight, part)]

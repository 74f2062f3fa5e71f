"""Upper bounds for the risk of a rule, which is a table of fractions in the user's terms."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

import numpy as np

from minimax.base.arrays import Array, Exacts, Floats
from minimax.base.numbers import Distribution
from minimax.core.proof import Cells
from minimax.decision.estimation import magnitudes
from minimax.decision.estimation.space import Space
from minimax.numerics import histograms as hist
from minimax.numerics.bernstein.simplex import bernstein
from minimax.numerics.bernstein.simplex.branch import Bound
from minimax.numerics.bernstein.simplex.polynomials import Polynomials
from minimax.numerics.integers import over_common

_FLOAT_COPIES = 12  # of the terms' coefficients, which are held at once while a cell is split
_SPLIT_BYTES = 48  # of a weight of `bernstein.split`, for both sides of a cut
_INT_BYTES = 60  # a short Python integer, and the pointer to it


def risk_at(space: Space, table: Exacts, distribution: Distribution) -> Fraction:
    """The exact risk."""
    weights, common = over_common(distribution)
    chances = hist.exact_probabilities(weights, space.n, space.budget)
    truth = np.array(distribution, dtype=object)[space.estimated]
    losses = [(abs(play - truth) ** space.power).sum() for play in space.budget.watch(table)]
    numerators, scale = over_common(losses)
    total = sum(chance * loss for chance, loss in space.budget.watch(zip(chances, numerators)))
    return Fraction(total, scale * common**space.n)


def square_coefficients(errors: Array, space: Space) -> tuple[Array, int]:
    """The square risk on the range, times a scale, from ``errors[counts, estimate, vertex]``.

    At a point x of the range an error is ``sum_v x_v errors[v]``, so its square is a form in x.
    """
    k, n = space.k, space.n
    forms = errors.transpose(0, 2, 1) @ errors  # [counts, vertex, vertex]
    parts, scale = space.range.restrict(forms.reshape(-1, k * k), n, space.budget)
    once = bernstein.times_linear(parts.reshape(-1, k, k), k, n)
    return bernstein.times_linear(once, k, n + 1)[:, None], scale * (n + 1) * (n + 2)


def square_risk(space: Space, table: Exacts) -> Polynomials:
    """The exact square risk, as a polynomial on the range."""
    errors, common = _whole_errors(space, table)
    require_polynomial(space, 2 * common.bit_length() + _growth(space))
    numerators, scale = square_coefficients(errors, space)
    return Polynomials(numerators, scale * common**2, space.k, space.n + 2)


def require_polynomial(space: Space, bits: int = 0) -> None:
    """Refuse a square risk whose coefficients, of so many bits, cannot be made or split."""
    k, degree = space.k, space.n + 2
    parts = hist.count(k, degree) * k**2
    space.budget.require(parts, "polynomial coefficients", 3 * (_INT_BYTES + bits / 7))
    space.budget.require(hist.count(k + 1, degree), "weights for splitting a cell", _SPLIT_BYTES)


def require_terms(space: Space, each: float = 8 * _FLOAT_COPIES) -> None:
    """Refuse an absolute risk whose terms' coefficients do not fit."""
    terms = space.size * len(space.estimated)
    coefficients = terms * max(hist.count(space.k, space.n + 1), space.size * space.k // 2)
    space.budget.require(coefficients, "polynomial coefficients", each)


def absolute_bound(
    space: Space,
    table: Exacts,
    *,
    known_value: Fraction,
    slack: Fraction,
    give_up_above: Fraction | None = None,
) -> Bound:
    """`branch.bound` for the absolute risk on the covered region, in the user's units."""
    require_terms(space)
    errors, common = _whole_errors(space, table)
    # In units of `size`, the errors after any counts sum to at most 1 at each vertex. The
    # coefficients of the chances sum to 1, so at each coefficient the terms' do to at most 1.
    largest = np.abs(errors).sum(axis=1).max()
    size = Fraction(largest, common)
    terms, scale = _absolute_terms((errors / largest).astype(float), space)

    def relative(level: Fraction) -> float:
        """Beyond ±2 a level decides nothing, and might not fit a float."""
        return float(max(-2 * size, min(level, 2 * size)) / size)

    # The chances took a split for each cut, whose errors sum as in `magnitudes._rounding`. After
    # that come two roundings for an error, two products, k - 1 additions, and the division by
    # `scale`. Each is within 2^-53 of a sum below 2, and one more covers underflow. The check's
    # rounding is smaller still.
    splits = len(space.covered.cuts) * bernstein.split_error(space.n)
    allowance = 2 * (splits + Fraction(space.k + 6, 2**53))
    found = magnitudes.bound(
        terms / scale,
        _shape(space),
        space.n + 1,
        space.budget,
        known_value=relative(known_value),
        slack=max(relative(slack), float(allowance)),  # floats could not close a finer cell
        give_up_above=math.inf if give_up_above is None else relative(give_up_above),
    )
    found = replace(found, value=Fraction(found.value) * size)
    if found.upper is None:
        return found
    return replace(found, upper=(found.upper + allowance) * size)


def absolute_at_most(
    space: Space, table: Exacts, value: Fraction, touching: Sequence[Distribution], most_cells: int
) -> Cells | None:
    """Cells that prove exactly that the absolute risk is at most `value`, if they are found.

    `touching` has the distributions in the covered region at which the risk is `value`.
    """
    errors, common = _whole_errors(space, table)
    bits = common.bit_length() + value.denominator.bit_length() + _growth(space) + 2 * space.n
    require_terms(space, _FLOAT_COPIES * (_INT_BYTES + bits / 7))
    terms, scale = _absolute_terms(errors * value.denominator, space)
    level = value.numerator * scale * common
    points = [space.covered.point(distribution) for distribution in touching]
    return magnitudes.at_most(
        terms, level, points, _shape(space), space.n + 1, space.budget, most_cells
    )


def _absolute_terms(errors: Array, space: Space) -> tuple[Array, int]:
    """``[coefficient, term]`` on the covered region, times a scale."""
    identity = np.eye(space.size, dtype=errors.dtype)
    chances, scale = space.covered.restrict(identity, space.n, space.budget)
    blocks = []
    for i in space.budget.watch(range(errors.shape[1])):
        parts = chances[:, None, :] * errors[:, i].T  # [coefficient, vertex, counts]
        blocks.append(bernstein.times_linear(parts, space.k, space.n))
    return np.hstack(blocks), scale * (space.n + 1)


def _whole_errors(space: Space, table: Array) -> tuple[Exacts, int]:
    """``[counts, estimate, vertex]``: each error at the covered region's vertices, in integers."""
    truths: Array = space.covered.vertices[:, space.estimated].T
    space.budget.require(table.size * space.k, "errors", 2 * _INT_BYTES)
    common = math.lcm(*(truth.denominator for truth in truths.flat))
    for denominator in space.budget.watch({estimate.denominator for estimate in table.flat}):
        common = math.lcm(common, denominator)
    space.budget.require(table.size * space.k, "errors", 2 * _INT_BYTES + common.bit_length() / 7)

    def whole(numbers: Array) -> Exacts:
        each = space.budget.watch(numbers.flat)
        scaled = [number.numerator * (common // number.denominator) for number in each]
        return np.array(scaled, dtype=object).reshape(numbers.shape)

    return whole(table)[:, :, None] - whole(truths), common


def _growth(space: Space) -> int:
    """The bits that an exact coefficient gains on the way to the covered region."""
    return space.n * sum(t.denominator.bit_length() for _, _, t in space.covered.cuts)


def _shape(space: Space) -> Floats:
    """The covered region's vertices, in local terms."""
    if space.symmetric:
        return space.covered.vertices.astype(float)
    return np.eye(space.k)

"""The check's upper bound on a rule's risk over one box.

The risk is a polynomial. Its Bernstein coefficients on a cell bound it there, and each step from
the rule to those coefficients takes means. So if every mean is rounded *up* to a whole number of
small units, the result is still an upper bound. An exact proof keeps rationals instead.
"""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

import numpy as np
from flint import fmpq

from minimax.base.arrays import Array, Exacts
from minimax.base.budget import Budget
from minimax.checking.basics import dot, require
from minimax.core.decisions.base import Box
from minimax.core.decisions.rates import Affine
from minimax.decision.rates.proof import Cover, RateRisk

_HALF = Fraction(1, 2)
# Units in the size of a piece's losses. No coefficient is then much above 2^61 in size, since each
# rounding adds at most 1, so the sum of two fits in 64 bits.
_UNITS = 2**61
_BYTES_PER_COEFFICIENT = 400  # some copies, each a Python object
_AT_ONCE = 2**15  # coefficients in a batch, which keeps it in the processor's cache


def largest_risk(
    proof: RateRisk,
    sizes: Sequence[int],
    box: Box,
    loss: Sequence[Affine],
    cover: Cover,
    budget: Budget,
) -> Fraction:
    # Only the actions that are played count, and their losses count from one of them. So neither a
    # huge action nor a large common part costs any precision.
    played = [any(chances) for chances in zip(*(play for _, play in budget.watch(proof.rule)))]
    offset = loss[played.index(True)][0]
    shifted = [
        (row[0] - offset, *row[1:]) if is_played else (Fraction(0),) * len(row)
        for row, is_played in zip(loss, played)
    ]
    unit = Fraction(max(sum(map(abs, row)) for row in shifted) or 1) / _UNITS
    root = _on_cube(proof, sizes, [[term / unit for term in row] for row in shifted], budget)
    for axis, (low, high) in enumerate(box):
        if high < 1:
            root, _ = _split(root, axis, high, budget)
        if low > 0:
            _, root = _split(root, axis, low / high, budget)
    if not proof.exact:
        root = root.astype(np.int64)

    tops: list[Fraction] = []
    stack = [root]
    for position, step in budget.watch(enumerate(cover.steps)):
        require(stack, "Cells", "the steps go on after the last cell")
        cell = stack.pop()
        if step is not None:
            require(0 <= step < len(sizes), "Cells", "a step names no axis")
            stack += reversed(_split(cell, step, _HALF, budget))
        elif position in cover.tangents:
            require(proof.exact, "Cells", "a tangent plane needs exact coefficients")
            tops.append(_below_tangent(cell, cover.tangents[position], budget))
        else:
            tops.append(_fraction(cell.max()))
    require(not stack, "Cells", "the steps leave a part of the box out")
    return offset + unit * max(tops)


def _on_cube(
    proof: RateRisk, sizes: Sequence[int], loss: Sequence[Sequence[Fraction]], budget: Budget
) -> Exacts:
    """The coefficients for all rates from 0 to 1: a constant's part, and one for each slope."""
    shape = [n + 1 for n in sizes]
    budget.require(
        np.prod(np.array(shape, dtype=object) + 1), "coefficients", _BYTES_PER_COEFFICIENT
    )
    lengths = [length for length, _ in proof.rule]
    total = np.zeros((), dtype=object)
    for term, column in enumerate(zip(*loss)):
        means = [dot(play, column) for _, play in budget.watch(proof.rule)]
        if proof.exact:
            entries = [fmpq(mean.numerator, mean.denominator) for mean in means]
        else:
            entries = [-(-mean // 1) for mean in means]
        part = np.repeat(np.array(entries, dtype=object), lengths).reshape(shape)
        for axis in range(len(sizes)):
            part = _one_more_draw(part, axis, budget, times_rate=term == axis + 1)
        total = total + part
    return total


def _one_more_draw(cell: Exacts, axis: int, budget: Budget, times_rate: bool = False) -> Exacts:
    """The same polynomial with one degree more, or its product with this axis's rate.

    Given y successes in d draws, the last was one with chance y / d, and left y - 1 for the others.
    The product with the rate is the mean of the polynomial times that last draw.
    """
    rows = np.moveaxis(cell, axis, 0)
    draws, nothing = len(rows), rows[:1] * 0
    result = []
    for y in budget.watch(range(draws + 1)):
        success = rows[y - 1 : y] if y else nothing
        failure = nothing if times_rate or y == draws else rows[y : y + 1]
        result.append(_mean(failure, success, Fraction(y, draws)))
    return np.moveaxis(np.concatenate(result), 0, axis)


def _mean(first: Array, second: Array, t: Fraction) -> Array:
    """``(1 - t) first + t second``. Whole numbers are rounded up."""
    if first.dtype == np.int64:  # only cells are held this way, and they are halved
        return (first + second + 1) >> 1
    weighted = first * (t.denominator - t.numerator) + second * t.numerator
    if isinstance(first.flat[0], fmpq):
        return weighted / t.denominator
    return -(-weighted // t.denominator)


def _split(cell: Array, axis: int, t: Fraction, budget: Budget) -> tuple[Array, Array]:
    """The coefficients below and above t: the two edges of de Casteljau's triangle of means."""
    front = np.moveaxis(cell, axis, 0)
    lines = front.reshape(len(front), -1)
    below, above = np.empty_like(lines), np.empty_like(lines)
    step = 1 + _AT_ONCE // len(lines)
    for start in range(0, lines.shape[1], step):
        batch = slice(start, start + step)
        row = lines[:, batch].copy()
        for level in budget.watch(range(len(lines))):
            if level:
                row = _mean(row[:-1], row[1:], t)
            below[level, batch], above[-1 - level, batch] = row[0], row[-1]
    lower, upper = (np.moveaxis(part.reshape(front.shape), 0, axis) for part in (below, above))
    return lower, upper


def _below_tangent(cell: Exacts, point: Sequence[Fraction], budget: Budget) -> Fraction:
    """A concave function lies below its tangent plane, which is highest at a corner."""
    require(len(point) == cell.ndim, "Cells", "a point of tangency has the wrong length")
    require(all(0 <= t <= 1 for t in point), "Cells", "a point of tangency lies outside its cell")
    top = _value(cell, point, budget)
    for i, t in enumerate(point):
        slope = _derivative(cell, i, budget)
        # A symmetric matrix has no positive eigenvalue if each diagonal entry is negative enough
        # to outweigh the rest of its row. The Hessian is a mean of such matrices.
        row = [_derivative(slope, j, budget) for j in range(cell.ndim)]
        excess = sum(entry if j == i else abs(entry) for j, entry in enumerate(row))
        require(np.max(excess) <= 0, "Cells", "the risk is not shown to be concave on a cell")
        rise = _value(slope, point, budget)
        top += max(rise * (1 - t), -rise * t)
    return top


def _derivative(cell: Exacts, axis: int, budget: Budget) -> Array:
    degree = cell.shape[axis] - 1
    return _one_more_draw(np.diff(cell, axis=axis) * degree, axis, budget)


def _value(cell: Exacts, point: Sequence[Fraction], budget: Budget) -> Fraction:
    for axis, t in enumerate(point):
        _, above = _split(cell, axis, t, budget)
        cell = above.take([0], axis)
    return _fraction(cell.item())


def _fraction(number: fmpq | np.int64 | int) -> Fraction:
    return Fraction(int(number.numerator), int(number.denominator))

"""From floats to exact distributions and simple fractions.

There is one rule, `shares`. Nothing rests on how near it comes: whoever rounds a strategy goes on
to bound the rounded one.
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction

import numpy as np

from minimax.base.arrays import Array, Floats, Ints
from minimax.base.numbers import Distribution


def shares(weights: Array, total: int) -> Array:
    """Whole numbers in proportion to `weights`, which sum to `total` along the last axis.

    Each is rounded to the nearest, and the largest takes up the difference. Negative weights count
    as 0. A weight of 0 gets nothing, except that a row of zeros gives all to its first entry.

    Floats give int64, and need ``total <= 2**52``. An array of objects is divided exactly, and
    gives Python integers.

    >>> shares(np.array([[1.0, 1.0, 1.0], [0.0, -1e-9, 0.5]]), 10).tolist()
    [[4, 3, 3], [0, 0, 10]]
    """
    rows = weights.reshape(-1, weights.shape[-1])
    if rows.dtype == object:
        counts = np.array([_nearest_exactly(row, total) for row in rows.tolist()], dtype=object)
        counts = counts.reshape(rows.shape)
    else:
        counts = _nearest_in_floats(rows, total)

    each = np.arange(len(counts))
    missing = total - counts.sum(axis=1)
    # One pass is enough, unless `total` is so small that the largest cannot give up the excess.
    while missing.any():
        largest = counts.argmax(axis=1)
        change = np.maximum(missing, -counts[each, largest])
        counts[each, largest] += change
        missing -= change
    return counts.reshape(weights.shape)


def _nearest_in_floats(rows: Floats, total: int) -> Ints:
    rows = np.maximum(rows, 0.0)
    sums = rows.sum(axis=1, keepdims=True)
    if not np.isfinite(sums).all():
        raise FloatingPointError("A weight is not finite, so it has no share.")
    sums[sums == 0] = 1
    return np.rint(rows / sums * total).astype(np.int64)


def _nearest_exactly(row: list[float | Fraction | Decimal], total: int) -> list[int]:
    ratios = [Fraction(weight).as_integer_ratio() for weight in row]
    common = math.lcm(*(int(below) for _, below in ratios))
    whole = [max(0, int(above)) * (common // int(below)) for above, below in ratios]
    mass = sum(whole) or 1
    # The floor of weight * total / mass + 1/2.
    return [(2 * weight * total + mass) // (2 * mass) for weight in whole]


def rounded(weights: Iterable[float | Fraction | Decimal], denominator: int) -> Distribution:
    """Weights as an exact distribution whose entries are multiples of ``1 / denominator``.

    >>> rounded([0.3334, 0.6667], 3)
    (Fraction(1, 3), Fraction(2, 3))
    """
    counts = shares(np.array(list(weights), dtype=object), denominator)
    return tuple(Fraction(count, denominator) for count in counts)


def simplest(lower: Fraction, upper: Fraction) -> Fraction:
    """The fraction with the smallest denominator in an interval, by continued fractions.

    >>> simplest(Fraction("0.289351"), Fraction("0.289352"))
    Fraction(125, 432)
    """
    terms = []
    while math.ceil(lower) > upper:  # no integer lies between, so both ends have one whole part
        whole = math.floor(lower)
        terms.append(whole)
        lower, upper = 1 / (upper - whole), 1 / (lower - whole)
    result = Fraction(math.ceil(lower))
    for whole in reversed(terms):
        result = whole + 1 / result
    return result

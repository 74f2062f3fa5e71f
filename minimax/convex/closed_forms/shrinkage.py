"""Brier's loss: the weights a_t, the regret, and the plays."""

from __future__ import annotations

from fractions import Fraction

from minimax.base.budget import Budget
from minimax.base.numbers import Distribution, Histogram

# The weights are rounded down to multiples of 1 / _ONE. An error in a_{t+1} grows by the factor
# 1 + 2 a_{t+1} <= (t + 3) / (t + 1) on the way to a_t, and so by less than n^2 in all. With n
# roundings, each weight is at most n^3 / _ONE too low, which is 2^-132 for any n that is allowed.
_ONE = 2**192
_WEIGHT_BYTES = 64


def weights(n: int, budget: Budget) -> list[int]:
    """a_1 to a_n, times `_ONE`."""
    budget.require(n, "rounds", _WEIGHT_BYTES)
    backwards = [_ONE // n]
    for _ in budget.watch(range(n - 1)):
        later = backwards[-1]
        backwards.append(later + later * later // _ONE)
    return backwards[::-1]


def regret(k: int, n: int, budget: Budget) -> tuple[Fraction, Fraction]:
    """Bounds on the total regret."""
    total = sum(weights(n, budget))
    unit = Fraction(k - 1, k * _ONE)
    return total * unit, (total + n**4) * unit


def chances(counts: Histogram, all_weights: list[int]) -> Distribution:
    """The play after these counts.

    It is within ``2 t 2^-132 < 2^-110`` of the best in total, and a loss has slopes of at most 2.
    """
    k, t = len(counts), sum(counts)
    weight = all_weights[t]
    return tuple(Fraction(_ONE + weight * (k * count - t), k * _ONE) for count in counts)

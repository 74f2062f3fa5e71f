"""Reads points of the simplex from the program's multipliers. It proves nothing.

If the squares leave no gap, the multipliers are the chances of the histograms under a mixture of
the points where the bound is met. Expectation-maximisation fits such a mixture to them.
"""

from __future__ import annotations

import numpy as np

from minimax.base.arrays import Floats
from minimax.base.budget import Budget
from minimax.numerics import histograms as hist

TINY = 1e-30  # keeps a mass positive, so that it can be divided by
_FEWEST_POINTS, _POINTS_PER_DRAW = 12, 4  # spare points do no harm: they merge or lose their weight
_FITS = 30  # steps of the fit, which need only be rough
_BLUR = 1e-3  # parts equal starts, and gives every histogram a chance


def mixture(chances: Floats, k: int, degree: int, budget: Budget) -> Floats:
    """``[point, vertex]``: each point times its weight, for ``chances[histogram]``."""
    random = np.random.default_rng(0)
    starts = _starts(chances, k, degree, random)
    masses = starts + _BLUR * random.random(starts.shape)
    counts = hist.histograms(k, degree).astype(float)
    for _ in budget.watch(range(_FITS)):
        weights = masses.sum(axis=1, keepdims=True)
        joint = weights * hist.probabilities(masses / weights, degree)  # [point, histogram]
        explained = joint * (chances / (joint.sum(axis=0) + TINY))
        masses = explained @ counts / degree + TINY
    return masses


def _starts(chances: Floats, k: int, degree: int, random: np.random.Generator) -> Floats:
    """Laws of the last draw given the others: likely ones, which lie far apart."""
    joint = chances[hist.up(k, degree - 1)] * (hist.histograms(k, degree - 1) + 1) + TINY
    weights = joint.sum(axis=1)
    laws = joint / weights[:, None]
    distances = np.ones(len(laws))  # squared, from the nearest start
    starts = []
    for _ in range(max(_FEWEST_POINTS, _POINTS_PER_DRAW * degree)):
        odds = weights * distances + TINY
        starts.append(laws[random.choice(len(odds), p=odds / odds.sum())])
        distances = np.minimum(distances, ((laws - starts[-1]) ** 2).sum(axis=1))
    return np.array(starts)

"""The risk's first-order conditions at a distribution, as linear functions of the learner.

Write the excess risk against f as a form of degree N = n + 1, in which P need not sum to 1:

    R(P) = sum_h chance_n(h) sum_a q[h, a] (loss[a] · P)  -  (loss[f] · P) (sum_z P_z)^n.

The derivative of ``chance_n(h)`` along P_i is ``n chance_{n-1}(h - e_i)``, and the product rule
does the rest. By Euler's theorem the derivatives over N have the mean R(P) under P. So at a peak
none of them exceeds the risk, and those of the outcomes that can occur equal it.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from minimax.base.arrays import Array
from minimax.numerics import histograms as hist
from minimax.statistical.iid.restricted_game import Faces

_ENTRY_WORK = 3e-7  # seconds for one entry in long numbers: see `Budget.spend`


class Slopes(NamedTuple):
    """The derivatives over N, and over the table's largest entry, are ``rows @ x - constants``."""

    rows: Array  # [vertex, variable]
    constants: Array  # [vertex]

    def of(self, learner: Array) -> Array:
        return self.rows @ learner - self.constants


def slopes(game: Faces, piece: int, point: Array) -> Slopes:
    """The slopes at a point of fractions, decimals or complex floats, in the same arithmetic."""
    game.budget.spend(_ENTRY_WORK * game.space.variable.size * game.k)
    risk, space, n = game.risk, game.space, game.space.n
    one = point[0] * 0 + 1  # of the point's own type
    if point.dtype == object:
        loss, base, scale = risk.loss, risk.base, one / ((n + 1) * space.table.largest)
    else:
        loss, base, scale = risk.float_loss, risk.float_base, one / (n + 1)
    loss, base = loss[:, risk.faces[piece]], base[piece]
    samples = risk.rows[piece]

    # scores[histogram, action, vertex]: first the derivative of the loss, then that of the chance.
    scores = np.zeros((*space.variable.shape, risk.k), dtype=point.dtype)
    scores[samples] = _chances(point, n)[:, None, None] * loss
    if n:
        through_sample = n * _chances(point, n - 1)[:, None] * (loss @ point)
        for vertex, with_one_more in enumerate(hist.up(risk.k, n - 1).T):
            scores[samples[with_one_more], :, vertex] += through_sample
    return Slopes(space.collect(scores).T * scale, (base + n * (base @ point)) * scale)


def _chances(point: Array, n: int) -> Array:
    """The chance of each histogram of n draws, in the point's own arithmetic."""
    k = len(point)
    powers = np.cumprod([point * 0 + 1] + [point] * n, axis=0)  # [exponent, vertex]
    of_one_ordering = powers[hist.histograms(k, n), np.arange(k)].prod(axis=1)
    return of_one_ordering * hist.orderings(k, n).astype(point.dtype)

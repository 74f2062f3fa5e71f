"""Plays in floats for the games ``min_q max_z (q · a[:, z] + w[z])``, and what they prove."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from minimax.base.arrays import Floats, Ints
from minimax.numerics.matrix_games.tableau import U, normalised


class Plays(NamedTuple):
    """No weight is negative, and the exact sum of a play's K weights is within K u of 1."""

    q: Floats  # [decision, game]
    support: Ints  # [slot, game]: outcomes, and no more of them than there are decisions
    p: Floats  # [slot, game]

    @classmethod
    def near(cls, q: Floats, support: Ints, p: Floats) -> Plays:
        """The plays that any floats stand for."""
        return cls(normalised(q), support, normalised(p))

    def bounds(self, table: Floats, w: Floats) -> tuple[Floats, Floats]:
        """``[game]``: what p forces on every decision, and what q holds every outcome to.

        The table's entries are at most 1 in size, and may err by 3 u. Let s be the largest
        ``|w[z]|``, and at least 1. Then w may err by 4 u s. With R decisions, a weighted sum errs
        by R u times its largest entry, and by as much again since the weights do not sum to 1.
        Either bound has two such sums at most, and two additions that each err by 2 u s. The total
        is below ``(4 R + 12) u s``. The margin is twice that, which covers higher orders of u,
        underflow, and three more roundings of numbers as large as the bounds.
        """
        scale = max(1.0, float(np.abs(w).max()))
        margin = 8 * (len(table) + 3) * U * scale
        upper = (table.T @ self.q + w).max(axis=0)
        now = np.einsum("dsg,sg->dg", table[:, self.support], self.p).min(axis=0)
        later = (np.take_along_axis(w, self.support, axis=0) * self.p).sum(axis=0)
        return now + later - margin, upper + margin

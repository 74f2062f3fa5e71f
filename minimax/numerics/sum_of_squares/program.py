"""The semidefinite program for the squares, in floats. Coefficients are of size 1.

    minimise t   subject to   B x - base + A(Q) <= t in every row,   Q[block] ⪰ 0,
                              totals @ x = 1,   x >= 0

Here x is the learner. The rows and the blocks of all the pieces are numbered in one list.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from minimax.base.arrays import Floats, Ints
from minimax.numerics.sum_of_squares.layout import Layout


class Iterate(NamedTuple):
    """A feasible point of the program, and a guess at its multipliers."""

    value: float  # the largest coefficient
    slack: float  # about how much further the method can lower it
    learner: Floats  # [variable]
    factors: Floats  # [block, vertex, column]: V, where Q = V V'
    multipliers: Floats  # [row], with a sum of 1


class Learners(NamedTuple):
    """How the rows depend on the learner. Pieces share most of that, so B is ``matrix[source]``."""

    matrix: sparse.csr_array  # [shared row, variable]
    source: Ints  # [row]
    totals: sparse.csr_array  # [group, variable], with one entry in each column

    @classmethod
    def none(cls, rows: int) -> Learners:
        """For polynomials that are given: one variable, which changes nothing."""
        return cls(sparse.csr_array((1, 1)), np.zeros(rows, int), sparse.csr_array([[1.0]]))


class Program:
    """The data, and the linear maps with their transposes.

    Attributes
    ----------
    rows, blocks : [piece]
        The slice of each list that belongs to the piece.
    place : [block, i, j]
        The row to which an entry of Q goes.
    ways, sizes : [row]
        As in `Layout`.
    group : [variable]
    """

    def __init__(self, layouts: Sequence[Layout], base: Floats, learners: Learners) -> None:
        self.layouts, self.base = layouts, base
        self.matrix, self.source, self.totals = learners
        self.k = layouts[0].k
        self.rows = _slices([len(layout.leaders) for layout in layouts])
        self.blocks = _slices([len(layout.place) for layout in layouts])
        places = [layout.place + rows.start for layout, rows in zip(layouts, self.rows)]
        self.place = np.concatenate(places)
        self.ways = np.concatenate([layout.ways for layout in layouts]).astype(float)
        self.sizes = np.concatenate([layout.sizes for layout in layouts])
        self.block_ways = np.concatenate([layout.block_ways for layout in layouts])
        self.group = self.totals.tocsc().indices
        self._transposed = self.matrix.T.tocsr()

    def of_learner(self, learner: Floats) -> Floats:
        """``[row]``: B x."""
        return (self.matrix @ learner)[self.source]

    def costs(self, multipliers: Floats) -> Floats:
        """``[variable]``: B' y."""
        return self._transposed @ np.bincount(self.source, multipliers, self.matrix.shape[0])

    def of_squares(self, squares: Floats) -> Floats:
        """``[row]``: A(Q)."""
        return np.bincount(self.place.ravel(), squares.ravel()) / self.ways

    def moments(self, multipliers: Floats) -> Floats:
        """``[block, i, j]``: A'(y)."""
        return (multipliers / self.ways).take(self.place)

    def coefficients(self, learner: Floats, factors: Floats) -> Floats:
        """``[row]``: the coefficients, with the squares added."""
        squares = factors @ np.ascontiguousarray(factors.mT)
        return self.of_learner(learner) - self.base + self.of_squares(squares)

    def normalised(self, weights: Floats) -> Floats:
        """The learner whose chances in each group are in proportion to `weights`."""
        return weights / (self.totals @ weights)[self.group]


def _slices(lengths: list[int]) -> list[slice]:
    ends = np.cumsum(lengths).tolist()
    return [slice(end - length, end) for end, length in zip(ends, lengths)]

"""Where the parameter lies, and which terms of the risk share an estimate.

The searches work in *local* terms, in which a coin's range is [0, 1] and a loss is measured in
`Space.unit`. So a narrow range is as easy as a wide one. With more symbols, local terms are the
user's own. A *point* has a barycentric coordinate for each symbol, and a *table* is a rule as
``[counts, estimated chance]``.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from minimax.base.arrays import Array, Exacts, Floats, Ints
from minimax.base.budget import Budget
from minimax.base.numbers import Distribution, point_mass
from minimax.core.decisions.counts import Runs, runs_of
from minimax.core.estimation import EstimationProblem
from minimax.decision.estimation.magnitudes import split
from minimax.numerics import histograms as hist

Cut = tuple[int, int, Fraction]  # (1 - t) v_i + t v_j replaces vertex j


@dataclass(frozen=True)
class Region:
    """The simplex that some cuts leave of the simplex of all distributions."""

    k: int
    cuts: tuple[Cut, ...]

    @cached_property
    def vertices(self) -> Exacts:
        """``[vertex, symbol]``, in fractions."""
        vertices = np.array([point_mass(z, self.k) for z in range(self.k)], dtype=object)
        for i, j, t in self.cuts:
            vertices[j] = (1 - t) * vertices[i] + t * vertices[j]
        return vertices

    def distribution(self, point: Sequence[Fraction]) -> Distribution:
        return tuple(np.array(point, dtype=object) @ self.vertices)

    def point(self, distribution: Distribution) -> Distribution:
        """The inverse of `distribution`, for a region that is more than a point."""
        weights = list(distribution)
        for i, j, t in self.cuts:
            weights[j] /= t
            weights[i] -= (1 - t) * weights[j]
        return tuple(weights)

    def restrict(self, columns: Array, degree: int, budget: Budget) -> tuple[Array, int]:
        """Bernstein coefficients on the region, times a scale that is 1 for floats."""
        scale = 1
        if degree == 0:  # constants
            return columns, scale
        for i, j, t in self.cuts:
            columns = split(columns, self.k, degree, (i, j, t), budget)
            if columns.dtype == object:
                scale *= t.denominator**degree
        return columns, scale


class Space:
    def __init__(self, problem: EstimationProblem, n: int, symmetric: bool, budget: Budget) -> None:
        self.n = n
        self.k = problem.symbols
        self.power = problem._power
        self.estimated = list(problem._estimated)
        self.symmetric = symmetric
        self.budget = budget
        self.low, self.high = problem.within
        self.unit = (self.high - self.low) ** self.power
        self.size = hist.count(self.k, n)  # of a table
        self.range = Region(self.k, _range_cuts(self.low, self.high))

    @cached_property
    def covered(self) -> Region:
        """The region on which a rule's risk must be bounded."""
        if not self.symmetric:
            return self.range
        # Vertex j becomes the uniform distribution on the first j + 1 symbols.
        return Region(self.k, tuple((j - 1, j, Fraction(1, j + 1)) for j in range(1, self.k)))

    @cached_property
    def counts(self) -> Ints:
        return hist.histograms(self.k, self.n, budget=self.budget)

    @cached_property
    def groups(self) -> Ints:
        """A table of numbers from 0, which are equal where a rule's estimates must be."""
        own = self.counts[:, self.estimated]
        if not self.symmetric:
            return np.arange(own.size).reshape(own.shape)
        shapes = hist.rank(np.sort(self.counts, axis=1))
        _, numbers = np.unique(shapes[:, None] * (self.n + 1) + own, return_inverse=True)
        return numbers.reshape(own.shape)

    @cached_property
    def group_count(self) -> int:
        return int(self.groups.max()) + 1

    def by_group(self, values: Array) -> Array:
        """Sums ``values[counts, estimated chance, ...]`` over each group."""
        order, starts = self._grouping
        return np.add.reduceat(values.reshape(len(order), *values.shape[2:])[order], starts)

    @cached_property
    def _grouping(self) -> tuple[Ints, Ints]:
        order = np.argsort(self.groups.ravel(), kind="stable")
        return order, np.flatnonzero(np.diff(self.groups.ravel()[order], prepend=-1))

    @cached_property
    def float_vertices(self) -> Floats:
        return self.range.vertices.astype(float)

    def chances(self, points: Floats) -> Floats:
        """``[point, counts]``, in floats that prove nothing."""
        return hist.probabilities(points @ self.float_vertices, self.n)

    def ordered(self, points: Floats) -> Floats:
        """Each point, or under symmetry its rearrangement in falling order."""
        if self.symmetric:
            return np.sort(points, axis=1)[:, ::-1]
        return points

    def estimates(self, local: Exacts) -> Exacts:
        """A local table of fractions, in the user's terms."""
        return self.low + (self.high - self.low) * local


def as_runs(table: Exacts) -> Runs:
    return runs_of(map(tuple, table))


def _range_cuts(low: Fraction, high: Fraction) -> tuple[Cut, ...]:
    cuts = []
    if high < 1:
        cuts.append((0, 1, high))
    if low > 0:
        cuts.append((1, 0, 1 - low / high))
    return tuple(cuts)

"""Local search for the peaks of a polynomial on the unit cube. It proves nothing.

So every number here only steers the search. They suit polynomials of size 1.
"""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from minimax.base.arrays import Floats
from minimax.base.budget import Budget
from minimax.numerics import histograms as hist
from minimax.numerics.bernstein.box.branch import Peak
from minimax.numerics.bernstein.simplex.ascent import GRID

_GRID_POINTS = 2**16  # at most, in the first look at a polynomial
_FROM_GRID = 8  # of its highest local maxima are climbed
_STEPS = 25  # Newton's method needs few, except along a ridge, where any point will do
_LENGTHS = np.array([1, 0.2, 0.02])  # the shares of a step that are tried
_NOISE = 1e-13  # a gain this small is rounding
_SHORT = 1e-5  # after a step this short, Newton's method has found ten digits
_STIFFNESS = 1e-9  # keeps a step finite where the function is flat
_SAME_PEAK = 4  # decimals to which two points must agree to be one peak
_ROOM = 2**22  # numbers in one batch of partial sums: 32 MB

# The work of a step, in seconds, fitted to trials of two treatments: see `Budget.spend`.
_STEP_WORK = 5e-4
_CHANCE_WORK = 1e-7  # at each point, for each count of each sample...
_TERM_WORK = 1e-9  # ...and for each coefficient


def binomial(rates: Floats, n: int) -> Floats:
    """``[rate, count]``: the chance of each number of successes."""
    return hist.probabilities(np.column_stack([1 - rates, rates]), n)


def arcsine_grid(degree: int, most: int) -> Floats:
    """Rates about half a standard deviation apart, or `most` rates if that is fewer."""
    count = min(most, 7 + 6 * math.isqrt(degree))
    return np.sin(np.linspace(0, np.pi / 2, count)) ** 2


class Climber:
    """Projected Newton from many starts at once, for coefficients of one shape."""

    def __init__(self, shape: Sequence[int], budget: Budget) -> None:
        self.budget = budget
        self.k = len(shape)
        self.degrees = [size - 1 for size in shape]
        most = max(2, int(_GRID_POINTS ** (1 / self.k)))
        self._grids = [arcsine_grid(degree, most) for degree in self.degrees]
        for grid, degree in zip(self._grids, self.degrees):
            budget.require(len(grid) * degree, "chances on a grid", 24)
            for lower in (max(0, degree - 2), degree):
                hist.require_tables(2, lower, budget)
        self._bases = [binomial(grid, degree) for grid, degree in zip(self._grids, self.degrees)]
        self._sums = math.prod(max(3, size) for size in shape[1:]) * len(_LENGTHS)  # for a point
        budget.require(self._sums, "derivatives", 24)

    def peaks(self, coefficients: Floats, starts: Sequence[Sequence[float]]) -> list[Peak]:
        """Distinct local maxima, the highest first. Coordinates are multiples of 1 / GRID."""
        points = np.vstack([self._hopeful(coefficients), *starts])
        batches = np.array_split(points, min(len(points), 1 + len(points) * self._sums // _ROOM))
        points = np.vstack([self._climb(coefficients, batch) for batch in batches])
        points = np.rint(points * GRID) / GRID
        found: dict[tuple[float, ...], Peak] = {}
        heights = self.values(coefficients, points)
        for i in np.argsort(-heights, kind="stable"):
            peak = Peak(float(heights[i]), tuple(points[i].tolist()))
            found.setdefault(tuple(points[i].round(_SAME_PEAK).tolist()), peak)
        return list(found.values())

    def values(self, coefficients: Floats, points: Floats) -> Floats:
        """At ``points[point, axis]``."""
        bases = [binomial(rates, d)[:, None] for rates, d in zip(points.T, self.degrees)]
        return _contracted(coefficients, bases).ravel()

    def _hopeful(self, coefficients: Floats) -> Floats:
        """The highest of the grid's points that no neighbour along an axis beats."""
        heights = coefficients
        for basis in self.budget.watch(self._bases):
            heights = np.tensordot(heights, basis, (0, 1))
        on_top = np.ones(heights.shape, dtype=bool)
        for axis in range(self.k):
            rises = np.diff(heights.swapaxes(0, axis), axis=0)
            on_top.swapaxes(0, axis)[:-1] &= rises <= 0
            on_top.swapaxes(0, axis)[1:] &= rises >= 0
        places = np.argwhere(on_top)[np.argsort(-heights[on_top], kind="stable")[:_FROM_GRID]]
        return np.column_stack([grid[place] for grid, place in zip(self._grids, places.T)])

    def _climb(self, coefficients: Floats, points: Floats) -> Floats:
        points, moving = points.copy(), np.arange(len(points))
        for _ in range(_STEPS):
            here = points[moving]
            chances = _CHANCE_WORK * sum(coefficients.shape) + _TERM_WORK * coefficients.size
            self.budget.spend(_STEP_WORK + len(here) * chances)
            heights, slopes, bends = self._derivatives(coefficients, here)
            steps = _newton_steps(here, slopes, bends)
            trials = np.clip(here[:, None] + _LENGTHS[:, None] * steps[:, None], 0, 1)
            reached = self.values(coefficients, trials.reshape(-1, self.k)).reshape(len(here), -1)
            better = reached.max(axis=1) > heights
            points[moving[better]] = trials[better, reached.argmax(axis=1)[better]]
            # Values cannot show a gain this small, but the slopes still point to the peak.
            arrived = ((slopes * steps).sum(axis=1) < _NOISE) & (np.abs(steps).max(axis=1) < _SHORT)
            points[moving[arrived]] = trials[arrived, 0]
            moving = moving[better & ~arrived]
            if not len(moving):
                break
        return points

    def _derivatives(self, coefficients: Floats, points: Floats) -> tuple[Floats, Floats, Floats]:
        """The values, the gradients ``[point, axis]`` and the Hessians ``[point, axis, axis]``."""
        bases = [_with_derivatives(rates, d) for rates, d in zip(points.T, self.degrees)]
        table = _contracted(coefficients, bases)  # a column's digits in base 3 are the orders
        once = 3 ** np.arange(self.k)[::-1]
        return table[:, 0], table[:, once], table[:, once[:, None] + once]


def _with_derivatives(rates: Floats, degree: int) -> Floats:
    """``[rate, order, count]``: the binomial chances, and their first two derivatives."""
    highest = min(2, degree)
    result = np.zeros((len(rates), 3, degree + 1))
    result[:, : highest + 1, : degree + 1 - highest] = binomial(rates, degree - highest)[:, None]
    # Each further draw multiplies by 1 - t and t. For a derivative it multiplies by -1 and 1.
    for draw in range(highest):
        differentiated = (np.arange(3) > draw)[:, None]
        moved = result * np.where(differentiated, 1, rates[:, None, None])
        result *= np.where(differentiated, -1, 1 - rates[:, None, None])
        result[:, :, 1:] += moved[:, :, :-1]
    return result * np.array([1, degree, degree * (degree - 1)])[:, None]


def _contracted(coefficients: Floats, bases: Sequence[Floats]) -> Floats:
    """``[point, rows]``: the sum against one row of ``bases[axis][point, row, count]`` per axis."""
    points, _, size = bases[0].shape
    table = bases[0].reshape(-1, size) @ coefficients.reshape(size, -1)
    rows = bases[0].shape[1]
    for basis in bases[1:]:
        table = basis[:, None] @ table.reshape(points, rows, basis.shape[2], -1)
        rows *= basis.shape[1]
    return table.reshape(points, rows)


def _newton_steps(points: Floats, slopes: Floats, bends: Floats) -> Floats:
    """Steps that go uphill even where the function is not concave, and stay on a binding face."""
    free = ~(((points <= 0) & (slopes <= 0)) | ((points >= 1) & (slopes >= 0)))
    curvatures, directions = np.linalg.eigh(bends * free[:, :, None] * free[:, None, :])
    along = np.einsum("pij,pi->pj", directions, slopes * free)
    # No step is longer than the cube, in any direction.
    lengths = along / np.maximum(np.abs(curvatures) + _STIFFNESS, np.abs(along))
    return np.einsum("pij,pj->pi", directions, lengths) * free

"""Lower bounds on a convex minimum, from tangent planes near a point that is close to optimal.

One tangent leaves a slope of the size of the hint's error, which is far too much at a kink. So
planes are taken on all sides of the hint, and a small linear program finds the combination whose
slopes cancel. Any nonnegative combination is a valid bound once its leftover slope is charged
against the size of the set, so the program's floats need no rounding bound.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction

import numpy as np

from minimax.base.arrays import Floats, Ints
from minimax.base.budget import Budget
from minimax.base.numbers import Distribution
from minimax.convex.sets.balls import ZERO, Function, Infinite, Real, Slope, accumulate, exact
from minimax.convex.sets.planes import Minorant, Plane
from minimax.core.conic import unit_of
from minimax.core.expressions import ConvexProgram
from minimax.core.extent import Extent
from minimax.core.proof import Play
from minimax.numerics.linear.highs import INF, FloatProgram
from minimax.numerics.rounding import rounded

# The program looks at the hint's surroundings at this magnification, since the planes are taken
# about 1e-5 away and its tolerances are absolute.
_ZOOM = 1e5
_STEEPEST = 1e12  # a steeper plane would drown the others in the program, and is left out
_SHARES = 2**60  # the denominator of a share, which keeps all the digits of a float


class Landscape:
    """A program's functions, numbered as in a `Minorant`, and the size of its set."""

    def __init__(self, program: ConvexProgram, extent: Extent, budget: Budget) -> None:
        self.budget = budget
        self.k = len(program.losses)
        self.first_equality = self.k + len(program.inequalities)
        expressions = program.functions
        self.functions = [Function(function) for function in budget.watch(expressions)]
        self.widths = extent.widths
        self.scale = float(extent.widths.max())

        # An affine constraint is its own tangent everywhere, so its row is made only once.
        constraints = range(self.k, len(expressions))
        self.curved = [i for i in constraints if expressions[i].terms]
        self.straight = [i for i in constraints if not expressions[i].terms]
        rows = [(*expressions[i].linear, expressions[i].constant) for i in self.straight]
        self.straight_rows = np.array(rows, dtype=float).reshape(-1, program.dimension + 1)

    def combined(self, minorant: Minorant, weights: Sequence[Fraction]) -> tuple[Real, Slope]:
        """The constant and the slope of a minorant's plane, below the weighted loss on the set."""
        constant: Real = ZERO
        total: Slope = {}
        for index, point, share in self.budget.watch(minorant):
            factor = exact(share)
            if index < self.k:
                factor *= exact(weights[index])
            at = [exact(x) for x in point]
            height, slope = self.functions[index].tangent(at)
            constant += factor * (height - sum(rate * at[i] for i, rate in slope.items()))
            accumulate(total, factor, slope)
        return constant, total


class Tangents:
    """Planes around one hint, for the losses of `outcomes` and for the constraints.

    The objective varies by about `unit` over the set, which lies within `reach` of the hint.
    """

    def __init__(
        self, landscape: Landscape, outcomes: Sequence[int], hint: Floats, unit: float, reach: float
    ) -> None:
        self.landscape = landscape
        self.outcomes = list(outcomes)
        self.hint = hint
        self.unit = unit
        self.reach = reach
        self.lowest = hint  # where the planes were lowest when they were last combined

        self._planes: list[tuple[int, Play]] = []  # a function's number, and a point of tangency
        self._rows: list[list[float]] = []  # each plane's slope, and then its height at the hint
        self._touch([*outcomes, *landscape.curved], hint)
        where = tuple(map(Fraction, hint.tolist()))
        rows = landscape.straight_rows.copy()
        rows[:, -1] += rows[:, :-1] @ hint
        self._planes += [(index, where) for index in landscape.straight]
        self._rows += rows.tolist()
        curved_losses = [z for z in outcomes if landscape.functions[z].terms]
        self._curved = curved_losses + landscape.curved

    def surround(self, distance: float) -> None:
        """Add planes on both sides of the hint in each coordinate, at this share of its width."""
        if self._curved:
            steps = distance * np.diag(self.landscape.widths)
            for point in np.vstack([self.hint + steps, self.hint - steps]):
                self.touch(point)

    def touch(self, point: Floats) -> None:
        """Add the planes at one point."""
        self._touch(self._curved, point)

    def _touch(self, indices: Sequence[int], point: Floats) -> None:
        self.landscape.budget.check()
        where = tuple(map(Fraction, point.tolist()))
        at = [exact(x) for x in where]
        to_hint = (self.hint - point).tolist()
        for index in indices:
            row = [0.0] * len(where)
            try:
                height, slope = self.landscape.functions[index].tangent(at)
                for i, rate in slope.items():
                    row[i] = float(rate)
                row.append(float(height) + sum(row[i] * to_hint[i] for i in slope))
            except (Infinite, OverflowError):
                continue
            self._planes.append((index, where))
            self._rows.append(row)

    def under_linear(self, cost: Floats) -> Minorant | None:
        """The planes of the constraints that bound ``cost · w`` from below."""
        duals = self._duals(cost, np.zeros((0, 0)), np.zeros(0), np.zeros(0))
        if duals is None:
            return None
        return tuple(self._constraint_planes(duals))

    def under_sum(self, weights: Distribution) -> tuple[Distribution, Minorant] | None:
        """A minorant of the weighted loss. Each loss has a level, which lies above its planes."""
        count = len(self.outcomes)
        level_costs = np.array([float(weights[z]) for z in self.outcomes])
        duals = self._duals(np.zeros(len(self.hint)), np.eye(count), level_costs, np.zeros(count))
        if duals is None:
            return None
        return self._minorant(duals, weights)

    def under_maximum(self, offsets: Mapping[int, float]) -> tuple[Distribution, Minorant] | None:
        """The mixture of outcomes that bounds ``max_z (f_z + offsets[z])`` best, and its planes."""
        one_level = np.ones((len(self.outcomes), 1))
        shifts = np.array([offsets[z] for z in self.outcomes])
        duals = self._duals(np.zeros(len(self.hint)), one_level, np.ones(1), shifts)
        if duals is None:
            return None
        k = self.landscape.k
        totals = np.bincount(self._indices(), duals, minlength=k)[:k]
        return self._minorant(duals, rounded(totals, _SHARES))

    def _indices(self) -> Ints:
        return np.array([index for index, _ in self._planes], dtype=np.int64)

    def _duals(
        self, cost: Floats, levels: Floats, level_costs: Floats, offsets: Floats
    ) -> Floats | None:
        """Minimise ``cost · w + level_costs · t``, and return a multiplier for each plane.

        A constraint's planes are at most 0. A loss's planes, raised by its offset, are at most the
        level t that its row of `levels` ``[outcome, level]`` marks.
        """
        landscape, size = self.landscape, len(self.hint)
        indices = self._indices()
        rows = np.array(self._rows).reshape(-1, size + 1)
        slopes = rows[:, :-1] * landscape.scale  # [plane, coordinate]
        owners = (indices[:, None] == np.array(self.outcomes, dtype=int)).astype(float)
        heights = rows[:, -1] + owners @ offsets
        under = owners @ levels  # [plane, level]

        # A loss is measured in `unit`, and a constraint by its own size.
        units = np.full(len(rows), self.unit)
        constraints = indices >= landscape.k
        sizes = np.maximum(np.abs(slopes).max(axis=1), np.abs(heights))
        units[constraints] = [unit_of(size) for size in sizes[constraints].tolist()]
        slopes, heights = slopes / units[:, None], heights / units
        usable = (np.abs(slopes).max(axis=1) < _STEEPEST) & np.isfinite(heights)
        slopes, heights, under = slopes[usable], heights[usable], under[usable]
        if not under.any(axis=0).all():
            return None
        # Each level is counted from its highest plane, so that the program's numbers are small.
        tops = np.where(under > 0, heights[:, None], -np.inf).max(axis=0, initial=-np.inf)
        heights = _ZOOM * (heights - under @ tops)

        # The variables are _ZOOM * (w - hint) / scale, and then the levels.
        program = FloatProgram(landscape.budget, presolve="off", dual_feasibility_tolerance=1e-10)
        costs = np.concatenate([cost * landscape.scale / self.unit, level_costs])
        program.add_columns(costs, np.ones(len(costs), dtype=bool))
        program.limit_columns(size, 2 * _ZOOM * self.reach / landscape.scale)
        is_equality = indices[usable] >= landscape.first_equality
        program.add_rows(np.hstack([-slopes, under]), heights, np.where(is_equality, heights, INF))
        solution = program.solve()
        if solution is None:
            return None

        variables, row_duals = solution
        self.lowest = self.hint + variables[:size] * landscape.scale / _ZOOM
        duals = np.zeros(len(rows))
        duals[usable] = np.where(is_equality, row_duals, row_duals.clip(0))
        return duals * self.unit / units

    def _constraint_planes(self, duals: Floats) -> list[Plane]:
        pairs = zip(self._planes, duals.tolist())
        k = self.landscape.k
        return [(i, point, Fraction(dual)) for (i, point), dual in pairs if i >= k and dual]

    def _minorant(
        self, duals: Floats, weights: Distribution
    ) -> tuple[Distribution, Minorant] | None:
        """The planes with their multipliers, where those of each loss are made to sum to 1."""
        planes = self._constraint_planes(duals)
        indices = self._indices()
        for z, weight in enumerate(weights):
            if not weight:
                continue
            own = np.flatnonzero(indices == z)
            if not len(own):
                return None
            used = own[duals[own] > 0]
            if len(used) > 1:
                shares = rounded(duals[used], _SHARES)
            else:  # one plane takes it all, even if the weight is too small for floats to see
                used, shares = own[[duals[own].argmax()]], (Fraction(1),)
            for i, share in zip(used.tolist(), shares):
                if share:
                    _, point = self._planes[i]
                    planes.append((z, point, share))
        return weights, tuple(planes)

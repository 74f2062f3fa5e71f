"""Proved bounds on single minima: of a weighted sum of the losses, and of the largest of them.

The conic solver gives a hint. The hint, repaired to lie in the set, bounds the minimum from above,
and the tangent planes around it bound the minimum from below.
"""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from minimax.base.arrays import Floats
from minimax.base.errors import LimitError
from minimax.base.numbers import Distribution
from minimax.convex.sets.balls import Real, Slope, above, below, exact
from minimax.convex.sets.domain import Domain
from minimax.convex.sets.planes import Minorant
from minimax.convex.sets.tangents import Tangents
from minimax.core.conic import BADLY_SCALED, BOLD, Answer, Block, Solver, floats, unit_of
from minimax.core.proof import Play

Hint = Callable[[float], Floats]  # from the conic solver's step to a point that is about the best
Below = tuple[
    Fraction, Distribution, Minorant
]  # a lower bound, with the mixture and minorant behind it

_STEPS = (BOLD, 0.8)
# Planes are taken at these shares of the set's width from a hint. The first is about the hint's
# error, which is the square root of the solver's tolerance. The others catch better and worse ones.
_DISTANCES = (1e-5, 1e-7, 1e-3)
_CUTTING_ROUNDS = 30  # of Kelley's method, when the hints have failed
_REMEMBERED = 2**16  # hints, since searches return to the same distributions
_IRRELEVANT = 1e8  # a loss that is this many units below another is never the largest
_ATTEMPT_WORK = 1e-4  # seconds for each coordinate and function in one try: see `Budget.spend`
_LOSS_WORK = 4e-5  # for one loss in floats, at any number of points


@dataclass(frozen=True)
class Minimum:
    lower: Fraction
    upper: Fraction
    point: Play  # attains `upper`
    weights: Distribution  # the mixture of outcomes that `minorant` bounds
    minorant: Minorant


class Minima:
    """The general path. A family with closed forms overrides `hints` and `weighted`."""

    def __init__(self, domain: Domain) -> None:
        self.domain = domain
        self.program = domain.program
        self.k = domain.k
        # These caches belong to the instance, so that they go when it does.
        self.block = functools.cache(self._block)
        self._sum_solver = functools.cache(self._solver_on)
        self._hint = functools.lru_cache(_REMEMBERED)(self._solve_sum)

    def hints(self, weights: Floats) -> Floats:
        """For each row of weights, a point that is about the best, in floats."""
        return np.array([self._hint(tuple(row), BOLD) for row in weights.tolist()])

    def float_losses(self, points: Floats) -> Floats:
        """``[point, outcome]``."""
        self.domain.budget.spend(_LOSS_WORK * self.k)
        return np.column_stack([floats(loss, points) for loss in self.program.losses])

    @functools.cached_property
    def span(self) -> float:
        """About how widely the losses range, with or without their constants, whichever is less.

        It is measured from the set's centre down, since they may be infinite on its boundary.
        """
        highs = self.float_losses(np.array([self.domain.centre], dtype=float))[0]
        lows = self.float_losses(self.hints(np.eye(self.k))).min(axis=0)
        first = self.domain.constants[0]
        constants = np.array([constant - first for constant in self.domain.constants], dtype=float)
        span = min(highs.max() - lows.min(), (highs + constants).max() - (lows + constants).min())
        if not math.isfinite(span):
            raise LimitError(BADLY_SCALED)
        return max(0.0, float(span))

    def minorant_value(self, weights: Distribution, minorant: Minorant) -> Fraction:
        """A lower bound on the weighted loss."""
        return self.plane_value(*self.domain.landscape.combined(minorant, weights))

    def plane_value(self, constant: Real, slope: Slope) -> Fraction:
        """A plane at the worst corner of the box that holds the set."""
        return below(constant - exact(self.domain.radius) * sum(map(abs, slope.values())))

    def risk(self, weights: Distribution, point: Play) -> Fraction:
        """An upper bound on a point's weighted loss."""
        support = _support(weights)
        losses = self.domain.losses(point, support)
        return above(sum(exact(weights[z]) * loss for z, loss in zip(support, losses)))

    def weighted(self, weights: Distribution, width: Fraction) -> Minimum:
        """``min_w sum_z weights[z] f_z(w)``, to within `width` if floats allow."""

        def from_below(tangents: Tangents) -> Below | None:
            found = tangents.under_sum(weights)
            if found is None:
                return None
            return self.minorant_value(*found), *found

        hint = functools.partial(self._hint, tuple(map(float, weights)))
        from_above = functools.partial(self.risk, weights)
        return self._bracket(hint, _support(weights), from_above, from_below, width)

    def largest(self, offsets: Sequence[Fraction], width: Fraction) -> Minimum:
        """``min_w max_z (f_z(w) + offsets[z])``, to within `width` if floats allow."""
        outcomes = tuple(range(self.k))
        top = max(offsets)
        shifts = [float(offset - top) for offset in offsets]

        def hint(step: float) -> Floats:
            block, solver = self.block(outcomes), self._maximum_solver
            levels = (block.offsets + shifts) / self._unit(outcomes)
            bounds = np.append(block.bounds, np.minimum(levels.max() - levels, _IRRELEVANT))
            return self._point(solver.solve(np.append(np.zeros(block.size), 1), bounds, step))

        def from_above(point: Play) -> Fraction:
            losses = self.domain.losses(point)
            return max(above(loss) + offset for loss, offset in zip(losses, offsets))

        def from_below(tangents: Tangents) -> Below | None:
            found = tangents.under_maximum(dict(enumerate(shifts)))
            if found is None:
                return None
            weights, minorant = found
            mean_offset = sum(weight * offset for weight, offset in zip(weights, offsets))
            return self.minorant_value(weights, minorant) + mean_offset, weights, minorant

        return self._bracket(hint, outcomes, from_above, from_below, width)

    def _bracket(
        self,
        hint: Hint,
        outcomes: tuple[int, ...],
        from_above: Callable[[Play], Fraction],
        from_below: Callable[[Tangents], Below | None],
        width: Fraction,
    ) -> Minimum:
        """Try harder and harder, until the best bounds on both sides are within `width`."""
        uppers: list[tuple[Fraction, Play]] = []
        lowers: list[Below] = []
        for tangents, candidate in self._attempts(hint, outcomes):
            self.domain.budget.spend(_ATTEMPT_WORK * len(candidate) * (len(outcomes) + 2))
            point = self.domain.repaired(self.domain.rounded(candidate), outcomes)
            uppers.append((from_above(point), point))
            found = from_below(tangents)
            if found is not None:
                lowers.append(found)
            if lowers and min(uppers)[0] - max(lowers)[0] <= width:
                break
        if not lowers:
            raise LimitError(BADLY_SCALED)
        upper, point = min(uppers)
        lower, weights, minorant = max(lowers)
        return Minimum(lower, upper, point, weights, minorant)

    def _attempts(self, hint: Hint, outcomes: tuple[int, ...]) -> Iterator[tuple[Tangents, Floats]]:
        """More and more planes, each time with a candidate for the best point."""
        domain = self.domain
        unit, reach = self._unit(outcomes), float(domain.radius)
        for step in _STEPS:
            point = hint(step)
            inside = np.array(domain.repaired(domain.rounded(point), outcomes), dtype=float)
            tangents = Tangents(domain.landscape, outcomes, inside, unit, reach)
            for distance in _DISTANCES:
                tangents.surround(distance)
                yield tangents, point
                point = tangents.lowest
        for _ in range(_CUTTING_ROUNDS):
            tangents.touch(tangents.lowest)
            yield tangents, tangents.lowest

    def _block(self, outcomes: tuple[int, ...]) -> Block:
        return self.domain.block([self.program.losses[z] for z in outcomes])

    def _unit(self, outcomes: tuple[int, ...]) -> float:
        """About how much these losses vary over the set."""
        return unit_of(np.abs(self.block(outcomes).heights).max())

    def _solver_on(self, outcomes: tuple[int, ...]) -> Solver:
        return Solver.of(self.block(outcomes), self.domain.budget)

    @functools.cached_property
    def _maximum_solver(self) -> Solver:
        outcomes = tuple(range(self.k))
        block = self.block(outcomes)
        cuts = block.heights / self._unit(outcomes)
        return Solver.of_maximum(block, 1, cuts, np.zeros(self.k), self.domain.budget)

    def _solve_sum(self, weights: tuple[float, ...], step: float) -> Floats:
        """Minimise a weighted sum of the losses in floats.

        Outcomes of weight 0 are left out, since their losses may be infinite at the minimum.
        """
        support = _support(weights)
        cost = np.array([weights[z] for z in support]) @ self.block(support).heights
        largest = np.abs(cost).max()
        cost /= max(largest, unit_of(largest))
        return self._point(self._sum_solver(support).solve(cost, step=step))

    def _point(self, answer: Answer) -> Floats:
        point = self.domain.extent.frame.points(answer.variables)
        if np.isfinite(point).all():
            return point
        return np.array(self.domain.centre, dtype=float)


def _support(weights: Sequence[Fraction | float]) -> tuple[int, ...]:
    return tuple(z for z, weight in enumerate(weights) if weight)

"""The program for thin matrices V, by an augmented Lagrangian.

The learner is ``v² / sum(v²)`` and Q is ``V V'``, so no constraint is left but the rows. Each round
minimises a smooth version of the largest coefficient c,

    max over distributions y of   y · c - sum (y - y0)² / (2 stiffness),

and the best y then becomes y0. The stiffness grows from round to round.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

import numpy as np

from minimax.base.arrays import Floats
from minimax.base.budget import Budget
from minimax.numerics.sum_of_squares.descent import descend
from minimax.numerics.sum_of_squares.layout import Layout
from minimax.numerics.sum_of_squares.program import Iterate, Program

# These numbers steer the search, and were tuned on random tables. None bears on a bound's truth.
_RANK = 4  # the columns of V; more cost time and gain little
_FIRST_SIZE = 0.1  # of the random V at the start
_ROUNDS = 150
_STEPS, _MEMORY = 50, 6  # of the descent in one round
_FIRST_STIFFNESS, _GROWTH, _MOST_STIFFNESS = 15, 1.25, 10_000  # of an average row
_ADAPTED = 0.6  # the share of the stiffness that goes to the rows whose multipliers are large...
_FORGETTING = 0.3  # ...in a running mean that gives this weight to the last round
_LEAST_CHANCE = 0.02  # added to a chance when guessing its curvature, since it may grow
_MOMENTS_WEIGHT = 10  # the part that the multipliers themselves play in that guess
_WINDOW = 8  # the fall over so many rounds is about the fall that is still to come
_LEVEL_STEPS = 50  # Newton's method finds the level in about three


def floats_held(layouts: Sequence[Layout], variables: int) -> int:
    """About how many floats a round holds at once."""
    vectors = sum(len(layout.place) * layout.k for layout in layouts)
    copies = 2 * _MEMORY + 10  # of a point: the descent's history, and its working space
    return 4 * vectors * layouts[0].k + copies * (vectors * _RANK + variables)


def iterates(program: Program, budget: Budget) -> Iterator[Iterate]:
    """One for each round."""
    lagrangian = _Lagrangian(program)
    point = lagrangian.start()
    stiffness = float(_FIRST_STIFFNESS)
    lowest = [math.inf] * _WINDOW  # the best value after each round
    for _ in budget.watch(range(_ROUNDS)):
        lagrangian.stiffen(stiffness)
        point = descend(lagrangian, point, lagrangian.curvature(point), _STEPS, _MEMORY, budget)
        roots, factors = lagrangian.parts(point)
        learner = program.normalised(roots**2)
        coefficients = program.coefficients(learner, factors)
        multipliers = lagrangian.multipliers(coefficients)
        lagrangian.centre = multipliers

        value = float(coefficients.max())
        lowest.append(min(value, lowest[-1]))
        unevenness = value - float(multipliers @ coefficients)
        slack = max(unevenness, lowest[-1 - _WINDOW] - lowest[-1])
        yield Iterate(value, slack, learner, factors, multipliers)
        stiffness = min(_GROWTH * stiffness, _MOST_STIFFNESS)


class _Lagrangian:
    """The smooth function of a point, which holds v and then V. `centre` is y0."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self._even = program.sizes / program.sizes.sum()  # the same weight on every histogram
        self.centre = self._even
        self._mean = self._even
        self._stiffness = self._even
        self._level = -math.inf
        self._squared = program.matrix.power(2).T.tocsr()  # [variable, shared row]

    def start(self) -> Floats:
        program = self.program
        noise = np.random.default_rng(0).normal(size=(len(program.place), program.k, _RANK))
        factors = _FIRST_SIZE * np.sqrt(program.block_ways)[:, None, None] * noise
        roots = np.sqrt(program.normalised(np.ones(len(program.group))))
        return np.concatenate([roots, factors.ravel()])

    def parts(self, point: Floats) -> tuple[Floats, Floats]:
        size = len(self.program.group)
        return point[:size], point[size:].reshape(-1, self.program.k, _RANK)

    def stiffen(self, stiffness: float) -> None:
        """Set each row's stiffness for the next round."""
        self._mean = (1 - _FORGETTING) * self._mean + _FORGETTING * self.centre
        shares = (1 - _ADAPTED) * self._even + _ADAPTED * self._mean
        self._stiffness = stiffness * len(self.program.rows) * shares

    def multipliers(self, coefficients: Floats) -> Floats:
        """The best y, which is ``max(0, y0 + stiffness (c - level))`` with a sum of 1."""
        reach = coefficients + self.centre / self._stiffness
        level = min(self._level, reach.max())  # the last level is a good first guess
        last_count = 0
        for _ in range(_LEVEL_STEPS):
            active = reach >= level
            count = int(np.count_nonzero(active))
            if count in (last_count, 0):
                break
            weights = self._stiffness * active
            level = (weights @ reach - 1) / weights.sum()
            last_count = count
        self._level = level
        return self._stiffness * np.maximum(reach - level, 0)

    def __call__(self, point: Floats) -> tuple[float, Floats]:
        """The value and the gradient."""
        program = self.program
        roots, factors = self.parts(point)
        norms = (program.totals @ roots**2)[program.group]
        learner = roots**2 / norms
        coefficients = program.coefficients(learner, factors)
        multipliers = self.multipliers(coefficients)
        change = multipliers - self.centre
        value = multipliers @ coefficients - change @ (change / self._stiffness) / 2

        costs = program.costs(multipliers)
        means = program.totals.T @ np.bincount(program.group, costs * learner)
        by_roots = 2 * roots * (costs - means) / norms
        by_factors = program.moments(2 * multipliers) @ factors
        return float(value), np.concatenate([by_roots, by_factors.ravel()])

    def curvature(self, point: Floats) -> Floats:
        """A rough diagonal of the Hessian: each row's stiffness times its slope squared."""
        program = self.program
        roots, factors = self.parts(point)
        firmness = self._stiffness * (1 + (self.centre > 0))  # a slack row may soon be tight
        norms = (program.totals @ roots**2)[program.group]
        shared = np.bincount(program.source, firmness, program.matrix.shape[0])
        by_roots = 4 * (self._squared @ shared) * (roots**2 / norms + _LEAST_CHANCE) / norms
        by_roots += self._even.min()  # positive even for a variable that changes no row

        diagonal = np.einsum("bii->bi", program.moments(self.centre + self._even))
        by_factors = 4 * program.moments(firmness / program.ways) @ factors**2
        by_factors += _MOMENTS_WEIGHT * diagonal[:, :, None]
        return np.concatenate([by_roots, by_factors.ravel()])

"""A local search for a learner's worst distributions, when P ranges over the whole simplex.

It does the job of `numerics.bernstein.simplex.ascent` several times as fast. The learner's expected
loss is one polynomial, from which each comparator only subtracts a linear function, so all the
comparators share every evaluation. It proves nothing, and its numbers suit losses of size 1.
"""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from minimax.base.arrays import Floats, Ints
from minimax.base.budget import Budget
from minimax.numerics import histograms as hist
from minimax.numerics.bernstein.simplex.ascent import Atom, newton_steps, on_grid, scattered
from minimax.numerics.double_oracle import Weighted
from minimax.numerics.expectations import chances_held, expectation

_SAMPLES_PER_VERTEX = 200
# A peak that is found late costs more than a wide search, and peaks multiply with the outcomes.
_STARTS_PER_COMPARATOR, _FEW_OUTCOMES, _WIDER = 6, 6, 3
_MOST_FRESH = 100  # new starts in one search, however many comparators there are
_ROOM = 2**22  # floats in the tables for one batch of points: 32 MB
_SAME_PEAK = 4  # decimals to which two points must agree to be one peak

_STEPS = 25  # Newton's method needs few, except along a ridge, where any point will do
_LENGTHS = np.array([1, 0.3, 0.05, 0.004])  # the shares of a step that are tried
_NOISE = 1e-13  # a gain this small is rounding
_HOPELESS = 1e-3  # a climb ends once a step gains this share of what it lacks to the highest point

# The work, in seconds, fitted to random tables: see `Budget.spend`.
_STEP_WORK, _POINT_WORK, _CHANCE_WORK, _PRODUCT_WORK = 4e-4, 3e-6, 8e-9, 2e-10


class Peaks:
    """The search in one game, whose comparators lose ``base[piece, outcome]``."""

    def __init__(self, base: Floats, degree: int, budget: Budget) -> None:
        self.base, self.degree, self.budget = base, degree, budget
        self.k = k = base.shape[1]
        budget.require(hist.count(k, degree - 2) * k * k, "second differences", 24)
        once = hist.up(k, degree - 2, budget=budget)
        i, j = np.triu_indices(k)
        self._twice = hist.up(k, degree - 1, budget=budget)[once[:, i], j]  # h + e_i + e_j
        self._pair = np.empty((k, k), dtype=np.int64)  # the column of `_twice` for i and j
        self._pair[i, j] = self._pair[j, i] = np.arange(len(i))
        self._random = np.random.default_rng(0)
        self._samples = scattered(k, _SAMPLES_PER_VERTEX * k, self._random)

    def of(self, expected_loss: Floats, starts: list[Atom]) -> Weighted[Atom]:
        """Distinct local maxima of the excess risk, best first, from the loss's coefficients."""
        loss_at = self._function(expected_loss[:, None], self.degree)
        bends_at = self._function(expected_loss[self._twice], self.degree - 2)
        pieces, points = self._promising(loss_at)
        pieces = np.array([atom.piece for atom in starts] + pieces.tolist())
        points = np.vstack([*(atom.point for atom in starts), points])

        risks = np.empty(len(points))
        active = np.arange(len(points))
        for _ in range(_STEPS):
            self.budget.spend(_STEP_WORK + _POINT_WORK * self.k * len(active))
            base = self.base[pieces[active]]
            points[active], risks[active], gains = self._step(
                loss_at, bends_at, points[active], base
            )
            active = active[gains > _NOISE + _HOPELESS * (risks.max() - risks[active])]
            if not len(active):
                break

        found: dict[tuple[int, bytes], tuple[float, Atom]] = {}
        points = on_grid(points)
        coarse = points.round(_SAME_PEAK)
        for s in np.argsort(-risks, kind="stable").tolist():
            peak = Atom(int(pieces[s]), tuple(points[s].tolist()))
            found.setdefault((peak.piece, coarse[s].tobytes()), (float(risks[s]), peak))
        return list(found.values())

    def _function(self, values: Floats, degree: int) -> Callable[[Floats], Floats]:
        """The `expectation` of the values, taking points in batches and counting its work."""
        at = expectation(values, self.k, degree)
        held = chances_held(self.k, degree)
        size = max(1, _ROOM // (held + values.shape[1]))

        def in_batches(points: Floats) -> Floats:
            self.budget.spend(len(points) * (_CHANCE_WORK * held + _PRODUCT_WORK * values.size))
            starts = self.budget.watch(range(0, len(points), size))
            return np.vstack([at(points[start : start + size]) for start in starts])

        return in_batches

    def _promising(self, loss_at: Callable[[Floats], Floats]) -> tuple[Ints, Floats]:
        """For each comparator, the worst point in each of a few random lots of the samples.

        The worst points of all would crowd around one peak, and be the same every time.
        """
        starts = _STARTS_PER_COMPARATOR * (_WIDER if self.k > _FEW_OUTCOMES else 1)
        size = len(self._samples) // starts
        shuffled = self._random.permutation(self._samples)[: size * starts]
        risks = (loss_at(shuffled) - shuffled @ self.base.T).reshape(-1, size, len(self.base))
        highest = np.argsort(-risks.max(axis=1), axis=None, kind="stable")[:_MOST_FRESH]
        lots, pieces = np.divmod(highest, len(self.base))
        return pieces, shuffled[lots * size + risks.argmax(axis=1)[lots, pieces]]

    def _step(
        self,
        loss_at: Callable[[Floats], Floats],
        bends_at: Callable[[Floats], Floats],
        points: Floats,
        base: Floats,
    ) -> tuple[Floats, Floats, Floats]:
        """The best point along each Newton step, the excess risk there, and what it gains."""
        bends = bends_at(points)[:, self._pair]
        # By Euler's identity, each order of derivative gives the one below.
        gradients = np.einsum("sij,sj->si", bends, points)
        losses = np.einsum("si,si->s", gradients, points)
        least = np.einsum("si,si->s", base, points)
        slopes = gradients - losses[:, None] - (base - least[:, None]) / self.degree
        steps = newton_steps(points, slopes, bends, self.degree)

        trials = np.maximum(points[:, None] + _LENGTHS[:, None] * steps[:, None], 0)
        trials /= trials.sum(axis=2, keepdims=True)  # [start, length, vertex]
        reached = loss_at(trials.reshape(-1, self.k)).reshape(len(points), -1)
        reached -= np.einsum("sli,si->sl", trials, base)
        gains = np.maximum(reached.max(axis=1) - (losses - least), 0)
        best = trials[np.arange(len(points)), reached.argmax(axis=1)]
        return np.where(gains[:, None] > 0, best, points), losses - least + gains, gains

"""A good prior, from the multipliers of the program for the squares, and its exact Bayes risk.

A mixture that is fitted to the multipliers gives the first atoms. These then climb the Bayes risk.
That has a kink wherever two actions tie, so a round climbs a smooth version of it, in which the
learner pays for leaving its play of the round before:

    sum over h of   min over q[h] of   q[h] · scores[h] + temperature mass[h] KL(q[h], old q[h]).

The old play tends to a minimax learner, so the smoothing leaves no error in the end.
"""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from minimax.base.arrays import Floats, Ints
from minimax.base.budget import Budget
from minimax.core.proof import Prior
from minimax.numerics.double_oracle import ProvedBound
from minimax.numerics.rounding import rounded
from minimax.numerics.sum_of_squares.descent import descend
from minimax.numerics.sum_of_squares.mixtures import TINY, mixture
from minimax.numerics.sum_of_squares.program import Iterate, Program
from minimax.statistical.iid.risk import Risk
from minimax.statistical.iid.squares import bits_for
from minimax.statistical.iid.variables import Cut, Space

# These numbers steer the search, for losses of size 1. None bears on whether a bound is true.
_UNUSED = 1e-7  # a piece whose multipliers sum to less gets no atom
_STEPS, _MEMORY = 100, 20  # of the descent in one round
_FIRST_TEMPERATURE, _COOLING, _LAST_TEMPERATURE = 1e-2, 0.6, 1e-4
_LEAST_MASS = 0.05  # of a sample, as a share of the mean, so that rare samples are smoothed too
_REVIVAL = 0.1  # the share of the gap that is added to each old chance, so that it can grow again
_ROUNDS = 100
_PROGRESS = 0.9  # progress is a gap that has fallen to this share of what it was
_PATIENCE, _FINE_PATIENCE = 3, 10  # rounds without progress that end the search, the second...
_FINE = 1e-6  # ...below this gap, where the squares are probably tight and progress is uneven
_AIM = 0.9  # the share of the width that is sought, which leaves room for rounding
_SAME_ATOM = 0.03  # atoms this near, in square roots of the width, are merged
_CHANCE_WORK = 3e-8  # seconds for each atom and sample in an evaluation: see `Budget.spend`
_LEAST_EXPONENT = -200  # products near underflow are slow


def best_prior(
    space: Space,
    risk: Risk,
    program: Program,
    iterate: Iterate,
    upper: float,
    width: float,
    budget: Budget,
) -> ProvedBound[Prior]:
    """A prior within `width` of `upper`, or as near as is worth coming at this iterate."""
    ascent = _Ascent(space, risk, *_first_atoms(program, iterate, budget), iterate.learner)
    best, gap = ascent.roots, upper - ascent.bayes()
    mark, idle = gap, 0  # the gap at the last progress, and the rounds since
    temperature = _FIRST_TEMPERATURE
    for _ in range(_ROUNDS):
        patience = _FINE_PATIENCE if gap < _FINE else _PATIENCE
        if gap <= _AIM * width or idle >= patience:
            break
        if idle and gap < iterate.slack:  # the upper bound is now the one to improve
            break
        ascent.climb(temperature, _REVIVAL * gap, budget)
        temperature = max(_COOLING * temperature, _LAST_TEMPERATURE)
        if (reached := upper - ascent.bayes()) < gap:
            best, gap = ascent.roots, reached
        idle += 1
        if gap < _PROGRESS * mark:
            mark, idle = gap, 0
    return _scored(space, risk.float_distributions(ascent.pieces, best**2), width, budget)


def _first_atoms(program: Program, iterate: Iterate, budget: Budget) -> tuple[Ints, Floats]:
    """Each atom's piece, and its weight times its point as ``[atom, vertex]``."""
    pieces, masses = [], []
    for piece, (layout, rows) in enumerate(zip(program.layouts, program.rows)):
        chances = (iterate.multipliers[rows] / layout.sizes)[layout.row_of]
        if chances.sum() > _UNUSED:
            masses.append(mixture(chances, layout.k, layout.degree, budget))
            pieces += [piece] * len(masses[-1])
    return np.array(pieces), np.vstack(masses)


def _scored(space: Space, masses: Floats, width: float, budget: Budget) -> ProvedBound[Prior]:
    """A prior in short fractions near ``masses[atom, outcome]``, with its exact Bayes risk."""
    scale = 2 ** bits_for(width)
    masses = masses[masses.sum(axis=1) * scale > masses.sum()]
    if space.table.fits is None:  # otherwise the mean of two atoms might not be allowed
        # Merging two atoms changes the Bayes risk by about the square of their distance.
        points = masses / masses.sum(axis=1, keepdims=True)
        coarse = np.rint(points / (_SAME_ATOM * math.sqrt(width)))
        _, same = np.unique(coarse, axis=0, return_inverse=True)
        merged = np.zeros((same.max() + 1, masses.shape[1]))
        np.add.at(merged, same.ravel(), masses)
        masses = merged
    weights = rounded(masses.sum(axis=1).tolist(), scale)
    points_in_fractions = [rounded(row, scale) for row in budget.watch(masses.tolist())]
    cuts = [Cut.of_excess_risk(space.table, point) for point in budget.watch(points_in_fractions)]
    return space.lower_bound(weights, cuts, budget)


class _Scores(NamedTuple):
    weights: Floats  # [atom]
    points: Floats  # [atom, vertex]
    chances: Floats  # [atom, histogram]
    costs: Floats  # [atom, action]
    bases: Floats  # [atom]: the comparator's risk
    scores: Floats  # [variable]: what it adds to the learner's expected cost


class _Ascent:
    """The prior is ``roots[atom, vertex]``, whose squares are a weight times a point."""

    def __init__(
        self, space: Space, risk: Risk, pieces: Ints, masses: Floats, learner: Floats
    ) -> None:
        self.space, self.risk, self.pieces = space, risk, pieces
        self.roots = np.sqrt(masses / masses.sum())
        self._learner = learner
        self._faces = risk.faces[pieces]
        self._base = risk.float_base[pieces]
        self._counts = space.counts.astype(float)

    def _scores(self, roots: Floats) -> _Scores:
        masses = roots**2 + TINY
        totals = masses.sum(axis=1)
        weights, points = totals / totals.sum(), masses / totals[:, None]
        full = self.risk.float_distributions(self.pieces, points)
        chances = self.space.samples.chances(full)
        costs = full @ self.risk.float_loss.T
        scores = self.space.collect(chances.T @ (weights[:, None] * costs))
        return _Scores(weights, points, chances, costs, (points * self._base).sum(axis=1), scores)

    def bayes(self) -> float:
        """The Bayes risk in floats."""
        at = self._scores(self.roots)
        return self.space.least(at.scores) - float(at.weights @ at.bases)

    def climb(self, temperature: float, revival: float, budget: Budget) -> None:
        """One round."""
        space = self.space
        at = self._scores(self.roots)
        seen = np.broadcast_to((at.weights @ at.chances)[:, None], space.variable.shape)
        mass = np.empty(space.totals.shape[0])  # [group]: the chance of its samples
        mass[space.group] = space.collect(seen) / space.repeats
        heat = temperature * (mass + _LEAST_MASS * mass.mean())
        logs = np.log(self._learner * space.repeats + revival)

        def response(scores: Floats) -> tuple[float, Floats]:
            """The least smoothed cost, and the learner that has it."""
            prices = scores / space.repeats / heat[space.group] - logs
            least = space.minima(prices)
            odds = np.exp(np.maximum(least[space.group] - prices, _LEAST_EXPONENT))
            sums = np.bincount(space.group, odds)
            return heat @ (least - np.log(sums)), odds / sums[space.group] / space.repeats

        def negated(flat: Floats) -> tuple[float, Floats]:
            roots = flat.reshape(self.roots.shape)
            at = self._scores(roots)
            budget.spend(_CHANCE_WORK * at.chances.size)
            cost, learner = response(at.scores)
            gradient = 2 * roots * self._slopes(at, learner) / (flat @ flat)
            return float(at.weights @ at.bases - cost), -gradient.ravel()

        curvature = np.full(self.roots.size, 1 / temperature)
        found = descend(negated, self.roots.ravel(), curvature, _STEPS, _MEMORY, budget)
        self.roots = found.reshape(self.roots.shape) / np.linalg.norm(found)
        _, self._learner = response(self._scores(self.roots).scores)

    def _slopes(self, at: _Scores, learner: Floats) -> Floats:
        """``[atom, vertex]``: how a learner's mean excess risk changes with each mass."""
        plays = learner[self.space.variable]
        terms = at.chances * (at.costs @ plays.T)  # [atom, histogram]
        risks = terms.sum(axis=1)
        through_sample = np.take_along_axis(terms @ self._counts, self._faces, axis=1) / at.points
        mean_losses = at.chances @ plays @ self.risk.float_loss
        through_loss = np.take_along_axis(mean_losses, self._faces, axis=1) - self._base
        # The last two terms keep the sum of each point, and of the weights, at 1.
        own = through_sample + through_loss - self.space.n * risks[:, None]
        return own - at.weights @ (risks - at.bases)

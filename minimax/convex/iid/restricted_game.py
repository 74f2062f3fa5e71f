"""A convex game with i.i.d. data, as the double oracle plays it.

Against finitely many distributions P, the master is one conic program with a point w_h for each
histogram: minimise t, subject to ``sum_h P(h) L_P(w_h) - min_w L_P(w) <= t`` for each P.
"""

from __future__ import annotations

import math
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from scipy import sparse

from minimax.base.arrays import Floats
from minimax.base.numbers import Distribution, Histogram
from minimax.convex.iid.excess_risk import ExcessRisk
from minimax.convex.iid.proof import UpperBound
from minimax.convex.sets.balls import above
from minimax.convex.sets.planes import Minorant
from minimax.core.conic import BOLD, Solver
from minimax.core.proof import Play, Prior
from minimax.numerics.bernstein.simplex.ascent import Atom
from minimax.numerics.bernstein.simplex.game import SimplexGame, points_met
from minimax.numerics.double_oracle import ProvedBound, Weighted
from minimax.numerics.integers import over_common
from minimax.numerics.linear.pool import Pool
from minimax.numerics.rounding import rounded

_PATIENCE = 3  # solves for which a cut may carry no weight before it is dropped
_USED = 1e-6  # an interior-point solver gives every cut some weight; this much counts as use
_NEGLIGIBLE = 1e-16  # a chance below a float's last bit only makes the master denser
_STEPS = (BOLD, 0.8, 0.5)  # the conic solver's steps, tried in turn until it is accurate
_PRIOR_GRID = 2**52  # the denominator of a prior's weights
_VALUE_GRID = 2**100  # each histogram's part of a Bayes value is rounded down to this


class Learner(NamedTuple):
    """What proves the upper bound."""

    points: dict[Histogram, Play]
    bound: UpperBound


class Adversary(NamedTuple):
    """What proves the lower bound."""

    prior: Prior
    comparators: tuple[Play, ...]
    minorants: dict[Histogram, Minorant]


class Points(SimplexGame[Floats, Adversary, Learner]):
    """A learner in floats is ``[histogram, coordinate]``. Values are in multiples of `unit`.

    If the distributions are `listed`, each is a piece with one vertex. Otherwise the one piece is
    the whole simplex.
    """

    def __init__(
        self, risk: ExcessRisk, listed: tuple[Distribution, ...] | None, unit: Fraction
    ) -> None:
        self.risk = risk
        self.minima = risk.minima
        self.listed = listed
        self.unit = unit
        self._unit = float(unit)  # exact, since it is a power of 2
        if listed:
            super().__init__(len(listed), 1, 1, risk.budget)
        elif risk.variances is None:
            super().__init__(1, risk.k, risk.degree, risk.budget, self._gradient)
        else:
            super().__init__(1, risk.k, risk.degree, risk.budget)
        self._block = self.minima.block(tuple(range(risk.k)))
        self._pool: Pool[Atom] = Pool(_PATIENCE)

    def first_points(self) -> list[Atom]:
        if self.listed:
            return [Atom(piece, (1.0,)) for piece in range(self.pieces)]
        return super().first_points()

    def add(self, atoms: list[Atom]) -> None:
        self._pool.add(self._pool.fresh(atoms))

    def master(self, gap: float) -> tuple[Floats, Weighted[Atom], float] | None:
        weights, least = self._weights(self._pool.keys)
        weights[weights < _NEGLIGIBLE] = 0
        learner, duals = self._solve(weights, least, gap)
        if not np.isfinite(learner).all() or not 0 < duals.sum() < math.inf:
            return None

        # Dropping the weights that are only the solver's noise costs far less than the gap.
        duals[duals <= duals.sum() * min(_USED / 10, gap / 100)] = 0
        duals /= duals.sum()
        prior = self._pool.weighted(duals)
        self._pool.retire(duals > _USED, drop=not self.listed)

        # The prior's Bayes value, from the best response after each histogram.
        joint = np.tensordot(duals, weights, 1)  # [histogram, outcome]
        joint = joint[joint.any(axis=1)]
        responses = self.minima.hints(joint / joint.sum(axis=1, keepdims=True))
        loss = (joint * self.minima.float_losses(responses)).sum()
        return learner, prior, float(loss / self._unit - duals @ least)

    def _solve(self, weights: Floats, least: Floats, gap: float) -> tuple[Floats, Floats]:
        """The master's learner, and the dual of each cut."""
        block, counts = self._block, self.risk.counts
        heights, offsets = block.heights / self._unit, block.offsets / self._unit
        cuts = sparse.csr_array((weights @ heights).reshape(len(weights), -1))
        bounds = least - (weights @ offsets).sum(axis=1)
        solver = Solver.of_maximum(block, len(counts), cuts, bounds, self.budget)

        # A histogram that no cut weighs would get an arbitrary point. So a little of the loss under
        # the uniform prior is added to the cost, too little to matter beside the gap.
        posteriors = (counts + 1) / (counts + 1).sum(axis=1, keepdims=True)
        nudge = min(0.1, gap / 10) * (posteriors @ heights) / len(counts)
        for step in _STEPS:
            answer = solver.solve(np.append(nudge, 1), step=step)
            if answer.error < gap / 100:
                break
        learner = block.frame.points(answer.variables[:-1].reshape(len(counts), -1))
        return learner, np.array(answer.raw.z[-len(weights) :])

    def coefficients(self, learner: Floats) -> Floats:
        losses = self.minima.float_losses(learner)
        if not self.listed:
            return self.risk.coefficients(losses) / self._unit
        weights, least = self._weights(self.first_points())
        return (np.tensordot(weights, losses, 2) / self._unit - least)[None]

    def worst_points(self, learner: Floats, starts: list[Atom]) -> Weighted[Atom]:
        if not self.climber.term:
            return self.climber.peaks(self.coefficients(learner), starts)
        # Each step of a climb now costs conic solves, so there are few starts and no near twins.
        spread_out = {np.round(atom.point, 3).tobytes(): atom for atom in reversed(starts)}
        return self.climber.peaks(self.coefficients(learner), list(spread_out.values()), fresh=8)

    def lower(self, prior: Weighted[Atom]) -> ProvedBound[Adversary]:
        risk = self.risk
        shares = rounded([weight for weight, _ in prior], _PRIOR_GRID)
        atoms = tuple((w, self._exact(atom)) for w, (_, atom) in zip(shares, prior) if w)
        best = [risk.least(point) for _, point in atoms]
        value = -sum(weight * found.upper for (weight, _), found in zip(atoms, best))

        # joint[h, z] / common is the chance of the sample h and then of the outcome z.
        tables, factors = [], []
        for weight, point in self.budget.watch(atoms):
            table, scale = risk.exact_chances(point)
            tables.append(table)
            factors += [weight * chance / scale for chance in point]
        numerators, common = over_common(factors)
        by_atom = np.array(numerators, dtype=object).reshape(len(atoms), -1)

        minorants = {}
        for h, chances in self.budget.watch(zip(risk.counts.tolist(), np.array(tables).T)):
            joint = (chances @ by_atom).tolist()
            mass = sum(joint)
            if mass:
                posterior = tuple(Fraction(chance, mass) for chance in joint)
                found = self.minima.weighted(posterior, risk.inner_width)
                minorants[tuple(h)] = found.minorant
                value += Fraction(mass * found.lower * _VALUE_GRID // common, _VALUE_GRID)
        comparators = tuple(found.point for found in best)
        return ProvedBound(value / self.unit, Adversary(atoms, comparators, minorants))

    def upper(
        self, learner: Floats, *, known_value: float, slack: float, give_up_above: float
    ) -> tuple[ProvedBound[Learner] | None, Weighted[Atom]]:
        domain, unit = self.minima.domain, self._unit
        points = {}
        rows = []
        for h, hint in self.budget.watch(zip(self.risk.counts.tolist(), learner)):
            point = domain.repaired(domain.rounded(hint), range(domain.k))
            points[tuple(h)] = point
            rows.append([above(loss) for loss in domain.losses(point)])
        losses = np.array(rows, dtype=object)

        if self.listed:
            upper, _, on_list = self.risk.bound_on(losses, self.listed)
            return ProvedBound(upper / self.unit, Learner(points, on_list)), []
        found, cells = self.risk.bound(
            losses,
            known_value=known_value * unit,
            slack=slack * unit,
            give_up_above=give_up_above * unit,
        )
        met = points_met(replace(found, value=found.value / unit))
        if found.upper is None:
            return None, met
        return ProvedBound(found.upper / self.unit, Learner(points, cells)), met

    def _gradient(self, points: Floats) -> Floats:
        return self.risk.gradient(points) / self._unit

    def _exact(self, atom: Atom) -> Distribution:
        if self.listed:
            return self.listed[atom.piece]
        return tuple(map(Fraction, atom.point))

    def _weights(self, atoms: list[Atom]) -> tuple[Floats, Floats]:
        """The chances ``[atom, histogram, next outcome]``, and each atom's least risk in units."""
        points = np.array([self._exact(atom) for atom in atoms], dtype=float)
        least = -(self._gradient(points) * points).sum(axis=1)
        return self.risk.chances(points)[:, :, None] * points[:, None], least

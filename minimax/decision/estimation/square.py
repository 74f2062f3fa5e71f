"""The double oracle's restricted game for a coin's rate under square loss.

The master needs no linear program. The Bayes risk B(w) is smooth and concave in the weights w of
the atoms, and its slope towards atom j is the risk R_j of the posterior mean there. Newton's method
maximises ``B(w) + mu sum_j log w_j``. At that maximum ``R_j + mu / w_j`` is the same for all m
atoms, so none has a risk above ``B(w) + m mu``.

The barrier spreads the prior over all atoms. Gaussian quadrature then gives the prior with fewest
atoms that shares its first moments, and B depends on the prior only through its moments.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from minimax.base.arrays import Exacts, Floats
from minimax.decision.estimation import bayes, upper_bounds
from minimax.decision.estimation.bayes import Atoms
from minimax.decision.estimation.restricted_game import Estimates
from minimax.decision.estimation.space import Space
from minimax.numerics.bernstein.simplex.ascent import Atom, on_grid
from minimax.numerics.bernstein.simplex.branch import Bound
from minimax.numerics.double_oracle import Weighted
from minimax.numerics.linear.pool import Pool

# These numbers steer the search. None bears on whether a bound is true.
_GRID_PER_ROOT = 4  # first atoms for each sqrt(n), which is how many rates the data can tell apart
_PATIENCE = 2  # solves after which an unused atom leaves
_FIRST_GAP = 1e-3  # m mu, at the start of a solve...
_GAP_SHARE = 1e-3  # ...and at its end, as a share of the oracle's gap...
_LEAST_GAP = 1e-14  # ...unless that is below what floats resolve
_SHRINK = 10  # the factor by which mu falls
_NEWTON_STEPS = 40  # at most, for each mu
_CENTRED = 0.5  # w_j (level - R_j) is within this share of mu
_TO_BOUNDARY = 0.9  # a step takes at most this share of any weight
_HALVINGS = 20  # of a step that does not rise
_NOISE = 1e-15  # of a Bayes risk in floats
_EXHAUSTED = 1e-9  # a norm at which the prior has no more independent polynomials
_ARRAYS = 12  # of shape [counts, atom], which are held at once


class _Response(NamedTuple):
    """The posterior mean for some weights."""

    means: Floats  # [counts]
    risks: Floats  # [atom]
    value: float


class SquareLoss(Estimates):
    def __init__(self, space: Space) -> None:
        self._grid = _GRID_PER_ROOT * (2 + math.isqrt(space.n))
        space.budget.require(space.size * 4 * self._grid, "chances", 8 * _ARRAYS)
        upper_bounds.require_polynomial(space)
        super().__init__(space)
        self.cuts_per_round = self.starts_per_round = self._grid
        self._pool: Pool[Atom] = Pool(_PATIENCE)

    def first_points(self) -> list[Atom]:
        rates = np.sin(np.linspace(0, np.pi / 2, self._grid + 1)) ** 2
        points = on_grid(np.column_stack([1 - rates, rates]))
        return [Atom(0, tuple(point)) for point in points.tolist()]

    def add(self, atoms: list[Atom]) -> None:
        self._pool.add(self._pool.fresh(atoms))

    def master(self, gap: float) -> tuple[Floats, Weighted[Atom], float] | None:
        points = np.array([atom.point for atom in self._pool.keys])
        program = _Barrier(
            points[:, 1], self.space.chances(points).T, np.exp(self.log_likelihoods(points))
        )
        total = _FIRST_GAP
        last = max(_LEAST_GAP, _GAP_SHARE * min(gap, _FIRST_GAP))
        while total > last:
            total = max(last, total / _SHRINK)
            for _ in self.budget.watch(range(_NEWTON_STEPS)):
                if not program.step(total / len(points)):
                    break
        response = program.response
        prior = self._pool.weighted(program.weights)
        self._pool.retire(program.weights > program.slacks)
        return response.means[:, None], prior, response.value

    def worst_points(self, learner: Floats, starts: list[Atom]) -> Weighted[Atom]:
        errors = learner[:, :, None] - np.array([0.0, 1.0])
        coefficients, scale = upper_bounds.square_coefficients(errors, self.space)
        return self.climber.peaks(coefficients / scale, starts)

    def bound(
        self, table: Exacts, known_value: Fraction, slack: Fraction, give_up_above: Fraction | None
    ) -> Bound:
        risk = upper_bounds.square_risk(self.space, table)
        limit = math.inf if give_up_above is None else give_up_above
        return risk.bound(self.budget, known_value=known_value, slack=slack, give_up_above=limit)

    def shortened(self, atoms: Atoms, floor: float) -> Atoms:
        for quadrature in self.budget.watch(_quadratures(atoms)):
            if bayes.float_risk(self.space, quadrature) >= floor:
                return super().shortened(quadrature, floor)
        return super().shortened(atoms, floor)


class _Barrier:
    """The weights, and the slacks ``mu / w`` that a primal-dual Newton step keeps beside them."""

    def __init__(self, rates: Floats, chances: Floats, likelihoods: Floats) -> None:
        self.rates = rates  # [atom]
        self.chances = chances  # [counts, atom]
        self.likelihoods = likelihoods  # the same, with each row scaled
        self.weights = np.full(len(rates), 1 / len(rates))
        self.slacks = np.full(len(rates), _FIRST_GAP)
        self.response = self._respond(self.weights)

    def _respond(self, weights: Floats) -> _Response:
        means = self.likelihoods @ (weights * self.rates) / (self.likelihoods @ weights)
        risks = (self.chances * (self.rates - means[:, None]) ** 2).sum(axis=0)
        return _Response(means, risks, float(weights @ risks))

    def step(self, mu: float) -> bool:
        """Take a Newton step, unless the weights are central already or cannot be bettered."""
        weights, (means, risks, value) = self.weights, self.response
        # The slopes in each log w_j, less their mean.
        slopes = weights * (risks - value - len(weights) * mu) + mu
        if np.abs(slopes).max() <= _CENTRED * mu:
            return False

        # B has the Hessian -2 G^T G, where G[h, j] = Pr_j(h) (rate_j - mean_h) / sqrt(Pr(h)).
        posterior = self.likelihoods / (self.likelihoods @ weights)[:, None]
        scaled = np.sqrt(self.chances * posterior) * (self.rates - means[:, None]) * weights
        system = 2 * scaled.T @ scaled + np.diag(weights * self.slacks)
        free, along = np.linalg.solve(system, np.column_stack([slopes, weights])).T
        change = free - along * (weights @ free) / (weights @ along)  # relative, keeping the sum

        length = _TO_BOUNDARY / max(_TO_BOUNDARY, -change.min())
        for _ in range(_HALVINGS):
            trial = weights * (1 + length * change)
            trial /= trial.sum()
            response = self._respond(trial)
            if response.value - value + mu * np.log(trial / weights).sum() >= -_NOISE:
                aimed = mu / weights - self.slacks * change
                self.slacks = np.maximum(aimed, mu / trial / _SHRINK)
                self.weights, self.response = trial, response
                return True
            length /= 2
        return False


def _quadratures(atoms: Atoms) -> Iterator[Atoms]:
    """For m = 1, 2, ..., the prior on m rates that has the same moments below 2 m.

    Its rates are the eigenvalues of multiplying by the rate, among polynomials of degree below m.
    """
    rates = atoms.points[:, 1]
    basis = np.sqrt(atoms.weights)[None]  # [degree, atom]: orthonormal under the prior
    while len(basis) < len(rates):
        nodes, vectors = np.linalg.eigh(basis * rates @ basis.T)
        nodes, weights = np.clip(nodes, 0, 1), vectors[0] ** 2
        yield Atoms(weights[weights > 0], np.column_stack([1 - nodes, nodes])[weights > 0])
        following = basis[-1] * rates
        for _ in range(2):  # once is not enough in floats
            following -= basis @ following @ basis
        norm = np.linalg.norm(following)
        if norm < _EXHAUSTED:
            return
        basis = np.vstack([basis, following / norm])

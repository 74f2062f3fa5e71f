"""What the double oracle needs of an estimation problem, under either loss.

A learner is a local table of floats, and all values are in local units.
"""

from __future__ import annotations

import abc
import math
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from minimax.base.arrays import Exacts, Floats
from minimax.core.proof import Cells, Prior
from minimax.decision.estimation import bayes
from minimax.decision.estimation.bayes import Atoms
from minimax.decision.estimation.space import Space
from minimax.numerics.bernstein.simplex.ascent import Atom
from minimax.numerics.bernstein.simplex.branch import Bound
from minimax.numerics.bernstein.simplex.game import SimplexGame, points_met
from minimax.numerics.double_oracle import ProvedBound, Weighted

_STEPS_PER_SLACK = 10  # estimates are cut to decimals, at a cost of at most a tenth of the slack
_LOG_OF_ZERO = -1e6  # finite, so that a count of 0 cancels it


class UpperBound(NamedTuple):
    table: Exacts  # of fractions, in the user's terms
    cells: Cells


class Estimates(SimplexGame[Floats, Prior, UpperBound]):
    def __init__(self, space: Space) -> None:
        super().__init__(1, space.k, space.n + space.power, space.budget)
        self.space = space

    @abc.abstractmethod
    def bound(
        self,
        table: Exacts,
        known_value: Fraction,
        slack: Fraction,
        give_up_above: Fraction | None,
        /,
    ) -> Bound:
        """Bound an exact table's risk, in the user's units. Its peak is an atom of this game."""

    def shortened(self, atoms: Atoms, least: float) -> Atoms:
        """A short prior whose Bayes risk is still at least `least`, if that of `atoms` is."""
        return bayes.shortened(self.space, atoms, least)

    def lower(self, prior: Weighted[Atom]) -> ProvedBound[Prior]:
        return self.proved(as_atoms(prior))

    def proved(self, atoms: Atoms) -> ProvedBound[Prior]:
        exact = bayes.as_prior(self.space, atoms)
        return ProvedBound(bayes.proved_risk(self.space, exact) / self.space.unit, exact)

    def upper(
        self, learner: Floats, *, known_value: float, slack: float, give_up_above: float
    ) -> tuple[ProvedBound[UpperBound] | None, Weighted[Atom]]:
        unit = self.space.unit
        grid = 10 ** math.ceil(math.log10(_STEPS_PER_SLACK * len(self.space.estimated) / slack))
        steps = np.rint(np.clip(learner, 0, 1) * grid).astype(np.int64).astype(object)
        table = self.space.estimates(steps * Fraction(1, grid))
        limit = Fraction(give_up_above) * unit if np.isfinite(give_up_above) else None
        found = self.bound(table, Fraction(known_value) * unit, Fraction(slack) * unit, limit)
        found = replace(found, value=float(found.value / unit))
        if found.upper is None:
            return None, points_met(found)
        evidence = UpperBound(table, found.tree.cells(self.budget)[0])
        return ProvedBound(found.upper / unit, evidence), points_met(found)

    def log_likelihoods(self, points: Floats) -> Floats:
        """``[counts, point]``, each row less its largest. Unlike chances, these never underflow."""
        distributions = points @ self.space.float_vertices
        logs = np.full(points.shape, _LOG_OF_ZERO)
        np.log(distributions, out=logs, where=distributions > 0)
        table = self.space.counts @ logs.T
        return table - table.max(axis=1, keepdims=True)


def as_atoms(prior: Weighted[Atom]) -> Atoms:
    weights = np.array([weight for weight, _ in prior])
    return Atoms(weights / weights.sum(), np.array([atom.point for _, atom in prior]))

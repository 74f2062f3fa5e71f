"""The chance of failure, as the double oracle plays it."""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from minimax.base.arrays import Exacts, Floats, Ints
from minimax.base.budget import Budget
from minimax.base.numbers import Distribution
from minimax.core.proof import Prior
from minimax.numerics.bernstein.simplex.ascent import Atom, on_grid
from minimax.numerics.double_oracle import ProvedBound, Weighted
from minimax.numerics.rounding import rounded
from minimax.statistical.iid.restricted_game import FloatCuts, SampleGame, mean_losses
from minimax.statistical.iid.risk import Coordinates, Risk
from minimax.statistical.iid.variables import Cut, Space
from minimax.statistical.pac.failure import Failure, FailureBound

_FIRST_PIECES = 40  # whose centres and vertices are the master's first cuts...
_FIRST_ENTRIES = 10**6  # ...as far as these have no more entries than this
_FIRST_ATOMS, _FIRST_GRID = 8, 16  # the size of the first prior, and its atoms' denominator


class Guarantee(NamedTuple):
    """The evidence for an upper bound."""

    plays: Exacts  # [histogram, output]
    bound: FailureBound


class Failures(SampleGame[Guarantee]):
    """P ranges over the pieces of every target. An output costs 1 where it fails, and else 0."""

    def __init__(self, space: Space, threshold: Fraction, budget: Budget) -> None:
        risk = Risk(space.table, space.n, space.comparators, space.samples)
        self.failure = failure = Failure(risk, threshold, budget)
        self.guessing = np.full(space.size, 1 / len(space.table.loss))  # a learner that is blind
        failure.coefficients(self.guessing[space.variable])  # which makes the first pieces known
        average = mean_losses(space)
        super().__init__(space, len(failure.known), failure.k, failure.degree, average, budget)

    def first_points(self) -> list[Atom]:
        pieces = np.random.default_rng(0).permutation(self.pieces)[:_FIRST_PIECES].tolist()
        places = on_grid(np.vstack([np.ones(self.k), np.eye(self.k)])).tolist()
        atoms = [Atom(piece, tuple(place)) for place in places for piece in pieces]
        return atoms[: 2 + _FIRST_ENTRIES // self.space.size]

    def float_cuts(self, pieces: Ints, points: Floats) -> FloatCuts:
        cells = [self.failure.known[piece] for piece in pieces]
        vertices = [[vertex.in_floats() for vertex in cell.vertices] for cell in cells]
        on_face = np.einsum("av,avp->ap", points, vertices)
        targets = np.array([cell.target for cell in cells])
        full = self.failure.risk.float_distributions(targets, on_face)
        return FloatCuts(full, self.failure.failing(cells), np.zeros(len(points)))

    def exact_cut(self, piece: int, point: Coordinates) -> Cut:
        """The cut at a point nearby and strictly inside, with its costs from the definition."""
        return self._cut(*self.failure.inside(piece, point))

    def _cut(self, point: Distribution, fails: list[bool]) -> Cut:
        # The master divides every cost by the table's largest entry.
        return Cut(point, [self.space.table.largest * failed for failed in fails], 0)

    def first_lower(self) -> ProvedBound[Prior]:
        """The Bayes value of an even prior on a few short distributions, which is quick to find."""
        cuts = []
        for atom in self.first_points()[:_FIRST_ATOMS]:
            point = rounded(self.failure.inside(*atom)[0], _FIRST_GRID)
            cuts.append(self._cut(point, self.failure.failures(point)))
        return self.space.lower_bound([Fraction(1, len(cuts))] * len(cuts), cuts, self.budget)

    def coefficients(self, learner: Floats) -> Floats:
        return self.failure.coefficients(learner[self.space.variable])

    def upper(
        self, learner: Floats, *, known_value: float, slack: float, give_up_above: float
    ) -> tuple[ProvedBound[Guarantee], Weighted[Atom]]:
        plays = self.space.rounded(learner)[self.space.variable]
        found = self.failure.bound(
            plays, known_value=known_value, slack=slack, give_up_above=give_up_above
        )
        return ProvedBound(found.value, Guarantee(plays, found)), found.met

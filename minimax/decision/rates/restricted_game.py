"""The game for rates, as the double oracle plays it.

The oracle thinks of points of simplices. Here each point that was found is numbered, and is shown
to it as a piece of its own with a single vertex.
"""

from __future__ import annotations

import itertools
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from minimax.base.arrays import Array
from minimax.base.numbers import Distribution
from minimax.core.decisions.counts import Runs
from minimax.decision.rates.master import Master
from minimax.decision.rates.model import Ceiling, Model, Point
from minimax.decision.rates.proof import Cover
from minimax.decision.rules.groups import run_starts
from minimax.numerics.bernstein.simplex.ascent import Atom
from minimax.numerics.bernstein.simplex.branch import Bound
from minimax.numerics.bernstein.simplex.pool import Pool
from minimax.numerics.bernstein.simplex.tree import Tree
from minimax.numerics.double_oracle import ProvedBound, RestrictedGame, Weighted
from minimax.numerics.rounding import rounded, shares

# Chances are rounded to multiples of 1 over this. It is below 2^52, and keeps thirds and fifths.
UNIT = 720720 * 2**32
_MOST_CAUTION = 0.1  # the largest weight of the broad prior in the master's objective
_ACCURACY = 1e-3  # the share of the gap within which the master is solved
_IDLE = 4  # solves for which a point may have no weight before it is dropped


class Prior(NamedTuple):
    weights: Distribution
    points: list[Point]


class Guarantee(NamedTuple):
    rule: Runs
    covers: tuple[Cover, ...]


class RateGame(RestrictedGame[Array, Prior, Guarantee]):
    def __init__(self, model: Model, aim: float) -> None:
        """`aim` is the width that the oracle will be asked for."""
        super().__init__(len(model.pieces), 1, 1, model.budget)
        self.model, self.program, self._aim = model, Master(model), aim
        self._numbers: dict[Point, int] = {}
        self._points: list[Point] = []
        self._pool = Pool[Atom](_IDLE)
        self._best_bayes = -np.inf
        self._rounds = self._proofs = 0

    def _atom(self, point: Point) -> Atom:
        if point not in self._numbers:
            self._numbers[point] = len(self._points)
            self._points.append(point)
        return Atom(self._numbers[point], (1.0,))

    def first_atoms(self) -> list[Atom]:
        return [atom for _, atom in self.peaks(self.program.first_rule, [])]

    def add(self, atoms: list[Atom]) -> None:
        self._pool.add(self._pool.fresh(atoms))

    def master(self, gap: float) -> tuple[Array, Weighted, float] | None:
        self._rounds += 1
        if self._rounds == 1:  # where the broad prior's rule is optimal, this round can prove it
            gap = 0
        points = [self._points[atom.piece] for atom in self._pool.keys]
        solved = self.program.solve(
            points, min(_MOST_CAUTION, gap), _ACCURACY * max(gap, self._aim)
        )
        if solved is None:
            return None
        prior = self._pool.weighted(solved.weights)
        self._pool.retire(solved.weights > 0)
        self._best_bayes = max(self._best_bayes, solved.bayes)
        return self.program.first_rule if self._rounds == 1 else solved.rule, prior, solved.bayes

    def coefficients(self, learner: Array) -> Array:
        return np.column_stack([root.ravel() for root in self.model.coefficients(learner)])

    def peaks(self, learner: Array, starts: list[Atom]) -> Weighted:
        points = [self._points[atom.piece] for atom in starts]
        found = self.model.peaks(self.model.coefficients(learner), points)
        return [(value, self._atom(point)) for value, point in found]

    def lower(self, prior: Weighted) -> ProvedBound[Prior]:
        weights = rounded([weight for weight, _ in prior], UNIT)
        points = [self._points[atom.piece] for _, atom in prior]
        return ProvedBound(self.model.lower(weights, points), Prior(weights, points))

    def upper(
        self, learner: Array, *, floor: float, slack: float, ceiling: float
    ) -> tuple[ProvedBound[Guarantee] | None, Bound]:
        self._proofs += 1
        if self._proofs > 1 and floor - self._best_bayes <= self._aim / 3:
            slack = min(slack, self._aim / 2)  # the search is done, so this proof can be the last
        rule = exact_rule(learner)
        roots = self.model.coefficients(self.model.floats(rule))
        while True:
            found = self.model.upper(roots, floor + slack, floor + slack / 2)
            if isinstance(found, Ceiling):
                return ProvedBound(found.value, Guarantee(rule, found.covers)), Bound.at(
                    found.value
                )
            climbed, point = max(found, self.model.peaks(roots, [found[1]])[0])
            if climbed > ceiling:
                missed = (self._atom(point).piece, (Fraction(1),))
                return None, Bound(None, climbed, missed, Tree(0, 1))
            floor = climbed


def exact_rule(rule: Array) -> Runs:
    """A rule in floats, rounded to one whose plays are distributions."""
    starts = run_starts(rule.T)
    lengths = np.diff(starts, append=rule.shape[1]).tolist()
    numerators = map(tuple, shares(rule.T[starts], UNIT).tolist())
    runs = []
    for play, alike in itertools.groupby(zip(numerators, lengths), key=lambda pair: pair[0]):
        runs.append((sum(length for _, length in alike), tuple(Fraction(q, UNIT) for q in play)))
    return tuple(runs)

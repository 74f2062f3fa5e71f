"""The game for rates, as the double oracle plays it. A rule is ``[action, counts]``."""

from __future__ import annotations

import itertools
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from minimax.base.arrays import Floats
from minimax.base.numbers import Distribution
from minimax.core.decisions.counts import Runs
from minimax.decision.rates.master import Master
from minimax.decision.rates.model import Model, Point, UpperBound
from minimax.decision.rates.proof import Cover
from minimax.decision.rules.groups import run_starts
from minimax.numerics.double_oracle import ProvedBound, RestrictedGame, Weighted
from minimax.numerics.linear.pool import Pool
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


class RateGame(RestrictedGame[Point, Floats, Prior, Guarantee]):
    def __init__(self, model: Model, aim: float) -> None:
        """`aim` is the width that the oracle will be asked for."""
        super().__init__(model.budget)
        self.model, self.program, self._aim = model, Master(model), aim
        self._pool = Pool[Point](_IDLE)
        self._best_bayes = -np.inf
        self._rounds = self._proofs = 0

    def first_points(self) -> list[Point]:
        return [point for _, point in self.worst_points(self.program.first_rule, [])]

    def add(self, points: list[Point]) -> None:
        self._pool.add(self._pool.fresh(points))

    def master(self, gap: float) -> tuple[Floats, Weighted[Point], float] | None:
        self._rounds += 1
        if self._rounds == 1:  # where the broad prior's rule is optimal, this round can prove it
            gap = 0
        points = self._pool.keys
        solved = self.program.solve(
            points, min(_MOST_CAUTION, gap), _ACCURACY * max(gap, self._aim)
        )
        if solved is None:
            return None
        prior = self._pool.weighted(solved.weights)
        self._pool.retire(solved.weights > 0)
        self._best_bayes = max(self._best_bayes, solved.bayes)
        return self.program.first_rule if self._rounds == 1 else solved.rule, prior, solved.bayes

    def worst_points(self, learner: Floats, starts: list[Point]) -> Weighted[Point]:
        return self.model.peaks(self.model.coefficients(learner), starts)

    def lower(self, prior: Weighted[Point]) -> ProvedBound[Prior]:
        weights = rounded([weight for weight, _ in prior], UNIT)
        points = [point for _, point in prior]
        return ProvedBound(self.model.lower(weights, points), Prior(weights, points))

    def upper(
        self, learner: Floats, *, known_value: float, slack: float, give_up_above: float
    ) -> tuple[ProvedBound[Guarantee] | None, Weighted[Point]]:
        self._proofs += 1
        if self._proofs > 2 and known_value - self._best_bayes <= self._aim / 3:
            slack = min(slack, self._aim / 2)  # the search is done, so this proof can be the last
        rule = exact_rule(learner)
        roots = self.model.coefficients(self.model.floats(rule))
        while True:
            found = self.model.upper(roots, known_value + slack, known_value + slack / 2)
            if isinstance(found, UpperBound):
                return ProvedBound(found.value, Guarantee(rule, found.covers)), []
            climbed, point = max(found, self.model.peaks(roots, [found[1]])[0])
            if climbed > give_up_above:
                return None, [(climbed, point)]
            known_value = climbed


def exact_rule(rule: Floats) -> Runs:
    """A rule in floats, rounded to one whose plays are distributions."""
    starts = run_starts(rule.T)
    lengths = np.diff(starts, append=rule.shape[1]).tolist()
    numerators = map(tuple, shares(rule.T[starts], UNIT).tolist())
    runs = []
    for play, alike in itertools.groupby(zip(numerators, lengths), key=lambda pair: pair[0]):
        runs.append((sum(length for _, length in alike), tuple(Fraction(q, UNIT) for q in play)))
    return tuple(runs)

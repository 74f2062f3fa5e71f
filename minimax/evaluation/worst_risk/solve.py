"""Tabulates the learner, and searches for the distribution that is worst for it."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction

from minimax.base.budget import Budget
from minimax.core.method import Solver
from minimax.core.proof import Proved
from minimax.evaluation.narrowing import narrowing
from minimax.evaluation.players.tabulation import tabulate
from minimax.evaluation.questions import WorstRiskQuestion
from minimax.evaluation.worst_risk.proof import Scored
from minimax.numerics import histograms as hist
from minimax.numerics.sum_of_squares import search as squares
from minimax.statistical.iid.method_choice import suits_squares
from minimax.statistical.iid.risk import Risk, risk_at
from minimax.statistical.iid.samples import Samples
from minimax.statistical.iid.variables import require_cells

_COEFFICIENT_BYTES = 200


def solve(question: WorstRiskQuestion, tol: Fraction, budget: Budget) -> Iterable[Proved]:
    """The proved intervals, from a plain function that calls the user's code at once.

    A generator would turn a `StopIteration` from the user's code into another error.
    """
    game, n = question.table_within(budget), question.n
    comparators, k = range(len(game.reference)), len(game.face(0))
    if suits_squares(k, n):
        squares.require_room(k, n + 1, len(comparators), budget)
    else:
        require_cells(game, n, budget)
    table = tabulate(question, budget)
    learner = table.learner
    if question.distributions:
        means = table.mean_plays(Samples(game.outcome_count, n, budget), budget)
        value, point = max((risk_at(game, n, means, p, budget), p) for p in question.distributions)
        return [Proved(value * game.unit, value * game.unit, Scored(learner, point, ()))]

    coefficients = len(comparators) * hist.count(k, n + 1)
    budget.require(coefficients, "polynomial coefficients", _COEFFICIENT_BYTES)
    samples = Samples.occurring(game, n, budget)
    risk, means = Risk(game, n, comparators, samples), table.mean_plays(samples, budget)

    def search(width: Fraction) -> Proved:
        worst = risk.worst(means, width / game.unit, budget)
        proof = Scored(learner, worst.point, worst.covers)
        return Proved(worst.lower * game.unit, worst.upper * game.unit, proof)

    return narrowing(search, tol, game.largest * game.unit, k, n + 1)


SOLVER = Solver(solve)

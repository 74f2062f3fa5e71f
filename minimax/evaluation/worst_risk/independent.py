"""The worst distribution for a tabulated learner, when the outcomes are drawn independently.

The chance of a history depends on P only through its counts. So the plays are summed over the
histories with equal counts, and the regret or the excess risk against one comparator is then a
polynomial in P. Its coefficients are exact, and the search scales them by their own size. A
decision that is never played adds nothing to them, however large its losses are.
"""

from __future__ import annotations

from collections import defaultdict
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from minimax.base.budget import Budget
from minimax.base.numbers import Distribution, Indices
from minimax.core.proof import Proved, spread
from minimax.core.question import Question
from minimax.core.table import Table
from minimax.evaluation.players.tabulation import Tabulation
from minimax.evaluation.worst_risk.paths import Exact
from minimax.evaluation.worst_risk.proof import Scored
from minimax.numerics import histograms as hist
from minimax.numerics.bernstein.simplex.polynomials import Polynomials
from minimax.online.stochastic.counts import Counts
from minimax.online.stochastic.proof import Simplex
from minimax.online.stochastic.simplices import grouped, triangulate
from minimax.statistical.iid.risk import Risk, risk_at

# A search needs some width to stop at. If an exact value is asked for, it takes this share of the
# largest coefficient, which floats still resolve, and then tries to close the gap.
_FOR_EXACT = Fraction(1, 10**12)
_COEFFICIENT_BYTES = 200


def worst_regret(question: Question, table: Tabulation, tol: Fraction, budget: Budget) -> Proved:
    """Against a stochastic adversary."""
    game = question.table
    counts = Counts(game, question.n, budget)
    simplices = triangulate(counts.forms, budget)
    regrets = counts.exact_regrets(_flows(table, counts, budget), simplices)
    unit = game.unit / question.n  # from a total in the table's units to the user's, per round
    lower, upper, point, cells = peak(regrets, simplices, game, tol / unit, budget)
    proof = Scored(table.learner, None, point, replies={}, covers=(), simplices=cells)
    return Proved(lower * unit, upper * unit, proof)


def peak(
    regrets: Polynomials, simplices: list[Indices], game: Table, width: Fraction, budget: Budget
) -> tuple[Fraction, Fraction, Distribution, tuple[Simplex, ...]]:
    """Bounds on the largest regret, with the distribution and the cells that prove them."""
    if not width:
        largest = max(1, np.abs(regrets.numerators).max())
        width = _FOR_EXACT * Fraction(largest, regrets.denominator)
    (piece, point), value, bound = regrets.maximum(width, budget)
    assert bound.upper is not None
    simplex = simplices[piece // len(game.reference)]  # there is a piece for each comparator
    cells = grouped(simplices, bound.tree.cells(budget))
    return value, bound.upper, spread(point, simplex, game.outcome_count), cells


def _flows(table: Tabulation, counts: Counts, budget: Budget) -> NDArray[np.object_]:
    """``[action, state]``: the sum, over the histories that lead to a state of `counts`, of the
    learner's chance of making their decisions and then the action."""
    keys, events = table.keys, table.events
    flows = np.zeros((len(counts.table.loss), len(counts.counts)), dtype=object)
    reach: dict[Indices, Exact] = defaultdict(int, {keys.start: 1})
    state_of = {keys.start: 0}
    for layer in table.layers:
        for key in budget.watch(layer):
            weight, state, play = reach.pop(key), state_of.pop(key), table.plays[key]
            flow = [weight * p for p in play]
            flows[:, state] += flow
            for event, form in enumerate(counts.forms.of_event):
                longer = keys.extended(key, event)
                if longer in table.plays:
                    # Under full information, every decision leads to the same key.
                    reach[longer] += flow[events.owners[event]] if events.partial else weight
                    state_of[longer] = counts.following[form, state]
    return flows


def worst_risk(question: Question, table: Tabulation, tol: Fraction, budget: Budget) -> Proved:
    """After a sample."""
    game, n = question.table, question.n
    means = _mean_plays(question, table, budget)
    if question.distributions:
        risks = [(risk_at(game, n, means, p, budget), p) for p in question.distributions]
        value, point = max(risks)
        proof = Scored(table.learner, None, point, replies={}, covers=(), simplices=())
        return Proved(value * game.unit, value * game.unit, proof)
    comparators = range(len(game.reference))
    coefficients = len(comparators) * hist.count(len(game.face(0)), n + 1)
    budget.require(coefficients, "polynomial coefficients", _COEFFICIENT_BYTES)
    worst = Risk(game, n, comparators).worst(means, tol / game.unit, budget)
    proof = Scored(table.learner, None, worst.point, replies={}, covers=worst.covers, simplices=())
    return Proved(worst.lower * game.unit, worst.upper * game.unit, proof)


def _mean_plays(question: Question, table: Tabulation, budget: Budget) -> NDArray[np.object_]:
    """``[histogram, action]``: the mean over the orderings of a sample, which are equally likely.

    A histogram that cannot occur gets zeros.
    """
    game, plays = question.table, table.plays
    if not table.keys.ignores_order:
        totals: dict[Indices, list[Fraction]] = defaultdict(lambda: [Fraction(0)] * len(game.loss))
        for key, play in budget.watch(table.plays.items()):
            counts, share = table.keys.counts(key), table.share(key)
            totals[counts] = [total + share * p for total, p in zip(totals[counts], play)]
        plays = {counts: tuple(total) for counts, total in totals.items()}
    means = np.zeros((hist.count(game.outcome_count, question.n), len(game.loss)), dtype=object)
    places = hist.rank(np.array(list(plays)))
    for place, mean in budget.watch(zip(places, plays.values())):
        means[place] = mean
    return means

"""Checks V^seq of a convex game, by backward induction with both strategies fixed.

W(h) is the regret still to come after the histogram h. The learner's points bound it from above,
and the adversary's distributions bound it from below. `enclosures` bounds each single minimum.
"""

from __future__ import annotations

from minimax.base.budget import Budget
from minimax.base.numbers import Histogram
from minimax.checking.basics import Bounds, check_distribution, dot, require
from minimax.checking.histograms import check_histograms, histograms, plus
from minimax.convex.sequential.proof import ConvexRecursion
from minimax.convex.sets.enclosures import DecisionSet, decision_set, frequencies
from minimax.convex.sets.formulas import ends, rational
from minimax.core.method import Checker
from minimax.core.proof import entry
from minimax.online.questions import SeqQuestion

Layer = dict[Histogram, Bounds]  # bounds on W, for the histograms of one size


def check(question: SeqQuestion, proof: ConvexRecursion, budget: Budget) -> Bounds:
    does_not_apply = f"the method {proof.method!r} does not apply to this game"
    require(not question.iid_data, "Claim", does_not_apply)

    n = question.n
    with decision_set(question, proof.walls, budget) as game:
        check_histograms(proof.points, game.k, range(n + 1), budget=budget)
        layer = {h: _at_the_end(game, proof, h) for h in histograms(game.k, n, budget=budget)}
        for t in reversed(range(n)):
            budget.check(done=1 - (t + 1) / n)
            states = histograms(game.k, t, budget=budget)
            layer = {h: _one_round(game, proof, h, layer) for h in states}
    lower, upper = layer[(0,) * game.k]
    return lower / n, upper / n


def _at_the_end(game: DecisionSet, proof: ConvexRecursion, h: Histogram) -> Bounds:
    """Bounds on W after the last round, where it is minus the least total loss in hindsight."""
    n = sum(h)
    weights = frequencies(h)
    _, minorant = entry(proof.floors, h)
    return -n * game.at_most(proof.points[h], weights), -n * game.at_least(minorant, weights)


def _one_round(game: DecisionSet, proof: ConvexRecursion, h: Histogram, later: Layer) -> Bounds:
    """Bounds on ``min_w max_z (f_z(w) + W(h + e_z))``."""
    later_lows, later_highs = zip(*(later[plus(h, z)] for z in range(game.k)))

    # A maximum over z is at least the mean under the adversary's distribution, whatever w is.
    weights, minorant = entry(proof.floors, h)
    check_distribution(weights, game.k, "Adversary")
    mean = game.at_least(minorant, weights) + dot(weights, later_lows)
    lower, _ = ends(rational(mean))  # rounded down, or it would grow longer every round

    # A minimum over w is at most its value at the learner's point.
    losses = game.losses(proof.points[h], needed=[True] * game.k)
    upper = max(high + rest for (_, high), rest in zip(losses, later_highs))
    return lower, upper


CHECKER = Checker(check, (SeqQuestion,))

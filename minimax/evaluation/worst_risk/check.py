"""A user's learner on a sample, in a finite game.

The claim is about the table of plays in the proof. Its excess risk under the proof's distribution
is the lower bound. The upper bound is found as for the learner of a proof of V^iid.
"""

from __future__ import annotations

from minimax.base.budget import Budget
from minimax.checking.basics import Bounds, require
from minimax.checking.game import game_of
from minimax.core.convex import ConvexProblem
from minimax.core.method import Checker
from minimax.evaluation.players.check_table import mean_plays
from minimax.evaluation.questions import WorstRiskQuestion
from minimax.evaluation.worst_risk.proof import Scored
from minimax.statistical.iid.check import check_allowed, risk, worst_risk


def check(question: WorstRiskQuestion, proof: Scored, budget: Budget) -> Bounds:
    is_finite = not isinstance(question.problem, ConvexProblem)
    require(is_finite, "Claim", "this method does not apply to a convex game")
    game, point = game_of(question, budget), proof.distribution or ()
    check_allowed(question, game, point)
    means = mean_plays(proof.learner, game, question.n, budget)
    lower = risk(game, question.n, means, point, budget)
    upper = worst_risk(question, game, means, proof.covers, (), lower, budget)
    return lower * game.unit, upper * game.unit


CHECKER = Checker(check, (WorstRiskQuestion,), frozenset({"sorted_histories"}))

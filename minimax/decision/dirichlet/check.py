"""Checks the Dirichlet prior and its posterior mean, by the bounds that hold for Brier's loss."""

from __future__ import annotations

from fractions import Fraction

from minimax.base.budget import Budget
from minimax.checking.basics import Bounds, require
from minimax.convex.iid.check import squared_distance_bounds
from minimax.core.estimation import EstimationProblem
from minimax.core.method import Checker
from minimax.core.question import Question
from minimax.decision.dirichlet.proof import DirichletEstimator
from minimax.decision.questions import RiskQuestion


def check(question: Question, proof: DirichletEstimator, budget: Budget) -> Bounds:
    problem = question.problem
    does_not_apply = f"the method {proof.method!r} does not apply to this game"
    require(isinstance(problem, EstimationProblem), "Claim", does_not_apply)
    require(isinstance(question, RiskQuestion), "Claim", does_not_apply)
    assert isinstance(problem, EstimationProblem)
    require(problem.loss == "square", "Claim", "the loss is not the square loss")
    require(problem.within == (0, 1), "Claim", "the Dirichlet prior leaves the range")
    require(proof.slack >= 0, "Prior", "its slack is negative")

    lower, upper = squared_distance_bounds(problem.symbols, question.n, proof.strength)
    # A coin's two chances have errors of the same size, and only one of them counts.
    share = Fraction(1, 2) if problem.symbols == 2 else Fraction(1)
    return share * lower - proof.slack, share * upper


CHECKER = Checker(check, (RiskQuestion,))

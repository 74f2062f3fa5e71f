"""Checks a plain table's minimax risk, through the matrix game that the lesson reduces it to."""

from __future__ import annotations

from minimax.base.budget import Budget
from minimax.checking.basics import Bounds, require
from minimax.core.method import Checker
from minimax.core.problem import Problem
from minimax.core.question import Question
from minimax.decision.matrix import check as matrix
from minimax.decision.matrix.proof import Equilibrium
from minimax.decision.plain.proof import PlainRisk
from minimax.decision.questions import MatrixQuestion, RiskQuestion


def check(question: Question, proof: PlainRisk, budget: Budget) -> Bounds:
    applies = isinstance(question, RiskQuestion) and isinstance(question.problem, Problem)
    require(applies, "Claim", f"the method {proof.method!r} does not apply to this game")
    once = MatrixQuestion.ask(question.problem)
    return matrix.check(once, Equilibrium(proof.rule, proof.distribution), budget)


CHECKER = Checker(check, (RiskQuestion,))

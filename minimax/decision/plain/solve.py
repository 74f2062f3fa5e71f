"""Solves the table as a matrix game. The lesson says why that is its minimax risk at every n."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from minimax.base.budget import Budget
from minimax.core.method import Solver
from minimax.core.proof import Proved
from minimax.decision.matrix import solve as matrix
from minimax.decision.matrix.proof import Equilibrium
from minimax.decision.plain.proof import PlainRisk
from minimax.decision.questions import MatrixQuestion, RiskQuestion


def solve(question: RiskQuestion, tol: Fraction, budget: Budget) -> Iterator[Proved]:
    for proved in matrix.solve(MatrixQuestion.ask(question.problem), tol, budget):
        assert isinstance(proved.proof, Equilibrium)
        proof = PlainRisk(proved.proof.learner, proved.proof.adversary)
        yield Proved(proved.lower, proved.upper, proof)


SOLVER = Solver(solve)

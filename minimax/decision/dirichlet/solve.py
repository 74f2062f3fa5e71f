"""The closed form: exact if n is a square, and otherwise as narrow as is asked."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from minimax.base.budget import Budget
from minimax.convex.iid.dirichlet import constant_risk
from minimax.convex.iid.proof import DirichletRule
from minimax.core.estimation import EstimationProblem
from minimax.core.method import Solver
from minimax.core.proof import Proved
from minimax.decision.dirichlet.proof import DirichletEstimator
from minimax.decision.questions import RiskQuestion

_NEARLY_EXACT = Fraction(1, 10**30)  # the width for tol=0 at an irrational value
_RULE_WIDTH = Fraction(1, 10**20)  # what cutting sqrt(n) costs at most, whatever the tolerance
# The slack is a power of 2 between these shares of the value. The first leaves seven digits, and a
# prior in floats could not use less than the second.
_MOST_SLACK = Fraction(1, 10**7)
_LEAST_SLACK = Fraction(1, 10**10)


def solve(question: RiskQuestion, tol: Fraction, budget: Budget) -> Iterator[Proved]:
    problem, (n,) = question.problem, question.sizes
    assert isinstance(problem, EstimationProblem)
    half = (tol or _NEARLY_EXACT) / 2
    scale = Fraction(len(problem._estimated), problem.symbols)  # 1/2 for a coin, and otherwise 1
    found = constant_risk(problem.symbols, scale, n, min(half, _RULE_WIDTH))
    assert isinstance(found.proof, DirichletRule)

    slack = Fraction(1, 2 ** (1 // min(half, _MOST_SLACK * found.lower)).bit_length())
    if not found.width or slack < _LEAST_SLACK * found.lower:
        slack = Fraction(0)
    yield Proved(found.lower - slack, found.upper, DirichletEstimator(found.proof.strength, slack))


SOLVER = Solver(solve)

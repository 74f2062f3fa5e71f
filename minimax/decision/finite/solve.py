"""Solves a `DecisionProblem`, or scores a user's rule in it."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Iterator
from fractions import Fraction

from minimax.base.budget import Budget
from minimax.base.numbers import common_denominator, point_mass
from minimax.core.decisions.counts import how_many
from minimax.core.decisions.finite import DecisionProblem
from minimax.core.method import Solver
from minimax.core.proof import Proved
from minimax.decision.finite.proof import FiniteRisk
from minimax.decision.questions import DecisionQuestion, WorstRuleQuestion
from minimax.decision.rules import exact
from minimax.decision.rules.tabulation import tabulate
from minimax.decision.rules.units import stated

_CHANCE_BYTES = 60  # an integer without its digits, and the pointers to it


def solve(question: DecisionQuestion, tol: Fraction, budget: Budget) -> Iterable[Proved]:
    """The proved intervals, from a plain function that calls the user's code at once.

    A generator would turn a `StopIteration` from the user's code into another error.
    """
    parameters = parameters_of(question, budget)
    if not isinstance(question, WorstRuleQuestion):
        return _minimax(question, parameters, tol, budget)
    rule = tabulate(question, budget)
    risks = exact.risks(parameters, rule, budget)
    worst = max(risks)
    proof = FiniteRisk(rule, point_mass(risks.index(worst), len(risks)))
    return [stated(question, worst, worst, proof)]


def _minimax(
    question: DecisionQuestion, parameters: list[exact.Parameter], tol: Fraction, budget: Budget
) -> Iterator[Proved]:
    for found in exact.equilibria(parameters, budget):
        proof = functools.partial(_proof, question, found)
        yield stated(question, found.lower, found.upper, proof)
        if found.upper - found.lower <= tol:
            return


def _proof(question: DecisionQuestion, found: exact.Equilibrium, budget: Budget) -> FiniteRisk:
    prior = exact.without_needless(parameters_of(question, budget), found, budget)
    return FiniteRisk(found.rule, prior)


def parameters_of(question: DecisionQuestion, budget: Budget) -> list[exact.Parameter]:
    problem, (n,) = question.problem_as(DecisionProblem), question.sizes
    laws = problem.likelihood
    chances = len(laws) * how_many(question.sizes, len(problem.observations))
    bits = n * max(common_denominator(law).bit_length() for law in budget.watch(laws))
    budget.require(chances, "exact chances", _CHANCE_BYTES + bits / 7)  # 30 bits take 4 bytes

    parameters = []
    for losses, law in budget.watch(zip(zip(*problem.loss), laws)):
        best = min(losses) if problem.regret else 0
        parameters.append(exact.Parameter.of([loss - best for loss in losses], [law], [n], budget))
    return parameters


SOLVER = Solver(solve)

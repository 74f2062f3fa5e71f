"""Checks a matrix game. Each bound is one player's best reply to the other's strategy."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction

from minimax.base.budget import Budget
from minimax.base.numbers import Distribution
from minimax.checking.basics import Bounds, check_distribution, dot, require, whole_numbers
from minimax.core.method import Checker
from minimax.core.problem import Problem
from minimax.decision.matrix.proof import Equilibrium, PlainRisk
from minimax.decision.questions import MatrixQuestion, RiskQuestion

_ADVICE = "Use a smaller table"


def check(
    question: MatrixQuestion | RiskQuestion, proof: Equilibrium | PlainRisk, budget: Budget
) -> Bounds:
    fits = isinstance(question, RiskQuestion) == isinstance(proof, PlainRisk)
    require(fits, "Claim", f"the method {proof.method!r} does not apply to this game")
    # A table's minimax risk is the value of its matrix game, as the lesson shows.
    if isinstance(question, RiskQuestion):
        question = MatrixQuestion.ask(question.problem_as(Problem))
    if isinstance(proof, PlainRisk):
        proof = Equilibrium(proof.rule, proof.distribution)

    loss: Sequence[Sequence[Fraction]] = question.problem.loss  # gains are held negated
    check_distribution(proof.learner, len(loss), "Learner")
    check_distribution(proof.adversary, len(loss[0]), "Adversary")
    if question.regret:
        best = [min(column) for column in budget.watch(zip(*loss), _ADVICE)]
        loss = [[a - b for a, b in zip(row, best)] for row in budget.watch(loss, _ADVICE)]

    upper = max(_means(proof.learner, zip(*loss), budget))
    if question.randomized:
        lower = min(_means(proof.adversary, loss, budget))
    else:
        require(1 in proof.learner, "Learner", "a deterministic learner must choose one row")
        chosen = loss[proof.learner.index(1)]
        is_worst = dot(proof.adversary, chosen) == upper
        require(is_worst, "Adversary", "its play is not a worst case for the chosen row")
        # The adversary sees the row, and answers each with its worst column.
        lower = min(max(row) for row in budget.watch(loss, _ADVICE))

    if question.problem.gains and not question.regret:
        return -upper, -lower
    return lower, upper


def _means(
    weights: Distribution, lines: Iterable[Sequence[Fraction]], budget: Budget
) -> list[Fraction]:
    """The mean of each row, or of each column, under these weights."""
    # Long fractions are slow to add, so their common denominator is divided out last.
    numerators, denominator = whole_numbers(weights)
    return [Fraction(dot(numerators, line), denominator) for line in budget.watch(lines, _ADVICE)]


CHECKER: Checker[MatrixQuestion | RiskQuestion, Equilibrium | PlainRisk] = Checker(
    check, (MatrixQuestion, RiskQuestion), options=frozenset({"regret", "randomized"})
)

"""Checks a risk over finitely many parameters, straight from its definition and in integers."""

from __future__ import annotations

import math
from fractions import Fraction

import numpy as np

from minimax.base.budget import Budget
from minimax.base.numbers import Distribution
from minimax.checking.basics import Bounds, check_distribution, dot, whole_numbers
from minimax.core.decisions.counts import every_count, how_many
from minimax.core.decisions.finite import DecisionProblem
from minimax.core.method import Checker
from minimax.decision.finite.proof import FiniteRisk
from minimax.decision.questions import DecisionQuestion, RiskQuestion, WorstRuleQuestion
from minimax.decision.rules.check import Law, check_rule, least_bayes_risk, least_risk, require_room


def check(question: DecisionQuestion, proof: FiniteRisk, budget: Budget) -> Bounds:
    problem = question.problem_as(DecisionProblem)
    (n,) = question.sizes
    counts = how_many(question.sizes, len(problem.observations))
    check_rule(proof.rule, counts, len(problem.actions), budget)
    check_distribution(proof.prior, len(problem.parameters), "Prior")

    losses = list(zip(*problem.loss))  # [parameter][action], with gains negated
    if problem.regret:
        losses = [tuple(loss - min(row) for loss in row) for row in budget.watch(losses)]
    bits = n * max(whole_numbers(law)[1].bit_length() for law in budget.watch(problem.likelihood))
    require_room(counts * len(losses), bits, budget)
    laws = [_law(chances, n, budget) for chances in problem.likelihood]

    # The chances are exact, so these are the risks themselves.
    risks = [least_risk(proof.rule, row, law, budget) for row, law in zip(losses, laws)]
    if isinstance(question, WorstRuleQuestion):
        lower = Fraction(dot(proof.prior, risks))
    else:
        lower = least_bayes_risk(proof.prior, losses, laws, budget)
    if problem.gains and not problem.regret:
        return -max(risks), -lower
    return lower, max(risks)


def _law(chances: Distribution, n: int, budget: Budget) -> Law:
    """The multinomial law of the counts."""
    numerators, common = whole_numbers(chances)
    terms = []
    for (counts,) in budget.watch(every_count((n,), len(chances))):
        term, left = 1, n
        for count, numerator in zip(counts, numerators):
            term *= math.comb(left, count) * numerator**count
            left -= count
        terms.append(term)
    return Law(np.array(terms, dtype=object), common**n)


CHECKER = Checker(check, (RiskQuestion, WorstRuleQuestion))

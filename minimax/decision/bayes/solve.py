"""Takes the best play after each sample, exactly."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from minimax.base.budget import Budget
from minimax.checking.basics import whole_numbers
from minimax.convex.sets.problem import span_of
from minimax.core.method import Solver
from minimax.core.proof import Proved
from minimax.decision.bayes import solve_convex
from minimax.decision.bayes.losses import atoms_of
from minimax.decision.bayes.posterior import joint_chances
from minimax.decision.bayes.proof import BayesRule
from minimax.decision.bayes.questions import AnyBayesQuestion, BayesRuleQuestion


def solve(question: AnyBayesQuestion, tol: Fraction, budget: Budget) -> Iterator[Proved]:
    if solve_convex.needs_minima(question):
        yield solve_convex.solve(question, tol, budget)
        return
    weights, (laws, loss) = atoms_of(question, budget)
    joint = joint_chances(weights, laws, question.sizes, budget)
    plays, cost = {}, Fraction(0)
    for counts, masses in budget.watch(joint.masses.items()):
        plays[counts] = loss.best(masses)
        cost += loss.cost(masses, plays[counts])
    value = cost / joint.total
    if isinstance(question, BayesRuleQuestion) and question.in_gains:
        value = -value
    with_no_data = loss.best(dict(enumerate(whole_numbers(weights)[0])))
    yield Proved(value, value, BayesRule(plays, with_no_data))


SOLVER = Solver(solve, span=span_of)

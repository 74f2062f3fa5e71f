"""Checks a Bayes risk: the least cost after each sample below, and the rule's own cost above."""

from __future__ import annotations

from fractions import Fraction

from minimax.base.budget import Budget
from minimax.checking.basics import Bounds
from minimax.core.method import Checker
from minimax.core.proof import entry
from minimax.decision.bayes import check_convex
from minimax.decision.bayes.losses import atoms_of
from minimax.decision.bayes.posterior import joint_chances
from minimax.decision.bayes.proof import BayesRule, ConvexBayesRule
from minimax.decision.bayes.questions import AnyBayesQuestion, BayesQuestion, BayesRuleQuestion


def check(question: AnyBayesQuestion, proof: BayesRule | ConvexBayesRule, budget: Budget) -> Bounds:
    if isinstance(proof, ConvexBayesRule):
        return check_convex.check(question, proof, budget)
    weights, (laws, loss) = atoms_of(question, budget)
    for play in budget.watch({*proof.plays.values(), proof.otherwise}):
        loss.check(play)
    joint = joint_chances(weights, laws, question.sizes, budget)
    least = own = Fraction(0)
    for counts, masses in budget.watch(joint.masses.items()):
        least += loss.cost(masses, loss.best(masses))
        own += loss.cost(masses, entry(proof.plays, counts))
    if isinstance(question, BayesRuleQuestion) and question.in_gains:
        return -own / joint.total, -least / joint.total
    return least / joint.total, own / joint.total


CHECKER = Checker[AnyBayesQuestion, BayesRule | ConvexBayesRule](
    check, (BayesQuestion, BayesRuleQuestion)
)

"""Checks V^seq of all binary labellings.

A new point with a label that the learner cannot know costs 1/2, or 1 if its guess can be seen. Some
labelling makes no error on new points. A learner that guesses never loses more than that in a
round, and in a realizable game it need lose nothing at a point that it has seen.
"""

from __future__ import annotations

from fractions import Fraction

from minimax.base.budget import Budget
from minimax.checking.basics import Bounds, require
from minimax.core.method import Checker
from minimax.online.all_labellings.proof import FreshPoints
from minimax.online.questions import SeqQuestion
from minimax.statistical.no_free_lunch.check import binary_points


def check(question: SeqQuestion, proof: FreshPoints, budget: Budget) -> Bounds:
    refusal = f"the method {proof.method!r} does not apply to"
    require(not question.iid_data, "Claim", f"{refusal} a stochastic adversary")
    points = binary_points(question)

    cost = Fraction(1, 2) if question.randomized else Fraction(1)
    new_points = min(question.n, points)
    guesses = new_points if question.realizable else question.n
    return new_points * cost / question.n, guesses * cost / question.n


CHECKER = Checker(check, (SeqQuestion,))

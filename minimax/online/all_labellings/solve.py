"""V^seq of all binary labellings, by the formula of the lesson."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from minimax.base.budget import Budget
from minimax.core.method import Solver
from minimax.core.proof import Proved
from minimax.online.all_labellings.proof import FreshPoints
from minimax.online.questions import SeqQuestion


def solve(question: SeqQuestion, tol: Fraction, budget: Budget) -> Iterator[Proved]:
    points = len(question.problem.outcomes) // 2
    value = regret_to_come(question, question.n, points) / question.n
    yield Proved(value, value, FreshPoints())


def regret_to_come(question: SeqQuestion, rounds_left: int, unseen_points: int) -> Fraction:
    """What the learner loses by guessing at new points."""
    guesses = min(rounds_left, unseen_points)
    if question.randomized:
        return Fraction(guesses, 2)
    return Fraction(guesses)


SOLVER = Solver(solve)

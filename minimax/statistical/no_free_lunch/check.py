"""The check of V^iid for all binary labellings of m points, with an improper learner.

Lower bound: under a uniform labelling of equally likely points, any learner errs half the time at a
point that it has not seen, and the best labelling never errs.

Upper bound: the vote's excess risk over a comparator is a sum over the points of ``phi(a, b)``,
where a is the mass of the comparator's label at the point and b that of the other label. The masses
sum to 1, so if ``phi(a, b) - slope (a + b)`` is at most `excess`, the risk is at most
``m excess + slope``. That holds for any slope, and the tangent's makes the two bounds meet.
"""

from __future__ import annotations

import math
from fractions import Fraction
from typing import cast

from minimax.base.budget import Budget
from minimax.base.errors import LimitError
from minimax.base.numbers import Histogram
from minimax.checking.basics import Bounds, require
from minimax.checking.cells import maximum
from minimax.checking.histograms import one_more_draw
from minimax.core.method import Checker
from minimax.core.question import Question
from minimax.core.supervised import SupervisedProblem
from minimax.statistical.no_free_lunch.proof import MajorityVote
from minimax.statistical.questions import IidQuestion

# A draw, as one point sees it. The order is that of the vertices in the proof's cells.
_DISAGREES = "this point, with the label that the comparator does not give it"
_AGREES = "this point, with the comparator's label"
_ELSEWHERE = "another point"

# The proof is a few bytes whatever n is, so without a cap a short file could ask for any work.
_MOST_COEFFICIENTS = 10**6


def binary_points(question: Question) -> int:
    """The number of points, once the game is known to be that of the no free lunch theorem."""
    other = "the class is not all binary labellings"
    has_class = isinstance(question.problem, SupervisedProblem)
    require(has_class, "Claim", f"{other}, as the game has no class")
    problem = cast(SupervisedProblem, question.problem)
    require(problem.loss == ((0, 1), (1, 0)), "Claim", f"{other} under the 0-1 loss")
    require(not problem.proper, "Claim", f"{other} with an improper learner")
    m = len(problem.points)
    if problem._listed is not None:  # None stands for every labelling
        require(len(set(problem._listed)) == 2**m, "Claim", f"{other}, as one is missing")
    require(not question.distributions, "Claim", f"{other} under every distribution")
    return m


def check(question: IidQuestion, proof: MajorityVote, budget: Budget) -> Bounds:
    """The risk at unseen points, and a bound on the vote's excess risk."""
    mismatch = f"the method {proof.method!r} does not apply to"
    require(question.randomized, "Claim", f"{mismatch} a deterministic learner")
    m, n = binary_points(question), question.n

    draws = [_DISAGREES, _AGREES, _ELSEWHERE]
    if question.realizable:
        draws.remove(_DISAGREES)
    k = len(draws)
    if math.comb(n + k, k - 1) > _MOST_COEFFICIENTS:
        raise LimitError(f"Checking this proof at n = {n} needs more than a million coefficients.")

    # A point of mass p adds g(p) = p (1 - p)^n / 2 to the prior's risk. The slope is g'(1/m).
    p = Fraction(1, m)
    lower = (1 - p) ** n / 2
    slope = lower
    if n > 0:
        slope -= n * p * (1 - p) ** (n - 1) / 2

    def term(counts: Histogram, vertex: int) -> Fraction:
        """What the next draw adds to ``phi(a, b) - slope (a + b)``, after this sample."""
        if draws[vertex] == _ELSEWHERE:
            return Fraction(0)
        seen = dict(zip(draws, counts))
        overruled = _chance_to_overrule(seen[_AGREES], seen.get(_DISAGREES, 0))
        if draws[vertex] == _AGREES:
            vote_loss, comparator_loss = overruled, 0
        else:
            vote_loss, comparator_loss = 1 - overruled, 1
        return vote_loss - comparator_loss - slope

    tangent_at_zero = (lower - slope) / m
    coefficients = one_more_draw(k, n, term, budget=budget)
    excess = maximum(coefficients, k, n + 1, proof.cells, tangent_at_zero, budget=budget)
    return lower, m * excess + slope


def _chance_to_overrule(agreeing: int, disagreeing: int) -> Fraction:
    """The chance that the vote at a point differs from the comparator's label."""
    if disagreeing > agreeing:
        return Fraction(1)
    if disagreeing == agreeing:
        return Fraction(1, 2)
    return Fraction(0)


CHECKER = Checker(check, (IidQuestion,))

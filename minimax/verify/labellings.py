"""All binary labellings of m points, under the 0-1 loss, with an improper learner."""

from __future__ import annotations

import math
from fractions import Fraction

from minimax.model.claim import Claim
from minimax.model.errors import LimitError
from minimax.model.numbers import Histogram
from minimax.model.proofs.labellings import FreshPoints, MajorityVote
from minimax.model.supervised import SupervisedProblem
from minimax.verify.basics import require
from minimax.verify.cells import maximum, one_more_draw


def _points(claim: Claim) -> int:
    problem = claim.problem
    applies = isinstance(problem, SupervisedProblem) and problem._is_all_binary_functions
    require(applies and not claim.options.distributions, "Claim", "the class is not all binary labellings")
    return len(problem.outcomes) // 2


def majority_vote(claim: Claim, proof: MajorityVote) -> tuple[Fraction, Fraction]:
    """Under a uniform labelling of uniform points, any learner errs half the time at an unseen point.

    The vote's excess risk is a sum over points of ``phi(a, b)``, where a is the mass of the comparator's label
    there and b that of the other. If phi is at most ``excess + slope (a + b)``, the sum is at most
    ``m excess + slope``. That holds for any slope; the one of the tangent makes the bounds meet.
    """
    m, n = _points(claim), claim.n
    k = 2 if claim.options.realizable else 3  # the outcomes: b unless it must be 0, a, and any other point
    if math.comb(n + k, k - 1) > 10**6:
        raise LimitError(f"Checking this proof at n = {n} needs more than a million coefficients.")
    unseen = 1 - Fraction(1, m)
    lower = unseen**n / 2
    slope = lower - (n * unseen ** (n - 1) / (2 * m) if n else 0)

    def share(h: Histogram, z: int) -> Fraction:
        b, a, _ = (0, *h)[-3:]
        overruled = Fraction(1, 2) if a == b else Fraction(b > a)
        return (-overruled - slope, overruled - slope, Fraction(0))[z - k]

    excess = maximum(one_more_draw(k, n, share), k, n + 1, proof.cells, (lower - slope) / m)
    return lower, m * excess + slope


def fresh_points(claim: Claim, proof: FreshPoints) -> tuple[Fraction, Fraction]:
    """A new point with a label that the learner cannot know costs 1/2, or 1 if its guess can be seen.

    Some labelling makes no error on new points. The learner never loses more than that in a round, and in a
    realizable game it loses nothing at a point that it has seen.
    """
    new = min(claim.n, _points(claim))
    each = Fraction(1, claim.n * (2 if claim.options.randomized else 1))
    return new * each, (new if claim.options.realizable else claim.n) * each

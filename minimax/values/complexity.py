"""Sample complexity: the least n at which a value that never rises with n is at most a threshold."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from minimax.model.claim import Claim
from minimax.model.errors import LimitError
from minimax.numerics.budget import Budget
from minimax.values import dispatch, requests

_FINEST = Fraction(1, 10**30)


def least_sample(claim_at: Callable[[int], Claim], bound: Fraction, tol: Any, budget: Budget) -> int:
    """Doubling and then bisection. More data never hurts, since a learner may ignore some of it."""
    low, high = -1, 0
    while not _is_enough(claim_at(high), bound, tol, budget):
        low, high = high, max(high + 1, 3 * high // 2)
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if _is_enough(claim_at(middle), bound, tol, budget) else (middle, high)
    return high


def _is_enough(claim: Claim, bound: Fraction, tol: Any, budget: Budget) -> bool:
    """The solver is stopped as soon as its interval lies on one side of the bound."""
    solution = None
    for width in [requests.tolerance(tol, claim, budget), *([_FINEST] if tol is None else [])]:
        for solution in dispatch.solutions(claim, width, budget):
            if solution.upper <= bound or solution.lower > bound:
                return solution.upper <= bound
    raise LimitError(
        f"The {claim.describe()} is {solution}, which cannot be told from {bound}. Move the threshold a little.",
        solution,
    )

"""The value, in about n + k steps."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from minimax.base.budget import Budget
from minimax.convex.closed_forms import likelihood, shrinkage
from minimax.convex.closed_forms.proof import MaximumLikelihood, Shrinkage
from minimax.convex.sets.enclosures import program_of
from minimax.convex.sets.problem import span_of
from minimax.core.families import family_of
from minimax.core.method import Solver
from minimax.core.proof import Proof, Proved
from minimax.online.questions import SeqQuestion

# What each round is allowed beyond the true value. It covers the rounding of the plays, which costs
# less than 2^-100 a round (see each `chances`), and the check's rounding to 2^-110.
_MARGIN = Fraction(1, 2**95)


def solve(question: SeqQuestion, tol: Fraction, budget: Budget) -> Iterator[Proved]:
    """One interval, which is narrower than 1e-26 times the scale of the losses."""
    family, n = family_of(program_of(question)), question.n
    if family is None:
        return  # no closed form is known, so the next route has its turn
    k = len(family.corners)
    proof: Proof
    if family.loss == "log":
        lower, upper = likelihood.regret(k, n, budget)
        proof = MaximumLikelihood(family.corners)
    else:
        lower, upper = shrinkage.regret(k, n, budget)
        proof = Shrinkage(family.corners)
    yield Proved(family.scale * (lower / n - _MARGIN), family.scale * (upper / n + _MARGIN), proof)


SOLVER = Solver(solve, span=span_of)

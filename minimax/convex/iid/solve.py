"""The least worst-case excess risk in a convex game, ``min_A max_P E L_P(A(S)) - min_w L_P(w)``.

The double oracle of `numerics.double_oracle` plays it on `Points`, and `dirichlet` has the
one family with a closed form.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction

from minimax.base.budget import Budget
from minimax.convex.iid.check import constant_risk_value
from minimax.convex.iid.dirichlet import constant_risk
from minimax.convex.iid.excess_risk import ExcessRisk
from minimax.convex.iid.proof import ConvexSample
from minimax.convex.iid.restricted_game import Points
from minimax.convex.sets.balls import searching
from minimax.convex.sets.enclosures import program_of
from minimax.convex.sets.planes import Minorant
from minimax.convex.sets.problem import enlarged, span_of, span_that_matters
from minimax.core.algebraic import EXACT_WIDTH
from minimax.core.families import family_of
from minimax.core.method import Solver
from minimax.core.proof import Key, Proved
from minimax.core.question import Question
from minimax.numerics import histograms as hist
from minimax.numerics.double_oracle import double_oracle

_FINEST = Fraction(1, 10**10)  # about what the conic master resolves, for losses of size 1
_SMALL_SPAN = 1 / 64  # losses that span less are scaled up, as the master's tolerance is absolute
_LEAST_SPAN = 2.0**-50  # and below this, the bounds' own grid of 2^-90 would be the limit


def require_room(question: Question, budget: Budget) -> None:
    """Refuse a game that cannot fit in memory.

    The master has a copy of the set for each histogram, and exact chances have n-fold length.
    """
    k, n = len(question.problem.outcomes), question.n
    budget.require(hist.count(k + question.online, n + 1), "histograms", 20_000 * k + 30 * k * n)


def solve(question: Question, tol: Fraction, budget: Budget) -> Iterator[Proved]:
    family, n = family_of(program_of(question)), question.n
    is_brier = family is not None and family.loss == "brier"
    applies = is_brier and not question.online and not question.distributions
    # At other n the search is preferred while it can reach tol, since its prior is far shorter.
    if family and applies and (math.isqrt(n) ** 2 == n or tol < _FINEST * family.scale):
        k, width = len(family.corners), tol or EXACT_WIDTH * min(family.scale, Fraction(1))
        value = None
        if not tol and math.isqrt(n) ** 2 != n:
            value = constant_risk_value(family.scale * Fraction(k - 1, k), n)
        yield constant_risk(k, family.scale, n, width, value)
    else:
        yield from search(question, tol, budget)


def search(question: Question, tol: Fraction, budget: Budget) -> Iterator[Proved]:
    """The general path."""
    require_room(question, budget)
    with searching():
        larger = enlarged(question, budget)
        minima, factor = larger
        unit = _unit(float(span_that_matters(minima)))
        width = min(max(tol * factor, _FINEST * unit), unit)
        game = Points(ExcessRisk(question, minima, width), question.distributions, unit)

    def restored(minorants: Mapping[Key, Minorant]) -> dict[Key, Minorant]:
        return {key: larger.restored(minorant) for key, minorant in minorants.items()}

    stages = double_oracle(game, float(width / unit), cheap_first=True)
    while True:
        with searching():  # not held across the yield, where the caller's code runs
            stage = next(stages, None)
        if stage is None:
            return
        learner, adversary = stage.upper.evidence, stage.lower.evidence
        proof = ConvexSample(
            walls=minima.domain.bounding_box,
            points=learner.points,
            ceiling=replace(learner.bound, floors=restored(learner.bound.floors)),
            prior=adversary.prior,
            comparators=adversary.comparators,
            floors=restored(adversary.minorants),
        )
        yield Proved(stage.lower.value * unit / factor, stage.upper.value * unit / factor, proof)


def _unit(span: float) -> Fraction:
    """A power of 2 in which the losses span at most 4."""
    if _SMALL_SPAN <= span <= 4 or span < _LEAST_SPAN:
        return Fraction(1)
    _, exponent = math.frexp(span)
    return Fraction(2) ** (exponent - 2)


SOLVER = Solver(solve, span=span_of)

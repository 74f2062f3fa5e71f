"""A risk that no rule gets below, however large its samples are.

No sample tells apart parameters that give the observations one law. If nature keeps to such a set,
the game is a matrix game, and its value is a lower bound for every n.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from fractions import Fraction

from minimax.base.budget import Budget
from minimax.base.numbers import Distribution
from minimax.core.decisions.base import StatisticalProblem
from minimax.core.decisions.finite import DecisionProblem
from minimax.core.decisions.rates import RateProblem
from minimax.decision.rules import exact

Alike = list[Sequence[Fraction]]  # [parameter][action]: the losses of parameters with one law

_MOST_CORNERS = 16  # of one box. Any of them gives a lower bound.


def floor(problem: StatisticalProblem, budget: Budget) -> Fraction:
    """A lower bound on the minimax risk at every n. For a finite problem it is the limit."""
    if isinstance(problem, DecisionProblem):
        sets = _with_one_law(problem)
    elif isinstance(problem, RateProblem):
        sets = _at_corners(problem, budget)
    else:
        return Fraction(0)
    return max(_value(losses, problem.regret, budget) for losses in budget.watch(sets))


def _value(losses: Alike, regret: bool, budget: Budget) -> Fraction:
    if regret:
        losses = [[loss - min(row) for loss in row] for row in losses]
    if len(losses) == 1:
        return min(losses[0])
    *_, solved = exact.equilibria(
        [exact.Parameter.of(row, [], [], budget) for row in losses], budget
    )
    return solved.lower


def _with_one_law(problem: DecisionProblem) -> Iterator[Alike]:
    alike: dict[Distribution, Alike] = {}
    for law, losses in zip(problem.likelihood, zip(*problem.loss)):
        alike.setdefault(law, []).append(losses)
    return iter(alike.values())


def _at_corners(problem: RateProblem, budget: Budget) -> Iterator[Alike]:
    """At the corners of each box, and of each part that two boxes share."""
    pairs = itertools.combinations_with_replacement(problem._boxes, 2)
    for first, second in budget.watch(pairs):
        shared = [(max(a, c), min(b, d)) for (a, b), (c, d) in zip(first, second)]
        if any(low > high for low, high in shared):
            continue
        for rates in itertools.islice(itertools.product(*shared), _MOST_CORNERS):
            yield [
                [row[0] + sum(slope * p for slope, p in zip(row[1:], rates)) for row in loss]
                for box, loss in problem.regions
                if all(low <= p <= high for p, (low, high) in zip(rates, box))
            ]

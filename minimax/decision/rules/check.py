"""What the checks for finitely many actions share: a rule's shape, and the lower bound."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from minimax.base.arrays import Exacts
from minimax.base.budget import Budget
from minimax.checking.basics import check_distribution, dot, require
from minimax.core.decisions.counts import Runs

_BITS_AT_ONCE = 2**22  # of products between two looks at the budget
_INT_BYTES = 40  # an integer without its digits, and the pointer to it


class Law(NamedTuple):
    """The chance of each of the counts is at least ``chances / total``."""

    chances: Exacts
    total: int


def check_rule(rule: Runs, counts: int, actions: int, budget: Budget) -> None:
    require(all(length > 0 for length, _ in rule), "Rule", "a run of counts is empty")
    listed = sum(length for length, _ in rule)
    require(listed == counts, "Rule", "it does not have one play for each of the counts")
    for _, play in budget.watch(rule):
        check_distribution(play, actions, "Rule")


def least_risk(rule: Runs, losses: Sequence[Fraction], law: Law, budget: Budget) -> Fraction:
    """A lower bound on the rule's risk at one parameter, which is exact if the chances are.

    Losses count from the least, so that a chance that is too small only lowers the result.
    """
    least, excess, start = min(losses), Fraction(0), 0
    for length, play in budget.watch(rule):
        excess += law.chances[start : start + length].sum() * (dot(play, losses) - least)
        start += length
    return least + excess / law.total


def least_bayes_risk(
    weights: Sequence[Fraction],
    losses: Sequence[Sequence[Fraction]],
    laws: Iterable[Law],
    budget: Budget,
) -> Fraction:
    """A lower bound on the Bayes risk of a prior, with ``losses[atom][action]``.

    The best rule takes, at each of the counts, the action with the least weighted loss.
    """
    laws = list(laws)
    factors = [
        [weight * (loss - min(row)) / law.total for loss in row]
        for weight, row, law in budget.watch(zip(weights, losses, laws))
    ]
    common = math.lcm(*(factor.denominator for row in factors for factor in row))
    whole = np.array([[int(factor * common) for factor in row] for row in factors], dtype=object)

    excess, step = 0, 1 + _BITS_AT_ONCE // (whole.size * (common.bit_length() + 64))
    for start in budget.watch(range(0, len(laws[0].chances), step)):
        chances = np.array([law.chances[start : start + step] for law in laws])
        possible = chances[:, (chances != 0).any(axis=0)]
        excess += (possible.T @ whole).min(axis=1).sum()
    return dot(weights, map(min, losses)) + Fraction(excess, common)


def require_room(chances: int, bits: int, budget: Budget) -> None:
    budget.require(chances, "exact chances", _INT_BYTES + bits / 7)  # 30 bits take 4 bytes

"""The joint chances of a prior's atoms and of the counts that they can give, as integers."""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from minimax.base.budget import Budget
from minimax.base.numbers import Distribution, Histogram, common_denominator
from minimax.checking.basics import whole_numbers
from minimax.checking.histograms import chances
from minimax.core.decisions.counts import Counts, Sizes, how_many

Laws = tuple[Distribution, ...]  # of one draw, in each sample
Masses = dict[int, int]  # by the position of an atom, which is left out if it has no mass

_MASS_BYTES = 300  # an entry of a dictionary and its key, without their digits


class Joint(NamedTuple):
    """The chance of an atom and some counts is ``masses[counts][atom] / total``."""

    masses: dict[Counts, Masses]
    total: int


def joint_chances(
    weights: Sequence[Fraction], laws: Sequence[Laws], sizes: Sizes, budget: Budget
) -> Joint:
    """Only counts that can occur are listed, so an atom costs no more than its support."""
    _require_room(laws, sizes, budget)
    shares = [
        weight / math.prod(common_denominator(law) ** n for law, n in zip(own, sizes))
        for weight, own in budget.watch(zip(weights, laws))
    ]
    factors, total = whole_numbers(shares)
    masses: dict[Counts, Masses] = {}
    for atom, (factor, own) in enumerate(zip(factors, laws)):
        budget.check(atom / len(laws))
        samples = [_possible(law, n, budget) for law, n in zip(own, sizes)]
        for parts in budget.watch(itertools.product(*samples)):
            counts, numerators = zip(*parts)
            masses.setdefault(counts, {})[atom] = factor * math.prod(numerators)
    return Joint(masses, total)


def _possible(law: Distribution, n: int, budget: Budget) -> list[tuple[Histogram, int]]:
    """Each histogram that can occur, with its chance times the n-th power of the denominator."""
    support = [z for z, chance in enumerate(law) if chance]
    chance_of, _ = chances([law[z] for z in support], n, budget=budget)
    counts = [0] * len(law)
    possible = []
    for on_support, chance in budget.watch(chance_of.items()):
        for z, count in zip(support, on_support):
            counts[z] = count
        possible.append((tuple(counts), chance))
    return possible


def _require_room(laws: Sequence[Laws], sizes: Sizes, budget: Budget) -> None:
    count = sum(
        math.prod(how_many((n,), sum(map(bool, law))) for law, n in zip(own, sizes))
        for own in budget.watch(laws)
    )
    bits = sum(
        n * math.log2(common_denominator(chance for own in laws for chance in own[sample]))
        for sample, n in enumerate(sizes)
    )
    budget.require(count, "exact chances", _MASS_BYTES + 8 * len(laws[0][0]) + bits / 3)

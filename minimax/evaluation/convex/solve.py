"""Bounds the loss of each of the learner's points, and finds the adversary's best response."""

from __future__ import annotations

import functools
from collections import defaultdict
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from minimax.base.budget import Budget
from minimax.base.errors import InputError, show
from minimax.base.numbers import Distribution, Histogram, Indices, histogram
from minimax.convex.iid.excess_risk import ExcessRisk
from minimax.convex.iid.proof import UpperBound
from minimax.convex.iid.solve import require_room
from minimax.convex.sequential.solve import FINEST
from minimax.convex.sets.balls import Infinite, above, below, searching
from minimax.convex.sets.minima import Minima, Minimum
from minimax.convex.sets.problem import minima_of, span_of
from minimax.core import display
from minimax.core.method import Solver
from minimax.core.proof import Play, Proved
from minimax.core.question import Question
from minimax.evaluation.convex.proof import ScoredConvex
from minimax.evaluation.players.tabulation import Tabulation, tabulate
from minimax.evaluation.questions import ScoringQuestion
from minimax.evaluation.worst_risk.paths import worst_path
from minimax.numerics.bernstein.simplex.ascent import Climber

# How far outside the set a point may lie, relative to the set's size. A conic solver's projection
# is good to about 1e-8.
_ROUNDING = 1e-7
_WIDEST = Fraction(10**100)  # a larger tol is cut to this, so that it stays a float
# The share of the width that the search over P may use. The rest is for the minima, which take a
# tenth at each end, and for rounding.
_SEARCH_SHARE = 0.7
_CLIMBS = 8  # from random distributions, to give the search a good floor to start from


@dataclass(frozen=True)
class _Losses:
    """The two ends of the learner's loss, as ``[key][outcome]``."""

    low: dict[Indices, list[Fraction]]
    high: dict[Indices, list[Fraction]]


def solve(question: ScoringQuestion, tol: Fraction, budget: Budget) -> list[Proved]:
    """This is no generator, since one would turn a learner's `StopIteration` into another error."""
    if question.iid_data:
        require_room(question, budget)
    given = tabulate(question, budget)
    width = min(tol or FINEST, _WIDEST)
    with searching():
        minima = minima_of(question, budget)
        points = {key: _inside(minima, given, key) for key in budget.watch(given.plays)}
        table = replace(given, plays=points)
        losses = _losses(question, minima, table, budget)
        if question.iid_data:
            return [_worst_risk(question, minima, table, losses, width)]
        return [_worst_regret(question.n, minima, table, losses, width)]


def _history(table: Tabulation, key: Indices) -> str:
    return show(tuple(table.events.labels[z] for z in table.keys.sequence(key)))


def _inside(minima: Minima, table: Tabulation, key: Indices) -> Play:
    """The learner's point, moved into the set if rounding has left it just outside."""
    point = table.plays[key]
    repaired = minima.domain.repaired(point)
    if max(abs(a - b) for a, b in zip(point, repaired)) > _ROUNDING * minima.domain.scale:
        coordinates = ", ".join(display.decimal(x, 12) for x in point)
        raise InputError(
            f"The learner's point after the history {_history(table, key)} is ({coordinates}), "
            "which is outside the set. Project it onto the set."
        )
    return repaired


def _losses(question: Question, minima: Minima, table: Tabulation, budget: Budget) -> _Losses:
    losses = _Losses({}, {})
    for key, point in table.plays.items():
        # An outcome that cannot follow counts as 0, since its loss may be infinite.
        low, high = [Fraction(0)] * minima.k, [Fraction(0)] * minima.k
        for z in budget.watch(_following(question, table.keys.counts(key))):
            try:
                (loss,) = minima.domain.losses(point, [z])
                low[z], high[z] = below(loss), above(loss)
            except Infinite:
                raise InputError(
                    "The learner's worst case is infinite: after the history "
                    f"{_history(table, key)}, the outcome {show(table.events.labels[z])} costs it "
                    "an infinite loss. Keep it off the boundary."
                ) from None
        losses.low[key], losses.high[key] = low, high
    return losses


def _following(question: Question, counts: Histogram) -> set[int] | range:
    """The outcomes that have a chance under some allowed distribution that can give the counts."""
    if not question.distributions:
        return range(len(counts))
    seen = {z for z, count in enumerate(counts) if count}
    supports = ({z for z, p in enumerate(point) if p} for point in question.distributions)
    return {z for support in supports if seen <= support for z in support}


def _worst_regret(
    n: int, minima: Minima, table: Tabulation, losses: _Losses, width: Fraction
) -> Proved:
    floors = {}

    @functools.cache
    def best(counts: Histogram) -> Minimum:
        """The least mean loss in hindsight. The losses' own intervals need far less than half."""
        found = minima.weighted(tuple(Fraction(count, n) for count in counts), width / 2)
        floors[found.weights] = found.minorant
        return found

    upper, sequence = worst_path(
        table, losses.high.__getitem__, lambda counts: n * best(counts).lower, minima.domain.budget
    )
    key, on_witness = table.keys.start, Fraction(0)
    for z in sequence:
        on_witness += losses.low[key][z]
        key = table.keys.extended(key, z)
    comparator = best(histogram(sequence, minima.k))
    ceiling = UpperBound(cells=(), by_variance=False, floors=floors)
    walls = minima.domain.bounding_box
    proof = ScoredConvex(table.learner, sequence, None, walls, comparator.point, ceiling)
    return Proved(on_witness / n - comparator.upper, Fraction(upper, n), proof)


def _worst_risk(
    question: Question, minima: Minima, table: Tabulation, losses: _Losses, width: Fraction
) -> Proved:
    risk = ExcessRisk(question, minima, width)
    low = _by_histogram(risk, table, losses.low)
    high = _by_histogram(risk, table, losses.high)

    def attained(point: Distribution) -> Fraction:
        return risk.expected(low, point) - risk.least(point).upper

    ceiling: UpperBound | None
    if question.distributions:
        upper, worst, ceiling = risk.bound_on(high, question.distributions)
        lower = attained(worst)
    else:
        worst = _climbed(risk, high)
        lower = attained(worst)
        found, ceiling = risk.bound(
            high, known_value=float(lower), slack=_SEARCH_SHARE * float(width)
        )
        assert found.upper is not None and ceiling is not None
        upper = found.upper
        if found.peak:  # the search met a point above the floor
            _, point = found.peak
            lower, worst = max((lower, worst), (attained(point), point))
    comparator = risk.least(worst).point
    proof = ScoredConvex(
        table.learner, None, worst, minima.domain.bounding_box, comparator, ceiling
    )
    return Proved(lower, upper, proof)


def _by_histogram(
    risk: ExcessRisk, table: Tabulation, losses: dict[Indices, list[Fraction]]
) -> NDArray[np.object_]:
    """``[histogram, outcome]``: the mean over the orderings, or 0 if the histogram cannot occur."""
    budget = risk.minima.domain.budget
    groups = defaultdict(list)
    for key, row in budget.watch(losses.items()):
        groups[table.keys.counts(key)].append([table.share(key) * loss for loss in row])
    means = np.full(risk.counts.shape, Fraction(0), dtype=object)
    for place, counts in budget.watch(enumerate(risk.counts.tolist())):
        if rows := groups.get(tuple(counts)):
            means[place] = [Fraction(sum(column)) for column in zip(*rows)]
    return means


def _climbed(risk: ExcessRisk, losses: NDArray[np.object_]) -> Distribution:
    """A distribution under which the excess risk is high, found in floats."""
    # Where the least risk is a variance, it is already a part of the polynomial.
    gradient = risk.gradient if risk.variances is None else None
    climber = Climber(risk.k, risk.degree, gradient, risk.minima.domain.budget)
    peaks = climber.peaks(risk.coefficients(losses.astype(float)), [], fresh=_CLIMBS)
    _, highest = peaks[0]
    return tuple(map(Fraction, highest.point))


SOLVER = Solver(solve, span=span_of)

"""Bounds the loss of each of the learner's points, and finds the adversary's best response."""

from __future__ import annotations

import functools
import itertools
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from minimax.base.arrays import Exacts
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
from minimax.evaluation.narrowing import narrowing
from minimax.evaluation.players.tabulation import Node, Tabulation, tabulate
from minimax.evaluation.questions import PlayerQuestion
from minimax.numerics.bernstein.simplex.ascent import Climber

# How far outside the set a point may lie, relative to the set's size. A conic solver's projection
# is good to about 1e-8.
_ROUNDING = 1e-7
_WIDEST = Fraction(10**100)  # a larger tol is cut to this, so that it stays a float
# The share of the width that the search over P may use. The rest is for the minima, which take a
# tenth at each end, and for rounding.
_SEARCH_SHARE = 0.7
_CLIMBS = 8  # from random distributions, to give the search a good value to start from


@dataclass(frozen=True)
class _Losses:
    """The two ends of the learner's loss, as ``[node][outcome]``."""

    low: dict[Node, list[Fraction]]
    high: dict[Node, list[Fraction]]


def solve(question: PlayerQuestion, tol: Fraction, budget: Budget) -> Iterable[Proved]:
    """The proved intervals, from a plain function that calls the user's code at once.

    A generator would turn a `StopIteration` from the user's code into another error.
    """
    if question.iid_data:
        require_room(question, budget)
    given = tabulate(question, budget)
    finest = min(tol or FINEST, _WIDEST)
    with searching():
        minima = minima_of(question, budget)
        points = {key: _inside(minima, given, key) for key in budget.watch(given.plays)}
        table = replace(given, plays=points)
        losses = _losses(question, minima, table, budget)
        if not question.iid_data:
            return [_worst_regret(question.n, minima, table, losses, finest)]

    def search(width: Fraction) -> Proved:
        with searching():
            return _worst_risk(question, minima, table, losses, width)

    scale = min(max(max(row) - min(row) for row in losses.high.values()), _WIDEST)
    return narrowing(search, finest, scale, minima.k, question.n + 1)


def _inside(minima: Minima, table: Tabulation, key: Indices) -> Play:
    """The learner's point, moved into the set if rounding has left it just outside."""
    point = table.plays[key]
    repaired = minima.domain.repaired(point)
    if max(abs(a - b) for a, b in zip(point, repaired)) > _ROUNDING * minima.domain.scale:
        coordinates = ", ".join(display.decimal(x, 12) for x in point)
        raise InputError(
            f"The learner's point after the history {show(table.history(key))} is ({coordinates}), "
            "which is outside the set. Project it onto the set."
        )
    return repaired


def _losses(question: Question, minima: Minima, table: Tabulation, budget: Budget) -> _Losses:
    losses = _Losses({}, {})
    for node in itertools.chain(*table.layers):
        # An outcome that cannot follow counts as 0, since its loss may be infinite.
        low, high = [Fraction(0)] * minima.k, [Fraction(0)] * minima.k
        for z in budget.watch(_following(question, node.counts)):
            try:
                (loss,) = minima.domain.losses(table.plays[node.key], [z])
                low[z], high[z] = below(loss), above(loss)
            except Infinite:
                raise InputError(
                    "The learner's worst case is infinite: after the history "
                    f"{show(table.history(node.key))}, the outcome "
                    f"{show(question.problem.outcomes[z])} costs it an infinite loss. "
                    "Keep it off the boundary."
                ) from None
        losses.low[node], losses.high[node] = low, high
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
    minorants = {}

    @functools.cache
    def best(counts: Histogram) -> Minimum:
        """The least mean loss in hindsight. The losses' own intervals need far less than half."""
        found = minima.weighted(tuple(Fraction(count, n) for count in counts), width / 2)
        minorants[found.weights] = found.minorant
        return found

    upper, path = _worst_path(
        table, losses.high, lambda counts: n * best(counts).lower, minima.domain.budget
    )
    sequence = tuple(z for _, z in path)
    on_witness = sum((losses.low[node][z] for node, z in path), Fraction(0))
    comparator = best(histogram(sequence, minima.k))
    upper_bound = UpperBound(cells=(), by_variance=False, floors=minorants)
    bounding_box = minima.domain.bounding_box
    proof = ScoredConvex(table.learner, sequence, None, bounding_box, comparator.point, upper_bound)
    return Proved(on_witness / n - comparator.upper, Fraction(upper, n), proof)


def _worst_path(
    table: Tabulation,
    losses: dict[Node, list[Fraction]],
    best: Callable[[Histogram], Fraction],
    budget: Budget,
) -> tuple[Fraction, list[tuple[Node, int]]]:
    """The largest total regret, and the first path that has it: each node with its outcome."""
    assert table.machine is not None  # every online learner has one
    following, last = table.machine.following.array.tolist(), len(table.layers) - 1

    def after(node: Node, z: int) -> Node:
        return node.after(following[node.key[0]][z], z)

    choices: dict[Node, int] = {}
    to_come: dict[Node, Fraction] = {}
    for t in range(last, -1, -1):
        later, to_come = to_come, {}
        for node in budget.watch(table.layers[t]):
            totals = [
                loss - best(after(node, z).counts) if t == last else loss + later[after(node, z)]
                for z, loss in enumerate(losses[node])
            ]
            to_come[node] = max(totals)
            choices[node] = totals.index(to_come[node])

    ((node, regret),) = to_come.items()
    path = []
    for _ in table.layers:
        path.append((node, choices[node]))
        node = after(node, choices[node])
    return regret, path


def _worst_risk(
    question: Question, minima: Minima, table: Tabulation, losses: _Losses, width: Fraction
) -> Proved:
    risk = ExcessRisk(question, minima, width)
    low = _by_histogram(risk, table, losses.low)
    high = _by_histogram(risk, table, losses.high)

    def attained(point: Distribution) -> Fraction:
        return risk.expected(low, point) - risk.least(point).upper

    if question.distributions:
        upper, worst, upper_bound = risk.bound_on(high, question.distributions)
        lower = attained(worst)
    else:
        worst = _climbed(risk, high)
        lower = attained(worst)
        found, upper_bound = risk.bound(
            high, known_value=float(lower), slack=_SEARCH_SHARE * float(width)
        )
        upper = found.proved
        if found.peak:  # the search met a point above the known value
            _, point = found.peak
            lower, worst = max((lower, worst), (attained(point), point))
    comparator = risk.least(worst).point
    proof = ScoredConvex(
        table.learner, None, worst, minima.domain.bounding_box, comparator, upper_bound
    )
    return Proved(lower, upper, proof)


def _by_histogram(
    risk: ExcessRisk, table: Tabulation, losses: dict[Node, list[Fraction]]
) -> Exacts:
    """``[histogram, outcome]``: the mean over the orderings, or 0 if the histogram cannot occur."""
    budget = risk.minima.domain.budget
    groups = defaultdict(list)
    for node, share in budget.watch(table.shares()):
        groups[node.counts].append([share * loss for loss in losses[node]])
    means = np.full(risk.counts.shape, Fraction(0), dtype=object)
    for place, counts in budget.watch(enumerate(risk.counts.tolist())):
        if rows := groups.get(tuple(counts)):
            means[place] = [Fraction(sum(column)) for column in zip(*rows)]
    return means


def _climbed(risk: ExcessRisk, losses: Exacts) -> Distribution:
    """A distribution under which the excess risk is high, found in floats."""
    # Where the least risk is a variance, it is already a part of the polynomial.
    gradient = risk.gradient if risk.variances is None else None
    climber = Climber(risk.k, risk.degree, gradient, risk.minima.domain.budget)
    peaks = climber.peaks(risk.coefficients(losses.astype(float)), [], fresh=_CLIMBS)
    _, highest = peaks[0]
    return tuple(map(Fraction, highest.point))


SOLVER = Solver(solve, span=span_of)

"""V^seq of a convex game, by backward induction over the histograms with an interval at each.

    W_n(h) = -min_w sum_z h_z f_z(w)
    W_t(h) = min_w max_z ( f_z(w) + W_{t+1}(h + e_z) ),        V^seq = W_0(0) / n.

W_t only rises when W_{t+1} does, so bounds on one layer give bounds on the one before.
"""

from __future__ import annotations

import functools
import math
from collections.abc import Iterator
from fractions import Fraction

from minimax.base.budget import Budget
from minimax.base.numbers import Distribution, Histogram
from minimax.convex.sequential.proof import ConvexRecursion
from minimax.convex.sets.balls import GRID, searching
from minimax.convex.sets.minima import Minima
from minimax.convex.sets.planes import Minorant
from minimax.convex.sets.problem import minima_of, span_of
from minimax.core.method import Solver
from minimax.core.proof import Play, Proved
from minimax.core.question import Question
from minimax.numerics import histograms as hist
from minimax.numerics.induction import backward

Bounds = tuple[Fraction, Fraction]
Kept = dict[Histogram, tuple[Play, Distribution, Minorant]]  # both players' moves, and a floor

FINEST = Fraction(1, 10**12)  # what is aimed at when an exact value is asked for
_CHEAP_TO_KEEP = 20_000  # states whose strategies take some 50 MB, and a minute to find again


def solve(question: Question, tol: Fraction, budget: Budget) -> Iterator[Proved]:
    k, n = len(question.problem.outcomes), question.n
    width = tol or FINEST
    budget.require(hist.count(k, n), "histograms", 400 + 200 * k)
    proof: ConvexRecursion | None = None
    with searching():
        if hist.count(k + 1, n) > _CHEAP_TO_KEEP:
            lower, upper = regret(minima_of(question, budget), n, width, None)
        else:
            minima = minima_of(question, budget)
            kept: Kept = {}
            lower, upper = regret(minima, n, width, kept)
            proof = _proof(minima, kept)
    yield Proved(lower / n, upper / n, proof or functools.partial(_again, question, width))


def regret(minima: Minima, n: int, width: Fraction, kept: Kept | None) -> Bounds:
    """Bounds on the total regret, on the general path. The strategies go into `kept`.

    The total may be n * `width` wide. The end uses a quarter of that, and the rounds a half.
    """
    budget = minima.domain.budget
    leaves = []
    for row in budget.watch(hist.build(minima.k, n, budget=budget)):
        h = tuple(row.tolist())
        best = minima.weighted(tuple(Fraction(count, n) for count in h), width / 4)
        leaves.append((-n * best.upper, -n * best.lower))
        if kept is not None:
            kept[h] = best.point, best.weights, best.minorant

    def step(t: int, later: list[Bounds]) -> list[Bounds]:
        counts = hist.build(minima.k, t)
        layer = []
        for h, following in zip(counts.tolist(), hist.successors(counts).tolist()):
            lows, highs = zip(*(later[i] for i in following))
            found = minima.largest(highs, width / 2)
            # The floor was found with the upper ends. Its mixture is sure only of the lower ones.
            doubt = sum(p * (high - low) for p, low, high in zip(found.weights, lows, highs))
            lower = Fraction(math.floor((found.lower - doubt) * GRID), GRID)
            layer.append((lower, found.upper))
            if kept is not None:
                kept[tuple(h)] = found.point, found.weights, found.minorant
        return layer

    return backward(n, leaves, step, budget)[0]


def _again(question: Question, width: Fraction, budget: Budget) -> ConvexRecursion:
    """Solve once more, and this time keep the strategies."""
    k, n = len(question.problem.outcomes), question.n
    budget.require(hist.count(k + 1, n), "states for the strategies", 1000 * k)
    kept: Kept = {}
    with searching():
        minima = minima_of(question, budget)
        regret(minima, n, width, kept)
    return _proof(minima, kept)


def _proof(minima: Minima, kept: Kept) -> ConvexRecursion:
    points = {h: point for h, (point, _, _) in kept.items()}
    floors = {h: (weights, floor) for h, (_, weights, floor) in kept.items()}
    return ConvexRecursion(minima.domain.bounding_box, points, floors)


SOLVER = Solver(solve, span=span_of)

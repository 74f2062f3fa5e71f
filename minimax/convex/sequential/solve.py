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

from minimax.base.budget import MOST_WORK, Budget
from minimax.base.errors import Keyword, LimitError, Message
from minimax.base.limits import about
from minimax.base.numbers import Distribution, Histogram, point_mass
from minimax.convex.sequential.proof import ConvexRecursion
from minimax.convex.sets.balls import GRID, searching
from minimax.convex.sets.minima import Minima
from minimax.convex.sets.planes import BoundingBox, Minorant
from minimax.convex.sets.problem import Enlarged, enlarged, safest, span_of
from minimax.core.method import Solver
from minimax.core.proof import Play, Proved
from minimax.numerics import histograms as hist
from minimax.numerics.induction import backward
from minimax.online.questions import SeqQuestion

Bounds = tuple[Fraction, Fraction]
Kept = dict[Histogram, tuple[Play, Distribution, Minorant]]  # both players' moves, and a minorant

FINEST = Fraction(1, 10**12)  # what is aimed at when an exact value is asked for
_LEAST_WORK = 1e-3  # seconds, fewer than any state takes
_CHEAP_TO_KEEP = 20_000  # states whose strategies take some 50 MB, and a minute to find again


def solve(question: SeqQuestion, tol: Fraction, budget: Budget) -> Iterator[Proved]:
    """One interval. If a limit strikes first, it is that of a learner who never moves."""
    k, n = len(question.problem.outcomes), question.n
    budget.require(hist.count(k, n), "histograms", 400 + 200 * k)
    states = hist.count(k + 1, n)
    with searching():
        game = enlarged(question, budget)
        width = tol * game.factor or FINEST
        unmoving = _unmoving(game, n, width)
    kept: Kept | None = {} if states <= _CHEAP_TO_KEEP else None
    try:
        if budget.is_aiming and states * _LEAST_WORK > max(MOST_WORK, budget.limits.seconds):
            reason = f"It has {about(states)} states, which cannot be solved within "
            raise LimitError(Message(reason, Keyword("time_limit"), ". Use a smaller n."))
        with searching():
            lower, upper = regret(game.minima, n, width, kept)
    except LimitError:
        yield unmoving
        raise
    proof = functools.partial(_again, question, width) if kept is None else _proof(game, kept)
    yield Proved(lower / (n * game.factor), upper / (n * game.factor), proof)


def _unmoving(game: Enlarged, n: int, width: Fraction) -> Proved:
    """The learner always plays the safest point, and the adversary always the first outcome."""
    bests, safe = safest(game.minima, width)
    minorants = [game.restored(best.minorant) for best in bests]
    box = game.minima.domain.bounding_box
    proof = functools.partial(_unmoving_proof, box, n, safe.point, bests[0].point, minorants)
    return Proved((bests[0].lower - bests[0].upper) / game.factor, safe.upper / game.factor, proof)


def _unmoving_proof(
    box: BoundingBox, n: int, safe: Play, best: Play, minorants: list[Minorant], budget: Budget
) -> ConvexRecursion:
    """The proof, given a minorant of each loss alone and the `best` point for the first."""
    k = len(minorants)
    budget.require(hist.count(k + 1, n), "states for the strategies", 1000 * k)
    points, moves = {}, {}
    for t in range(n + 1):
        for row in budget.watch(hist.build(k, t).tolist()):
            weights = point_mass(0, k) if t < n else tuple(Fraction(count, n) for count in row)
            # A loss's own planes are weighted where they are used, and the constraints' here.
            planes = tuple(
                (index, point, share if index < k else share * weight)
                for weight, minorant in zip(weights, minorants)
                for index, point, share in minorant
                if weight
            )
            points[tuple(row)] = best if row[0] == n else safe
            moves[tuple(row)] = weights, planes
    return ConvexRecursion(box, points, moves)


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
            # The mixture was found with the upper ends, but is sure only of the lower ones.
            doubt = sum(p * (high - low) for p, low, high in zip(found.weights, lows, highs))
            lower = Fraction(math.floor((found.lower - doubt) * GRID), GRID)
            layer.append((lower, found.upper))
            if kept is not None:
                kept[tuple(h)] = found.point, found.weights, found.minorant
        return layer

    return backward(n, leaves, step, budget)[0]


def _again(question: SeqQuestion, width: Fraction, budget: Budget) -> ConvexRecursion:
    """Solve once more, and this time keep the strategies."""
    k, n = len(question.problem.outcomes), question.n
    budget.require(hist.count(k + 1, n), "states for the strategies", 1000 * k)
    kept: Kept = {}
    with searching():
        game = enlarged(question, budget)
        regret(game.minima, n, width, kept)
    return _proof(game, kept)


def _proof(game: Enlarged, kept: Kept) -> ConvexRecursion:
    points = {h: point for h, (point, _, _) in kept.items()}
    moves = {h: (weights, game.restored(planes)) for h, (_, weights, planes) in kept.items()}
    return ConvexRecursion(game.minima.domain.bounding_box, points, moves)


SOLVER = Solver(solve, span=span_of)

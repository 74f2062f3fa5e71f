"""A solved learner's excess risk at many distributions, in floats. It proves nothing."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from minimax.base.arrays import Floats
from minimax.base.budget import Budget
from minimax.base.limits import power
from minimax.base.numbers import Indices, histogram
from minimax.convex.sets.balls import searching
from minimax.convex.sets.problem import minima_of
from minimax.core.convex import ConvexProblem
from minimax.core.question import Question
from minimax.core.table import dot
from minimax.export.strategy_rows.names import Names
from minimax.numerics import histograms as hist
from minimax.plots.canvas import drawable
from minimax.solution import Solution

Plays = dict[Indices, tuple[Fraction, ...]]  # by sample

_CHANCES_AT_ONCE = 10**7  # 80 MB


def excess_risk(solution: Solution, points: Floats) -> Floats:
    """The risk at each of ``points[point, outcome]``, which must be allowed distributions."""
    question, n = solution._question, solution.n
    k = points.shape[1]
    with solution._limits.start("the risk") as budget:
        plays = _plays(solution, points > 0, budget)
        losses, least = _losses(question, plays, points, budget)  # [sample, outcome], [point]
        # All orderings of a histogram are equally likely, so only their mean loss matters.
        places = hist.rank(np.array([histogram(sample, k) for sample in plays]))
        means = np.zeros((hist.count(k, n), k))
        np.add.at(means, places, losses)
        means /= np.maximum(1, np.bincount(places, minlength=len(means)))[:, None]
        parts = np.array_split(points, 1 + len(points) * len(means) // _CHANCES_AT_ONCE)
        risks = [
            (hist.probabilities(part, n) @ means * part).sum(axis=1) for part in budget.watch(parts)
        ]
    return np.concatenate(risks) - least


def _plays(solution: Solution, supports: NDArray[np.bool_], budget: Budget) -> Plays:
    """The play after each sample that one of the ``supports[point, outcome]`` can give."""
    question, n = solution._question, solution.n
    outcomes, names = question.problem.outcomes, Names(question)
    k = len(outcomes)
    samples: Iterator[Indices]
    if solution.learner.ignores_order:
        count, samples = hist.count(k, n), itertools.combinations_with_replacement(range(k), n)
    else:
        count, samples = power(k, n), itertools.product(range(k), repeat=n)
    budget.require(count, "samples", 200 * k + 8 * n)
    possible = [set(np.flatnonzero(row).tolist()) for row in np.unique(supports, axis=0)]
    return {
        sample: names.flat(solution.learner([outcomes[z] for z in sample]))
        for sample in budget.watch(samples)
        if any(support.issuperset(sample) for support in possible)
    }


def _losses(
    question: Question, plays: Plays, points: Floats, budget: Budget
) -> tuple[Floats, Floats]:
    """Each play's loss at each outcome, and the least risk of a comparator at each point."""
    if isinstance(question.problem, ConvexProblem):
        with searching():
            minima = minima_of(question, budget)
            least = (minima.float_losses(minima.hints(points)) * points).sum(axis=1)
            return minima.float_losses(np.array(list(plays.values()), float)), least
    table = question.table_within(budget)
    columns = list(zip(*table.loss))
    # Sum in fractions, so that a huge row that is never played does no harm.
    losses = [
        [drawable(dot(play, column) * table.unit) for column in columns]
        for play in budget.watch(plays.values())
    ]
    reference = np.array([[drawable(cell * table.unit) for cell in row] for row in table.reference])
    return np.array(losses), (points @ reference.T).min(axis=1)

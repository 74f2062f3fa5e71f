"""The check's bounds on a learner's excess risk in a convex game.

The learner is given by its loss on each outcome after each histogram. Its expected loss is a
polynomial in the distribution P. The excess risk subtracts the least risk, ``min_w L_P(w)``.
"""

from __future__ import annotations

import functools
from collections.abc import Mapping, Sequence
from fractions import Fraction

import numpy as np

from minimax.base.budget import Budget
from minimax.base.numbers import Distribution, Histogram
from minimax.checking.basics import check_distribution, dot, require, whole_numbers
from minimax.checking.cells import maximum, rough_leaves
from minimax.checking.histograms import chances, histograms, one_more_draw
from minimax.convex.iid.proof import UpperBound
from minimax.convex.sets.enclosures import DecisionSet
from minimax.core.expressions import Expression
from minimax.core.proof import entry
from minimax.core.question import Question

Losses = Mapping[Histogram, Sequence[Fraction]]  # [histogram][outcome]
Polynomial = dict[Histogram, Fraction]  # Bernstein coefficients, in the order of `histograms`


def sample_sizes(question: Question) -> range:
    """The sizes of the samples that the learner acts on. Its risks on them are averaged."""
    if question.online:
        return range(question.n)
    return range(question.n, question.n + 1)


def check_allowed(question: Question, point: Distribution) -> None:
    """Check that nature may pick this distribution."""
    check_distribution(point, len(question.problem.outcomes), "Prior")
    if question.distributions:
        require(point in question.distributions, "Prior", "a distribution is not allowed")


def expected_loss(
    question: Question, losses: Losses, point: Distribution, budget: Budget
) -> Fraction:
    """The learner's expected loss on a fresh outcome, when all outcomes are drawn from `point`."""
    sizes = sample_sizes(question)
    total = Fraction(0)
    for size in sizes:
        table, scale = chances(point, size, budget=budget)
        parts = (chance * dot(point, entry(losses, h)) for h, chance in table.items())
        total += Fraction(sum(budget.watch(parts)), scale)
    return total / len(sizes)


def worst_risk(
    question: Question, game: DecisionSet, losses: Losses, bound: UpperBound
) -> Fraction:
    """An upper bound on the excess risk, over all the distributions that nature may pick."""
    if question.distributions:
        return max(
            expected_loss(question, losses, point, game.budget) - _least(game, bound, point)
            for point in question.distributions
        )
    polynomial, degree = _loss_polynomial(sample_sizes(question), game, losses)
    if bound.by_variance:
        return _worst_by_variance(game, polynomial, degree, bound)
    return _worst_by_interpolation(game, polynomial, degree, bound)


def _least(game: DecisionSet, bound: UpperBound, point: Distribution) -> Fraction:
    """A lower bound on the least risk."""
    return game.at_least(entry(bound.floors, point), point)


def _loss_polynomial(sizes: range, game: DecisionSet, losses: Losses) -> tuple[Polynomial, int]:
    """The expected loss and its degree. That is at least 2, the degree of a variance."""
    k, budget = game.k, game.budget
    degree = max(2, sizes[-1] + 1)
    polynomial = dict.fromkeys(histograms(k, sizes[0], budget=budget), Fraction(0))

    def total(h: Histogram, z: int) -> Fraction:
        """The smaller samples' part, and this sample's share of the mean loss."""
        if sum(h) not in sizes:
            return polynomial[h]
        return polynomial[h] + Fraction(entry(losses, h)[z], len(sizes))

    for size in range(sizes[0], degree):
        raised = one_more_draw(k, size, total, budget=budget)
        polynomial = dict(zip(histograms(k, size + 1, budget=budget), raised))
    return polynomial, degree


def _worst_by_interpolation(
    game: DecisionSet, polynomial: Polynomial, degree: int, bound: UpperBound
) -> Fraction:
    """A bound on the worst excess risk, with the least risk replaced by planes.

    The least risk is concave in P, so on a cell it lies above the plane through its vertices.

    That plane's coefficient at the histogram h is ``h · lows / degree``.
    """
    least = functools.cache(functools.partial(_least, game, bound))  # cells share vertices
    counts = np.array(list(polynomial), dtype=object)  # [histogram, vertex]
    # The solver allows a thousand times more for its floats than these cells are too high.
    cells = rough_leaves(list(polynomial.values()), game.k, degree, bound.cells, budget=game.budget)
    tops = []
    for values, scale, vertices in cells:
        lows, common = whole_numbers(map(least, vertices))
        # values / scale - counts · lows / (common * degree), over one denominator
        excesses = values * (common * degree) - counts @ (np.array(lows, dtype=object) * scale)
        tops.append(Fraction(excesses.max(), scale * common * degree))
    return max(tops)


def _worst_by_variance(
    game: DecisionSet, polynomial: Polynomial, degree: int, bound: UpperBound
) -> Fraction:
    """A bound on the worst excess risk, with the least risk replaced by a variance.

    If each loss is a squared distance to a target, the least risk is at least their variance.

    The variance is half the mean squared distance between the targets of two independent outcomes.
    Its coefficient at h takes that mean over the ordered pairs of different draws in h.
    """
    distances = _squared_distances(game.program.losses, game.budget)
    pairs = degree * (degree - 1)
    excesses = []
    for h, coefficient in game.budget.watch(polynomial.items()):
        spread = sum(count * dot(h, row) for count, row in zip(h, distances) if count)
        excesses.append(coefficient - Fraction(spread, 2 * pairs))
    whole, common = whole_numbers(excesses)  # so that rounding is as fine at any scale
    return maximum(whole, game.k, degree, bound.cells, Fraction(0), budget=game.budget) / common


def _squared_distances(losses: Sequence[Expression], budget: Budget) -> list[list[Fraction | int]]:
    """Between the targets of losses ``sum_j weight_j (a_j · w + b_zj)^2``, where only b has a z."""
    shapes = []  # [outcome][j]: weight_j and a_j
    targets = []  # [outcome][j]: b_zj
    for loss in budget.watch(losses):
        require(not any(loss.linear), "Variance", "a loss has a linear part")
        for term in loss.terms:
            require(term.atom == "square", "Variance", "a term is not a square")
            require(term.weight > 0, "Variance", "a square is subtracted")
            require(not term.arguments[0].terms, "Variance", "a square's argument is not affine")
        shapes.append([(term.weight, term.arguments[0].linear) for term in loss.terms])
        targets.append([term.arguments[0].constant for term in loss.terms])
        require(shapes[-1] == shapes[0], "Variance", "the losses differ in more than their targets")

    weights = [weight for weight, _ in shapes[0]]
    return [
        [dot(weights, [(a - b) ** 2 for a, b in zip(first, second)]) for second in targets]
        for first in budget.watch(targets)
    ]

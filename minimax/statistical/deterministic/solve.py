"""Bounds the best deterministic learner against a growing pool of distributions."""

from __future__ import annotations

import functools
from collections.abc import Iterator, Sequence
from fractions import Fraction

from minimax.base.arrays import Ints
from minimax.base.budget import Budget
from minimax.base.numbers import Distribution, Histogram, Indices
from minimax.core.method import Solver
from minimax.core.proof import Proved
from minimax.statistical.deterministic.choices import Choices, Scores
from minimax.statistical.deterministic.proof import Assignment
from minimax.statistical.iid.proof import Cover
from minimax.statistical.iid.risk import Risk, WorstCase
from minimax.statistical.questions import IidQuestion


def solve(question: IidQuestion, tol: Fraction, budget: Budget) -> Iterator[Proved]:
    """Ever narrower intervals, down to `tol`. Against a list the value is exact."""
    choices = Choices(question.table_within(budget), question.n, budget)
    if question.distributions:
        yield _confined(choices, question.distributions)
    else:
        yield from _everywhere(choices, tol, budget)


def _confined(choices: Choices, distributions: Sequence[Distribution]) -> Proved:
    """With every allowed distribution in the pool, a choice's score is its worst risk."""
    scores = Scores(choices)
    for point in distributions:
        scores.add(point)
    value, choice = scores.least()
    return _proved(scores, value, value, choice, ())


def _everywhere(choices: Choices, tol: Fraction, budget: Budget) -> Iterator[Proved]:
    table = choices.table
    risk = Risk(table, choices.n, range(len(table.reference)))
    scores = Scores(choices)
    scores.add(risk.distribution(0, [Fraction(1, risk.k)] * risk.k))
    bounded: dict[int, WorstCase] = {}
    while True:
        lower, choice = scores.least()
        settled = choice in bounded
        if not settled:
            bounded[choice] = risk.worst(choices.learner(choice), tol / table.unit, budget)
        best = min(bounded, key=lambda other: bounded[other].upper)
        upper = bounded[best].upper
        yield _proved(scores, lower, upper, best, bounded[best].covers)
        if settled or lower == upper:
            return
        scores.add(bounded[choice].point)


def _proved(
    scores: Scores, lower: Fraction, upper: Fraction, choice: int, covers: tuple[Cover, ...]
) -> Proved:
    """The bounds in the user's units, with a copy of the pool as it is now."""
    choices = scores.choices
    rows = zip(choices.counts.tolist(), choices.shares(choice).tolist())
    learner = {tuple(counts): tuple(shares) for counts, shares in rows}
    points, refutations = tuple(scores.points), scores.refutations.copy()
    proof = functools.partial(_proof, learner, covers, points, refutations)
    return Proved(lower * choices.table.unit, upper * choices.table.unit, proof)


def _proof(
    learner: dict[Histogram, Indices],
    covers: tuple[Cover, ...],
    points: tuple[Distribution, ...],
    refutations: Ints,
    budget: Budget,
) -> Assignment:
    return Assignment(learner, covers, points, tuple(refutations.tolist()))


SOLVER = Solver(solve)

"""Checks a Rademacher complexity on samples and distributions.

The lower bound is the complexity of the proof's own data. The upper bound is the largest Rad(h),
or for distributions the largest coefficient on any of the proof's cells.
"""

from __future__ import annotations

from fractions import Fraction

from minimax.base.budget import Budget
from minimax.checking.basics import Bounds, check_distribution, require
from minimax.checking.cells import maximum
from minimax.checking.histograms import chances, histograms
from minimax.core.method import Checker
from minimax.measures.functions import Columns
from minimax.measures.questions import RademacherQuestion
from minimax.measures.rademacher import sums
from minimax.measures.rademacher.proof import GivenData, WorstDistribution, WorstSample


def check(
    question: RademacherQuestion, proof: GivenData | WorstSample | WorstDistribution, budget: Budget
) -> Bounds:
    mismatch = f"the method {proof.method!r} does not apply to these data"
    require(question.has_given_data == isinstance(proof, GivenData), "Claim", mismatch)
    columns = Columns.of(question.functions, budget)
    if isinstance(proof, WorstSample):
        require(question.over == "worst", "Claim", mismatch)
        lower, upper = _worst_sample(question, columns, proof, budget)
    elif isinstance(proof, WorstDistribution):
        require(question.over == "iid", "Claim", mismatch)
        lower, upper = _worst_distribution(question, columns, proof, budget)
    else:
        lower = upper = on_given_data(question, columns, budget)
    per_round = columns.unit / question.n
    return lower * per_round, upper * per_round


def on_given_data(question: RademacherQuestion, columns: Columns, budget: Budget) -> Fraction:
    """n times the complexity of the question's own data, in the unit of the columns."""
    if question.distribution is not None:
        merged = columns.merged(question.distribution)
        return sums.on_distribution(columns.vectors, merged, question.n, budget)
    counts = columns.merged(question.counts or ())
    return sums.on_sample(columns.vectors, list(map(int, counts)), budget)


def _worst_sample(
    question: RademacherQuestion, columns: Columns, proof: WorstSample, budget: Budget
) -> Bounds:
    shares = [Fraction(count, question.n) for count in proof.counts]
    check_distribution(shares, len(question.points), "Sample")
    largest = max(sums.on_every_sample(columns.vectors, question.n, budget).values())
    counts = list(map(int, columns.merged(proof.counts)))
    return sums.on_sample(columns.vectors, counts, budget), Fraction(largest, 2**question.n)


def _worst_distribution(
    question: RademacherQuestion, columns: Columns, proof: WorstDistribution, budget: Budget
) -> Bounds:
    k, n = len(columns.vectors), question.n
    check_distribution(proof.distribution, len(question.points), "Distribution")
    point = columns.merged(proof.distribution)
    require(sum(point) == 1, "Distribution", "it gives weight to a constant column")
    total_of = sums.on_every_sample(columns.vectors, n, budget)

    chance_of, scale = chances(point, n, budget=budget)
    lower = Fraction(sum(chance * total_of[h] for h, chance in chance_of.items()), scale)
    coefficients = [total_of[h] for h in histograms(k, n, budget)]
    upper = maximum(coefficients, k, n, proof.cells, lower, budget=budget)
    return lower / 2**n, upper / 2**n


CHECKER = Checker(check, (RademacherQuestion,))

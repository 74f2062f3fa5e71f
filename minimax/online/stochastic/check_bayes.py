"""The lower bound: no learner's worst case is below its mean regret under a prior on P.

Let score(s, a) be the prior's mean of ``P(forms)^s (loss[a] · P)``: the chance of one history of
signals with counts s, times the loss of playing a after it. The least loss still to come is

    W(s) = min_a [ score(s, a) + sum over the forms e that may follow a of W(s + e) ],

with W = 0 after n rounds. If there are several contexts, each has its own minimum.
"""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterator
from fractions import Fraction

import numpy as np

from minimax.base.budget import Budget
from minimax.base.numbers import Histogram
from minimax.checking.basics import check_distribution, dot, whole_numbers
from minimax.checking.cells import each_histogram, plus
from minimax.core.proof import Prior
from minimax.online.stochastic.check_forms import FormGame


def bayes_regret(forms: FormGame, n: int, prior: Prior, budget: Budget) -> Fraction:
    """The least total regret that any learner has on average under the prior."""
    check_distribution([weight for weight, _ in prior], len(prior), "Prior")
    best = Fraction(0)  # the mean risk of the best comparator
    for weight, point in budget.watch(prior):
        check_distribution(point, forms.width, "Prior")
        whole, common = whole_numbers(point)
        best += weight * Fraction(min(dot(whole, row) for row in forms.reference), common)

    scores, scale = _scores(forms, n, prior, budget)
    signals = forms.signals()
    later: dict[Histogram, int] = {}  # W after one more round, times the scale
    for t in reversed(range(n)):
        now = {}
        for counts in budget.watch(_states(forms, t)):
            totals = list(scores(counts[1:]))
            if t + 1 < n:
                for action, following in signals.items():
                    for form in following:
                        totals[action] += later[plus(counts, form)]
            now[counts] = sum(min(totals[a] for a in actions) for actions in forms.contexts)
        later = now
    start = (0,) * len(forms.sets)
    return Fraction(later[start], scale) - n * best


def _states(forms: FormGame, t: int) -> Iterator[Histogram]:
    """The counts of the forms after t rounds. Form 0 is seen only if some action tells nothing."""
    if any(0 in row for row in forms.form_of):
        return each_histogram(len(forms.sets), t)
    return ((0, *counts) for counts in each_histogram(len(forms.sets) - 1, t))


def _scores(
    forms: FormGame, n: int, prior: Prior, budget: Budget
) -> tuple[Callable[[Histogram], list[int]], int]:
    """Each action's score, from the counts of the forms after form 0, as integers over a scale."""
    weights, total = whole_numbers(weight for weight, _ in prior)
    numerators, common = whole_numbers(p for _, point in prior for p in point)
    points = np.array(numerators, dtype=object).reshape(len(prior), -1)  # [atom, outcome]
    costs = np.array(  # [action, atom]
        [points @ np.array(row, dtype=object) for row in budget.watch(forms.loss)]
    )
    costs *= np.array(weights, dtype=object)

    ones = np.ones(len(prior), dtype=object)
    powers = []  # [form - 1][count][atom]: the form's chance to that power
    for outcomes in forms.sets[1:]:
        chance = points[:, list(outcomes)].sum(axis=1)
        powers.append([ones])
        for _ in budget.watch(range(n - 1)):
            powers[-1].append(powers[-1][-1] * chance)

    @functools.cache
    def scores(seen: Histogram) -> list[int]:
        likelihood = ones
        for row, count in zip(powers, seen):
            if count:
                likelihood = likelihood * row[count]
        # The loss and each count bring one factor of `common`, and the scale has n.
        missing = common ** (n - 1 - sum(seen))
        return list(costs @ likelihood * missing)

    return scores, total * common**n

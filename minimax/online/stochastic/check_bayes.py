"""The lower bound: no learner's worst case is below its mean regret under a prior on P.

Let score(s, a) be the prior's mean of ``P(forms)^s (loss[a] · P)``: the chance of one history of
signals with counts s, times the loss of playing a after it. The least loss still to come is

    W(s) = min_a [ score(s, a) + sum over the forms e that may follow a of W(s + e) ],

with W = 0 after n rounds. If there are several contexts, each has its own minimum.

No loss is negative, so W stays a lower bound when chances and scores are rounded down.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction

import numpy as np
from flint import fmpz_mat

from minimax.base.arrays import Exacts
from minimax.base.budget import Budget
from minimax.base.numbers import Histogram, Indices
from minimax.checking.basics import check_distribution, dot, whole_numbers
from minimax.checking.histograms import each_histogram, plus
from minimax.core.proof import Prior
from minimax.online.stochastic.check_forms import FormGame

_BITS = 100  # the binary places of the result that are right, for which the solver allows


def bayes_regret(forms: FormGame, n: int, prior: Prior, budget: Budget) -> Fraction:
    """A lower bound on the total regret that any learner has on average under the prior."""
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
) -> tuple[Callable[[Histogram], Sequence[int]], int]:
    """Each action's score rounded down, from the counts of the forms after form 0, over a scale.

    A likelihood is the product of those of the first half of the forms and of the second half. So
    the sums over the atoms are products of matrices, which FLINT does quickly.
    """
    # An atom's part of a score is too low by less than 2 n + 2 units times the largest loss. A
    # score counts once for each history of signals, in each round and context.
    histories = n * max(len(set(row)) for row in forms.form_of) ** n * len(forms.contexts)
    largest = max(map(max, forms.loss))
    bits = _BITS + ((2 * n + 2) * len(prior) * largest * histories).bit_length()

    halfway = (len(forms.sets) + 1) // 2
    front = _likelihoods(forms.sets[1:halfway], n, prior, bits, budget)
    back = _likelihoods(forms.sets[halfway:], n, prior, bits, budget)
    costs = np.array(  # [action, atom]
        [
            [(weight * dot(point, row) * 2**bits) // 1 for weight, point in budget.watch(prior)]
            for row in forms.loss
        ],
        dtype=object,
    )
    columns = list(back)  # the fewest counts first
    place = {counts: column for column, counts in enumerate(columns)}

    products: dict[Histogram, list[list[int]]] = {}  # [first half's counts][column][action]
    for seen, group in itertools.groupby(front, key=sum):
        firsts = list(budget.watch(group))
        possible = [back[counts].tolist() for counts in columns if seen + sum(counts) < n]
        weighted = np.vstack([costs * front[counts] >> bits for counts in firsts])
        product = fmpz_mat(possible) * fmpz_mat(weighted.T.tolist())
        table = np.array(list(map(int, product.entries())), dtype=object)
        by_counts = table.reshape(len(possible), len(firsts), -1).swapaxes(0, 1)
        products.update(zip(firsts, by_counts.tolist()))

    def scores(seen: Histogram) -> Sequence[int]:
        return products[seen[: halfway - 1]][place[seen[halfway - 1 :]]]

    return scores, 4**bits


def _likelihoods(
    sets: Sequence[Indices], n: int, prior: Prior, bits: int, budget: Budget
) -> dict[Histogram, Exacts]:
    """``[counts][atom]``: the product of these forms' chances, rounded down to `bits` places.

    The counts sum to less than n, and the smaller sums come first.
    """
    chances = [
        np.array([sum(point[z] for z in form) * 2**bits // 1 for _, point in prior], dtype=object)
        for form in budget.watch(sets)
    ]
    layer = {(0,) * len(sets): np.full(len(prior), 2**bits, dtype=object)}
    likelihoods = dict(layer)
    for _ in range(n - 1):
        before, layer = layer, {}
        for counts, likelihood in budget.watch(before.items()):
            for form, chance in enumerate(chances):
                if (more := plus(counts, form)) not in layer:
                    layer[more] = likelihood * chance >> bits
        likelihoods |= layer
    return likelihoods

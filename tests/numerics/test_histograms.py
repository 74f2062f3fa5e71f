import itertools
import math
from collections import Counter

import numpy as np
import pytest

import minimax as mm
from minimax.base.budget import Budget, Limits
from minimax.numerics import histograms as hist

SHAPES = pytest.mark.parametrize(("k", "n"), [(1, 3), (2, 5), (3, 1), (4, 0), (5, 4)])


def by_listing_sequences(weights, n):
    """The total weight of the sequences that have each histogram, in the order of the list."""
    k, totals = len(weights), Counter()
    for sequence in itertools.product(range(k), repeat=n):
        totals[tuple(map(sequence.count, range(k)))] += math.prod(weights[z] for z in sequence)
    return [totals[tuple(h)] for h in hist.histograms(k, n).tolist()]


@SHAPES
def test_histograms_are_ranked_and_linked(k, n):
    counts = hist.histograms(k, n)
    every = [h for h in itertools.product(range(n + 1), repeat=k) if sum(h) == n]
    assert sorted(map(tuple, counts.tolist())) == every
    assert hist.count(k, n) == len(every)
    assert hist.rank(counts).tolist() == list(range(len(counts)))
    assert (hist.histograms(k, n + 1)[hist.up(k, n)] == counts[:, None] + np.eye(k)).all()


def test_successors_of_a_table_longer_than_one_block():
    counts = hist.build(3, 450)
    assert (hist.build(3, 451)[hist.successors(counts)] == counts[:, None] + np.eye(3)).all()


def test_renaming_outcomes():
    counts = hist.histograms(3, 4)
    renamed = counts[hist.permuted(counts, [1, 2, 0])]
    assert (renamed[:, [1, 2, 0]] == counts).all()


@SHAPES
def test_orderings_count_sequences(k, n):
    assert hist.orderings(k, n).tolist() == by_listing_sequences([1] * k, n)


@pytest.mark.parametrize("n", [0, 1, 4])
@pytest.mark.parametrize(
    "weights", [[3], [2, 5], [0, 7], [4, 0, 10**30], [1, 2, 3], [2, 0, 3, 5], [0, 0, 1, 0]]
)
def test_chances(weights, n):
    exact = by_listing_sequences(weights, n)
    assert hist.exact_probabilities(weights, n).tolist() == exact
    point = np.array([[weight / sum(weights) for weight in weights]])
    expected = [chance / sum(weights) ** n for chance in exact]
    assert hist.probabilities(point, n)[0] == pytest.approx(expected, rel=1e-12, abs=1e-80)


def test_numpy_weights_do_not_wrap():
    assert hist.exact_probabilities(np.array([2**40, 1]), 3)[0] == 2**120


@pytest.mark.parametrize("limits", [Limits(seconds=1e-9), Limits(memory=1e4)])
@pytest.mark.parametrize(
    "table",
    [
        lambda budget: hist.build(4, 77, budget=budget),
        lambda budget: hist.orderings(2, 7777, budget=budget),
        lambda budget: hist.require_tables(3, 177, budget),
        lambda budget: hist.exact_probabilities([1, 2**50], 777, budget),
    ],
)
def test_tables_keep_the_limits(table, limits):
    with pytest.raises(mm.LimitError):
        table(Budget(limits))

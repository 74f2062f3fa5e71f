"""The histograms of n draws, with their exact chances, as the checks list them."""

from __future__ import annotations

import functools
import itertools
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import TypeVar, cast

from minimax.base.arrays import Array
from minimax.base.budget import Budget
from minimax.base.numbers import Histogram, orderings
from minimax.checking.basics import require, whole_numbers

Value = TypeVar("Value", Fraction, Array)

_UNLIMITED = Budget()  # for a table that is known to be small, or to be built already
_BATCH = 4096  # histograms listed between two looks at the budget: a few milliseconds' work


def histograms(k: int, n: int, budget: Budget = _UNLIMITED) -> dict[Histogram, int]:
    """Every histogram of n draws from k outcomes, in lexicographic order, with its position.

    >>> histograms(2, 2)
    {(0, 2): 0, (1, 1): 1, (2, 0): 2}
    """
    shelf = _shelf(k, n)
    if not shelf:
        each = 150 + 8 * k  # bytes of a tuple, and of its entry in the dictionary
        budget.require(histogram_count(k, n), "histograms", each)
        places = {}
        for place, h in enumerate(each_histogram(k, n)):
            if place % _BATCH == 0:
                budget.check()
            places[h] = place
        shelf.append(places)
    return shelf[0]


@functools.lru_cache(maxsize=64)
def _shelf(k: int, n: int) -> list[dict[Histogram, int]]:
    """Where `histograms` keeps a finished table, for later calls with any budget."""
    return []


def each_histogram(k: int, n: int) -> Iterator[Histogram]:
    """The histograms in lexicographic order: the gaps between k - 1 cuts of the range 0 to n."""
    for cuts in itertools.combinations_with_replacement(range(n + 1), k - 1):
        yield tuple(map(int.__sub__, (*cuts, n), (0, *cuts)))


def histogram_count(k: int, n: int) -> int:
    """The number of histograms. Past 2^99, where no table is that long, it may be too small."""
    return math.comb(n + k - 1, min(n, k - 1, 99))


def check_histograms(
    table: Mapping[Histogram, object], k: int, sizes: Sequence[int], *, budget: Budget
) -> None:
    """Check that the table's keys are exactly the histograms of these sizes."""
    # Counting comes first, so that a short proof cannot make the checker list a huge table.
    expected = 0
    for n in budget.watch(sizes):
        expected += histogram_count(k, n)
        if expected > len(table):
            break
    require(expected == len(table), "Learner", "a histogram is missing, or there is one too many")
    for n in budget.watch(sizes):
        listed = all(h in table for h in histograms(k, n, budget))
        require(listed, "Learner", "a histogram is missing, and another key has its place")


def plus(h: Histogram, z: int, change: int = 1) -> Histogram:
    """The histogram with `change` more draws of z."""
    return (*h[:z], h[z] + change, *h[z + 1 :])


_orderings = functools.lru_cache(maxsize=2**16)(orderings)


def chances(
    point: Sequence[Fraction], n: int, *, budget: Budget
) -> tuple[dict[Histogram, int], int]:
    """The chance of each possible histogram, as integers over a common denominator."""
    weights, common = whole_numbers(point)
    powers = [[1] for _ in weights]  # [outcome][count]: the outcome's weight to that power
    for _ in budget.watch(range(n)):
        for row, weight in zip(powers, weights):
            row.append(row[-1] * weight)
    result = {}
    for h in budget.watch(histograms(len(point), n, budget)):
        factors = list(map(list.__getitem__, powers, h))
        if all(factors):
            result[h] = _orderings(h) * math.prod(factors)
    return result, common**n


def one_more_draw(
    k: int, n: int, value: Callable[[Histogram, int], Value], *, budget: Budget
) -> list[Value]:
    """The coefficients of ``E value(h, z)``, where h is the histogram of n draws and z is one more.

    Given the histogram H of all n + 1 draws, the last of them is z with chance ``H[z] / (n + 1)``.
    A value is a rational number, or an array of them.
    """
    share = Fraction(1, n + 1)
    coefficients: list[Value] = []
    for h in budget.watch(histograms(k, n + 1, budget)):
        terms = (count * value(plus(h, z, -1), z) for z, count in enumerate(h) if count)
        coefficients.append(cast(Value, share * sum(terms)))
    return coefficients

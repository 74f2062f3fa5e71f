"""Histograms of n draws from k outcomes: their list, their positions in it, and their chances.

A histogram's *tails* are its draws of outcomes 1 and above, of 2 and above, and so on. Histograms
are listed in the lexicographic order of their tails. A position then does not depend on the draws
of outcome 0, so the list for n draws is the start of the list for n + 1.

>>> histograms(3, 2).tolist()
[[2, 0, 0], [1, 1, 0], [1, 0, 1], [0, 2, 0], [0, 1, 1], [0, 0, 2]]
"""

from __future__ import annotations

import functools
import math
from collections.abc import Iterator, Sequence

import numpy as np

from minimax.base.arrays import Array, Exacts, Floats, Ints
from minimax.base.budget import Budget
from minimax.numerics.tables import UNLIMITED, kept

_LOG_OF_ZERO = -1e6  # finite, so that a count of 0 cancels it
_LOG_OF_NEGLIGIBLE = -200  # smaller chances become 0, since products near underflow are slow
_BITS_AT_ONCE = 2**23  # of exact products between two looks at the budget: some 20 milliseconds
_BLOCK = 2**18  # entries of a table that are made between two looks at the budget
_INT_BYTES = 40  # a Python integer without its digits, and the pointer to it


def count(k: int, n: int) -> int:
    """How many histograms there are. Past 2^1000 it is only a lower bound, which keeps it quick."""
    return math.comb(n + k - 1, min(n, k - 1, 1000))


def require_tables(k: int, n: int, budget: Budget) -> None:
    """Build the tables for n draws from k outcomes, or refuse if they pass the budget."""
    histograms(k, n, budget=budget)
    _log_orderings(k, n, budget=budget)


def build(k: int, n: int, *, budget: Budget = UNLIMITED) -> Ints:
    """``[h, z]``: every histogram, in the order of `rank`."""
    budget.require(count(k, n), "histograms", 24 * k)  # the result, and two arrays for each level
    levels = []
    tails = np.array([n])
    for _ in budget.watch(range(k - 1)):
        parents, following = _next_tails(tails)
        levels.append((parents, tails[parents] - following))
        tails = following

    result = np.empty((len(tails), k), dtype=np.int64)
    result[:, -1] = tails
    ancestors = np.arange(len(tails))
    for z in budget.watch(reversed(range(k - 1))):
        parents, draws = levels.pop()
        result[:, z] = draws[ancestors]
        ancestors = parents[ancestors]
    return result


histograms = kept(32)(build)


def _next_tails(tails: Ints) -> tuple[Ints, Ints]:
    """After a tail t, the next is one of 0 to t. For each of those: whose it is, and which."""
    choices = tails + 1
    parents = np.repeat(np.arange(len(tails)), choices)
    starts = np.cumsum(choices) - choices
    return parents, np.arange(len(parents)) - starts[parents]


@functools.lru_cache(maxsize=16)
def _fewer(k: int, size: int) -> Ints:
    """``[i, s]``: the number of histograms of i outcomes with fewer than s draws.

    An entry that overflows belongs to a list that is too long to build, so it is never read.
    """
    table = np.zeros((k, size + 1), dtype=np.int64)
    table[0, 1:] = 1
    for i in range(1, k):
        table[i] = np.cumsum(table[i - 1])
    return table


def _skipped(tails: Ints) -> Ints:
    """For each tail, last first: the histograms that agree before it, but have a smaller one."""
    k = tails.shape[-1] + 1
    size = 1 << int(tails.max(initial=1)).bit_length()  # a power of 2, so that tables are shared
    return _fewer(k, size)[np.arange(1, k), tails]


def rank(counts: Ints) -> Ints:
    """The position of each histogram, along the last axis, among those of its own size."""
    tails = np.cumsum(counts[..., :0:-1], axis=-1)
    return _skipped(tails).sum(axis=-1)


def successors(counts: Ints, *, budget: Budget = UNLIMITED) -> Ints:
    """``[h, z]``: the position of h + e_z among the histograms with one more draw."""
    result = np.empty(counts.shape, dtype=np.int64)
    rows = 1 + _BLOCK // counts.shape[1]
    for start in budget.watch(range(0, len(counts), rows)):
        block = slice(start, start + rows)
        tails = np.cumsum(counts[block, :0:-1], axis=1)
        here = _skipped(tails)
        # A draw of z adds 1 to each of the first z tails.
        gains = (_skipped(tails + 1) - here)[:, ::-1]
        result[block] = np.cumsum(np.column_stack([here.sum(axis=1), gains]), axis=1)
    return result


@kept(32)
def up(k: int, n: int, *, budget: Budget = UNLIMITED) -> Ints:
    """The `successors` of all the histograms of n draws."""
    return successors(histograms(k, n, budget=budget), budget=budget)


def permuted(counts: Ints, permutation: Sequence[int] | Array) -> Ints:
    """The position of each histogram after outcome z is renamed ``permutation[z]``."""
    return rank(counts[:, np.argsort(permutation)])


@kept(32)
def orderings(k: int, n: int, *, budget: Budget = UNLIMITED) -> Exacts:
    """The multinomial coefficient of each histogram, as Python integers.

    It is the product of the ways to choose each tail from the one before.
    """
    budget.require(count(k, n), "histograms", 2 * _INT_BYTES + n * math.log2(k) / 8)
    if k == 1:
        return np.ones(1, dtype=object)
    ways = _binomial_terms(n, 1, 1, budget)
    if k == 2:
        return ways
    pascal = np.concatenate([_binomial_terms(row, 1, 1, budget) for row in range(n + 1)])
    tails = np.arange(n + 1)
    for _ in range(k - 2):
        rows = tails * (tails + 1) // 2  # where each tail's row of Pascal's triangle starts
        parents, tails = _next_tails(tails)
        places = rows[parents] + tails
        ways = ways[parents]
        for block in _blocks(len(ways), n, budget):
            ways[block] *= pascal[places[block]]
    return ways


def _binomial_terms(n: int, a: int, b: int, budget: Budget) -> Exacts:
    """The terms ``C(n, j) a^(n - j) b^j`` for a > 0, each from the last by two short factors."""
    terms = [a**n]
    for j in budget.watch(range(n)):
        terms.append(terms[-1] * ((n - j) * b) // ((j + 1) * a))
    return np.array(terms, dtype=object)


def _blocks(size: int, bits: int, budget: Budget) -> Iterator[slice]:
    """Slices of an array of integers with about so many bits, with a look at the budget between."""
    step = 1 + _BITS_AT_ONCE // (bits + 64)
    return budget.watch(slice(start, start + step) for start in range(0, size, step))


@kept(32)
def _log_orderings(k: int, n: int, *, budget: Budget = UNLIMITED) -> Floats:
    ways = orderings(k, n, budget=budget)
    logs = np.empty(len(ways))
    for block in _blocks(len(ways), n, budget):
        logs[block] = [math.log(way) for way in ways[block]]
    return logs


def probabilities(points: Floats, n: int) -> Floats:
    """``[point, h]``: the chance of each histogram, which is its Bernstein polynomial.

    These floats serve searches only. Their error has no bound here.
    """
    k = points.shape[1]
    return chances_of(points, histograms(k, n), _log_orderings(k, n))


def chances_of(points: Floats, counts: Ints, log_orderings: Floats) -> Floats:
    """``[point, h]``: the chances in floats of the histograms that are listed in `counts`."""
    logs = np.log(points, out=np.full(points.shape, _LOG_OF_ZERO), where=points > 0)
    # This is the local search's inner loop, so one array is reused for every step.
    result = logs @ counts.T.astype(float)
    result += log_orderings
    counted = result > _LOG_OF_NEGLIGIBLE
    np.maximum(result, _LOG_OF_NEGLIGIBLE, out=result)
    np.exp(result, out=result)
    result *= counted
    return result


def exact_probabilities(numerators: Sequence[int], n: int, budget: Budget = UNLIMITED) -> Exacts:
    """The chance of each histogram times ``sum(numerators) ** n``, as Python integers."""
    counts = histograms(len(numerators), n, budget=budget)
    impossible = counts[:, [not weight for weight in numerators]].any(axis=1)
    # The possible histograms are those of the outcomes that have weight, and in the same order.
    weights = [int(weight) for weight in numerators if weight]
    result = np.zeros(len(counts), dtype=object)
    result[~impossible] = _multinomial_terms(weights, n, budget)
    return result


def _multinomial_terms(weights: list[int], n: int, budget: Budget) -> Exacts:
    """The terms of ``sum(weights) ** n``, for positive weights."""
    k = len(weights)
    bits = n * sum(weights).bit_length()
    budget.require(count(k, n), "exact chances", _INT_BYTES + bits / 7)  # 30 bits take 4 bytes
    if k == 1:
        return np.array([weights[0] ** n], dtype=object)
    if k == 2:  # here n may be in the thousands, where a product of two long integers is slow
        return _binomial_terms(n, weights[0], weights[1], budget)
    counts = histograms(k, n, budget=budget)
    terms = orderings(k, n, budget=budget).copy()
    for z, weight in enumerate(weights):
        powers = np.cumprod(np.array([1] + [weight] * n, dtype=object))
        for block in _blocks(len(terms), bits, budget):
            terms[block] *= powers[counts[block, z]]
    return terms

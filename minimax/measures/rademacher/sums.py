"""Exact sums over the signs. Each gives n times a complexity, in the unit of the columns."""

from __future__ import annotations

import functools
import math
from collections.abc import Sequence
from fractions import Fraction

import numpy as np
from flint import fmpz_mpoly_ctx

from minimax.base.arrays import Array
from minimax.base.budget import Budget
from minimax.base.errors import LimitError
from minimax.base.limits import about
from minimax.base.numbers import Histogram, Indices, Rows
from minimax.checking.basics import whole_numbers

_ADVICE = "Use a smaller n, or fewer distinct columns"
_MOST_TERMS = 5 * 10**10  # some minutes of work
_TERMS_A_SAMPLE = 5_000  # the calls for one sample take as long as so many terms
_TERMS_A_SECOND = 2e8
_LONG_TERM = 20  # a term in Python's integers takes as long as so many in NumPy's


def on_sample(vectors: Rows, counts: Sequence[int], budget: Budget) -> Fraction:
    """n times the complexity of a sample that has each column so many times."""
    used = [(vector, count) for vector, count in zip(vectors, counts) if count]
    if not used:
        return Fraction(0)
    draws = [({vector: 1}, count) for vector, count in sorted(used, key=lambda pair: -pair[1])]
    return _mean_maximum(draws, math.prod(count + 1 for _, count in used), budget)


def on_distribution(vectors: Rows, chances: Sequence[Fraction], n: int, budget: Budget) -> Fraction:
    """n times the complexity under these chances of the columns. The rest is a constant one's."""
    weights, total = whole_numbers(chances)
    law = {vector: weight for vector, weight in zip(vectors, weights) if weight}
    if sum(weights) < total:
        constant = (0,) * len(vectors[0])
        law[constant] = law.get(constant, 0) + total - sum(weights)
    return _mean_maximum([(law, n)], _signed_histograms(len(law), n), budget)


def _mean_maximum(
    draws: list[tuple[dict[Indices, int], int]], most_sums: int, budget: Budget
) -> Fraction:
    """``E max_g S_g``, where S adds up signed columns. Each law of columns is drawn so many times.

    The law of S is kept as a generating function, whose exponents are the entries of S. So sums
    that are equal fall together, and few functions make few terms however many columns there are.
    """
    size = len(next(iter(draws[0][0])))
    # An exponent may not be negative, so each draw adds a constant to every entry.
    lifts = [[max(map(abs, entries)) for entries in zip(*law)] for law, _ in draws]
    lifted = [sum(lift[g] * times for lift, (_, times) in zip(lifts, draws)) for g in range(size)]
    sums = min(most_sums, math.prod(2 * reach + 1 for reach in lifted))
    bits = sum(times * sum(law.values()).bit_length() for law, times in draws)
    budget.require(sums, "sums of signs", 100 + 16 * size + bits / 2, _ADVICE)
    # The first law, if it has one column, gives a binomial at once. Other draws come one by one.
    at_once = draws[0][1] if len(draws[0][0]) == 1 else 0
    slowest = max((len(law) * times for law, times in draws[bool(at_once) :]), default=0)
    _require_few(sums * slowest * (1 + bits // 64))

    ring = fmpz_mpoly_ctx.get(("s", size))
    one_by_one = []
    for (law, times), lift in zip(draws, lifts):
        one_draw = sum(
            ring.term(weight, [up + sign * entry for up, entry in zip(lift, vector)])
            for vector, weight in law.items()
            for sign in (-1, 1)
        )
        one_by_one += [one_draw] * times
    generating = one_by_one[0] ** at_once
    for done in range(at_once, len(one_by_one)):
        budget.check(done / len(one_by_one), _ADVICE)
        generating *= one_by_one[done]
    total = math.prod((2 * sum(law.values())) ** times for law, times in draws)

    weighted = 0
    for term in budget.watch(range(len(generating)), _ADVICE):
        best = max(exponent - up for exponent, up in zip(generating.monomial(term), lifted))
        weighted += generating.coefficient(term) * best
    return Fraction(int(weighted), total)


def on_every_sample(vectors: Rows, n: int, budget: Budget) -> dict[Histogram, int]:
    """For each histogram of n columns, times 2^n.

    Samples that begin with the same columns share the sums over those columns' signs.
    """
    k, size = len(vectors), len(vectors[0])
    reach = n * max(max(map(abs, vector)) for vector in vectors)  # no sum is larger
    samples = math.comb(n + k - 1, min(n, k - 1, 100))
    budget.require(samples, "samples", 200 + 8 * k + n / 7, _ADVICE)
    is_short = (reach + 1) << n < 2**63
    terms = _signed_histograms(k, n) * (size + (0 if is_short else _LONG_TERM))
    _require_few(terms + samples * _TERMS_A_SAMPLE)
    parts = min(k, n)  # an even sample has the most sums
    budget.require((n / parts + 1) ** parts, "sums of signs", 50 * (size + 2) + n / 4, _ADVICE)

    columns = np.array(vectors, dtype=np.min_scalar_type(-reach - 1))
    count_type = np.int64 if is_short else object

    @functools.lru_cache(maxsize=1024)
    def signs(count: int) -> tuple[Array, Array]:
        """The values of a sum of so many signs, and the number of ways to get each."""
        ways = [1]
        for ones in budget.watch(range(count), _ADVICE):
            ways.append(ways[-1] * (count - ones) // (ones + 1))
        values = np.arange(-count, count + 1, 2)
        return values.astype(columns.dtype), np.array(ways, dtype=count_type)

    found: dict[Histogram, int] = {}
    counts = [0] * k

    def extend(first: int, left: int, sums: Array, ways: Array) -> None:
        """Give out `left` more draws to the columns from `first` on. `sums` is [function, way]."""
        for z in range(first, k):
            for count in range(1 if z < k - 1 else left, left + 1):
                counts[z] = count
                values, more_ways = signs(count)
                longer = sums[:, None, :] + np.outer(columns[z], values)[:, :, None]
                if count < left:
                    joint = np.outer(more_ways, ways).ravel()
                    extend(z + 1, left - count, longer.reshape(size, -1), joint)
                else:
                    found[tuple(counts)] = int(more_ways @ (longer.max(axis=0) @ ways))
                    budget.check(len(found) / samples, _ADVICE)
            counts[z] = 0

    extend(0, n, np.zeros((size, 1), columns.dtype), np.ones(1, count_type))
    budget.spend((terms + samples * _TERMS_A_SAMPLE) / _TERMS_A_SECOND)
    return found


def _signed_histograms(k: int, n: int) -> int:
    """The number of histograms of n draws of a column and a sign, or less if that is past 2^100."""
    return math.comb(n + 2 * k - 1, min(n, 2 * k - 1, 100))


def _require_few(terms: int) -> None:
    if terms > _MOST_TERMS:
        raise LimitError(
            f"The sum over the signs has about {about(terms)} terms, and the limit is "
            f"{_MOST_TERMS:,}. {_ADVICE}."
        )

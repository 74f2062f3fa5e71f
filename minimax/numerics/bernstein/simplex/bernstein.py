"""Polynomials on a simplex in Bernstein form.

A polynomial of degree N in k barycentric coordinates is ``E c[H]``, where H is the histogram of N
draws. So it lies below its largest coefficient, and at a vertex it equals the coefficient there.
Coefficients run down axis 0, in the order of `histograms`, and each column is another polynomial.
"""

from __future__ import annotations

import functools
from collections.abc import Sequence
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from minimax.base.arrays import Array, Floats, Ints
from minimax.base.budget import Budget
from minimax.numerics.histograms import count, histograms, rank, up
from minimax.numerics.tables import UNLIMITED, kept

UNDERFLOW = Fraction(1, 2**1000)  # what underflow may add in one split: see `split_error`
_LOW_DEGREE = 12  # see `split_each`


def times_linear(parts: Array, k: int, n: int) -> Array:
    """``n + 1`` times the coefficients of ``sum_i x_i parts[:, i]``, for parts of degree n."""
    draws = histograms(k, n) + 1
    following = up(k, n)
    result = np.zeros((count(k, n + 1), *parts.shape[2:]), dtype=parts.dtype)
    for i in range(k):
        result[following[:, i]] += (parts[:, i].T * draws[:, i]).T
    return result


@functools.lru_cache(maxsize=32)
def corners(k: int, degree: int) -> Ints:
    """The position of each vertex's own coefficient."""
    return rank(degree * np.eye(k, dtype=np.int64))


@kept(16)
def neighbours(k: int, degree: int, *, budget: Budget = UNLIMITED) -> NDArray[np.int32]:
    """``[H, i, j]``: the position of H + e_i - e_j, or of H itself where H_j is 0."""
    size = count(k, degree)
    budget.require(size, "polynomial coefficients", 4 * k * k)
    following = up(k, degree - 1, budget=budget)
    table = np.empty((size, k, k), dtype=np.int32)
    for j in budget.watch(range(k)):
        table[:, :, j] = np.arange(size)[:, None]
        table[following[:, j], :, j] = following
    return table


def split(
    coefficients: Array,
    k: int,
    degree: int,
    i: int,
    j: int,
    t: Fraction,
    budget: Budget = UNLIMITED,
) -> Array:
    """The coefficients on the cell in which ``(1 - t) v_i + t v_j`` replaces vertex j.

    A draw of the new vertex is a draw of j with chance t, and of i otherwise. Floats are within
    `split_error`. Integers are exact, and come back multiplied by ``t.denominator ** degree``.
    """
    if coefficients.dtype != object:
        return _split_matrix(k, degree, i, j, t, budget=budget) @ coefficients

    # De Casteljau's algorithm rewrites one of those draws at a time.
    draws = histograms(k, degree)[:, j]
    beside = neighbours(k, degree, budget=budget)[:, i, j]
    stay = t.numerator
    leave = t.denominator - t.numerator
    result = coefficients.copy()
    for done in budget.watch(range(degree)):
        rows = np.flatnonzero(draws > done)
        if stay == leave:  # t is 1/2, so both are 1
            result[rows] += result[beside[rows]]
        else:
            result[rows] = stay * result[rows] + leave * result[beside[rows]]
    powers = np.array([t.denominator**power for power in range(degree + 1)], dtype=object)
    return (result.T * powers[degree - draws]).T


def split_each(
    block: Floats, k: int, degree: int, splits: Sequence[tuple[int, int, Fraction]], budget: Budget
) -> Floats:
    """``block[cell, coefficient, polynomial]`` after each cell's own `split`, within `split_error`.

    At a low degree, de Casteljau's algorithm on all the cells beats a matrix for each. It has three
    roundings for each draw, of t or 1 - t, of a product and of a sum, and so errs by no more.
    """
    if degree > _LOW_DEGREE:
        return np.array([split(cell, k, degree, *at, budget) for cell, at in zip(block, splits)])
    cells, size, _ = block.shape
    firsts, seconds, places = zip(*splits)
    draws = histograms(k, degree).T[list(seconds)].ravel()
    starts = size * np.arange(cells)[:, None]
    beside = (neighbours(k, degree, budget=budget)[:, firsts, seconds].T + starts).ravel()
    ratios = [t.as_integer_ratio() for t in places]
    stay = np.repeat([above / below for above, below in ratios], size)[:, None]
    leave = np.repeat([(below - above) / below for above, below in ratios], size)[:, None]

    result = block.reshape(cells * size, -1).copy()
    rows = np.arange(len(result))
    for done in budget.watch(range(degree)):
        rows = rows[draws[rows] > done]
        result[rows] = stay[rows] * result[rows] + leave[rows] * result[beside[rows]]
    return result.reshape(block.shape)


def split_error(degree: int) -> Fraction:
    """One `split` in floats errs by at most ``split_error * M + UNDERFLOW``.

    M is the largest coefficient in size. Write N for the degree, which is below 2^24 for any matrix
    that fits in memory, and u for 2^-53. A result is a mean of at most N + 1 coefficients.

    - A weight takes N steps of Pascal's rule, with three roundings in each: of t or 1 - t, of a
      product and of a sum. Its product with a coefficient and their sum make N + 1 more. The exact
      weights sum to 1, so the error is at most ``((1 + u)^(4 N + 1) - 1) M < (4 N + 2) u M``.
    - Underflow moves a weight by at most 2 N 2^-1074, which adds far less than another u M.
    - Underflow moves each of the N + 1 products by at most 2^-1074, less than `UNDERFLOW` in all.
    - No partial sum passes 2 M, so nothing overflows unless M is within a factor 2 of doing so.
    """
    return Fraction(4 * degree + 8, 2**53)


@kept(256)
def _split_matrix(
    k: int, degree: int, i: int, j: int, t: Fraction, *, budget: Budget
) -> sparse.csr_array:
    """The matrix that takes a cell's coefficients to those of one side of a split.

    Row H has the chance that m of its draws of j become draws of i, at H + m (e_i - e_j).
    """
    draws = histograms(k, degree)[:, j]
    beside = neighbours(k, degree, budget=budget)[:, i, j]
    starts = np.concatenate([[0], np.cumsum(draws + 1)])
    # A weight and its column take 16 bytes, and the binomial chances are no more numerous.
    budget.require(starts[-1], "weights for splitting a cell", 24)

    binomial = _binomial_chances(degree, t, budget)
    triangle = draws * (draws + 1) // 2  # where each histogram's row of `binomial` starts
    columns = np.empty(starts[-1], dtype=starts.dtype)
    weights = np.empty(starts[-1])
    rows = np.arange(len(draws))
    sources = rows.astype(beside.dtype)
    for moved in budget.watch(range(degree + 1)):
        places = starts[rows] + moved
        columns[places] = sources
        weights[places] = binomial[triangle[rows] + moved]
        more = draws[rows] > moved
        rows, sources = rows[more], beside[sources[more]]
    return sparse.csr_array((weights, columns, starts), shape=(len(draws), len(draws)))


def _binomial_chances(degree: int, t: Fraction, budget: Budget) -> Floats:
    """``C(d, m) t^(d - m) (1 - t)^m`` for m <= d <= degree, one row after another."""
    stay, leave = float(t), float(1 - t)
    chances = np.zeros(count(3, degree))
    row = chances[:1]
    row[0] = 1
    for d in budget.watch(range(1, degree + 1)):
        start = d * (d + 1) // 2
        above, row = row, chances[start : start + d + 1]
        row[:-1] = above * stay
        row[1:] += above * leave
    return chances


def fold(coefficients: Array, k: int, degree: int, i: int, j: int) -> Array:
    """A polynomial without vertex i that bounds this one, once the weight of i is moved to j.

    It takes the largest of the coefficients that fall together, which needs no rounding.
    """
    order, starts = _fold_groups(k, degree, i, j)
    return np.maximum.reduceat(coefficients[order], starts, axis=0)


@functools.lru_cache(maxsize=1024)
def _fold_groups(k: int, degree: int, i: int, j: int) -> tuple[Ints, Ints]:
    """The histograms in the order of where they fall, and the start of each group."""
    counts = histograms(k, degree).copy()
    counts[:, j] += counts[:, i]
    targets = rank(np.delete(counts, i, axis=1))
    order = np.argsort(targets, kind="stable")
    return order, np.flatnonzero(np.diff(targets[order], prepend=-1))

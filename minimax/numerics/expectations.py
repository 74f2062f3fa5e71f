"""Many polynomials at many points in floats, without the chance of each histogram at each point.

Counts of n draws are independent Poisson counts with means n P, given that they sum to n. So the
chance of a histogram is a factor for the first half of the outcomes, times one for the second half,
over a constant. The halves have few histograms, and for each number of draws in the first half, the
sum over both is one matrix product. The error has no bound here, so this serves searches only.
"""

from __future__ import annotations

import math
from collections.abc import Callable

import numpy as np
from scipy.special import gammaln

from minimax.base.arrays import Floats, Ints
from minimax.numerics import histograms as hist
from minimax.numerics.tables import kept

_FEW = 200  # up to so many histograms, a table of all their chances is quicker
_TINY = 1e-300  # takes the place of a chance of 0, whose logarithm is not finite
_LOG_OF_NEGLIGIBLE = -200  # smaller factors are raised to this, as products near underflow are slow


def expectation(values: Floats, k: int, n: int) -> Callable[[Floats], Floats]:
    """The function from ``points[point, outcome]`` to ``E values[H, column]`` under each point.

    >>> draws = hist.histograms(4, 30).astype(float)
    >>> expectation(draws, 4, 30)(np.array([[0.5, 0.3, 0.2, 0.0]])).round(6).tolist()
    [[15.0, 9.0, 6.0, 0.0]]
    """
    if not is_split(k, n):
        return lambda points: hist.probabilities(points, n) @ values
    half = k // 2
    blocks = _blocks(k, n)
    # For each block, a matrix [(first half, column), second half].
    matrices = [values[places].swapaxes(1, 2).reshape(-1, places.shape[1]) for *_, places in blocks]
    chance_of_total = math.exp(n * math.log(n) - n - math.lgamma(n + 1))

    def at(points: Floats) -> Floats:
        first, second = _poisson(points[:, :half], n), _poisson(points[:, half:], n)
        total = np.zeros((values.shape[1], len(points)))
        for (firsts, seconds, places), matrix in zip(blocks, matrices):
            inner = (matrix @ second[seconds]).reshape(len(places), *total.shape)
            total += np.einsum("fcp,fp->cp", inner, first[firsts])
        return total.T / chance_of_total

    return at


def is_split(k: int, n: int) -> bool:
    """Whether the halves pay. With three outcomes, the larger half is as long as the whole."""
    return k > 3 and n > 0 and hist.count(k, n) > _FEW


def chances_held(k: int, n: int) -> int:
    """About how many floats `expectation` computes for each point."""
    return 2 * hist.count(k - k // 2 + 1, n) if is_split(k, n) else hist.count(k, n)


def _up_to(k: int, n: int) -> Ints:
    """The histograms of k outcomes with at most n draws, those with fewer draws first."""
    return hist.histograms(k + 1, n)[:, 1:]


@kept(8)
def _log_factorials(k: int, n: int) -> Floats:
    return gammaln(_up_to(k, n) + 1).sum(axis=1, keepdims=True)


def _poisson(points: Floats, n: int) -> Floats:
    """``[histogram, point]``: the chance that Poisson counts with means n P make the histogram."""
    k = points.shape[1]
    logs = _up_to(k, n).astype(float) @ np.log(np.maximum(n * points, _TINY)).T
    logs -= _log_factorials(k, n)
    logs -= n * points.sum(axis=1)
    return np.exp(np.maximum(logs, _LOG_OF_NEGLIGIBLE, out=logs), out=logs)


@kept(4)
def _blocks(k: int, n: int) -> list[tuple[slice, slice, Ints]]:
    """For each split of the draws: each half's histograms, and the position of each pair."""

    def with_draws(outcomes: int, draws: int) -> slice:
        end = hist.count(outcomes + 1, draws)
        return slice(end - hist.count(outcomes, draws), end)

    half = k // 2
    blocks = []
    for draws in range(n + 1):
        firsts, seconds = with_draws(half, draws), with_draws(k - half, n - draws)
        first, second = _up_to(half, n)[firsts], _up_to(k - half, n)[seconds]
        pairs = np.empty((len(first), len(second), k), dtype=np.int64)
        pairs[..., :half], pairs[..., half:] = first[:, None], second
        blocks.append((firsts, seconds, hist.rank(pairs)))
    return blocks

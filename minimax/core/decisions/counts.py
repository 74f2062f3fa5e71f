"""What a rule sees: how often each observation occurred, in each of some independent samples.

A rule's table lists the counts in one order. Within a sample, the histograms fall in lexicographic
order, as in `numerics.histograms`, so a coin's run from no success to n. With several samples, the
last one changes fastest.

>>> list(every_count((1, 1), 2))
[((1, 0), (1, 0)), ((1, 0), (0, 1)), ((0, 1), (1, 0)), ((0, 1), (0, 1))]
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Iterator

from minimax.base.errors import InputError, show
from minimax.base.numbers import Histogram, listed, whole
from minimax.core.proof import Play

Sizes = tuple[int, ...]  # of each sample
Horizon = int | Sizes  # n as a user gives it: one size for all samples, or one for each
Counts = tuple[Histogram, ...]  # [sample][observation]
Runs = tuple[tuple[int, Play], ...]  # a rule: so many counts in a row get this play

_PAST_ANY_MEMORY = 100  # a binomial coefficient with more factors need not be computed


def how_many(sizes: Sizes, k: int) -> int:
    """The length of a rule's table, for k observations. Far past any memory, a lower bound."""
    return math.prod(math.comb(n + k - 1, min(n, k - 1, _PAST_ANY_MEMORY)) for n in sizes)


def every_count(sizes: Sizes, k: int) -> Iterator[Counts]:
    """All the counts that samples of these sizes can have, in the order of a rule's table."""
    if len(sizes) == 1:  # a product would first list them all
        return ((histogram,) for histogram in _histograms(sizes[0], k))
    return itertools.product(*(_histograms(n, k) for n in sizes))


def _histograms(n: int, k: int) -> Iterator[Histogram]:
    counts = [n] + [0] * (k - 1)
    yield tuple(counts)
    while counts[-1] < n:
        # The last draw that can move does so, and the draws of the last observation join it.
        giver = max(x for x in range(k - 1) if counts[x])
        joining, counts[-1] = counts[-1], 0
        counts[giver] -= 1
        counts[giver + 1] = joining + 1
        yield tuple(counts)


def position(counts: Counts) -> int:
    """Where these counts come in `every_count`."""
    place = 0
    for histogram in counts:
        k, left = len(histogram), sum(histogram)
        place *= math.comb(left + k - 1, k - 1)
        for x, count in enumerate(histogram[:-1]):
            # Earlier come those that agree before x and leave fewer draws for what follows it.
            left -= count
            later = k - 1 - x
            place += math.comb(left + later - 1, later)
    return place


def as_shown(counts: Counts) -> Histogram | Counts:
    """The form that users read and write: a single sample is not wrapped in a tuple."""
    return counts[0] if len(counts) == 1 else counts


def read_counts(given: object, sizes: Sizes, k: int) -> Counts:
    """Read the form of `as_shown`."""
    example = tuple((n, *[0] * (k - 1)) for n in sizes)
    try:
        samples = [given] if len(sizes) == 1 else listed(given, "counts")
        counts = tuple(
            tuple(whole(count, "a count", 0) for count in listed(sample, "counts"))
            for sample in samples
        )
    except InputError:
        counts = ()
    if tuple(map(sum, counts)) != sizes or any(len(histogram) != k for histogram in counts):
        raise InputError(
            f"counts is {show(given)}, but it must say how often each of the {k} observations "
            f"occurred in each sample, such as {show(as_shown(example))}."
        )
    return counts


def runs_of(plays: Iterable[Play]) -> Runs:
    """A table of plays, with equal neighbours written once."""
    return tuple((sum(1 for _ in run), play) for play, run in itertools.groupby(plays))


def plays_of(runs: Runs) -> Iterator[Play]:
    return itertools.chain.from_iterable(itertools.repeat(play, length) for length, play in runs)


def in_order(n: Horizon) -> Sizes:
    """A key by which horizons of both forms can be sorted together."""
    return n if isinstance(n, tuple) else (n,)

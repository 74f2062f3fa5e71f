"""A short prior with a symmetric Dirichlet prior's moments, for many outcomes and few examples.

A symmetric prior has one moment of degree n + 1 for each *shape* of a histogram, which is its
counts in falling order, and those fix the lower moments. So a mixture of about that many orbits of
distributions can match them. An exact linear program picks the orbits from a grid.
"""

from __future__ import annotations

import functools
import itertools
import math
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from minimax.base.budget import Budget
from minimax.base.limits import PRIOR_ATOMS
from minimax.base.numbers import orderings
from minimax.core.proof import Prior, orbit
from minimax.numerics.linear import exact_lp

Shape = tuple[int, ...]  # positive numbers in falling order

_LARGEST_SAMPLE = 9  # up to 42 moments, which is about what the exact program can take
_GRIDS = (6, 12, 18, 24)  # the denominators of the atoms. Each try adds the next.


def orbit_prior(k: int, n: int, strength: Fraction, budget: Budget) -> Prior | None:
    """The prior, or ``None`` if no grid holds one that is short enough to list."""
    if n > _LARGEST_SAMPLE:
        return None
    moments = list(_shapes(n + 1, k, n + 1))
    atoms: list[Shape] = []
    for grid in _GRIDS:
        shapes = budget.watch(_shapes(grid, k, grid))
        atoms += [shape for shape in shapes if _size(shape, k) * len(moments) <= PRIOR_ATOMS]
        program = exact_lp.ExactProgram(len(atoms), dict(enumerate(_size(a, k) for a in atoms)))
        for powers in moments:
            sums = (Fraction(_sum(a, powers), sum(a) ** (n + 1)) for a in budget.watch(atoms))
            program.add(dict(enumerate(sums)), _mean_sum(k, strength, powers), equal=True)
        solution = exact_lp.solve(program, budget)
        if solution is not None:
            weights, _ = solution
            chosen = [(weight, atom) for weight, atom in zip(weights, atoms) if weight]
            return tuple(pair for w, atom in chosen for pair in _spread(w, atom, k, budget))
    return None


def _shapes(total: int, parts: int, largest: int) -> Iterator[Shape]:
    """The ways to write `total` as a sum of at most so many parts, none above `largest`."""
    if total == 0:
        yield ()
    elif parts > 0:
        for first in range(min(total, largest), 0, -1):
            for rest in _shapes(total - first, parts - 1, first):
                yield first, *rest


def _size(shape: Shape, k: int) -> int:
    """The number of histograms on k outcomes that have this shape."""
    return orderings((k - len(shape), *Counter(shape).values()))


@functools.lru_cache(maxsize=2**16)
def _sum(counts: Shape, powers: Shape) -> int:
    """The sum of ``prod_i counts[z_i]^powers[i]`` over all lists z of different outcomes."""
    if not powers:
        return 1
    first, rest = powers[0], powers[1:]
    # Let the first outcome be any, and take away the lists in which it repeats another.
    total = sum(count**first for count in counts) * _sum(counts, rest)
    for i, power in enumerate(rest):
        total -= _sum(counts, (first + power, *rest[:i], *rest[i + 1 :]))
    return total


def _mean_sum(k: int, strength: Fraction, powers: Shape) -> Fraction:
    """The mean of that sum, over distributions from the Dirichlet prior."""
    above = math.prod(strength / k + j for power in powers for j in range(power))
    below = math.prod(strength + j for j in range(sum(powers)))
    return math.perm(k, len(powers)) * Fraction(above) / below


def _spread(weight: Fraction, shape: Shape, k: int, budget: Budget) -> Prior:
    """A weight, shared equally among the distributions of one shape."""

    def swaps(h: Shape) -> Iterator[Shape]:
        budget.check()
        for i, (left, right) in enumerate(itertools.pairwise(h)):
            if left != right:
                yield *h[:i], right, left, *h[i + 2 :]

    images = orbit(shape + (0,) * (k - len(shape)), swaps)
    chance = {count: Fraction(count, sum(shape)) for count in (0, *shape)}
    share = weight / len(images)
    return tuple((share, tuple(chance[count] for count in h)) for h in budget.watch(images))

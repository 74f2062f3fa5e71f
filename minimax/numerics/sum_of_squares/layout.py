"""The rows and blocks of one polynomial, and the exact bound that given squares prove for it."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction

import numpy as np

from minimax.base.arrays import Exacts, Ints
from minimax.base.budget import Budget
from minimax.base.numbers import Indices
from minimax.numerics import histograms as hist
from minimax.numerics.symmetry import firsts, orbits

_BLOCK = 2**20  # entries of histograms that are permuted between two looks at the budget


class Layout:
    """A *row* is an orbit of histograms of `degree` draws, and a *block* one of two draws fewer.

    The orbits are those of the given permutations of the k vertices.

    Attributes
    ----------
    symmetries
        Enough of the permutations to make the same rows.
    row_of : [histogram]
    leaders, sizes : [row]
        The position of its first histogram, and how many it has.
    ways : [row]
        The sequences of draws whose histogram lies in the row, as Python integers.
    monomials : [block, vertex]
        Its first histogram g.
    block_ways : [block]
        As `ways`, in floats.
    place : [block, i, j]
        The row of ``g + e_i + e_j``.
    """

    def __init__(self, k: int, degree: int, permutations: Iterable[Indices], budget: Budget):
        self.k, self.degree = k, degree
        counts = hist.histograms(k, degree, budget=budget)
        self.symmetries: list[Indices] = []
        self.row_of = np.arange(len(counts))
        images = []
        for permutation in budget.watch(permutations):
            parts = np.array_split(counts, 1 + counts.size // _BLOCK)
            image = np.concatenate([hist.permuted(p, permutation) for p in budget.watch(parts)])
            if (self.row_of[image] != self.row_of).any():
                self.symmetries.append(permutation)
                images.append(image)
                self.row_of = orbits(len(counts), images)
        self.leaders = firsts(self.row_of)
        self.sizes = np.bincount(self.row_of)
        self.ways = hist.orderings(k, degree, budget=budget)[self.leaders] * self.sizes

        shorter = hist.histograms(k, degree - 2, budget=budget)
        block_of = orbits(len(shorter), [hist.permuted(shorter, s) for s in self.symmetries])
        blocks = firsts(block_of)
        self.monomials = shorter[blocks]
        orderings = hist.orderings(k, degree - 2, budget=budget)[blocks]
        self.block_ways = orderings.astype(float) * np.bincount(block_of)
        once = hist.up(k, degree - 2, budget=budget)[blocks]
        self.place = self.row_of[hist.up(k, degree - 1, budget=budget)[once]]

    def highest(
        self, numerators: Exacts, denominator: int, factors: Ints, scale: int, budget: Budget
    ) -> Fraction:
        """The largest coefficient of a polynomial plus squares, exactly.

        The polynomial has ``numerators[histogram] / denominator``, and the squares have
        ``V[block, vertex, column] = factors / scale``. All of these are integers.
        """
        added = np.zeros(len(self.leaders), dtype=object)
        for block, place in budget.watch(zip(factors, self.place)):
            whole = block.astype(object)
            np.add.at(added, place, whole @ whole.T)
        # Over the common denominator, and rounded up where the mean over a row is no whole number.
        means = -(-added * denominator // self.ways)
        totals = numerators * scale**2 + means[self.row_of]
        return Fraction(totals.max(), denominator * scale**2)

"""Branch and bound for a sum of absolute values of polynomials on a simplex.

On a cell, ``sum_t |g_t|`` is at most the largest of the sums ``sum_t |c_t[H]|`` of Bernstein
coefficients. Once a term's coefficients have one sign they keep it in every smaller cell, since a
split takes means. The term then joins one *settled* polynomial, so a small cell carries only the
few terms that change sign in it. A cell is halved along its longest edge, so every cell shrinks.

As in `numerics.bernstein.simplex.branch`, floats get a rounding bound, and in integers only signs
count.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from minimax.base.arrays import Array, Bools, Exacts, Floats, Ints
from minimax.base.budget import Budget
from minimax.base.numbers import Distribution
from minimax.core.proof import Cells
from minimax.numerics.bernstein.simplex import bernstein
from minimax.numerics.bernstein.simplex.branch import HALF, Bound, Guide, grouped
from minimax.numerics.bernstein.simplex.polynomials import Touching
from minimax.numerics.bernstein.simplex.tree import Move, Tree

_BATCH = 2**19  # coefficients that are worked on at once: 4 MB
_WORK = 2**27  # multiplications in floats between two looks at the budget: a tenth of a second
_CELL_BYTES = 100  # of a cell's record in the tree, and later in the proof
# The work of one batch of cells, and of each of its coefficients, in seconds of a typical core.
_STEP_WORK, _ENTRY_WORK = 2e-4, 1e-7


def bound(
    terms: Floats,
    shape: Floats,
    degree: int,
    budget: Budget,
    *,
    known_value: float,
    slack: float,
    give_up_above: float = math.inf,
) -> Bound:
    """Bound the sum for ``terms[coefficient, term]``, which are floats taken at their exact values.

    ``shape[vertex]`` places the simplex, to measure edges. The keywords are as in `branch.bound`.
    At each coefficient the absolute values must sum to at most 2, which `_rounding` relies on.
    """
    assert np.abs(terms).sum(axis=1).max() <= 2
    search = _Search(terms, 0, shape, degree, budget, known_value, slack, Guide())
    upper = None
    if search.run(give_up_above, math.inf):
        upper = Fraction(search.top) + _rounding(terms.shape[1], degree, search.depth)
    peak = None
    if search.peak is not None:
        peak = search.tree.vertex(*search.peak, len(shape))
    return Bound(upper, search.best, peak, search.tree)


def at_most(
    terms: Exacts,
    level: int,
    touching: Sequence[Distribution],
    shape: Floats,
    degree: int,
    budget: Budget,
    most_cells: int,
) -> Cells | None:
    """Cells which prove that the sum for these integers is at most `level`, if they are found.

    It equals `level` at the `touching` points.
    """
    # With degree 1 the guide only cuts through those points. Its other advice reads a polynomial's
    # curvature, and a kink would mislead it.
    guide = Touching([(0, point) for point in touching], degree=1)
    search = _Search(terms, level, shape, degree, budget, 0, 0, guide)
    if search.run(0, most_cells):
        return search.tree.cells(budget)[0]
    return None


def _rounding(terms: int, degree: int, depth: int) -> Fraction:
    """How far the exact sum at a coefficient can lie above the computed one.

    Write u for 2^-53, and S for the largest, over coefficients, of the sum of the absolute values
    of a cell's polynomials. Means do not raise S, so it stays below 4 with all that follows. Errors
    are summed over the polynomials in the same way, and later means do not enlarge them either.

    - Every rounding in `bernstein.split_error` is relative to one weight or one product. So a split
      errs by at most `split_error` times the mean of the absolute values that it combines, which
      sums to at most ``split_error * S``. Underflow adds 2^-1000 a term, far less than u in all.
    - A term takes part in one sum, when it is settled or its cell is closed. Each level has one
      more addition, and the end another. Each of these additions errs by at most u S.
    """
    additions = terms + depth + 2
    return 4 * (depth * bernstein.split_error(degree) + Fraction(additions + 1, 2**53))


class _Batch(NamedTuple):
    """Cells of one depth."""

    settled: Array  # [coefficient, cell]
    terms: Array  # [coefficient, term]: those that are not settled
    owners: Ints  # [term]: the place of its cell in this batch, in rising order
    shapes: Floats  # [cell, vertex, coordinate]
    cells: Ints  # their numbers in the tree
    tags: Array  # the guide's

    def only(self, chosen: Ints | list[int]) -> _Batch:
        """The cells at these places, which rise."""
        places = np.full(len(self.cells), -1)
        places[chosen] = np.arange(len(chosen))
        owners = places[self.owners]
        return _Batch(
            self.settled[:, chosen],
            self.terms[:, owners >= 0],
            owners[owners >= 0],
            self.shapes[chosen],
            self.cells[chosen],
            self.tags[chosen],
        )

    def with_magnitudes(self, which: Bools | slice) -> Array:
        """The settled polynomials, plus the absolute values of these terms' coefficients."""
        total = self.settled.copy()
        owners, starts = np.unique(self.owners[which], return_index=True)
        if len(owners):
            total[:, owners] += np.add.reduceat(np.abs(self.terms[:, which]), starts, axis=1)
        return total

    def tidied(self) -> _Batch:
        """The batch in which every term of one sign is settled."""
        mixed = (self.terms.max(axis=0) > 0) & (self.terms.min(axis=0) < 0)
        return self._replace(
            settled=self.with_magnitudes(~mixed),
            terms=self.terms[:, mixed],
            owners=self.owners[mixed],
        )


def _joined(batches: list[_Batch]) -> _Batch:
    settled, terms, owners, shapes, cells, tags = zip(*batches)
    firsts = np.cumsum([0, *map(len, cells)])
    return _Batch(
        np.hstack(settled),
        np.hstack(terms),
        np.concatenate([own + first for own, first in zip(owners, firsts)]),
        np.concatenate(shapes),
        np.concatenate(cells),
        np.concatenate(tags),
    )


class _Search:
    """The branch and bound for the sum of the absolute values, less `level`."""

    def __init__(
        self,
        terms: Array,
        level: int,
        shape: Floats,
        degree: int,
        budget: Budget,
        known_value: float,
        slack: float,
        guide: Guide,
    ) -> None:
        self.k = len(shape)
        self.degree = degree
        self.budget = budget
        self.slack = slack
        self.guide = guide
        self.tree = Tree(1, self.k)
        self.best = known_value  # the highest value at a vertex
        self.peak: tuple[int, int] | None = None  # that cell and vertex
        self.top = -math.inf  # the highest bound of a closed cell
        self.depth = 0  # the most splits that led to any cell

        settled = np.full((len(terms), 1), -level, dtype=terms.dtype)
        owners = np.zeros(terms.shape[1], dtype=np.intp)
        whole = _Batch(settled, terms, owners, shape[None], np.arange(1), guide.tags(1))
        self._stack = [(0, whole)]  # with its depth. Going depth first bounds the memory.

    def run(self, give_up_above: float, most_cells: float) -> bool:
        """Whether every cell was closed within these limits."""
        while self._stack and self.best <= give_up_above and self.tree.count <= most_cells:
            self.budget.require(self.tree.count, "cells", _CELL_BYTES, "Use a larger tol")
            depth, batch = self._stack.pop()
            self.budget.spend(_STEP_WORK + _ENTRY_WORK * (batch.settled.size + batch.terms.size))
            self.depth = max(self.depth, depth)
            self._stack += [(depth + 1, part) for part in self._advance(batch.tidied())]
        return not self._stack and self.best <= give_up_above

    def _advance(self, batch: _Batch) -> Iterator[_Batch]:
        """Note the values at the vertices, close the low cells, and split the rest."""
        sums = batch.with_magnitudes(slice(None))
        at_vertices = sums[bernstein.corners(self.k, self.degree)]  # [vertex, cell]
        if (value := at_vertices.max()) > self.best:
            vertex, place = divmod(int(at_vertices.argmax()), len(batch.cells))
            self.best = value
            self.peak = int(batch.cells[place]), vertex

        highest = sums.max(axis=0)
        closed = highest <= self.best + self.slack
        if closed.any():
            self.top = max(self.top, highest[closed].max())
        if closed.all():
            return

        batch = batch.only(np.flatnonzero(~closed))
        moves = self.guide.steps(sums[:, ~closed], batch.tags, self.k, _halvings(batch.shapes))
        children = []
        for move, chosen in grouped(moves):
            i, j, t = move
            assert t is not None  # a fold would not bound a sum of magnitudes, so none is made
            parents = batch.only(chosen)
            first, second = self.tree.record(move, parents.cells)
            children.append(self._side(parents, i, j, t, first))
            children.append(self._side(parents, j, i, 1 - t, second))
        batch = _joined(children)
        parts = math.ceil((batch.settled.size + batch.terms.size + batch.shapes.size) / _BATCH)
        for places in np.array_split(np.arange(len(batch.cells)), min(parts, len(batch.cells))):
            yield batch.only(places)

    def _side(self, parents: _Batch, i: int, j: int, t: Fraction, cells: Ints) -> _Batch:
        shapes = parents.shapes.copy()
        shapes[:, j] += float(1 - t) * (shapes[:, i] - shapes[:, j])
        return _Batch(
            split(parents.settled, self.k, self.degree, (i, j, t), self.budget),
            split(parents.terms, self.k, self.degree, (i, j, t), self.budget),
            parents.owners,
            shapes,
            cells,
            self.guide.child(parents.tags, i, j, t),
        )


def split(
    columns: Array, k: int, degree: int, cut: tuple[int, int, Fraction], budget: Budget
) -> Array:
    """`bernstein.split`, in blocks so small that the budget is kept."""
    result = np.empty_like(columns)
    step = 1 + _WORK // (len(columns) * (degree + 1))
    for start in budget.watch(range(0, columns.shape[1], step)):
        block = slice(start, start + step)
        result[:, block] = bernstein.split(columns[:, block], k, degree, *cut, budget)
    return result


def _halvings(shapes: Floats) -> list[Move]:
    """For each cell, the split of its longest edge."""
    cells, k, _ = shapes.shape
    spokes = shapes - shapes[:, :1]  # from one vertex, so that a small cell loses no digits
    products = spokes @ spokes.transpose(0, 2, 1)
    squares = np.diagonal(products, axis1=1, axis2=2)
    lengths = squares[:, :, None] + squares[:, None] - 2 * products
    lengths[:, np.tri(k, dtype=bool)] = -1  # each edge once
    edges = lengths.reshape(cells, -1).argmax(axis=1).tolist()
    return [(edge // k, edge % k, HALF) for edge in edges]

"""Cuts each target's simplex into pieces, inside each of which the same outputs fail."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from minimax.base.arrays import Array
from minimax.base.budget import Budget
from minimax.core.proof import Cells, Step
from minimax.numerics.bernstein.simplex import bernstein

_PIECE_BYTES = 4000  # a piece's exact vertices, its step and its place in the search
_ADVICE = "Use fewer outcomes or decisions"


class Piece(NamedTuple):
    vertices: Array  # [vertex, point]: exact distributions over the target's face
    fails: Array  # [output]: whether it fails inside the piece
    depth: int  # the splits that made it


class Partition(NamedTuple):
    """One target's simplex, cut up."""

    steps: Cells
    leaves: list[Piece | None]  # None where another comparator is better throughout

    @property
    def pieces(self) -> list[Piece]:
        return [leaf for leaf in self.leaves if leaf is not None]

    def carry(self, coefficients: Array, k: int, degree: int, budget: Budget) -> Iterator[Array]:
        """Polynomials on the whole simplex, rewritten on each piece in turn, in floats."""
        leaves = iter(self.leaves)
        stack = [coefficients]
        for step in budget.watch(self.steps):
            block = stack.pop()
            if step is not None:
                i, j, t = step
                assert t is not None
                stack.append(bernstein.split(block, k, degree, j, i, 1 - t, budget))
                stack.append(bernstein.split(block, k, degree, i, j, t, budget))
            elif next(leaves) is not None:
                yield block


def cut_up(margins: Array, leads: Array, budget: Budget) -> Partition:
    """Split edges until no output's margin changes sign within a cell.

    Both arrays hold exact linear functions of P, by their values at the simplex's vertices. An
    output fails where ``margins[output]`` is positive, and another comparator is better than the
    target where ``leads[comparator]`` is.
    """
    k = margins.shape[1]
    corners = np.eye(k, dtype=int).astype(object) + Fraction(0)
    distinct = np.array(sorted(set(map(tuple, margins))), dtype=object)

    steps: list[Step] = []
    leaves: list[Piece | None] = []
    # Each array of a cell has a column for each of its vertices.
    stack = [(corners, distinct, leads, 0)]
    while stack:
        budget.check(advice=_ADVICE)
        budget.require(len(leaves), "pieces", _PIECE_BYTES, _ADVICE)
        points, heights, leads, depth = stack.pop()
        leads = leads[(leads > 0).any(axis=1)]
        heights = heights[(heights > 0).any(axis=1) & (heights < 0).any(axis=1)]
        if (leads >= 0).all(axis=1).any():
            steps.append(None)
            leaves.append(None)
        elif not len(heights):
            fails = margins @ points.sum(axis=1) > 0  # at the centre, and so throughout the inside
            steps.append(None)
            leaves.append(Piece(points.T, fails, depth))
        else:
            i, j, t = _best_split(heights)
            steps.append((i, j, t))
            for edge in ((j, i, 1 - t), (i, j, t)):  # the first child is popped first
                child = [_with_new_vertex(values, *edge) for values in (points, heights, leads)]
                stack.append((child[0], child[1], child[2], depth + 1))
    return Partition(tuple(steps), leaves)


def _with_new_vertex(values: Array, i: int, j: int, t: Fraction) -> Array:
    """``values[function, vertex]``, once ``(1 - t) v_i + t v_j`` replaces vertex j."""
    result = values.copy()
    result[:, j] = (1 - t) * values[:, i] + t * values[:, j]
    return result


def _best_split(heights: Array) -> tuple[int, int, Fraction]:
    """Where the first hyperplane crosses an edge. Of its edges, the one that most others cross."""
    above, below = heights > 0, heights < 0
    downwards = above.T.astype(int) @ below  # [i, j]: the hyperplanes above at i and below at j
    crossed_by_first = np.outer(above[0], below[0])
    scores = (downwards + downwards.T) * crossed_by_first
    i, j = divmod(int(scores.argmax()), len(scores))
    return i, j, heights[0, i] / (heights[0, i] - heights[0, j])

"""The record of a branch and bound: which cell took which step."""

from __future__ import annotations

import bisect
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from minimax.base.arrays import Ints
from minimax.base.budget import Budget
from minimax.base.numbers import Distribution
from minimax.core.proof import Cells, Step
from minimax.numerics.tables import UNLIMITED

# (i, j, t) splits a cell at (1 - t) v_i + t v_j, and (i, j, None) folds vertex i onto vertex j.
Move = tuple[int, int, Fraction | None]
Point = tuple[int, Distribution]  # a piece, and barycentric coordinates in it


class _Record(NamedTuple):
    first: int  # the children are numbered from here: all the first ones, then all the second
    move: Move
    parents: Ints


class Tree:
    """The steps that were taken. Cells are numbered as they are made, the pieces first."""

    def __init__(self, pieces: int, k: int) -> None:
        self.pieces = pieces
        self.k = k
        self.count = pieces  # of all cells
        self._records: list[_Record] = []

    def record(self, move: Move, cells: Ints) -> list[Ints]:
        """Note that `cells` make this move, and return the numbers of each side's children."""
        self._records.append(_Record(self.count, move, cells))
        sides = 1 if move[2] is None else 2
        children = self.count + np.arange(sides * len(cells)).reshape(sides, len(cells))
        self.count += children.size
        return list(children)

    def vertex(self, cell: int, index: int, k: int) -> Point:
        """Vertex `index` of a cell that has k vertices, in the coordinates of its piece."""
        point = [Fraction(i == index) for i in range(k)]
        while cell >= self.pieces:
            made = bisect.bisect(self._records, cell, key=lambda record: record.first) - 1
            first, (i, j, t), parents = self._records[made]
            second, place = divmod(cell - first, len(parents))
            if t is None:
                point.insert(i, Fraction(0))
            else:
                if second:
                    i, j, t = j, i, 1 - t
                point[i] += (1 - t) * point[j]
                point[j] *= t
            cell = int(parents[place])
        return cell, tuple(point)

    def cells(self, budget: Budget = UNLIMITED) -> tuple[Cells, ...]:
        """Each piece's steps in preorder, as a proof holds them."""
        steps: list[Step] = [None] * self.count
        children: list[tuple[int, ...]] = [()] * self.count  # the first child last, for a stack
        for first, move, parents in budget.watch(self._records):
            for child, parent in enumerate(parents.tolist(), first):
                steps[parent] = move
                if move[2] is None:
                    children[parent] = (child,)
                else:
                    children[parent] = (child + len(parents), child)
        result = []
        for piece in budget.watch(range(self.pieces)):
            order = []
            stack = [piece]
            while stack:
                cell = stack.pop()
                order.append(steps[cell])
                stack += children[cell]
            result.append(tuple(order))
        return tuple(result)

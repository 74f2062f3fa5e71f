"""Cuts a target's simplex into pieces, inside each of which the same outputs fail.

With eight outcomes and outputs there are millions of pieces, of which a proof needs few. So a cell
is split only when somebody asks for its children. Every sign here is exact.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from minimax.base.budget import Budget
from minimax.numerics.integers import over_common

ADVICE = "Use fewer outcomes or decisions, or a larger tol"

_CELL_BYTES = 600  # a cell, its share of a new vertex, and its step in a proof
_SPLIT_WORK = 5e-6  # seconds for each vertex of a cell that is split: see `Budget.spend`

Split = tuple[int, int, Fraction]  # (1 - t) v_i + t v_j replaces vertex j


@dataclass(frozen=True, eq=False, slots=True)
class Vertex:
    """A distribution, with the values of some linear functions at it, both up to a factor."""

    weights: tuple[int, ...]
    heights: tuple[int, ...]
    above: int  # a bit for each function that is positive here
    below: int  # and for each that is negative

    @classmethod
    def of(cls, weights: Sequence[int], heights: Sequence[int]) -> Vertex:
        above = sum(1 << bit for bit, height in enumerate(heights) if height > 0)
        below = sum(1 << bit for bit, height in enumerate(heights) if height < 0)
        return cls(tuple(weights), tuple(heights), above, below)

    def in_floats(self) -> list[float]:
        total = sum(self.weights)
        return [weight / total for weight in self.weights]


@dataclass(eq=False, slots=True)
class Cell:
    """A simplex of distributions. Sets of outputs are the bits of an integer."""

    target: int
    vertices: list[Vertex]
    failing: int  # the outputs that fail somewhere in it
    mixed: int  # those of them that do not fail throughout its inside. A piece has none.
    is_outdone: bool  # whether another comparator is better throughout, so that it does not count
    parent: Cell | None
    children: tuple[tuple[Cell, Split], ...] = ()  # empty until they are asked for


class Cutter:
    """One target's tree of cells.

    Both arguments hold linear functions of P, by their values at the simplex's vertices. An output
    fails where ``margins[output]`` is positive, and another comparator is better than the target
    where ``leads[comparator]`` is.
    """

    def __init__(
        self,
        target: int,
        margins: Sequence[Sequence[Fraction]],
        leads: Sequence[Sequence[Fraction]],
        budget: Budget,
    ) -> None:
        self._target, self._budget = target, budget
        self._outputs = len(margins)
        self._cells = 1
        # Where a function's hyperplane crosses an edge, since many cells share the edge.
        self._crossings: dict[tuple[Vertex, Vertex, int], tuple[Vertex, Fraction, Fraction]] = {}
        functions = [over_common(row)[0] for row in budget.watch([*margins, *leads])]
        k = len(margins[0])
        corners = [
            Vertex.of([int(z == corner) for z in range(k)], heights)
            for corner, heights in enumerate(zip(*functions))
        ]
        self.root = self._cell(corners, None)

    def _cell(self, vertices: list[Vertex], parent: Cell | None) -> Cell:
        above = below = 0
        for vertex in vertices:
            above |= vertex.above
            below |= vertex.below
        failing = above % (1 << self._outputs)
        is_outdone = (above & ~below) >> self._outputs != 0
        return Cell(self._target, vertices, failing, failing & below, is_outdone, parent)

    def children(self, cell: Cell) -> tuple[tuple[Cell, Split], ...]:
        """The two parts of a mixed cell, which is split where a hyperplane crosses an edge."""
        if not cell.children:
            self._cells += 2
            self._budget.require(self._cells, "cells", _CELL_BYTES, ADVICE)
            self._budget.spend(_SPLIT_WORK * len(cell.vertices))
            output, i, j = _best_edge(cell)
            vertex, t, rest = self._crossing(cell.vertices[i], cell.vertices[j], output)
            first, second = list(cell.vertices), list(cell.vertices)
            first[j] = second[i] = vertex
            cell.children = (
                (self._cell(first, cell), (i, j, t)),
                (self._cell(second, cell), (j, i, rest)),
            )
        return cell.children

    def _crossing(
        self, high: Vertex, low: Vertex, output: int
    ) -> tuple[Vertex, Fraction, Fraction]:
        """The point between two vertices where the margin is 0, with the shares of low and high."""
        key = high, low, output
        if key not in self._crossings:
            a, b = -low.heights[output], high.heights[output]
            weights = [a * x + b * y for x, y in zip(high.weights, low.weights)]
            heights = [a * x + b * y for x, y in zip(high.heights, low.heights)]
            t = Fraction(b * sum(low.weights), sum(weights))
            common = math.gcd(*weights)  # the heights are whole multiples of the weights
            vertex = Vertex.of([x // common for x in weights], [x // common for x in heights])
            self._crossings[key] = vertex, t, 1 - t
        return self._crossings[key]


def _best_edge(cell: Cell) -> tuple[int, int, int]:
    """An output, a vertex at which it fails, and one that is on the other side of its hyperplane.

    The output is the one that fails at the fewest vertices, since few splits then free most of the
    cell from it. On random tables a proof so needs a tenth of the cells that other choices need.
    Of its edges, the one that most other hyperplanes cross is taken.
    """
    vertices, mixed = cell.vertices, cell.mixed
    outputs = [output for output in range(mixed.bit_length()) if mixed >> output & 1]
    output = min(outputs, key=lambda a: sum([vertex.above >> a & 1 for vertex in vertices]))
    highs = [(i, vertex) for i, vertex in enumerate(vertices) if vertex.above >> output & 1]
    lows = [(j, vertex) for j, vertex in enumerate(vertices) if vertex.below >> output & 1]
    _, i, j = max(
        (((high.above & low.below | high.below & low.above) & mixed).bit_count(), i, j)
        for i, high in highs
        for j, low in lows
    )
    return output, i, j

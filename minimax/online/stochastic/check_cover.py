"""That some simplices, whose vertices are among some points, cover the hull of those points.

Suppose that each simplex has the hull's full dimension, and that wherever a point lies beyond a
facet, another simplex lies beyond that same facet. Walk in a straight line from inside a simplex to
any point inside the hull, avoiding all faces smaller than facets. Whenever the walk leaves a
simplex, some of the hull is beyond the facet, so it enters another. Thus it ends inside a simplex.
Such ends are dense in the hull, and the simplices are closed, so they cover it.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction

from minimax.base.budget import Budget
from minimax.base.numbers import Indices
from minimax.checking.basics import require

Points = Sequence[Sequence[int]]  # each has 1 for its first entry, so weights that make it sum to 1


def check_cover(points: Points, simplices: Sequence[Indices], budget: Budget) -> None:
    require(simplices, "Cells", "there is no simplex")
    apexes = defaultdict(list)  # for each facet, the vertices that make a simplex with it
    for simplex in budget.watch(simplices):
        for vertex in simplex:
            require(0 <= vertex < len(points), "Cells", "a vertex is not an outcome")
            apexes[frozenset(simplex) - {vertex}].append(vertex)

    for simplex in simplices:
        for vertex, weights in zip(simplex, _barycentric(points, simplex, budget)):
            # A point is beyond the facet opposite this vertex if the vertex's weight is negative.
            beyond = {point for point, weight in enumerate(weights) if weight < 0}
            if beyond:
                facet = frozenset(simplex) - {vertex}
                neighbours = beyond.intersection(apexes[facet])
                require(neighbours, "Cells", "the simplices do not cover every distribution")


def _barycentric(points: Points, simplex: Indices, budget: Budget) -> list[list[Fraction]]:
    """``[vertex][point]``: the vertex's weight in the point, by Gauss-Jordan elimination."""
    rest = [[Fraction(cell) for cell in row] for row in budget.watch(zip(*points))]
    done: list[list[Fraction]] = []
    for vertex in simplex:
        candidates = [row for row in rest if row[vertex]]
        require(candidates, "Cells", "a simplex is flat")
        pivot = [cell / candidates[0][vertex] for cell in candidates[0]]
        for row in budget.watch(rest + done):
            if factor := row[vertex]:
                row[:] = [cell - factor * step for cell, step in zip(row, pivot)]
        done.append(pivot)
    spanned = not any(any(row) for row in rest)
    require(spanned, "Cells", "a simplex has too few dimensions")
    return done

"""A triangulation of the outcomes' projection, in exact arithmetic.

Lift each point to a height of its own. The lower faces of the lifted hull then tile the projection,
and they are simplices if the heights are generic. The simplex method finds one lower face, and the
others are reached by crossing facets.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from flint import fmpq, fmpq_mat

from minimax.base.budget import Budget
from minimax.base.numbers import Indices
from minimax.core.proof import Cells
from minimax.online.stochastic.forms import Forms
from minimax.online.stochastic.proof import Simplex

# A height, and then its ever smaller corrections. Such lists compare as the heights do.
Height = list[fmpq]
_SIMPLEX_BYTES = 10**5  # about what the polynomials of one simplex take in a small game


def triangulate(forms: Forms, budget: Budget) -> list[Indices]:
    """Simplices with outcomes for vertices that tile the projection.

    An outcome's height is the spread of its losses, which tiles the cube of a bandit symmetrically.
    A tiny term that grows very fast with the outcome's number breaks the ties.
    """
    everything = forms.sets[0]
    alone = sum(len(form) == 1 for form in forms.sets)
    if alone == len(everything):  # each outcome is a form, so the projection loses nothing
        return [everything]

    first: dict[Indices, int] = {}  # the first outcome that has each projection
    for z in budget.watch(everything):
        first.setdefault(forms.projection(z), z)
    outcomes = list(first.values())
    heights = [_spread([row[z] for row in forms.reference]) for z in budget.watch(outcomes)]
    projections = fmpq_mat([list(point) for point in first]).transpose()
    points, basis = _in_basis(projections, range(len(outcomes)), budget)
    lifting = _Lifting(points, heights, budget)

    found = [lifting.lowest(basis)]
    seen = set(found)
    for simplex in found:  # the list grows as it is read
        budget.require(len(found), "simplices", _SIMPLEX_BYTES, "Use a game with fewer outcomes")
        fresh = sorted(set(lifting.neighbours(simplex)) - seen)
        seen.update(fresh)
        found += fresh
    return [tuple(outcomes[j] for j in simplex) for simplex in found]


def grouped(simplices: Sequence[Indices], cells: tuple[Cells, ...]) -> tuple[Simplex, ...]:
    """Each simplex with its own trees, from one tree for each simplex and comparator in turn."""
    comparators = len(cells) // len(simplices)
    result = []
    for i, outcomes in enumerate(simplices):
        result.append(Simplex(outcomes, cells[i * comparators : (i + 1) * comparators]))
    return tuple(result)


def _spread(losses: list[int]) -> int:
    """The sum of ``|a - b|`` over all pairs, where a loss is added once for each smaller one."""
    last = len(losses) - 1
    return 2 * sum((2 * place - last) * loss for place, loss in enumerate(sorted(losses)))


def _in_basis(points: fmpq_mat, wanted: Iterable[int], budget: Budget) -> tuple[fmpq_mat, Indices]:
    """The columns' coordinates in a basis, and that basis: the first independent ones of `wanted`.

    This is Gauss-Jordan elimination, one pivot at a time, since FLINT's own cannot be interrupted.
    """
    height, width = points.nrows(), points.ncols()
    unused = list(range(height))
    row_of: dict[int, int] = {}  # the row that holds each basis point's coordinate
    for column in budget.watch(wanted):
        row = next((i for i in unused if points[i, column]), None)
        if row is None:
            continue
        unused.remove(row)
        row_of[column] = row
        pivot = fmpq_mat([[points[row, j] for j in range(width)]]) / points[row, column]
        factors = fmpq_mat([[points[i, column]] for i in range(height)])
        factors[row, 0] -= 1  # so that the pivot's own row is left as `pivot`
        points = points - factors * pivot
    rows = [[points[i, j] for j in range(width)] for i in budget.watch(row_of.values())]
    return fmpq_mat(rows), tuple(row_of)


class _Lifting:
    def __init__(self, points: fmpq_mat, heights: Sequence[int], budget: Budget) -> None:
        self.points = points  # [coordinate, point]
        self.heights = heights
        self.budget = budget
        budget.require(len(heights) ** 2, "pairs of outcomes", 16, "Use a game with fewer outcomes")

    def _view(self, simplex: Indices) -> tuple[list[list[fmpq]], list[Height]]:
        """Every point's barycentric coordinates, and its height above the simplex's plane."""
        in_simplex, _ = _in_basis(self.points, simplex, self.budget)
        coordinates = in_simplex.transpose().tolist()
        above = []
        for j, weights in enumerate(self.budget.watch(coordinates)):
            # The point's own height, less the mean of the corners' under these weights.
            terms = [fmpq(0)] * len(coordinates)
            terms[j] = fmpq(1)
            height = fmpq(self.heights[j])
            for corner, weight in zip(simplex, weights):
                terms[corner] = terms[corner] - weight
                height = height - weight * self.heights[corner]
            above.append([height, *reversed(terms)])  # the last point's tiny term is the largest
        return coordinates, above

    def lowest(self, start: Indices) -> Indices:
        """A lower face, by the simplex method from a generic point of the given simplex."""
        simplex = start
        while True:
            coordinates, above = self._view(simplex)
            below = [j for j, height in enumerate(above) if height < [fmpq(0)] * len(height)]
            if not below:
                return simplex
            entering = below[0]
            # The lexicographic ratio test, which never cycles.
            ratios = []
            for i, rate in enumerate(self.budget.watch(coordinates[entering])):
                if rate > 0:
                    ratios.append(([coordinates[j][i] / rate for j in start], i))
            _, leaving = min(ratios)
            simplex = _exchanged(simplex, leaving, entering)

    def neighbours(self, simplex: Indices) -> list[Indices]:
        """The lower faces across each facet: turn the plane about it until it meets a point."""
        coordinates, above = self._view(simplex)
        result = []
        for i in range(len(simplex)):
            slopes = []
            for j, weights in enumerate(coordinates):
                if weights[i] < 0:  # the point is beyond the facet opposite vertex i
                    self.budget.check()
                    slopes.append(([term / -weights[i] for term in above[j]], j))
            if slopes:
                _, met = min(slopes)
                result.append(_exchanged(simplex, i, met))
        return result


def _exchanged(simplex: Indices, place: int, vertex: int) -> Indices:
    return tuple(sorted((*simplex[:place], vertex, *simplex[place + 1 :])))

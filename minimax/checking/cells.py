"""Polynomials on a simplex, and the bound that a tree of cells gives for one.

A polynomial of degree N is ``E c[H]``, where H is the histogram of N draws from the point, so it is
at most its largest coefficient c[H]. A tree of cells sharpens that bound by two kinds of step:

- A *split* replaces a cell by the two parts on either side of a point on an edge, and rewrites the
  polynomial exactly on each. So a complete tree covers the simplex.
- A *fold* merges two vertices, and keeps the largest of the coefficients that fall together. At any
  point, the old polynomial is at most the new one at the point with those two weights added.

NumPy arrays here only hold Python integers, so nothing overflows and nothing is rounded down.
"""

from __future__ import annotations

import functools
import itertools
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from minimax.base.arrays import Array
from minimax.base.budget import Budget
from minimax.base.numbers import Distribution, Histogram, orderings
from minimax.checking.basics import require, whole_numbers
from minimax.core.proof import Cells

Vertices = tuple[Distribution, ...]
Coefficients = Sequence[Fraction | int] | Sequence[Sequence[Fraction | int]]

_UNLIMITED = Budget()  # for a table that is known to be small, or to be built already
_BATCH = 4096  # histograms listed between two looks at the budget: a few milliseconds' work
_SHORT_DEGREE = 12  # up to this degree, exact numbers grow too slowly for rounding to pay
_BITS = 256  # the binary places that are kept when rounding up
_NEAR = Fraction(1, 2**128)  # far more than all those roundings add up to


class Cell(NamedTuple):
    values: Array  # the coefficients times `scale`, in the order of `histograms` along axis 0
    scale: int
    vertices: Vertices  # one for each vertex, which is () unless the tree is located


def histograms(k: int, n: int, budget: Budget = _UNLIMITED) -> dict[Histogram, int]:
    """Every histogram of n draws from k outcomes, in lexicographic order, with its position.

    >>> histograms(2, 2)
    {(0, 2): 0, (1, 1): 1, (2, 0): 2}
    """
    shelf = _shelf(k, n)
    if not shelf:
        budget.require(_count(k, n), "histograms", 150 + 8 * k)  # a tuple, and its dict entry
        places = {}
        for place, h in enumerate(each_histogram(k, n)):
            if place % _BATCH == 0:
                budget.check()
            places[h] = place
        shelf.append(places)
    return shelf[0]


@functools.lru_cache(maxsize=64)
def _shelf(k: int, n: int) -> list[dict[Histogram, int]]:
    """Where `histograms` keeps a finished table, for later calls with any budget."""
    return []


def each_histogram(k: int, n: int) -> Iterator[Histogram]:
    """The histograms in lexicographic order: the gaps between k - 1 cuts of the range 0 to n."""
    for cuts in itertools.combinations_with_replacement(range(n + 1), k - 1):
        yield tuple(map(int.__sub__, (*cuts, n), (0, *cuts)))


def _count(k: int, n: int) -> int:
    """The number of histograms. Past 2^99, where no table is that long, it may be too small."""
    return math.comb(n + k - 1, min(n, k - 1, 99))


def check_histograms(
    table: Mapping[Histogram, object], k: int, sizes: Sequence[int], *, budget: Budget
) -> None:
    """The keys must be exactly the histograms of these sizes."""
    # Counting comes first, so that a short proof cannot make the checker list a huge table.
    expected = 0
    for n in budget.watch(sizes):
        expected += _count(k, n)
        if expected > len(table):
            break
    require(expected == len(table), "Learner", "a histogram is missing, or there is one too many")
    for n in budget.watch(sizes):
        listed = all(h in table for h in histograms(k, n, budget))
        require(listed, "Learner", "a histogram is missing, and another key has its place")


def plus(h: Histogram, z: int, change: int = 1) -> Histogram:
    """The histogram with `change` more draws of z."""
    return (*h[:z], h[z] + change, *h[z + 1 :])


_orderings = functools.lru_cache(maxsize=2**16)(orderings)


def chances(
    point: Sequence[Fraction], n: int, *, budget: Budget
) -> tuple[dict[Histogram, int], int]:
    """The chance of each possible histogram, as integers over a common denominator."""
    weights, common = whole_numbers(point)
    powers = [[1] for _ in weights]  # [outcome][count]: the outcome's weight to that power
    for _ in budget.watch(range(n)):
        for row, weight in zip(powers, weights):
            row.append(row[-1] * weight)
    result = {}
    for h in budget.watch(histograms(len(point), n, budget)):
        factors = list(map(list.__getitem__, powers, h))
        if all(factors):
            result[h] = _orderings(h) * math.prod(factors)
    return result, common**n


def one_more_draw(
    k: int, n: int, value: Callable[[Histogram, int], Any], *, budget: Budget
) -> list[Any]:
    """The coefficients of ``E value(h, z)``, where h is the histogram of n draws and z is one more.

    Given the histogram H of all n + 1 draws, the last of them is z with chance ``H[z] / (n + 1)``.
    A value is a rational number, or an array of them.
    """
    share = Fraction(1, n + 1)
    coefficients = []
    for h in budget.watch(histograms(k, n + 1, budget)):
        terms = (count * value(plus(h, z, -1), z) for z, count in enumerate(h) if count)
        coefficients.append(share * sum(terms))
    return coefficients


def maximum(
    coefficients: Coefficients,
    k: int,
    degree: int,
    cells: Cells,
    floor: Fraction,
    *,
    budget: Budget,
) -> Fraction:
    """An upper bound for a polynomial. `floor` is a lower bound that it may meet exactly.

    Numbers grow by `degree` bits with every split, so a high degree is first tried with rounding.
    Rounding can never prove equality with `floor`, so a result that near is computed exactly.
    """

    def highest(bits: int | None) -> Fraction:
        final = leaves(coefficients, k, degree, cells, bits, budget=budget)
        return max(Fraction(cell.values.max(), cell.scale) for cell in final)

    if degree > _SHORT_DEGREE:
        rounded_up = highest(_BITS)
        if rounded_up > floor + _NEAR:
            return rounded_up
    return highest(None)


def leaves(
    coefficients: Coefficients,
    k: int,
    degree: int,
    cells: Cells,
    bits: int | None = None,
    located: bool = False,
    *,
    budget: Budget,
) -> Iterator[Cell]:
    """The final cells of a tree, with their vertices if it is `located`.

    With `bits`, coefficients are rounded up to that many binary places, which keeps them short.
    A located tree may not fold, since a fold bounds only the polynomial.
    """
    return leaves_of(whole_simplex(coefficients, k, located), degree, cells, bits, budget=budget)


def leaves_of(
    root: Cell,
    degree: int,
    cells: Cells,
    bits: int | None = None,
    tidy: Callable[[Array], Array] | None = None,
    *,
    budget: Budget,
) -> Iterator[Cell]:
    """The `leaves` of a tree that starts from any cell. `tidy` rewrites each cell's values."""
    located = bool(root.vertices[0])
    stack = [root]
    for step in budget.watch(cells):
        require(stack, "Cells", "there are more steps than cells")
        cell = stack.pop()
        if bits is not None and cell.scale >> bits > 1:
            ceilings = -((-cell.values << bits) // cell.scale)
            cell = Cell(ceilings, 1 << bits, cell.vertices)
        if tidy is not None:
            cell = cell._replace(values=tidy(cell.values))
        if step is None:
            yield cell
            continue

        i, j, t = step
        corners = range(len(cell.vertices))
        require(i in corners and j in corners, "Cells", "a step names no edge of its cell")
        require(i != j, "Cells", "a step names no edge, but one vertex twice")
        if t is None:
            require(not located, "Cells", "a fold is not allowed here")
            stack.append(_folded(cell, degree, i, j))
        else:
            require(0 < t < 1, "Cells", "a split lies outside its edge")
            stack.append(part(cell, degree, j, i, 1 - t, budget))
            stack.append(part(cell, degree, i, j, t, budget))  # the first child, so it is on top
    require(not stack, "Cells", "they do not cover the simplex")


def whole_simplex(coefficients: Coefficients | Array, k: int, located: bool = False) -> Cell:
    exact = np.array(coefficients, dtype=object)
    numerators, scale = whole_numbers(exact.ravel())
    values = np.array(numerators, dtype=object).reshape(exact.shape)
    if not located:
        return Cell(values, scale, ((),) * k)
    corners = tuple(tuple(Fraction(i == j) for j in range(k)) for i in range(k))
    return Cell(values, scale, corners)


def part(cell: Cell, degree: int, i: int, j: int, t: Fraction, budget: Budget) -> Cell:
    """The part of a cell in which ``(1 - t) v_i + t v_j`` replaces vertex j, by de Casteljau.

    A draw of the new vertex is a draw of j with chance t, and of i otherwise. Those draws are
    rewritten one at a time, and each multiplies a coefficient by the denominator of t.
    """
    draws, beside = _edge(len(cell.vertices), degree, i, j)
    stay = t.numerator
    leave = t.denominator - t.numerator
    values = cell.values.copy()
    for done in range(degree):
        budget.check()
        rows = (draws > done).nonzero()[0]
        if stay == leave:  # t is 1/2, so both are 1
            values[rows] += values[beside[rows]]
        else:
            values[rows] = stay * values[rows] + leave * values[beside[rows]]

    # Bring every coefficient to the denominator of one that had `degree` such draws.
    powers = np.array([t.denominator**power for power in range(degree + 1)], dtype=object)
    values = (values.T * powers[degree - draws]).T
    vertices = list(cell.vertices)
    vertices[j] = tuple((1 - t) * a + t * b for a, b in zip(vertices[i], vertices[j]))
    return Cell(values, cell.scale * powers[degree], tuple(vertices))


def _folded(cell: Cell, degree: int, i: int, j: int) -> Cell:
    """The cell without vertex i, whose draws now count as draws of j."""
    k = len(cell.vertices)
    shape = _count(k - 1, degree), *cell.values.shape[1:]
    values = np.full(shape, cell.values.min(), dtype=object)
    np.maximum.at(values, _merged(k, degree, i, j), cell.values)
    return Cell(values, cell.scale, cell.vertices[1:])  # unlocated vertices are all alike


@functools.lru_cache(maxsize=1024)
def _edge(k: int, degree: int, i: int, j: int) -> tuple[Array, Array]:
    """For each histogram: its draws of j, and where it goes when one of those becomes an i."""
    places = histograms(k, degree)
    beside = np.arange(len(places))
    for h, place in places.items():
        if h[j]:
            beside[place] = places[plus(plus(h, j, -1), i)]
    return np.array([h[j] for h in places]), beside


@functools.lru_cache(maxsize=1024)
def _merged(k: int, degree: int, i: int, j: int) -> Array:
    """Where each histogram goes when all its draws of i become draws of j, and i is removed."""
    places = histograms(k - 1, degree)
    targets = []
    for h in histograms(k, degree):
        joined = plus(h, j, h[i])
        targets.append(places[joined[:i] + joined[i + 1 :]])
    return np.array(targets)

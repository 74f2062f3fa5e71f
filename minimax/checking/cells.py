"""Polynomials on a simplex, and the bound that a tree of cells gives for one.

A polynomial of degree N is ``E c[H]``, where H is the histogram of N draws from the point, so it is
at most its largest coefficient c[H]. A tree of cells sharpens that bound by two kinds of step:

- A *split* replaces a cell by the two parts on either side of a point on an edge, and rewrites the
  polynomial exactly on each. So a complete tree covers the simplex.
- A *fold* merges two vertices, and keeps the largest of the coefficients that fall together. At any
  point, the old polynomial is at most the new one at the point with those two weights added.

Coefficients are Python integers over a scale, so nothing overflows, except that rough ones are
kept within 64 bits. Both kinds of step only rise with the coefficients, so a bound stays true
if these are rounded up, and nothing here is rounded down.
"""

from __future__ import annotations

import functools
import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from minimax.base.arrays import Array, Exacts, Ints
from minimax.base.budget import Budget
from minimax.base.numbers import Distribution
from minimax.checking.basics import require, whole_numbers
from minimax.checking.histograms import histogram_count, histograms
from minimax.core.proof import Cells

Vertices = tuple[Distribution, ...]
Mix = Callable[[Array, Array], Array]  # of a coefficient and its neighbour along an edge
Move = tuple[int, int, Fraction | None]  # the new vertex (1 - t) v_i + t v_j, or a fold of i onto j
Coefficients = Sequence[Fraction | int] | Sequence[Sequence[Fraction | int]]

_SHORT_DEGREE = 12  # up to this degree, exact numbers grow too slowly for rounding to pay
_BITS = 256  # the binary places that are kept when rounding up
_NEAR = Fraction(1, 2**128)  # far more than all those roundings add up to
_UNITS = 2**61  # rough coefficients are at most this in size, so the sum of two fits in 64 bits
_AT_ONCE = 2**16  # rough coefficients in a batch, which keeps it in the processor's cache
_FEW_CELLS = 16  # in a smaller tree, rough bounds save less than they cost


class Cell(NamedTuple):
    values: Array  # the coefficients times `scale`, in the order of `histograms` along axis 0
    scale: int
    vertices: Vertices  # one for each vertex, which is () unless the tree is located


def maximum(
    coefficients: Coefficients,
    k: int,
    degree: int,
    cells: Cells,
    known_value: Fraction,
    *,
    budget: Budget,
) -> Fraction:
    """An upper bound for a polynomial: the largest coefficient of any final cell.

    `known_value` only saves work. The bound may meet it exactly, and need not be sharp below it. So
    for the largest of several polynomials, pass the bound so far.

    Every cell is bounded roughly, and only those that may be the highest are computed precisely.
    Numbers grow by `degree` bits with every split, so a high degree is first tried with rounding.
    Rounding can never prove equality with `known_value`, so a result that near is computed exactly.
    """
    root = whole_simplex(coefficients, k)
    seconds = _second_children(cells, k, budget)
    rough = _rough_bounds(root, degree, cells, seconds, budget)
    unit = _rough_unit(root)

    def highest(bits: int | None) -> Fraction:
        bound = -_UNITS * unit  # no coefficient is lower
        stack: list[tuple[int, Cell, Move | None]] = [(0, root, None)]
        while stack:
            position, cell, move = stack.pop()  # the cell is still that from which the move leads
            if rough[position] <= max(bound, known_value) / unit:
                bound = max(bound, int(rough[position]) * unit)
                continue
            cell = _rounded_up(_after(cell, degree, move, budget) if move else cell, bits)
            if cells[position] is None:
                bound = max(bound, Fraction(cell.values.max(), cell.scale))
            children = _children(cells, seconds, position)
            children.sort(key=lambda child: rough[child[0]])  # the highest is popped first
            stack += [(child, cell, move) for child, move in children]
        return bound

    if degree > _SHORT_DEGREE:
        rounded_up = highest(_BITS)
        if not known_value < rounded_up <= known_value + _NEAR:
            return rounded_up
    return highest(None)


def _second_children(cells: Cells, k: int, budget: Budget, located: bool = False) -> dict[int, int]:
    """The position of each split's second child, once the steps are seen to make a whole tree."""
    seconds = {}
    stack = [(k, -1)]  # the cells to come: how many vertices each has, and whose second child it is
    for position, step in enumerate(budget.watch(cells)):
        require(stack, "Cells", "there are more steps than cells")
        k, parent = stack.pop()
        seconds[parent] = position
        if step is None:
            continue
        i, j, t = step
        require(0 <= i < k and 0 <= j < k, "Cells", "a step names no edge of its cell")
        require(i != j, "Cells", "a step names no edge, but one vertex twice")
        if t is None:
            require(not located, "Cells", "a fold is not allowed here")
            stack.append((k - 1, -1))
        else:
            require(0 < t.numerator < t.denominator, "Cells", "a split lies outside its edge")
            stack += [(k, position), (k, -1)]
    require(not stack, "Cells", "they do not cover the simplex")
    return seconds


def _children(cells: Cells, seconds: Mapping[int, int], position: int) -> list[tuple[int, Move]]:
    """The position of each child of a cell, with the move that leads to it."""
    step = cells[position]
    if step is None:
        return []
    i, j, t = step
    if t is None:
        return [(position + 1, step)]
    return [(position + 1, step), (seconds[position], (j, i, 1 - t))]


def _rough_bounds(
    root: Cell, degree: int, cells: Cells, seconds: Mapping[int, int], budget: Budget
) -> list[float]:
    """For each cell, a whole number of `_rough_unit` above all its final cells, or infinity."""
    bounds = [math.inf] * len(cells)
    if len(cells) < _FEW_CELLS:
        return bounds
    for positions, block in _rough_batches(root, degree, cells, seconds, budget):
        for position, top in zip(positions, block.max(axis=1).tolist()):
            bounds[position] = top
    for position in reversed(range(len(cells))):
        if cells[position] is not None:  # a fold has no second child
            bounds[position] = max(
                bounds[position + 1], bounds[seconds.get(position, position + 1)]
            )
    return bounds


def _rough_unit(root: Cell) -> Fraction:
    """The unit in which the root's largest coefficient in size is 2^61."""
    return Fraction(np.abs(root.values).max() or 1, root.scale * _UNITS)


def rough_leaves(
    coefficients: Coefficients, k: int, degree: int, cells: Cells, *, budget: Budget
) -> Iterator[Cell]:
    """The located `leaves`, too high by at most ``(depth * degree + 1) / 2^61`` of the largest."""
    root = whole_simplex(coefficients, k)
    batches = _rough_batches(root, degree, cells, _second_children(cells, k, budget), budget)
    rows = {position: row for batch in batches for position, row in zip(*batch)}
    if len(rows) < cells.count(None):
        yield from leaves(coefficients, k, degree, cells, _BITS, located=True, budget=budget)
        return
    above, below = _rough_unit(root).as_integer_ratio()
    places = leaves([0], k, 0, cells, located=True, budget=budget)  # a constant costs no splitting
    for position, place in zip(sorted(rows), places):
        yield Cell(rows[position].astype(object) * above, below, place.vertices)


def _rough_batches(
    root: Cell, degree: int, cells: Cells, seconds: Mapping[int, int], budget: Budget
) -> Iterator[tuple[list[int], Ints]]:
    """The positions of some final cells, and ``[cell, histogram]`` rounded up to `_rough_unit`.

    A cell is left out if it comes from a split that is not at the middle of its edge.
    """
    size = np.abs(root.values).max() or 1
    first = (-(-root.values * _UNITS // size)).astype(np.int64)
    # The cells that wait, as positions with coefficients, by their number of vertices.
    waiting: dict[int, list[tuple[int, Ints]]] = defaultdict(list)
    k = len(root.vertices)
    waiting[k].append((0, first))
    while waiting[k]:
        final, halved, folded = [], [], []
        for _ in range(min(len(waiting[k]), 1 + _AT_ONCE // histogram_count(k, degree))):
            position, values = waiting[k].pop()
            if (step := cells[position]) is None:
                final.append((position, values))
                continue
            i, j, t = step
            if t is None:
                folded.append((position + 1, values, i, j))
            elif t.denominator == 2:
                halved += [(position + 1, values, i, j), (seconds[position], values, j, i)]
        if final:
            yield [position for position, _ in final], np.array([values for _, values in final])
        waiting[k] += _all_at_once(halved, k, degree, _mean_rounded_up, budget)
        maxima = _all_at_once(folded, k, degree, np.maximum, budget)
        for (child, values), (_, _, i, _) in zip(maxima, folded):
            waiting[k - 1].append((child, values[_draws(k, degree)[i] == 0]))
        k = max(waiting, key=lambda k: len(waiting[k]))


def _mean_rounded_up(first: Ints, second: Ints) -> Ints:
    return (first + second + 1) >> 1


def _all_at_once(
    moves: Sequence[tuple[int, Ints, int, int]], k: int, degree: int, mix: Mix, budget: Budget
) -> list[tuple[int, Ints]]:
    """Each ``(child, values, i, j)`` as ``(child, values)`` after `_de_casteljau` on that edge."""
    if not moves:
        return []
    children, rows, firsts, seconds = zip(*moves)
    block = np.array(rows)  # [cell, histogram]
    beside = np.array([_beside(k, degree, i, j) for i, j in zip(firsts, seconds)])
    beside += np.arange(0, block.size, block.shape[1])[:, None]  # where each cell starts
    draws = _draws(k, degree)[list(seconds)]
    values = _de_casteljau(block.ravel(), draws.ravel(), beside.ravel(), mix, budget)
    return list(zip(children, values.reshape(block.shape)))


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
    seconds = _second_children(cells, len(root.vertices), budget, located=bool(root.vertices[0]))
    stack = [root]
    for position, step in enumerate(budget.watch(cells)):
        cell = _rounded_up(stack.pop(), bits)
        if tidy is not None:
            cell = cell._replace(values=tidy(cell.values))
        if step is None:
            yield cell
        for _, move in reversed(_children(cells, seconds, position)):  # the first ends on top
            stack.append(_after(cell, degree, move, budget))


def _rounded_up(cell: Cell, bits: int | None) -> Cell:
    """The cell with at most about this many binary places, if there is a limit."""
    if bits is None or cell.scale >> bits <= 1:
        return cell
    return Cell(-((-cell.values << bits) // cell.scale), 1 << bits, cell.vertices)


def _after(cell: Cell, degree: int, move: Move, budget: Budget) -> Cell:
    """The child to which a move leads."""
    i, j, t = move
    if t is not None:
        return part(cell, degree, i, j, t, budget)
    # A fold: the draws of j that are left may have been any mixture of i and j.
    k = len(cell.vertices)
    draws = _draws(k, degree)
    maxima = _de_casteljau(cell.values, draws[j], _beside(k, degree, i, j), np.maximum, budget)
    return Cell(maxima[draws[i] == 0], cell.scale, cell.vertices[1:])  # unlocated ones are alike


def whole_simplex(coefficients: Coefficients | Exacts, k: int, located: bool = False) -> Cell:
    exact = np.array(coefficients, dtype=object)
    numerators, scale = whole_numbers(exact.ravel())
    values = np.array(numerators, dtype=object).reshape(exact.shape)
    if not located:
        return Cell(values, scale, ((),) * k)
    corners = tuple(tuple(Fraction(i == j) for j in range(k)) for i in range(k))
    return Cell(values, scale, corners)


def part(cell: Cell, degree: int, i: int, j: int, t: Fraction, budget: Budget) -> Cell:
    """The part of a cell in which ``(1 - t) v_i + t v_j`` replaces vertex j.

    A draw of the new vertex is a draw of j with chance t, and of i otherwise. Rewriting one such
    draw multiplies a coefficient by the denominator of t.
    """
    k = len(cell.vertices)
    stay = t.numerator
    leave = t.denominator - t.numerator

    def mix(own: Exacts, other: Exacts) -> Exacts:
        return own + other if stay == leave else stay * own + leave * other  # at 1/2 both are 1

    draws = _draws(k, degree)[j]
    values = _de_casteljau(cell.values, draws, _beside(k, degree, i, j), mix, budget)
    # Bring every coefficient to the denominator of one that had `degree` such draws.
    powers = np.array([t.denominator**power for power in range(degree + 1)], dtype=object)
    values = (values.T * powers[degree - draws]).T
    vertices = list(cell.vertices)
    vertices[j] = tuple((1 - t) * a + t * b for a, b in zip(vertices[i], vertices[j]))
    return Cell(values, cell.scale * powers[degree], tuple(vertices))


def _de_casteljau(values: Array, draws: Ints, beside: Ints, mix: Mix, budget: Budget) -> Array:
    """The coefficients once each draw of j in turn is mixed with a draw of i in its place."""
    values = values.copy()
    rows = np.arange(len(values))
    for done in budget.watch(range(draws.max())):
        rows = rows[draws[rows] > done]
        values[rows] = mix(values[rows], values[beside[rows]])
    return values


@functools.lru_cache(maxsize=64)
def _draws(k: int, degree: int) -> Ints:
    """``[vertex, histogram]``: the histograms as columns."""
    return np.array(list(histograms(k, degree))).T.copy()


@functools.lru_cache(maxsize=1024)
def _beside(k: int, degree: int, i: int, j: int) -> Ints:
    """The position to which each histogram goes when one of its draws of j becomes a draw of i.

    That takes the histograms with a draw of j to those with a draw of i, and keeps their order.
    """
    draws = _draws(k, degree)
    beside = np.arange(draws.shape[1])
    beside[draws[j] > 0] = np.flatnonzero(draws[i])
    return beside

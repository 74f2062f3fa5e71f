"""A proof that a polynomial stays at or below a value that it attains. Entries are FLINT's `fmpq`.

Near a peak inside a cell, some coefficient always lies above the peak. So such a cell is bounded in
another way: if the polynomial is concave on it, then it lies below its tangent plane at the peak.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from flint import fmpq

from minimax.base.arrays import Exacts
from minimax.base.budget import Budget
from minimax.numerics.bernstein.box.bernstein import raised
from minimax.numerics.bernstein.box.branch import Steps

Place = tuple[fmpq, ...]

_MOST_CELLS = 64  # this only trades the chance of success against the time that a failure wastes


def parts(coefficients: Exacts, axis: int, t: fmpq, budget: Budget) -> tuple[Exacts, Exacts]:
    """The coefficients on [0, t] and on [t, 1] of one axis, by de Casteljau's algorithm."""
    work = np.moveaxis(coefficients, axis, 0).copy()
    below = work.copy()
    for done in budget.watch(range(1, len(work))):
        work[:-done] += np.diff(work[: len(work) - done + 1], axis=0) * t
        below[done] = work[0]
    return np.moveaxis(below, 0, axis), np.moveaxis(work, 0, axis)


def at_most(
    root: Exacts, value: fmpq, peaks: Sequence[Place], budget: Budget
) -> tuple[Steps, dict[int, Place]] | None:
    """A tree of cells that proves it, with a point of tangency for some steps. Or ``None``."""
    steps: list[int | None] = []
    tangents: dict[int, Place] = {}
    stack = [(root, list(peaks), 0)]
    while stack:
        cell, inside, depth = stack.pop()
        if cell.max() <= value:
            steps.append(None)
        elif inside and _tangent_top(cell, inside[0], budget) <= value and _concave(cell, budget):
            tangents[len(steps)] = inside[0]
            steps.append(None)
        elif len(steps) >= _MOST_CELLS:
            return None
        else:
            axis = depth % cell.ndim
            steps.append(axis)
            lower, upper = parts(cell, axis, fmpq(1, 2), budget)
            stack.append((upper, _in_half(inside, axis, 1), depth + 1))
            stack.append((lower, _in_half(inside, axis, 0), depth + 1))
    return tuple(steps), tangents


def _in_half(points: list[Place], axis: int, half: int) -> list[Place]:
    """The points that lie in one half of a cell, in that half's coordinates."""
    moved = [(*point[:axis], 2 * point[axis] - half, *point[axis + 1 :]) for point in points]
    return [point for point in moved if 0 <= point[axis] <= 1]


def _derivative(cell: Exacts, axis: int) -> Exacts:
    """With the cell's own degrees, so that derivatives can be compared entry by entry."""
    steps = np.diff(cell, axis=axis) * (cell.shape[axis] - 1)
    return raised(steps, steps, axis)


def _value(cell: Exacts, point: Place, budget: Budget) -> fmpq:
    for t in point:
        cell = parts(cell, 0, t, budget)[1][0]
    return cell


def _tangent_top(cell: Exacts, point: Place, budget: Budget) -> fmpq:
    """The largest value on the cell of the tangent plane at a point."""
    top = _value(cell, point, budget)
    for axis, t in enumerate(point):
        slope = _value(_derivative(cell, axis), point, budget)
        top += slope * (1 - t) if slope > 0 else -slope * t
    return top


def _concave(cell: Exacts, budget: Budget) -> bool:
    """Whether each diagonal entry of the Hessian is negative enough to outweigh its row."""
    for i in budget.watch(range(cell.ndim)):
        row = [_derivative(_derivative(cell, i), j) for j in range(cell.ndim)]
        diagonal = row.pop(i)
        if (diagonal + sum(map(abs, row))).max() > 0:
            return False
    return True

"""Branch and bound on the unit cube, in floats.

A cell whose largest coefficient is low enough is a leaf, and any other is halved. The search goes
depth first, so it holds only a few cells at a time, however large each is.
"""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from minimax.base.arrays import Floats
from minimax.numerics.bernstein.box.bernstein import Splitter
from minimax.numerics.bernstein.simplex.bernstein import split_error

Steps = tuple[int | None, ...]  # a tree in preorder: the axis that is halved, or None for a leaf

_HALF = Fraction(1, 2)
_DEEPEST = 40  # halvings for each axis, on average. By then coefficients differ only by rounding.
_CELL_WORK, _COEFFICIENT_WORK = 6e-5, 2e-8  # seconds: see `Budget.spend`
_SIZE = 2  # no coefficient is larger: the root's are about 1 at most, and splitting takes means


class Partition(NamedTuple):
    """A tree of cells, in which no leaf has a coefficient above ``top + error``."""

    steps: Steps
    top: float
    error: Fraction


class Peak(NamedTuple):
    value: float
    point: tuple[float, ...]


class _Cell(NamedTuple):
    coefficients: Floats
    corner: Floats  # [axis]: the lowest one
    widths: Floats  # [axis]
    depth: int


def bound(root: Floats, splitter: Splitter, level: float, give_up_above: float) -> Partition | Peak:
    """Halve cells until no coefficient is above `level`, or a corner is above `give_up_above`.

    The latter must be the lower of the two, or the search could not end. The root's coefficients
    are at most about 1 in size, and the error of making them is the caller's to add.
    """
    k = root.ndim
    steps: list[int | None] = []
    top, deepest = -np.inf, 0
    stack = [_Cell(root, np.zeros(k), np.ones(k), 0)]
    while stack:
        splitter.budget.spend(_CELL_WORK + _COEFFICIENT_WORK * root.size)
        coefficients, corner, widths, depth = stack.pop()
        largest = float(coefficients.max())
        if largest <= level or depth == _DEEPEST * k:
            steps.append(None)
            top, deepest = max(top, largest), max(deepest, depth)
            continue

        corners = coefficients[tuple(slice(None, None, size - 1) for size in root.shape)]
        if corners.max() > give_up_above:
            which = np.unravel_index(corners.argmax(), corners.shape)
            return Peak(float(corners.max()), tuple((corner + widths * which).tolist()))

        axis = _most_bent(coefficients)
        steps.append(axis)
        half = np.where(np.arange(k) == axis, widths / 2, 0)
        upper = splitter.above(coefficients, axis, _HALF)
        lower = splitter.below(coefficients, axis, _HALF)
        stack.append(_Cell(upper, corner + half, widths - half, depth + 1))
        stack.append(_Cell(lower, corner, widths - half, depth + 1))
    return Partition(tuple(steps), top, deepest * split_bound(root))


def split_bound(coefficients: Floats) -> Fraction:
    """The error of one split of such a cell, along any axis. The margin covers underflow."""
    return _SIZE * split_error(max(coefficients.shape) - 1)


def _most_bent(coefficients: Floats) -> int:
    """The axis along which the largest coefficient stands out most from its two neighbours."""
    place = [int(i) for i in np.unravel_index(coefficients.argmax(), coefficients.shape)]
    bends = []
    for axis, (index, size) in enumerate(zip(place, coefficients.shape)):
        line = np.moveaxis(coefficients, axis, -1)[tuple(place[:axis] + place[axis + 1 :])]
        if 0 < index < size - 1:
            bends.append(size * (2 * line[index] - line[index - 1] - line[index + 1]))
        else:
            bends.append(-np.inf)  # it lies on a face, which halving this axis does not change
    return int(np.argmax(bends))

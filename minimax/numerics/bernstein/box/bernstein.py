"""Operations on tensor Bernstein coefficients. Write u for 2^-53."""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from minimax.base.arrays import Array, Floats
from minimax.base.budget import Budget

# A smaller weight is dropped. A row has under 2^24 of them, so together they are below u / 8.
_NEGLIGIBLE = 2.0**-80
_ROWS = 96  # of weights in one block: enough for a quick product, and few beside the band's width


def raised(at_zero: Array, at_one: Array, axis: int) -> Array:
    """``(1 - t) at_zero + t at_one``, where t is this axis's coordinate. Its degree rises by 1.

    Of the draws that make a count, one decides between the two polynomials. In floats a coefficient
    is a mean with three roundings in a row. Arrays of rationals stay exact.
    """
    low, high = np.moveaxis(at_zero, axis, -1), np.moveaxis(at_one, axis, -1)
    degree = low.shape[-1]
    draws = np.arange(1, degree + 1).astype(low.dtype)
    result = np.zeros((*low.shape[:-1], degree + 1), dtype=low.dtype)
    result[..., :-1] = low * draws[::-1]
    result[..., 1:] += high * draws
    result /= degree
    return np.moveaxis(result, -1, axis)


def times_affine(terms: Array, budget: Budget) -> Array:
    """``terms[0] + t_0 terms[1] + t_1 terms[2] + ...``, with each degree higher by 1."""
    for axis in budget.watch(range(1, terms.ndim)):
        # The first term holds the sum so far, and the second is multiplied by this coordinate.
        at_zero = np.delete(terms, 1, axis=0)
        at_one = at_zero.copy()
        at_one[0] += terms[1]
        terms = raised(at_zero, at_one, axis)
    return terms[0]


def affine_error(k: int) -> Fraction:
    """What `times_affine` adds to the errors of its terms, in floats, on k axes.

    This is for terms whose sizes sum to at most 1 at every index. Every number that is computed is
    then a mean of partial sums, and at most 1 in size. On each axis, each of at most k + 1 terms
    takes four roundings, and means pass errors on without growth. Doubling 4 k (k + 1) u covers the
    products of errors, and underflow.
    """
    return Fraction(8 * k * (k + 1), 2**53)


class _Block(NamedTuple):
    rows: slice
    columns: slice
    weights: Floats


class Splitter:
    """Finds the coefficients on a part of a cell, in floats. It keeps the weights that it makes.

    One call errs by at most ``simplex.bernstein.split_error(degree)`` times the largest coefficient
    in size. The weights and sums are those that it derives, and its margin covers dropped weights.
    """

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self._known: dict[tuple[int, Fraction, bool], list[_Block]] = {}

    def below(self, coefficients: Floats, axis: int, t: Fraction) -> Floats:
        """On the part where this coordinate is in [0, t]."""
        return self._apply(coefficients, axis, t, mirrored=False)

    def above(self, coefficients: Floats, axis: int, t: Fraction) -> Floats:
        """On the part where it is in [t, 1]."""
        return self._apply(coefficients, axis, 1 - t, mirrored=True)

    def _apply(self, coefficients: Floats, axis: int, share: Fraction, mirrored: bool) -> Floats:
        front = coefficients.swapaxes(0, axis)
        degree = len(front) - 1
        if (degree, share, mirrored) not in self._known:
            blocks = self._blocks(degree, share)
            if mirrored:
                blocks = [_mirrored(block, degree) for block in blocks]
            self._known[degree, share, mirrored] = blocks
        source = front.reshape(degree + 1, -1)
        result = np.empty(source.shape)
        for rows, columns, weights in self._known[degree, share, mirrored]:
            self.budget.check()
            np.matmul(weights, source[columns], out=result[rows])
        return result.reshape(front.shape).swapaxes(0, axis)

    def _blocks(self, degree: int, share: Fraction) -> list[_Block]:
        """The matrix that restricts coefficients to a part of an axis, in blocks.

        Row y has the law of how many of y draws are kept, each with the chance `share`.
        """
        # Weights that count lie within 11 standard deviations, each at most sqrt(degree) / 2.
        self.budget.require(degree * (11 * degree**0.5 + _ROWS), "weights for splitting a box", 8)
        keep, lose = float(share), float(1 - share)
        blocks, row = [], np.ones(1)
        for start in self.budget.watch(range(0, degree + 1, _ROWS)):
            stop = min(start + _ROWS, degree + 1)
            weights = np.zeros((stop - start, stop))
            for line in weights:
                line[: len(row)] = row
                row = np.convolve(row, [lose, keep])  # Pascal's rule
            weights[weights < _NEGLIGIBLE] = 0
            used = np.flatnonzero(weights.any(axis=0))
            columns = slice(used[0], used[-1] + 1)
            blocks.append(_Block(slice(start, stop), columns, weights[:, columns].copy()))
        return blocks


def _mirrored(block: _Block, degree: int) -> _Block:
    """A block's weights with successes and failures exchanged."""
    rows, columns = (slice(degree + 1 - s.stop, degree + 1 - s.start) for s in block[:2])
    return _Block(rows, columns, block.weights[::-1, ::-1].copy())

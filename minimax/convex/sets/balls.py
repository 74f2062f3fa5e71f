"""The solvers' evaluation of expressions: exact while the numbers are rational, then in balls.

A ball is an interval that FLINT guarantees to hold the true value, at any magnitude. So the only
rounding that is ours is in `above` and `below`, and it is outwards.
"""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import TypeAlias

import numpy as np
from flint import arb, fmpq

from minimax.base.errors import LimitError
from minimax.convex.sets.precision import EXACT_BITS, precise
from minimax.core.conic import BADLY_SCALED
from minimax.core.expressions import Expression

Real: TypeAlias = fmpq | arb
Slope = dict[int, Real]  # by coordinate, and 0 where it is left out

GRID = 2**90  # bounds are multiples of 1 / GRID, which is far below what floats resolve
_LEEWAY = 2**20  # how many times wider than ours the check's ball for the same number may be
_LARGEST = 2**900  # leaves room below 2^1024, where floats end, for sums and products with counts
ZERO = fmpq(0)


class Infinite(ArithmeticError):
    """A logarithm's argument is not shown to be positive."""


@contextlib.contextmanager
def searching() -> Iterator[None]:
    """The setting of a convex solver: precise balls, and floats that may fail.

    Floats only give hints, so an infinite one needs no warning. One that stops the search is the
    limit of what we can solve.
    """
    try:
        with precise(), np.errstate(all="ignore"):
            yield
    except (OverflowError, FloatingPointError, np.linalg.LinAlgError):
        raise LimitError(BADLY_SCALED) from None


def exact(number: Fraction | int) -> fmpq:
    return fmpq(number.numerator, number.denominator)


def above(number: Real | int) -> Fraction:
    """A multiple of ``1 / GRID`` a little above a number.

    The upper end of the ball would be a bound. The check computes the same number in another order
    and rounds it to 2^-110, and must come out no higher. So the radius is widened by `_LEEWAY` for
    its ball, and one step of the grid is added for its rounding.
    """
    if not abs(number) < _LARGEST:
        raise LimitError(BADLY_SCALED)
    if isinstance(number, arb):
        top = ((number + _LEEWAY * number.rad()) * GRID).upper()
        steps = top.ceil().unique_fmpz()
    else:
        steps = (fmpq(GRID) * number).ceil()
    return Fraction(int(steps) + 1, GRID)


def below(number: Real | int) -> Fraction:
    return -above(-number)


def accumulate(total: Slope, factor: Real, slope: Slope) -> None:
    """Add a multiple of `slope` to `total`."""
    for i, rate in slope.items():
        if i in total:
            total[i] += factor * rate
        else:
            total[i] = factor * rate


class Function:
    """An expression with FLINT's numbers. Call its methods within `searching`."""

    def __init__(self, expression: Expression) -> None:
        self.constant = exact(expression.constant)
        self.linear = {i: exact(a) for i, a in enumerate(expression.linear) if a}
        self.terms = [
            (exact(term.weight), term.atom, [Function(part) for part in term.arguments])
            for term in expression.terms
        ]

    def value(self, point: Sequence[fmpq]) -> Real:
        result = self._affine_part(point)
        for weight, atom, parts in self.terms:
            result += weight * _value(atom, [part.value(point) for part in parts])
        return result

    def tangent(self, point: Sequence[fmpq]) -> tuple[Real, Slope]:
        """The height at `point` and the slope of a plane below a convex function.

        For a concave function the plane lies above.
        """
        height = self._affine_part(point)
        slope: Slope = dict(self.linear)
        for weight, atom, parts in self.terms:
            heights, slopes = zip(*[part.tangent(point) for part in parts])
            value, rates = _linearised(atom, heights)
            height += weight * value
            for rate, inner in zip(rates, slopes):
                accumulate(slope, weight * rate, inner)
        return height, slope

    def _affine_part(self, point: Sequence[fmpq]) -> Real:
        result = self.constant
        for i, a in self.linear.items():
            result += a * point[i]
        return result


def _value(atom: str, arguments: Sequence[Real]) -> Real:
    x = arguments[0]
    match atom:
        case "square":
            return _squared(x)
        case "norm":
            return _length(arguments)
        case "max" if _all_rational(arguments):
            return max(arguments)
        case "max":
            return functools.reduce(arb.max, map(arb, arguments))
        case "log" if not x > 0:
            raise Infinite
        case "log":
            return arb(x).log()
        case "exp":
            return arb(x).exp()
    return arb(x).exp().log1p()  # logistic


def _linearised(atom: str, arguments: Sequence[Real]) -> tuple[Real, list[Real]]:
    """An atom's value, and its rate of change in each argument."""
    if atom == "max":
        # Overlapping balls cannot be ordered, but any argument's plane is below the maximum.
        keys = arguments if _all_rational(arguments) else [arb(x).mid() for x in arguments]
        top = max(range(len(keys)), key=keys.__getitem__)
        return arguments[top], [fmpq(int(i == top)) for i in range(len(keys))]

    value = _value(atom, arguments)
    x = arguments[0]
    match atom:
        case "square":
            return value, [2 * x]
        case "norm" if value > 0:
            return value, [argument / value for argument in arguments]
        case "norm":
            return ZERO, []  # at its kink the flat plane will do
        case "log":
            return value, [1 / x]
        case "exp":
            return value, [value]
    return value, [1 / (1 + arb(-x).exp())]  # logistic


def _all_rational(numbers: Sequence[Real]) -> bool:
    return all(isinstance(number, fmpq) for number in numbers)


def _squared(x: Real) -> Real:
    if isinstance(x, fmpq) and x.height_bits() > EXACT_BITS:
        return arb(x) * arb(x)
    return x * x


def _length(vector: Sequence[Real]) -> Real:
    """The Euclidean norm. It is kept exact where it can be, so that a point may touch a ball."""
    squares = sum(map(_squared, vector), ZERO)
    if isinstance(squares, fmpq):
        root = fmpq(squares.p.isqrt(), squares.q.isqrt())
        if root**2 == squares:
            return root
    return arb(squares).nonnegative_part().sqrt()

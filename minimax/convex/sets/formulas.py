"""The check's own evaluation of an expression: its value, and a tangent plane.

A number stays an exact rational as long as it can. After a logarithm, an exponential or a root it
is a *ball*, an interval that FLINT guarantees to hold the true value. A comparison of balls is true
only if it is true of all their members, so every test here fails safely. Balls have exponents of
any length, so nothing overflows or underflows.
"""

from __future__ import annotations

import functools
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from flint import arb, fmpq

from minimax.checking.basics import require
from minimax.convex.sets.precision import EXACT_BITS
from minimax.core.expressions import Expression

Real: TypeAlias = fmpq | arb
Slope = dict[int, Real]  # by coordinate, and 0 where it is left out

ZERO = fmpq(0)
_PLACES = 110  # bounds are rounded outwards to so many, which keeps their sums short
_MOST_ZEROS = 2**15  # that a tiny number keeps before those places: no solver's losses are smaller
_LARGEST = fmpq(2**1890)  # far beyond any solver's numbers, and still quick to write out


class Tangent(NamedTuple):
    height: Real  # at the point of tangency
    slope: Slope


def rational(number: Fraction | int) -> fmpq:
    return fmpq(number.numerator, number.denominator)


def ends(number: Real) -> tuple[Fraction, Fraction]:
    """Fractions on either side of a number, with `_PLACES` binary places or as many digits."""
    # This also fails for a ball that is infinite or not a number.
    require(abs(number) < _LARGEST, "Arithmetic", "a number is too large")
    mantissa, exponent = arb(number).abs_upper().man_exp()
    zeros = -int(exponent) - mantissa.bit_length()  # after the binary point
    grid = 2 ** (_PLACES + max(0, min(zeros, _MOST_ZEROS)))
    scaled = number * grid
    if isinstance(scaled, fmpq):
        return Fraction(int(scaled.floor()), grid), Fraction(int(scaled.ceil()), grid)
    # Both ends are exact binary numbers, rounded outwards, and so are their floor and ceiling.
    low = scaled.lower().floor().unique_fmpz()
    high = scaled.upper().ceil().unique_fmpz()
    return Fraction(int(low), grid), Fraction(int(high), grid)


def add_multiple(total: Slope, factor: Real, slope: Slope) -> None:
    for i, rate in slope.items():
        total[i] = total.get(i, ZERO) + factor * rate


class Formula:
    """``constant + linear · w + sum of weight * atom(arguments)``, in FLINT's numbers."""

    def __init__(self, expression: Expression) -> None:
        self.constant = rational(expression.constant)
        self.linear = {i: rational(rate) for i, rate in enumerate(expression.linear) if rate}
        self.terms = [
            (rational(term.weight), term.atom, [Formula(part) for part in term.arguments])
            for term in expression.terms
        ]
        # 1 if it is convex and not concave, -1 for the reverse, and 0 if it is affine.
        self.curvature = expression.bends(1) - expression.bends(-1)

    def value(self, point: Sequence[fmpq]) -> Real:
        total = self._affine_part(point)
        for weight, atom, arguments in self.terms:
            total += weight * _atom(atom, [part.value(point) for part in arguments])
        return total

    def tangent(self, point: Sequence[fmpq]) -> Tangent:
        """A plane that lies below a convex formula, or above a concave one."""
        height = self._affine_part(point)
        slope: Slope = dict(self.linear)
        for weight, atom, arguments in self.terms:
            own = _atom_tangent(atom, arguments, point)
            height += weight * own.height
            add_multiple(slope, weight, own.slope)
        return Tangent(height, slope)

    def _affine_part(self, point: Sequence[fmpq]) -> Real:
        total = self.constant
        for i, rate in self.linear.items():
            total += rate * point[i]
        return total


def _atom_tangent(atom: str, arguments: list[Formula], point: Sequence[fmpq]) -> Tangent:
    """The chain rule. It gives a bound since an atom is monotone in each argument that bends."""
    planes = [part.tangent(point) for part in arguments]
    if atom == "max":
        # A maximum is at least any one argument. The highest gives the best bound.
        if all(isinstance(plane.height, fmpq) for plane in planes):
            return max(planes, key=lambda plane: plane.height)
        return max(planes, key=lambda plane: arb(plane.height).mid())

    if atom in ("square", "norm"):
        # An argument that bends is known to stay on that side of 0, and only there are these
        # atoms monotone. If its plane is not on that side, the plane 0 takes its place.
        for i, part in enumerate(arguments):
            if part.curvature and not part.curvature * planes[i].height > 0:
                planes[i] = Tangent(ZERO, {})

    heights = [plane.height for plane in planes]
    value = _atom(atom, heights)
    if atom == "norm" and not value > 0:
        return Tangent(ZERO, {})  # a norm has no gradient at 0, but it is never negative

    slope: Slope = {}
    for plane in planes:
        add_multiple(slope, _derivative(atom, plane.height, value), plane.slope)
    return Tangent(value, slope)


def _atom(atom: str, arguments: list[Real]) -> Real:
    x = arguments[0]
    if atom == "square":
        return _square(x)
    if atom == "log":
        require(x > 0, "Arithmetic", "a loss is infinite")
        return arb(x).log()
    if atom == "exp":
        return arb(x).exp()
    if atom == "logistic":
        return arb(x).exp().log1p()
    if atom == "norm":
        return _root(sum(map(_square, arguments), ZERO))
    if all(isinstance(argument, fmpq) for argument in arguments):
        return max(arguments)
    return functools.reduce(arb.max, map(arb, arguments))


def _derivative(atom: str, x: Real, value: Real) -> Real:
    """The derivative of an atom, whose value is `value`, in its argument x."""
    if atom == "square":
        return 2 * x
    if atom == "log":
        return 1 / x
    if atom == "exp":
        return value
    if atom == "logistic":
        return 1 / (1 + arb(-x).exp())
    return x / value  # of a norm


def _square(x: Real) -> Real:
    if isinstance(x, fmpq) and x.height_bits() > EXACT_BITS:
        x = arb(x)
    return x * x


def _root(square: Real) -> Real:
    """The square root, which is exact if it is rational."""
    if isinstance(square, fmpq):
        root = fmpq(square.p.isqrt(), square.q.isqrt())
        if root * root == square:
            return root
    return arb(square).nonnegative_part().sqrt()

"""From squares in floats to proved bounds, and the maximum of given polynomials by squares."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

import numpy as np

from minimax.base.arrays import Floats, Integers
from minimax.base.budget import Budget
from minimax.numerics.bernstein.simplex import bernstein
from minimax.numerics.bernstein.simplex.ascent import Atom, Climber
from minimax.numerics.bernstein.simplex.polynomials import Point, Polynomials
from minimax.numerics.integers import ratio
from minimax.numerics.sum_of_squares import search
from minimax.numerics.sum_of_squares.layout import Layout
from minimax.numerics.sum_of_squares.mixtures import mixture
from minimax.numerics.sum_of_squares.program import Iterate, Learners, Program
from minimax.statistical.iid.proof import Squares

_SPARE_BITS = 12  # rounding to so many bits below the width then uses a negligible part of it
_LARGEST_FACTOR = 2**62  # so that a rounded entry fits int64; any V is valid, even a clipped one


def bits_for(width: float) -> int:
    """The binary places that are kept of a learner, a prior or the squares."""
    return _SPARE_BITS + math.ceil(-math.log2(width))


def proved_by(
    factors: Floats,
    polynomial: Polynomials,
    layout: Layout,
    unit: Fraction | int,
    width: float,
    budget: Budget,
) -> tuple[Fraction, Squares]:
    """A proved bound on one polynomial, from ``factors[block, vertex, column]`` in floats.

    The squares that are returned belong to the polynomial times `unit`.
    """
    scale = 2 ** bits_for(width)
    scaled = np.clip(np.nan_to_num(factors * scale), -_LARGEST_FACTOR, _LARGEST_FACTOR)
    whole = np.rint(scaled).astype(np.int64)
    raised = _in_degree(polynomial, layout.degree)
    highest = layout.highest(raised.numerators[:, 0], raised.denominator, whole, scale, budget)
    squares = Squares(
        degree=layout.degree,
        monomials=tuple(map(tuple, layout.monomials.tolist())),
        factors=Integers(whole),
        scale=Fraction(unit) / scale**2,
        symmetries=tuple(layout.symmetries),
    )
    # A short fraction that leaves room for the checker, who may round up at 256 binary places.
    return Fraction(math.ceil(highest * scale) + 1, scale), squares


def _in_degree(polynomials: Polynomials, degree: int) -> Polynomials:
    """The same polynomials, multiplied by the sum of the coordinates until they have `degree`."""
    k, numerators, denominator = polynomials.k, polynomials.numerators, polynomials.denominator
    for lower in range(polynomials.degree, degree):
        numerators = bernstein.times_linear(np.repeat(numerators[:, None], k, axis=1), k, lower)
        denominator *= lower + 1
    return Polynomials(numerators, denominator, k, degree)


def maximum_by_squares(
    polynomials: Polynomials, unit: Fraction, width: Fraction, budget: Budget
) -> tuple[Point, Fraction, Fraction, list[Squares | None]]:
    """A point, its exact value, an upper bound, and each piece's squares, as in `proved_by`.

    The polynomials are of size 1. The bound is within `width` of the value if squares can do that.
    """
    search.require_room(polynomials.k, polynomials.degree, 1, budget)
    peak = _Peak(polynomials, budget)
    bounds, squares = [], []
    for piece in range(polynomials.numerators.shape[1]):
        own = _Piece(peak, piece, unit, float(width), budget)
        if own.upper - peak.value > width:
            list(own.gaps())
        bounds.append(own.upper)
        squares.append(own.squares)
    return peak.point, peak.value, max(bounds), squares


class _Peak:
    """The highest point that is known."""

    def __init__(self, polynomials: Polynomials, budget: Budget) -> None:
        self.polynomials, self.budget = polynomials, budget
        self._floats = ratio(polynomials.numerators, polynomials.denominator)
        self._climber = Climber(polynomials.k, polynomials.degree, budget=budget)
        self.value, self.point = self._highest([])

    def climb(self, starts: list[Atom]) -> None:
        self.value, self.point = max((self.value, self.point), self._highest(starts))

    def _highest(self, starts: list[Atom]) -> tuple[Fraction, Point]:
        _, atom = self._climber.peaks(self._floats, starts)[0]
        point = atom.piece, tuple(map(Fraction, atom.point))
        return self.polynomials.at(*point, self.budget), point


class _Piece(search.Search):
    """The bound on one piece, which need only come near the highest point of any piece."""

    def __init__(
        self, peak: _Peak, piece: int, unit: Fraction, width: float, budget: Budget
    ) -> None:
        every = peak.polynomials
        super().__init__(every.k, every.degree, 1, width, budget)
        self.peak, self.piece, self.unit = peak, piece, unit
        self.own = replace(every, numerators=every.numerators[:, [piece]])
        # With no squares. The checker may round this up, as in `proved_by`.
        highest = Fraction(self.own.numerators.max(), every.denominator)
        self.upper = highest + Fraction(1, 2 ** bits_for(self.width))
        self.squares: Squares | None = None

    def layouts(self, degree: int) -> list[Layout]:
        return [Layout(self.k, degree, (), self.budget)]

    def program(self, layouts: Sequence[Layout]) -> Program:
        raised = _in_degree(self.own, layouts[0].degree)
        coefficients = ratio(raised.numerators[:, 0], raised.denominator)
        return Program(layouts, -coefficients, Learners.none(len(coefficients)))

    def is_enough(self, iterate: Iterate) -> bool:
        return iterate.value - float(self.peak.value) < self.width / 2

    def prove(self, program: Program, best: Iterate, last: Iterate) -> float:
        (layout,) = program.layouts
        bound, squares = proved_by(
            best.factors, self.own, layout, self.unit, self.width, self.budget
        )
        if bound < self.upper:
            self.upper, self.squares = bound, squares
        if self.upper - self.peak.value > self.width:  # the multipliers may show a higher peak
            masses = mixture(last.multipliers, self.k, layout.degree, self.budget)
            points = masses / masses.sum(axis=1, keepdims=True)
            self.peak.climb([Atom(self.piece, tuple(point)) for point in points.tolist()])
        return float(self.upper - self.peak.value)

"""Adds squares to a polynomial on a simplex, in integers.

The squares are nowhere negative, whatever their entries, so a bound on the sum is a bound on the
polynomial. Their mean over any group of permutations of the vertices is nowhere negative either.
Its coefficients are the means over the orbits of histograms, so the group is never listed.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from fractions import Fraction

from minimax.base.budget import Budget
from minimax.base.numbers import Histogram, orderings
from minimax.checking.basics import moved, require
from minimax.checking.histograms import histograms, one_more_draw, plus
from minimax.statistical.iid.proof import Squares

_MOST_RAISED = 2  # so that a short proof cannot make the checker list a huge table


def with_squares(
    coefficients: Sequence[Fraction], k: int, degree: int, squares: Squares, budget: Budget
) -> list[Fraction]:
    """The coefficients of a polynomial plus the squares, in the degree of the squares."""
    _check_form(squares, k, degree, budget)
    for lower in range(degree, squares.degree):
        coefficients = _raised(coefficients, k, lower, budget)

    places = histograms(k, squares.degree, budget)
    of_monomial = [0] * len(places)  # the coefficient of P^H in the squares, over their scale
    for block, g in budget.watch(enumerate(squares.monomials)):
        factor = squares.factors.exact(block)  # [vertex, column]
        products = (factor @ factor.T).tolist()
        for i in range(k):
            once = plus(g, i)
            for j in range(k):
                of_monomial[places[plus(once, j)]] += products[i][j]

    result = list(coefficients)
    for orbit in _orbits(places, squares, budget):
        total = sum(of_monomial[places[h]] for h in orbit)
        # The chance of a histogram H is P^H times its orderings, which are the same in an orbit.
        mean = squares.scale * Fraction(total, len(orbit) * orderings(orbit[0]))
        for h in orbit:
            result[places[h]] += mean
    return result


def _check_form(squares: Squares, k: int, degree: int, budget: Budget) -> None:
    require(squares.scale >= 0, "Squares", "their scale is negative")
    require(squares.degree >= degree, "Squares", "their degree is too low")
    require(squares.degree <= degree + _MOST_RAISED, "Squares", "their degree is too high")
    shape = squares.factors.shape[:-1]
    require(shape == (len(squares.monomials), k), "Squares", "the factors have the wrong shape")
    for g in budget.watch(squares.monomials):
        require(len(g) == k, "Squares", "a monomial does not name each vertex")
        require(min(g) >= 0, "Squares", "a monomial has a negative power")
        require(sum(g) == squares.degree - 2, "Squares", "a monomial has the wrong degree")
    for symmetry in budget.watch(squares.symmetries):
        require(sorted(symmetry) == list(range(k)), "Squares", "a symmetry is no permutation")


def _raised(
    coefficients: Sequence[Fraction], k: int, degree: int, budget: Budget
) -> list[Fraction]:
    """The same polynomial in the next degree: one more draw, on which nothing depends."""
    places = histograms(k, degree, budget)
    return one_more_draw(k, degree, lambda h, _: coefficients[places[h]], budget=budget)


def _orbits(
    places: dict[Histogram, int], squares: Squares, budget: Budget
) -> Iterator[list[Histogram]]:
    seen: set[Histogram] = set()
    for start in itertools.filterfalse(seen.__contains__, places):
        seen.add(start)
        orbit = [start]
        for h in budget.watch(orbit):
            fresh = {moved(h, symmetry) for symmetry in squares.symmetries} - seen
            seen |= fresh
            orbit += fresh
        yield orbit

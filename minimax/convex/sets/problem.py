"""From a question to the minima of its losses, and their scale."""

from __future__ import annotations

import math
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from minimax.base.budget import Budget
from minimax.base.numbers import point_mass
from minimax.convex.sets.balls import searching
from minimax.convex.sets.domain import Domain
from minimax.convex.sets.enclosures import program_of
from minimax.convex.sets.families import FamilyMinima
from minimax.convex.sets.minima import Minima, Minimum
from minimax.convex.sets.planes import Minorant
from minimax.core.expressions import ConvexProgram, Expression
from minimax.core.families import family_of
from minimax.core.question import Question

_TINY = Fraction(
    1, 2**10
)  # smaller losses are enlarged, since the solvers' tolerances are absolute
_LARGEST_EXPONENT = 4000  # of an exponential's size. Past it, no weight makes a loss tiny.
_DWARFING = 100  # a regret counts in the span up to this many times that of the safest point


def minima_of(question: Question, budget: Budget) -> Minima:
    """Call it, and use what it returns, within `balls.searching`."""
    return _minima(program_of(question), budget)


def _minima(program: ConvexProgram, budget: Budget) -> Minima:
    family = family_of(program)
    if family is None:
        return Minima(Domain(program, budget))
    return FamilyMinima(Domain(program, budget), family)


class Enlarged(NamedTuple):
    """The minima of a game whose losses are the user's times `factor`."""

    minima: Minima
    factor: int

    def restored(self, minorant: Minorant) -> Minorant:
        """A minorant rewritten for the user's losses, in which the constraints count for less."""
        return tuple(
            (index, point, share if index < self.minima.k else share / self.factor)
            for index, point, share in minorant
        )


def enlarged(question: Question, budget: Budget) -> Enlarged:
    """`minima_of`, with tiny losses multiplied by a power of 2 that makes them at most about 1.

    The check rounds a small number relative to its size, so it loses no more than it would on the
    enlarged losses.
    """
    minima = minima_of(question, budget)
    size = max(_size(loss, minima.domain.radius) for loss in minima.program.losses)
    if not 0 < size < _TINY:
        return Enlarged(minima, 1)
    factor = 2 ** (math.floor(1 / size).bit_length() - 1)
    losses = tuple(loss * Fraction(factor) for loss in minima.program.losses)
    return Enlarged(_minima(replace(minima.program, losses=losses), budget), factor)


def _size(expression: Expression, radius: Fraction) -> Fraction:
    """About the most that an expression can be in size, where no coordinate passes `radius`."""
    size = abs(expression.constant) + radius * sum(map(abs, expression.linear))
    for term in expression.terms:
        inner = sum((_size(argument, radius) for argument in term.arguments), Fraction(0))
        if term.atom == "square":
            inner *= inner
        elif term.atom == "exp":
            inner = Fraction(3) ** min(math.ceil(inner), _LARGEST_EXPONENT)
        elif term.atom in ("log", "logistic"):
            inner += 1
        size += abs(term.weight) * inner
    return size


def safest(minima: Minima, width: Fraction) -> tuple[list[Minimum], Minimum]:
    """The least of each loss, and the least that a point's largest regret in one round can be."""
    bests = [minima.weighted(point_mass(z, minima.k), width) for z in range(minima.k)]
    return bests, minima.largest([-best.lower for best in bests], width)


def span_that_matters(minima: Minima) -> Fraction:
    """About how far the losses range, over the part of the set that matters.

    As for a table, a regret does not count in full if it dwarfs the largest regret of the safest
    point, which bounds the value. So a part of the set that nobody needs does not set the scale.
    If floats cannot tell that regret from 0, there is no scale but that of the whole set.
    """
    span = Fraction(minima.span)
    if span <= _DWARFING:
        return span
    _, rough = safest(minima, span / _DWARFING**2)
    if _DWARFING * rough.upper > span:
        return span
    bests, found = safest(minima, Fraction(0))
    if found.lower <= max(best.upper - best.lower for best in bests):
        return span
    return min(span, max(_DWARFING * found.upper, Fraction(1)))


def span_of(question: Question, budget: Budget) -> Fraction:
    """The span of the losses that matter, which sets the scale of the default width."""
    family = family_of(program_of(question))
    if family:
        return family.scale  # from the centre down, these losses span a few times that
    with searching():
        minima, factor = enlarged(question, budget)
        return span_that_matters(minima) / factor

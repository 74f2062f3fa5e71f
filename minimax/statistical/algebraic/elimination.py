"""Polynomials that vanish at a root, with ever fewer unknowns.

The resultant of two polynomials vanishes wherever both do. So one of its factors vanishes at the
root, and a factor whose ball at the root does not hold 0 is not that one. The product of the other
factors is kept.

A call into FLINT cannot be interrupted. So a large resultant is put together from small ones, and
one that would take long to factor is refused.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

from flint import arb, fmpq_mpoly, fmpq_mpoly_ctx

from minimax.base.budget import Budget
from minimax.base.errors import LimitError
from minimax.checking.basics import require
from minimax.statistical.algebraic.proof import Steps
from minimax.statistical.algebraic.system import System

_BRIEF = 10**7  # the work of a resultant that FLINT finishes within a tenth of a second
# Resultants of up to so many bits, in one unknown and in more, factor within a second or two.
_MOST_BITS, _MOST_BITS_IN_SEVERAL = 5_000_000, 1_500_000


class Size(NamedTuple):
    """Estimates for a resultant, from the degrees and the heights of its two polynomials."""

    terms: int
    work: int
    fits: bool  # whether it is small enough to factor


def size_of(first: fmpq_mpoly, second: fmpq_mpoly, unknown: int) -> Size:
    """The size of the resultant of two polynomials, before it is computed.

    Sylvester's matrix has b rows of the first polynomial and a rows of the second.
    """
    a, b = int(first.degrees()[unknown]), int(second.degrees()[unknown])
    degrees = _degrees(first, second, unknown).values()
    total = int(b * first.total_degree() + a * second.total_degree()) - a * b
    terms = min(
        math.prod(degree + 1 for degree in degrees),
        math.comb(total + len(degrees), len(degrees)),
        math.comb(len(first) + b, b) * math.comb(len(second) + a, a),
    )
    bits = terms * (64 + b * _height(first) + a * _height(second))
    most = _MOST_BITS if len(degrees) <= 1 else _MOST_BITS_IN_SEVERAL
    return Size(terms, bits * a * b, bits <= most)


def _degrees(first: fmpq_mpoly, second: fmpq_mpoly, unknown: int) -> dict[int, int]:
    """For each other unknown that the resultant may have, a bound on its degree there."""
    a, b = first.degrees()[unknown], second.degrees()[unknown]
    pairs = enumerate(zip(first.degrees(), second.degrees()))
    return {x: int(b * d + a * e) for x, (d, e) in pairs if x != unknown and d + e}


def _height(polynomial: fmpq_mpoly) -> int:
    return max(coefficient.height_bits() for coefficient in polynomial.coeffs())


def resultant(first: fmpq_mpoly, second: fmpq_mpoly, unknown: int, budget: Budget) -> fmpq_mpoly:
    """The resultant, by Newton's interpolation in one other unknown if it is large."""
    budget.check()
    degrees = _degrees(first, second, unknown)
    if not degrees or size_of(first, second, unknown).work <= _BRIEF:
        return first.resultant(second, unknown)

    other = max(degrees, key=degrees.__getitem__)
    ring = first.context()
    result, vanishing = ring.constant(0), ring.constant(1)  # the latter is 0 at the points so far
    for value in itertools.count():
        if vanishing.total_degree() > degrees[other]:
            break
        at = {other: value // 2 if value % 2 == 0 else -(value + 1) // 2}
        f, g = first.subs(at), second.subs(at)
        # Where a leading coefficient is 0, the resultant of the values is not that of the two.
        if all(
            new.degrees()[unknown] == old.degrees()[unknown]
            for new, old in ((f, first), (g, second))
        ):
            missing = resultant(f, g, unknown, budget) - result.subs(at)
            result += missing / vanishing.subs(at) * vanishing
            vanishing *= ring.gen(other) - at[other]
    return result


class Eliminator:
    """The conditions as polynomials, near one root. A spare unknown comes after the saddle's."""

    def __init__(self, system: System, root: Sequence[arb], equations: Sequence[int]) -> None:
        self.budget, self.root, self.spare = system.budget, list(root), len(root)
        self.ring = fmpq_mpoly_ctx.get(("x", len(root) + 1))
        self.balls = system.conditions(root)
        self.conditions = system.conditions(self.ring.gens()[:-1])
        self.equations = [self._vanishing(self.conditions[i], arb(0)) for i in equations]

    def start(self, surplus: int | None) -> tuple[list[fmpq_mpoly], arb]:
        """The first polynomials, and the ball of the spare unknown, which equals a surplus one."""
        if surplus is None:
            return list(self.equations), arb(0)
        definition = self.conditions[surplus] - self.ring.gen(self.spare)
        return [*self.equations, definition], self.balls[surplus]

    def follow(self, steps: Steps, surplus: int | None = None) -> fmpq_mpoly:
        """The last polynomial that the steps lead to."""
        known, spare = self.start(surplus)
        for i, j, unknown in steps:
            is_shared = known[i].degrees()[unknown] > 0 and known[j].degrees()[unknown] > 0
            failure = "a step needs two polynomials that share its unknown"
            require(unknown >= 0 and is_shared, "Elimination", failure)
            known.append(self.eliminate(known[i], known[j], unknown, spare))
        return known[-1]

    def eliminate(
        self, first: fmpq_mpoly, second: fmpq_mpoly, unknown: int, spare: arb
    ) -> fmpq_mpoly:
        """A polynomial without this unknown that vanishes at the root. It may be 0."""
        if not size_of(first, second, unknown).fits:
            raise LimitError(
                f"A resultant is past the limit of {_MOST_BITS:,} bits in one unknown, or "
                f"{_MOST_BITS_IN_SEVERAL:,} in several."
            )
        return self._vanishing(resultant(first, second, unknown, self.budget), spare)

    def _vanishing(self, polynomial: fmpq_mpoly, spare: arb) -> fmpq_mpoly:
        """The product of the factors that may be 0 at the root. The polynomial 0 has none."""
        self.budget.check()
        _, factors = polynomial.factor()
        kept = [factor for factor, _ in factors if self._ball(factor, spare).contains(0)]
        return math.prod(kept) if kept else self.ring.constant(0)

    def _ball(self, polynomial: fmpq_mpoly, spare: arb) -> arb:
        degrees = polynomial.degrees()
        powers = {x: [arb(1)] for x, degree in enumerate(degrees) if degree}
        for x, row in powers.items():
            for _ in range(degrees[x]):
                row.append(row[-1] * (spare if x == self.spare else self.root[x]))
        total = arb(0)
        for exponents, coefficient in polynomial.terms():
            total += math.prod(row[exponents[x]] for x, row in powers.items()) * coefficient
        return total

"""Guesses the number field of a saddle from its digits, by lattice reduction (LLL).

A guess proves nothing. The check puts it into the equations, in exact arithmetic.
"""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from flint import arb, ctx, fmpq_poly, fmpz_mat, fmpz_poly

from minimax.base.budget import Budget
from minimax.core.algebraic import Algebraic
from minimax.statistical.algebraic.proof import NumberField
from minimax.statistical.algebraic.system import System, as_fraction, ends, exactly

_FEED = 250  # bits that each reduction takes in: a few at a time is quicker, and can be interrupted
_SPARE = 100  # bits beyond those of a reduction at which its relation must still hold
_TRIES = 3  # generators, each of which takes in one more unknown


def number_field(system: System, degree: int, bits: int) -> NumberField | None:
    """A field of at most this degree that seems to hold all the unknowns, known to `bits`."""
    atoms = {place for atom in system.places.atoms for place in atom}
    places = system.saddle.unknowns
    with ctx.workprec(2 * bits):
        unknowns = [arb(exactly(system.listed[place])) for place in places]
        # An atom's coordinate tends to have the shortest polynomial.
        generator = next((x for x, place in zip(unknowns, places) if place in atoms), unknowns[0])
        for attempt in range(_TRIES):
            modulus = _polynomial(generator, degree, bits, system.budget)
            if modulus is None:
                return None
            written = _in_field(unknowns, generator, modulus, bits, system.budget)
            if len(written) == len(unknowns):
                middle, radius = ends(generator)[0], Fraction(1, 2**bits)
                root = tuple(map(int, modulus.coeffs())), middle - radius, middle + radius
                return NumberField(Algebraic(*root), tuple(written))
            outside = unknowns[len(written)]
            generator = outside + (attempt + 1) * generator * (modulus.degree() > 1)
    return None


def _polynomial(x: arb, degree: int, bits: int, budget: Budget) -> fmpz_poly | None:
    relation = _relation([x**power for power in range(degree + 1)], bits, budget)
    if relation is None:
        return None
    around = x + arb(0, arb(2) ** -bits)
    _, factors = fmpz_poly(relation).factor()
    changes_sign = (f for f, _ in factors if f(around.lower()) * f(around.upper()) < 0)
    return next(changes_sign, None)


def _in_field(
    unknowns: Sequence[arb], generator: arb, modulus: fmpz_poly, bits: int, budget: Budget
) -> list[tuple[Fraction, ...]]:
    """Each unknown as a polynomial in the generator, up to the first that seems to have none.

    Over the derivative of the modulus, the coefficients are about as short as the modulus's own.
    """
    slope = modulus.derivative()
    _, inverse, _ = fmpq_poly(slope).xgcd(fmpq_poly(modulus))
    powers = [generator**power for power in range(modulus.degree())]
    written = []
    for x in unknowns:
        relation = _relation([*powers, -x * slope(generator)], bits, budget)
        if relation is None or not relation[-1]:
            break
        polynomial = fmpq_poly(relation[:-1]) * inverse % modulus / relation[-1]
        written.append(tuple(map(as_fraction, polynomial.coeffs())))
    return written


def _relation(numbers: Sequence[arb], bits: int, budget: Budget) -> list[int] | None:
    """Small whole multiples of the numbers whose sum is 0 to far more places than they explain."""
    size = len(numbers)
    basis = fmpz_mat([[int(i == j) for j in range(size)] for i in range(size)])
    for places in budget.watch(range(_FEED, bits - _SPARE, _FEED)):
        column = fmpz_mat([[(x * 2**places).mid().floor().unique_fmpz()] for x in numbers])
        lattice = [[*row, *last] for row, last in zip(basis.tolist(), (basis * column).tolist())]
        basis = fmpz_mat([row[:-1] for row in fmpz_mat(lattice).lll().tolist()])
        shortest = basis.tolist()[0]
        if abs(sum(c * x for c, x in zip(shortest, numbers))) < arb(2) ** -(places + _SPARE // 2):
            return [int(c) for c in shortest]
    return None

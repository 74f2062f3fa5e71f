"""From a saddle point to its value's minimal polynomial, in a number field or by resultants.

Resultants reach high degrees when the prior has two atoms. The number field settles symmetric
games, which have many atoms and a low degree.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from flint import ctx, fmpq_poly

from minimax.base.errors import CertificateError, InputError, LimitError
from minimax.core.algebraic import EXACT_WIDTH, Algebraic, primitive
from minimax.core.proof import Proved
from minimax.statistical.algebraic import check, saddles
from minimax.statistical.algebraic.covers import Candidate
from minimax.statistical.algebraic.elimination import Eliminator
from minimax.statistical.algebraic.elimination_order import derivation
from minimax.statistical.algebraic.number_field import number_field
from minimax.statistical.algebraic.proof import Elimination, Root
from minimax.statistical.algebraic.system import System, as_fraction, exactly

# Pairs (degree, bits) for LLL: a try of milliseconds before the resultants, and of seconds after.
_SMALL_FIELD, _LARGE_FIELD = (6, 640), (24, 5000)
_VALUE_WORK = 3e9  # of the resultants in one order of elimination: a few seconds
_SURPLUS_WORK = 1e8  # of those for each surplus condition, which is mostly a short consequence


def proofs(candidate: Candidate) -> Iterator[Proved]:
    """The ways to a polynomial in order of their cost, or a `LimitError` if none leads there."""
    if proved := _by_field(candidate, *_SMALL_FIELD):
        yield proved
        return
    for proved in _by_resultants(candidate):
        yield proved
        if proved.algebraic:
            return
    if proved := _by_field(candidate, *_LARGE_FIELD):
        yield proved
        return
    raise LimitError(
        f"It is algebraic, but its polynomial is out of reach: the saddle point has "
        f"{len(candidate.proof.saddle.prior)} atoms and {len(candidate.equations)} unknowns."
    )


def _by_field(candidate: Candidate, degree: int, bits: int) -> Proved | None:
    system, bits = candidate.system, max(bits, candidate.proof.bits)
    precise = saddles.refined(system, candidate.equations, bits)
    field = number_field(precise, degree, bits) if precise else None
    if field is None:
        return None
    if field.generator.degree == 1:  # each unknown is a fraction, and can be listed exactly
        values = [sum(unknown, Fraction(0)) for unknown in field.unknowns]
        system = saddles.moved(system, dict(zip(system.saddle.unknowns, values)))
    proof = replace(candidate.proof, saddle=system.saddle, bits=bits, field=field)
    with ctx.workprec(2 * bits):
        return _proved(system, check.in_field(system, field), proof)


def _by_resultants(candidate: Candidate) -> Iterator[Proved]:
    """The root alone, and then with the value's polynomial if that is within reach."""
    system, equations, bits = candidate.system, candidate.equations, candidate.proof.bits
    with ctx.workprec(2 * bits):  # the precision is global, so it is not held across a yield
        try:
            unknowns = check.krawczyk(system, equations, bits)
        except CertificateError:
            return
        eliminator = Eliminator(system, unknowns, equations)
        surplus = {}
        for condition in candidate.surplus:
            if not eliminator.balls[condition].is_zero():
                if (found := derivation(eliminator, _SURPLUS_WORK, condition)) is None:
                    return
                surplus[condition], _ = found
        root = check.Enclosure(unknowns, {*equations, *surplus}, fmpq_poly(0))
        proof = replace(candidate.proof, elimination=Elimination(equations, surplus, ()))
        proved = _proved(system, root, proof)
    if proved is None:
        return
    yield proved

    # Each atom's equations involve no other atom, so it is mostly best to leave the plays to last.
    plays = {place for play in system.places.learner.values() for place in play}
    last = [x for x, place in enumerate(system.saddle.unknowns) if place in plays]
    with ctx.workprec(2 * bits):
        found = derivation(eliminator, _VALUE_WORK, last=last)
        if (found := found or derivation(eliminator, _VALUE_WORK)) is None:
            return
        steps, polynomial = found
        root = root._replace(polynomial=check.in_value_alone(polynomial))
        proved = _proved(
            system, root, replace(proof, elimination=Elimination(equations, surplus, steps))
        )
    if proved:
        yield proved


def _proved(system: System, root: check.Enclosure, proof: Root) -> Proved | None:
    """The value, if the check's own steps accept the saddle and the polynomial."""
    unit = system.game.unit * system.game.largest
    polynomial = root.polynomial(fmpq_poly([0, exactly(1 / unit)]))
    try:
        lower, upper = check.check_saddle(system, root, proof, system.budget)
        lower, upper = _shortened(lower, upper, unit, polynomial)
        if polynomial.is_zero():
            return Proved(lower, upper, proof)
        coefficients = primitive([as_fraction(c) for c in polynomial.coeffs()])
        if len(coefficients) == 2:
            lower = upper = Fraction(-coefficients[0], coefficients[1])
        value = Algebraic(coefficients, lower, upper)
        check.check_polynomial(value, root, unit)
    except (CertificateError, InputError):
        return None
    return Proved(lower, upper, replace(proof, algebraic=value))


def _shortened(
    lower: Fraction, upper: Fraction, unit: Fraction, polynomial: fmpq_poly
) -> tuple[Fraction, Fraction]:
    """The ends rounded outwards to some thirty digits, if no other root then comes between."""
    step = EXACT_WIDTH / 10 ** (2 + math.ceil(1 / unit).bit_length() // 3)
    low, high = math.floor(lower / step) * step, math.ceil(upper / step) * step
    if polynomial.degree() <= 1 or check.isolates(polynomial, low, high):
        return low, high
    return lower, upper

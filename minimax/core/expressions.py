"""Convex functions as expression trees with rational constants.

An expression is affine plus a weighted sum of *atoms*, whose arguments are expressions again. Its
convexity follows from the rules of disciplined convex programming: a convex atom stays convex if
each argument is affine, or is convex where the atom rises in it, or is concave where it falls.

The fields of these classes are part of the certificate format, and of pickled problems.
"""

from __future__ import annotations

import functools
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from minimax.base.errors import InputError
from minimax.base.limits import NESTING

# Each atom with its number of arguments, where None is any number.
ATOMS = {"square": 1, "exp": 1, "logistic": 1, "log": 1, "max": None, "norm": None}
CONVEX, CONCAVE = 1, -1

_LARGEST = 10**100  # of a constant, so that a product of three still fits in a float
ZERO = Fraction(0)  # shared by most coefficients, so that large programs are quick to scan
_ONE = Fraction(1)


@dataclass(frozen=True)
class Term:
    """``weight * atom(arguments)``."""

    weight: Fraction
    atom: str
    arguments: tuple[Expression, ...]


@dataclass(frozen=True)
class Expression:
    """``constant + linear · w + sum of terms``. The logarithm of a number <= 0 is -infinity."""

    constant: Fraction
    linear: tuple[Fraction, ...]
    terms: tuple[Term, ...] = ()

    def __add__(self, other: Expression | Fraction | int) -> Expression:
        if not isinstance(other, Expression):
            return Expression(self.constant + other, self.linear, self.terms)
        # Most coefficients are 0, and adding fractions is slow.
        linear = tuple(a + b if b else a for a, b in zip(self.linear, other.linear))
        return Expression(self.constant + other.constant, linear, self.terms + other.terms)

    def __mul__(self, factor: Fraction | int) -> Expression:
        linear = tuple(a and a * factor for a in self.linear)
        if factor == 0:
            return Expression(ZERO, linear)
        terms = tuple(Term(term.weight * factor, term.atom, term.arguments) for term in self.terms)
        return Expression(self.constant * factor, linear, terms)

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> Expression:
        return self * -1

    @property
    def is_number(self) -> bool:
        """Whether it is just its constant."""
        return not self.terms and not any(self.linear)

    def bends(self, way: int) -> bool:
        """Whether the rules show it to be `CONVEX` or `CONCAVE`. An affine expression is both."""
        return all(_atom_bends(term, way * _sign(term.weight)) for term in self.terms)

    def has_sign(self, sign: int) -> bool:
        """Whether it is plainly never negative (1) or never positive (-1)."""
        if any(self.linear) or sign * self.constant < 0:
            return False
        return all(_atom_has_sign(term, sign * _sign(term.weight)) for term in self.terms)


def _sign(weight: Fraction) -> int:
    return 1 if weight > 0 else -1


def _atom_bends(term: Term, way: int) -> bool:
    """Whether a term bends this way, apart from its weight."""
    if all(part.is_number for part in term.arguments):
        # A constant bends both ways, provided that it is finite.
        return term.atom != "log" or term.arguments[0].constant > 0
    own_way = CONCAVE if term.atom == "log" else CONVEX
    if way != own_way:
        return False
    if term.atom in ("square", "norm"):
        return all(map(_bends_away_from_zero, term.arguments))
    return all(part.bends(way) for part in term.arguments)  # the other atoms only rise


def _bends_away_from_zero(part: Expression) -> bool:
    """Whether its absolute value is convex."""
    if part.bends(CONVEX):
        return part.bends(CONCAVE) or part.has_sign(1)
    return part.bends(CONCAVE) and part.has_sign(-1)


def _atom_has_sign(term: Term, sign: int) -> bool:
    if term.atom == "max":
        signs = (part.has_sign(sign) for part in term.arguments)
        return any(signs) if sign > 0 else all(signs)
    return sign > 0 and term.atom != "log"


def affine(linear: Iterable[Fraction | int], constant: Fraction | int = 0) -> Expression:
    return Expression(Fraction(constant), tuple(map(Fraction, linear)))


def coordinates(dimension: int, factor: Fraction = _ONE) -> list[Expression]:
    """The functions w_0, w_1, ..., each times `factor`."""
    zeros = (ZERO,) * dimension
    return [Expression(ZERO, (*zeros[:i], factor, *zeros[i + 1 :])) for i in range(dimension)]


def apply(atom: str, *arguments: Expression) -> Expression:
    zeros = (ZERO,) * len(arguments[0].linear)
    return Expression(ZERO, zeros, (Term(_ONE, atom, arguments),))


def total(parts: Iterable[Expression]) -> Expression:
    first, *others = parts
    return sum(others, first)


@dataclass(frozen=True)
class ConvexProgram:
    """A loss for each outcome, on the set where inequalities are at most 0 and equalities are 0."""

    losses: tuple[Expression, ...]
    inequalities: tuple[Expression, ...]
    equalities: tuple[Expression, ...]

    def __hash__(self) -> int:
        return hash((len(self.inequalities), self.losses[0]))  # all of it would take seconds

    @property
    def dimension(self) -> int:
        return len(self.losses[0].linear)

    @property
    def functions(self) -> tuple[Expression, ...]:
        """All of them, in the order in which a proof numbers them."""
        return self.losses + self.inequalities + self.equalities

    def validate(self) -> None:
        """Refuse a program that is malformed or not convex. Every proof rests on this."""
        if not self.losses or not self.dimension:
            raise InputError(
                "losses is empty, but it needs one convex expression for each outcome."
            )
        for function in self.functions:
            _check_shape(function, self.dimension, depth=0)
        for z, loss in enumerate(self.losses):
            if not loss.bends(CONVEX):
                raise InputError(
                    f"losses[{z}] is not convex by the rules of disciplined convex programming."
                )
        inequalities_convex = all(g.bends(CONVEX) for g in self.inequalities)
        equalities_affine = not any(g.terms for g in self.equalities)
        if not (inequalities_convex and equalities_affine):
            raise InputError(
                "A constraint is not convex. Write convex <= concave, or affine == affine."
            )


def _check_shape(expression: Expression, dimension: int, depth: int) -> None:
    if depth >= NESTING:
        raise InputError(f"An expression nests more than {NESTING} atoms, which is the limit.")
    if len(expression.linear) != dimension:
        raise InputError("The expressions differ in their number of coordinates.")
    weights = [term.weight for term in expression.terms]
    numbers = (expression.constant, *expression.linear, *weights)
    if any(abs(number) > _LARGEST for number in numbers if number):
        raise InputError(
            "A constant of a convex game is beyond 1e100, which is the limit. Rescale the game."
        )
    for term in expression.terms:
        count = len(term.arguments)
        known = term.atom in ATOMS and count > 0 and ATOMS[term.atom] in (None, count)
        if not known or term.weight == 0:
            raise InputError(
                f"{term.atom!r} with {count} arguments is not a term of the atoms "
                f"{', '.join(ATOMS)}."
            )
        for argument in term.arguments:
            _check_shape(argument, dimension, depth + 1)


def on_simplex(losses: Iterable[Expression]) -> ConvexProgram:
    losses = tuple(losses)
    dimension = len(losses[0].linear)
    nonnegative = tuple(coordinates(dimension, -_ONE))
    return ConvexProgram(losses, nonnegative, equalities=(affine([1] * dimension, -1),))


def on_ball(losses: Iterable[Expression], radius: Fraction) -> ConvexProgram:
    losses = tuple(losses)
    length = apply("norm", *coordinates(len(losses[0].linear)))
    return ConvexProgram(losses, inequalities=(length + -radius,), equalities=())


def log_loss(symbols: int) -> ConvexProgram:
    zeros = (ZERO,) * symbols
    logs = (Term(-_ONE, "log", (x,)) for x in coordinates(symbols))
    return on_simplex(Expression(ZERO, zeros, (log,)) for log in logs)


@functools.lru_cache(maxsize=4)
def brier(symbols: int) -> ConvexProgram:
    w = coordinates(symbols)
    losses = []
    for z in range(symbols):
        from_corner = [x + -int(i == z) for i, x in enumerate(w)]
        losses.append(total(apply("square", offset) for offset in from_corner))
    return on_simplex(losses)


def square_loss() -> ConvexProgram:
    (x,) = coordinates(1)
    losses = (apply("square", x), apply("square", x + -1))
    return ConvexProgram(losses, inequalities=(-x, x + -1), equalities=())

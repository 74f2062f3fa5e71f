"""An exact algebraic number: a minimal polynomial, and an interval that picks one of its roots."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from minimax.base.errors import InputError
from minimax.base.text import to_text
from minimax.core import display

EXACT_WIDTH = Fraction(1, 10**30)  # the ends of an irrational exact value are at least this close
_DIGITS = 12  # that are shown of a number with no short formula
_RELATIVE_ERROR = Fraction(1, 2**80)  # of the fraction from which those digits are taken
_LONGEST = 10**24  # a formula with a longer number in it says less than digits do


@dataclass(frozen=True, eq=False, repr=False)
class Algebraic:
    """The one root of a minimal polynomial that lies between two fractions.

    It prints as a fraction or with a square root where it can, and otherwise as digits and a
    degree. Two are equal if they are the same number, whatever their ends.

    Attributes
    ----------
    polynomial
        Whole coefficients, constant first. They are coprime, and the last is positive.
    lower, upper
        The ends, which meet if the number is a fraction.

    Examples
    --------
    >>> import minimax as mm
    >>> value = mm.iid_value(mm.problems.prediction(), 3, tol=0).algebraic
    >>> value.polynomial, value.degree
    ((-27, 288, 256), 2)
    >>> print(value, "or", value.latex())
    (6√3 − 9)/16 or \\frac{6\\sqrt{3} - 9}{16}
    """

    polynomial: tuple[int, ...]
    lower: Fraction
    upper: Fraction

    def __post_init__(self) -> None:
        """Refuse what is no number at all. Only a check shows that the polynomial is minimal."""
        if self.degree < 1 or self.polynomial[-1] <= 0 or math.gcd(*self.polynomial) != 1:
            raise InputError("a polynomial needs coprime coefficients, of which the last is > 0.")
        if self.degree > 1 and not self.polynomial[0]:
            raise InputError("a polynomial with the root 0 is minimal only if its degree is 1.")
        if not _has_root(self.polynomial, self.lower, self.upper):
            raise InputError("a polynomial does not change sign between the ends of its root.")

    @classmethod
    def of(cls, value: Fraction) -> Algebraic:
        """A fraction, which has degree 1."""
        return cls((-value.numerator, value.denominator), value, value)

    @classmethod
    def surd(cls, a: Fraction, b: Fraction, d: int) -> Algebraic:
        """The number a + b √d."""
        if not b or math.isqrt(d) ** 2 == d:
            return cls.of(a + b * math.isqrt(d))
        steps = math.ceil(max(Fraction(1), abs(b)) / EXACT_WIDTH)
        below = math.isqrt(d * steps**2)
        lower, upper = sorted(a + b * Fraction(root, steps) for root in (below, below + 1))
        return cls(primitive([a * a - b * b * d, -2 * a, Fraction(1)]), lower, upper)

    @property
    def degree(self) -> int:
        """The degree of the polynomial: 1 for a fraction."""
        return len(self.polynomial) - 1

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Algebraic):
            return NotImplemented
        lower, upper = max(self.lower, other.lower), min(self.upper, other.upper)
        return self.polynomial == other.polynomial and _has_root(self.polynomial, lower, upper)

    def __hash__(self) -> int:
        return hash(self.polynomial)

    def __float__(self) -> float:
        return float(self._nearly())

    def __repr__(self) -> str:
        return f"<Algebraic: {self}>"

    def __str__(self) -> str:
        if self.degree == 1:
            value = Fraction(-self.polynomial[0], self.polynomial[1])
            return display.interval(value, value)
        if formula := self._formula("√{}", "({})/{}", "−"):
            return formula
        return f"{self._digits()} (algebraic, degree {self.degree})"

    def latex(self) -> str:
        """The number for LaTeX's math mode."""
        if self.degree == 1:
            above, below = -self.polynomial[0], self.polynomial[1]
            if below == 1:
                return to_text(above)
            return "-" * (above < 0) + rf"\frac{{{to_text(abs(above))}}}{{{to_text(below)}}}"
        if formula := self._formula(r"\sqrt{{{}}}", r"\frac{{{}}}{{{}}}", "-"):
            return formula
        digits, _, exponent = self._digits().partition("e")
        if exponent:
            digits += rf" \times 10^{{{int(exponent)}}}"
        return rf"{digits}\ (\mathrm{{degree}}\ {self.degree})"

    def _digits(self) -> str:
        return display.decimal(self._nearly(), _DIGITS)

    def _nearly(self) -> Fraction:
        """The root to more than a float's digits, by bisection, since a file's ends may be wide."""
        if self.degree == 1:
            return Fraction(-self.polynomial[0], self.polynomial[1])
        lower, upper = self.lower, self.upper
        while upper - lower > abs(lower) * _RELATIVE_ERROR:
            middle = (lower + upper) / 2
            if _has_root(self.polynomial, lower, middle):
                upper = middle
            else:
                lower = middle
        return (lower + upper) / 2

    def _formula(self, root: str, quotient: str, minus: str) -> str | None:
        """A quadratic's root as (a + b √d)/c in lowest terms, with a positive term first."""
        if self.degree != 2 or max(map(abs, self.polynomial)) > _LONGEST:
            return None
        constant, linear, square = self.polynomial
        b, d = _square_free(linear**2 - 4 * square * constant)
        common = math.gcd(linear, b, 2 * square)
        a, b, c = -linear // common, b // common, 2 * square // common
        is_larger_root = _sign(self.polynomial, self.upper) > 0  # the parabola opens upwards

        radical = (str(b) if b > 1 else "") + root.format(d)
        if not a:
            over_c = quotient.replace("({})", "{}").format(radical, c) if c > 1 else radical
            return over_c if is_larger_root else minus + over_c
        if a > 0:
            above = f"{a} {'+' if is_larger_root else minus} {radical}"
        elif is_larger_root:
            above = f"{radical} {minus} {-a}"
        else:
            above = f"{minus}{-a} {minus} {radical}"
        return quotient.format(above, c) if c > 1 else above


def primitive(coefficients: Sequence[Fraction]) -> tuple[int, ...]:
    """The multiple of a polynomial whose coefficients are coprime, with the last one positive.

    >>> primitive([Fraction(1, 2), Fraction(-3)])
    (-1, 6)
    """
    monic = [coefficient / coefficients[-1] for coefficient in coefficients]
    common = math.lcm(*(coefficient.denominator for coefficient in monic))
    return tuple(int(coefficient * common) for coefficient in monic)


def _has_root(polynomial: Sequence[int], lower: Fraction, upper: Fraction) -> bool:
    """Whether the signs at the ends show that a root lies in the interval."""
    return lower <= upper and _sign(polynomial, lower) * _sign(polynomial, upper) <= 0


def _sign(polynomial: Sequence[int], x: Fraction) -> int:
    from flint import fmpq, fmpz_poly  # it is slow to load, and most calls have no need of it

    value = fmpz_poly(list(polynomial))(fmpq(x.numerator, x.denominator))
    return (value > 0) - (value < 0)


def _square_free(number: int) -> tuple[int, int]:
    """The pair (b, d) with ``number == b * b * d`` in which d has no square factor."""
    from flint import fmpz

    b = math.prod(int(prime) ** (power // 2) for prime, power in fmpz(number).factor())
    return b, number // b**2

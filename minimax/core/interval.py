"""A proved interval: how it prints, compares and computes."""

from __future__ import annotations

import math
import numbers
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import TypeAlias

from minimax.base.errors import InputError, LimitError, show
from minimax.base.numbers import rational
from minimax.core import display

Operand: TypeAlias = "Interval | Fraction | Decimal | float"

_FLOAT_FORMATS = tuple("efgEFG%")


class _NoQuotient(InputError, ZeroDivisionError):
    """The divisor may be zero."""


class _NoFloat(LimitError, OverflowError):
    """The value is beyond the range of floats."""


@dataclass(frozen=True, repr=False, eq=False)
class Interval:
    """A number that is proved to lie between two fractions.

    It equals a number only if it is exactly that number. An order comparison is true or false
    when the ends decide it, and raises `LimitError` when they do not. ``+``, ``-``, ``*`` and ``/``
    give the interval of all possible results. A float is read by its printed digits.

    Attributes
    ----------
    lower, upper
        The ends.

    Examples
    --------
    >>> third = Interval(Fraction("0.333"), Fraction("0.334"))
    >>> third < 0.5, (3 * third).upper, Interval(Fraction(1, 10), Fraction(1, 10)) == 0.1
    (True, Fraction(501, 500), True)
    """

    lower: Fraction
    upper: Fraction

    @property
    def exact(self) -> Fraction | None:
        """The value when the ends meet, else ``None``."""
        return self.lower if self.lower == self.upper else None

    def __float__(self) -> float:
        try:
            return float((self.lower + self.upper) / 2)
        except OverflowError:
            raise _NoFloat(f"{self} is too large for a float. Use `lower` and `upper`.") from None

    def __str__(self) -> str:
        return display.interval(self.lower, self.upper)

    def __format__(self, spec: str) -> str:
        if spec.endswith(_FLOAT_FORMATS):
            return format(float(self), spec)
        return format(str(self), spec)

    def __repr__(self) -> str:
        return f"<Interval: {self}>"

    def __hash__(self) -> int:
        return hash((self.lower, self.upper) if self.exact is None else self.exact)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Interval):
            return (self.lower, self.upper) == (other.lower, other.upper)
        if not _is_number(other):
            return NotImplemented
        try:
            number = self._read(other).lower
        except InputError:  # infinite, or not a number
            return False
        if self.exact is None and self.lower <= number <= self.upper:
            warnings.warn(
                f"The value is {self}, which may or may not be {show(other)}, so == is False. "
                "Compare with `lower` and `upper`, or ask for an exact value with tol=0.",
                stacklevel=2,
            )
        return self.exact == number

    def __lt__(self, other: Operand) -> bool:
        return self._order(other, "<", lambda difference: difference < 0)

    def __le__(self, other: Operand) -> bool:
        return self._order(other, "<=", lambda difference: difference <= 0)

    def __gt__(self, other: Operand) -> bool:
        return self._order(other, ">", lambda difference: difference > 0)

    def __ge__(self, other: Operand) -> bool:
        return self._order(other, ">=", lambda difference: difference >= 0)

    def _order(self, other: Operand, sign: str, holds: Callable[[Fraction], bool]) -> bool:
        """A comparison is decided if it comes out the same at both ends of the difference."""
        if not _is_operand(other):
            return NotImplemented
        if isinstance(other, float) and math.isinf(other):
            return holds(Fraction(-1 if other > 0 else 1))
        difference = self - other
        if holds(difference.lower) != holds(difference.upper):
            raise LimitError(
                f"Cannot decide whether {self} {sign} {self._read(other)}: the intervals overlap. "
                "Solve with a smaller tol, or compare `lower` and `upper`."
            )
        return holds(difference.lower)

    def __neg__(self) -> Interval:
        return Interval(-self.upper, -self.lower)

    def __abs__(self) -> Interval:
        return Interval(max(self.lower, -self.upper, Fraction(0)), max(self.upper, -self.lower))

    def __add__(self, other: Operand) -> Interval:
        return self._apply(other, lambda own, given: own + given)

    def __sub__(self, other: Operand) -> Interval:
        return self._apply(other, lambda own, given: own - given)

    def __rsub__(self, other: Operand) -> Interval:
        return self._apply(other, lambda own, given: given - own)

    def __mul__(self, other: Operand) -> Interval:
        return self._apply(other, lambda own, given: own * given)

    __radd__ = __add__
    __rmul__ = __mul__

    def __truediv__(self, other: Operand) -> Interval:
        if not _is_operand(other):
            return NotImplemented
        return self * self._read(other)._inverse()

    def __rtruediv__(self, other: Operand) -> Interval:
        if not _is_operand(other):
            return NotImplemented
        return self._inverse() * other

    def _inverse(self) -> Interval:
        if self.lower <= 0 <= self.upper:
            raise _NoQuotient(f"Cannot divide by {self}, which may be zero.")
        return Interval(1 / self.upper, 1 / self.lower)

    def _apply(
        self, other: Operand, operation: Callable[[Fraction, Fraction], Fraction]
    ) -> Interval:
        """Each operation is linear in either argument, so its extremes lie at the ends."""
        if not _is_operand(other):
            return NotImplemented
        given = self._read(other)
        results = [
            operation(a, b) for a in (self.lower, self.upper) for b in (given.lower, given.upper)
        ]
        return Interval(min(results), max(results))

    def _read(self, other: object) -> Interval:
        if isinstance(other, Interval):
            return other
        if isinstance(other, numbers.Rational):  # of any length, unlike an entry of a table
            number = Fraction(int(other.numerator), int(other.denominator))
        elif isinstance(other, float) and other == self.lower:  # such as 2**-40, which prints short
            number = self.lower
        else:
            number = rational(other, "The other operand")
        return Interval(number, number)


def _is_number(value: object) -> bool:
    return isinstance(value, numbers.Real | Decimal)


def _is_operand(value: object) -> bool:
    return isinstance(value, Interval) or _is_number(value)

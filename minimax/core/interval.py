"""A proved interval: how it prints, compares and computes."""

from __future__ import annotations

import math
import numbers
from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import TypeAlias

from minimax.base.errors import InputError, LimitError
from minimax.base.numbers import rational
from minimax.core import display

Operand: TypeAlias = "Interval | Fraction | Decimal | float"

UNCHECKED = " (unchecked)"


class _NoQuotient(InputError, ZeroDivisionError):
    """The divisor may be zero."""


class _NoFloat(LimitError, OverflowError):
    """The value is beyond the range of floats."""


@dataclass(frozen=True, repr=False, eq=False)
class Interval:
    """A number that is proved to lie between two fractions.

    A comparison, ``==`` and ``!=`` included, is true or false when the ends decide it, and raises
    `LimitError` when they do not. ``+``, ``-``, ``*`` and ``/`` give the interval of all possible
    results. A float is read as in a table. A format such as ``.6f`` gets only proved places.

    Attributes
    ----------
    lower, upper
        The ends.
    checked
        ``False`` if the ends come from a file that was loaded with ``check=False``.

    Examples
    --------
    >>> third = Interval(Fraction("0.333"), Fraction("0.334"))
    >>> third < 0.5, (3 * third).upper, Interval(Fraction(1, 10), Fraction(1, 10)) == 0.1
    (True, Fraction(501, 500), True)
    """

    lower: Fraction
    upper: Fraction
    checked: bool = field(default=True, kw_only=True)

    @property
    def exact(self) -> Fraction | None:
        """The value when the ends meet, else ``None``."""
        return self.lower if self.lower == self.upper else None

    @property
    def width(self) -> Fraction:
        """The distance between the ends."""
        return self.upper - self.lower

    def __float__(self) -> float:
        try:
            return float((self.lower + self.upper) / 2)
        except OverflowError:
            raise _NoFloat(f"{self} is too large for a float. Use `lower` and `upper`.") from None

    def __str__(self) -> str:
        return display.interval(self.lower, self.upper) + self._caveat

    def __format__(self, spec: str) -> str:
        number = display.formatted(self.lower, self.upper, spec)
        return format(str(self), spec) if number is None else number + self._caveat

    @property
    def _caveat(self) -> str:
        return "" if self.checked else UNCHECKED

    def __repr__(self) -> str:
        return f"<Interval: {self}>"

    def __hash__(self) -> int:
        return hash((self.lower, self.upper) if self.exact is None else self.exact)

    def __eq__(self, other: object) -> bool:
        if not _is_operand(other):
            return NotImplemented
        try:
            given = self._read(other)
        except InputError:  # infinite, or not a number
            return False
        if self.upper < given.lower or given.upper < self.lower:
            return False
        if self.exact is None or given.exact is None:
            raise self._undecided("==", given)
        return True

    def __lt__(self, other: Operand) -> bool:
        return self._order(other, "<", lambda difference: difference < 0)

    def __le__(self, other: Operand) -> bool:
        return self._order(other, "<=", lambda difference: difference <= 0)

    def __gt__(self, other: Operand) -> bool:
        return self._order(other, ">", lambda difference: difference > 0)

    def __ge__(self, other: Operand) -> bool:
        return self._order(other, ">=", lambda difference: difference >= 0)

    def _order(self, other: Operand, sign: str, holds: Callable[[Fraction], bool]) -> bool:
        """Decide a comparison, if it comes out the same at both ends of the difference."""
        if not _is_operand(other):
            return NotImplemented
        if isinstance(other, float) and math.isinf(other):
            return holds(Fraction(-1 if other > 0 else 1))
        difference = self - other
        if holds(difference.lower) != holds(difference.upper):
            raise self._undecided(sign, other)
        return holds(difference.lower)

    def _undecided(self, sign: str, other: object) -> LimitError:
        return LimitError(
            f"Cannot decide whether {self} {sign} {self._read(other)}: the intervals overlap, so "
            "it is undecided. Solve with a smaller tol, or compare `lower` and `upper`."
        )

    def __neg__(self) -> Interval:
        return Interval(-self.upper, -self.lower, checked=self.checked)

    def __abs__(self) -> Interval:
        least = max(self.lower, -self.upper, Fraction(0))
        return Interval(least, max(self.upper, -self.lower), checked=self.checked)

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
        return Interval(1 / self.upper, 1 / self.lower, checked=self.checked)

    def _apply(
        self, other: Operand, operation: Callable[[Fraction, Fraction], Fraction]
    ) -> Interval:
        """The result's interval. An operation is linear in each argument, so the ends suffice."""
        if not _is_operand(other):
            return NotImplemented
        given = self._read(other)
        results = [
            operation(a, b) for a in (self.lower, self.upper) for b in (given.lower, given.upper)
        ]
        return Interval(min(results), max(results), checked=self.checked and given.checked)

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

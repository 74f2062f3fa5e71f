"""Fractions of any length as text, and back.

Python's own conversions take quadratic time, and refuse more than 4,300 digits. FLINT's do neither,
but it is slow to load, so it gets only the long numbers.
"""

from __future__ import annotations

import numbers
import re
from dataclasses import dataclass
from fractions import Fraction

from minimax.base.errors import InputError, show

_SHORT_DIGITS = 600  # below the least limit, 640, to which a program can set Python's conversions
_SHORT_BITS = 3 * _SHORT_DIGITS
_FRACTION = re.compile(r"-?\d+(/0*[1-9]\d*)?", re.ASCII)


@dataclass(frozen=True)
class _LowestTerms:
    """A rational that `Fraction` copies as it is, without a quadratic search for common factors."""

    numerator: int
    denominator: int


numbers.Rational.register(_LowestTerms)


def to_text(value: Fraction | int) -> str:
    """Like ``str``, at any length."""
    if _is_short(value):
        return str(value)
    from flint import fmpq

    return str(fmpq(value.numerator, value.denominator))


class _LongFraction(Fraction):
    """A fraction that prints although Python would refuse to convert its parts."""

    def __str__(self) -> str:
        return to_text(self)

    def __repr__(self) -> str:
        return f"Fraction({to_text(self.numerator)}, {to_text(self.denominator)})"


def printable(value: Fraction) -> Fraction:
    """The same number, in a form whose ``str`` and ``repr`` work at any length."""
    return value if _is_short(value) else _LongFraction(value)


def _is_short(value: Fraction | int) -> bool:
    return max(abs(value.numerator), value.denominator).bit_length() < _SHORT_BITS


def from_text(text: str) -> Fraction:
    """The inverse of `to_text`.

    >>> from_text("-4/6")
    Fraction(-2, 3)
    """
    if not _FRACTION.fullmatch(text):
        raise InputError(f"{show(text)} is not a fraction such as '2/5'.")
    numerator, _, denominator = text.partition("/")
    if len(text) < _SHORT_DIGITS:
        return Fraction(int(numerator), int(denominator or 1))
    from flint import fmpq, fmpz

    value = fmpq(fmpz(numerator), fmpz(denominator or 1))
    return Fraction(_LowestTerms(int(value.p), int(value.q)))  # type: ignore[call-overload]

"""The textbook's bounds. An irrational one is a proved interval, so that it can be compared."""

from __future__ import annotations

import decimal
import math
from fractions import Fraction

from minimax.core.interval import Interval

_DIGITS = 40


def sauer(n: int, dimension: int) -> int:
    """Sauer's bound on a growth function: the subsets of n things with at most so many members.

    >>> sauer(4, 1), sauer(4, 4)
    (5, 16)
    """
    return sum(math.comb(n, size) for size in range(min(n, dimension) + 1))


def massart(functions: int, span: Fraction, n: int) -> Interval:
    """``(span / 2) sqrt(2 ln(functions) / n)``, which bounds a Rademacher complexity.

    No two of the functions may differ by more than `span` at a point.
    """
    # Decimal's logarithm is correctly rounded, so it is within one unit of its last place.
    logarithm = Fraction(decimal.Context(prec=_DIGITS).ln(functions))
    error = logarithm / 10 ** (_DIGITS - 1)
    below, above = (square_root(2 * end / n) for end in (logarithm - error, logarithm + error))
    return Interval(below.lower * span / 2, above.upper * span / 2)


def littlestone_bound(dimension: int, n: int) -> Interval:
    """``sqrt(Ldim / 8n)``, which V^seq of a binary class is at least, if ``Ldim <= n``."""
    return square_root(Fraction(dimension, 8 * n))


def square_root(number: Fraction) -> Interval:
    """The root itself if it is rational, and otherwise a narrow interval around it."""
    denominator = number.denominator * 10**_DIGITS
    square = number.numerator * number.denominator * 10 ** (2 * _DIGITS)
    below = math.isqrt(square)
    above = below if below**2 == square else below + 1
    return Interval(Fraction(below, denominator), Fraction(above, denominator))

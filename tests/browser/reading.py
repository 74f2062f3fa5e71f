"""Comparing a number on a page with the library's."""

from decimal import Decimal
from fractions import Fraction


def shows(text, number):
    """A fraction is exact, and a decimal is within one unit of its last place."""
    if text == "≈ 1":
        return 0 < 1 - number < 1e-4
    if "." not in text and "e" not in text:
        return Fraction(text) == number
    unit = Fraction(10) ** Decimal(text).as_tuple().exponent
    return abs(Fraction(text) - Fraction(number)) <= unit


def all_show(texts, numbers):
    return all(shows(text, number) for text, number in zip(texts, numbers, strict=True))


def shows_rounded(text, number, scale):
    """Among numbers as large as `scale`, a very small one is shown as 0."""
    return abs(number) < scale / 1000 if text == "0" else shows(text, number)

"""How much a page holds, and how numbers are written into it."""

from __future__ import annotations

from fractions import Fraction
from typing import Any, NamedTuple

from minimax.base.errors import MinimaxError
from minimax.solution import Solution

MOST_ROUNDS = 100
MOST_STATES = 30_000  # of one player, over all rounds
MOST_SAMPLES = 100_000
MOST_NUMBERS = 500_000  # in one player's table, which then takes about 3 MB

_SHORT = 10**4  # a fraction with longer parts is written as a decimal
_DIGITS = 12  # of such a decimal. The script shows four, and sums of many must keep those.
_LARGEST = Fraction(10) ** 150  # the script multiplies floats, which end near 1e308

Json = dict[str, Any]
Written = str | int | float  # a number for the script: a text is a fraction, such as "9/64"


class Entry(NamedTuple):
    """A learner on the page, with the solution that holds its plays and its worst case."""

    name: str
    solution: Solution


class Unplayable(MinimaxError):
    """The message is a sentence for the page's reader, which says why a part is missing."""


def too_large(limit: str) -> Unplayable:
    return Unplayable(f"It is too large to embed: a page holds {limit}.")


def beyond_floats() -> Unplayable:
    return Unplayable("A page holds numbers between 1e-150 and 1e150 in size. Rescale the losses.")


def as_float(number: Fraction) -> float:
    if abs(number) > _LARGEST:
        raise beyond_floats()
    return float(f"{float(number):.{_DIGITS}g}")


def as_scale(size: Fraction) -> float:
    """The size of some numbers, from which the script takes the decimal places to show."""
    if 0 < size < 1 / _LARGEST:
        raise beyond_floats()
    return as_float(size) or 1


def written(number: Fraction) -> Written:
    if max(abs(number.numerator), number.denominator) >= _SHORT:
        return as_float(number)
    return number.numerator if number.denominator == 1 else str(number)

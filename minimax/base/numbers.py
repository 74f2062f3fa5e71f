"""The one gate through which users' numbers become fractions, and the lists that hold them."""

from __future__ import annotations

import itertools
import math
import numbers
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np

from minimax.base.errors import InputError, LimitError, show
from minimax.base.limits import DENOMINATOR_DIGITS, ENTRY_DIGITS, TABLE_CELLS

Distribution = tuple[Fraction, ...]
Histogram = tuple[int, ...]
Indices = tuple[int, ...]
Rows = tuple[Indices, ...]
Number = int | float | Fraction | Decimal | str  # what a user may give for a number

_DECIMAL = re.compile(r"[+-]?(?=\.?\d)\d*(?:\.\d*)?(?:[eE](?P<exponent>[+-]?\d+))?", re.ASCII)
_RATIO = re.compile(r"(?P<numerator>[+-]?\d+)\s*/\s*(?P<denominator>\d+)", re.ASCII)
_TYPOGRAPHY = str.maketrans({"−": "-", "–": "-", "⁄": "/"})
_LARGEST = 10**ENTRY_DIGITS
_LONGEST_TEXT = 2 * ENTRY_DIGITS + 8  # a numerator and a denominator, with some punctuation

# Probabilities in single precision miss a total of 1 by about 1e-7, and a solver's may be negative
# by about 1e-9.
_FLOAT_TOTAL_SLACK = Fraction(1, 10**6)
_FLOAT_SIGN_SLACK = Fraction(1, 10**9)
_SHORT_DENOMINATOR = 10**6  # such as the 3 in thirds that were given as floats

# A float such as 1/3 stands for a fraction. Within these bounds, at most one random float in 5,000
# is the nearest to such a fraction, and reading it so moves it by less than its own rounding.
_SIMPLE = 10_000  # the largest denominator, and the bound on the float's size
_ROUNDED_DIGITS = 15  # a float that needs fewer was typed, not computed


def rational(value: object, where: str) -> Fraction:
    """Read a number exactly. A float is read by `float_ratio`: 0.1 is a tenth, and 1/3 a third.

    >>> [str(rational(x, "x")) for x in (0.1, 1 / 3, "2/5", "−5e-1", 3)]
    ['1/10', '1/3', '2/5', '-1/2', '3']
    """
    if type(value) is Fraction:  # as in every table that was read from a file
        return _checked_fraction(value, where)
    if isinstance(value, float) and math.isfinite(value):  # it is short, and needs no checks
        return Fraction(*float_ratio(float(value)))
    if isinstance(value, str):
        return _parse(value, where)
    if isinstance(value, np.timedelta64):  # which NumPy counts as an integer
        raise InputError(
            f"{where} is {show(value)}, a length of time. Divide it by a unit, such as "
            "np.timedelta64(1, 'h'), to get a number."
        )
    if isinstance(value, numbers.Rational):
        return _checked_fraction(value, where)
    if isinstance(value, Decimal | numbers.Real):
        return _parse(str(value), where)
    if isinstance(value, np.bool_):  # which is no numbers.Integral
        return Fraction(bool(value))
    raise InputError(
        f"{where} is {show(value)}, which is not a number. Give one such as 3, 0.25 or '2/5'."
    )


def float_ratio(x: float) -> tuple[int, int]:
    """The fraction that a finite float stands for, in lowest terms.

    That is its printed digits, unless they are the rounding of a fraction with a small denominator.
    """
    text = repr(x)
    printed = Decimal(text)
    if len(text) > _ROUNDED_DIGITS and abs(x) < _SIMPLE:
        # So near a fraction is one of the convergents of x's continued fraction.
        above, below = x.as_integer_ratio()
        p, q, earlier_p, earlier_q = 1, 0, 0, 1
        while below and q <= _SIMPLE:
            term, rest = divmod(above, below)
            above, below = below, rest
            p, q, earlier_p, earlier_q = term * p + earlier_p, term * q + earlier_q, p, q
            if p / q == x and q <= _SIMPLE and len(printed.as_tuple().digits) >= _ROUNDED_DIGITS:
                return p, q
    return printed.as_integer_ratio()


def cell_number(text: str, where: str) -> Fraction:
    """Read a table's cell. One that is exactly a float's `repr` is read as that float is."""
    if len(text) > _ROUNDED_DIGITS and _DECIMAL.fullmatch(text) and repr(float(text)) == text:
        return rational(float(text), where)
    return rational(text, where)


def _checked_fraction(value: numbers.Rational, where: str) -> Fraction:
    """The value over Python's own integers, since NumPy's would wrap around."""
    numerator, denominator = int(value.numerator), int(value.denominator)
    if abs(numerator) > _LARGEST or denominator > _LARGEST:
        raise InputError(
            f"{where} has more than {ENTRY_DIGITS:,} digits, which is the limit. Round it."
        )
    if type(value) is Fraction and type(value.numerator) is type(value.denominator) is int:
        return value  # reducing it again would be most of the cost of a large table
    return Fraction(numerator, denominator)


def looks_numeric(text: str) -> bool:
    """Whether some text is written as a decimal or a ratio, of any length."""
    text = _plain(text)
    return bool(_DECIMAL.fullmatch(text) or _RATIO.fullmatch(text))


def _plain(text: str) -> str:
    text = text.strip()
    return text if text.isascii() else text.translate(_TYPOGRAPHY)


def _parse(text: str, where: str) -> Fraction:
    plain = _plain(text)
    if len(plain) > _LONGEST_TEXT:
        raise _too_long(text, where)
    if decimal := _DECIMAL.fullmatch(plain):
        # A few characters such as 1e999999999 would take gigabytes as a fraction.
        if decimal["exponent"] and Decimal(decimal["exponent"]).copy_abs() > ENTRY_DIGITS:
            raise _too_long(text, where)
        return _checked_fraction(Fraction(*Decimal(plain).as_integer_ratio()), where)
    ratio = _RATIO.fullmatch(plain)
    if ratio is None:
        raise InputError(
            f"{where} is {show(text)}, which is not a finite number. "
            "Give one such as 3, 0.25 or 2/5."
        )
    # Through Decimal, because `int` refuses more than 4,300 digits.
    numerator = int(Decimal(ratio["numerator"]))
    denominator = int(Decimal(ratio["denominator"]))
    if denominator == 0:
        raise InputError(f"{where} is {show(text)}, which divides by zero. Give a finite number.")
    return _checked_fraction(Fraction(numerator, denominator), where)


def _too_long(text: str, where: str) -> InputError:
    return InputError(
        f"{where} is {show(text)}, which has more than {ENTRY_DIGITS:,} digits when written out. "
        "That is the limit: round or rescale it."
    )


def whole(value: object, name: str, least: int) -> int:
    """Read a count, which is an integer of at least `least`."""
    is_count = not isinstance(value, bool | np.timedelta64)
    if not (is_count and isinstance(value, numbers.Integral) and int(value) >= least):
        raise InputError(
            f"{name} is {show(value)}, but it must be a whole number of at least {least}."
        )
    return int(value)


def flag(value: object, name: str) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise InputError(f"{name} is {show(value)}, but it must be True or False.")
    return bool(value)


def each_item(values: Any, where: str) -> Iterator[object]:
    """An iterator over a list, tuple, array or other ordered collection."""
    if not isinstance(values, str | bytes | Mapping | Set):
        try:
            return iter(values)
        except TypeError:
            pass
    raise InputError(f"{where} is {show(values)}, but it must be a list, a tuple or an array.")


def listed(values: object, where: str) -> list[Any]:
    """The items of an ordered collection. A huge or endless one is refused.

    No list that we read is longer than the largest table, and a horizon is shorter still.
    """
    items = list(itertools.islice(each_item(values, where), TABLE_CELLS + 1))
    if len(items) > TABLE_CELLS:
        raise LimitError(
            f"{where} has more than {TABLE_CELLS:,} items, which is the limit. Use fewer."
        )
    return items


def distribution(values: object, size: int, where: str) -> Distribution:
    """Read `size` probabilities. Floats may miss a total of 1 by rounding, which is then mended."""
    given = listed(values, where)
    if len(given) != size:
        raise InputError(f"{where} has {len(given)} probabilities, but it must have {size}.")
    place = f"a probability in {where}"
    weights = [rational(p, place) for p in given]
    total = sum(weights, Fraction(0))
    least = min(weights)
    if total == 1 and least >= 0:
        return tuple(weights)
    is_close = abs(total - 1) <= _FLOAT_TOTAL_SLACK and least >= -_FLOAT_SIGN_SLACK
    if not (is_close and any(map(is_float, given))):
        raise InputError(
            f"{where} is {show(given)}, but probabilities must be at least 0 and sum to 1."
        )
    return _normalised([max(p, Fraction(0)) for p in weights])


def _normalised(weights: list[Fraction]) -> Distribution:
    """Nonnegative weights whose total is nearly 1, as a distribution."""
    total = sum(weights, Fraction(0))
    scaled = tuple(p / total for p in weights)
    if all(p.denominator <= _SHORT_DENOMINATOR for p in scaled):
        return scaled
    # Dividing would give each distribution a long denominator of its own, and sums of them would
    # swell. So the largest weight takes up the difference.
    largest = weights.index(max(weights))
    weights[largest] += 1 - total
    return tuple(weights)


def is_float(value: object) -> bool:
    return isinstance(value, numbers.Real) and not isinstance(value, numbers.Rational)


def point_mass(index: int, size: int) -> Distribution:
    return tuple(Fraction(i == index) for i in range(size))


def histogram(indices: Iterable[int], size: int) -> Histogram:
    counts = [0] * size
    for index in indices:
        counts[index] += 1
    return tuple(counts)


def common_denominator(values: Iterable[Fraction]) -> int:
    """The least common denominator of a table's entries, within the stated limit."""
    common = 1
    for denominator in {value.denominator for value in values}:
        common = math.lcm(common, denominator)
        if common.bit_length() * math.log10(2) > DENOMINATOR_DIGITS:
            raise LimitError(
                f"The entries' common denominator has more than {DENOMINATOR_DIGITS:,} digits, "
                "which is the limit. Round the entries to decimals."
            )
    return common


def orderings(counts: Sequence[int]) -> int:
    """The number of sequences with this histogram."""
    return math.factorial(sum(counts)) // math.prod(map(math.factorial, counts))

"""How numbers, intervals and tables are shown to people.

A decimal that stands for an interval is within one unit of its last place of every number in it.
"""

from __future__ import annotations

import math
import re
import sys
from collections.abc import Sequence
from decimal import (
    MAX_EMAX,
    MIN_EMIN,
    ROUND_CEILING,
    ROUND_FLOOR,
    ROUND_HALF_EVEN,
    Context,
    Decimal,
)
from fractions import Fraction
from html import escape

from minimax.base.text import to_text
from minimax.core.labels import Label, label_text

DOWN, NEAREST, UP = -1, 0, 1
_ROUNDINGS = {DOWN: ROUND_FLOOR, NEAREST: ROUND_HALF_EVEN, UP: ROUND_CEILING}

_READABLE = 10**12  # a fraction with longer parts is shown as a decimal
_GLANCEABLE = 10**4  # the bound that takes its place in a table of strategies
_PLAIN_DENOMINATOR, _PLAIN_NUMERATOR = 100, 1000  # up to these, a fraction's size is plain to see
_USUAL_DIGITS = 10  # of a value, unless a format asks for more
_LEAST_DIGITS = 2  # where fewer are proved, the two ends say more
_QUICK_BITS = 4000  # Decimal's conversion of an integer is quadratic, and slow beyond this
_SHOWN = 16  # the rows and columns of a table in a notebook
_FLOAT_EXPONENT = 300  # a float holds all of its digits between 1e-300 and 1e300
_FLOAT_FORMAT = re.compile(
    r"(?P<layout>(.?[<>=^])?[-+ ]?z?#?0?(?P<width>\d+)?[,_]?)"
    r"(\.(?P<precision>\d+))?(?P<kind>[efgEFG%])"
)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def decimal(value: Fraction, digits: int, direction: int = NEAREST) -> str:
    """`value` to so many significant digits, rounded `DOWN`, to the `NEAREST` or `UP`."""
    context = Context(prec=digits, rounding=_ROUNDINGS[direction], Emin=MIN_EMIN, Emax=MAX_EMAX)
    numerator, denominator = value.numerator, value.denominator
    if max(numerator.bit_length(), denominator.bit_length()) <= _QUICK_BITS:
        return format(context.divide(Decimal(numerator), Decimal(denominator)), "g")
    return format(context.plus(_leading_digits(value, digits + 3)), "g")


def _leading_digits(value: Fraction, digits: int) -> Decimal:
    """About so many digits of a long fraction, and a 1 if more follow, so that it rounds alike."""
    from flint import fmpz

    numerator, denominator = fmpz(value.numerator), fmpz(value.denominator)
    magnitude = math.floor((numerator.bit_length() - denominator.bit_length()) * math.log10(2))
    shift = digits + 1 - magnitude
    if shift >= 0:
        numerator *= fmpz(10) ** shift
    else:
        denominator *= fmpz(10) ** -shift
    head, rest = divmod(numerator, denominator)
    return Decimal(f"{10 * head + int(rest != 0)}e{-shift - 1}")


def short(value: Fraction, digits: int = 6) -> str:
    """A probability or a coordinate: the fraction if it is short, and a decimal otherwise.

    >>> short(Fraction(9, 64)), short(Fraction(2**50 + 1, 2**52))
    ('9/64', '0.250000')
    """
    return str(value) if _is_shorter(value, _GLANCEABLE) else decimal(value, digits)


def with_decimal(value: Fraction, digits: int = _USUAL_DIGITS) -> str:
    """An exact value for the command's tables, with its decimal if its size is hard to see.

    >>> [with_decimal(Fraction(text)) for text in ("9/32", "81/256", "80000/19")]
    ['9/32', '81/256 (0.31640625)', '80000/19 (4210.526316)']
    """
    is_plain = value.denominator <= _PLAIN_DENOMINATOR and abs(value.numerator) <= _PLAIN_NUMERATOR
    if is_plain or value.denominator == 1 or not _is_shorter(value, _READABLE):
        return interval(value, value)
    return f"{value} ({decimal(value, digits)})"


def chance(value: Fraction) -> str:
    """A probability or a coordinate in a table: as `short`, with a decimal beside a long fraction.

    >>> chance(Fraction(9, 64)), chance(Fraction(9, 128))
    ('9/64', '9/128 (0.0703125)')
    """
    return with_decimal(value, 6) if _is_shorter(value, _GLANCEABLE) else short(value)


def _is_shorter(value: Fraction, bound: int) -> bool:
    return max(abs(value.numerator), value.denominator) < bound


def ends(lower: Fraction, upper: Fraction, spare: int = 2) -> tuple[str, str]:
    """An interval's ends, rounded outwards to `spare` digits past the first where they differ."""
    digits = 12
    if lower != upper:
        size = max(abs(lower), abs(upper))
        ratio = min(size, 10**60 * (upper - lower)) / (upper - lower)
        digits = spare + len(str(math.ceil(ratio)))
    return decimal(lower, digits, DOWN), decimal(upper, digits, UP)


def to_places(lower: Fraction, upper: Fraction, places: int, fewest: int = 0) -> Decimal | None:
    """The interval as a decimal with so many places, or with as many down to `fewest` as it proves.

    >>> print(to_places(Fraction("0.02625"), Fraction("0.02654"), 6))
    0.026
    """
    if lower != upper:  # no unit below half of the width can serve
        places = min(places, 1 - _exponent(upper - lower))
    for shown in range(places, fewest - 1, -1):
        unit = Fraction(10) ** -shown
        units = round((lower + upper) / (2 * unit))
        if (units - 1) * unit <= lower and upper <= (units + 1) * unit:
            return Decimal(f"{to_text(units)}e{-shown}")
    return None


def to_digits(lower: Fraction, upper: Fraction, digits: int, fewest: int = 1) -> Decimal | None:
    """The interval as a decimal with so many significant digits, or as many as it proves."""
    # The midpoint is rounded first, since 0.9999 may become 1.00, which has a place fewer.
    first = Decimal(decimal((lower + upper) / 2, digits)).adjusted()
    return to_places(lower, upper, digits - 1 - first, fewest - 1 - first)


def _exponent(value: Fraction) -> int:
    """The power of ten of the first digit."""
    return Decimal(decimal(value, 1, DOWN)).adjusted()


def interval(lower: Fraction, upper: Fraction) -> str:
    """The fraction when it is short. Otherwise the digits that are proved, and the width.

    >>> interval(Fraction(1, 8), Fraction(1, 8)), interval(Fraction("0.12342"), Fraction("0.12346"))
    ('1/8', '0.1234 (width 4e-5)')
    """
    if lower == upper:
        if _is_shorter(lower, _READABLE):
            return str(lower)
        return f"{decimal(lower, 15)} (exact, as a long fraction)"
    width = Decimal(decimal(upper - lower, 1, UP))
    if number := to_digits(lower, upper, _USUAL_DIGITS, _LEAST_DIGITS):
        return f"{number:g} (width {width:e})"
    return f"[{decimal(lower, 3, DOWN)}, {decimal(upper, 3, UP)}] (width {width:e})"


def formatted(lower: Fraction, upper: Fraction, spec: str) -> str | None:
    """The interval in a format for floats, with no more places than are proved.

    It is ``None`` for any other format.

    >>> formatted(Fraction("0.02625"), Fraction("0.02654"), "+.6f")
    '+0.026'
    """
    parts = _FLOAT_FORMAT.fullmatch(spec)
    if parts is None:
        return None
    kind, asked = parts["kind"], int(parts["precision"] or 6)
    if kind in "fF%":
        shift = 2 if kind == "%" else 0
        number = to_places(lower, upper, asked + shift, shift)
    else:
        number = to_digits(lower, upper, asked + 1 if kind in "eE" else max(asked, 1))
    if number is None:
        return interval(lower, upper).rjust(int(parts["width"] or 0))

    _, digits, exponent = number.as_tuple()
    proved = len(digits) - (kind in "eE")
    if kind in "fF%":
        proved = -int(exponent) - shift
    spec = f"{parts['layout']}.{asked if lower == upper else min(proved, asked)}{kind}"
    # A float gives the forms that people expect, such as 1e-05, wherever it holds the digits.
    fits_float = len(digits) <= sys.float_info.dig and abs(number.adjusted()) < _FLOAT_EXPONENT
    return format(float(number) if fits_float else number, spec)


def html_note(text: str) -> str:
    return f'<p class="tex2jax_ignore mathjax_ignore">{escape(text)}</p>'


def html_table(
    corner: str, rows: Sequence[Label], columns: Sequence[Label], cells: Sequence[Sequence[Label]]
) -> str:
    """A table for a notebook, cut short when it is large. Labels stay text."""

    def line(head: Label, items: Sequence[Label], tag: str) -> str:
        shown = list(items[:_SHOWN])
        if len(items) > _SHOWN:
            shown.append("…")
        body = "".join(f"<{tag}>{escape(label_text(item))}</{tag}>" for item in shown)
        return f"<tr><th>{escape(label_text(head))}</th>{body}</tr>"

    body = "".join(line(head, row, "td") for head, row in zip(rows[:_SHOWN], cells))
    if len(rows) > _SHOWN:
        body += line("…", [], "td")
    return (
        f'<table class="tex2jax_ignore mathjax_ignore"><thead>{line(corner, columns, "th")}</thead>'
        f"<tbody>{body}</tbody></table>"
    )

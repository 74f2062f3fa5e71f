"""The units in which a value is shown: as it is, or multiplied by a function of n."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Literal

from minimax.base.errors import InputError, Keyword, Message, show
from minimax.base.numbers import Number, is_float, rational
from minimax.core.decisions.counts import Horizon
from minimax.core.interval import Interval

Scale = Literal["per_round", "total", "sqrt"] | Callable[..., Number]

SCALES = {"per_round": 0, "total": 2, "sqrt": 1}  # each with its number of factors sqrt(n)
CUSTOM = "custom"  # a row's scale after a user's function

_ONLINE = {
    "per_round": "regret per round",
    "total": "total regret",
    "sqrt": "total regret / sqrt(n)",
}
_FACTORS = {"per_round": "", "total": "n * ", "sqrt": "sqrt(n) * ", CUSTOM: "f(n) * "}
_ONE = Interval(Fraction(1), Fraction(1))
_ROOT_UNIT = 10**30  # sqrt(n) is enclosed to 30 decimals, which is finer than a solver's tolerance
_FLOAT_ERROR = Fraction(1, 10**14)  # allowed for in a user's float: some tens of roundings


def require_scale(scale: Scale, horizons: Iterable[Horizon] = ()) -> None:
    """Refuse, before any work, what is no scale or does not suit one of these horizons."""
    if not callable(scale) and not (isinstance(scale, str) and scale in SCALES):
        rule = f" is {show(scale)}, but it must be one of {', '.join(SCALES)}, or a function of n."
        raise InputError(Message(Keyword("scale"), rule))
    for n in horizons if scale != "per_round" else ():
        rescaled(_ONE, n, "per_round", scale)


def heading(scale: str, online: bool, quantity: str | None = None) -> str:
    """What a column or an axis holds. `quantity` names the value before it was scaled.

    >>> heading("sqrt", True), heading("sqrt", False, "V^iid")
    ('total regret / sqrt(n)', 'sqrt(n) * V^iid')
    """
    if not online:
        return _FACTORS[scale] + (quantity or "value")
    if scale in ("total", "sqrt"):
        return _ONLINE[scale]
    return _FACTORS[scale] + (quantity or _ONLINE["per_round"])


def rescaled(bounds: Interval, n: Horizon, old: str, new: Scale) -> Interval:
    """A value of the scale `old` in the scale `new`. An irrational factor is rounded outwards."""
    if old == CUSTOM or (n == 0 and SCALES[old]):
        raise InputError(
            f"The row for n = {n} has the scale {old}, which cannot be undone. "
            "Start from rows that were not scaled."
        )
    if callable(new):
        return bounds * _root_power(n, -SCALES[old]) * _factor(new, n)
    return bounds * _root_power(n, SCALES[new] - SCALES[old])


def _root_power(n: Horizon, power: int) -> Interval:
    """sqrt(n) to this power. With p / q for n to that power, it is sqrt(p q) / q."""
    if not power:
        return _ONE
    if isinstance(n, tuple):
        rule = f" needs one n, but the sizes are {n}. Give a function of the sizes, or one size."
        raise InputError(Message(Keyword("scale"), rule))
    square = Fraction(n) ** power
    radicand = square.numerator * square.denominator * _ROOT_UNIT**2
    below = math.isqrt(radicand)
    above = below if below**2 == radicand else below + 1
    unit = square.denominator * _ROOT_UNIT
    return Interval(Fraction(below, unit), Fraction(above, unit))


def _factor(scale: Callable[..., Number], n: Horizon) -> Interval:
    """A user's factor. A float that is not whole has been rounded, so it gives no exact value."""
    given = scale(n)
    factor = rational(given, f"scale({n})")
    error = abs(factor) * _FLOAT_ERROR if is_float(given) and factor.denominator > 1 else 0
    return Interval(factor - error, factor + error)

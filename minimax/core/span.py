"""The span of the losses that matter, which sets the scale of a default width."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from fractions import Fraction

from minimax.base.budget import Budget
from minimax.base.numbers import common_denominator

_USUAL_SPAN = 100  # from 1 up to this, a default width is absolute


def scaled(width: Fraction, span: Fraction | None) -> Fraction:
    """The width itself for losses of the usual span, and in proportion for all others."""
    if not span:
        return width
    if span < 1:
        return width * span
    return width * max(Fraction(1), span / _USUAL_SPAN)


def span_that_matters(loss: Sequence[Sequence[Fraction]], budget: Budget) -> Fraction:
    """The largest regret in one round of a row that an optimal learner may need.

    Regrets are used since a constant that is added to a column changes no value. A dominated row
    is never needed. Nor does a regret count in full if it dwarfs the worst regret of the safest
    row, which bounds the value: an optimal learner gives such a row hardly any chance.
    """
    unit = common_denominator(entry for row in budget.watch(loss) for entry in row)
    rows = {
        tuple(entry.numerator * (unit // entry.denominator) for entry in row)
        for row in budget.watch(loss)
    }
    least = [min(column) for column in zip(*rows)]
    regrets = sorted((tuple(map(operator.sub, row, least)) for row in budget.watch(rows)), key=max)
    safest = max(regrets[0])
    if safest == 0:  # one row is always best, so the others can only make the span smaller
        return min(Fraction(max(regrets[-1]), unit) or Fraction(1), Fraction(1))

    def is_dominated(row: tuple[int, ...]) -> bool:
        return any(other != row and all(map(operator.le, other, row)) for other in regrets)

    riskiest = next(row for row in budget.watch(reversed(regrets)) if not is_dominated(row))
    return Fraction(min(max(riskiest), _USUAL_SPAN * safest), unit)

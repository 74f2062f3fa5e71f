"""Reading what a player returns, in integers, since fractions cost more than most learners do."""

from __future__ import annotations

import functools
import math
from collections.abc import Sequence
from fractions import Fraction

from minimax.base.numbers import float_ratio
from minimax.evaluation.questions import PlayerQuestion
from minimax.numerics.integers import over_common

Weights = tuple[list[int], int]  # a play, as numerators and their denominator
Plain = int | float | Fraction

_PLAIN = {int, float, Fraction}
_REMEMBERED = 1024  # plays. Hedge on two experts makes 2n different ones among its n^2 / 2.
_SHORT = 2**3000  # a denominator that is far within the limit on digits
_SLACK = 10**7  # floats that miss a total of 1 by less than its reciprocal are mended here
_SIMPLE = 10**7  # up to this denominator, a share of the total may be a fraction such as 1/3

# Symmetric states have the same chances in another order.
_float_ratio = functools.lru_cache(_REMEMBERED)(float_ratio)


class Reader:
    """Checks a player's answers as `PlayerQuestion.read_play` does, and the usual ones quickly."""

    def __init__(self, question: PlayerQuestion) -> None:
        self._question, self._shape = question, question.play_shape
        # Types are told apart, since the float 0.1 is read as 1/10, which is not its exact value.
        self._quickly = functools.lru_cache(_REMEMBERED, typed=True)(quick_distribution)

    def __call__(self, answer: object, where: str) -> Weights:
        """`where` names the answer in a message."""
        weights = None
        if len(self._shape) == 1:
            weights = self._row(answer)
        elif self._shape and isinstance(answer, tuple | list) and len(answer) == self._shape[0]:
            weights = self._rows(answer)
        return weights or over_common(self._question.read_play(answer, where))

    def _row(self, row: object) -> Weights | None:
        if not isinstance(row, tuple | list) or len(row) != self._shape[-1]:
            return None
        return self._quickly(*row) if _PLAIN.issuperset(map(type, row)) else None

    def _rows(self, table: Sequence[object]) -> Weights | None:
        """A distribution for each point, one after another."""
        rows = list(filter(None, map(self._row, table)))
        if len(rows) < len(table):
            return None
        common = math.lcm(*[below for _, below in rows])
        return [above * (common // below) for row, below in rows for above in row], common


def quick_distribution(*entries: Plain) -> Weights | None:
    """What `base.numbers.distribution` makes of some numbers, or ``None`` to leave it to that
    function: after any mistake, and in any case that is not clear-cut."""
    kinds = set(map(type, entries))
    if float not in kinds:
        ratios = [p.as_integer_ratio() for p in entries]
    elif Fraction not in kinds and all(0 <= p <= 1 for p in entries):
        ratios = [_float_ratio(float(p)) for p in entries]
    else:
        return None
    common = math.lcm(*[below for _, below in ratios])
    weights = [above * (common // below) for above, below in ratios]
    total, largest = sum(weights), max(weights)
    if min(weights) < 0 or common > _SHORT:
        return None
    if total != common:
        is_rounding = float in kinds and abs(total - common) * _SLACK < common
        if not is_rounding or total <= _SIMPLE * math.gcd(largest, total):
            return None
        weights[weights.index(largest)] += common - total
    return weights, common

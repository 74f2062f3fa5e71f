"""Reading the commonest plays in integers, since fractions cost more than most learners do."""

from __future__ import annotations

import math
from decimal import Decimal
from fractions import Fraction
from typing import Any

Weights = tuple[list[int], int]  # a play, as numerators and their denominator

_SHORT = 2**3000  # a denominator that is far within the limit on digits
_SLACK = 10**7  # floats that miss a total of 1 by less than its reciprocal are mended here
_SIMPLE = 10**7  # up to this denominator, a share of the total may be a fraction such as 1/3


def quick_distribution(answer: Any, size: int | None) -> Weights | None:
    """What `base.numbers.distribution` makes of `size` plain numbers, or ``None`` to leave it to
    that: for any other answer, any mistake, and any case that is not clear-cut."""
    if type(answer) not in (tuple, list) or len(answer) != size:
        return None
    kinds = set(map(type, answer))
    if kinds <= {int, Fraction}:
        ratios = [(int(p.numerator), int(p.denominator)) for p in answer]
    elif kinds <= {int, float} and all(0 <= p <= 1 for p in answer):
        ratios = [Decimal(repr(p)).as_integer_ratio() for p in answer]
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

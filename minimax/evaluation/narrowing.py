"""The order of the searches for a learner's worst distribution."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from fractions import Fraction

from minimax.core.proof import Proved
from minimax.numerics import histograms as hist

# With at most so many outcomes and coefficients, a search ends within a second at any usual width.
_FEW_OUTCOMES = 3
_FEW_COEFFICIENTS = 2000
_FIRST_SHARE = Fraction(1, 100)  # of the scale, which takes hardly any cells
_FAIR_SHARE = Fraction(1, 2000)  # of the value. A default call may return twice this width.


def narrowing(
    search: Callable[[Fraction], Proved], tol: Fraction, scale: Fraction, k: int, degree: int
) -> Iterator[Proved]:
    """Ever narrower intervals, from a `search` that takes a width, on a simplex of k outcomes.

    A search proves nothing until it ends. So one that may be long comes after two coarse ones, at a
    share of the `scale` of the losses and then at a share of the value.
    """
    if k > _FEW_OUTCOMES or hist.count(k, degree) > _FEW_COEFFICIENTS:
        width = _FIRST_SHARE * scale
        for _ in range(2):
            if width <= tol:
                break
            proved = search(width)
            yield proved
            if proved.width <= tol:
                return
            width = _FAIR_SHARE * max(proved.lower, -proved.upper, proved.width / 100)
    yield search(tol)

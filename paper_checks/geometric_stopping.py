"""With stopping chance h, two experts have regret 1 / (2 sqrt(1 - (1 - h)^2)), and three 4/3 of it.

Gravin, Peres and Sivan (2016) solved both games. Theirs may also stop before the first round, which
multiplies each value by 1 - h. The comparison is made on the squares, in fractions.
"""

from fractions import Fraction

import minimax as mm
from paper_checks import WIDEST, Line, roughly


def check(quick):
    for rounds in (2, 5) if quick else (2, 3, 5, 10, 100, 1000):
        stop = Fraction(1, rounds)
        for experts, factor in ((2, 1), (3, Fraction(4, 3))):
            square = factor**2 / (4 * (1 - (1 - stop) ** 2))
            value = mm.geometric_value(mm.problems.experts(experts), stop, tol=WIDEST)
            inside = value.lower > 0 and value.lower**2 <= square <= value.upper**2
            holds = inside and value.upper - value.lower <= WIDEST
            yield Line(
                f"{experts} experts, h = {stop}", value, float(square) ** 0.5, roughly(holds)
            )

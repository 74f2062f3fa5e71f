"""For one bit, V^iid is exactly the worst risk of a majority vote, and has degree ceil(n / 2).

A vote among m draws, for an odd m, has the excess risk R(p) = (1 - 2p) Pr(Binomial(m, p) > m / 2)
at a bias p < 1/2. Its peak is a root of the resultant of R(p) - v and R'(p). An even sample does no
better than the odd one before it. At n = 3 and 4 the value is (6 sqrt 3 - 9) / 16.
"""

import math

from flint import fmpq, fmpq_poly, fmpz_mpoly_ctx, fmpz_poly

import minimax as mm
from paper_checks import Line, exactly


def peaks_of_a_vote(m):
    """The polynomial whose roots are the vote's risks at its stationary points."""
    p, v = fmpz_mpoly_ctx.get(("p", "v")).gens()
    wrong = sum(math.comb(m, k) * p**k * (1 - p) ** (m - k) for k in range(m // 2 + 1, m + 1))
    risk = (1 - 2 * p) * wrong
    resultant = (risk - v).resultant(risk.derivative("p"), "p")
    return fmpz_poly([resultant[0, power] for power in range(m + 1)])


def check(quick):
    for n in range(1, 5 if quick else 13):
        value = mm.iid_value(mm.problems.prediction(), n, tol=0).algebraic
        degree = (n + 1) // 2
        peaks = peaks_of_a_vote(2 * degree - 1)
        is_a_peak = peaks.gcd(fmpz_poly(list(value.polynomial))).degree() == value.degree
        # By the rule of signs, no root lies above the value, so it is the highest peak.
        above = fmpq(value.upper.numerator, value.upper.denominator)
        signs = {c > 0 for c in fmpq_poly(peaks)(fmpq_poly([above, 1])).coeffs() if c}
        holds = is_a_peak and len(signs) == 1 and value.degree == degree
        yield Line(f"n = {n}", value, f"the vote's peak, of degree {degree}", exactly(holds))

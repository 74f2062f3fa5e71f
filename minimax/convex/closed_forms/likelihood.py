"""Log loss: Shtarkov's sum, and the plays of the normalised maximum likelihood.

Everything is computed in balls, which surely hold the true value. No term is negative, so they
stay narrow.
"""

from __future__ import annotations

import math
from collections import Counter
from fractions import Fraction

from flint import arb, arb_poly

from minimax.base.budget import Budget
from minimax.base.errors import LimitError
from minimax.base.numbers import Distribution, Histogram
from minimax.convex.sets.balls import above, below
from minimax.convex.sets.precision import precise

_PLAY_BITS = 110  # the relative accuracy of each weight of a play
_COEFFICIENT_BYTES = 200  # a ball, in Python and in a product of twice the length
# A product of series cannot be interrupted. At this length it takes a second or two.
_LONGEST_PRODUCT = 10_000


def regret(k: int, n: int, budget: Budget) -> tuple[Fraction, Fraction]:
    """Bounds on ``ln C(k, n)``, by the recurrence ``C(j + 2) = C(j + 1) + (n / j) C(j)``."""
    with precise():
        # With two outcomes, h of the first and n - h of the second can come in C(n, h) orders.
        total, orders = arb(0), arb(1)
        for h in budget.watch(range(n + 1)):
            total += orders * arb(h) ** h * arb(n - h) ** (n - h)
            orders = orders * (n - h) / (h + 1)
        fewer, current = arb(1), total / arb(n) ** n
        for j in range(1, k - 1):
            fewer, current = current, current + fewer * n / j
        return below(current.log()), above(current.log())


def chances(counts: Histogram, n: int, budget: Budget) -> Distribution:
    """The play after these counts. It is exact in a short game.

    Each chance is within a factor ``1 +- 2^-107`` of the true one. That bounds both what the
    learner loses by it in a round, and what the adversary gives away.
    """
    repeats = Counter(counts)  # outcomes with equal counts get equal chances
    if len(repeats) == 1:
        return (Fraction(1, len(counts)),) * len(counts)
    with precise():
        balls = _weights(repeats, n - sum(counts) - 1, budget)
        weights = dict(zip(balls, _whole_numbers(list(balls.values()))))
    total = sum(weights[count] * repeats[count] for count in weights)
    chance_of = {count: Fraction(weight, total) for count, weight in weights.items()}
    return tuple(chance_of[count] for count in counts)


def _weights(repeats: Counter[int], later: int, budget: Budget) -> dict[int, arb]:
    """For each count, the sum of ``prod_z h_z^h_z`` over the sequences where its outcome is next.

    An outcome with the count a has the series ``G_a = sum_m (a + m)^(a + m) x^m / m!``, where m is
    how often it comes in the `later` rounds. The sum is ``later!`` times the coefficient of
    ``x^later`` in the product of all the series, with G_(a + 1) for the next outcome.
    """
    length = later + 1
    if repeats.total() > 2 and length > _LONGEST_PRODUCT:
        raise LimitError(
            f"With more than two outcomes, a play can be computed for the last "
            f"{_LONGEST_PRODUCT:,} rounds, and {length:,} are left. Use a smaller n."
        )
    budget.require(length * (2 * len(repeats) + 4), "coefficients", _COEFFICIENT_BYTES)
    # Dividing x by e levels the coefficients, which makes products far quicker.
    e = arb(1).exp()
    divisors = [arb(1)]
    for m in budget.watch(range(1, length)):
        divisors.append(divisors[-1] * m * e)

    def series(a: int) -> arb_poly:
        terms = budget.watch(enumerate(divisors, a))
        return arb_poly([arb(total) ** total / divisor for total, divisor in terms])

    def times(first: arb_poly, second: arb_poly) -> arb_poly:
        budget.check()
        return (first * second).truncate(length)

    own = {count: series(count) for count in repeats}
    # All the series but one of each count, by squaring and multiplying.
    before = arb_poly([1])
    for bit in reversed(range((max(repeats.values()) - 1).bit_length())):
        before = times(before, before)
        for count, factor in own.items():
            if (repeats[count] - 1) >> bit & 1:
                before = times(before, factor)

    # The others are multiplied up from both ends, so that each can be left out in turn.
    factors = list(own.values())
    after = [arb_poly([1])]
    for factor in reversed(factors[1:]):
        after.append(times(after[-1], factor))
    weights = {}
    for count, factor in own.items():
        others, raised = times(before, after.pop()), series(count + 1)
        terms = (others[m] * raised[later - m] for m in budget.watch(range(length)))
        weights[count] = sum(terms, arb(0)) * divisors[later]
        if after:
            before = times(before, factor)
    return weights


def _whole_numbers(balls: list[arb]) -> list[int]:
    """The integers that these balls hold or, if they are long, shorter ones in proportion."""
    if min(ball.rel_accuracy_bits() for ball in balls) <= _PLAY_BITS + 2:
        raise LimitError("A play could not be computed accurately enough. Use a smaller n.")
    middles = [tuple(map(int, ball.mid().man_exp())) for ball in balls]
    shortest = min(mantissa.bit_length() + exponent for mantissa, exponent in middles)
    surplus = max(0, shortest - _PLAY_BITS)
    scaled = (mantissa * Fraction(2) ** (exponent - surplus) for mantissa, exponent in middles)
    return [math.floor(value + Fraction(1, 2)) for value in scaled]

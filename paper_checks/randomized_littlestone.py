"""On realizable data a randomised learner's least mean number of mistakes is RL_n.

The class is binary and the learner improper. RL_n is half the largest mean depth of a shattered
tree of depth at most n. It reaches the randomised Littlestone dimension RL once every point can be
shown, and Ldim / 2 <= RL <= Ldim. See Filmus and others (2023).
"""

import functools
from fractions import Fraction

import minimax as mm
from paper_checks import Line, equals, exactly
from paper_checks._classes import binary_classes


@functools.cache
def truncated(hypotheses, n):
    """RL_n, by its recursion."""
    best = Fraction(0)
    for x in range(len(hypotheses[0]) if n else 0):
        halves = [tuple(f for f in hypotheses if f[x] == y) for y in (0, 1)]
        if all(halves):
            best = max(best, (1 + sum(truncated(half, n - 1) for half in halves)) / 2)
    return best


def check(quick):
    for name, game in binary_classes(2 if quick else 30):
        points = len(game.points)
        for n in range(1, points):
            mistakes = mm.seq_value(game, n, realizable=True).total
            yield equals(f"{name}, n = {n}", mistakes, truncated(game.hypotheses, n))
        randomized = mm.littlestone_dimension(game, randomized=True)
        mistakes = mm.seq_value(game, points, realizable=True).total
        yield equals(f"{name}, n = {points}: RL", mistakes, randomized)
        dimension = mm.littlestone_dimension(game)
        holds = dimension <= 2 * randomized <= 2 * dimension
        yield Line(f"{name}: RL", randomized, f"{dimension}/2 to {dimension}", exactly(holds))

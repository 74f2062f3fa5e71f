"""Lecture B, Lemma 2: Hoeffding's tail bound holds for martingales too.

The lemma's epsilon is a slip for delta. The tail here is the exact worst one over all martingales
with whole steps in [-B, B]. Let f(step) be the worst tail after one more step. The tail before it
is the largest mean of f under a centred law, and is found in two ways, which must agree.

1. By duality it is ``min_b max_step (f(step) - b step)``. Since f lies in [0, 1], a slope b in
   [-1, 1] is enough, so this is a matrix game whose two rows are b = -1 and b = 1.
2. A centred law is a mixture of centred laws on at most two points, and these can be listed.

Every threshold can be reached, so no tail is 0.
"""

import functools
import math
from fractions import Fraction

import minimax as mm
from paper_checks import Line, exactly

B = 2
STEPS = range(-B, B + 1)


def by_matrix_game(after):
    rows = [[after[step] - slope * step for step in STEPS] for slope in (-1, 1)]
    return mm.matrix_game(rows, gains=False).exact


def by_listing(after):
    means = [after[0]]
    for up in range(1, B + 1):
        for down in range(1, B + 1):
            means.append((up * after[-down] + down * after[up]) / (up + down))
    return max(means)


def worst_tails(largest_mean):
    @functools.cache
    def tail(rounds, missing):
        """The largest chance of gaining at least `missing` in so many rounds."""
        if missing <= 0:
            return Fraction(1)  # by standing still
        if missing > B * rounds:
            return Fraction(0)
        return largest_mean({step: tail(rounds - 1, missing - step) for step in STEPS})

    return tail


def check(quick):
    solved, listed = worst_tails(by_matrix_game), worst_tails(by_listing)
    for rounds in (10,) if quick else (10, 25, 60):
        for delta in (0.5, 0.1, 0.01):
            threshold = math.ceil(B * math.sqrt(2 * rounds * math.log(1 / delta)))
            tail, expected = solved(rounds, threshold), listed(rounds, threshold)
            yield Line(
                f"T = {rounds}, threshold {threshold}",
                f"{float(tail):.3g}",
                f"{float(expected):.3g} <= {delta}",
                exactly(tail == expected and 0 < tail <= delta),
            )

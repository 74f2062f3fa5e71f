"""V^seq = Rad^seq of the hypotheses, under the absolute loss with the labels -1, 0 and 1.

The learner is improper. A proper learner's value is at least that.
"""

import minimax as mm
from paper_checks import at_most, same
from paper_checks._classes import random_rows

LABELS = (-1, 0, 1)
LOSS = [[abs(prediction - y) for y in LABELS] for prediction in LABELS]


def check(quick):
    for seed in range(3 if quick else 30):
        rows = random_rows(seed, LABELS, 4 + seed % 4, 3)
        game, proper = (
            mm.SupervisedProblem(rows, proper=flag, loss=LOSS, labels=LABELS)
            for flag in (False, True)
        )
        for n in (1, 3) if quick else range(1, 7):
            complexity = mm.rademacher(game, n, kind="sequential", of="hypotheses")
            yield same(f"random {seed}, n = {n}", mm.seq_value(game, n), complexity)
            yield at_most(f"random {seed}, n = {n}: proper", complexity, mm.seq_value(proper, n))

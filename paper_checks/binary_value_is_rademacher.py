"""V^seq = Rad^seq of the losses = half of Rad^seq of the hypotheses, for a binary class.

The learner is improper and the loss is 0-1. The right sides solve no matrix game, so this also
tests the online solver by another route.
"""

import minimax as mm
from paper_checks import same
from paper_checks._classes import binary_classes


def check(quick):
    for name, game in binary_classes(2 if quick else 30):
        for n in (1, 4) if quick else range(1, 9):
            value = mm.seq_value(game, n)
            for of, factor in [("losses", 1), ("hypotheses", 2)]:
                complexity = mm.rademacher(game, n, kind="sequential", of=of)
                yield same(f"{name}, n = {n}: {of}", value, complexity / factor)

"""The hypothesis classes on which the checks of complexities run."""

import random

import minimax as mm


def random_rows(seed, labels, functions, points):
    draw = random.Random(seed)
    return [[draw.choice(labels) for _ in range(points)] for _ in range(functions)]


def binary_classes(count):
    """Textbook classes, and then `count` seeded random ones."""
    yield "thresholds on 7", mm.problems.thresholds(7)
    yield (
        "singletons on 4",
        mm.SupervisedProblem([[int(x == f) for x in range(4)] for f in range(4)]),
    )
    for seed in range(count):
        yield f"random {seed}", mm.SupervisedProblem(random_rows(seed, (0, 1), 3 + seed % 8, 4))

"""The Rademacher complexities, straight from their definitions."""

import itertools
import math
import random
from fractions import Fraction as F


def random_rows(seed, functions=3, points=3):
    draw = random.Random(seed)
    return [[F(draw.randint(-4, 6), 2) for _ in range(points)] for _ in range(functions)]


def on_sample(rows, sample):
    best = [
        max(sum(sign * row[z] for sign, z in zip(signs, sample)) for row in rows)
        for signs in itertools.product((-1, 1), repeat=len(sample))
    ]
    return F(sum(best), len(best) * len(sample))


def on_distribution(rows, chances, n):
    samples = itertools.product(range(len(chances)), repeat=n)
    return sum(math.prod(chances[z] for z in zs) * on_sample(rows, zs) for zs in samples)


def on_worst_sample(rows, n):
    samples = itertools.combinations_with_replacement(range(len(rows[0])), n)
    return max(on_sample(rows, sample) for sample in samples)


def on_worst_tree(rows, n):
    def value(sums, left):
        if not left:
            return F(max(sums))
        return (
            max(
                sum(
                    value([s + sign * g for s, g in zip(sums, column)], left - 1)
                    for sign in (-1, 1)
                )
                for column in zip(*rows)
            )
            / 2
        )

    return value([0] * len(rows), n) / n


def on_tree(rows, points, tree, n):
    def value(sums, node, left):
        if not left:
            assert node is None
            return F(max(sums))
        column = [row[points.index(node.point)] for row in rows]
        return (
            sum(
                value([s + sign * g for s, g in zip(sums, column)], below, left - 1)
                for sign, below in node.branches.items()
            )
            / 2
        )

    return value([0] * len(rows), tree, n) / n

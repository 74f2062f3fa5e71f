"""Small games with points, forbidden outcomes or an early end, each as a whole tree."""

import random
from fractions import Fraction as F

import minimax as mm
from tests import naive
from tests.online.partial_feedback.trees import Tree

P = mm.problems


def constants(count, feedback):
    return mm.SupervisedProblem([[label] for label in range(count)], feedback=feedback)


def costly_table(seed):
    """No loss is negative, and on some seeds every outcome uses up part of a budget."""
    draw = random.Random(seed)
    loss = [[F(draw.randint(seed % 2, 6), 2) for _ in range(3)] for _ in range(2 + (seed % 3 == 2))]
    feedback = [[draw.randrange(2) for _ in row] for row in loss]
    return mm.Problem(loss, feedback=feedback, reference=[0, 1])


def random_class(seed, feedback, **options):
    return naive.random_class(seed, **options).with_feedback(feedback)


NAMED = mm.SupervisedProblem(
    [["ripe", "rotten"], ["rotten", "rotten"], ["ripe", "ripe"]],
    points=["red", "green"],
    labels=["rotten", "ripe"],
    feedback="apple",
)
# After the shift of each column, its two outcomes are mirror images. Under a budget they are not.
MIRRORED = mm.Problem([[0, 2], [1, 1]], feedback=[[0, 0], [0, 0]])

TREES = {
    "thresholds, apple": Tree(P.thresholds(2).with_feedback("apple"), 3),
    "thresholds, apple, realizable": Tree(P.thresholds(3).with_feedback("apple"), 3, True),
    "thresholds, apple, budget": Tree(P.thresholds(2).with_feedback("apple"), 3, limit=1),
    "thresholds, apple, proper": Tree(P.thresholds(2, True).with_feedback("apple"), 3, True),
    "all functions, apple": Tree(P.all_functions(2).with_feedback("apple"), 3, True),
    "named, realizable": Tree(NAMED, 3, True),
    "constants, bandit": Tree(constants(3, "bandit"), 3),
    "constants, bandit, realizable": Tree(constants(3, "bandit"), 3, True),
    "random class, bandit": Tree(random_class(1, "bandit", labels=3), 2),
    "random class, bandit, realizable": Tree(random_class(2, "bandit", labels=3), 3, True),
    "random class, bandit, proper": Tree(random_class(3, "bandit", labels=3, proper=True), 2),
    "random class, apple": Tree(random_class(4, "apple"), 3),
    "random class, apple, realizable": Tree(random_class(5, "apple", points=3), 3, True),
    "two arms, budget 1": Tree(P.bandit(2), 3, limit=1),
    "two arms, budget 3/4": Tree(P.bandit(2), 3, limit=F(3, 4)),
    "mirrored, budget 2": Tree(MIRRORED, 3, limit=2),
    "no round can be played": Tree(costly_table(1), 2, limit=0),
    **{f"table {seed}, budget": Tree(costly_table(seed), 3, limit=F(5, 2)) for seed in range(6)},
}

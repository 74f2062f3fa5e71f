"""Removing interior outcomes: which go, where none may, and the strategies on all outcomes."""

import itertools
import random
from fractions import Fraction as F
from unittest import mock

import pytest

import minimax as mm
from minimax.base.budget import Budget
from minimax.statistical.iid import reduce
from minimax.statistical.iid.proof import Sample, Substituted
from minimax.statistical.iid.substitutes import without_interior
from minimax.statistical.questions import IidQuestion

MIDDLE = mm.Problem([[0, 1, 2], [2, 1, 0]])


def table(decisions, outcomes, seed):
    draw = random.Random(seed)
    return [[draw.randint(0, 9) for _ in range(outcomes)] for _ in range(decisions)]


def removed(problem):
    return without_interior(IidQuestion.ask(problem, 1).table, Budget())[1]


@pytest.mark.parametrize("size", [1, 10**400, F(1, 10**400)], ids=["1", "huge", "tiny"])
def test_two_decisions_keep_only_the_two_extreme_outcomes(size):
    loss = [[size * entry for entry in row] for row in [[0, 3, 7, 1, 9], [4, 3, 1, 2, 3]]]
    substitutes = removed(mm.Problem(loss))  # the differences are 4, 0, -6, 1, -6
    assert {z: mixture[0] for z, mixture in substitutes.items()} == {1: F(6, 10), 3: F(7, 10)}


def test_an_outcome_just_outside_the_hull_stays():
    huge = 10**30
    loss = [[0, 0, 0, 0], [0, 2 * huge, 0, huge], [0, 0, 2 * huge, huge]]
    assert set(removed(mm.Problem(loss))) == {3}
    loss[2][3] += 1
    assert not removed(mm.Problem(loss))


@pytest.mark.parametrize(
    "problem",
    [
        mm.Problem(table(3, 6, 1)),
        mm.Problem(table(3, 6, 2), reference=[0, 2]),
        mm.SupervisedProblem(
            [(0, 1), (1, 0)], labels=(0, 1, 2), loss=[[0, 2, 1], [2, 0, 1], [1, 1, 1]]
        ),
    ],
    ids=["table", "fewer comparators", "class"],
)
def test_the_value_is_that_with_every_outcome(problem):
    fewer = mm.verify(mm.iid_value(problem, 1, tol=1e-5))
    with mock.patch.multiple(
        reduce,
        without_interior=lambda full, budget: (full, {}),
        without_dominated=lambda full, budget: (full, {}, {}),
    ):
        every = mm.iid_value(problem, 1, tol=1e-5)
    assert (type(fewer._proof), type(every._proof)) == (Substituted, Sample)
    assert max(fewer.lower, every.lower) <= min(fewer.upper, every.upper)


def test_the_lifted_strategies_keep_their_bounds_on_all_outcomes():
    loss = table(3, 6, 1)
    problem = mm.Problem(loss)
    solution = mm.iid_value(problem, 2, tol=1e-4)
    assert mm.worst_risk(problem, solution.learner, 2, tol=1e-4).lower <= solution.upper

    def excess(point, d):
        risks = [sum(p * entry for p, entry in zip(point, row)) for row in loss]
        return risks[d] - min(risks)

    bayes = sum(
        min(sum(w * p[y] * p[z] * excess(p, d) for w, p in solution.prior) for d in range(3))
        for y, z in itertools.product(range(6), repeat=2)
    )
    assert bayes >= solution.lower


def test_the_learner_draws_a_substitute():
    solution = mm.iid_value(MIDDLE, 1)
    assert solution.lower == solution.upper == F(1, 4)
    assert tuple(solution.learner([1])) == (F(1, 2), F(1, 2))


def test_a_deterministic_learner_keeps_the_interior_outcome():
    assert mm.iid_value(MIDDLE, 1, randomized=False).lower == F(1, 2)


def test_a_list_of_distributions_keeps_the_interior_outcome():
    # The middle outcome tells these apart. Its substitute would not.
    listed = [(1, 0, 0), (0, F(9, 10), F(1, 10))]
    assert mm.verify(mm.iid_value(MIDDLE, 1, distributions=listed)).upper == 0


def test_a_given_learner_is_scored_on_the_interior_outcome():
    def stumbles(sample):
        return [(1, 0), (1, 0), (0, 1)][sample[0]]

    assert mm.verify(mm.worst_risk(MIDDLE, stumbles, 1)).lower == F(1, 2)

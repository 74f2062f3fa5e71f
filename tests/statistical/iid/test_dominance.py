"""Removing dominated rows: which go, and the strategies on all rows."""

import random
from fractions import Fraction as F
from unittest import mock

import pytest

import minimax as mm
from minimax.base.budget import Budget
from minimax.statistical.iid import reduce
from minimax.statistical.iid.dominance import without_dominated
from minimax.statistical.questions import IidQuestion
from tests import naive


def removed(problem, **options):
    _, actions, comparators = without_dominated(
        IidQuestion.ask(problem, 1, **options).table, Budget()
    )
    return actions, comparators


def test_a_row_that_equals_a_mixture_goes_and_one_just_below_it_stays():
    huge = 10**30
    actions, comparators = removed(mm.Problem([[0, 2 * huge], [huge, huge], [2 * huge, 0]]))
    assert actions == comparators == {1: (F(1, 2), F(1, 2))}
    assert removed(mm.Problem([[0, 2 * huge], [huge, huge - 1], [2 * huge, 0]])) == ({}, {})


def test_a_mixture_uses_only_rows_that_stay():
    actions, _ = removed(mm.Problem([[3, 3], [2, 2], [0, 2], [2, 0], [2, 2]]))
    assert set(actions) == {0, 1, 4}
    assert all(len(mixture) == 2 for mixture in actions.values())


def test_a_comparator_stays_if_only_an_action_dominates_it():
    actions, comparators = removed(mm.Problem([[0, 0], [1, 2], [2, 1]], reference=[1, 2]))
    assert (set(actions), comparators) == ({1, 2}, {})


def test_a_realizable_game_keeps_every_hypothesis():
    problem = mm.SupervisedProblem([[0], [1], [2]], loss=[[0, 1, 0], [1, 0, 0], [5, 5, 0]])
    assert set(removed(problem)[1]) == {2}
    assert removed(problem, realizable=True)[1] == {}
    assert mm.verify(mm.iid_value(problem, 0, realizable=True)).exact == F(1, 2)


def test_a_dominant_row_is_answered_for_any_n():
    game = mm.Problem([[3, 1, 4, 1, 5], [2, 0, 4, 1, 3], [9, 2, 6, 5, 3]])
    solution = mm.verify(mm.iid_value(game, 1000, memory_limit=10**8))
    assert solution.exact == 0
    assert solution.learner([0, 1, 2, 3, 4] * 200) == (0, 1, 0)


def test_a_dominated_row_does_not_hide_a_fraction():
    assert mm.verify(mm.iid_value(mm.Problem([[2, 3, 8], [7, 5, 8], [6, 5, 0]]), 1)).exact == 1


@pytest.mark.parametrize("seed", range(4))
def test_the_value_and_the_strategies_are_those_of_the_whole_table(seed):
    draw = random.Random(seed)
    loss = [[draw.randint(0, 9) for _ in range(3)] for _ in range(7)]
    game = mm.Problem(loss, reference=draw.sample(range(7), 5))
    solution = mm.verify(mm.iid_value(game, 2, tol=1e-5))
    assert solution._proof.actions
    assert naive.bayes_risk(game, 2, solution.prior) == solution.lower
    risks = [naive.excess_risk(game, 2, solution.learner, point) for point in naive.grid(3, 5)]
    assert max(risks) <= solution.upper
    with mock.patch.object(reduce, "without_dominated", lambda full, budget: (full, {}, {})):
        assert naive.overlap(solution, mm.iid_value(game, 2, tol=1e-5))


def test_rows_go_when_p_is_confined_too():
    game = mm.Problem([[0, 1], [5, 5], [1, 0]])
    listed = [(F(1, 4), F(3, 4)), (F(3, 4), F(1, 4))]
    assert mm.verify(mm.iid_value(game, 1, distributions=listed)).exact == F(1, 8)

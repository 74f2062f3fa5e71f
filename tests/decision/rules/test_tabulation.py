import functools
import random
from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest

import minimax as mm

TEST = mm.problems.testing((0, "1/4"), ("3/4", 1))
SURE = mm.DecisionProblem([[0, 1], [1, 0]], [[1, 0], [0, 1]], actions=[(0, 1), (1, 0)])


@pytest.mark.parametrize(
    "answers",
    [
        ("accept", "reject"),
        ([1, 0], (0.0, 1.0)),
        ({"accept": 1}, np.array([0, 1])),
        (np.str_("accept"), pd.Series({"reject": 1, "accept": 0})),
    ],
)
def test_every_form_of_answer(answers):
    assert mm.worst_risk(TEST, lambda counts: answers[counts[1] > counts[0]], 3).exact == F(5, 32)


def test_a_tuple_that_is_a_label_is_an_action_and_impossible_counts_are_not_asked():
    table = {(2, 0): (0, 1), (0, 2): (1, 0)}
    assert mm.verify(mm.worst_risk(SURE, lambda counts: table[counts], 2)).exact == 0
    assert mm.worst_risk(SURE, lambda counts: list(table[counts]), 2).exact == 1


def test_a_rule_sees_each_arm():
    seen = set()
    mm.worst_risk(mm.problems.treatment_choice(), lambda counts: seen.add(counts) or 0, (0, 1))
    assert seen == {((0, 0), (1, 0)), ((0, 0), (0, 1))}


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        pytest.param(lambda counts: 1, r"counts \(4, 0\) is 1, but it must be one", id="no action"),
        pytest.param(lambda counts: [0.5, 0.6], "sum to 1", id="no distribution"),
        pytest.param(lambda counts: {"maybe": 1}, "not among the actions", id="unknown action"),
        pytest.param(lambda failures, successes: 0, "counts alone", id="two parameters"),
        pytest.param(lambda xs: "accept", "named counts.*not get the sample", id="of the sample"),
        pytest.param(lambda *xs, **more: "accept", "named counts", id="of anything"),
        pytest.param(max, "named counts", id="no signature"),
        pytest.param(mm.learners.ignores_order(lambda xs: 0), "gets no history", id="a learner"),
        pytest.param(mm.learners.stateful(0, max, lambda s: 0), "gets no history", id="a machine"),
        pytest.param(0, "must be a function", id="no function"),
    ],
)
def test_a_bad_rule_is_refused(rule, message):
    with pytest.raises(mm.InputError, match=message):
        mm.worst_risk(TEST, rule, 4)


def test_the_mean_is_a_function_of_the_counts():
    def mean(*, counts, unused=None):
        return F(counts[1], 10)

    for rule in (mean, functools.cache(mean), functools.partial(mean, unused=1)):
        assert mm.worst_risk(mm.problems.estimation("square"), rule, 10).exact == F(1, 40)


def test_a_tie_that_is_broken_by_a_draw_is_found():
    draw = random.Random(0)

    def rule(counts):
        return "reject" if counts[1] + draw.random() - 0.5 > counts[0] else "accept"

    with pytest.raises(mm.InputError, match=r"counts \(150, 150\).*return the probabilities"):
        mm.worst_risk(TEST, rule, 300)


@pytest.mark.parametrize("problem", [TEST, SURE])
def test_a_rules_own_error_comes_through(problem):
    with pytest.raises(StopIteration) as caught:
        mm.worst_risk(problem, lambda counts: next(iter(())), 1)
    assert "counts (1, 0)" in caught.value.__notes__[0]


def test_a_solutions_rule_takes_only_counts():
    solution = mm.minimax_risk(TEST, 3)
    assert [row["state"] for row in solution.table()] == [
        "failures=3, successes=0 | failures=2, successes=1",
        "failures=1, successes=2 | failures=0, successes=3",
    ]
    for wrong in ([1, 0, 1], (1, 1), 2, (4, -1), ((2, 1),)):
        with pytest.raises(mm.InputError, match=r"such as \(3, 0\)"):
            solution.learner(wrong)
    assert mm.minimax_risk(TEST, 0).learner() == (F(1, 2), F(1, 2))

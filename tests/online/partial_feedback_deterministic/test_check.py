import pytest

import minimax as mm
from tests import naive
from tests.forgery import rejects, relabelled

SOLUTION = mm.seq_value(mm.problems.apple_tasting(), 3, randomized=False)
VALUES = SOLUTION._proof.values


def with_round(t, values):
    return (*VALUES[:t], values, *VALUES[t + 1 :])


@pytest.mark.parametrize("step", [-1, 1])
def test_no_value_can_be_moved(step):
    for t, values in enumerate(VALUES):
        for state in values:
            moved = with_round(t, {**values, state: values[state] + step})
            rejects("does not follow from the next", SOLUTION, values=moved)


@pytest.mark.parametrize(
    ("values", "message"),
    [
        pytest.param(VALUES[:2], "does not follow|a round is missing", id="too few rounds"),
        pytest.param((), "a round is missing", id="no round"),
        pytest.param(with_round(0, {}), "the first state is missing", id="no first state"),
        pytest.param(with_round(1, {}), "can be reached, but is missing", id="no second state"),
        pytest.param(with_round(0, {(0,): 2}), "no vector of deficits", id="a short state"),
        pytest.param(with_round(0, {(1, 1): 2}), "no vector of deficits", id="no largest regret"),
        pytest.param(with_round(0, {(0, -2): 2}), "no vector of deficits", id="a negative one"),
    ],
)
def test_a_wrong_shape(values, message):
    rejects(message, SOLUTION, values=values)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        pytest.param({"randomized": True}, "a randomised learner", id="randomised"),
        pytest.param({"problem": naive.BIT}, "full information", id="full information"),
        pytest.param({"regret": mm.regrets.swap()}, "this regret", id="swap regret"),
    ],
)
def test_another_question(change, message):
    rejects(message, relabelled(SOLUTION, **change))

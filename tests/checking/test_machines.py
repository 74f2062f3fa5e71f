import numpy as np
import pytest

import minimax as mm
from minimax.base.arrays import Integers
from minimax.base.budget import Budget
from minimax.checking.machines import adversary_weights, increases_along, learner_weights
from minimax.checking.regrets import rules_of
from tests.naive import BIT, LOPSIDED

R = mm.regrets


def along(notion, successor):
    return increases_along(rules_of(LOPSIDED, notion, 2, Budget()), Integers(successor), Budget())


def test_the_increases_of_a_table():
    increases = along(R.pseudo(), [[[1, 2]], [[-2, -2]], [[-2, -2]]])
    assert increases.tolist() == [[[0, 3], [1, 0]], [[0, 2], [1, -1]], [[-1, 3], [0, 0]]]


@pytest.mark.parametrize(
    ("notion", "successor", "message"),
    [
        (R.pseudo(), [[[-2, -2, -2]]], "wrong shape"),
        (R.pseudo(), [[[-2, 1]]], "out of range"),
        (R.pseudo(), [[[-2, -3]]], "out of range"),
        (R.pseudo(), [[[-2, -2]], [[-2, -2]]], "follows no earlier state"),
        (R.pseudo(), [[[-2, -1]]], "does not forbid the same outcomes"),
        (R.budget(0), [[[1, -2]], [[-2, -2]]], "does not forbid the same outcomes"),
        (R.pseudo(), [[[1, 1]], [[-2, -2]]], "two different states"),
        (R.swap(), [[[1, -2]], [[-2, -2]]], "two different states"),
    ],
)
def test_guards_of_a_table(notion, successor, message):
    with pytest.raises(mm.CertificateError, match=message):
        along(notion, successor)


@pytest.mark.parametrize(("weights", "message"), [([2, -1], "negative"), ([0, 0], "no weight")])
def test_guards_of_a_learner(weights, message):
    with pytest.raises(mm.CertificateError, match=message):
        learner_weights(np.array([[1, 1], weights]))


@pytest.mark.parametrize(
    ("weights", "message"),
    [([2, -1, 0], "negative"), ([1, 0, 1], "forbidden outcome"), ([0, 0, 0], "no weight")],
)
def test_guards_of_an_adversary(weights, message):
    with pytest.raises(mm.CertificateError, match=message):
        adversary_weights(np.array([weights]), np.array([[True, True, False]]))


def test_a_state_past_a_users_table_has_no_moves():
    notion = R.Regret(0, lambda state, d, z: (0, state + 1)).settled(BIT, 1, Budget())
    rules = rules_of(BIT, notion, 2, Budget())
    _, beyond = rules.moves(rules.start)[0][0]
    with pytest.raises(mm.CertificateError, match="its table ends before the game does"):
        rules.moves(beyond)

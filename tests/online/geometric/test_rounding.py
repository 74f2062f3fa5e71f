"""Each allowance of the check and of Newton's method."""

from fractions import Fraction as F

import numpy as np
import pytest

import minimax as mm
from minimax.base.arrays import Integers
from minimax.base.budget import Budget
from minimax.checking.regrets import rules_of
from minimax.core.regrets.notion import UNLISTED, USUAL
from minimax.numerics.machines import stages
from minimax.numerics.machines.machine import RegretMachine
from minimax.online.geometric.check import check
from minimax.online.geometric.newton import Newton
from minimax.online.geometric.proof import FixedPoint, Side
from minimax.online.questions import GeometricQuestion
from tests.naive import BIT


@pytest.mark.parametrize(
    ("regret", "bounds"),
    [pytest.param(None, (-1, 3), id="usual"), pytest.param("switching:5", (-11, 13), id="a fee")],
)
def test_an_unlisted_state_is_charged_the_most_that_it_could_be_worth(regret, bounds):
    """Only the start is listed, with V = 0. So a bound is twice 1/2 ± the most of one round."""
    side = Side(Integers([[[UNLISTED] * 2]]), Integers([0]), F(1), Integers([[1, 1]]))
    question = GeometricQuestion.ask(BIT, 1, "1/2", regret)
    assert check(question, FixedPoint(F(0), False, side, side), Budget()) == bounds


def test_a_rival_that_is_dropped_never_comes_back():
    rules = rules_of(mm.Problem([[0, 5], [5, 0]]), USUAL, None, Budget())
    rules.cut, rules.drops = 1, True
    _, dropped = rules.moves(rules.start)[0][0]
    assert rules.moves(dropped)[0][1] == (0, dropped)


def estimate(successor, extra, stop, tail):
    """The bounds of one state, with one decision that loses nothing."""
    arrays = np.zeros((1, len(extra)), int), np.array([[extra]]), np.array([[successor]])
    return Newton(RegretMachine(F(1), *arrays), stop, tail, Budget()).in_floats(F(0))


def test_the_residuals_allow_for_their_own_rounding(monkeypatch):
    monkeypatch.setattr(stages, "U", 0.0)  # a stage's margin would hide the loss of this one
    for parts in range(3, 20):
        found = estimate([0], [1], F(2, parts), F(0))
        assert found.lower <= F(parts, 2) <= found.upper


def test_they_allow_for_the_rounding_of_the_tail(monkeypatch):
    monkeypatch.setattr(stages, "U", 0.0)
    found = estimate([0, UNLISTED], [1, 1], F(1, 2), F(-(10**12), 3))
    assert found.width >= 3 * F(10**12, 3) / 2**53


def test_a_poor_guess_is_charged_its_residual():
    machine = RegretMachine(
        F(1), np.zeros((1, 1), int), np.ones((1, 1, 1), int), np.zeros((1, 1, 1), int)
    )
    for guess in (0.0, 9.0):
        found = Newton(machine, F(1, 4), F(0), Budget())._float_estimate(np.array([guess]))
        assert found.lower <= 4 <= found.upper

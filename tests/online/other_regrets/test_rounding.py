"""Each direction of rounding and each allowance, where the value would be missed without it."""

from dataclasses import replace
from fractions import Fraction as F

import numpy as np
import pytest

import minimax as mm
from minimax.base.budget import Budget
from minimax.numerics.machines import stages
from minimax.numerics.machines.machine import machine_of
from minimax.online.other_regrets import induction, solve
from minimax.online.other_regrets.check import check
from minimax.online.questions import SeqQuestion
from tests.naive import BIT, LOPSIDED, UNEVEN


def test_the_check_rounds_outwards():
    solution = mm.seq_value(LOPSIDED, 1, regret="swap", tol=0)
    assert solution.exact == F(3, 4)
    assert check(solution._question, replace(solution._proof, bits=1), Budget()) == (F(1, 2), 1)


@pytest.mark.parametrize("bits", [1, 2, 3, 4], ids="{} bits".format)
@pytest.mark.parametrize("game", [LOPSIDED, UNEVEN], ids=["lopsided", "uneven"])
@pytest.mark.parametrize("n", [1, 3])
def test_the_interval_of_a_grid_holds_what_the_check_proves(game, bits, n):
    question = SeqQuestion.ask(game, n, regret="switching:1")
    machine = machine_of(game, question.regret, n, Budget())
    layers = induction.layers_of(machine.successor, n, Budget())
    proved = solve._proved(induction.in_rationals(machine, layers, bits, Budget()), machine, n)
    lower, upper = check(question, proved.proof, Budget())
    assert proved.lower <= lower <= upper <= proved.upper


def test_a_grid_leaves_room_for_the_rounding_of_the_check():
    """Rounding down loses almost a step in each round, and the check's rounding up another."""
    machine = machine_of(BIT, mm.regrets.swap(), 2, Budget())
    found = induction.in_rationals(
        machine, induction.layers_of(machine.successor, 2, Budget()), 8, Budget()
    )
    value = mm.seq_value(BIT, 2, regret="swap", tol=0).total.exact
    assert found.lower <= value - F(2, 2**8) and value + F(2, 2**8) < found.upper


@pytest.mark.parametrize("size", [3, 10], ids=["thirds", "tenths"])
def test_floats_allow_for_the_rounding_of_the_payoffs(size):
    """The first decision is best, at a cost that is one part in `size` of the largest."""
    notion = mm.regrets.Regret(0, lambda state, d, z: ((1, size - 1)[d], 1 - d))
    rough = mm.verify(mm.seq_value(BIT, 1, regret=notion, tol=1e-6))
    assert rough.lower < 1 < rough.upper


def test_floats_are_charged_for_poor_plays(monkeypatch):
    def uniform(payoffs, *_):
        return np.ones(payoffs[:, 0].shape), np.ones(payoffs[0].shape), None, None

    monkeypatch.setattr(stages, "solve_games", uniform)
    rough = mm.verify(mm.seq_value(LOPSIDED, 2, regret="swap", tol=9))
    assert rough.upper - rough.lower > F(1, 2)


def test_a_budget_between_two_totals_is_rounded_down():
    def value(limit):
        return mm.verify(mm.seq_value(BIT, 4, regret=f"budget:{limit}", tol=0)).exact

    assert value("3/4") == value(0) < value(1)

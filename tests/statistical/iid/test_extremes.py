"""Games that are hard for floats: degenerate ones, huge rows and near ties."""

import random
from fractions import Fraction as F

import numpy as np
import pytest

import minimax as mm
from minimax.base.budget import Budget
from minimax.numerics.linear.highs import FloatProgram
from minimax.statistical.iid import refine
from minimax.statistical.iid.risk import Risk
from minimax.statistical.questions import IidQuestion
from tests import naive
from tests.naive import BIT, LOPSIDED

HUGE = 10**400


@pytest.mark.parametrize(
    ("loss", "reference", "n"), [([[0, 0], [1, 0]], [1], 22), ([[0, 0], [2, 0], [2, 3]], [1, 2], 7)]
)
def test_degenerate_games_of_value_0(loss, reference, n):
    assert mm.verify(mm.iid_value(mm.Problem(loss, reference=reference), n)).exact == 0


def test_a_degenerate_game_of_small_value():
    game = mm.Problem([[3, 3, 0], [2, 2, 3], [0, 0, 1]], reference=[0, 1])
    solution = mm.verify(mm.iid_value(game, 8))
    assert 0 < solution.lower <= solution.upper <= solution.lower + F(1, 10**9)


def test_the_master_does_without_its_float_solver(monkeypatch):
    monkeypatch.setattr(FloatProgram, "solve", lambda *args, **options: None)
    assert naive.near(mm.verify(mm.iid_value(BIT, 3)), "0.087019053")
    pac = mm.verify(mm.pac_value(mm.SupervisedProblem([[0, 0], [0, 1]]), 2, "1/4"))
    assert pac.lower <= F(9, 32) <= pac.upper


def test_exact_arithmetic_goes_on_where_newtons_method_fails(monkeypatch):
    monkeypatch.setattr(refine, "saddles", lambda *args: iter(()))
    solution = mm.verify(mm.iid_value(BIT, 3, tol=1e-16))
    assert (16 * solution.lower + 9) ** 2 < 108 < (16 * solution.upper + 9) ** 2


@pytest.mark.parametrize(
    "row", [[10**316] * 2, [HUGE, HUGE], [HUGE, 0]], ids=["large", "huge", "half"]
)
@pytest.mark.parametrize("reference", [[0, 1], [0, 1, 2]])
def test_a_huge_dominated_row_changes_nothing(row, reference):
    game = mm.Problem([*LOPSIDED.loss, row], reference=reference)
    solution = mm.verify(mm.iid_value(game, 5))
    assert naive.near(solution, "0.1378643306")
    assert solution.upper - solution.lower <= F(1, 10**9)


@pytest.mark.parametrize("digits", [30, pytest.param(400, marks=pytest.mark.slow)])
def test_a_huge_row_that_is_not_dominated_stays(digits):
    game = mm.Problem([*LOPSIDED.loss, [10**digits, -1]], reference=[0, 1])
    assert naive.near(mm.verify(mm.iid_value(game, 1, tol=1e-6)), "0.360000")


@pytest.mark.parametrize("huge", [10**316, HUGE], ids=["large", "huge"])
def test_the_worst_case_ignores_a_row_that_is_not_played(huge):
    table = IidQuestion.ask(mm.Problem([[0, 1], [1, 0], [huge, huge]], reference=[0, 1]), 1).table
    follow = np.array([[F(1), F(0), F(0)], [F(0), F(1), F(0)]])
    worst = Risk(table, 1, [0, 1]).worst(follow, F(1, 10**9), Budget())
    assert worst.lower == worst.upper == F(1, 8)


def test_the_safest_row_answers_where_floats_see_nothing():
    game = mm.Problem([[0, 3 * 10**17], [3 * 10**316, 2], [HUGE, -1]], reference=[1])
    solution = mm.verify(mm.iid_value(game, 4))
    assert (solution.lower, solution.upper) == (-3, 0)


def extreme_entry(draw, style):
    digit = draw.randint(0, 3)
    if style == "wild":
        return digit * F(10) ** draw.choice([-400, -320, -17, 0, 0, 0, 17, 316, 400])
    if style == "tied":
        return digit + draw.randint(0, 4) * F(10) ** -draw.choice([8, 16, 400])
    return digit


def solve_an_extreme_game(seed):
    draw = random.Random(seed)
    style = draw.choice(["wild", "tied", "whole"])
    kind = draw.choice(["table", "listed", "deterministic", "class", "pac"])
    if kind in ("class", "pac"):
        loss = [[0, extreme_entry(draw, style)], [extreme_entry(draw, style), 0]]
        hypotheses = [[draw.randrange(2), draw.randrange(2)] for _ in range(3)]
        game = mm.SupervisedProblem(hypotheses, loss=loss, labels=[0, 1], proper=seed % 2 == 0)
        if kind == "pac":
            return mm.pac_value(game, draw.randint(0, 3), F(extreme_entry(draw, style), 4))
        return mm.iid_value(game, draw.randint(0, 2), realizable=True)
    loss = [[extreme_entry(draw, style) for _ in range(2)] for _ in range(draw.randint(1, 3))]
    reference = draw.sample(range(len(loss)), draw.randint(1, len(loss)))
    if draw.random() < 1 / 3:
        loss.append([HUGE, draw.choice([HUGE, -1])])
    game = mm.Problem(loss, reference=reference)
    if kind == "listed":
        return mm.iid_value(game, 3, distributions=[("1/3", "2/3"), (F(1, HUGE), 1 - F(1, HUGE))])
    if kind == "deterministic":
        return mm.iid_value(game, draw.randint(0, 2), randomized=False)
    return mm.iid_value(game, draw.randint(0, 4))


@pytest.mark.parametrize("seeds", [range(25), pytest.param(range(25, 600), marks=pytest.mark.slow)])
def test_every_tiny_game_gets_a_value_that_verifies(seeds):
    for seed in seeds:
        solution = solve_an_extreme_game(seed)
        assert mm.verify(solution) is solution

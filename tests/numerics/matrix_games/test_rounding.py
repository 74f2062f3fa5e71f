"""Each allowance for rounding, on a game whose floats miss the value without it."""

from fractions import Fraction as F

import numpy as np
import pytest

import minimax as mm
from minimax.base.budget import Budget
from minimax.numerics.matrix_games.games import Games
from minimax.numerics.matrix_games.plays import Plays
from minimax.numerics.matrix_games.tableau import solve_games

# The float of a third lies below it, and that of a tenth above.
SIZES = pytest.mark.parametrize("size", [3, 10], ids=["thirds", "tenths"])


def test_a_walk_that_stops_within_its_noise_is_charged_the_excess():
    rows = [[0, 5, 2, 1], [2, 2, 0, 1], [0, "4.999999998", "2.000000001", 1]]
    rough = mm.seq_value(mm.Problem(rows), 4, tol=1e-6)
    assert rough.lower <= mm.seq_value(mm.Problem(rows), 4).exact <= rough.upper


@SIZES
def test_a_value_with_no_excess_is_still_rounded(size):
    (value,), error = Games([[1]], size, Budget()).solve(np.zeros((1, 1)), np.zeros(1, np.intp))
    assert 0 < abs(F(value) - F(1, size)) <= error


@SIZES
def test_the_bounds_of_plays_allow_for_the_tables_rounding(size):
    one = np.ones((1, 1))
    (lower,), (upper,) = Plays(one, np.zeros((1, 1), int), one).bounds(one / size, 0 * one)
    assert F(lower) <= F(1, size) <= F(upper)


@pytest.mark.parametrize("unit", [1.0, 2.0**-1074], ids=["whole numbers", "underflow"])
def test_the_bounds_of_the_tableau_hold_the_value(unit):
    pairs = [(a, b) for a in range(1, 9) for b in range(1, 9)]
    payoffs = np.array([[[a, 0], [0, b]] for a, b in pairs]).transpose(1, 2, 0) * unit
    found = solve_games(payoffs, Budget())
    for (a, b), lower, upper in zip(pairs, found.lower, found.upper):
        assert F(lower) <= F(a * b, a + b) * F(unit) <= F(upper)

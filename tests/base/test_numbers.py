import random
from fractions import Fraction as F

import cvxpy as cp
import numpy as np
import pandas as pd
import polars as pl
import pytest

import minimax as mm
from minimax.base.numbers import cell_number, rational


def by_the_rule(x):
    near = F(x).limit_denominator(10_000)
    digits = repr(abs(x)).partition("e")[0].replace(".", "").strip("0")
    return near if abs(x) < 10_000 and len(digits) >= 15 and float(near) == x else F(repr(x))


def test_a_float_is_read_by_the_rule():
    draw = random.Random(0)
    for _ in range(2000):
        q = draw.choice([draw.randint(1, 30), draw.randint(9990, 10_010), draw.randint(1, 20_000)])
        p = draw.choice([draw.randint(-30, 30), draw.randint(-20_000 * q, 20_000 * q)])
        for x in (p / q, draw.random()):
            assert rational(x, "x") == cell_number(repr(x), "x") == by_the_rule(x)


@pytest.mark.parametrize(
    ("given", "value"),
    [
        pytest.param(np.float64(-1 / 6), F(-1, 6), id="numpy"),
        pytest.param(1 / 9999, F(1, 9999), id="largest denominators"),
        pytest.param(1 / 10_001, F(repr(1 / 10_001)), id="denominator too large"),
        pytest.param(10_000 + 1 / 3, F(repr(10_000 + 1 / 3)), id="too large"),
        pytest.param(1 - 1 / 3, F("0.6666666666666667"), id="not the nearest"),
        pytest.param(0.333333, F("0.333333"), id="typed"),
        pytest.param(repr(1 / 3), F(repr(1 / 3)), id="a string is no float"),
    ],
)
def test_the_edges_of_the_rule(given, value):
    assert rational(given, "x") == value


def test_a_cell_must_be_exactly_the_floats_repr():
    assert cell_number("0.33333333333333331", "x") == F("0.33333333333333331")


def test_a_third_is_a_third_in_a_question():
    found = mm.pac_value(mm.problems.all_functions(3), 1, 1 / 3)
    assert found.lower <= F(7, 12) <= found.upper < F(3, 5)
    game = mm.Problem([[0, 1], [1, 0], [1 / 6, 5 / 6]])
    assert game == mm.Problem([[0, 1], [1, 0], ["1/6", "5/6"]])


@pytest.mark.parametrize("kind", [np.float16, np.float32])
@pytest.mark.parametrize("table", [np.asarray, pd.DataFrame, pl.DataFrame])
def test_a_short_float_is_read_by_its_own_digits(kind, table):
    assert mm.Problem(table(np.array([[0.1]], dtype=kind))).loss == ((F(1, 10),),)


@pytest.mark.parametrize(
    ("given", "exact"),
    [
        pytest.param(np.float32(0.1), 0.1, id="float32"),
        pytest.param(np.float32([-2.7]), -2.7, id="float32 array"),
    ],
)
def test_cvxpy_does_not_widen_a_float32(given, exact):
    x = cp.Variable()
    games = [mm.ConvexProblem(x, [cp.abs(x - c)], [x >= -3, x <= 1]) for c in (given, exact)]
    assert games[0] == games[1]


def test_a_third_is_a_third_in_cvxpy():
    x = cp.Variable()
    games = [mm.ConvexProblem(x, [loss], [x >= 0, x <= 1]) for loss in (x * (1 / 3), x / 3)]
    assert games[0] == games[1]


@pytest.mark.parametrize("unit", ["h", "ns"])
@pytest.mark.parametrize("table", [np.asarray, pd.DataFrame])
def test_a_length_of_time_is_refused(unit, table):
    with pytest.raises(mm.InputError, match="length of time"):
        mm.Problem(table(np.array([[1, 2]], dtype=f"timedelta64[{unit}]")))

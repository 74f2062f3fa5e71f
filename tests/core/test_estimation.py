from fractions import Fraction as F

import numpy as np
import pytest

import minimax as mm
from minimax.problems.names import by_name

estimation = mm.problems.estimation


@pytest.mark.parametrize(
    ("loss", "options", "message"),
    [
        ("log", {}, "'square' or 'absolute'"),
        (["square"], {}, "'square' or 'absolute'"),
        ("square", {"within": (0.6, 0.4)}, "empty"),
        ("square", {"within": (0, 2)}, "within"),
        ("square", {"within": 0.2}, "within"),
        ("square", {"within": (0, float("nan"))}, "not a finite number"),
        ("square", {"symbols": 1}, "at least 2"),
        ("square", {"symbols": 3, "within": (0, 0.5)}, "rate of a coin"),
        ("square", {"symbols": 10**9}, "limit"),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) else "",
)
def test_a_bad_problem_is_refused(loss, options, message):
    with pytest.raises(mm.MinimaxError, match=message):
        estimation(loss, **options)


@pytest.mark.parametrize(
    ("symbols", "answer", "message"),
    [
        (2, (0.5, 0.5), "one number"),
        (2, 2, r"must lie in \[0, 1\]"),
        (2, -1e-6, r"must lie in \[0, 1\]"),
        (2, None, "number"),
        (3, 0.5, "3 numbers"),
        (3, {0: 1, 1: 0, 2: 0}, "3 numbers"),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) else "",
)
def test_a_bad_estimate_is_refused(symbols, answer, message):
    with pytest.raises(mm.InputError, match=message):
        mm.worst_risk(estimation("square", symbols=symbols), lambda counts: answer, 1)


@pytest.mark.parametrize("answer", [0.25, "1/4", np.float64(0.25), np.array([0.25]), [F(1, 4)]])
def test_an_estimate_may_be_written_in_many_ways(answer):
    assert mm.worst_risk(estimation("absolute"), lambda counts: answer, 1).upper == F(3, 4)


def test_a_float_may_leave_the_cube_by_rounding():
    assert mm.worst_risk(estimation("absolute"), lambda counts: -1e-17, 0).lower > 1


def test_names_in_the_catalogue():
    assert by_name("estimation:square:0,1/5") == estimation("square", within=(0, 0.2))
    assert by_name("estimation:absolute:symbols=3") == estimation("absolute", symbols=3)
    assert (
        repr(by_name("estimation:square:0,.2")) == "<Estimation: square loss, a rate in [0, 1/5]>"
    )


@pytest.mark.parametrize("loss", ["square", "absolute"])
def test_the_losses_of_a_picture(loss):
    losses = estimation(loss)._float_losses(np.array([[0.0], [1.0]]), 0, np.array([[[0.75, 0.25]]]))
    assert losses.tolist() == ([[0.25, 0.75]] if loss == "absolute" else [[0.0625, 0.5625]])

import random
from fractions import Fraction as F

import numpy as np
import pytest
from scipy.optimize import linprog

import minimax as mm
from minimax.base.budget import Budget, Limits
from minimax.numerics.linear import exact_lp, pivoting
from minimax.numerics.linear.exact_lp import ExactProgram


def assert_optimal(program, x, duals):
    """Both are feasible and have one value, which proves both optimal."""
    reduced = [program.cost.get(j, 0) for j in range(program.size)]
    for row, bound, equal, dual in zip(program.rows, program.bounds, program.equal, duals):
        slack = sum(entry * x[j] for j, entry in row.items()) - bound
        assert slack == 0 if equal else slack >= 0 and dual >= 0
        for j, entry in row.items():
            reduced[j] -= dual * entry
    for j, cost in enumerate(reduced):
        assert cost == 0 if j in program.free else cost >= 0 and x[j] >= 0
    value = sum(cost * x[j] for j, cost in program.cost.items())
    assert value == sum(dual * bound for dual, bound in zip(duals, program.bounds))


@pytest.mark.parametrize("hint", ["from HiGHS", "none", "at random", "none, by Bland's rule"])
def test_agrees_with_scipy_whatever_the_hint(hint, monkeypatch):
    draw = np.random.default_rng(0)
    if hint == "at random":
        monkeypatch.setattr(
            exact_lp, "_proposed_basis", lambda *_: draw.permutation(9)[:5].tolist()
        )
    elif hint != "from HiGHS":
        monkeypatch.setattr(exact_lp.FloatProgram, "solve", lambda *_: None)
    if "Bland" in hint:
        monkeypatch.setattr(pivoting, "_PATIENCE", 0)
    verdicts = set()
    for _ in range(40):
        matrix, bounds = draw.integers(-2, 4, (5, 4)), draw.integers(-3, 3, 5)
        cost = draw.integers(-1, 4, 4)
        program = ExactProgram(4, dict(enumerate(cost.tolist())), frozenset({3}))
        for i, (row, bound) in enumerate(zip(matrix.tolist(), bounds.tolist())):
            program.add(dict(enumerate(row)), bound, equal=i == 0)
        ranges = [(0, None)] * 3 + [(None, None)]
        expected = linprog(cost, -matrix[1:], -bounds[1:], matrix[:1], bounds[:1], ranges)
        solution = exact_lp.solve(program, Budget())
        assert (solution is not None) == expected.success
        verdicts.add(expected.success)
        if solution:
            assert_optimal(program, *solution)
    assert verdicts == {True, False}


@pytest.mark.parametrize("seed", range(20))
def test_numbers_that_no_float_holds(seed):
    draw = random.Random(seed)

    def number():
        return draw.randint(1, 9) * F(10) ** draw.choice([-400, -20, 0, 0, 20, 400])

    # With positive numbers, any large x is feasible and the objective is at least 0.
    program = ExactProgram(3, {j: number() for j in range(3)})
    for _ in range(4):
        program.add({j: number() for j in range(3)}, number())
    assert_optimal(program, *exact_lp.solve(program, Budget()))


@pytest.mark.parametrize("limits", [Limits(seconds=1e-9), Limits(memory=100)])
def test_limits(limits):
    program = ExactProgram(2, {0: 1, 1: 1})
    program.add({0: 1, 1: 2}, 2)
    with pytest.raises(mm.LimitError):
        exact_lp.solve(program, Budget(limits))

import random

import pytest
from flint import fmpq

import minimax as mm
from minimax.base.budget import Budget, Limits
from minimax.numerics.linear import elimination


def system(size, density, seed=0):
    """A regular system, since its diagonal dominates, and its solution."""
    draw = random.Random(seed)
    rows = [
        {j: fmpq(draw.randint(1, 9), 7) for j in range(size) if draw.random() < density}
        | {i: fmpq(2 * size)}
        for i in range(size)
    ]
    x = {j: fmpq(draw.randint(-9, 9), draw.randint(1, 9)) for j in range(size)}
    return rows, [sum(entry * x[j] for j, entry in row.items()) for row in rows], x


@pytest.mark.parametrize(("size", "density"), [(0, 1), (1, 1), (30, 0.05), (40, 0.15), (15, 1)])
def test_sparse_mixed_and_dense_systems(size, density):
    rows, right, x = system(size, density)
    assert elimination.solve(rows, right, Budget()) == x


@pytest.mark.parametrize("size", [3, 15])
def test_singular_systems(size):
    rows, right, _ = system(size, 1)
    rows[0] = dict(rows[1])
    with pytest.raises(elimination.Singular):
        elimination.solve(rows, right, Budget())


def test_a_system_that_is_not_square():
    with pytest.raises(elimination.Singular):
        elimination.solve([{0: fmpq(1), 1: fmpq(1)}], [fmpq(1)], Budget())


def test_flint_gets_no_matrix_that_it_cannot_finish_in_time(monkeypatch):
    monkeypatch.setattr(elimination, "_SECONDS_PER_PRODUCT", 1000)
    monkeypatch.setattr(elimination, "fmpq_mat", None)
    rows, right, x = system(15, 1)
    assert elimination.solve(rows, right, Budget(Limits(seconds=600))) == x


@pytest.mark.parametrize("limits", [Limits(seconds=1e-9), Limits(memory=1000)])
def test_limits(limits):
    rows, right, _ = system(15, 1)
    with pytest.raises(mm.LimitError):
        elimination.solve(rows, right, Budget(limits))

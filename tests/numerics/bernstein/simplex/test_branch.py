import math
from fractions import Fraction as F

import numpy as np
import pytest

from minimax.base.budget import MOST_WORK, Budget
from minimax.checking import cells
from minimax.numerics.bernstein.simplex import bernstein, branch
from minimax.numerics.bernstein.simplex.polynomials import Polynomials
from minimax.numerics.histograms import histograms

HUMP = np.array([[0.0], [1.0], [0.0], [0.0]])  # 3 x^2 (1 - x), whose maximum is 4/9


@pytest.mark.parametrize("size", [2.0**880, 1.0, 2.0**-1000, 2.0**-1066])
@pytest.mark.parametrize("seed", range(4))
def test_the_tree_proves_the_bound_in_exact_arithmetic(seed, size):
    k, degree = 3 + seed % 2, 4
    counts = list(map(tuple, histograms(k, degree).tolist()))
    whole = np.random.default_rng(seed).integers(-9, 9, (len(counts), 2))
    whole[bernstein.corners(k, degree)] = -9
    found = branch.bound(whole * size, k, degree, Budget(), known_value=-9 * size, slack=size / 16)
    for column, tree in zip(whole.T.tolist(), found.tree.cells()):
        in_order = [c * F(size) for _, c in sorted(zip(counts, column))]
        assert cells.maximum(in_order, k, degree, tree, F(0), budget=Budget()) <= found.upper
    if size >= 1:
        attained = Polynomials(whole.astype(object), 1, k, degree).at(*found.peak) * F(size)
        assert float(attained) == pytest.approx(found.value)
        assert found.upper - attained <= size / 15


def test_a_ridge_is_folded():
    # The hump in x, on a triangle whose other two vertices are alike.
    ridge = HUMP[3 - histograms(3, 3)[:, 0]]
    found = branch.bound(ridge, 3, 3, Budget(), known_value=0, slack=1e-12, most_cells=200)
    assert F(4, 9) <= found.upper <= F(4, 9) + 2e-12


@pytest.mark.parametrize("limit", [{"give_up_above": 0.4}, {"most_cells": 3}])
def test_a_search_that_gives_up_proves_nothing(limit):
    assert branch.bound(HUMP, 2, 3, Budget(), known_value=0, slack=1e-9, **limit).upper is None


def test_a_default_call_that_is_short_of_work_gets_a_wider_bound(monkeypatch):
    monkeypatch.setattr(branch, "_MOVE_WORK", MOST_WORK / 50)
    budget = Budget()
    budget.aim(lambda: None)
    budget.spend(0.7 * MOST_WORK)
    found = branch.bound(HUMP, 2, 3, budget, known_value=0, slack=1e-9)
    assert 1e-8 < found.upper - F(4, 9) < 1e-3


def test_the_bound_allows_for_the_rounding_of_splits():
    # The peak is at the first split, where the mean of 1 and 2^-60 is rounded down to 1/2.
    found = branch.bound(np.array([[2.0**-60], [1], [0]]), 2, 2, Budget(), known_value=0, slack=0.1)
    assert found.tree.count == 3
    assert found.upper >= (1 + F(1, 2**60)) / 2


def test_rounded_integers_stay_above_the_polynomial():
    hump = np.array([[0], [101], [0]], dtype=object)
    assert branch.bound(hump, 2, 2, Budget(), known_value=0, slack=5).upper == 51


def test_zero_is_exact():
    assert branch.bound(0 * HUMP, 2, 3, Budget(), known_value=0, slack=1e-9).upper == 0


@pytest.mark.parametrize("entry", [math.nan, math.inf, -1e308])
def test_floats_that_could_overflow_prove_nothing(entry):
    with pytest.raises(FloatingPointError):
        branch.bound(np.array([[0], [entry], [0]]), 2, 2, Budget(), known_value=0, slack=1e-3)
